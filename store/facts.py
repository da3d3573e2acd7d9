"""Writing what the readers found, and forgetting it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, text

from store import tables
from store.bulk import copy_rows, fetch_binary, id_array

Rows = list[tuple[Any, ...]]


@dataclass
class FactRows:
    """Rows for the tables of the same names, each with all its columns in order."""

    read_content: Rows = field(default_factory=list)
    read_piece: Rows = field(default_factory=list)
    module: Rows = field(default_factory=list)
    symbol: Rows = field(default_factory=list)
    object: Rows = field(default_factory=list)
    marker: Rows = field(default_factory=list)
    use: Rows = field(default_factory=list)


def add_facts(connection: Connection, facts: FactRows) -> None:
    for name, rows in vars(facts).items():
        if rows:
            copy_rows(connection, tables.metadata.tables[name], rows)


def contents_read(connection: Connection, content_ids: Iterable[int]) -> set[int]:
    query = "SELECT content_id FROM read_content WHERE content_id = ANY(%(ids)s::int[])"
    return {content_id for (content_id,) in fetch_binary(connection, query, {"ids": id_array(content_ids)})}


def piece_addresses(connection: Connection, piece_ids: Iterable[int]) -> dict[int, int]:
    """The addresses of those of the pieces that have been read."""
    query = "SELECT piece_id, address FROM read_piece WHERE piece_id = ANY(%(ids)s::int[])"
    return dict(fetch_binary(connection, query, {"ids": id_array(piece_ids)}))


def unread_contents(connection: Connection, blob_ids: Iterable[int], natures: Collection[str]) -> dict[int, int]:
    """The contents of these blobs that have no facts yet, with their sizes."""
    query = """
        SELECT b.content_id, b.size FROM blob b JOIN content c ON c.id = b.content_id
        WHERE b.id = ANY(%(ids)s::int[]) AND c.nature = ANY(%(natures)s)
          AND NOT EXISTS (SELECT FROM read_content r WHERE r.content_id = b.content_id)
        ORDER BY b.id"""
    return dict(fetch_binary(connection, query, {"ids": id_array(blob_ids), "natures": list(natures)}))


def reader_version(connection: Connection) -> int | None:
    version: int | None = connection.scalar(text("SELECT version FROM reader"))
    return version


def lock_derived(connection: Connection) -> None:
    """Keep readers out of the derived tables until the commit. It is for `Database.alone`, which tries again."""
    # Most reads begin at the table `tree`. To any other we give way before PostgreSQL would end it as deadlocked.
    connection.execute(text("LOCK TABLE tree; SET LOCAL lock_timeout = '200ms'"))
    connection.execute(text(f"LOCK TABLE {', '.join(table.name for table in tables.DERIVED)}"))
    connection.execute(text("SET LOCAL lock_timeout = 0"))


def drop_derived(connection: Connection, version: int) -> None:
    """Empty every derived table, for readers of this version to fill again."""
    lock_derived(connection)
    connection.execute(text(f"TRUNCATE {', '.join(table.name for table in tables.DERIVED)}"))
    connection.execute(text("INSERT INTO reader VALUES (:version)"), {"version": version})
