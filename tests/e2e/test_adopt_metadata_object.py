"""tests/unit/edits/refactoring has each kind of change."""

from tests.projects import git


def test_an_object_is_adopted_once(sample):
    assert sample.json("adopt_metadata_object", fqn="Справочник.Склады", dryRun=True)["action"] == "preview"
    assert sample.json("adopt_metadata_object", fqn="Справочник.Склады")["writtenProjects"] == [sample.extension]
    assert "Склады" in sample.text("get_metadata_objects", projectName=sample.extension, metadataType="catalogs")
    again = sample.json("adopt_metadata_object", fqn="Catalog.Склады")
    assert (again["action"], again["changedFileCount"]) == ("alreadyAdopted", 0)


def test_bad_input_changes_nothing(edt):
    for expected, arguments in [
        (f"Choose one of: {edt.extension}", {"extensionProjectName": "Иное"}),
        ("its base, Склад,", {"projectName": edt.extension}),
        ("not found", {"fqn": "Catalog.Дост_Зоны"}),
        ("predefined item", {"fqn": "Catalog.Склады.Predefined.ОсновнойСклад"}),
    ]:
        assert expected in edt.error("adopt_metadata_object", **{"fqn": "Catalog.Склады", **arguments})
    assert git(edt.root, "status", "--porcelain") == ""
