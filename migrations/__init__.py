"""Alembic revisions. They ship in the wheel and run at start."""
