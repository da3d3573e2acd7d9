"""Projects and their event logs."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from store import tables
from store.bulk import copy_rows

CHECKPOINT_EVENT = "checkpoint"  # a prune leaves one, with the whole tree as its files


class ProjectRow(NamedTuple):
    id: int
    root: str
    layout: str


def register_project(connection: Connection, host: str, root: str, layout: str) -> ProjectRow:
    values = {"host": host, "root": root, "layout": layout}
    add = "INSERT INTO project (host, root, layout, position) VALUES (:host, :root, :layout, 0) ON CONFLICT DO NOTHING"
    connection.execute(text(add), values)
    find = "SELECT id, root, layout FROM project WHERE (host, root, layout) = (:host, :root, :layout)"
    return ProjectRow(*connection.execute(text(find), values).one())


def projects_of_host(connection: Connection, host: str) -> list[ProjectRow]:
    query = text("SELECT id, root, layout FROM project WHERE host = :host ORDER BY id")
    return [ProjectRow(*row) for row in connection.execute(query, {"host": host})]


def last_position(connection: Connection, project_id: int) -> int:
    return int(connection.scalar(text("SELECT position FROM project WHERE id = :id"), {"id": project_id}))


def append_event(
    connection: Connection,
    project_id: int,
    kind: str,
    actor: str,
    detail: Mapping[str, Any],
    files: Mapping[str, int | None] | None = None,
) -> int:
    """Add an event, with the blob that each file now has or None for one that is gone, and return its position.

    The project's row stays locked until the commit, so the order of positions is the order of commits.
    """
    query = """
        WITH next AS (UPDATE project SET position = position + 1 WHERE id = :project RETURNING position)
        INSERT INTO event (project_id, position, at, actor, kind, detail)
        SELECT :project, position, now(), :actor, :kind, CAST(:detail AS jsonb) FROM next
        RETURNING position"""
    values = {"project": project_id, "actor": actor, "kind": kind, "detail": json.dumps(detail)}
    position = int(connection.scalar(text(query), values))
    if files:
        copy_rows(connection, tables.event_file, ((project_id, position, *file) for file in files.items()))
    return position


def last_detail(connection: Connection, project_id: int, kind: str) -> dict[str, Any] | None:
    query = "SELECT detail FROM event WHERE project_id = :project AND kind = :kind ORDER BY position DESC LIMIT 1"
    detail: dict[str, Any] | None = connection.scalar(text(query), {"project": project_id, "kind": kind})
    return detail


def files_changed(connection: Connection, project_id: int, after: int, until: int) -> dict[str, int | None]:
    """The net effect of the events in a range: each path's last blob, or None where it ends up gone."""
    query = """
        SELECT DISTINCT ON (path) path, blob_id FROM event_file
        WHERE project_id = :project AND position > :after AND position <= :until
        ORDER BY path, position DESC"""
    return dict(connection.execute(text(query), {"project": project_id, "after": after, "until": until}).all())


class LostFile(NamedTuple):
    path: str
    blob_id: int  # the last that it had
    at: datetime  # when it went
    kind: str  # of that event


def lost_files(connection: Connection, project_id: int) -> list[LostFile]:
    """The files that the project once had and has no more."""
    query = """
        SELECT gone.path, had.blob_id, e.at, e.kind
        FROM event_file gone JOIN event e USING (project_id, position),
             LATERAL (SELECT blob_id FROM event_file WHERE project_id = :project AND path = gone.path
                      AND blob_id IS NOT NULL ORDER BY position DESC LIMIT 1) had
        WHERE gone.project_id = :project AND gone.blob_id IS NULL AND NOT EXISTS (
            SELECT FROM event_file WHERE project_id = :project AND path = gone.path AND position > gone.position)
        ORDER BY gone.path"""
    return [LostFile(*row) for row in connection.execute(text(query), {"project": project_id})]


class EventRow(NamedTuple):
    position: int
    at: datetime
    actor: str
    kind: str
    detail: dict[str, Any]


def events_of_kind(connection: Connection, project_id: int, kind: str, after: int = 0) -> list[EventRow]:
    query = """
        SELECT position, at, actor, kind, detail FROM event
        WHERE project_id = :project AND kind = :kind AND position > :after ORDER BY position"""
    rows = connection.execute(text(query), {"project": project_id, "kind": kind, "after": after})
    return [EventRow(*row) for row in rows]


def latest_event(
    connection: Connection,
    project_id: int,
    *,
    kind: str | None = None,
    until: int | None = None,
    before: datetime | None = None,
) -> EventRow | None:
    """The last event of a kind, up to a position, or up to a time."""
    query = """
        SELECT position, at, actor, kind, detail FROM event
        WHERE project_id = :project AND (CAST(:kind AS text) IS NULL OR kind = :kind)
          AND position <= coalesce(CAST(:until AS bigint), position)
          AND at <= coalesce(CAST(:before AS timestamptz), at)
        ORDER BY position DESC LIMIT 1"""
    values = {"project": project_id, "kind": kind, "until": until, "before": before}
    row = connection.execute(text(query), values).first()
    return None if row is None else EventRow(*row)


def first_event(connection: Connection, project_id: int) -> EventRow | None:
    """The first at which the tree is known. A prune keeps some events before its checkpoint, but not their trees."""
    query = """
        SELECT position, at, actor, kind, detail FROM event
        WHERE project_id = :project AND position >= :checkpoint ORDER BY position LIMIT 1"""
    values = {"project": project_id, "checkpoint": checkpoint_position(connection, project_id)}
    row = connection.execute(text(query), values).first()
    return None if row is None else EventRow(*row)


def checkpoint_position(connection: Connection, project_id: int) -> int:
    """0 for a log that was never pruned."""
    query = text("SELECT max(position) FROM event WHERE project_id = :project AND kind = :kind")
    return int(connection.scalar(query, {"project": project_id, "kind": CHECKPOINT_EVENT}) or 0)
