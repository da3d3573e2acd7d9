"""Trees of past revisions. They are made on first use, and dropped when long unused."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from store.bulk import fetch_binary
from store.trees import WORKING, Tree, drop_tree


class Snapshot(NamedTuple):
    tree: Tree
    detail: dict[str, Any]
    idle_seconds: float


def find_snapshot(connection: Connection, project_id: int, label: str) -> Snapshot | None:
    query = """
        SELECT id, position, removed_at, detail, extract(epoch FROM now() - used_at)::float8
        FROM tree WHERE project_id = %(project)s AND label = %(label)s"""
    rows = fetch_binary(connection, query, {"project": project_id, "label": label})
    return Snapshot(Tree(*rows[0][:3]), *rows[0][3:]) if rows else None


def describe_snapshot(connection: Connection, tree_id: int, detail: dict[str, Any]) -> None:
    query = text("UPDATE tree SET detail = CAST(:detail AS jsonb), used_at = clock_timestamp() WHERE id = :tree")
    connection.execute(query, {"tree": tree_id, "detail": json.dumps(detail)})


def touch_snapshot(connection: Connection, tree_id: int) -> None:
    connection.execute(text("UPDATE tree SET used_at = clock_timestamp() WHERE id = :tree"), {"tree": tree_id})


def drop_unused_snapshots(connection: Connection, project_id: int, keep: int) -> None:
    query = """
        SELECT id FROM tree WHERE id IN (
            SELECT id FROM tree WHERE project_id = :project AND label <> :working ORDER BY used_at DESC OFFSET :keep)
        FOR UPDATE SKIP LOCKED"""
    for tree_id in connection.scalars(text(query), {"project": project_id, "working": WORKING, "keep": keep}).all():
        drop_tree(connection, tree_id)
