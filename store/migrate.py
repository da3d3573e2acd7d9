"""Bringing a database's schema up to this release."""

from importlib.resources import files

from sqlalchemy import Connection, text

from store.database import Database, Lock, lock_until_commit
from store.errors import StoreError
from store.tables import SCHEMA, VIEW_SCHEMA

OLDEST_POSTGRESQL = 14

# A new table must belong to the role that a team shares, and not to whoever starts the new release first.
_AS_OWNER = f"""
    SELECT set_config('role', pg_get_userbyid(coalesce(relowner, nspowner)), true)
    FROM pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid AND relname = 'alembic_version'
    WHERE nspname = '{SCHEMA}' AND pg_has_role(coalesce(relowner, nspowner), 'USAGE')"""


def migrate(database: Database, revision: str = "head") -> str:
    """Returns the revision that the schema then has."""
    wanted = _revisions()[-1] if revision == "head" else revision

    def current(connection: Connection) -> str | None:
        lock_until_commit(connection, Lock.SCHEMA)  # two servers may start together
        return known_revision(connection, database.name)

    def upgrade(connection: Connection) -> None:
        if (found := current(connection)) == wanted:
            return
        if found is not None:  # older servers' writes end first, and their next ones see the new version
            connection.execute(text("LOCK TABLE alembic_version"))
        # IF NOT EXISTS would ask for the right to create even where an administrator has made the schema.
        if connection.scalar(text("SELECT to_regnamespace(:name) IS NULL"), {"name": SCHEMA}):
            connection.execute(text(f"CREATE SCHEMA {SCHEMA}"))
        connection.execute(text(f"DROP SCHEMA IF EXISTS {VIEW_SCHEMA} CASCADE"))  # views pin the columns that they read
        connection.execute(text(_AS_OWNER))
        _run_alembic(connection, wanted)

    with database.write() as connection:
        check_server(connection, database.name)
        is_behind = current(connection) != wanted
    if is_behind:
        database.alone(upgrade)
    return wanted


def latest_revision() -> str:
    return _revisions()[-1]


def known_revision(connection: Connection, name: str) -> str | None:
    """The schema's, or None where there is no schema yet. Raises if a newer release has made it."""
    table = f"{SCHEMA}.alembic_version"
    if connection.scalar(text("SELECT to_regclass(:table) IS NULL"), {"table": table}):
        return None
    found: str | None = connection.scalar(text(f"SELECT version_num FROM {table}"))
    if found not in {None, *_revisions()}:
        raise StoreError(f"The database {name} has schema {found}, from a newer Letopis. Upgrade Letopis.")
    return found


def _revisions() -> list[str]:
    """In order. The name of each one's file starts with it."""
    names = (file.name for file in (files("migrations") / "versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name[0].isdigit() and name.endswith(".py"))


def _run_alembic(connection: Connection, revision: str) -> None:
    from alembic import command  # it holds 10 MB, and most starts have nothing to migrate
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)


def check_server(connection: Connection, name: str) -> None:
    query = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')"
    major, encoding = connection.execute(text(query)).one()
    if major < OLDEST_POSTGRESQL:
        raise StoreError(f"The database {name} runs on PostgreSQL {major}. Use {OLDEST_POSTGRESQL} or later.")
    if encoding != "UTF8":
        raise StoreError(f"The database {name} has the encoding {encoding}. Create one with ENCODING 'UTF8'.")
    query = "SELECT has_schema_privilege(oid, 'USAGE'), nspowner::regrole FROM pg_namespace WHERE nspname = :name"
    for may_use, owner in connection.execute(text(query), {"name": SCHEMA}):
        if not may_use:
            raise StoreError(f"The user of {name} may not use the schema {SCHEMA}. Grant it the role {owner}.")
