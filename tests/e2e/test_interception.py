import shutil

MODULE = "CommonModules/СкладСервер/Module.bsl"


def test_the_base_names_the_methods_that_intercept_it(sample):
    line = f"- ЦенаТовара: Intercepted by extension {sample.extension} in Дост_ЦенаТовара (&Around, line 11)"
    assert sample.text("read_method_source", modulePath=MODULE, methodName="ценатовара").endswith(f"\n\n{line}\n")
    assert "interception" not in sample.text("read_method_source", modulePath=MODULE, methodName="ОстатокТовара")
    for tool in ("get_module_structure", "read_module_source"):
        text = sample.text(tool, modulePath=MODULE)
        assert line in text
        assert text.count("Intercepted by") == 4


def test_the_extension_names_what_it_intercepts(sample):
    text = sample.text(
        "read_method_source", projectName=sample.extension, modulePath=MODULE, methodName="Дост_ЦенаТовара"
    )
    assert text.endswith(
        "### Extension interception\n\n- Дост_ЦенаТовара intercepts core method ЦенаТовара with &Around\n"
    )


def test_the_footer_follows_the_extension_and_the_revision(edt):
    shutil.rmtree(edt.module_file(MODULE, edt.extension_sources).parent)
    assert "interception" not in edt.text("get_module_structure", modulePath=MODULE)
    assert "Intercepted by" in edt.text("get_module_structure", modulePath=MODULE, revision="HEAD")
