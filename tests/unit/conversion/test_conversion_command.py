"""`letopis convert`, in this process: it has no server to talk to."""

import pytest
from typer.testing import CliRunner

from api.cli.app import app
from indexer.ingest.discovery import is_among_sources
from tests.projects import SAMPLES, commit_all, copy_sample, write_files


@pytest.fixture
def letopis_convert(tmp_path):
    def run(*arguments, **variables):
        result = CliRunner().invoke(
            app, ["convert", *map(str, arguments), "--home", str(tmp_path / "home")], env=variables
        )
        assert not list((tmp_path / "home").glob("*"))
        return result

    return run


def test_it_converts_there_and_back_and_lists_the_losses(letopis_convert, tmp_path):
    root = copy_sample("designer/cfe", tmp_path / "repository/src/cfe")
    commit_all(tmp_path / "repository")
    write_files(root, {"ConfigDumpInfo.xml": "<a/>", "Ext/Новое.xml": "<a/>"})
    there = letopis_convert(tmp_path / "repository", tmp_path / "edt", "--strict", "--name", "Д", "--base", "Склад")
    assert (there.exit_code, there.stdout.partition(": ")[0]) == (1, "Ext/Новое.xml")
    assert "Base-Project: Склад" in (tmp_path / "edt/DT-INF/PROJECT.PMF").read_text("utf-8")
    back = letopis_convert(tmp_path / "edt", tmp_path / "back", "--strict", "--platform", "8.3.25")
    assert (back.exit_code, back.stdout, "Everything was carried over." in back.stderr) == (0, "", True)
    assert 'version="2.18"' in (tmp_path / "back/Configuration.xml").read_text("utf-8")
    committed = letopis_convert(root, tmp_path / "old", "--revision", "main", "--to", "designer", "--strict")
    assert committed.exit_code == 0
    assert (tmp_path / "old/Configuration.xml").read_bytes() == (root / "Configuration.xml").read_bytes()


def test_bad_input_is_named_and_writes_nothing(letopis_convert, tmp_path):
    root, new = copy_sample("edt/Обработки", tmp_path / "source"), tmp_path / "new"
    commit_all(root)
    for arguments, expected in [
        ((tmp_path / "нет", new), "There is no folder"),
        ((SAMPLES / "edt", new), "holds several projects"),
        ((root, root), "is not empty"),
        ((root, root / "src/ExternalReports/Новый"), "among the sources"),
        ((root, root / ".git/new"), "inside .git"),
        ((root, new, "--revision=--all"), "has no commit '--all'"),
        ((root, new, "--platform", "7.7"), "Invalid version '7.7'"),
        ((root, new, "--base", "Склад"), "are for an EDT project"),
    ]:
        result = letopis_convert(*arguments)
        assert (result.exit_code, expected in result.stderr) == (2, True), result.stderr
    assert "read_only" in letopis_convert(root, new, LETOPIS_READ_ONLY="1").stderr
    assert not new.exists()


def test_what_every_repository_has_is_listed_and_passes_a_strict_run(letopis_convert, tmp_path):
    root = copy_sample("edt/Склад.Доставка", tmp_path / "source")
    strays = [".gitignore", ".settings/checks.prefs", "docs/", "src/Configuration/Configuration.suppress"]
    write_files(root, dict.fromkeys((path.replace("docs/", "docs/index.md") for path in strays), ""))
    result = letopis_convert(root, tmp_path / "dump", "--strict")
    assert (result.exit_code, [line.partition(": ")[0] for line in result.stdout.splitlines()]) == (0, strays)
    assert "no part of the configuration: 4." in result.stderr


def test_a_fault_of_ours_is_not_taken_for_losses(letopis_convert, tmp_path, monkeypatch):
    monkeypatch.setattr("indexer.conversion.engine.convert", lambda *_, **__: 1 / 0)
    result = letopis_convert(SAMPLES / "designer/cfe", tmp_path / "edt", "--strict")
    assert (result.exit_code, "Error: division by zero" in result.stderr) == (2, True)


def test_an_external_objects_own_folder_is_refused_and_one_beside_it_is_not(letopis_convert, tmp_path):
    root = copy_sample("designer/epf", tmp_path / "source")
    own = next(root.glob("*.xml")).with_suffix("")
    assert "among the sources" in letopis_convert(root, own / "new").stderr
    assert letopis_convert(root, root / "new").exit_code == 0


def test_a_name_too_long_for_a_descriptor_is_not_among_the_sources(tmp_path):
    assert not is_among_sources(tmp_path, "designer-external", tmp_path / ("я" * 126))
