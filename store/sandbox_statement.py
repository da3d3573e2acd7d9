"""Running a caller's statement on a confined connection, within limits that the server applies."""

import time
from contextlib import suppress
from typing import NamedTuple

import psycopg
from psycopg.pq import ExecStatus

from store.errors import StoreError

# A cursor takes only a query, and none that changes data.
_CURSOR = "DECLARE answer NO SCROLL CURSOR FOR "
_BATCH = 50
_COUNTING_SECONDS = 1.0
_LONGEST_MESSAGE = 500


class Limits(NamedTuple):
    rows: int
    seconds: float
    columns: int = 50
    cell_characters: int = 2000
    characters: int = 200_000


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[str | None, ...]]  # a value that was cut ends with …
    total: int | None  # None where counting the rest would take too long


class StatementError(StoreError):
    def __init__(self, code: str, message: str, hint: str | None = None, offset: int | None = None) -> None:
        super().__init__(message[:_LONGEST_MESSAGE])
        self.code = code  # SQLSTATE
        self.hint = hint
        self.offset = offset  # in the statement, from 0


def run_statement(connection: psycopg.Connection, statement: str, limits: Limits) -> Answer:
    deadline = time.monotonic() + limits.seconds
    try:
        _allow_until(connection, deadline)
        statement = _checked(connection, statement)
        columns = _columns(connection, statement)
        if not 0 < len(columns) <= limits.columns:
            raise StatementError("54011", f"the query has {len(columns)} columns", f"Select 1 to {limits.columns}.")
        names = [f"c{number}" for number in range(len(columns))]
        cells = ", ".join(f"left({name}::text, {limits.cell_characters + 1})" for name in names)
        connection.execute("BEGIN READ ONLY")
        _allow_until(connection, deadline)
        # The statement has parsed alone, so it cannot close the bracket. Binary results rule out a second statement.
        connection.execute(f"{_CURSOR} SELECT {cells} FROM (\n{statement}\n) result({', '.join(names)})", binary=True)
        return Answer(columns, *_fetch(connection, limits, deadline))
    except psycopg.Error as error:
        message = error.diag.message_primary or str(error)
        raise StatementError(error.sqlstate or "08000", message, error.diag.message_hint) from None


def _checked(connection: psycopg.Connection, statement: str) -> str:
    """The statement without its last semicolon, if it is one query. Nothing is run."""
    if failure := _parse(connection, _CURSOR, statement):
        raise failure
    # In brackets, the server stumbles on the semicolon that is in no string or comment.
    failure = _parse(connection, "(", f"{statement}\n)")
    return statement[: failure.offset] if failure else statement


def _parse(connection: psycopg.Connection, prefix: str, statement: str) -> StatementError | None:
    result = connection.pgconn.prepare(b"", f"{prefix}{statement}".encode())
    if result.status == ExecStatus.COMMAND_OK:
        return None
    found = psycopg.errors.error_from_result(result, "utf-8").diag
    offset = int(found.statement_position) - 1 - len(prefix) if found.statement_position else None
    return StatementError(found.sqlstate or "08000", found.message_primary or "", found.message_hint, offset)


def _columns(connection: psycopg.Connection, statement: str) -> list[str]:
    if failure := _parse(connection, "", statement):
        raise failure
    described = connection.pgconn.describe_prepared(b"")
    return [(described.fname(at) or b"").decode("utf-8") for at in range(described.nfields)]


def _fetch(
    connection: psycopg.Connection, limits: Limits, deadline: float
) -> tuple[list[tuple[str | None, ...]], int | None]:
    rows: list[tuple[str | None, ...]] = []
    fetched = size = 0
    while len(rows) < limits.rows and size <= limits.characters:
        _allow_until(connection, deadline)
        wanted = min(_BATCH, limits.rows - len(rows))
        batch = connection.execute(f"FETCH {wanted} FROM answer").fetchall()
        fetched += len(batch)
        for row in batch:
            size += sum(len(cell or "") for cell in row)
            if size <= limits.characters:
                rows.append(tuple(_cut(cell, limits.cell_characters) for cell in row))
        if len(batch) < wanted:
            return rows, fetched
    with suppress(psycopg.errors.QueryCanceled):
        _allow_until(connection, min(deadline, time.monotonic() + _COUNTING_SECONDS))
        return rows, fetched + connection.execute("MOVE FORWARD ALL IN answer").rowcount
    return rows, None


def _allow_until(connection: psycopg.Connection, deadline: float) -> None:
    """The timer is set before a statement starts, and no statement can reach it."""
    connection.execute(f"SET statement_timeout = {max(1, round((deadline - time.monotonic()) * 1000))}")


def _cut(cell: str | None, most: int) -> str | None:
    return cell if cell is None or len(cell) <= most else f"{cell[:most]}…"
