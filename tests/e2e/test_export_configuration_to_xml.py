from tests.e2e.harness import column
from tests.projects import SAMPLES, git, write_files

MODULE = "CommonModules/СкладСервер/Module.bsl"
IN_DUMP = "CommonModules/СкладСервер/Ext/Module.bsl"


def test_the_working_tree_and_a_revision_are_written_as_designers_files(sample, tmp_path):
    sample.save(MODULE, "// Новое")
    write_files(sample.module_file(MODULE).parent, {"Module.bsl.orig": ""})
    text = sample.text("export_configuration_to_xml", outputPath=str(tmp_path))
    assert "status: success\nproject: Склад\n" in text
    assert [path.rpartition("/")[2] for path in column(text, "File")] == ["Module.bsl.orig"]
    assert (tmp_path / IN_DUMP).read_text("utf-8-sig") == "// Новое"

    old = tmp_path / "old"
    text = sample.text("export_configuration_to_xml", outputPath=str(old), revision="HEAD")
    assert "Everything was carried over." in text
    for path in (IN_DUMP, "Roles/Кладовщик/Ext/Rights.xml"):
        assert (old / path).read_text("utf-8") == (SAMPLES / "designer/cf" / path).read_text("utf-8")


def test_a_long_list_of_losses_is_whole_in_a_file(edt, tmp_path):
    write_files(edt.module_file(MODULE).parent, {f"{number}.bak": "" for number in range(101)})
    text = edt.text("export_configuration_to_xml", outputPath=str(tmp_path))
    assert "Showing 100 of 101" in text
    assert len((tmp_path / "letopis-losses.txt").read_text("utf-8").splitlines()) == 101


def test_bad_input_is_named_and_writes_nothing(edt, tmp_path):
    write_files(tmp_path, {"своё.txt": "своё"})
    for given, expected in [
        ({"outputPath": str(tmp_path)}, "outputPath is not empty"),
        ({"outputPath": str(tmp_path / "своё.txt")}, "not a directory"),
        ({"outputPath": str(edt.root / ".git/выгрузка")}, "inside .git"),
        ({"outputPath": str(edt.sources / "Catalogs/Выгрузка")}, "among the sources"),
        ({"outputPath": "выгрузка"}, "no absolute path"),
        ({"projectName": "Нет"}, "Project not found: Нет"),
        ({"revision": "нет"}, "нет"),
    ]:
        assert expected in edt.error("export_configuration_to_xml", **{"outputPath": str(tmp_path / "новая"), **given})
    assert [file.name for file in tmp_path.iterdir()] == ["своё.txt"]
    assert git(edt.root, "status", "--porcelain") == ""


def test_an_external_objects_own_folder_is_refused_and_one_beside_it_is_not(sample):
    own = next(sample.root.rglob("ЗагрузкаЦен"))
    for name in (sample.external, sample.name):
        error = sample.error("export_configuration_to_xml", projectName=name, outputPath=str(own / "Forms/новая"))
        assert "among the sources" in error
    assert git(sample.root, "status", "--porcelain") == ""
    beside = sample.root / sample.external / "новая"
    assert "status: success" in sample.text("export_configuration_to_xml", outputPath=str(beside))
