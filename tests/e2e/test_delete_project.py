import pytest

from tests.projects import git


def test_without_confirm_it_is_a_preview(sample):
    reply = sample.json("delete_project", deleteContent=True)
    assert (reply["action"], reply["confirmationRequired"]) == ("preview", True)
    folder = "Склад" if sample.format == "edt" else "cf"
    assert reply["changedFileCount"] == len(git(sample.root, "ls-files", folder).splitlines())
    assert sample.extension in reply["notes"][0]
    assert git(sample.root, "status", "--porcelain") == ""


@pytest.mark.parametrize("with_files", [True, False])
def test_it_needs_consent(edt, with_files):
    assert "needs the user's consent" in edt.error("delete_project", deleteContent=with_files, confirm=True)
    assert "Товары" in edt.text("get_metadata_objects")
    assert git(edt.root, "status", "--porcelain") == ""


def test_an_unknown_project_is_named(edt):
    assert "Project not found: Нет" in edt.error("delete_project", projectName="Нет", confirm=True)
