"""Uses of names, and the declarations that give them a meaning. All are looked up by folded name."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection

from store.bulk import fetch_binary, id_array
from store.keys import by_id, fold


class PieceUse(NamedTuple):
    piece_id: int
    key: str
    name: str
    line: int  # in the piece
    column: int
    kind: str
    receiver: str
    arguments: int | None
    detail: str | None


class FileUse(NamedTuple):
    path: str
    role: str
    owner: str
    key: str
    name: str
    line: int
    column: int
    kind: str
    receiver: str
    detail: str | None


class NamedSymbol(NamedTuple):
    piece_id: int
    key: str
    kind: str
    name: str
    exported: bool
    line: int  # in the piece
    last_line: int
    returns: str | None


class NamedObject(NamedTuple):
    key: str
    owner: str  # of its file
    holder: str | None  # Kind.Name of the member that holds it, if any
    is_member: bool
    kind: str
    name: str
    types: list[str] | None
    added_types: list[str] | None
    is_global: bool | None


NAMED = "key_id = ANY(%(keys)s::bigint[]) AND kind = ANY(%(kinds)s)"

_SYMBOLS = "SELECT piece_id, name_key, kind, name, exported, line, last_line, returns FROM symbol"
# OFFSET 0 keeps the planner from walking the tree's files for a name that it believes to be common.
PLACED = """
    LATERAL (SELECT place_id FROM tree_file WHERE content_id = found.content_id AND tree_id = %(tree)s OFFSET 0) f,
    LATERAL (SELECT path, role, owner FROM place WHERE id = f.place_id OFFSET 0) p"""


def piece_uses(
    connection: Connection, keys: Collection[str], kinds: Collection[str], *, bare_too: bool = True
) -> list[PieceUse]:
    """Uses of these names in the code of every tree."""
    query = f"""
        SELECT piece_id, key_id, name, line, col, kind, receiver, arguments, detail FROM use
        WHERE {NAMED} AND content_id IS NULL {"" if bare_too else "AND receiver <> ''"}"""
    asked = by_id(keys)
    rows = fetch_binary(connection, query, {"keys": id_array(asked), "kinds": list(kinds)})
    return [PieceUse(row[0], asked[row[1]], *row[2:]) for row in rows]


def uses_of_pieces(connection: Connection, piece_ids: Iterable[int], kinds: Collection[str]) -> list[PieceUse]:
    query = """
        SELECT piece_id, name, line, col, kind, receiver, arguments, detail FROM use
        WHERE piece_id = ANY(%(ids)s::int[]) AND kind = ANY(%(kinds)s)"""
    return list(map(keyed, fetch_binary(connection, query, {"ids": id_array(piece_ids), "kinds": list(kinds)})))


def keyed(row: tuple[Any, ...]) -> PieceUse:
    """A use from all its fields but the key."""
    return PieceUse(row[0], fold(row[1]), *row[1:])


def file_uses(connection: Connection, tree_id: int, keys: Collection[str], kinds: Collection[str]) -> list[FileUse]:
    """Uses of these names in the XML files of one tree."""
    query = f"""
        SELECT p.path, p.role, p.owner, key_id, name, line, col, kind, receiver, detail
        FROM use found, {PLACED} WHERE {NAMED} AND found.piece_id IS NULL"""
    asked = by_id(keys)
    rows = fetch_binary(connection, query, {"tree": tree_id, "keys": id_array(asked), "kinds": list(kinds)})
    return [FileUse(row[0], row[1], row[2], asked[row[3]], *row[4:]) for row in rows]


def named_symbols(connection: Connection, keys: Collection[str]) -> list[NamedSymbol]:
    """Methods and module variables of these names, in every tree."""
    query = f"{_SYMBOLS} WHERE name_key = ANY(%(keys)s)"
    return list(map(NamedSymbol._make, fetch_binary(connection, query, {"keys": list(keys)})))


def modules_since(connection: Connection, tree_id: int, after: int) -> dict[str, list[int]]:
    """The folded paths at which a module entered the tree after a position, each with the pieces that stand there."""
    query = """
        SELECT p.source_key, ARRAY(
            SELECT unnest(m.piece_ids) FROM place twin  -- Module.bin and Module.bsl share a path
            JOIN tree_file t ON t.tree_id = %(tree)s AND t.place_id = twin.id JOIN module m USING (content_id)
            WHERE twin.source_key = p.source_key)
        FROM tree_file f JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = %(tree)s AND f.position > %(after)s AND p.role = 'module'"""
    return dict(fetch_binary(connection, query, {"tree": tree_id, "after": after}))


def symbols_of_pieces(connection: Connection, piece_ids: Iterable[int]) -> list[NamedSymbol]:
    query = f"{_SYMBOLS} WHERE piece_id = ANY(%(ids)s::int[])"
    return list(map(NamedSymbol._make, fetch_binary(connection, query, {"ids": id_array(piece_ids)})))


def named_objects(connection: Connection, tree_id: int, keys: Collection[str]) -> list[NamedObject]:
    """Objects of these names in one tree, their members, and the members of those."""
    query = f"""
        SELECT found.name_key, p.owner, CASE WHEN found.parent > 0 THEN above.kind || '.' || above.name END,
               found.ordinal > 0, found.kind, found.name,
               found.properties -> 'type', found.properties -> 'extendedType', found.properties -> 'global'
        FROM object found
        LEFT JOIN LATERAL (
            SELECT kind, name, parent FROM object WHERE content_id = found.content_id AND ordinal = found.parent
            OFFSET 0) above ON true, {PLACED}
        WHERE found.name_key = ANY(%(keys)s) AND coalesce(above.parent, 0) = 0 AND p.role = 'descriptor'"""
    return list(map(NamedObject._make, fetch_binary(connection, query, {"tree": tree_id, "keys": list(keys)})))


def unreadable_files(connection: Connection, tree_id: int, after: int) -> dict[int, tuple[str, str]]:
    """By place, of the files that entered the tree after a position.

    Modules and forms that are not text come as (role, source path), and XML that is not well-formed as (xml, path).
    """
    query = """
        SELECT p.id, p.role, p.source_path FROM tree_file f JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = %(tree)s AND f.position > %(after)s AND p.role IN ('module', 'form')
          AND NOT EXISTS (SELECT FROM read_content r WHERE r.content_id = f.content_id)
        UNION ALL
        SELECT p.id, 'xml', p.path FROM marker m JOIN tree_file f ON f.content_id = m.content_id
        JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = %(tree)s AND f.position > %(after)s AND m.code = 'xml-syntax' AND m.content_id IS NOT NULL"""
    rows = fetch_binary(connection, query, {"tree": tree_id, "after": after})
    return {place_id: (role, path) for place_id, role, path in rows}


def places_changed(connection: Connection, tree_id: int, after: int, place_ids: Iterable[int]) -> set[int]:
    """Those of the places that got another file after a position."""
    query = """
        SELECT place_id FROM tree_file
        WHERE tree_id = %(tree)s AND position > %(after)s AND place_id = ANY(%(ids)s::int[])"""
    values = {"tree": tree_id, "after": after, "ids": id_array(place_ids)}
    return {place_id for (place_id,) in fetch_binary(connection, query, values)}
