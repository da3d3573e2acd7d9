"""A login for one statement. It owns nothing, is granted nothing, and is dropped afterwards."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import psycopg
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from store import views
from store.bulk import id_array, run_script, scram_verifier
from store.database import Database, Lock, lock_until_commit
from store.errors import StoreError
from store.sandbox_guards import close_openings
from store.tables import VIEW_SCHEMA

LOGIN_PREFIX = "letopis_sql_"

_MOST_NAMED = 4
_SESSION = {
    "search_path": VIEW_SCHEMA,
    "default_transaction_read_only": "on",
    "default_transaction_isolation": "repeatable\\ read",
    "idle_in_transaction_session_timeout": "60s",
    "standard_conforming_strings": "on",
    "client_min_messages": "error",
    "TimeZone": "UTC",
    "DateStyle": "ISO",
    "work_mem": "32MB",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "cursor_tuple_fraction": "1",
    # The planner cannot tell how much a scope holds, and a loop over a view that it took for small never ends.
    "enable_nestloop": "off",
}


class SandboxOffError(StoreError):
    """A caller's SQL cannot be run safely in this database."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"query_index is off: {reason}. An administrator can turn it on as docs/sql.md says under "
            '"Your own server". The other tools are not affected.'
        )


class Scope(NamedTuple):
    """One project as the login sees it."""

    project: str
    tree_id: int
    base_tree_id: int | None
    language: str
    revision_ids: Sequence[int]


@contextmanager
def confined(database: Database, script: str, scopes: Sequence[Scope]) -> Iterator[psycopg.Connection]:
    """A connection that reads these scopes through the views of `script`, and nothing else."""
    login, password = LOGIN_PREFIX + secrets.token_hex(12), secrets.token_hex(24)
    with database.write(durable=False) as owner:
        try:
            _prepare(owner, script)
            _drop_logins(owner, _expired_logins(owner))
            _create_login(owner, login, password, scopes)
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if isinstance(cause, psycopg.errors.InsufficientPrivilege):
                raise SandboxOffError(f"the database's user lacks a right ({cause.diag.message_primary})") from None
            raise
    try:
        with _logged_in(database, login, password) as connection:
            yield connection
    finally:
        with database.write(durable=False) as owner:
            is_whole = _has_its_trees(owner, login)
            _drop_logins(owner, [login])
    if not is_whole:
        raise StoreError("The revision's index was dropped while the statement ran. Run it again.")


def _prepare(owner: Connection, script: str) -> None:
    if not owner.scalar(text("SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user")):
        raise SandboxOffError("the database's user cannot create roles, and each statement needs a login of its own")
    if still_open := close_openings(owner):
        named = ", ".join(still_open[:_MOST_NAMED]) + (" and more" if still_open[_MOST_NAMED:] else "")
        raise SandboxOffError(f"every login of this database may use {named}, and a caller's SQL must not")
    views.install(owner, script)


def _create_login(owner: Connection, login: str, password: str, scopes: Sequence[Scope]) -> None:
    # The password travels as a verifier, since the server may log statements.
    verifier, until = scram_verifier(owner, login, password), owner.scalar(text("SELECT now() + interval '10 min'"))
    run_script(
        owner,
        f"""CREATE ROLE {login} LOGIN CONNECTION LIMIT 1 PASSWORD '{verifier}' VALID UNTIL '{until.isoformat()}';
            ALTER ROLE {login} SET temp_file_limit = '2GB'""",
    )
    query = f"""
        INSERT INTO {VIEW_SCHEMA}.scope
        VALUES (:login, :project, :tree_id, :base_tree_id, :language, CAST(:revision_ids AS int[]))"""
    rows = [{**scope._asdict(), "login": login, "revision_ids": id_array(scope.revision_ids)} for scope in scopes]
    owner.execute(text(query), rows)


@contextmanager
def _logged_in(database: Database, login: str, password: str) -> Iterator[psycopg.Connection]:
    options = " ".join(f"-c {name}={value}" for name, value in _SESSION.items())
    try:
        connection = database.connect_as(login, password, options)
    except psycopg.OperationalError as error:
        reason = " ".join(str(error).split("\n")[0].split())
        raise SandboxOffError(f"the server does not let a new login in ({reason})") from None
    try:
        # A pooler may put its own login in place of ours.
        if connection.execute("SELECT session_user, current_user").fetchone() != (login, login):
            raise SandboxOffError("the server runs a new login's statements under another name")
        yield connection
    finally:
        connection.close()


def _has_its_trees(owner: Connection, login: str) -> bool:
    """A tree's id is never used twice, so one that is here now was here all along."""
    query = f"""
        SELECT bool_and(EXISTS (SELECT FROM tree_file f WHERE f.tree_id = s.tree_id))
        FROM {VIEW_SCHEMA}.scope s WHERE login = :login"""
    return bool(owner.scalar(text(query), {"login": login}))


def _expired_logins(owner: Connection) -> list[str]:
    """Those of this database that a killed server left."""
    query = f"""
        SELECT DISTINCT login FROM {VIEW_SCHEMA}.scope LEFT JOIN pg_roles r ON r.rolname = login
        WHERE r.oid IS NULL OR r.rolvaliduntil < now()"""
    found = list(owner.scalars(text(query)))
    if found:
        lock_until_commit(owner, Lock.SCHEMA)
    return found


def _drop_logins(owner: Connection, logins: Sequence[str]) -> None:
    for login in logins:
        owner.execute(text(f"DELETE FROM {VIEW_SCHEMA}.scope WHERE login = :login"), {"login": login})
        run_script(owner, f"DROP ROLE IF EXISTS {login}")
