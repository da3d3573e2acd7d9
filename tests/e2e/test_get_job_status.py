"""A checkout that the user's own filter holds up is a real job that lasts as long as a test likes."""

import re
from functools import partial

import pytest
from mcp import StdioServerParameters

from tests.e2e.harness import LETOPIS, Server, connect, wait_until
from tests.projects import commit_all, git, make_project, write_files


class Slow:
    def __init__(self, folder, server, session):
        self.gate, self.root, self.server, self.session = folder / "gate", folder / "p", server, session

    def start(self):
        self.gate.unlink()
        other = "main" if git(self.root, "branch", "--show-current") == "other" else "other"
        error = self.session.error("switch_git_branch", projectName="Проба", branch=other)
        return re.search("jobId=([0-9a-f-]+)", error)[1]


@pytest.fixture(scope="module")
def slow(databases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slow")
    root = make_project(folder / "p")
    write_files(root, {"a.txt": "main", ".gitattributes": "*.txt filter=slow\n", "../gate": ""})
    commit_all(root)
    git(root, "switch", "-q", "-c", "other")
    write_files(root, {"a.txt": "other"})
    commit_all(root)
    settings = str(folder / "global")
    git(folder, "config", "--file", settings, "filter.slow.smudge", "until test -e ../gate; do sleep 0.05; done; cat")
    with pytest.MonkeyPatch.context() as patch, databases.new() as url:
        patch.setenv("GIT_CONFIG_GLOBAL", settings)
        with Server(folder / "home", url, root, wait_seconds=1) as server, connect(server.wait_ready().url) as session:
            yield Slow(folder, server, session)
            (folder / "gate").touch()


@pytest.mark.parametrize(("mode", "is_stdio"), [("legacy", False), ("auto", False), ("legacy", True), ("auto", True)])
def test_a_poll_sends_progress_until_the_job_ends(slow, mode, is_stdio):
    job, heard = slow.start(), []

    async def hear(progress, total, message):
        heard.append((progress, total, message))
        if sum(each[2].startswith("Checking out") for each in heard) == 2:
            slow.gate.touch()

    arguments = [*LETOPIS[1:], "stdio", str(slow.root)]
    stdio = StdioServerParameters(command=LETOPIS[0], args=arguments, env=slow.server.environment)
    with connect(stdio if is_stdio else slow.server.url, mode=mode) as session:
        poll = partial(session.client.call_tool, progress_callback=hear)
        text = session.portal.call(poll, "get_job_status", {"jobId": job, "waitSeconds": 45}).content[0].resource.text
    assert text.startswith("# Background job: done")
    assert f"| jobId | {job} |\n| owningTool | switch_git_branch |" in text
    values = [progress for progress, _, _ in heard]
    assert values == sorted(set(values))
    assert heard[-1][1] == 2


def test_a_checkout_that_has_begun_is_not_cancelled(slow):
    job, text = slow.start(), slow.session.text
    wait_until(lambda: "would not stop it" in text("cancel_job", jobId=job), "the checkout")
    assert "cancellation: alreadyCommitted" in text("cancel_job", jobId=job, confirm=True)
    assert "| status | running |" in text("get_job_status", jobId=job, waitSeconds=0)
    slow.gate.touch()
    assert "| status | done |" in text("get_job_status", jobId=job, waitSeconds=45)
    assert "cancellation: alreadyTerminal" in text("cancel_job", jobId=job, confirm=True)


def test_bad_input(slow):
    assert "Unknown or expired jobId 'нет'" in slow.session.error("get_job_status", jobId="нет")
    assert "'46': it must be from 0 to 45" in slow.session.error("get_job_status", jobId="x", waitSeconds=46)
