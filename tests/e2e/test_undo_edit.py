import re

from tests.projects import git

MODULE = "Catalogs/Склады/ObjectModule.bsl"


def write(sample, source):
    reply = sample.text("write_module_source", modulePath=MODULE, mode="replace", overwrite=True, source=source)
    return edit_id(reply), sample.module_file(MODULE).read_bytes()


def edit_id(reply):
    return int(re.search(r"\*\*Edit (\d+)", reply)[1])


def test_undo_goes_back_edit_by_edit_and_can_be_undone(sample):
    (_, first), _ = write(sample, "// Раз"), write(sample, "// Два")
    sample.text("undo_edit")
    assert sample.module_file(MODULE).read_bytes() == first
    removal = edit_id(sample.text("undo_edit"))
    assert git(sample.root, "status", "--porcelain") == ""
    sample.text("undo_edit", editId=removal)
    assert sample.module_file(MODULE).read_bytes() == first


def test_a_file_that_has_changed_since_is_named_and_kept(sample):
    number, _ = write(sample, "// Раз")
    sample.save(MODULE, "// Моё")
    assert "ObjectModule.bsl changed since" in sample.error("undo_edit", editId=number)
    assert sample.module_file(MODULE).read_bytes() == "// Моё".encode()
    assert "No edit 999999" in sample.error("undo_edit", editId=999999)
