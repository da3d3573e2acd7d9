"""tests/unit/edits/refactoring has each kind of change."""

from tests.e2e.harness import table_rows
from tests.projects import git


def test_a_preview_numbers_the_places_and_a_rename_needs_consent(sample):
    given = {"objectFqn": "Справочник.Товары", "newName": "Тара"}
    rows = table_rows(sample.text("rename_metadata_object", **given, maxResults=0), "## Change Points")
    assert [row["#"] for row in rows] == list(map(str, range(len(rows))))
    assert {(row["Type"], row["Skippable"]) for row in rows} >= {("rename", "no"), ("bslRef", "yes")}
    assert {row["Project"] for row in rows} >= {sample.name, sample.extension, sample.external}
    assert f"Showing 20 of {len(rows)}" in sample.text("rename_metadata_object", **given)
    assert "consent" in sample.error("rename_metadata_object", **given, confirm=True)
    assert git(sample.root, "status", "--porcelain") == ""


def test_bad_input_changes_nothing(edt):
    sku = {"objectFqn": "Catalog.Товары.Attribute.Артикул"}
    for expected, arguments in [
        ("Catalog.Склады already exists", {"newName": "СКЛАДЫ"}),
        ("Catalog.Дост_Зоны already exists", {"newName": "Дост_Зоны"}),
        ("TabularSection.Штрихкоды already exists", {**sku, "newName": "Штрихкоды"}),
        ("StandardAttribute.Description already exists", {**sku, "newName": "Наименование"}),
        ("taken by the language", {"objectFqn": "CommonModule.СкладСервер", "newName": "Справочники"}),
        ("letters, digits and underscores", {"newName": "../Тара"}),
        ("Windows", {"newName": "Aux"}),
        ("already named", {"newName": "Товары"}),
        ("Did you mean: Товары", {"objectFqn": "Catalog.Тавары"}),
        ("belongs to the platform", {"objectFqn": "Catalog.Товары.StandardAttribute.Code"}),
        ("a template's content", {"objectFqn": "Document.ПоступлениеТоваров.Template.Накладная.Area.Шапка"}),
        ("Rename it in Склад", {"projectName": edt.extension}),
        ("Entry 2 of disableIndices", {"disableIndices": "1,-2"}),
    ]:
        given = {"objectFqn": "Catalog.Товары", "newName": "Тара", "confirm": True, **arguments}
        assert expected in edt.error("rename_metadata_object", **given)
    assert git(edt.root, "status", "--porcelain") == ""
