import mmap

from tests.projects import git


def test_cleans_one_project_or_all_and_changes_no_file(sample):
    assert sample.json("clean_project", projectName="склад")["projects"] == ["Склад"]
    assert sample.session.json("clean_project")["projectsCleaned"] == 3
    assert git(sample.root, "status", "--porcelain", "--ignored") == ""


def test_finds_a_write_that_nothing_reported(sample):
    file = sample.module_file("CommonModules/СкладСервер/Module.bsl")
    with file.open("r+b") as stream, mmap.mmap(stream.fileno(), 0) as memory:
        at = memory.find(b"TODO")
        memory[at : at + 4] = b"HACK"
        sample.json("clean_project")
        assert "HACK: учитывать валюту" in sample.text("get_markers")


def test_an_unknown_project_gets_near_names(edt):
    assert "Did you mean: Склад" in edt.error("clean_project", projectName="Склады")


def test_a_misspelt_parameter_is_refused_so_that_not_everything_is_cleaned(edt):
    assert "Did you mean 'projectName'?" in edt.session.error("clean_project", project_name="Склад")
