from tests.e2e.harness import table_rows
from tests.projects import git


def test_lists_local_then_remote_branches_and_marks_the_current(sample):
    git(sample.root, "branch", "задача/1|2")
    git(sample.root, "tag", "v1")
    git(sample.root, "update-ref", "refs/remotes/origin/main", "HEAD")
    text = sample.text("list_git_branches")
    assert "**Current:** main\n" in text
    assert [tuple(row.values()) for row in table_rows(text)] == [
        ("main", "local", "Yes"),
        ("задача/1\\|2", "local", ""),
        ("origin/main", "remote", ""),
    ]
    assert "Showing 2-2 of 3. Pass offset=2" in sample.text("list_git_branches", limit=1, offset=1)


def test_a_detached_head_marks_no_branch(edt):
    git(edt.root, "checkout", "-q", "--detach")
    text = edt.text("list_git_branches")
    assert f"(detached HEAD at {edt.first_commit})" in text
    assert table_rows(text)[0]["Current"] == ""


def test_an_unknown_project_is_named(edt):
    assert "Нет" in edt.error("list_git_branches", projectName="Нет")
