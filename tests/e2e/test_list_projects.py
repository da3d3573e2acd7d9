import shutil

from tests.e2e.harness import table_rows
from tests.projects import make_project


def test_lists_the_configuration_first_and_links_the_others_to_it(sample):
    rows = table_rows(sample.session.text("list_projects"))
    assert [(row["Name"], row["State"], row["Kind"], row["Base"]) for row in rows] == [
        ("Склад", "ready", "configuration", ""),
        (sample.extension, "ready", "extension", "Склад"),
        (sample.external, "ready", "external", "Склад"),
    ]


def test_json_holds_the_format_and_the_real_path(sample):
    first = sample.session.json("list_projects", format="JSON")["projects"][0]
    assert first["format"] == {"edt": "EDT", "designer": "Designer"}[sample.format]
    assert first["path"] == str(sample.sources.parent if sample.format == "edt" else sample.sources)


def test_a_namesake_that_appears_is_told_apart_by_its_folder_until_it_goes(edt):
    def names():
        return {project["name"] for project in edt.session.json("list_projects", format="json")["projects"]}

    copy = make_project(edt.root / "копия", name="Склад")
    assert {"Склад (копия)", "Склад (Склад)"} <= names()
    assert "Pass one of 'Склад (копия)', 'Склад (Склад)'" in edt.error("list_modules")
    assert "**Total:** 0 modules" in edt.text("list_modules", projectName="склад (КОПИЯ)")
    shutil.rmtree(copy)
    assert names() == {"Склад", edt.extension, edt.external}


def test_an_unknown_format_is_refused_with_the_known_ones(edt):
    assert edt.session.error("list_projects", format="xml") == "Invalid format 'xml': input should be 'md' or 'json'."
