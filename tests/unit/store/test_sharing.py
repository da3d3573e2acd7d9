"""A database that others change or stop under a running server."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest
from sqlalchemy import make_url, text

from api.call import Service
from api.dispatch import run_tool
from indexer.ingest import projector, reading
from indexer.workspace import Options, open_workspace
from store.cluster import users
from store.cluster.layout import Layout
from store.database import Database, Lock
from store.errors import StoreError
from store.migrate import migrate
from tests.e2e.harness import wait_until
from tests.projects import ServedProject, make_project, write_files
from tests.unit.edits.disk import assert_index_equals_disk
from tests.unit.ingest.test_restart import spy

MODULE = "CommonModules/Счёт/Module.bsl"
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


def test_a_newer_reader_stops_every_write_of_a_running_server(new_workspace, database_url, monkeypatch):
    old = new_workspace(database_url).database
    monkeypatch.setattr(projector, "READER_VERSION", reading.READER_VERSION + 1)
    new_workspace(database_url)
    for opening in (old.write(), old.writer_of(1), old.deriving(Lock.SNAPSHOT, 1), old.read()):
        with pytest.raises(StoreError, match=r"A newer Letopis .* Upgrade and restart"), opening:
            pass
    with pytest.raises(StoreError, match="A newer Letopis"):
        projector.drop_derived(old)


def test_a_migration_waits_for_an_older_servers_writer(databases):
    with databases.new("") as url, closing(Database(url)) as database, ThreadPoolExecutor(1) as pool:

        def is_waiting():
            with database.read() as connection:
                return connection.scalar(text(WAITING))

        migrate(database, "0001")
        with database.writer_of(1):
            migrated = pool.submit(migrate, database)
            wait_until(lambda: is_waiting() or migrated.done(), "the migration to begin")
            assert not migrated.done()
        assert migrated.result() != "0001"


def test_a_teammates_clone_is_not_parsed_again(serve, database_url, tmp_path, monkeypatch):
    code = "Процедура А()\nКонецПроцедуры\n"
    assert_index_equals_disk(serve(make_project(tmp_path / "a", {MODULE: code}), url=database_url))
    parsed = spy(monkeypatch, reading, "parse_piece")
    root = make_project(tmp_path / "b", {MODULE: code.replace("\n", "\r\n")})
    assert_index_equals_disk(serve(root, url=database_url, machine_name="other"))
    assert parsed == []


@pytest.mark.parametrize(
    ("rights", "is_migrated", "step"),
    [
        ("REVOKE CONNECT ON DATABASE {database} FROM PUBLIC", False, "Grant its user CONNECT"),
        ("SELECT 1", False, "Grant its user CREATE"),
        ("GRANT CREATE ON DATABASE {database} TO {role}", True, "Grant it the role letopis"),
        ("GRANT USAGE ON SCHEMA letopis TO {role}", True, "the role that owns the schema"),
    ],
)
def test_a_missing_right_is_one_line(databases, new_workspace, rights, is_migrated, step):
    with databases.new("TEMPLATE migrated" if is_migrated else "") as url, closing(Database(url)) as database:
        role = f"guest_{make_url(url).database}"
        with database.write() as connection:
            connection.execute(text(f"CREATE ROLE {role} LOGIN PASSWORD 'secret'"))
            connection.execute(text(rights.format(database=make_url(url).database, role=role)))
        with pytest.raises(StoreError, match=step) as caught:
            new_workspace(make_url(url).set(username=role, password="secret").render_as_string(hide_password=False))
        assert "secret" not in str(caught.value)
        assert "\n" not in str(caught.value)


@pytest.mark.parametrize("owner_begins", [True, False])
def test_a_teammates_migration_leaves_the_tables_to_their_owner(databases, owner_begins):
    owners = "SELECT DISTINCT relowner::regrole::text FROM pg_class WHERE relnamespace = 'letopis'::regnamespace"
    with databases.new("") as url, closing(Database(url)) as database:
        owner, teammate = (f"{role}_{make_url(url).database}" for role in ("owner", "teammate"))
        with database.write() as connection:
            connection.execute(text(f"CREATE ROLE {owner} LOGIN PASSWORD 'secret'"))
            connection.execute(text(f"CREATE ROLE {teammate} LOGIN PASSWORD 'secret' IN ROLE {owner}"))
            connection.execute(text(f"CREATE SCHEMA letopis AUTHORIZATION {owner}"))
        for role, revision in ((owner if owner_begins else teammate, "0001"), (teammate, "head")):
            login = make_url(url).set(username=role, password="secret").render_as_string(hide_password=False)
            with closing(Database(login)) as theirs:
                migrate(theirs, revision)
        with database.read() as connection:
            assert connection.scalars(text(owners)).all() == [owner]


def test_a_killed_postgresql_comes_back_and_nothing_is_lost(tmp_path):
    root, layout = make_project(tmp_path / "p", {MODULE: "// 0\n"}), Layout(tmp_path / "postgres")
    with open_workspace(Options(tmp_path, wait_seconds=None)) as workspace, ThreadPoolExecutor(1) as pool:
        served, written, failures, done = ServedProject(workspace, root), [], [], threading.Event()

        def call(tool, **arguments):
            return run_tool(Service(lambda: workspace, None), tool, {"projectName": "Проба", **arguments})

        def write():
            while not done.wait(0.05):
                line = f"// {len(written) + len(failures) + 1}"
                reply = call("write_module_source", modulePath=MODULE, mode="append", source=line)
                failures.append(reply.text) if reply.is_error else written.append(line)

        writing = pool.submit(write)
        try:
            wait_until(lambda: len(written) > 1, "some edits")
            with users.turn(layout):  # which keeps it down
                postmaster = psutil.Process(int(layout.pid_file.read_text().split()[0]))
                for process in (postmaster, *postmaster.children()):
                    process.kill()
                wait_until(lambda: len(failures) > 1, "edits to fail")
                write_files(root / "src", {"CommonModules/Новый/Module.bsl": "Тем = Временем;\n"})
                failures.append(call("list_modules").text)
                count = len(written)
            wait_until(lambda: len(written) > count, "edits to work again")
        finally:
            done.set()
        writing.result()
        assert [each for each in failures if "Cannot use the database" not in each] == []
        assert_index_equals_disk(served)
        assert (root / "src" / MODULE).read_text(encoding="utf-8").splitlines() == ["// 0", *written]
        assert "Новый" in call("search_in_code", query="ременем").text
