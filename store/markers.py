"""Markers of a tree."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, text


class MarkerRow(NamedTuple):
    source_path: str
    line: int
    column: int
    kind: str
    code: str
    priority: str
    message: str


def tree_markers(
    connection: Connection, tree_id: int, kinds: Collection[str], containing: str = "", priority: str | None = None
) -> list[MarkerRow]:
    """The markers of the files whose folded path holds a text."""
    query = """
        WITH file AS (
            SELECT p.source_path, f.content_id FROM tree_file f JOIN place p ON p.id = f.place_id
            WHERE f.tree_id = :tree AND strpos(p.source_key, :containing) > 0
        ), wanted AS NOT MATERIALIZED (
            SELECT * FROM marker WHERE kind = ANY(:kinds) AND (CAST(:priority AS text) IS NULL OR priority = :priority))
        SELECT source_path, line, col, kind, code, priority, message FROM file JOIN wanted USING (content_id)
        UNION ALL
        SELECT source_path, line + piece.before, col, kind, code, priority, message
        FROM file JOIN module m USING (content_id)
        CROSS JOIN unnest(m.piece_ids, m.lines_before) piece(id, before) JOIN wanted ON wanted.piece_id = piece.id"""
    values = {"tree": tree_id, "kinds": list(kinds), "containing": containing, "priority": priority}
    return [MarkerRow(*row) for row in connection.execute(text(query), values)]


def content_problems(connection: Connection, content_id: int) -> list[tuple[int, str]]:
    """The problems of one file, as (line, message)."""
    query = """
        SELECT line, message FROM marker WHERE content_id = :content AND kind = 'problem'
        UNION ALL
        SELECT line + piece.before, message
        FROM module m CROSS JOIN unnest(m.piece_ids, m.lines_before) piece(id, before)
        JOIN marker ON marker.piece_id = piece.id AND kind = 'problem' WHERE m.content_id = :content
        ORDER BY 1, 2"""
    return list(connection.execute(text(query), {"content": content_id}).all())


def unreadable_sources(connection: Connection, tree_id: int, containing: str = "") -> list[tuple[str, str, str]]:
    """Modules and descriptors that gave neither facts nor a marker, as (path, role, nature of the content)."""
    query = """
        SELECT p.source_path, p.role, c.nature
        FROM tree_file f JOIN place p ON p.id = f.place_id JOIN content c ON c.id = f.content_id
        WHERE f.tree_id = :tree AND strpos(p.source_key, :containing) > 0 AND CASE p.role
            WHEN 'module' THEN c.piece_ids IS NULL AND NOT EXISTS (  -- its source may lie beside it
                SELECT FROM place twin JOIN tree_file t ON t.place_id = twin.id AND t.tree_id = :tree
                JOIN module m ON m.content_id = t.content_id WHERE twin.source_key = p.source_key)
            WHEN 'descriptor' THEN NOT EXISTS (SELECT FROM object o WHERE o.content_id = c.id AND o.ordinal = 0)
                               AND NOT EXISTS (SELECT FROM marker m WHERE m.content_id = c.id)
            END"""
    return list(connection.execute(text(query), {"tree": tree_id, "containing": containing}).all())


def undescribed_objects(connection: Connection, tree_id: int, kinds: list[str], *, nested: bool = False) -> list[str]:
    """The full names of the top-level objects, or the nested ones too, whose descriptors describe nothing."""
    query = """
        SELECT p.owner FROM tree_file f JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = :tree AND p.role = 'descriptor' AND p.top_kind = ANY(:kinds)
          AND (:nested OR p.owner NOT LIKE '%.%.%')
          AND NOT EXISTS (SELECT FROM object o WHERE o.content_id = f.content_id AND o.ordinal = 0)
        ORDER BY 1"""
    return list(connection.scalars(text(query), {"tree": tree_id, "kinds": kinds, "nested": nested}))
