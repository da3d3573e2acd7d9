from tests.projects import git

MODULE = "CommonModules/СкладСервер/Module.bsl"
METHOD = "Процедура Новая()\nКонецПроцедуры\n"
ADD = {"tool": "write_method_source", "arguments": {"modulePath": MODULE, "mode": "add", "source": METHOD}}


def test_a_later_step_sees_an_earlier_one_in_another_project(sample):
    arguments = {"projectName": sample.extension, "modulePath": MODULE, "methodName": "Новая", "interception": "After"}
    steps = [ADD, {"tool": "write_method_source", "arguments": arguments}]
    assert '+&После("Новая")' in sample.text("apply_edits", steps=steps, dryRun=True)
    assert git(sample.root, "status", "--porcelain") == ""
    assert "changed 2 files" in sample.text("apply_edits", steps=steps)
    assert sample.module_file(MODULE).read_text(encoding="utf-8").endswith(METHOD)
    assert "Процедура Дост_Новая()" in sample.module_file(MODULE, sample.extension_sources).read_text(encoding="utf-8")


def test_one_bad_step_stops_them_all(sample):
    rename = {"modulePath": MODULE, "methodName": "Новая", "newName": "Другая"}
    for expected, step in [
        ("is taken", ADD),
        ("cannot be a step", {"tool": "list_modules", "arguments": {}}),
        ("cannot be a dry run", {**ADD, "arguments": {**ADD["arguments"], "dryRun": True}}),
        ("confirm=true", {"tool": "rename_method", "arguments": rename}),
    ]:
        error = sample.error("apply_edits", steps=[ADD, step])
        assert error.startswith("Step 2")
        assert expected in error
    assert git(sample.root, "status", "--porcelain") == ""
