from ruamel.yaml import YAML


def properties(sample, **arguments):
    return YAML(typ="safe").load(sample.session.text("get_configuration_properties", **arguments))


def configuration_file(sample):
    return sample.sources / ("Configuration.xml" if sample.format == "designer" else "Configuration/Configuration.mdo")


def test_the_configuration_answers_when_no_project_is_named(sample):
    expected = {
        "projectName": "Склад",
        "synonym": {"en": "Warehouse", "ru": "Склад"},
        "version": "1.0.0.1",
        "compatibilityMode": "8.3.23",
        "scriptVariant": "Russian",
        "defaultRoles": ["Role.ПолныеПрава"],
        "languages": ["ru", "en"],
    }
    assert properties(sample).items() >= expected.items()


def test_an_extension_has_its_prefix_and_purpose(sample):
    expected = {"projectKind": "Extension", "namePrefix": "Дост_", "configurationExtensionPurpose": "AddOn"}
    assert properties(sample, projectName=sample.extension).items() >= expected.items()


def test_a_value_and_a_note_that_look_like_yaml_stay_text(sample):
    sample.replace(configuration_file(sample), ">1.0.0.1<", ">1.10: [да] # '\"<")
    assert properties(sample, **{"лишний\nversion: 2": 1})["version"] == "1.10: [да] # '\""


def test_a_broken_file_is_named_and_the_rest_still_answers(sample):
    sample.replace(configuration_file(sample), ">1.0.0.1<", ">1 & 2<")
    assert f"{configuration_file(sample).name} is broken at line" in sample.error("get_configuration_properties")
    assert "**Total:** 19 modules" in sample.text("list_modules")


def test_external_objects_have_no_configuration(sample):
    assert "holds no configuration" in sample.error("get_configuration_properties", projectName=sample.external)


def test_an_unknown_project_gets_near_names(edt):
    error = edt.error("get_configuration_properties", projectName="Склат")
    assert error.startswith("Project not found: Склат. Did you mean: Склад")
