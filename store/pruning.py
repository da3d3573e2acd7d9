"""Collapsing the old part of a log into a checkpoint, and deleting the content that nothing names any more."""

import math
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, text

from store import tables
from store.bulk import id_array
from store.log import CHECKPOINT_EVENT, checkpoint_position

_CACHES = (tables.file_stamp, tables.git_blob)


class OldEvent(NamedTuple):
    position: int
    kind: str
    edit: str | None


class Swept(NamedTuple):
    versions: int  # of files
    size: int  # in bytes, as stored


def old_events(connection: Connection, project_id: int, days: float) -> list[OldEvent]:
    """The events before the first that is more recent, whatever a clock that was set back says of later ones."""
    query = """
        SELECT position, kind, detail ->> 'edit' FROM event WHERE project_id = :project AND position < ALL (
            SELECT min(position) FROM event WHERE project_id = :project AND now() - at < :age HAVING count(*) > 0)
        ORDER BY position"""
    rows = connection.execute(text(query), {"project": project_id, "age": timedelta(days=days)})
    return [OldEvent(*row) for row in rows]


def collapse(connection: Connection, project_id: int, dropped: Collection[int], actor: str, summary: str) -> int:
    """Replace these events with one checkpoint, at the last of them or at the present one, and return its position.

    The checkpoint holds the whole tree, and no row of event_file is left before it. The files of the events that stay
    behind it go to earlier_file, with what they held before.
    """
    position = max(*dropped, checkpoint_position(connection, project_id))
    statements = (
        """CREATE TEMPORARY TABLE whole AS
           SELECT DISTINCT ON (path) path, blob_id FROM event_file WHERE project_id = :project AND position <= :position
           ORDER BY path, position DESC""",
        """INSERT INTO earlier_file (project_id, position, path, before_blob_id, blob_id)
           SELECT * FROM (
               SELECT project_id, position, path, lag(blob_id) OVER (PARTITION BY path ORDER BY position), blob_id
               FROM event_file WHERE project_id = :project AND position < :position) files
           WHERE position NOT IN (SELECT unnest(CAST(:dropped AS bigint[])))""",
        "DELETE FROM earlier_file WHERE project_id = :project AND position = ANY(CAST(:dropped AS bigint[]))",
        "DELETE FROM event_file WHERE project_id = :project AND position <= :position",
        """DELETE FROM event
           WHERE project_id = :project AND position = ANY(CAST(:dropped AS bigint[])) AND position < :position""",
        """UPDATE event SET kind = :kind, actor = :actor, detail = jsonb_build_object('summary', CAST(:summary AS text))
           WHERE project_id = :project AND position = :position""",
        """INSERT INTO event_file (project_id, position, path, blob_id)
           SELECT :project, :position, path, blob_id FROM whole WHERE blob_id IS NOT NULL""",
        "DROP TABLE whole",
    )
    values = {"project": project_id, "position": position, "dropped": id_array(dropped)}
    for statement in statements:
        connection.execute(text(statement), values | {"kind": CHECKPOINT_EVENT, "actor": actor, "summary": summary})
    return position


def drop_unlogged_edits(connection: Connection, host: str) -> int:
    """Forget the settled edits whose events are gone from every project's log, and say how many there were."""
    query = """
        WITH unlogged AS (
            SELECT id FROM edit WHERE host = :host AND unsettled = '{}'
            AND NOT EXISTS (SELECT FROM event WHERE detail ->> 'edit' = edit.id::text)
        ), files AS (DELETE FROM edit_file WHERE edit_id IN (SELECT id FROM unlogged))
        DELETE FROM edit WHERE id IN (SELECT id FROM unlogged)"""
    return connection.execute(text(query), {"host": host}).rowcount


def sweep(connection: Connection, history_days: float | None) -> Swept:
    """Delete the blobs, contents and pieces that no project names, on any host. The caller must be the sole writer.

    The content of commits within `history_days` stays: it would only be read from git again, if git still had it.
    """
    connection.execute(text("ANALYZE event_file, earlier_file, blob, content, piece"))
    unnamed = " AND ".join(f"NOT EXISTS (SELECT FROM {table} WHERE {column} = b.id)" for table, column in _holders())
    blobs = f"""
        WITH committed AS MATERIALIZED (
            SELECT DISTINCT unnest(c.parent_content_ids || c.content_id) AS content_id
            FROM change c JOIN revision r ON r.id = c.revision_id
            WHERE r.name NOT LIKE 'event:%' AND r.rank >= extract(epoch FROM now()) - CAST(:seconds AS float8)
        ), gone AS (
            DELETE FROM blob b WHERE {unnamed} AND NOT EXISTS (
                SELECT FROM git_blob g, committed WHERE g.blob_id = b.id AND committed.content_id = b.content_id)
            RETURNING pg_column_size(raw) AS size)
        SELECT count(*), coalesce(sum(size), 0) FROM gone"""
    seconds = math.inf if history_days is None else history_days * 86_400
    if seconds == 0:  # keeps none, even of commits that are dated ahead of the clock
        seconds = -math.inf
    versions, size = connection.execute(text(blobs), {"seconds": seconds}).one()
    for cache in _CACHES:
        connection.execute(text(f"DELETE FROM {cache.name} WHERE NOT EXISTS (SELECT FROM blob WHERE id = blob_id)"))
    for deletion in (
        "DELETE FROM content c WHERE NOT EXISTS (SELECT FROM blob WHERE content_id = c.id)",
        """DELETE FROM piece p WHERE NOT EXISTS (
               SELECT FROM (SELECT unnest(piece_ids) AS id FROM content) used WHERE used.id = p.id)""",
    ):
        query = f"WITH gone AS ({deletion} RETURNING pg_column_size(body) AS size) SELECT sum(size) FROM gone"
        size += connection.scalar(text(query)) or 0
    return Swept(versions, size)


def _holders() -> list[tuple[str, str]]:
    """Every column of a kept table that names a blob, so that a new table's content is safe from the start."""
    kept = [table for table in tables.metadata.tables.values() if table not in (*tables.DERIVED, *_CACHES)]
    return [(table.name, column.name) for table in kept for column in table.columns if column.name.endswith("blob_id")]
