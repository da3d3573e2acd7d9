import pytest

from tests.e2e.harness import column, table_rows

GOODS = "Catalog.Товары"
STOCK = "AccumulationRegister.ОстаткиТоваров"


def places(sample, fqn, **arguments):
    rows = table_rows(sample.text("find_references", objectFqn=fqn, **arguments))
    return [(row["Kind"], row["Where"]) for row in rows]


def test_lists_each_kind_of_place_across_the_family(sample):
    text = sample.text("find_references", objectFqn="справочник.ТОВАРЫ")
    rows = {(row["Kind"], row["Project"], row["Where"]) for row in table_rows(text)}
    here = column(text, "Project").count("Склад")
    total = f"{here} in Склад, and {len(table_rows(text)) - here} in other projects"
    assert text.startswith(f"# References to {GOODS}\n\n**Total references found:** {total}\n")
    assert rows >= {
        ("code", sample.external, "ЗагрузитьСтроку"),
        ("query", sample.extension, "СтоимостьДоставки"),
        ("adoption", sample.extension, GOODS),
        ("string", "Склад", "ВыбратьТовар"),
        ("type", "Склад", f"{STOCK} - Dimension.Товар - Type"),
        ("property", "Склад", f"{GOODS} - Input by string - Description"),
        ("rights", "Склад", "Role.Кладовщик"),
        ("exchange-plan", "Склад", "ExchangePlan.ОбменССайтом - Content"),
        ("listing", "Склад", "Configuration - Catalogs - catalogs"),
    }


@pytest.mark.parametrize(
    "fqn",
    [
        GOODS,
        f"{GOODS}.Attribute.Дост_Вес",
        f"{GOODS}.Form.ФормаЭлемента",
        f"{GOODS}.StandardAttribute.Наименование",
        STOCK,
    ],
)
def test_both_formats_give_the_same(edt, designer, fqn):
    assert sorted(places(edt, fqn)) == sorted(places(designer, fqn))


def test_a_register_has_writers_and_readers(sample):
    text = sample.text("find_references", objectFqn=STOCK)
    assert "Document.СписаниеТоваров - Register records" in column(text, "Where", "## Writers")
    assert "ОстатокТовара" in column(text, "Where", "## Readers")
    assert {kind for kind, _ in places(sample, STOCK, kinds="read")} == {"query (read)"}


def test_possible_matches_stand_apart(sample):
    text = sample.text("find_references", objectFqn=f"{STOCK}.Resource.Количество")
    assert "ПересчитатьСумму" in column(text, "Where", "## Possible matches")
    assert "ПересчитатьСумму" not in column(text, "Where", "## References")
    assert f"**Total references found:** {column(text, 'Project').count('Склад')}" in text


def test_pages_add_up(edt):
    everything = places(edt, GOODS)
    assert places(edt, GOODS, limit=10) + places(edt, GOODS, offset=10) == everything
    assert f"Showing 1-10 of {len(everything)}." in edt.text("find_references", objectFqn=GOODS, limit=10)
    assert "No references of these kinds" in edt.text("find_references", objectFqn=GOODS, kinds=["help"])


def test_admits_unreadable_code_and_answers_at_a_revision(sample):
    module = "CommonModules/СкладКлиент/Module.bsl"
    sample.protect(module)
    now = sample.text("find_references", objectFqn=GOODS)
    assert "cannot be read" in now and module in now and "ВыбратьТовар" not in now
    assert ("string", "ВыбратьТовар") in places(sample, GOODS, revision="HEAD")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"objectFqn": "Справочник.Товар"}, "Object not found: Catalog.Товар. Did you mean: Товары"),
        ({"objectFqn": f"{GOODS}.Attribute.Артикл"}, "Did you mean: Артикул"),
        ({"objectFqn": f"{GOODS}.Predefined.Подон"}, "Did you mean: Поддон"),
        ({"objectFqn": f"{GOODS}.Attribute"}, "no name follows 'Attribute'"),
        ({"objectFqn": "Configuration"}, "is no metadata object or member"),
        ({"objectFqn": GOODS, "kinds": "всякие"}, "use any of code, query"),
    ],
)
def test_bad_input_is_named(edt, arguments, expected):
    assert expected in edt.error("find_references", **arguments)
