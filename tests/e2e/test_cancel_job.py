import threading

from api.call import Service
from api.dispatch import run_tool
from indexer import waiting
from tests.e2e.harness import wait_until


def test_a_preview_changes_nothing_and_a_confirmation_stops_the_job(new_workspace):
    workspace = new_workspace()
    service, never = Service(lambda: workspace, None), threading.Event()
    job = workspace.jobs.start("some_tool", lambda job: waiting.wait(never.wait, None, lambda: job.advance))
    preview = run_tool(service, "cancel_job", {"jobId": job.id}).text
    assert "No change was made. The job is owned by `some_tool`." in preview
    assert not job.is_cancelling
    assert not run_tool(service, "cancel_job", {"jobId": job.id, "confirm": True}).is_error
    assert "| status | cancelled |" in run_tool(service, "get_job_status", {"jobId": job.id, "waitSeconds": 45}).text


def test_a_checkout_that_has_begun_is_not_cancelled(slow):
    job = slow.start()
    wait_until(lambda: "would not stop it" in slow.session.text("cancel_job", jobId=job), "the checkout")
    assert "cancellation: alreadyCommitted" in slow.session.text("cancel_job", jobId=job, confirm=True)
    assert "| status | running |" in slow.session.text("get_job_status", jobId=job, waitSeconds=0)
    slow.gate.touch()
    assert "| status | done |" in slow.session.text("get_job_status", jobId=job, waitSeconds=45)
    assert "cancellation: alreadyTerminal" in slow.session.text("cancel_job", jobId=job, confirm=True)


def test_bad_input(edt):
    assert "pass the new jobId to cancel_job" in edt.session.error("cancel_job", jobId="нет", confirm=True)
    assert "jobId is required" in edt.session.error("cancel_job", confirm=True)
