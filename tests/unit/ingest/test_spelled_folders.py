"""A scan of a named path gives the folders above it as the disk spells them."""

import os

import pytest

from indexer.ingest import disk
from tests.projects import make_project

MODULE = "CommonModules/Цены/Module.bsl"


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path.resolve(), {MODULE: "", "CommonModules/Тара/Module.bsl": ""})


def test_only_the_files_own_folder_is_listed(project, monkeypatch):
    if (project / "SRC").exists() and os.name != "nt":
        pytest.skip("on this disk only a listing tells the spelling")
    listed, covered, scandir = [], [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scandir(path))
    assert list(disk.scan(project, "edt", [f"src/{MODULE}"], covered.append).files) == [f"src/{MODULE}"]
    assert [os.path.basename(path) for path in listed] == ["Цены"]
    assert [os.path.basename(path) for path in covered] == ["", "src", "CommonModules", "Цены"]


def test_an_old_spelling_that_still_opens_gives_the_new_one(project, monkeypatch):
    if not (project / "SRC").exists():
        for name in ("isdir", "lexists"):
            real = getattr(os.path, name)
            monkeypatch.setattr(os.path, name, lambda path, real=real: real(_case_blind(path)))
    old = "src/CommonModules/ЦЕНЫ/Module.bsl"
    found = disk.scan(project, "edt", [old])
    assert (list(found.files), found.scopes) == ([f"src/{MODULE}"], {old, f"src/{MODULE}"})


@pytest.mark.skipif(os.name == "nt", reason="a link needs a right there")
def test_a_named_path_is_not_followed_through_a_link(project, tmp_path_factory):
    outside = make_project(tmp_path_factory.mktemp("outside"), {"Catalogs/Товары/ObjectModule.bsl": ""})
    (project / "src/Catalogs").symlink_to(outside / "src/Catalogs")
    assert disk.scan(project, "edt", ["src/Catalogs/Товары/ObjectModule.bsl"]).files == {}


def _case_blind(path):
    parent, name = os.path.split(path)
    return os.path.join(parent, "Цены" if name.lower() == "цены" else name)
