from tests.e2e.harness import column, table_rows
from tests.projects import commit_all

PROBE = "CommonModules/СкладКлиент/Module.bsl"


def names(sample, query, **arguments):
    text = sample.text("search_symbols", query=query, **arguments)
    return [] if "No symbols found" in text else [name.partition("(")[0] for name in column(text, "Name")]


def test_a_row_says_where_the_method_is(sample):
    assert table_rows(sample.text("search_symbols", query="остатокТОВАРА"))[0] == {
        "Name": "ОстатокТовара(Товар, Склад)",
        "Kind": "Function",
        "Standing": "public",
        "Project": "Склад",
        "Location": "CommonModules/СкладСервер/Module.bsl",
        "Line": "16",
        "Description": "Возвращает остаток товара на складе.",
    }


def test_words_parts_and_full_names_find_their_symbols(sample):
    best = {
        "поиск товаров по артикулам": "НайтиПоАртикулу",
        "контрольная цифра": "ШтрихкодВерен",  # by its comment
        "balances of products": "ProductBalance",
        "СкладКлиентСервер.верен": "ШтрихкодВерен",
        "рихкодВе": "ШтрихкодВерен",
        "СкладСервер.СуммаДокумента()": "СуммаДокумента",
        "Справочник.Товары": "Товары",
        "стоимость доставки": "СтоимостьДоставки",  # in the extension
        "округлить до рублёй": "ОкруглитьДоРубля",
    }
    assert {query: names(sample, query)[0] for query in best} == best
    assert names(sample, "ЦенаТовара", projectName=sample.extension)[0] == "ЦенаТовара"
    found = table_rows(sample.text("search_symbols", query="артикул", kind="object"))
    assert found[0]["Location"] == "Catalog.Товары.Attribute.Артикул"
    assert {row["Line"] for row in found} == {""}
    assert "Артикул" not in names(sample, "артикул", kind="method")


def test_the_interface_leads_and_deprecated_code_closes(edt):
    edt.save(
        PROBE,
        """// Устарела. Следует использовать другую.
        Процедура ЗавестиЖирафа() Экспорт КонецПроцедуры
        Процедура ЗавестиЖирафа1() КонецПроцедуры
        Процедура ЗавестиЖирафа2() Экспорт КонецПроцедуры
        #Область ПрограммныйИнтерфейс
        Процедура ЗавестиЖирафа3() Экспорт КонецПроцедуры
        #КонецОбласти""",
    )
    assert column(edt.text("search_symbols", query="жирафы"), "Standing") == [
        "public",
        "exported",
        "private",
        "deprecated",
    ]
    assert names(edt, "ЗавестиЖирафа")[0] == "ЗавестиЖирафа"


def test_it_follows_saves_deletions_and_revisions(edt):
    before = edt.text("search_symbols", query="товар", limit=200)
    for number in range(10):  # more saves than the index keeps segments
        edt.save(f"CommonModules/Новый{number}/Module.bsl", f"Процедура Жираф{number}() КонецПроцедуры")
        assert names(edt, "жираф") == [f"Жираф{each}" for each in range(number + 1)]
    commit_all(edt.root)
    edt.module_file("CommonModules/Новый0/Module.bsl").unlink()
    edt.save("CommonModules/Новый1/Module.bsl", "Процедура Слон() КонецПроцедуры")
    assert names(edt, "жираф") == [f"Жираф{each}" for each in range(2, 10)]
    assert len(names(edt, "жираф", revision="HEAD")) == 10
    assert names(edt, "жираф", revision="HEAD~1") == []
    assert edt.reset().text("search_symbols", query="товар", limit=200) == before


def test_pages_join_up(edt):
    whole = names(edt, "товар", limit=200)
    assert names(edt, "товар", limit=3) + names(edt, "товар", limit=200, offset=3) == whole
    assert f"Showing 1-3 of {len(whole)}" in edt.text("search_symbols", query="товар", limit=3)
    assert "Nothing at offset 9000" in edt.text("search_symbols", query="товар", offset=9000)


def test_bad_queries(edt):
    assert "'*?' has no letter" in edt.error("search_symbols", query="*?")
    assert "query is required" in edt.error("search_symbols")
    assert "'form'" in edt.error("search_symbols", query="товар", kind="form")
    assert names(edt, "ъъъ' (%s") == []
