"""What checks read of a tree, and the markers that they leave on pieces."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, text

from store.bulk import fetch_binary, id_array
from store.uses import PieceUse, keyed

_USE_COLUMNS = "u.col, u.kind, u.receiver, u.arguments, u.detail"


class CheckedFile(NamedTuple):
    path: str
    role: str
    source_path: str
    owner: str
    module_type: str | None
    content_id: int
    nature: str
    size: int
    is_broken: bool


def checked_files(connection: Connection, tree_id: int, after: int) -> list[CheckedFile]:
    """The files that entered the tree after a position. A spreadsheet counts as small, since no check reads it."""
    query = """
        SELECT p.path, p.role, p.source_path, p.owner, p.module_type, f.content_id, c.nature,
               CASE WHEN p.role IN ('module', 'form', 'rights', 'descriptor') THEN b.size ELSE 0 END,
               EXISTS (SELECT FROM marker m WHERE m.content_id = f.content_id AND m.kind = 'problem')
        FROM tree_file f JOIN place p ON p.id = f.place_id
        JOIN blob b ON b.id = f.blob_id JOIN content c ON c.id = f.content_id
        WHERE f.tree_id = %(tree)s AND f.position > %(after)s AND p.role NOT IN ('manifest', 'settings', 'help')"""
    return list(map(CheckedFile._make, fetch_binary(connection, query, {"tree": tree_id, "after": after})))


def uses_of_modules(connection: Connection, content_ids: Collection[int]) -> dict[int, list[PieceUse]]:
    """By content, with lines that count in the module, in the order of the text."""
    query = f"""
        SELECT m.content_id, u.piece_id, u.name, u.line + piece.before, {_USE_COLUMNS}
        FROM module m, unnest(m.piece_ids, m.lines_before) piece(id, before),
             LATERAL (SELECT * FROM use WHERE piece_id = piece.id OFFSET 0) u
        WHERE m.content_id = ANY(%(ids)s::int[]) ORDER BY 4, 5"""
    found: dict[int, list[PieceUse]] = {key: [] for key in content_ids}
    for row in fetch_binary(connection, query, {"ids": id_array(found)}) if found else ():
        found[row[0]].append(keyed(row[1:]))
    return found


def uses_of_contents(connection: Connection, content_ids: Iterable[int]) -> list[PieceUse]:
    """Of XML files. Each has its content's id in place of a piece's."""
    query = f"""
        SELECT u.content_id, u.name, u.line, {_USE_COLUMNS} FROM use u
        WHERE u.content_id = ANY(%(ids)s::int[]) ORDER BY 1, 3, 4"""
    return list(map(keyed, fetch_binary(connection, query, {"ids": id_array(content_ids)})))


def owner_uuids(connection: Connection, tree_id: int) -> list[tuple[str, str]]:
    """The full name and the uuid of everything that may have files of its own."""
    query = """
        SELECT CASE WHEN o.ordinal = 0 THEN p.owner ELSE p.owner || '.' || o.kind || '.' || o.name END, o.uuid
        FROM tree_file f JOIN place p ON p.id = f.place_id JOIN object o ON o.content_id = f.content_id
        WHERE f.tree_id = %(tree)s AND p.role = 'descriptor' AND o.uuid IS NOT NULL
          AND (o.ordinal = 0 OR o.parent = 0 AND o.kind IN ('Form', 'Command', 'Template', 'Recalculation'))"""
    return fetch_binary(connection, query, {"tree": tree_id})


def piece_markers(connection: Connection, piece_ids: Iterable[int], version: int) -> dict[int, str]:
    """As JSON, of those pieces that checks of this version have seen."""
    query = "SELECT piece_id, markers FROM checked_piece WHERE piece_id = ANY(%(ids)s::int[]) AND version = %(version)s"
    return dict(fetch_binary(connection, query, {"ids": id_array(piece_ids), "version": version}))


def put_piece_markers(connection: Connection, markers: Mapping[int, str], version: int) -> None:
    query = """
        INSERT INTO checked_piece (piece_id, version, markers)
        SELECT id, %(version)s, markers FROM unnest(%(ids)s::int[], %(markers)b::text[]) new(id, markers)
        ORDER BY id  -- two writers then cannot deadlock
        ON CONFLICT (piece_id) DO UPDATE SET version = excluded.version, markers = excluded.markers RETURNING 1"""
    fetch_binary(connection, query, {"ids": id_array(markers), "markers": list(markers.values()), "version": version})


def require_connection(connection: Connection) -> None:
    """Raises where the connection is lost or its transaction has failed."""
    connection.execute(text("SELECT"))
