"""The tables as they stand after the last migration. docs/architecture.md explains their shapes."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Sequence,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

SCHEMA = "letopis"
VIEW_SCHEMA = "letopis_sql"  # made on first use, by store/views.py

metadata = MetaData()

# Byte order, so that neither answers nor the use of an index hang on the database's locale.
Key = Text(collation="C")

# The log and the content it names: the truth, which nothing can rebuild.

project = Table(
    "project",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("host", Key, nullable=False),
    Column("root", Key, nullable=False),
    Column("layout", Key, nullable=False),
    Column("position", BigInteger, nullable=False),  # of its last event
    UniqueConstraint("host", "root", "layout"),
)

event = Table(
    "event",
    metadata,
    Column("project_id", Integer, ForeignKey("project.id"), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("actor", Text, nullable=False),
    Column("kind", Key, nullable=False),
    Column("detail", JSONB, nullable=False),
    Index("ix_event_kind", "project_id", "kind", "position"),
)

event_file = Table(
    "event_file",
    metadata,
    Column("project_id", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("path", Key, primary_key=True),
    Column("blob_id", Integer, ForeignKey("blob.id"), index=True),  # null when the file is gone
    ForeignKeyConstraint(["project_id", "position"], ["event.project_id", "event.position"]),
    Index("ix_event_file_path", "project_id", "path", "position"),
)

edit = Table(
    "edit",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("host", Key, nullable=False),
    Column("actor", Text, nullable=False),
    Column("caller", Key, nullable=False),  # the actor's connection
    Column("tool", Key, nullable=False),
    Column("summary", Text, nullable=False),
    Column("undoes", Integer),
    Column("state", Key, nullable=False),  # accepted, applied, abandoned or conflict
    Column("unsettled", ARRAY(Integer), nullable=False),  # the projects in which it may be half written
    Index("ix_edit_unsettled", "id", postgresql_where=text("unsettled <> '{}'")),
)

edit_file = Table(
    "edit_file",
    metadata,
    Column("edit_id", Integer, ForeignKey("edit.id"), primary_key=True),
    Column("project_id", Integer, ForeignKey("project.id"), primary_key=True),
    Column("path", Key, primary_key=True),
    Column("before_blob_id", Integer, ForeignKey("blob.id"), index=True),  # null where there is no file
    Column("after_blob_id", Integer, ForeignKey("blob.id"), index=True),
)

# The files of the events that a prune kept behind its checkpoint. They are part of no tree.
earlier_file = Table(
    "earlier_file",
    metadata,
    Column("project_id", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("path", Key, primary_key=True),
    Column("before_blob_id", Integer, ForeignKey("blob.id"), index=True),
    Column("blob_id", Integer, ForeignKey("blob.id"), index=True),
    ForeignKeyConstraint(["project_id", "position"], ["event.project_id", "event.position"]),
)

blob = Table(
    "blob",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("hash", LargeBinary, nullable=False),  # SHA-256 of the file's bytes
    Column("content_id", Integer, ForeignKey("content.id"), nullable=False, index=True),
    Column("size", BigInteger, nullable=False),
    Column("spelling", JSONB),  # how the content's text turns back into those bytes
    Column("raw", LargeBinary),  # the bytes, deflated, where no spelling gives them back
    UniqueConstraint("hash", "content_id"),
)

content = Table(
    "content",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("hash", LargeBinary, nullable=False),  # SHA-256 of the text with no BOM and LF line ends, or of the bytes
    Column("nature", Key, nullable=False),
    Column("body", LargeBinary),  # deflated UTF-8, for text other than a module
    Column("piece_ids", ARRAY(Integer)),  # a module's pieces, in order
    UniqueConstraint("hash", "nature"),
)

piece = Table(
    "piece",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("body", Text, nullable=False),
)

# What an assistant has edited and not saved. It is in no tree.
unsaved_text = Table(
    "unsaved_text",
    metadata,
    Column("project_id", Integer, ForeignKey("project.id"), primary_key=True),
    Column("path", Key, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("base", Key, nullable=False),  # the hash of the file's text when the editing began
    Column("actor", Text, nullable=False),
    Column("body", Text, nullable=False),
)

document_version = Sequence("document_version", metadata=metadata)

# The last load into the configuration of an infobase or into one of its extensions. Hashes need no content kept.
infobase_load = Table(
    "infobase_load",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("host", Key, nullable=False),
    Column("infobase", Key, nullable=False),
    Column("extension", Key, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("branch", Text),
    UniqueConstraint("host", "infobase", "extension"),
)

loaded_file = Table(
    "loaded_file",
    metadata,
    Column("load_id", Integer, ForeignKey("infobase_load.id", ondelete="CASCADE"), primary_key=True),
    Column("is_converted", Boolean, primary_key=True),
    Column("path", Key, primary_key=True),
    Column("hash", LargeBinary),  # null where a load failed, or the file changed while it ran
)

# Caches of what the disk and git held, so that no file is read twice.

file_stamp = Table(
    "file_stamp",
    metadata,
    Column("project_id", Integer, primary_key=True),
    Column("path", Key, primary_key=True),
    Column("stamp", Key, nullable=False),
    Column("blob_id", Integer, nullable=False),
)

git_blob = Table(
    "git_blob",
    metadata,
    Column("oid", LargeBinary, primary_key=True),
    Column("syntax", Key, primary_key=True),
    Column("blob_id", Integer, nullable=False),
)

# Derived from the log. Only the projector writes these, and a rebuild empties them.

reader = Table("reader", metadata, Column("version", Integer, primary_key=True, autoincrement=False))

place = Table(
    "place",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("layout", Key, nullable=False),
    Column("path", Key, nullable=False),
    Column("role", Key, nullable=False),
    Column("source_path", Key, nullable=False),
    Column("source_key", Key, nullable=False, index=True),
    Column("owner", Key, nullable=False),
    Column("top_kind", Key, nullable=False),
    Column("top_key", Key, nullable=False),  # the folded name of the top-level object
    Column("module_type", Key),
    UniqueConstraint("layout", "path"),
    Index("ix_place_top", "top_kind", "top_key"),
)

tree = Table(
    "tree",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("project_id", Integer, nullable=False),
    Column("label", Key, nullable=False),
    Column("position", BigInteger, nullable=False),  # the last event that it reflects
    Column("removed_at", BigInteger, nullable=False),  # the last event that took a file out of it
    Column("detail", JSONB),  # of a past tree: the project's manifest then, and the files that git could not give
    Column("used_at", DateTime(timezone=True)),  # of a past tree: the least recently used is dropped first
    UniqueConstraint("project_id", "label"),
)

tree_file = Table(
    "tree_file",
    metadata,
    Column("tree_id", Integer, primary_key=True),
    Column("place_id", Integer, primary_key=True),
    Column("blob_id", Integer, nullable=False),
    Column("content_id", Integer, nullable=False),
    Column("position", BigInteger, nullable=False),  # the event that put it there
    Index("ix_tree_file_position", "tree_id", "position"),
    Index("ix_tree_file_content", "content_id", "tree_id"),
)

read_content = Table(
    "read_content",
    metadata,
    Column("content_id", Integer, primary_key=True, autoincrement=False),
)

read_piece = Table(
    "read_piece",
    metadata,
    Column("piece_id", Integer, primary_key=True, autoincrement=False),
    Column("address", BigInteger, nullable=False),  # of its first line in the text index
)

module = Table(
    "module",
    metadata,
    Column("content_id", Integer, primary_key=True, autoincrement=False),
    Column("line_count", Integer, nullable=False),
    Column("piece_ids", ARRAY(Integer), nullable=False),
    Column("lines_before", ARRAY(Integer), nullable=False),  # add to a line of the piece for a line of the module
    Column("spans", LargeBinary, nullable=False),  # the same with addresses, packed for the tree map
    Column("regions", JSONB, nullable=False),
)

symbol = Table(
    "symbol",
    metadata,
    Column("piece_id", Integer, primary_key=True),
    Column("ordinal", Integer, primary_key=True),
    Column("kind", Key, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False, index=True),
    Column("exported", Boolean, nullable=False),
    Column("is_async", Boolean, nullable=False),
    Column("first_line", Integer, nullable=False),
    Column("line", Integer, nullable=False),
    Column("last_line", Integer, nullable=False),
    Column("directives", ARRAY(Text), nullable=False),
    Column("interception", Key),
    Column("intercepted", Text),
    Column("parameters", JSONB, nullable=False),
    Column("summary", Text, nullable=False),  # the first paragraph of its comment
    Column("returns", Key),  # of a function, in the notation of a use's receiver
)

object_ = Table(
    "object",
    metadata,
    Column("content_id", Integer, primary_key=True),
    Column("ordinal", Integer, primary_key=True),  # 0 for the object that the file describes
    Column("parent", Integer),
    Column("kind", Key, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False, index=True),
    Column("uuid", Key),
    Column("synonym", JSONB, nullable=False),
    Column("comment", Text, nullable=False),
    Column("adopted", Boolean, nullable=False),
    Column("properties", JSONB, nullable=False),
)

# indexer/uses.py explains the kinds and the notation of receivers.
use = Table(
    "use",
    metadata,
    Column("key_id", BigInteger, nullable=False),  # of the folded name; numbers come first, and so need no padding
    Column("content_id", Integer),  # one of these two, and `line` counts within it
    Column("piece_id", Integer),
    Column("line", Integer, nullable=False),
    Column("col", Integer, nullable=False),
    Column("arguments", Integer),
    Column("name", Text, nullable=False),
    Column("kind", Key, nullable=False),
    Column("receiver", Key, nullable=False),
    Column("detail", Text),
    Index("ix_use_name", "key_id", "kind"),
    # A query by name says that the other column IS NULL: given these predicates, the planner would read a whole index.
    Index("ix_use_content", "content_id", postgresql_where=text("content_id IS NOT NULL")),
    Index("ix_use_piece", "piece_id", postgresql_where=text("piece_id IS NOT NULL")),
)

marker = Table(
    "marker",
    metadata,
    Column("content_id", Integer, index=True),  # one of these two, and `line` counts within it
    Column("piece_id", Integer, index=True),
    Column("kind", Key, nullable=False),
    Column("code", Key, nullable=False),
    Column("priority", Key, nullable=False),
    Column("line", Integer, nullable=False),
    Column("col", Integer, nullable=False),
    Column("message", Text, nullable=False),
)

# Unlike `marker`, it is filled after indexing, and holds what a piece's module may yet refute or suppress.
checked_piece = Table(
    "checked_piece",
    metadata,
    Column("piece_id", Integer, primary_key=True, autoincrement=False),
    Column("version", BigInteger, nullable=False),
    Column("markers", Text, nullable=False),  # JSON
)

text_batch = Table(
    "text_batch",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("words", Text, nullable=False),  # the folded words that no earlier batch had, one a line
    Column("word_ids", LargeBinary, nullable=False),
)

posting = Table(
    "posting",
    metadata,
    Column("word_id", BigInteger, nullable=False, index=True),
    Column("batch_id", Integer, nullable=False),
    Column("spelling", Key, nullable=False),
    Column("entries", LargeBinary, nullable=False),
)

revision = Table(
    "revision",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("project_id", Integer, nullable=False),
    Column("name", Key, nullable=False),  # a commit's id, or event:N where git does not hold the project
    Column("parents", ARRAY(Integer), nullable=False),
    Column("author", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("authored_at", DateTime(timezone=True), nullable=False),
    Column("committed_at", DateTime(timezone=True), nullable=False),
    Column(
        "rank", BigInteger, nullable=False
    ),  # its time in seconds, raised above its parents' where a clock was wrong
    Column("message", Text, nullable=False),
    Column("folder", Key),  # this and the layout say where the project stood; null where it did not exist
    Column("layout", Key),
    Column("is_cut", Boolean, nullable=False),  # a shallow clone lacks its parents
    Column("missing", Integer),  # how many of its modules git could not give; null until its changes are indexed
    UniqueConstraint("project_id", "name"),
    Index("ix_revision_incomplete", "project_id", postgresql_where=text("missing IS DISTINCT FROM 0")),
)

# A file that differs from every parent. A side with neither an oid nor a content lacks the file. A side with an oid
# alone is left to git: only modules are kept for every commit.
change = Table(
    "change",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    Column("project_id", Integer, nullable=False),
    Column("revision_id", Integer, nullable=False, index=True),
    Column("place_id", Integer, nullable=False),
    Column("oid", LargeBinary),
    Column("content_id", Integer),
    Column("parent_oids", ARRAY(LargeBinary), nullable=False),  # one for each parent, and one for a first commit
    Column("parent_content_ids", ARRAY(Integer), nullable=False),
    Index("ix_change_place", "place_id", "project_id"),
)

piece_change = Table(
    "piece_change",
    metadata,
    Column("change_id", Integer, nullable=False, index=True),
    Column("parent", Integer, nullable=False),  # from 1
    Column("piece_id", Integer, nullable=False, index=True),
    Column("delta", Integer, nullable=False),  # how many more times the module holds it than in that parent
)

_LOG = (project, event, event_file, earlier_file, edit, edit_file)
_KEPT = (*_LOG, blob, content, piece, unsaved_text, infobase_load, loaded_file, file_stamp, git_blob)
DERIVED = [table for table in metadata.tables.values() if table not in _KEPT]
