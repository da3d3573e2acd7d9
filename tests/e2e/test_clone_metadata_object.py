"""tests/unit/edits/refactoring has each kind of change."""

from tests.projects import git


def test_a_copy_is_read_at_once_and_can_be_undone(sample):
    reply = sample.json("clone_metadata_object", fqn="Справочник.Товары", newName="Тара")
    assert "Справочник.Тара" in sample.text("read_module_source", modulePath="Catalogs/Тара/ManagerModule.bsl")
    sample.session.text("undo_edit", editId=reply["editId"])
    assert git(sample.root, "status", "--porcelain") == ""


def test_bad_input_changes_nothing(edt):
    for expected, arguments in [
        ("already exists", {"newName": "товары"}),
        ("letters, digits and underscores", {"newName": "1Тара"}),
        ("not found", {"fqn": "Catalog.Нет"}),
        ("create_metadata", {"fqn": "Catalog.Склады.Predefined.ОсновнойСклад"}),
        ("is adopted", {"projectName": edt.extension}),
    ]:
        given = {"fqn": "Catalog.Товары", "newName": "Тара", **arguments}
        assert expected in edt.error("clone_metadata_object", **given)
    assert git(edt.root, "status", "--porcelain") == ""
