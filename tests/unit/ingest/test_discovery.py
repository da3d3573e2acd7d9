"""Finding projects, naming them, and placing their files."""

import shutil

import pytest

from indexer.decoding import PROTECTED_MODULE_MAGIC
from indexer.errors import NotFoundError
from indexer.ingest.discovery import DEPTH, find_projects
from indexer.navigation.markers import list_markers
from indexer.navigation.modules import find_module, list_modules
from tests.projects import SAMPLES, copy_sample, make_project, write_files
from tests.unit.ingest.inspecting import files_of, texts


def found_in(path):
    return [found.root.relative_to(path).as_posix() for found in find_projects(path)]


def bases(served):
    projects = served.workspace.projects
    return {each.name: base.name for each in projects.all() if (base := projects.base_of(each))}


def test_the_samples():
    assert [(found.manifest.layout, found.manifest.kind) for found in find_projects(SAMPLES)] == [
        *(("designer", "configuration"), ("designer", "extension"), ("designer-external", "external")),
        *(("edt", "external"), ("edt", "configuration"), ("edt", "extension")),
    ]


def test_nested_projects_are_found_apart_from_hidden_and_deep_ones(tmp_path):
    deep = "/".join("d" * DEPTH)
    for folder in (".", "tests/вложенный", deep, f"{deep}/d", ".hidden/a", "node_modules/a", "src/Catalogs/Ящики"):
        make_project(tmp_path / folder)
    assert found_in(tmp_path) == [".", deep, "tests/вложенный"]


@pytest.mark.parametrize("inside", ["src", "src/CommonModules/Цены", "src/CommonModules/Цены/Module.bsl"])
def test_a_path_among_the_sources_gives_their_project(root, inside):
    assert [found.root for found in find_projects(root / inside)] == [root]


def test_other_folders_give_nothing(root, tmp_path):
    write_files(root, {"docs/Configuration.xml": "<configuration/>", "docs/.project": "<name>java</name>"})
    assert find_projects(root / "docs") == []
    assert find_projects(tmp_path / "absent") == []


def test_exclusions(tmp_path):
    for folder in ("cf", "Сборка/cf", "vendor/a", "tools/old/cf", "tools/new"):
        make_project(tmp_path / folder)
    settings = {"letopis.toml": "\ufeffexclude = ['сборка/', 'vendor\\*']", "tools/letopis.toml": "exclude = ['./old']"}
    write_files(tmp_path, settings)
    assert found_in(tmp_path) == ["cf", "tools/new"]


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ("exclude = [", "Write it as TOML"),
        ("base = 'Склад'".encode("cp1251"), "in UTF-8"),
        ("exclude = 'cf'", "exclude = 'cf' is ignored"),
        ("base = 1", "base = 1 is ignored"),
        ("database_url = 'x'", "ignored database_url"),
        pytest.param("exclude = " + "[" * 5000, "Write it as TOML", id="nested"),
    ],
)
def test_bad_settings_are_reported_once_and_left_out(tmp_path, caplog, written, warning):
    make_project(tmp_path / "cf")
    write_files(tmp_path, {"letopis.toml": written})
    assert found_in(tmp_path) == found_in(tmp_path) == ["cf"]
    assert caplog.text.count(warning) == 1


def test_clashing_names_get_their_folders(serve, tmp_path):
    for folder, name in (("a/cf", "Склад"), ("b/cf", "СКЛАД"), ("c", "Склад"), ("d", "Касса")):
        make_project(tmp_path / folder, name=name)
    projects = serve(tmp_path).workspace.projects
    assert [each.name for each in projects.all()] == ["Касса", "Склад (a/cf)", "СКЛАД (b/cf)", "Склад (c)"]
    for name in ("склад (B/CF)", str(tmp_path.resolve() / "b/cf")):
        assert projects.find(name).name == "СКЛАД (b/cf)"
    with pytest.raises(NotFoundError, match=r"Several projects are called Склад.*'Склад \(c\)'"):
        projects.find("Склад")
    with pytest.raises(NotFoundError, match=r"Каса\. Did you mean: Касса"):
        projects.find("Каса")


def test_projects_that_appear_move_or_change_their_name(serve, root, tmp_path):
    served = serve(tmp_path)
    before = texts(served)
    make_project(tmp_path / "new", name="Новый")
    assert texts(served, "Новый") == {}
    make_project(tmp_path / "new", name="Другой")
    served.workspace.refresh(served.workspace.projects.all(), 100)
    assert texts(served, "Другой") == {}
    root.rename(tmp_path / "moved")
    assert texts(served, "Проба") == before
    assert [each.name for each in served.workspace.projects.all()] == ["Другой", "Проба"]


def test_a_project_converted_in_place(serve, root):
    served = serve(root)
    texts(served)
    shutil.rmtree(root / "src")
    shutil.copytree(SAMPLES / "designer/cfe", root, dirs_exist_ok=True)
    assert "CommonModules/СкладСервер/Ext/Module.bsl" in texts(served, "Доставка")


def test_the_base_is_the_named_else_the_nearest_configuration(serve, tmp_path):
    make_project(tmp_path / "a/cf", name="Склад")
    make_project(tmp_path / "b/cf", name="Касса")
    extension = copy_sample("designer/cfe", tmp_path / "b/cfe")
    copy_sample("edt/Склад.Доставка", tmp_path / "b/edt")
    copy_sample("designer/epf", tmp_path / "epf")  # as near to one as to the other
    served = serve(tmp_path)
    assert bases(served) == {"Доставка": "Касса", "Склад.Доставка": "Склад"}
    write_files(extension, {"letopis.toml": "base = 'склад'"})
    assert bases(served)["Доставка"] == "Склад"
    write_files(extension, {"letopis.toml": "base = 'Зарплата'"})
    assert "Доставка" not in bases(served)


def owners(served):
    with served.view() as view:
        return {".".join(file.owner.split(".")[:2]) for file in files_of(view).values()}


def test_a_descriptor_tells_a_report_from_a_data_processor(serve, tmp_path):
    root = copy_sample("designer/epf", tmp_path / "epf")
    served = serve(root)
    assert owners(served) == {"ExternalDataProcessor.ЗагрузкаЦен", "ExternalReport.ПрайсЛист"}
    (root / "ПрайсЛист.xml").replace(root / "ЗагрузкаЦен.xml")
    shutil.rmtree(root / "ПрайсЛист")
    assert owners(served) == {"ExternalReport.ЗагрузкаЦен"}


def test_external_objects_do_not_take_the_files_of_a_dump_beside_them(serve, tmp_path):
    root = copy_sample("designer/epf", tmp_path / "epf")
    copy_sample("designer/cf", root / "cf")
    served = serve(root)
    served.project = served.workspace.projects.find("epf")
    assert owners(served) == {"ExternalDataProcessor.ЗагрузкаЦен", "ExternalReport.ПрайсЛист"}
    write_files(root, {"cf/Ext/SessionModule.bsl": "А = 1;"})
    assert len(owners(served)) == 2


def test_a_module_with_both_its_source_and_its_binary(serve, tmp_path):
    root, folder = copy_sample("designer/cfe", tmp_path / "cfe"), "CommonModules/СкладСервер"
    write_files(root, {f"{folder}/Ext/Module.bin": PROTECTED_MODULE_MAGIC + b"\0" * 20})
    served = serve(root)
    for natures, markers in ((["module"], []), (["binary"], ["module-unread"])):
        with served.view() as view:
            listed, total = list_modules(view, None, None, folder, 10, 0)
            assert ([module.nature for module in listed], total) == (natures, 1)
            assert [marker.code for marker in list_markers(view, "problem", folder, None)] == markers
            assert markers or find_module(view, f"{folder}/Module.bsl").line_count
        (root / folder / "Ext/Module.bsl").unlink(missing_ok=True)
