from functools import partial

import pytest
from mcp import StdioServerParameters

from tests.e2e.harness import LETOPIS, connect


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


def test_a_poll_without_a_wait_shows_the_running_job(slow):
    job = slow.start()
    assert "| status | running |" in slow.session.text("get_job_status", jobId=job, waitSeconds=0)
    slow.gate.touch()
    assert "| status | done |" in slow.session.text("get_job_status", jobId=job, waitSeconds=45)


def test_bad_input(slow):
    assert "Unknown or expired jobId 'нет'" in slow.session.error("get_job_status", jobId="нет")
    assert "'46': it must be from 0 to 45" in slow.session.error("get_job_status", jobId="x", waitSeconds=46)
