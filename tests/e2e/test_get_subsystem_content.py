import pytest

from tests.e2e.harness import column, table_rows

PRICES = "Subsystem.СкладскойУчет.Subsystem.Цены"


def test_gives_a_nested_subsystem_by_its_russian_name_in_any_case(sample):
    text = sample.text("get_subsystem_content", subsystemFqn="подсистема.складскойучет.Подсистема.ЦЕНЫ")
    properties = {row["Property"]: row["Value"] for row in table_rows(text)}
    assert (properties["FQN"], properties["Parent Subsystem"]) == (PRICES, "Subsystem.СкладскойУчет")
    assert "InformationRegister.ЦеныТоваров" in column(text, "FQN", "## Content: 2 objects")
    assert column(text, "FQN", "## Child Subsystems") == [f"{PRICES}.Subsystem.Настройки"]


def test_recursive_content_holds_each_object_once_and_is_paged(sample):
    asked = {"subsystemFqn": "Subsystem.СкладскойУчет", "recursive": True}
    whole = column(sample.text("get_subsystem_content", **asked), "FQN", "## Content (recursive): 13 objects")
    page = sample.text("get_subsystem_content", **asked, limit=5, offset=5)
    assert whole == sorted(set(whole))
    assert column(page, "FQN", "## Content") == whole[5:10]
    assert "Showing 6-10 of 13. Pass offset=10" in page


def test_an_object_that_is_gone_is_marked(sample):
    sample.descriptor_file("InformationRegisters/ЦеныТоваров").unlink()
    rows = table_rows(sample.text("get_subsystem_content", subsystemFqn=PRICES), "## Content")
    assert [row["Name"] for row in rows if row["Synonym"] == "(missing)"] == ["ЦеныТоваров"]


@pytest.mark.parametrize("name", ["Цены", "Subsystem.СкладскойУчет.Цены", f"{PRICES}ы"])
def test_an_unknown_name_gets_near_ones(edt, name):
    error = edt.error("get_subsystem_content", subsystemFqn=name)
    assert error.startswith(f"Subsystem not found: {name}. Did you mean: ")
    assert PRICES in error.partition("Did you mean")[2]


def test_a_huge_name_gets_a_short_error_that_keeps_the_next_step(edt):
    error = edt.error("get_subsystem_content", subsystemFqn="Цены." * 100_000)
    assert len(error) < 5000
    assert error.endswith("Use list_subsystems to see the full names.")
