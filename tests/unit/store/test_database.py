"""Connections, their failures, and locks."""

import socket
from contextlib import closing

import pytest
from sqlalchemy import make_url, text

from store.database import Database
from store.errors import StoreError
from store.migrate import migrate
from tests.e2e.harness import wait_until

LOCKS = """
    SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
    WHERE locktype = 'advisory' AND datname = current_database()"""


def failure_of(url):
    with pytest.raises(StoreError) as caught, closing(Database(url)) as database:
        migrate(database)
    return str(caught.value)


@pytest.mark.parametrize(
    "url",
    [
        *("", "user:secret@host", "mysql://user:secret@host/base", "postgresql://user:secret/base"),
        *("host=h password=secret", "postgresql://user:a@secret@host/base", "postgresql://user:a@secret/b@host/base"),
    ],
)
def test_a_malformed_url_is_not_repeated(url):
    with pytest.raises(StoreError, match="Write it as postgresql://") as caught:
        Database(url)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        ("postgres://user:secret@127.0.0.1:{}/base", "Check that PostgreSQL is running"),
        ("postgresql://user@127.0.0.1:{}/base?password=secret", "Check that PostgreSQL is running"),
        ("postgresql://user:secret@127.0.0.1:{}/base?ssl=true", 'invalid connection option "ssl"'),
    ],
)
def test_a_failed_connection_is_named_without_its_password(shape, reason):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        message = failure_of(shape.format(port))
    assert f"127.0.0.1:{port}/base" in message
    assert reason in message
    assert "secret" not in message


def test_a_database_that_does_not_exist(database_url):
    url = make_url(database_url).set(database="absent").render_as_string(hide_password=False)
    assert '"absent" does not exist' in failure_of(url)


def test_a_read_only_database(databases):
    with databases.new("") as url:
        with closing(Database(url)) as database, database.write() as connection:
            connection.execute(text(f"ALTER DATABASE {make_url(url).database} SET default_transaction_read_only = on"))
        assert "not a replica" in failure_of(url)


def test_a_read_sees_one_moment(database):
    count = text("SELECT count(*) FROM reader")
    with database.read() as reader:
        assert reader.scalar(count) == 0
        with database.write() as writer:
            writer.execute(text("INSERT INTO reader VALUES (1)"))
        assert reader.scalar(count) == 0


def test_a_writer_that_fails_leaves_no_lock(database):
    def locks():
        with database.read() as connection:
            return connection.scalar(text(LOCKS))

    with pytest.raises(ZeroDivisionError), database.writer_of(1):
        raise ZeroDivisionError(locks())
    wait_until(lambda: locks() == 0, "the locks to go")
    with database.writer_of(1), database.writer_of(2):
        assert locks() == 4
    assert locks() == 0


def test_a_lost_connection_is_named_and_replaced(database):
    with pytest.raises(StoreError, match="Cannot use the database"), database.write() as connection:
        connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))
    with database.read() as connection:
        assert connection.scalar(text("SELECT 1")) == 1
