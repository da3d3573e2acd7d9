"""A server and a load whose private PostgreSQL dies under them."""

import errno
import os
import shutil
import socket
from contextlib import closing, suppress
from types import SimpleNamespace

import psutil
import psycopg
import pytest
from sqlalchemy import text

from api.server import lifecycle
from api.settings import Settings
from indexer.errors import RequestError
from indexer.ingest.loading import Loader
from indexer.ingest.reading import Reader
from store.cluster import Outage
from store.cluster.users import turn
from store.database import Database, Lock
from store.errors import StoreError
from store.migrate import migrate
from tests.e2e.harness import Server, connect
from tests.projects import make_project, write_files
from tests.unit.cluster.test_lifecycle import has_ended, posix_only, postmaster
from tests.unit.ingest.inspecting import MODULE, method


def crash(layout, wait_until):
    processes = [master := postmaster(layout), *master.children()]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: all(map(has_ended, processes)))


def test_a_server_outlives_its_postgres_and_says_why_it_cannot_start_it(restored, cluster, layout, home, wait_until):
    root, waiting = make_project(home.parent / "проект"), "FROM pg_locks WHERE NOT granted"
    with cluster() as url, psycopg.connect(url, autocommit=True) as gate:
        gate.execute("SELECT pg_advisory_lock(%s, 0)", [int(Lock.SCHEMA)])
        server = Server(home, None, root)
        wait_until(lambda: gate.execute(f"SELECT pg_terminate_backend(pid) {waiting}").fetchall())  # in mid-start
        wait_until(lambda: "made again" in server.log.read_text(encoding="utf-8") or server.process.poll())
        wait_until(lambda: gate.execute(f"SELECT {waiting}").fetchall() or server.process.poll())
    with server, connect(server.wait_ready().url) as session:
        (layout.data / "postgresql.auto.conf").write_text("no_such_setting = 1\n", encoding="ascii")
        crash(layout, wait_until)
        wait_until(lambda: "no_such_setting" in server.health().get("failure", ""))
        assert not server.health()["ready"]
        write_files(root, {MODULE: method("Первая")})
        assert "keeps trying to start it" in session.error("list_modules", projectName="Проба")

        (layout.data / "postgresql.auto.conf").unlink()
        assert "failure" not in server.wait_ready().health()
        assert "Цены" in session.text("list_modules", projectName="Проба")


def test_a_cluster_waits_for_its_own_port(restored, cluster, layout, wait_until, monkeypatch):
    monkeypatch.setattr("store.cluster._LOOK_SECONDS", 0.05)
    outage = Outage()
    with cluster(outage=outage) as url:
        port = layout.last_start()[1]
        with turn(layout):
            crash(layout, wait_until)
            other = socket.create_server(("127.0.0.1", port))
        with other:
            wait_until(lambda: f"taken its port, {port}" in (outage.reason or ""))
        wait_until(lambda: outage.reason is None)
        psycopg.connect(url).close()


@posix_only
def test_a_crash_in_mid_load_gives_no_file_the_facts_of_another(restored, cluster, layout, wait_until, monkeypatch):
    """A batch goes on after a quick restart, and the ids that it holds must not be given out again."""
    read = Reader.read

    def read_after_a_crash(*given):
        monkeypatch.undo()
        crash(layout, wait_until)
        with cluster():
            read(*given)

    with cluster() as url, closing(Database(url)) as database:
        migrate(database)
        with database.read() as connection:
            writer = connection.scalar(text("SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'"))
        psutil.Process(writer).suspend()  # it would save within 200 ms what no commit has waited for
        monkeypatch.setattr(Reader, "read", read_after_a_crash)
        for name in ("Первая", "Вторая"):
            Loader(database).load_bytes([(0, method(name).encode(), "bsl")])
        with database.read() as connection:
            query = "SELECT name FROM piece JOIN symbol ON piece_id = id WHERE strpos(body, name) > 0 ORDER BY id"
            assert connection.scalars(text(query)).all() == ["Первая", "Вторая"]


@posix_only
def test_a_stop_in_mid_recovery_does_not_wait_for_postgres_to_give_up(restored, cluster, layout, monkeypatch):
    monkeypatch.setattr("store.cluster.server._STUCK_SECONDS", 0.3)
    with cluster() as url, closing(psycopg.connect(url)) as connection:
        psutil.Process(connection.info.backend_pid).kill()
        while b"reinitializing" not in layout.log.read_bytes():  # the gap is a few milliseconds
            assert layout.pid_file.exists()
    assert b"could not signal for checkpoint" not in layout.log.read_bytes()


@posix_only
def test_a_stop_that_recovery_outlives_still_ends_postgres(restored, cluster, layout, monkeypatch):
    monkeypatch.setattr("store.cluster.server._STUCK_SECONDS", 0.3)
    monkeypatch.setattr("store.cluster.server._PATIENCE_SECONDS", 30)
    with cluster() as url, closing(psycopg.connect(url)) as connection:
        master = postmaster(layout)
        psutil.Process(connection.info.backend_pid).kill()
        while b"was interrupted" not in layout.log.read_bytes():
            assert layout.pid_file.exists()
    assert has_ended(master)


def test_a_start_on_a_full_disk_names_it(restored, cluster, layout, home, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (layout.data / "postgresql.auto.conf").write_text("no_such_setting = 1\n", encoding="ascii")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(StoreError, match="No space left on its disk: 0 MB"), cluster():
        pass
    monkeypatch.setattr(lifecycle, "passing_context", fail)
    with pytest.raises(RequestError, match=r"Cannot use the home .*No space left"):
        lifecycle.serve(Settings(home=home, port=0), [], on_demand=True)
