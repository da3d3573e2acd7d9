"""Moves of git's HEAD become events."""

import subprocess

from indexer.git.head import Head, HeadReader
from tests.e2e.harness import wait_until
from tests.projects import commit_all, git, write_files
from tests.unit.ingest.inspecting import MODULE, events, method, texts


def heads(served):
    return [Head(**detail) for detail in events(served, "head")]


def test_each_move_is_one_event(serve, root):
    git(root, "init", "-q", "-b", "main")
    served = serve(root)
    texts(served)
    first = commit_all(root)
    texts(served)
    git(root, "checkout", "-q", "-b", "ветка/ящики")
    texts(served)
    write_files(root, {MODULE: method("Вторая")})
    second = commit_all(root)
    git(root, "pack-refs", "--all")
    texts(served)
    git(root, "checkout", "-q", first)
    assert texts(served) == {MODULE: method("Первая")}
    branch = "ветка/ящики"
    assert heads(served) == [("main", None), ("main", first), (branch, first), (branch, second), (None, first)]
    assert git(root, "status", "--porcelain") == ""


def test_a_commit_is_logged_with_no_call(serve, root):
    commit_all(root.parent)
    served = serve(root)
    texts(served)
    commit = commit_all(root.parent)
    wait_until(lambda: heads(served)[-1] == ("main", commit), "the event")


def test_a_repository_made_after_the_start(serve, root):
    served = serve(root)
    texts(served)
    commit = commit_all(root)
    texts(served)
    assert heads(served)[-1:] == [("main", commit)]


def test_a_linked_worktree(root, tmp_path):
    first = commit_all(root)
    git(root, "worktree", "add", "-q", "-b", "other", str(tmp_path / "второе дерево"))
    reader = HeadReader(tmp_path / "второе дерево")
    assert reader.read() == ("other", first)
    second = commit_all(tmp_path / "второе дерево")
    assert reader.read() == ("other", second)


def test_a_damaged_repository_does_not_stop_indexing(serve, root):
    write_files(root, {".git": b"gitdir: \xff\0"})
    served = serve(root)
    assert texts(served) == {MODULE: method("Первая")}
    assert heads(served) == []


def test_git_runs_only_after_a_move_and_never_gets_our_input(root, monkeypatch):
    commit, inputs, start = commit_all(root), [], subprocess.Popen

    def spy(*arguments, **options):
        inputs.append(options.get("stdin"))
        return start(*arguments, **options)

    monkeypatch.setenv("GIT_DIR", str(root / "elsewhere"))
    monkeypatch.setattr(subprocess, "Popen", spy)
    reader = HeadReader(root)
    assert reader.read() == ("main", commit)
    assert inputs and None not in inputs
    inputs.clear()
    assert reader.read() == ("main", commit)
    assert inputs == []
