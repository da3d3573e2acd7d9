"""Metadata objects of a tree."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from store.bulk import fetch_binary, id_array
from store.keys import key_id


class ObjectRow(NamedTuple):
    content_id: int
    ordinal: int
    parent: int | None
    kind: str
    name: str
    uuid: str | None
    synonym: dict[str, str]
    comment: str
    adopted: bool
    properties: dict[str, Any]


class TopObject(NamedTuple):
    kind: str
    name: str
    top_kind: str  # this and the key say where its files are, which its own kind and name do not always tell
    top_key: str
    synonym: dict[str, str]
    comment: str
    adopted: bool


# A configuration lists 20,000 bare names, and reading their empty JSON would take most of the time.
_COLUMNS = """
    o.content_id, o.ordinal, o.parent, o.kind, o.name, o.uuid, nullif(o.synonym, '{}'), o.comment, o.adopted,
    nullif(o.properties, '{}')"""

# EDT keeps languages inside the configuration's file and Designer in files of their own; both count as top-level.
_TOP_OBJECTS = """
    SELECT o.kind, o.name, o.name_key, p.top_kind, p.top_key, o.synonym, o.comment, o.adopted
    FROM tree_file f JOIN place p ON p.id = f.place_id JOIN object o ON o.content_id = f.content_id AND o.ordinal = 0
    WHERE f.tree_id = :tree AND p.role = 'descriptor' AND p.owner NOT LIKE '%.%.%' AND o.kind = ANY(:kinds)
      AND (p.top_kind = ANY(:kinds) OR p.layout = 'designer-external')
    UNION ALL
    SELECT o.kind, o.name, o.name_key, p.top_kind, p.top_key, o.synonym, o.comment, o.adopted
    FROM tree_file f JOIN place p ON p.id = f.place_id JOIN object o ON o.content_id = f.content_id
    WHERE f.tree_id = :tree AND p.role = 'descriptor' AND p.top_kind = 'Configuration'
      AND o.parent = 0 AND o.uuid IS NOT NULL AND o.kind = ANY(:kinds)"""


def list_top_objects(
    connection: Connection,
    tree_id: int,
    kinds: list[str],
    *,
    containing: str = "",
    limit: int | None = None,
    offset: int = 0,
) -> tuple[list[TopObject], int]:
    """A page of top-level objects in the order of `kinds` and then by name, and how many there are in all."""
    query = f"""
        WITH found AS (
            SELECT *, array_position(CAST(:kinds AS text[]), kind::text) AS rank FROM ({_TOP_OBJECTS}) top
            WHERE strpos(name_key, :containing) > 0)
        SELECT total.count, kind, name, top_kind, top_key, synonym, comment, adopted
        FROM (SELECT count(*) FROM found) total
        LEFT JOIN (SELECT * FROM found ORDER BY rank, name_key, top_key LIMIT :limit OFFSET :offset) page ON true
        ORDER BY rank, name_key, top_key"""
    values = {"tree": tree_id, "kinds": kinds, "containing": containing, "limit": limit, "offset": offset}
    rows = connection.execute(text(query), values).all()
    return [TopObject(*row[1:]) for row in rows if row[1] is not None], rows[0][0]


def top_names(
    connection: Connection, tree_id: int, kinds: list[str], language: str
) -> list[tuple[str, str, str, bool]]:
    """All top-level objects by name, as (kind, name, synonym, adopted)."""
    query = f"""
        SELECT kind, name, coalesce(synonym ->> :language, ''), adopted FROM ({_TOP_OBJECTS}) top ORDER BY name_key"""
    return list(connection.execute(text(query), {"tree": tree_id, "kinds": kinds, "language": language}))


def named_top_objects(connection: Connection, tree_id: int, names: Collection[tuple[str, str]]) -> list[TopObject]:
    """The top-level objects with these kinds and folded names."""
    query = f"""
        SELECT kind, name, top_kind, top_key, synonym, comment, adopted FROM ({_TOP_OBJECTS}) top
        WHERE (kind, name_key) IN (SELECT * FROM unnest(CAST(:each_kind AS text[]), CAST(:each_key AS text[])))"""
    each_kind, each_key = [kind for kind, _ in names], [key for _, key in names]
    values = {"tree": tree_id, "kinds": list(set(each_kind)), "each_kind": each_kind, "each_key": each_key}
    return [TopObject(*row) for row in connection.execute(text(query), values)]


def module_types(connection: Connection, tree_id: int, objects: Collection[TopObject]) -> list[tuple[str, str, str]]:
    """The objects' own modules, as (kind, top key, module type)."""
    query = """
        SELECT p.top_kind, p.top_key, p.module_type
        FROM unnest(%(kinds)s::text[], %(keys)s::text[]) top(kind, key)
        JOIN place p ON p.top_kind = top.kind COLLATE "C" AND p.top_key = top.key COLLATE "C"
        JOIN tree_file f ON f.place_id = p.id AND f.tree_id = %(tree)s
        WHERE p.role = 'module' AND p.owner NOT LIKE '%%.%%.%%'"""
    values = {"tree": tree_id, "kinds": [top.top_kind for top in objects], "keys": [top.top_key for top in objects]}
    return fetch_binary(connection, query, values)


def object_rows(connection: Connection, content_ids: Iterable[int]) -> list[ObjectRow]:
    """Everything that these descriptors describe, parents before their children."""
    query = f"SELECT {_COLUMNS} FROM object o WHERE content_id = ANY(%(ids)s::int[]) ORDER BY content_id, ordinal"
    return [_object_row(row) for row in fetch_binary(connection, query, {"ids": id_array(content_ids)})]


def described_objects(connection: Connection, tree_id: int, top_kind: str) -> list[tuple[str, ObjectRow]]:
    """The object of each descriptor under one kind's folder, without members, and the full name its path gives it."""
    query = f"""
        SELECT p.owner, {_COLUMNS}
        FROM place p JOIN tree_file f ON f.place_id = p.id AND f.tree_id = %(tree)s
        JOIN object o ON o.content_id = f.content_id AND o.ordinal = 0
        WHERE p.top_kind = %(kind)s AND p.role = 'descriptor'"""
    return [
        (row[0], _object_row(row[1:])) for row in fetch_binary(connection, query, {"tree": tree_id, "kind": top_kind})
    ]


def declared_languages(connection: Connection, tree_id: int) -> tuple[str | None, list[tuple[str | None, str]]]:
    """The full name of the default language, and each language's code and name."""
    query = """
        SELECT o.kind, o.name, o.properties ->> 'languageCode', o.properties ->> 'defaultLanguage'
        FROM place p JOIN tree_file f ON f.place_id = p.id AND f.tree_id = %(tree)s
        JOIN object o ON o.content_id = f.content_id AND o.kind IN ('Configuration', 'Language') AND o.uuid IS NOT NULL
        WHERE p.top_kind IN ('Configuration', 'Language') AND p.role = 'descriptor' ORDER BY o.name_key"""
    rows = fetch_binary(connection, query, {"tree": tree_id})
    default = next((default for kind, _, _, default in rows if kind == "Configuration"), None)
    return default, [(code, name) for kind, name, code, _ in rows if kind == "Language"]


def described_kinds(connection: Connection, blob_ids: Iterable[int]) -> dict[int, str]:
    """The kind of the object that each of these blobs describes, if it is a descriptor."""
    query = """
        SELECT b.id, o.kind FROM blob b JOIN object o ON o.content_id = b.content_id AND o.ordinal = 0
        WHERE b.id = ANY(%(ids)s::int[])"""
    return dict(fetch_binary(connection, query, {"ids": id_array(blob_ids)}))


def typed_objects(connection: Connection, tree_id: int, keys: Collection[str]) -> list[tuple[str, ObjectRow]]:
    """The objects and members whose type or owners name one of these folded names, each with its file's owner."""
    query = f"""
        WITH named AS (
            SELECT DISTINCT u.content_id, u.name FROM use u
            WHERE u.key_id = ANY(%(keys)s::bigint[]) AND u.kind = 'text' AND u.piece_id IS NULL)
        SELECT p.owner, {_COLUMNS}
        FROM named, LATERAL (SELECT place_id FROM tree_file
                             WHERE content_id = named.content_id AND tree_id = %(tree)s OFFSET 0) f
        JOIN place p ON p.id = f.place_id AND p.role = 'descriptor',
             LATERAL (SELECT * FROM object WHERE content_id = named.content_id OFFSET 0) o
        WHERE strpos(concat(o.properties -> 'type', o.properties -> 'extendedType', o.properties -> 'owners'),
                     '.' || named.name || '"') > 0"""
    rows = fetch_binary(connection, query, {"tree": tree_id, "keys": id_array(map(key_id, keys))})
    return [(row[0], _object_row(row[1:])) for row in rows]


def _object_row(row: tuple[Any, ...]) -> ObjectRow:
    content_id, ordinal, parent, kind, name, uuid, synonym, comment, adopted, properties = row
    return ObjectRow(content_id, ordinal, parent, kind, name, uuid, synonym or {}, comment, adopted, properties or {})
