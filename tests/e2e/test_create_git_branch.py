import pytest

from tests.projects import commit_all, git


def test_creates_a_branch_at_a_start_point_without_switching(sample):
    commit_all(sample.root)
    reply = sample.json("create_git_branch", branch="задача/1", startPoint="HEAD~1")
    assert reply == {
        "success": True,
        "branch": "задача/1",
        "created": True,
        "checkedOut": False,
        "startPoint": "HEAD~1",
    }
    assert git(sample.root, "rev-parse", "задача/1") == sample.first_commit
    assert git(sample.root, "branch", "--show-current") == "main"


def test_checks_it_out_and_binds_no_unknown_infobase(edt):
    reply = edt.json("create_git_branch", branch="x", checkout=True, applicationId="База")
    assert reply["checkedOut"]
    assert "'База' was not bound" in reply["message"]
    assert git(edt.root, "branch", "--show-current") == "x"


def test_the_branch_stays_when_git_takes_its_name_and_a_binding_does_not(edt):
    reply = edt.json("create_git_branch", branch="задача\N{ZERO WIDTH SPACE}1", applicationId="dev")
    assert reply["created"]
    assert "'dev' was not bound. Invalid branch" in reply["message"]


def test_the_branch_stays_when_the_checkout_is_refused(edt):
    file = edt.module_file("Configuration/SessionModule.bsl")
    file.write_bytes(b"// mine")
    git(edt.root, "add", "-A")
    reply = edt.json("create_git_branch", branch="x", checkout=True)
    assert (reply["created"], reply["checkedOut"], file.read_bytes()) == (True, False, b"// mine")
    assert "uncommitted changes" in reply["message"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"branch": "main"}, "switch_git_branch"),
        ({"branch": "MAIN"}, "refs/heads/main already exists"),
        ({"branch": "main/x"}, "'refs/heads/main' exists"),
        *(({"branch": name}, "Invalid branch name") for name in ("-D", "a b", "a..b", "HEAD", "@{-1}", "a\nb", " ")),
        ({"branch": "x", "startPoint": "mian"}, "Did you mean: main"),
        ({"branch": "x", "startPoint": "--force"}, "Invalid revision '--force'"),
        ({"branch": "x", "startPoint": "event:1"}, "not a commit"),
    ],
)
def test_bad_input_creates_nothing(edt, arguments, said):
    assert said in edt.error("create_git_branch", **arguments)
    assert git(edt.root, "for-each-ref", "--format=%(refname)") == "refs/heads/main"
