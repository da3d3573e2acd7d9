"""What a caller's SQL may and may not do, on the test's own cluster."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from indexer.errors import RequestError
from indexer.sql_access import run_query
from indexer.symbols.search import search_symbols
from indexer.workspace import Options, open_workspace
from store.database import Lock
from store.sandbox import SandboxOffError
from store.sandbox_guards import WITHDRAWAL
from tests.e2e.harness import wait_until
from tests.projects import ServedProject, make_project

MANUAL = (Path(__file__).parents[3] / "docs" / "sql.md").read_text(encoding="utf-8")
NAMES = "SELECT name FROM methods"


def project(folder, method="ОтправитьПисьмо"):
    return make_project(folder, {"CommonModules/М/Module.bsl": f"Процедура {method}() КонецПроцедуры"}, folder.name)


def ask(served, sql, rows=100, seconds=30):
    with served.family() as family:
        return run_query(served.workspace.database, family, None, sql, rows, seconds)


def as_owner(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module")
def pair(databases, tmp_path_factory):
    """Two unrelated projects in one database."""
    folder = tmp_path_factory.mktemp("sandbox")
    with databases.new() as url, open_workspace(Options(folder, url, wait_seconds=None)) as workspace:
        ours = ServedProject(workspace, project(folder / "Наш"))
        theirs = ServedProject(workspace, project(folder / "Чужой", "Тайна"))
        assert ask(theirs, NAMES).rows == [("Тайна",)]
        yield ours, theirs


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("DELETE FROM letopis.event", "syntax error"),
        ("WITH gone AS (DELETE FROM letopis.event RETURNING 1) SELECT * FROM gone", "permission denied"),
        ("SELECT 1 INTO copy", "INTO is not allowed"),
        ("SELECT 1; SELECT 2", "multiple commands"),
        ("SELECT 1) x(c0) UNION SELECT * FROM (SELECT 'x'", "syntax error"),
        ("SET statement_timeout = 0", "syntax error"),
        ("SET ROLE letopis", "syntax error"),
        ("COPY (SELECT 1) TO STDOUT", "syntax error"),
        ("SELECT * FROM attributes FOR UPDATE", "permission denied|read-only|cannot be applied"),
        ("SELECT body FROM letopis.piece", "permission denied for schema"),
        ("SELECT * FROM scope", "permission denied for table"),
        ("SELECT query_to_xml('SELECT * FROM scope', true, true, '')", "permission denied for table"),
        ("SELECT rolpassword FROM pg_authid", "permission denied"),
        ("SELECT pg_read_file('PG_VERSION')", "permission denied for function"),
        ("SELECT pg_ls_dir('.')", "permission denied for function"),
        ("SELECT lo_from_bytea(0, 'x')", "permission denied for function"),
        ("SELECT pg_logical_emit_message(false, 'a', 'b')", "permission denied for function"),
        ("SELECT set_config('role', 'letopis', false)", "permission denied for function"),
        ("SELECT set_config('statement_timeout', '0', false)", "permission denied for function"),
        (f"SELECT pg_advisory_lock({Lock.PROJECT}, 1)", "permission denied for function"),
        (f"SELECT pg_try_advisory_xact_lock_shared({Lock.DERIVED}, 0)", "permission denied for function"),
        ("SELECT " + ", ".join("1" * 51), "51 columns"),
    ],
)
def test_a_refusal_leaves_the_next_call_working(pair, sql, reason):
    with pytest.raises(RequestError, match=reason):
        ask(pair[0], sql)
    assert ask(pair[0], NAMES).rows == [("ОтправитьПисьмо",)]


def test_time_rows_and_size_are_limited(pair):
    ours, _ = pair
    # Each batch of rows alone would be in time.
    with pytest.raises(RequestError, match="longer than 1 s"):
        ask(ours, "SELECT pg_sleep(0.005) FROM generate_series(1, 1000)", rows=1000, seconds=1)
    endless = ask(ours, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n", rows=2)
    assert (endless.rows, endless.total) == ([("1",), ("2",)], None)
    wide = ask(ours, "SELECT repeat('я', 5000) FROM generate_series(1, 300)", rows=1000)
    assert (set(wide.rows), len(wide.rows), wide.total) == ({("я" * 2000 + "…",)}, 99, 300)
    assert ask(ours, "SELECT current_setting('temp_file_limit')").rows == [("2GB",)]


def test_another_project_stays_hidden_while_it_is_being_asked_about(pair):
    ours, theirs = pair
    url = ours.workspace.database.url
    sleeping = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(ask, theirs, "SELECT pg_sleep(600)")
        [(pid,)] = wait_until(lambda: as_owner(url, sleeping), "the other statement")
        assert ask(ours, "SELECT DISTINCT project FROM objects").rows == [("Наш",)]
        # A condition that ran before the view's own would fail on the other project's row.
        assert ask(ours, f"{NAMES} WHERE 1 / (name <> 'Тайна')::int = 1").rows == [("ОтправитьПисьмо",)]
        assert ask(ours, f"SELECT query FROM pg_stat_activity WHERE pid = {pid}").rows == [
            ("<insufficient privilege>",)
        ]
        assert ask(ours, "SELECT attname FROM pg_stats WHERE schemaname LIKE 'letopis%'").rows == []
        with pytest.raises(RequestError, match=r"member of the role|permission denied"):
            ask(ours, f"SELECT pg_cancel_backend({pid})")
        as_owner(url, f"SELECT pg_terminate_backend({pid})")
        with pytest.raises(RequestError):
            slow.result()
    assert ask(theirs, NAMES).rows == [("Тайна",)]


def test_no_login_outlives_its_statement_or_a_killed_server(pair):
    ours, _ = pair
    url, left = ours.workspace.database.url, f"letopis_sql_{secrets.token_hex(4)}"
    as_owner(url, f"CREATE ROLE {left} VALID UNTIL '2000-01-01'")
    as_owner(url, f"INSERT INTO letopis_sql.scope VALUES ('{left}', '', 1, NULL, '', '{{}}')")
    [(login,)] = ask(ours, "SELECT session_user").rows
    assert as_owner(url, f"SELECT rolname FROM pg_roles WHERE rolname IN ('{login}', '{left}')") == []
    assert as_owner(url, "SELECT * FROM letopis_sql.scope") == []


def test_views_outlast_a_rebuild_and_older_ones_are_replaced(pair):
    ours, _ = pair
    ours.workspace.rebuild()
    assert ask(ours, NAMES).rows == [("ОтправитьПисьмо",)]
    as_owner(ours.workspace.database.url, "DROP VIEW letopis_sql.methods; COMMENT ON SCHEMA letopis_sql IS 'older'")
    assert ask(ours, NAMES).rows == [("ОтправитьПисьмо",)]


def test_a_shared_database_keeps_its_rights_until_an_administrator_acts(serve, database_url, tmp_path):
    user = f"user_{secrets.token_hex(4)}"
    as_owner(database_url, f"DROP SCHEMA letopis CASCADE; CREATE ROLE {user} LOGIN PASSWORD 'p'")
    as_owner(database_url, f"GRANT CREATE ON DATABASE {make_url(database_url).database} TO {user}")
    url = make_url(database_url).set(username=user, password="p").render_as_string(hide_password=False)
    served = serve(project(tmp_path / "Наш"), url=url)
    with pytest.raises(SandboxOffError, match="cannot create roles"):
        ask(served, NAMES)
    as_owner(database_url, f"ALTER ROLE {user} CREATEROLE")
    with pytest.raises(SandboxOffError, match="every login of this database may use"):
        ask(served, NAMES)
    as_owner(database_url, WITHDRAWAL)
    with pytest.raises(SandboxOffError, match="temp_file_limit"):
        ask(served, NAMES)
    if int(as_owner(url, "SHOW server_version_num")[0][0]) < 150000:
        pytest.skip("PostgreSQL 14 needs a superuser")

    script = re.search(r"```pgsql\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert WITHDRAWAL in script
    as_owner(database_url, script.replace(" letopis", f" {user}"))
    project(tmp_path / "Наш", "Другая")  # the writer still has its locks
    assert ask(served, NAMES).rows == [("Другая",)]

    as_owner(database_url, "CREATE TABLE public.pay (sum int); GRANT SELECT ON public.pay TO PUBLIC")
    with pytest.raises(SandboxOffError, match=r"public\.pay"):
        ask(served, NAMES)
    as_owner(database_url, "DROP TABLE public.pay; CREATE FUNCTION public.peek() RETURNS int SECURITY DEFINER RETURN 1")
    with pytest.raises(SandboxOffError, match="peek"):
        ask(served, NAMES)


def test_a_superuser_withdraws_nothing_from_other_programs(serve, database_url, tmp_path):
    as_owner(database_url, "CREATE TABLE public.other (id int)")
    with pytest.raises(SandboxOffError, match="every login"):
        ask(serve(project(tmp_path / "Наш"), url=database_url), NAMES)
    is_open = "SELECT has_function_privilege('public', 'pg_advisory_lock(int, int)', 'EXECUTE')"
    assert as_owner(database_url, is_open) == [(True,)]


def test_the_locale_changes_neither_stems_nor_folding(databases, database_url, tmp_path):
    with psycopg.connect(database_url) as connection:
        found = connection.execute("SELECT collctype FROM pg_collation WHERE collctype ILIKE '%.utf%8'").fetchone()
    if found is None:
        pytest.skip("The system has no UTF-8 locale")
    with (
        databases.new(f"TEMPLATE template0 ENCODING 'UTF8' LOCALE '{found[0]}'") as url,
        open_workspace(Options(tmp_path, url, wait_seconds=None)) as workspace,
    ):
        served = ServedProject(workspace, project(tmp_path / "Наш"))
        assert ask(served, "SELECT fold(name), fold('ЁЖ Ab') FROM methods").rows == [("отправитьписьмо", "ёж ab")]
        with served.family() as family:
            [found], _ = search_symbols(family, "ОТПРАВКА ПИСЬМА", "all", 5, 0)
        assert found.entry.name == "ОтправитьПисьмо"
