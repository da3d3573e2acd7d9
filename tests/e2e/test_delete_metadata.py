"""tests/unit/edits/refactoring has each kind of change."""

from tests.projects import git


def test_a_preview_tells_uses_from_memberships_and_a_deletion_needs_consent(sample):
    fqn = "Document.СписаниеТоваров"
    preview = sample.json("delete_metadata", fqn=fqn)
    assert (preview["action"], preview["blockingReferencesCount"], preview["writtenProjects"]) == ("preview", 1, [])
    assert "Role.Кладовщик" in {each["referencingObject"] for each in preview["cleanedReferences"]}
    blocked = sample.session.call("delete_metadata", projectName=sample.name, fqn=fqn, confirm=True)
    assert blocked.is_error
    assert blocked.structured["blockingReferences"] == preview["blockingReferences"]
    assert "consent" in sample.error("delete_metadata", fqn=fqn, confirm=True, force=True)
    assert git(sample.root, "status", "--porcelain") == ""


def test_bad_input_changes_nothing(edt):
    for expected, fqn in [
        ("Did you mean: Артикул", "Catalog.Товары.Attribute.Артикл"),
        ("no name follows", "Catalog.Товары.Attribute"),
        ("project's root", "Configuration"),
        ("Did you mean: Balance", "XDTOPackage.ОбменОстатками.ObjectType.Balanse"),
        ("Invalid FQN", "XDTOPackage.ОбменОстатками.Balance"),
    ]:
        assert expected in edt.error("delete_metadata", fqn=fqn, confirm=True, force=True)
    assert git(edt.root, "status", "--porcelain") == ""
