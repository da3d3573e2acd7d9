"""Uses of metadata names, and the files around them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from store.bulk import fetch_binary, id_array
from store.keys import key_id
from store.uses import NAMED, PLACED


class XmlUse(NamedTuple):
    path: str
    owner: str
    content_id: int
    name: str
    line: int
    column: int
    kind: str
    receiver: str
    repeats: int | None
    detail: str


def xml_uses(connection: Connection, tree_id: int, keys: Collection[str], kinds: Collection[str]) -> list[XmlUse]:
    """Uses of these names in the files of one tree that are no modules."""
    query = f"""
        SELECT p.path, p.owner, found.content_id, name, line, col, kind, receiver, arguments, detail
        FROM use found, {PLACED} WHERE {NAMED} AND found.piece_id IS NULL"""
    values = {"tree": tree_id, "keys": id_array(map(key_id, keys)), "kinds": list(kinds)}
    return list(map(XmlUse._make, fetch_binary(connection, query, values)))
