from tests.projects import git


def test_a_new_extension_is_served_at_once_and_undo_takes_it_away(sample):
    made = sample.session.json("create_project", projectKind="extension", name="Новое", baseProjectName="Склад")
    name = "Склад.Новое" if sample.format == "edt" else "Новое"
    try:
        assert (made["project"], made["path"]) == (name, str(sample.root / name))
        assert "scriptVariant: Russian" in sample.text("get_configuration_properties", projectName=name)
        listed = {each["name"]: each for each in sample.session.json("list_projects", format="json")["projects"]}
        assert (listed[name]["kind"], listed[name]["base"]) == ("extension", "Склад")
    finally:
        sample.session.text("undo_edit", editId=made["editId"])
    assert not (sample.root / name).exists()
    assert name not in sample.session.text("list_projects")


def test_bad_input_is_named_and_makes_nothing(edt):
    for given, expected in [
        ({"name": "1С"}, "Invalid name '1С'"),
        ({"name": "склад"}, "The project склад already exists"),
        ({"prefix": "А_"}, "prefix is for extension"),
        ({"version": "latest"}, "Invalid version 'latest'"),
        ({"projectKind": "extension"}, "baseProjectName is required"),
        ({"projectKind": "extension", "baseProjectName": edt.extension}, "is no configuration"),
        ({"projectName": "../Новая"}, "cannot be a folder's name"),
        ({"directory": "../Новая"}, "is not under the served paths"),
        ({"directory": ".git/Новая"}, "cannot be a folder's name"),
        ({"directory": "Склад/src/Catalogs/Новая"}, "would not be found"),
        ({"directory": "Склад"}, "is no empty folder"),
    ]:
        arguments = {"projectKind": "configuration", "name": "Новая", **given}
        assert expected in edt.session.error("create_project", **arguments)
    assert git(edt.root, "status", "--porcelain") == ""
    assert not (edt.root.parent / "Новая").exists()
