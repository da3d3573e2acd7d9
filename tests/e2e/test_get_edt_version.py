from api.version import VERSION


def test_tells_our_version_and_that_there_is_no_edt(sample):
    assert sample.session.text("get_edt_version") == f"Letopis {VERSION}, no EDT"


def test_stays_one_line_when_it_names_an_ignored_argument(edt):
    reply = edt.session.text("get_edt_version", projectName="Склад")
    assert reply == f"Letopis {VERSION}, no EDT (Ignored, as get_edt_version has no such parameter: projectName.)"


def test_a_misspelt_tool_is_an_error_with_its_name(edt):
    assert "Did you mean: get_edt_version" in edt.session.error("get_version")
