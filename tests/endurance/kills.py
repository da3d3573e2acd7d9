"""SIGKILL at random moments of indexing, editing and migrating. Each round returns what it met, for the tally."""

import shutil
from contextlib import closing, suppress

import psycopg
from alembic.script import ScriptDirectory
from sqlalchemy import text

import migrations
from store import tables
from store.cluster import private_cluster
from store.cluster.data_folder import ROLE, password
from store.database import Database, Lock
from store.migrate import migrate
from tests.endurance.editing import Attempt
from tests.endurance.project import files_in
from tests.endurance.rig import VICTIMS, pause, wait_for

_LARGE_LOADS = 0.08  # of the rounds of indexing
_HELD = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND classid = %s"


def while_editing(rig, oracle, random):
    victim = random.choice(VICTIMS)
    processes, attempt = rig.aim(victim, random), Attempt(rig, oracle)
    attempt.wait_for_a_moment(random)
    moment = attempt.moment
    was_hit = rig.kill(processes)
    attempt.join()
    notes = []
    if not rig.is_running:
        files = {path: data for path, data in files_in(rig.project.root).items() if ".letopis" not in path}
        notes += [] if files in (attempt.before, attempt.edit.result(attempt.before)) else ["left half written"]
    rig.start()
    return [victim if was_hit else "missed", moment, attempt.judge(), *notes]


def while_indexing(rig, oracle, random, victim=None):
    project, is_large = rig.project, victim == "worker" or random.random() < _LARGE_LOADS
    victim = victim or random.choice(VICTIMS)
    added = project.new_modules(60, 150) if is_large else project.new_modules(15, 3)
    with closing(_probe(rig)) as probe:
        processes = rig.aim(victim, random)
        project.save(added | project.some_saves())
        wait_for(lambda: _is_busy(probe), "the indexing", 0.003)
        pause(random, *((0.5, 8) if is_large else (0.01, 0.4)))
        processes = rig.aim(victim, random) if is_large else processes
        moment = "at work" if _is_busy(probe) else "just after"
        was_hit = rig.kill(processes)
    oracle.judge(rig.start())
    project.remove(added)
    oracle.wait_for_answers(rig)
    return [victim if was_hit else "missed", "large load" if is_large else "saves", moment]


def while_migrating(rig, oracle, random):
    """The start after an upgrade, or the very first."""
    victim, (kind, set_back) = random.choice(VICTIMS), random.choice(list(_PASTS.items()))
    if set_back:
        with private_cluster(rig.home) as url, closing(Database(url)) as database:
            rig.process.terminate()
            rig.process.wait()
            set_back(database, random)
    else:
        rig.stop()
        shutil.rmtree(rig.layout.root)
    rig.news()
    rig.start()
    if not set_back and victim in ("server", "everything"):
        wait_for(lambda: any(rig.layout.root.glob("new-*")), "initdb")
        pause(random, 0.1, 4)
        moment, was_hit = "in the first seconds", rig.kill(rig.aim(victim, random))
    else:
        with closing(wait_for(lambda: _probe(rig), "PostgreSQL", 0.005)) as probe:
            wait_for(lambda: _is_migrating(probe) or "serves MCP" in rig.news(), "the migration", 0.003)
            pause(random, 0.001, 0.5)
            processes = rig.aim(victim, random)
            moment, was_hit = "in the migration" if _is_migrating(probe) else "just after", rig.kill(processes)
    oracle.judge(rig.start())
    return [victim if was_hit else "missed", kind, moment]


def _probe(rig):
    """A connection that is no victim: locks show in every database."""
    with suppress(psycopg.Error, OSError):
        lines = rig.layout.pid_file.read_text(encoding="utf-8").split("\n")
        if any(line.strip() == "ready" for line in lines):
            login = {"user": ROLE, "password": password(rig.layout), "sslmode": "disable"}
            return psycopg.connect(host="127.0.0.1", port=lines[3], dbname="postgres", autocommit=True, **login)
    return None


def _is_busy(probe):
    """A pass holds its project's lock."""
    return probe.execute(_HELD, [int(Lock.PROJECT)]).fetchone()


def _is_migrating(probe):
    return probe.execute(_HELD, [int(Lock.DERIVED)]).fetchone()


def _empty(database, random):
    with database.write() as connection:
        connection.execute(text("DROP SCHEMA IF EXISTS letopis, letopis_sql CASCADE"))


def _older_schema(database, random):
    """With the log and the content that it has now."""
    older = [script.revision for script in ScriptDirectory(migrations.__path__[0]).walk_revisions()][1:]
    with database.write() as connection:
        connection.execute(text("DROP SCHEMA IF EXISTS letopis_sql CASCADE; ALTER SCHEMA letopis RENAME TO newer"))
    migrate(database, random.choice(older))
    columns = "SELECT column_name FROM information_schema.columns WHERE (table_schema, table_name) = ('letopis', :name)"
    with database.write() as connection:
        for name in (table.name for table in tables.metadata.sorted_tables if table not in tables.DERIVED):
            if names := connection.scalars(text(columns), {"name": name}).all():
                listed = ", ".join(names)
                connection.execute(text(f"INSERT INTO {name} ({listed}) SELECT {listed} FROM newer.{name}"))
            if "id" in names:
                connection.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}"))
        connection.execute(text("DROP SCHEMA newer CASCADE"))


def _older_reader(database, random):
    with database.write() as connection:
        connection.execute(text("UPDATE reader SET version = version - 1"))


_PASTS = {"no cluster": None, "no schema": _empty, "older schema": _older_schema, "older reader": _older_reader}
