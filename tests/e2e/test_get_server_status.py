from api.version import VERSION
from tests.projects import commit_all, git


def test_tells_the_version_the_port_and_each_projects_state(sample):
    status = sample.session.json("get_server_status")
    assert (status["ready"], status["pluginVersion"]) == (True, VERSION)
    assert f":{status['port']}/mcp" in sample.server.url
    assert [(project["name"], project["state"]) for project in status["projects"]] == [
        (name, "ready") for name in (sample.name, sample.extension, sample.external)
    ]


def test_follows_the_branch_and_the_log(sample):
    before = sample.session.json("get_server_status")["projects"][0]
    git(sample.root, "checkout", "-q", "-b", "задача/1")
    commit = commit_all(sample.root)
    after = sample.session.json("get_server_status")["projects"][0]
    assert (before["branch"], before["commit"]) == ("main", sample.first_commit)
    assert (after["branch"], after["commit"]) == ("задача/1", commit)
    assert after["position"] > before["position"]


def test_hides_the_databases_password(edt):
    assert ":***@" in edt.session.json("get_server_status")["database"]


def test_names_an_argument_that_it_ignores(edt):
    assert edt.session.json("get_server_status", verbose=True)["notes"] == [
        "Ignored, as get_server_status has no such parameter: verbose."
    ]


def test_a_misspelt_tool_is_an_error_with_its_name(edt):
    assert "Did you mean: get_server_status" in edt.session.error("get_server_state")
