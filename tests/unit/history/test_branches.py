"""Branches in repositories whose settings name programs, and in unusual ones."""

import os
from contextlib import suppress

import pytest

from indexer.errors import RequestError
from indexer.git import branches
from indexer.git.command import GitError
from indexer.history import branching
from store import trees
from tests.projects import commit_all, git, make_project, write_files


@pytest.fixture(autouse=True)
def users_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "global"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return lambda key, value: git(tmp_path, "config", "--file", str(tmp_path / "global"), key, value)


@pytest.fixture
def top(tmp_path):
    """main and other differ in a.txt. Only other gives it the filter `late`; b.dat has `early` in both."""
    top = make_project(tmp_path / "repository")
    write_files(top, {"a.txt": "main", "b.dat": "same", ".gitattributes": "*.dat filter=early\n"})
    commit_all(top)
    git(top, "switch", "-q", "-c", "other")
    write_files(top, {"a.txt": "other", ".gitattributes": "*.dat filter=early\n*.txt filter=late\n"})
    write_files(top, {"src/CommonModules/А/Module.bsl": "// А"})
    commit_all(top)
    git(top, "switch", "-q", "main")
    os.utime(top / "b.dat", (1, 1))  # so that git reads it again
    return top


@pytest.fixture
def mark(tmp_path):
    return tmp_path / "ran"


def marking(mark):
    return f"touch '{mark.as_posix()}'; cat"


def switch(top, name="other"):
    return branches.switch_branch(top, branches.check_switch(top, name))


@pytest.mark.parametrize("key", ["filter.early.clean", "filter.early.process", "core.fsmonitor", "hook"])
def test_no_program_of_the_repository_runs(top, mark, key):
    command = f"touch '{mark.as_posix()}'; false"
    if key == "hook":
        for name in ("post-checkout", "reference-transaction", "post-index-change"):
            write_files(top, {f".git/hooks/{name}": f"#!/bin/sh\n{command} || true\n"})
            (top / ".git/hooks" / name).chmod(0o755)
    else:
        git(top, "config", "--file", ".git/more", key, command)
        git(top, "config", "include.path", "more")
    branches.create_branch(top, "new", git(top, "rev-parse", "HEAD"), "HEAD")
    switch(top)
    assert ((top / "a.txt").read_bytes(), mark.exists()) == (b"other", False)
    os.utime(top / "b.dat", (2, 2))
    with suppress(AssertionError):  # plain git does run it, and may fail for that
        git(top, "status")
    assert mark.exists()


def test_a_file_that_needs_the_repositorys_filter_stops_the_switch(top, mark):
    git(top, "config", "filter.late.smudge", marking(mark))
    with pytest.raises(RequestError, match=r"a\.txt needs the filter 'late'"):
        switch(top)
    assert ((top / "a.txt").read_bytes(), mark.exists()) == (b"main", False)


def test_the_users_filter_runs_and_sees_none_of_the_repositorys_programs(top, mark, users_settings):
    users_settings("filter.late.smudge", "tr a-z A-Z; git config core.sshCommand; git config lfs.extension.x.smudge")
    users_settings("core.sshCommand", "users-ssh")
    for key in ("filter.late.smudge", "core.sshCommand", "lfs.extension.x.smudge"):
        git(top, "config", key, marking(mark))
    switch(top)
    assert ((top / "a.txt").read_bytes().split(), mark.exists()) == ([b"OTHERusers-ssh"], False)


def test_a_filter_that_cannot_be_turned_off_stops_everything(top, mark):
    write_files(top, {".git/info/attributes": "* filter=a=b\n"})
    git(top, "config", "filter.a=b.clean", marking(mark))
    with pytest.raises(GitError, match="cannot be turned off"):
        switch(top)
    assert not mark.exists()


def test_a_submodules_filter_does_not_run(top, mark):
    write_files(top / "inner", {"c.txt": "c", ".gitattributes": "* filter=inner\n"})
    commit_all(top / "inner")
    commit_all(top)
    git(top, "branch", "twin")
    git(top, "config", "submodule.recurse", "true")
    git(top / "inner", "config", "filter.inner.clean", marking(mark))
    os.utime(top / "inner/c.txt", (1, 1))
    assert (switch(top, "twin").branch, mark.exists()) == ("twin", False)


def test_a_checkout_cannot_be_pointed_at_another_folder(top, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    git(top, "config", "core.worktree", str(tmp_path / "elsewhere"))
    with pytest.raises(RequestError, match=r"core\.worktree"):
        switch(top)
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_change_that_status_does_not_show_is_not_lost(top):
    git(top, "update-index", "--assume-unchanged", "a.txt")
    write_files(top, {"a.txt": "my own work"})
    with pytest.raises(GitError, match="would be overwritten"):
        switch(top)
    assert (top / "a.txt").read_bytes() == b"my own work"


def test_a_branch_from_a_remote_one_tracks_it(top, tmp_path):
    git(tmp_path, "clone", "-q", str(top), "clone")
    clone = tmp_path / "clone"
    assert [name for name, _ in branches.list_branches(clone)[1]] == ["main", "origin/main", "origin/other"]
    branches.create_branch(clone, "other", git(top, "rev-parse", "other"), "origin/other")
    assert git(clone, "rev-parse", "--abbrev-ref", "other@{upstream}") == "origin/other"


def test_a_worktree_switches_alone_and_a_polled_project_is_read_again(top, tmp_path, serve, monkeypatch):
    monkeypatch.setattr("indexer.ingest.live_project._QUICK_SCAN_SECONDS", -1)
    git(top, "worktree", "add", "-q", "-b", "side", str(tmp_path / "side"))
    served = serve(tmp_path / "side", poll=True, poll_seconds=600)
    for name, count in (("main", 1), ("other", 2)):
        job = branching.start_switch(served.workspace, served.project, name, "tool")
        job.wait(None)
        assert job.state == ("failed" if name == "main" else "done")  # the first worktree has main
        with served.view() as view:
            assert len(trees.tree_places(view.connection, view.tree.id)) == count
    assert (top / "a.txt").read_bytes() == b"main"


def test_without_a_repository_or_a_commit(tmp_path, serve):
    served = serve(make_project(tmp_path / "p"))
    with pytest.raises(RequestError, match="git init"):
        branching.list_branches(served.project)
    git(served.root, "init", "-q", "-b", "main")
    assert branching.list_branches(served.project) == (("main", None), [])
    with pytest.raises(RequestError, match="no commits yet"):
        branching.create_branch(served.workspace, served.project, "x", "HEAD")


def test_a_read_only_server_changes_no_branch(top, serve):
    served = serve(top, read_only=True)
    with pytest.raises(RequestError, match="read_only"):
        branching.create_branch(served.workspace, served.project, "x", "HEAD")
    with pytest.raises(RequestError, match="read_only"):
        branching.start_switch(served.workspace, served.project, "other", "tool")
