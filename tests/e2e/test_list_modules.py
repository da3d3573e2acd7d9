import pytest

from tests.e2e.harness import column, table_rows


@pytest.mark.parametrize("name", ["товары", "Catalog.Товары", "справочник.ТОВАРЫ"])
def test_lists_an_objects_modules_in_edts_spelling(sample, name):
    rows = table_rows(sample.text("list_modules", objectName=name))
    assert [(row["Module Path"].removeprefix("Catalogs/Товары/"), row["Module Type"]) for row in rows] == [
        ("Commands/ПоказатьОстаток/CommandModule.bsl", "CommandModule"),
        ("Forms/ФормаСписка/Module.bsl", "FormModule"),
        ("Forms/ФормаЭлемента/Module.bsl", "FormModule"),
        ("ManagerModule.bsl", "ManagerModule"),
        ("ObjectModule.bsl", "ObjectModule"),
    ]
    assert {(row["Parent Type"], row["Parent Name"]) for row in rows} == {("Catalog", "Товары")}


def test_filters_by_kind_and_a_part_of_the_path(sample):
    text = sample.text("list_modules", metadataType="Документы", nameFilter="\\FORMS\\")
    assert column(text, "Module Path") == ["Documents/ПоступлениеТоваров/Forms/ФормаДокумента/Module.bsl"]


def test_pages_add_up_to_the_whole(sample):
    first, second = (sample.text("list_modules", limit="10", offset=offset) for offset in (-1, 10.0))
    assert table_rows(first) + table_rows(second) == table_rows(sample.text("list_modules"))
    assert "Showing 1-10 of 19. Pass offset=10" in first


def test_a_protected_module_is_marked(sample):
    sample.protect("CommonModules/СкладКлиент/Module.bsl")
    assert column(sample.text("list_modules", objectName="СкладКлиент"), "Module Type") == ["Module (protected)"]


def test_an_unknown_object_is_told_from_one_without_modules(sample):
    assert sample.text("list_modules", objectName="Склады").endswith("No modules found.\n")
    assert "Склад has no object Товар. Did you mean: Товары" in sample.text("list_modules", objectName="Товар")


def test_bad_arguments_are_named(edt):
    assert "Did you mean: commonModules" in edt.error("list_modules", metadataType="comonModules")
    assert edt.error("list_modules", limit="много").startswith("Invalid limit 'много'")
    assert "NUL" in edt.error("list_modules", nameFilter="а\0б")
    assert edt.session.error("list_modules").startswith("projectName is required.")
