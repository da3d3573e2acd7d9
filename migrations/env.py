"""Alembic's entry point. `store.migrate` calls it inside a transaction that holds the schema lock."""

from alembic import context

from store.tables import SCHEMA, metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, version_table_schema=SCHEMA)
context.run_migrations()
