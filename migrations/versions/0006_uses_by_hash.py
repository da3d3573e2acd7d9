"""A use spelled its name twice, as written and folded. A hash now stands for the second."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("ALTER TABLE use RENAME TO spelled_use")
    op.execute("""
        CREATE TABLE use (
            key_id BIGINT NOT NULL,
            content_id INTEGER,
            piece_id INTEGER,
            line INTEGER NOT NULL,
            col INTEGER NOT NULL,
            arguments INTEGER,
            name TEXT NOT NULL,
            kind TEXT COLLATE "C" NOT NULL,
            receiver TEXT COLLATE "C" NOT NULL,
            detail TEXT
        )""")
    op.execute("""
        INSERT INTO use
        SELECT ('x' || encode(substr(sha256(convert_to(name_key, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint,
               content_id, piece_id, line, col, arguments, name, kind, receiver, detail
        FROM spelled_use""")
    op.execute("DROP TABLE spelled_use")
    op.execute("CREATE INDEX ix_use_name ON use (key_id, kind)")
    op.execute("CREATE INDEX ix_use_content ON use (content_id) WHERE content_id IS NOT NULL")
    op.execute("CREATE INDEX ix_use_piece ON use (piece_id) WHERE piece_id IS NOT NULL")
    op.execute("ANALYZE use")
