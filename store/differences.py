"""Finding what differs between trees without reading any of it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from store.bulk import fetch_binary
from store.trees import TreeFile

Top = tuple[str, str]  # the kind and the folded name that the paths of an object's files give it

# Designer keeps in files of their own the languages that EDT keeps in the configuration's file.
_TOP = """
    CASE p.top_kind WHEN 'Language' THEN 'Configuration' ELSE p.top_kind END,
    CASE p.top_kind WHEN 'Language' THEN '' ELSE p.top_key END"""


class Fingerprint(NamedTuple):
    top_kind: str
    top_key: str
    digest: str  # equal in two trees when the object has the same content at the same places
    owner: str  # its full name as a path spells it
    name: str | None  # this and the uuid are its descriptor's, if that can be read
    uuid: str | None


def fingerprints(connection: Connection, tree_id: int) -> list[Fingerprint]:
    """One for each top-level object that has a file."""
    query = f"""
        SELECT {_TOP}, md5(string_agg(f.place_id || ':' || f.content_id, ',' ORDER BY f.place_id)),
               min(p.owner), min(o.name), min(o.uuid)
        FROM tree_file f JOIN place p ON p.id = f.place_id
        LEFT JOIN LATERAL (
            SELECT name, uuid FROM object WHERE content_id = f.content_id AND ordinal = 0
              AND p.role = 'descriptor' AND p.owner NOT LIKE '%%.%%.%%' AND p.top_kind <> 'Language' LIMIT 1) o ON true
        WHERE f.tree_id = %(tree)s AND p.role <> 'settings' GROUP BY 1, 2"""
    return [Fingerprint(*row) for row in fetch_binary(connection, query, {"tree": tree_id})]


def files_of_objects(connection: Connection, tree_id: int, tops: Collection[Top]) -> dict[Top, list[TreeFile]]:
    query = f"""
        SELECT s.* FROM unnest(%(kinds)s::text[], %(keys)s::text[]) top(kind, key), LATERAL (
            SELECT {_TOP}, p.path, p.role, p.source_path, p.owner, p.module_type, f.content_id, f.blob_id, c.nature
            FROM place p JOIN tree_file f ON f.place_id = p.id AND f.tree_id = %(tree)s
            JOIN content c ON c.id = f.content_id
            WHERE p.top_kind = top.kind COLLATE "C" AND (p.top_key = top.key COLLATE "C" OR top.kind = 'Language')
            ORDER BY p.path) s"""
    wanted = [*tops, ("Language", "")] if ("Configuration", "") in tops else tops
    values = {"tree": tree_id, "kinds": [kind for kind, _ in wanted], "keys": [key for _, key in wanted]}
    found: dict[Top, list[TreeFile]] = {top: [] for top in tops}
    for kind, key, *file in fetch_binary(connection, query, values):
        found[kind, key].append(TreeFile(*file))
    return found


def missing_files(connection: Connection, tree_id: int) -> dict[str, str]:
    """The files of a commit whose content git could not give: their git ids by path."""
    query = "SELECT detail -> 'missing' FROM tree WHERE id = %(tree)s"
    return next((missing for (missing,) in fetch_binary(connection, query, {"tree": tree_id}) if missing), {})
