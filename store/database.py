"""Connections, transactions and locks."""

import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TypeVar

import psycopg
from sqlalchemy import URL, Connection, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from store.errors import OutageError, StoreError
from store.release import Release, require_release
from store.tables import SCHEMA

__all__ = ["Connection", "Database", "Lock", "export_snapshot", "import_snapshot", "lock_until_commit", "url_of"]

Result = TypeVar("Result")

_FIRST_PATIENCE_MS, _MOST_PATIENCE_MS = 500, 16_000
_READS_TRUST_SECONDS = 1  # a write looks for a newer release every time
# A machine that dies closes no connection. Without these, its locks and our calls would wait for hours.
_KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
_UNANSWERED = {"tcp_user_timeout": 60_000}
_SESSION = {"search_path": SCHEMA, "jit": "off", "work_mem": "'32MB'", "random_page_cost": 1.1} | _UNANSWERED
_SESSION |= {f"tcp_{name}": value for name, value in _KEEPALIVES.items()}
_LOCK_SPACE = 0x4C455400  # "LET": keeps our advisory locks apart from other programs' in a shared database


class Lock(IntEnum):
    SCHEMA = _LOCK_SPACE
    DERIVED = _LOCK_SPACE + 1  # shared by those who add derived rows, exclusive for a rebuild
    PROJECT = _LOCK_SPACE + 2
    CONTENT = _LOCK_SPACE + 3
    FACTS = _LOCK_SPACE + 4
    PLACES = _LOCK_SPACE + 5
    SNAPSHOT = _LOCK_SPACE + 6
    REVISIONS = _LOCK_SPACE + 7
    CHANGES = _LOCK_SPACE + 8
    EDITS = _LOCK_SPACE + 16


def lock_until_commit(connection: Connection, lock: Lock) -> None:
    connection.execute(text("SELECT pg_advisory_xact_lock(:lock, 0)"), {"lock": int(lock)})


def export_snapshot(connection: Connection) -> str:
    """A name under which other connections can see this transaction's moment, for as long as it lasts."""
    return str(connection.scalar(text("SELECT pg_export_snapshot()")))


def import_snapshot(connection: Connection, name: str) -> None:
    """It must come before any query of a transaction. The name is PostgreSQL's own, and cannot be a parameter."""
    connection.exec_driver_sql(f"SET TRANSACTION SNAPSHOT '{name}'")


def url_of(connection: Connection) -> str:
    """With its password: for a worker process that needs a connection of its own."""
    return connection.engine.url.render_as_string(hide_password=False)


class Database:
    def __init__(self, url: str, release: Release | None = None) -> None:
        self.url = url
        self.release = release  # once it is set, a database that has moved past it is refused
        self.why_down: Callable[[], str | None] = lambda: None  # known to whoever runs its PostgreSQL
        self._trusted_until = 0.0
        self._address = _parse(url)
        patience = {"connect_timeout": 10, **_KEEPALIVES, **_UNANSWERED}
        patience = {name: value for name, value in patience.items() if name not in self._address.query}
        self._engine = create_engine(
            self._address,
            pool_size=6,
            max_overflow=34,
            pool_pre_ping=True,
            pool_use_lifo=True,
            # A plan made for one tree or word is wrong for another, so nothing is prepared.
            connect_args={"client_encoding": "utf8", "prepare_threshold": None, **patience},
        )
        # A writer needs a second connection, so writers must not take the whole pool.
        self._writers = threading.Semaphore(12)
        self._editor = threading.Lock()
        event.listen(self._engine, "connect", _set_up_session)
        self._reader = self._engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)

    @property
    def name(self) -> str:
        """The URL without its password, for messages."""
        return self._address.set(drivername="postgresql", query={}).render_as_string(hide_password=True)

    def close(self) -> None:
        self._engine.dispose()

    def connect_as(self, login: str, password: str, options: str) -> psycopg.Connection:
        """A connection of another login, outside the pool and in autocommit mode. The caller closes it."""
        _, given = self._engine.dialect.create_connect_args(self._address)
        own = {"user": login, "password": password, "options": options, "client_encoding": "utf8"}
        return psycopg.connect(**{"connect_timeout": 10, **given, **own}, autocommit=True, prepare_threshold=None)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction in which every query sees the same moment."""
        if self.release and time.monotonic() >= self._trusted_until:
            # Apart, or the read would hold a table that a rebuild waits for while it waits for the rebuild.
            with self._failures_named(), self._engine.begin() as connection:
                self._require_release(connection)
        with self._failures_named(), self._reader.connect() as connection:
            connection.begin()
            yield connection
            with suppress(DBAPIError):  # what was read stands, even if the connection has been lost since
                connection.rollback()

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Connection]:
        """A transaction. One that is not `durable` reaches the disk with the next one that is."""
        with self._failures_named(), self._engine.begin() as connection:
            self._require_release(connection)
            if not durable:
                connection.execute(text("SET LOCAL synchronous_commit = off"))
            yield connection

    @contextmanager
    def passing(self, read: Connection) -> Iterator[Connection]:
        """A transaction that sees the moment of an open read, may write, and is rolled back."""
        snapshot = export_snapshot(read)
        with self._failures_named(), self._engine.connect() as connection:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            import_snapshot(connection, snapshot)
            yield connection

    @contextmanager
    def writer_of(self, *project_ids: int) -> Iterator[Connection]:
        """The only connection that may append to a project's log, on any server, until the block ends.

        The lock covers reading the disk as well as the commit: else a slow writer could log an older state of a file
        after a quick one logged the newer. It belongs to the session, so it dies with a killed process.
        """
        each = "".join(f", pg_advisory_lock(:project, {key:d})" for key in sorted(project_ids))  # in one order
        locks = f"SELECT pg_advisory_lock_shared(:derived, 0){each}"
        with self._writers, self._session_holding(locks, project=int(Lock.PROJECT)) as connection:
            yield connection

    @contextmanager
    def editing(self, host: str) -> Iterator[None]:
        """Keep every other edit of a host waiting, on any server, until the block ends."""
        key = zlib.crc32(host.encode("utf-8")) >> 1
        with (
            self._editor,
            self._session_holding("SELECT pg_advisory_lock(:edits, :key)", edits=int(Lock.EDITS), key=key),
        ):
            yield

    @contextmanager
    def deriving(self, lock: Lock, key: int) -> Iterator[Connection]:
        """A connection for adding derived rows, which no rebuild and no other holder of this lock disturbs."""
        locks = "SELECT pg_advisory_lock_shared(:derived, 0), pg_advisory_lock(:lock, :key)"
        with self._session_holding(locks, lock=int(lock), key=key) as connection:
            yield connection

    def alone(self, work: Callable[[Connection], Result]) -> Result:
        """Run a transaction while every other writer of content or derived rows waits.

        Whoever holds a lock that we wait for may be waiting, on a second connection, behind us. PostgreSQL cannot see
        that deadlock, so we step back after a while and try again.
        """
        locks = "SELECT set_config('lock_timeout', :patience, true), pg_advisory_xact_lock(:derived, 0)"
        patience = _FIRST_PATIENCE_MS
        while True:
            with self._failures_named(), self._engine.connect() as connection:
                try:
                    connection.execute(text(locks), {"patience": str(patience), "derived": int(Lock.DERIVED)})
                    self._require_release(connection)
                    result = work(connection)
                    connection.commit()
                    return result
                except DBAPIError as error:
                    if not isinstance(error.orig, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected):
                        raise
            time.sleep(0.1)
            patience = min(2 * patience, _MOST_PATIENCE_MS)

    def analyze(self, tables: list[str]) -> None:
        """Refresh the planner's statistics now: autovacuum would get to it only a minute after a large load."""
        with self.write(durable=False) as connection:
            connection.execute(text(f"ANALYZE (SKIP_LOCKED) {', '.join(tables)}"))

    def _require_release(self, connection: Connection) -> None:
        if self.release is not None:
            try:
                require_release(connection, self.release, self.name)
            except StoreError:
                self._trusted_until = 0
                raise
            self._trusted_until = time.monotonic() + _READS_TRUST_SECONDS

    @contextmanager
    def _session_holding(self, locks: str, **keys: int) -> Iterator[Connection]:
        with self._failures_named(), self._engine.connect() as connection:
            try:
                connection.execute(text(locks), {"derived": int(Lock.DERIVED), **keys})
                self._require_release(connection)
                connection.commit()
                yield connection
                _unlock(connection)
            except BaseException:
                connection.invalidate()  # closing the session is the one sure way to drop its locks
                raise

    @contextmanager
    def _failures_named(self) -> Iterator[None]:
        try:
            yield
        except PoolTimeoutError as error:
            raise StoreError(f"All connections to {self.name} are busy. Try again.") from error
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if isinstance(cause, psycopg.errors.InsufficientPrivilege):
                step = f"Grant its user CREATE on the database, or the role that owns the schema {SCHEMA}."
            elif isinstance(cause, psycopg.errors.ReadOnlySqlTransaction):
                step = "Give the URL of a database that takes writes, not a replica."
            elif str(cause).startswith("invalid connection option"):
                step = "Take it out of the URL: only libpq's parameters, such as sslmode, may follow the `?`."
            elif isinstance(cause, psycopg.OperationalError) and "permission denied for database" in str(cause):
                step = "Grant its user CONNECT and CREATE on the database."
            elif isinstance(cause, psycopg.OperationalError) and self.release is not None:  # it has worked before
                step = self.why_down() or "Check that PostgreSQL runs and its disk has room, then repeat the call."
            elif isinstance(cause, psycopg.OperationalError):
                step = "Check that PostgreSQL is running, that the URL is right, and that its disk has room."
            else:
                raise
            reason = " ".join(str(cause).split("\n")[0].split()).rstrip(".")
            kind = OutageError if isinstance(cause, psycopg.OperationalError) else StoreError
            raise kind(f"Cannot use the database {self.name}: {reason}. {step}") from error


def _unlock(connection: Connection) -> None:
    """Work that is committed has not failed for a connection that is lost after it, and its locks are gone with it."""
    is_committed = not connection.in_transaction()
    try:
        connection.execute(text("SELECT pg_advisory_unlock_all()"))
        connection.commit()
    except DBAPIError as error:
        if not (is_committed and error.connection_invalidated):
            raise


def _parse(url: str) -> URL:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = None
    is_cut = address is not None and "@" in f"{address.host}{address.database}"  # at an @ in the password
    if address is None or is_cut or address.get_backend_name() not in {"postgresql", "postgres"}:
        # The value is not repeated, since a malformed URL hides where its password is.
        raise StoreError(
            "The database URL is not valid. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with %40 for an @ in the password."
        )
    return address.set(drivername="postgresql+psycopg")


def _set_up_session(connection: psycopg.Connection, _record: object) -> None:
    connection.execute("; ".join(f"SET {name} = {value}" for name, value in _SESSION.items()))
    connection.commit()
