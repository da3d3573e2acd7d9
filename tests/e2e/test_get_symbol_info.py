from tests.e2e.carets import FORM, OBJECT, SERVER, in_method, saved_at_caret

NEW_ITEM = "А = Справочники.Товары.СоздатьЭлемент();\n"
# The module, its code, and what the reply must hold.
CASES = [
    (
        SERVER,
        in_method("А = СкладСервер.Остаток¦Товара(1);"),
        ["ОстатокТовара(Товар, Знач Склад = Неопределено)", "**Returns:** Число", "line 16", "склад текущего сеанса"],
    ),
    (SERVER, in_method(f"{NEW_ITEM}¦А.Записать();"), ["**Kind:** Variable", "СправочникОбъект.Товары", "line 3"]),
    (SERVER, in_method(f"{NEW_ITEM}А.¦Записать();"), ["PlatformMethod", "**Also spelled:** Write"]),
    (SERVER, in_method(f"{NEW_ITEM}А.¦Вид = 1;"), ["Catalog.Товары.Attribute.Вид", "ПеречислениеСсылка.ВидыТоваров"]),
    (SERVER, in_method("А = Справочники.Товары.¦Поддон;"), ["Catalog.Товары.Predefined.Поддон"]),
    (SERVER, in_method("А = Справочники.Товары.¦Поддан;"), ["Nothing is known", "**Near names:** Поддон"]),
    (SERVER, in_method("А = Новый ¦Массив;"), ["PlatformType", "Array"]),
    (SERVER, in_method("А = ¦Отказ;"), ["**Kind:** Parameter"]),
    (SERVER, "Процедура Проба(СкладСервер)\n¦СкладСервер.Найти();\nКонецПроцедуры", ["**Kind:** Parameter"]),
    (SERVER, "// Своя.\nФункция ¦Проба()\nВозврат 1;\nКонецФункции", ["**Kind:** Function", "Число", "Своя."]),
    (SERVER, in_method('А = "ВЫБРАТЬ Т.¦Вид.Порядок\n|ИЗ Справочник.Товары КАК Т";'), ["Catalog.Товары.Attribute.Вид"]),
    (SERVER, in_method('А = "ВЫБРАТЬ ¦Т.Вид ИЗ Справочник.Товары КАК Т";'), ["Alias", "Catalog.Товары"]),
    (OBJECT, in_method('¦Артикул = "";'), ["Catalog.Товары.Attribute.Артикул"]),
    (FORM, in_method("А = ¦Объект;", "&НаКлиенте"), ["FormAttribute", "Catalog.Товары"]),
    (SERVER, in_method("// ¦СкладСервер"), ["No symbol at this position."]),
    (SERVER, in_method('А = "¦СкладСервер";'), ["No symbol at this position."]),
    (SERVER, in_method("¦\tА = 1;"), ["No symbol at this position."]),
]


def test_describes_the_name(sample):
    for module, code, parts in CASES:
        text = sample.text("get_symbol_info", **saved_at_caret(sample, code, module))
        assert [part for part in parts if part not in text] == [], text


def test_a_name_that_is_surely_wrong_is_an_error_with_near_names(edt):
    for body, near in (("СкладСервер.¦ЦенаТавара();", "ЦенаТовара"), ("А = Справочники.¦Тавары;", "Товары")):
        assert f"Did you mean: {near}" in edt.error("get_symbol_info", **saved_at_caret(edt, in_method(body)))


def test_answers_at_a_revision(edt):
    edt.save(SERVER, "")
    text = edt.text("get_symbol_info", filePath=SERVER, line=6, column=10, revision="HEAD")
    assert "CommonModule.СкладСервер" in text
    assert "Line 6 is out of bounds" in edt.error("get_symbol_info", modulePath=SERVER, line=6, column=10)
