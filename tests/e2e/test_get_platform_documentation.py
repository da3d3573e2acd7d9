import pytest

from tests.e2e.harness import table_rows

TOOL = "get_platform_documentation"


def headings(text):
    return [line.removeprefix("### ") for line in text.split("\n") if line.startswith("### ")]


def test_names_a_types_members_without_a_project(edt):
    text = edt.session.text(TOOL, typeName="фиксированныймассив")
    assert text.startswith("# FixedArray / ФиксированныйМассив\n")
    assert "- Created by New: Yes" in text
    assert headings(text) == [
        "New / Новый",
        "Get / Получить",
        "Find / Найти",
        "UBound / ВГраница",
        "Count / Количество",
    ]
    assert "**Parameters:**" not in text


def test_details_a_member_in_russian(edt):
    text = edt.text(TOOL, typeName="CatalogManager", memberName="покоду", responseFormat="detailed", language="ru")
    assert headings(text) == ["НайтиПоКоду / FindByCode"]
    assert "**Type set:** CatalogManager" in text
    assert "`НайтиПоКоду(Код, [ПоискПоПолномуКоду], [Родитель], [Владелец])`" in text
    assert table_rows(text)[1] == {"Name": "ПоискПоПолномуКоду", "Type": "Булево", "Optional": "Yes"}
    assert "**Returns:** СправочникСсылка.{name}, Неопределено" in text


def test_lists_one_kind_of_member(edt):
    text = edt.text(TOOL, typeName="DocumentObject", memberName="Write", memberType="event")
    assert headings(text) == ["BeforeWrite / ПередЗаписью", "OnWrite / ПриЗаписи"]


def test_lists_an_enumerations_values(edt):
    text = edt.text(TOOL, typeName="ВидГраницы")
    assert "## Values\n\n- `BoundaryType.Including` / `ВидГраницы.Включая`\n- `BoundaryType.Excluding`" in text


def test_documents_a_global_function_and_where_it_runs(edt):
    text = edt.text(TOOL, typeName="НачатьТранзакцию", category="builtin")
    assert "**Category:** Built-in function" in text
    assert "`BeginTransaction([Mode])`" in text
    assert text.endswith("**Available:** server\n")


def test_a_global_property_stands_for_its_type(edt):
    assert "Execute / Выполнить" in headings(edt.text(TOOL, typeName="ФоновыеЗадания"))


def test_pages_add_up_to_the_whole(edt):
    whole = headings(edt.text(TOOL, typeName="ValueTable"))
    first = edt.text(TOOL, typeName="ValueTable", limit=5)
    assert f"Showing 1-5 of {len(whole)}. Pass offset=5" in first
    assert headings(first) + headings(edt.text(TOOL, typeName="ValueTable", offset=5)) == whole


def test_an_unknown_format_is_named_and_read_as_concise(edt):
    text = edt.text(TOOL, typeName="Array", responseFormat="full")
    assert "responseFormat 'full' was read as concise" in text
    assert "**Parameters:**" not in text


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"typeName": "ТаблицаЗначени"}, ["ТаблицаЗначени.", "Did you mean: ТаблицаЗначений", "table is partial"]),
        ({"typeName": "StrSplt", "category": "builtin"}, ["StrSplt", "Did you mean: StrSplit", "table is partial"]),
        ({"typeName": "Array", "memberName": "Insrt"}, ["'Insrt'", "Did you mean: Insert", "table is partial"]),
        ({"typeName": "StrSplit"}, ["category='builtin'"]),
        ({"typeName": "Array", "category": "builtin"}, ["category='type'"]),
        ({"typeName": "СправочникОбъект.Товары"}, ["Did you mean: CatalogObject?", "get_metadata_details"]),
        ({"typeName": "Array.Add"}, ["Did you mean: Array?", "memberName"]),
        ({"typeName": "ЛюбаяСсылка"}, ["ЛюбаяСсылка", "CatalogRef"]),
    ],
)
def test_a_miss_names_the_value_and_a_next_step(edt, arguments, expected):
    error = edt.error(TOOL, **arguments)
    assert [part for part in expected if part not in error] == []


@pytest.mark.parametrize("category", ["type", "builtin"])
def test_every_name_that_a_miss_lists_resolves(edt, category):
    error = edt.error(TOOL, typeName="Нет\n- Такого", category=category)
    listed = [line.removeprefix("- ") for line in error.split("\n") if line.startswith("- ")]
    assert len(listed) == 15
    for name in listed:
        assert edt.text(TOOL, typeName=name, category=category).startswith(f"# {name}")
