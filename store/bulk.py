"""Moving many rows at once, through the driver: binary COPY in and binary results out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import psycopg
from sqlalchemy import Connection, Table, text
from sqlalchemy.dialects import postgresql

_DIALECT = postgresql.dialect()  # type: ignore[no-untyped-call]


def _driver(connection: Connection) -> psycopg.Connection[tuple[Any, ...]]:
    if not connection.in_transaction():
        connection.begin()  # or SQLAlchemy would not know that there is something to commit
    return cast("psycopg.Connection[tuple[Any, ...]]", connection.connection.driver_connection)


def copy_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Add rows that give every column of the table, in its order."""
    rows = iter(rows)
    first = next(rows, None)
    if first is None:
        return
    names = ", ".join(column.name for column in table.columns)
    types = [column.type.compile(_DIALECT).replace(' COLLATE "C"', "").lower() for column in table.columns]
    with _driver(connection).cursor() as cursor, cursor.copy(f"COPY {table.name} ({names}) FROM STDIN BINARY") as copy:
        copy.set_types(types)
        copy.write_row(first)
        for row in rows:
            copy.write_row(row)


def fetch_binary(connection: Connection, query: str, values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """Run a query in the driver's own style. Bytes come several times faster than in the text format."""
    return _driver(connection).execute(query, values, binary=True).fetchall()


def run_script(connection: Connection, script: str) -> None:
    """Run statements that take no values, and in which neither % nor a colon is special."""
    _driver(connection).execute(script)


def scram_verifier(connection: Connection, login: str, password: str) -> str:
    encrypted = _driver(connection).pgconn.encrypt_password(password.encode(), login.encode(), b"scram-sha-256")
    return encrypted.decode("ascii")


def id_array(ids: Iterable[int]) -> str:
    """An array literal, which the driver sends four times faster than a list."""
    return "{" + ",".join(map(str, ids)) + "}"


def new_ids(connection: Connection, table: Table, count: int) -> list[int]:
    if not count:
        return []
    query = text("SELECT nextval((SELECT pg_get_serial_sequence(:table, 'id')::regclass)) FROM generate_series(1, :n)")
    return list(connection.scalars(query, {"table": table.name, "n": count}))
