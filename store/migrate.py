"""Bringing a database's schema up to this release."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from store.database import Database, Lock, lock_until_commit
from store.errors import StoreError
from store.tables import SCHEMA, VIEW_SCHEMA

OLDEST_POSTGRESQL = 14


def migrate(database: Database, revision: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with database.write() as connection:
        _check_server(connection, database.name)
        lock_until_commit(connection, Lock.SCHEMA)  # two servers may start together
        # IF NOT EXISTS would ask for the right to create even where an administrator has made the schema.
        if connection.scalar(text("SELECT to_regnamespace(:name) IS NULL"), {"name": SCHEMA}):
            connection.execute(text(f"CREATE SCHEMA {SCHEMA}"))
        current = MigrationContext.configure(connection, opts={"version_table_schema": SCHEMA}).get_current_revision()
        if current is not None and current not in known:
            raise StoreError(
                f"The database {database.name} has schema {current}, from a newer Letopis. Upgrade Letopis."
            )
        if current not in ScriptDirectory.from_config(config).get_heads():  # views would pin the columns that they read
            connection.execute(text(f"DROP SCHEMA IF EXISTS {VIEW_SCHEMA} CASCADE"))
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def _check_server(connection: Connection, name: str) -> None:
    query = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')"
    major, encoding = connection.execute(text(query)).one()
    if major < OLDEST_POSTGRESQL:
        raise StoreError(f"The database {name} runs on PostgreSQL {major}. Use {OLDEST_POSTGRESQL} or later.")
    if encoding != "UTF8":
        raise StoreError(f"The database {name} has the encoding {encoding}. Create one with ENCODING 'UTF8'.")
