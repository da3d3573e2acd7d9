import pytest

from tests.projects import commit_all, git

MODULE = "CommonModules/Новый/Module.bsl"


def branch_off(sample):
    """Make the branch `other`, which adds a module, and return the module's file."""
    file = sample.module_file(MODULE)
    git(sample.root, "switch", "-q", "-c", "other")
    file.parent.mkdir(parents=True)
    file.write_bytes("Процедура ТолькоТам()\nКонецПроцедуры\n".encode())
    commit_all(sample.root)
    git(sample.root, "switch", "-q", "main")
    return file


def test_the_next_read_sees_the_other_branch(sample):
    branch_off(sample)
    (sample.root / "заметки.txt").write_bytes(b"untracked")
    reply = sample.json("switch_git_branch", branch="refs/heads/other")
    assert reply == {"success": True, "previousBranch": "main", "branch": "other"}
    assert "ТолькоТам" in sample.text("get_module_structure", modulePath=MODULE)
    sample.json("switch_git_branch", branch="main")
    assert MODULE in sample.error("get_module_structure", modulePath=MODULE)
    assert (sample.root / "заметки.txt").read_bytes() == b"untracked"


def test_uncommitted_changes_stop_it(edt):
    branch_off(edt)
    file = edt.sources / "Configuration/Configuration.mdo"
    file.write_bytes(mine := file.read_bytes() + b"\n")
    assert "uncommitted changes: Склад/src/Configuration/Configuration.mdo" in edt.error(
        "switch_git_branch", branch="other"
    )
    assert (file.read_bytes(), git(edt.root, "branch", "--show-current")) == (mine, "main")


@pytest.mark.parametrize("ignored", [b"", b"*.bsl\n"])
def test_an_untracked_or_ignored_file_is_not_overwritten(edt, ignored):
    file = branch_off(edt)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"// mine")
    (edt.root / ".gitignore").write_bytes(ignored)
    assert MODULE in edt.error("switch_git_branch", branch="other")
    assert (file.read_bytes(), git(edt.root, "branch", "--show-current")) == (b"// mine", "main")


def test_commits_on_a_detached_head_are_not_left_behind(edt):
    git(edt.root, "checkout", "-q", "--detach")
    commit = commit_all(edt.root)
    assert commit in edt.error("switch_git_branch", branch="main")
    edt.json("create_git_branch", branch="kept")
    assert edt.json("switch_git_branch", branch="main")["previousBranch"] == commit


@pytest.mark.parametrize(
    ("branch", "said"),
    [
        ("main", "Already on branch 'main'"),
        ("mian", "Did you mean: main"),
        ("-", "Branch not found"),
        ("v1", "Branch not found"),
        ("--detach", "Invalid branch name"),
        ("origin/x", "startPoint=origin/x"),
        ("x", "startPoint=origin/x"),
    ],
)
def test_bad_input_switches_nothing(edt, branch, said):
    for ref in ("heads/--detach", "tags/v1", "remotes/origin/x"):
        git(edt.root, "update-ref", f"refs/{ref}", "HEAD")
    assert said in edt.error("switch_git_branch", branch=branch)
    assert git(edt.root, "branch", "--show-current") == "main"
