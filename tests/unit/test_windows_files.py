"""What Windows does to files, played on any system, and what only Windows can show."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from api.access.files import write_private
from api.server.record import remove_record
from indexer import held_files
from indexer.edits import files
from indexer.errors import RequestError
from indexer.git.command import run_git
from indexer.ingest.discovery import find_projects
from indexer.ingest.disk import scan
from tests.projects import commit_all, git, make_project

MODULE = "CommonModules/Цены/Module.bsl"
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="about Windows itself")


def hold(monkeypatch, name, times):
    """Have a function of os fail as it does on a file that is open elsewhere."""
    real, refusals = getattr(os, name), [PermissionError(13, "Access is denied")] * times

    def held(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    monkeypatch.setattr(held_files, "PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(os, name, held)


def test_a_file_is_replaced_when_its_reader_lets_go(tmp_path, monkeypatch):
    (file := tmp_path / "tokens.json").write_bytes(b"old")
    hold(monkeypatch, "replace", 2)
    write_private(file, b"new")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_held_is_left_as_it_was(tmp_path, monkeypatch):
    (file := tmp_path / "tokens.json").write_bytes(b"old")
    hold(monkeypatch, "replace", 3)
    with pytest.raises(PermissionError):
        write_private(file, b"new")
    assert (file.read_bytes(), os.listdir(tmp_path)) == (b"old", ["tokens.json"])


def test_a_server_removes_its_record_while_a_client_reads_it(tmp_path, monkeypatch):
    (tmp_path / "server.json").touch()
    hold(monkeypatch, "unlink", 1)
    remove_record(tmp_path)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("path", ["Catalogs/Aux/Aux.mdo", "Catalogs/con.xml", "Catalogs/COM1/a.bsl", "Склад./a.bsl"])
def test_an_edit_makes_no_name_that_windows_cannot_open(tmp_path, monkeypatch, path):
    monkeypatch.setattr(files, "_IS_WINDOWS", True)
    folder = files.Folder(str(tmp_path))
    with pytest.raises(RequestError, match="Windows allows no file or folder named"):
        folder.checked(path)
    assert folder.checked("Catalogs/Contacts/Aux1.xml").endswith("Aux1.xml")


def test_windows_can_check_out_this_repository():
    root = Path(__file__).parents[2]
    if not (root / ".git").exists():
        pytest.skip("this copy has no git")
    paths = git(root, "-c", f"safe.directory={root.as_posix()}", "ls-files", "-z").strip("\0").split("\0")
    names = {name for path in paths for name in path.split("/")}
    assert [name for name in names if files.FORBIDDEN_PART.fullmatch(name)] == []
    assert [name for name in names if files._NO_WINDOWS_NAME.fullmatch(name)] == []
    assert len({path.lower() for path in paths}) == len(paths)


@windows_only
def test_a_junction_is_a_link(tmp_path):
    import _winapi

    root = make_project(tmp_path / "served/проект")
    outside = make_project(tmp_path / "outside", {MODULE: ""})
    _winapi.CreateJunction(str(outside / "src/CommonModules"), str(root / "src/CommonModules"))
    _winapi.CreateJunction(str(outside), str(tmp_path / "served/чужой"))
    assert [found.root for found in find_projects(tmp_path / "served")] == [root]
    found = scan(root, "edt", None)
    assert (f"src/{MODULE}" in found.files, list(found.skipped)) == (False, ["src/CommonModules"])


@windows_only
def test_a_git_in_the_current_folder_is_not_run(tmp_path, monkeypatch):
    commit = commit_all(tmp_path)
    (tmp_path / "git.exe").write_bytes(b"MZ")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NoDefaultCurrentDirectoryInExePath", raising=False)
    with pytest.raises(OSError):
        subprocess.run(["git", "--version"], check=False)
    assert run_git(tmp_path, "rev-parse", "HEAD").decode().strip() == commit
