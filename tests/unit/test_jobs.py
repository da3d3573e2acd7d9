import asyncio
import threading

import pytest

from api.server.notifying import Notifier
from indexer import jobs as limits
from indexer import waiting
from indexer.errors import RequestError
from indexer.jobs import Jobs


@pytest.fixture
def jobs():
    started = Jobs()
    yield started
    started.stop()


def until_cancelled(job):
    waiting.wait(threading.Event().wait, None, lambda: waiting.Advance(1, 2, "Waiting"))


def test_a_fault_fails_the_job_without_leaking_its_text(jobs):
    job = jobs.start("tool", lambda job: {}["secret"])
    assert job.wait(None)
    assert (job.state, job.error.partition(".")[0]) == ("failed", "KeyError")


def test_a_wait_inside_a_job_is_reported_and_can_be_cancelled(jobs):
    job = jobs.start("tool", until_cancelled)
    assert job.cancel(60) == "cancelled"
    assert [line.message for line in job.journal] == ["Started", "Waiting"]


def test_work_that_has_not_stopped_yet_is_still_running_and_cannot_commit(jobs):
    gate, written = threading.Event(), []
    job = jobs.start("tool", lambda job: (gate.wait(), job.commit(), written.append(1)))
    assert (job.cancel(0), job.state) == ("requested", "running")
    gate.set()
    job.wait(None)
    assert (job.state, written) == ("cancelled", [])


def test_running_and_finished_jobs_are_bounded(jobs):
    running = jobs.start("tool", until_cancelled)
    finished = []
    for _ in range(limits.MOST_FINISHED + 2):
        finished.append(jobs.start("tool", lambda job: None))
        finished[-1].wait(None)
    assert jobs.find(running.id) is running
    assert sum(jobs.find(job.id) is None for job in finished) == 1
    for _ in range(limits.MOST_RUNNING - 1):
        jobs.start("tool", until_cancelled)
    with pytest.raises(RequestError, match=running.id):
        jobs.start("tool", until_cancelled)


def test_stopping_cancels_the_jobs_and_starts_no_more(jobs):
    job = jobs.start("tool", until_cancelled)
    jobs.stop()
    job.wait(None)
    assert job.state == "cancelled"
    with pytest.raises(RequestError, match="stopping"):
        jobs.start("tool", until_cancelled)


def test_notified_progress_rises_across_steps_and_standstills():
    sent = []

    async def send(*values):
        sent.append(values)

    async def run():
        notifier = Notifier(send)
        for advance in [(0, None, "a"), (5, 10, "a"), (5, 10, "a"), (1, 4, "b"), (4, 4, "b")]:
            notifier(*advance)
            await notifier.finish()

    asyncio.run(run())
    assert sent == [(0, None, "a"), (5, 10, "a"), (5.001, 10, "a"), (6, 9, "b"), (9, 9, "b")]
