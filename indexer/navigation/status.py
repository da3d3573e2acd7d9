"""How far a project is indexed."""

from typing import Any

from indexer.projects import Project
from indexer.workspace import Workspace
from store import log


def project_status(workspace: Workspace, project: Project) -> dict[str, Any]:
    """Fields that do not apply are left out. It waits for nothing."""
    live = project.live
    with workspace.database.read() as connection:
        position = log.last_position(connection, live.id)
        history = workspace.past.status(connection, project) if live.head else None
    is_building = live.state == "building"
    status = {
        "name": project.name,
        "state": live.state,
        "path": str(live.root),
        "position": position,
        "filesRead": live.progress.done if is_building else None,
        "filesToRead": live.progress.total if is_building else None,
        "branch": live.head and live.head.branch,
        "commit": live.head and live.head.commit,
        "history": history,
        "pollingBecause": live.watcher.why_polling,
        "unreadableFiles": len(live.unreadable) or None,
        "failure": live.failure,
    }
    return {name: value for name, value in status.items() if value is not None}
