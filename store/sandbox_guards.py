"""What PostgreSQL lets every login do, and a caller's SQL must not."""

from sqlalchemy import Connection, text

from store.bulk import run_script
from store.database import Lock, lock_until_commit
from store.tables import SCHEMA, VIEW_SCHEMA
from store.views import VIEWS

# Even in a read-only transaction these take locks, change settings and roles, or write to the disk.
_OPEN_TO_ALL = "pg_(try_)?advisory|set_config|lo_|lowrite|pg_logical_emit_message|pg_export_snapshot|pg_notify"
_CLOSED_BY_DEFAULT = "pg_read_(binary_)?file$|pg_ls_|pg_stat_file"
_SYSTEM = "('pg_catalog', 'information_schema')"

# docs/sql.md gives administrators the same statement.
WITHDRAWAL = f"""\
DO $$ DECLARE f regprocedure; BEGIN
  FOR f IN SELECT oid FROM pg_proc
    WHERE pronamespace = 'pg_catalog'::regnamespace AND has_function_privilege('public', oid, 'EXECUTE')
      AND proname ~ '^({_OPEN_TO_ALL})'
  LOOP
    EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', f);
    EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO %s', f,
      (SELECT nspowner::regrole FROM pg_namespace WHERE nspname = '{SCHEMA}'));
  END LOOP;
END $$;"""


def openings(connection: Connection) -> list[str]:
    """The functions and tables through which a new login could do more than read the views."""
    query = f"""
        SELECT p.oid::regproc::text FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
        WHERE CASE WHEN n.nspname IN {_SYSTEM} THEN p.proname ~ '^({_OPEN_TO_ALL}|{_CLOSED_BY_DEFAULT})'
                   ELSE p.prosecdef OR p.provolatile = 'v' AND p.prorettype <> 'internal'::regtype
                        AND p.prolang IN (SELECT oid FROM pg_language WHERE NOT lanpltrusted) END
          AND has_function_privilege('public', p.oid, 'EXECUTE') AND has_schema_privilege('public', n.oid, 'USAGE')
        UNION
        SELECT n.nspname || '.' || c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE n.nspname NOT IN {_SYSTEM} AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
          AND NOT (n.nspname = '{VIEW_SCHEMA}' AND c.relname = ANY(:views))
          AND has_any_column_privilege('public', c.oid, 'SELECT') AND has_schema_privilege('public', n.oid, 'USAGE')
        ORDER BY 1"""
    return list(connection.scalars(text(query), {"views": list(VIEWS)}))


def close_openings(connection: Connection) -> list[str]:
    """Withdraw the functions where we may and nobody else would miss them. Returns what stays open."""
    found = openings(connection)
    if not found or not _is_ours_alone(connection):
        return found
    lock_until_commit(connection, Lock.SCHEMA)
    run_script(connection, WITHDRAWAL)
    return openings(connection)


def _is_ours_alone(connection: Connection) -> bool:
    query = f"""
        WITH other AS (
            SELECT oid FROM pg_namespace
            WHERE nspname !~ '^pg_' AND nspname NOT IN ('information_schema', '{SCHEMA}', '{VIEW_SCHEMA}'))
        SELECT current_setting('is_superuser')::bool
           AND NOT EXISTS (SELECT FROM pg_class WHERE relnamespace IN (SELECT oid FROM other))
           AND NOT EXISTS (SELECT FROM pg_proc WHERE pronamespace IN (SELECT oid FROM other))
           AND NOT EXISTS (SELECT FROM pg_namespace, aclexplode(nspacl) granted
                           WHERE nspname = '{SCHEMA}' AND granted.grantee <> nspowner)"""
    return bool(connection.scalar(text(query)))
