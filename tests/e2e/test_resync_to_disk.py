import shutil

from tests.projects import git


def test_a_project_in_step_is_left_alone(sample):
    reply = sample.json("resync_to_disk", cleanDanglingReferences=True)
    assert (reply["missingBefore"], reply["danglingDetails"], reply["changedFileCount"]) == ([], [], 0)


def test_a_lost_object_comes_back_with_its_forms_and_modules(sample):
    sample.text("get_metadata_objects")
    sample.descriptor_file("Catalogs/Товары").unlink()
    shutil.rmtree(sample.sources / "Catalogs/Товары")
    reply = sample.json("resync_to_disk")
    assert (reply["missingBefore"], reply["stillMissing"], reply["danglingFound"]) == (["Catalog.Товары"], [], 0)
    assert git(sample.root, "status", "--porcelain") == ""


def test_bad_input(edt):
    assert "overwriteDiskEdits" in edt.error("resync_to_disk", fullExport=True)
    assert "Project not found: Нет" in edt.error("resync_to_disk", projectName="Нет")
