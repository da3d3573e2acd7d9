"""The schema, and the databases that can hold it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from indexer.navigation.modules import find_module, list_modules
from indexer.search.code_search import Query, search_code
from store import tables, uses
from store.database import Database
from store.errors import StoreError
from store.migrate import latest_revision, migrate
from tests.projects import make_project, write_files

# Alembic's comparison passes over primary keys, collations and identities.
CATALOGUE = """
    SELECT concat_ws(' ', table_name, ordinal_position, column_name, udt_name, collation_name, is_identity)
    FROM information_schema.columns WHERE table_schema = 'letopis' AND table_name <> 'alembic_version'
    UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'letopis' AND tablename <> 'alembic_version'"""


def test_migrations_give_the_declared_tables(database, databases):
    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, tables.metadata) == []
        migrated = set(connection.scalars(text(CATALOGUE)))
    with databases.new("") as url, closing(Database(url)) as empty, empty.write() as connection:
        connection.execute(text(f"CREATE SCHEMA {tables.SCHEMA}"))
        tables.metadata.create_all(connection)
        assert set(connection.scalars(text(CATALOGUE))) == migrated


def test_a_use_is_found_by_its_name_after_the_migration_to_hashes(databases):
    old = "INSERT INTO use VALUES (NULL, 7, 'ёмкость', 'Ёмкость', 2, 5, 'value_call', 'склад', 1, NULL)"
    with databases.new("") as url, closing(Database(url)) as database:
        migrate(database, "0005")
        with database.write() as connection:
            connection.execute(text(old))
        migrate(database)
        with database.read() as connection:
            found = uses.piece_uses(connection, ["ёмкость", "емкость"], ["value_call"])
    assert found == [(7, "ёмкость", "Ёмкость", 2, 5, "value_call", "склад", 1, None)]


def test_the_last_file_is_alembics_head():
    assert ScriptDirectory(str(files("migrations"))).get_heads() == [latest_revision()]


def test_a_start_waits_for_another_that_migrates(databases):
    with databases.new("") as url, closing(Database(url)) as database:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(migrate, [database] * 3))
        with database.read() as connection:
            assert connection.scalar(text("SELECT count(*) FROM alembic_version")) == 1


def test_a_newer_schema_is_refused(database):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match=r"schema 9999, from a newer Letopis\. Upgrade"):
        migrate(database)


@pytest.mark.parametrize("encoding", ["WIN1251", "SQL_ASCII"])
def test_another_encoding_is_refused(databases, new_workspace, encoding):
    with (
        databases.new(f"TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'") as url,
        pytest.raises(StoreError, match=f"encoding {encoding}. Create one with ENCODING 'UTF8'"),
    ):
        new_workspace(url)


@pytest.mark.parametrize(
    "locale", ["LOCALE 'C'", "LOCALE_PROVIDER icu ICU_LOCALE 'ru'", "LOCALE_PROVIDER icu ICU_LOCALE 'tr'"]
)
def test_answers_do_not_hang_on_the_locale(databases, database, serve, tmp_path, locale):
    with database.read() as connection:
        has_icu = "current_setting('server_version_num')::int >= 150000 AND bool_or(collprovider = 'i')"
        if "icu" in locale and not connection.scalar(text(f"SELECT {has_icu} FROM pg_collation")):
            pytest.skip("this PostgreSQL has no ICU locales")
    names = ["ITEM", "item2", "Item_1", "еда", "Ящик", "Ёж"]
    root = make_project(tmp_path / "p", {f"CommonModules/{name}/Module.bsl": f"{name} = 1;" for name in names})
    with databases.new(f"TEMPLATE template0 ENCODING 'UTF8' {locale}") as url:
        served = serve(root, url=url)
        with served.view() as view:
            assert [each.owner.split(".")[1] for each in list_modules(view, None, None, "", 10, 0)[0]] == names
            assert find_module(view, "commonmodules/ёЖ/module.bsl").path == "CommonModules/Ёж/Module.bsl"
            found = [search_code(view, Query(word), want="count", limit=0).total_lines for word in ("item", "яЩИК")]
            assert found == [3, 1]
        write_files(root, {"src/CommonModules/ITEM/Module.bsl": None})
        (root / "src/CommonModules/ITEM").rmdir()
        with served.view() as view:
            assert list_modules(view, None, None, "", 10, 0)[1] == len(names) - 1
        served.workspace.projects.stop()
