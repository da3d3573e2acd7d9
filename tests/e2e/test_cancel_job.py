import threading

from api.call import Service
from api.dispatch import run_tool
from indexer import waiting


def test_a_preview_changes_nothing_and_a_confirmation_stops_the_job(new_workspace):
    workspace = new_workspace()
    service, never = Service(lambda: workspace, None), threading.Event()
    job = workspace.jobs.start("some_tool", lambda job: waiting.wait(never.wait, None, lambda: job.advance))
    preview = run_tool(service, "cancel_job", {"jobId": job.id}).text
    assert "No change was made. The job is owned by `some_tool`." in preview
    assert not job.is_cancelling
    assert not run_tool(service, "cancel_job", {"jobId": job.id, "confirm": True}).is_error
    assert "| status | cancelled |" in run_tool(service, "get_job_status", {"jobId": job.id, "waitSeconds": 45}).text


def test_bad_input(edt):
    assert "pass the new jobId to cancel_job" in edt.session.error("cancel_job", jobId="нет", confirm=True)
    assert "jobId is required" in edt.session.error("cancel_job", confirm=True)
