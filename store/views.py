"""The views that a caller's SQL reads. Their names and columns are public: docs/sql.md describes them.

Anybody may select from them, but each shows only the trees that the table `scope` lists for the session's login.
None reads the table `tree`, at which a rebuild waits for the call's own transaction.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from psycopg.sql import Literal
from sqlalchemy import Connection, text

from store.bulk import run_script
from store.database import Lock, lock_until_commit
from store.keys import key_id_in_sql
from store.tables import VIEW_SCHEMA


class Words(NamedTuple):
    """What the views must be told about 1C. A spelling is a receiver with `%` in place of an object's folded name."""

    attribute_kinds: Sequence[str]
    own_receivers: Sequence[str]  # that mean the module itself
    module_spellings: Sequence[tuple[str, str, str]]  # kind of object, type of module, spelling
    object_spellings: Sequence[tuple[str, str]]  # kind of object, and the receiver of its name
    member_spellings: Sequence[tuple[str, str]]  # kind of object, and the spelling that its members follow
    public_regions: Sequence[str]  # folded, like the next two
    deprecated_regions: Sequence[str]
    deprecated_comment: str  # a pattern with no letter in brackets


_CYRILLIC_CAPITALS = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЇЄҐЎӘҒҚҢӨҰҮҺ"

# Designer lists forms and templates in their owner's file as well, without a uuid.
DESCRIBED = """
    JOIN object o ON o.content_id = f.content_id AND (o.ordinal = 0 OR o.uuid IS NOT NULL)
    LEFT JOIN object up ON up.content_id = o.content_id AND up.ordinal = o.parent AND up.ordinal > 0"""
PARENT_NAME = """CASE
    WHEN o.ordinal = 0 THEN substring(f.owner FROM '^(.+)[.][^.]+[.][^.]+$')
    WHEN f.top_kind <> 'Configuration' THEN f.owner || coalesce('.' || up.kind || '.' || up.name, '') END"""
FULL_NAME = f"""CASE
    WHEN o.ordinal = 0 THEN f.owner ELSE coalesce({PARENT_NAME} || '.', '') || o.kind || '.' || o.name END"""

_FILES = """(
    SELECT s.project, s.tree_id, s.base_tree_id, s.language, t.content_id,
           p.role, p.source_path, p.source_key, p.owner, p.top_kind, p.top_key, p.module_type
    FROM scope s JOIN tree_file t ON t.tree_id = s.tree_id JOIN place p ON p.id = t.place_id
    WHERE s.login = session_user)"""
_PIECES = f"""(
    SELECT f.*, m.regions, piece.id AS piece_id, piece.before
    FROM {_FILES} f JOIN module m USING (content_id), unnest(m.piece_ids, m.lines_before) piece(id, before)
    WHERE f.role = 'module')"""
_OBJECTS = f"""(
    SELECT f.*, o.kind, o.name, o.name_key, o.ordinal, o.uuid, o.comment, o.adopted, o.properties,
           o.synonym AS synonyms, o.synonym ->> f.language AS synonym, up.kind AS up_kind, up.name_key AS up_key,
           {PARENT_NAME} AS parent, {FULL_NAME} AS full_name
    FROM {_FILES} f {DESCRIBED} WHERE f.role = 'descriptor')"""
_METHOD_AT = """(
    SELECT y.name COLLATE "C" FROM symbol y
    WHERE y.piece_id = u.piece_id AND y.kind <> 'Variable' AND u.own_line BETWEEN y.first_line AND y.last_line
    ORDER BY y.ordinal LIMIT 1)"""
_REGIONS = """
    FROM jsonb_array_elements_text(jsonb_path_query_array(
        f.regions, 'strict $[*] ? (@[1] <= $line && @[2] >= $line)[0]', jsonb_build_object('line', f.before + y.line)
    )) region"""


def _placed(table: str, columns: str, condition: str = "true") -> str:
    """Rows that hang off a piece or a whole file, each with its file and its line there."""
    where = "f.project, f.tree_id, f.base_tree_id, f.source_path, f.source_key, f.owner"
    return f"""(
        SELECT {where}, x.piece_id, x.line AS own_line, x.line + f.before AS line, x.col, {columns}
        FROM {_PIECES} f JOIN {table} x USING (piece_id) WHERE {condition}
        UNION ALL
        SELECT {where}, NULL, x.line, x.line, x.col, {columns}
        FROM {_FILES} f JOIN {table} x USING (content_id) WHERE {condition})"""


def _uses(*kinds: str) -> str:
    receiver = """CASE WHEN x.receiver LIKE '~%' THEN substr(x.receiver, strpos(x.receiver, '|') + 1)
                       ELSE replace(x.receiver, '<Global>.', '') END AS receiver"""
    # EDT keeps a snapshot of the base's form beside an adopted one.
    condition = f"x.kind IN {_list(kinds)} AND NOT (f.role = 'other' AND f.source_key LIKE '%/baseform/%')"
    return _placed("use", f"x.kind, x.name, x.key_id, x.arguments, x.detail, {receiver}", condition)


def _list(values: Iterable[str]) -> str:
    return f"({', '.join(Literal(value).as_string() for value in values)})"


def _values(rows: Iterable[Iterable[str]]) -> str:
    return f"(VALUES {', '.join(map(_list, rows))})"


def _in_any_case(pattern: str) -> str:
    """The operator ~* would ask the locale."""
    return _list(["".join(f"[{each}{each.upper()}]" if each.isalpha() else each for each in pattern)])


def _in_region(names: Iterable[str]) -> str:
    pattern = _in_any_case(f"^({'|'.join(names)})$")
    return f'EXISTS (SELECT {_REGIONS} WHERE region COLLATE "C" ~ {pattern})'


def _fold() -> str:
    """Under the locale C, `lower` knows only ASCII. `translate` is many times slower than this."""
    value = 'lower($1 COLLATE "C")'
    for letter in _CYRILLIC_CAPITALS:
        value = f"replace({value}, '{letter}', '{letter.lower()}')"
    return value


def _objects(words: Words) -> str:
    return f"""
        SELECT project, full_name, kind, name COLLATE "C", parent, synonym COLLATE "C", synonyms, comment COLLATE "C",
               uuid, adopted AS is_adopted, properties, source_path AS path
        FROM {_OBJECTS} o WHERE kind NOT IN {_list(words.attribute_kinds)}"""


def _attributes(words: Words) -> str:
    types = "coalesce(properties -> 'type', '[]') || coalesce(properties -> 'extendedType', '[]')"
    return f"""
        SELECT project, full_name, kind, name COLLATE "C", parent, owner AS object,
               ARRAY(SELECT jsonb_array_elements_text({types})) COLLATE "C" AS types,
               synonym COLLATE "C", synonyms, comment COLLATE "C", uuid, adopted AS is_adopted, properties
        FROM {_OBJECTS} o WHERE kind IN {_list(words.attribute_kinds)}"""


def _modules(_: Words) -> str:
    return f"""
        SELECT DISTINCT ON (f.project, f.source_path)  -- Module.bsl stands for a Module.bin left beside it
               f.project, f.source_path AS path, f.owner AS object, f.module_type AS kind, m.line_count
        FROM {_FILES} f LEFT JOIN module m USING (content_id) WHERE f.role = 'module'
        ORDER BY f.project, f.source_path, m.line_count"""


def _methods(words: Words) -> str:
    return f"""
        SELECT f.project, f.source_path AS path, f.owner AS object, y.name COLLATE "C", y.kind,
               f.before + y.line AS line, f.before + y.last_line AS end_line,
               y.exported AS is_exported, y.is_async,
               y.exported AND {_in_region(words.public_regions)} AS is_public,
               y.summary COLLATE "C" ~ {_in_any_case(words.deprecated_comment)}
                   OR {_in_region(words.deprecated_regions)} AS is_deprecated,
               ARRAY(SELECT region {_REGIONS}) COLLATE "C" AS regions,
               y.directives COLLATE "C",
               ARRAY(SELECT each ->> 0 FROM jsonb_array_elements(y.parameters) each) COLLATE "C" AS parameters,
               y.interception, y.intercepted COLLATE "C" AS intercepted_method, y.summary COLLATE "C"
        FROM {_PIECES} f JOIN symbol y USING (piece_id) WHERE y.kind <> 'Variable'"""


def _calls(words: Words) -> str:
    is_own = f"u.receiver IN {_list(words.own_receivers)}"
    found = f"""
        {{0}}.source_key = coalesce(door.source_key, CASE WHEN {is_own} THEN u.source_key END)
        AND {{0}}.key_id = u.key_id AND ({{0}}.exported OR {is_own} OR u.kind = 'handler')"""
    return f"""
        WITH declared AS MATERIALIZED (
            SELECT DISTINCT ON (f.tree_id, f.source_key, y.name_key)
                   f.tree_id, f.source_key, f.project, f.source_path, y.name COLLATE "C", y.exported,
                   {key_id_in_sql("y.name_key")} AS key_id
            FROM {_PIECES} f JOIN symbol y USING (piece_id) WHERE y.kind <> 'Variable'
            ORDER BY f.tree_id, f.source_key, y.name_key, f.before
        ), door AS (
            SELECT replace(w.spelling, '%', f.top_key) AS receiver, min(f.source_key) AS source_key
            FROM {_FILES} f JOIN {_values(words.module_spellings)} w(top_kind, module_type, spelling)
                USING (top_kind, module_type)
            GROUP BY 1
            UNION ALL  -- a handler that XML names alone is in the module of the file's owner
            SELECT '@' || owner, min(source_key) FROM {_FILES} f
            WHERE module_type IN ('FormModule', 'Module', 'ObjectModule') GROUP BY 1
        ), everywhere AS (
            SELECT DISTINCT ON (s.tree_id, d.key_id) s.tree_id, d.key_id, d.project, d.source_path, d.name
            FROM {_OBJECTS} o JOIN door ON door.receiver = o.top_key JOIN declared d ON d.source_key = door.source_key
            JOIN scope s ON s.login = session_user AND d.tree_id IN (s.tree_id, s.base_tree_id)
            WHERE o.top_kind = 'CommonModule' AND o.properties -> 'global' = 'true' AND d.exported
            ORDER BY s.tree_id, d.key_id, d.tree_id <> s.tree_id, d.source_key)
        SELECT u.project, u.source_path AS path, u.owner AS object, {_METHOD_AT} AS method, u.line, u.col,
               replace(u.kind, 'value_', '') AS kind, u.name COLLATE "C", u.arguments AS argument_count,
               coalesce(own.project, base.project, everywhere.project) AS target_project,
               coalesce(own.source_path, base.source_path, everywhere.source_path) AS target_path,
               coalesce(own.name, base.name, everywhere.name) AS target_method
        FROM {_uses("call", "value_call", "callback", "handler", "interception")} u
        LEFT JOIN door
            ON door.receiver = CASE WHEN u.piece_id IS NULL AND u.receiver = '' THEN '@' || u.owner ELSE u.receiver END
        LEFT JOIN declared own ON own.tree_id = u.tree_id AND u.kind <> 'interception' AND {found.format("own")}
        LEFT JOIN declared base ON base.tree_id = u.base_tree_id AND {found.format("base")}
        LEFT JOIN everywhere ON everywhere.tree_id = u.tree_id AND everywhere.key_id = u.key_id
            AND u.receiver IN ('', '<Global>') AND u.piece_id IS NOT NULL"""


def _references(words: Words) -> str:
    kind = "CASE WHEN u.kind IN ('read', 'write') THEN 'code' ELSE ltrim(split_part(u.detail, ':', 1), '?') END"
    return f"""
        WITH described AS MATERIALIZED (
            SELECT o.full_name, o.kind, o.name_key, o.parent, o.owner, o.top_kind, o.top_key, o.ordinal, o.adopted,
                   coalesce('.' || o.up_kind || '.' || o.up_key, '') || '.' || o.kind AS long_way,
                   coalesce('.' || o.up_key, '') AS short_way
            FROM {_OBJECTS} o
        ), member AS (
            SELECT * FROM described WHERE parent IS NOT NULL AND (ordinal > 0 OR parent NOT LIKE '%.%.%')
        ), spelled AS (
            SELECT w.receiver, name_key, full_name, adopted
            FROM described JOIN {_values(words.object_spellings)} w(kind, receiver) USING (kind) WHERE parent IS NULL
            UNION ALL
            SELECT unnest(ARRAY[top_kind || '.' || top_key, '@' || owner]) || long_way, name_key, full_name, adopted
            FROM member WHERE ordinal = 0 OR owner NOT LIKE '%.%.%'
            UNION ALL
            SELECT replace(w.spelling, '%', top_key) || short_way, name_key, full_name, adopted
            FROM member JOIN {_values(words.member_spellings)} w(top_kind, spelling) USING (top_kind)
            WHERE kind IN {_list([*words.attribute_kinds, "TabularSection", "EnumValue"])} AND owner NOT LIKE '%.%.%'
        ), target AS (
            SELECT DISTINCT ON (receiver, name_key) receiver, {key_id_in_sql("name_key")} AS key_id, full_name
            FROM spelled ORDER BY receiver, name_key, adopted, full_name)
        SELECT u.project, u.source_path AS path, u.owner AS object, {_METHOD_AT} AS method, u.line, u.col,
               {kind} COLLATE "C" AS kind, target.full_name COLLATE "C" AS target,
               split_part(target.full_name, '.', 1) || '.' || split_part(target.full_name, '.', 2) COLLATE "C"
                   AS target_object
        FROM {_uses("read", "write", "text", "field")} u
        JOIN target ON target.key_id = u.key_id
            AND target.receiver = CASE WHEN u.receiver LIKE '@.%' THEN '@' || u.owner || substr(u.receiver, 2)
                                       ELSE u.receiver END
        WHERE coalesce(u.detail, '') NOT LIKE '?%' AND {kind} NOT IN ('declaration', 'listing')"""


def _commits(_: Words) -> str:
    changed = "FROM change c JOIN place p ON p.id = c.place_id WHERE c.revision_id = r.id ORDER BY 1"
    return f"""
        SELECT s.project, r.name AS id, r.author COLLATE "C", r.email COLLATE "C", r.authored_at, r.committed_at,
               r.message COLLATE "C", cardinality(r.parents) > 1 AS is_merge,
               ARRAY(SELECT DISTINCT p.source_path {changed}) AS paths,
               ARRAY(SELECT DISTINCT substring(p.owner FROM '^[^.]+[.]?[^.]*') {changed}) AS objects
        FROM scope s, unnest(s.revision_ids) line(id) JOIN revision r USING (id)
        WHERE s.login = session_user AND EXISTS (SELECT FROM change c WHERE c.revision_id = r.id)"""


def _markers(_: Words) -> str:
    return f"""
        SELECT project, source_path AS path, owner AS object, {_METHOD_AT} AS method, line, col,
               kind, code, priority, message COLLATE "C"
        FROM {_placed("marker", "x.kind, x.code, x.priority, x.message")} u"""


VIEWS = {
    "objects": _objects,
    "attributes": _attributes,
    "modules": _modules,
    "methods": _methods,
    "calls": _calls,
    "references": _references,
    "refs": lambda _: 'SELECT * FROM "references"',  # REFERENCES is a reserved word
    "commits": _commits,
    "markers": _markers,
}


def definition(words: Words) -> str:
    """The script that makes the schema. Without the barrier, a caller's condition could see rows before ours did."""
    views = (f'CREATE VIEW "{name}" WITH (security_barrier) AS {query(words)};' for name, query in VIEWS.items())
    return f"""
        DROP SCHEMA IF EXISTS {VIEW_SCHEMA} CASCADE;
        CREATE SCHEMA {VIEW_SCHEMA};
        SELECT set_config('search_path', '{VIEW_SCHEMA}, ' || current_setting('search_path'), true);
        CREATE TABLE scope (
            login name NOT NULL, project text COLLATE "C" NOT NULL, tree_id int NOT NULL, base_tree_id int,
            language text NOT NULL, revision_ids int[] NOT NULL);
        CREATE FUNCTION fold(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN {_fold()};
        {" ".join(views)}
        GRANT USAGE ON SCHEMA {VIEW_SCHEMA} TO PUBLIC;
        GRANT EXECUTE ON FUNCTION fold TO PUBLIC;
        GRANT SELECT ON {", ".join(f'"{name}"' for name in VIEWS)} TO PUBLIC;"""


def install(connection: Connection, script: str) -> None:
    """Make the views, unless the database has these very ones."""
    version = hashlib.sha256(script.encode("utf-8")).hexdigest()
    installed = text(f"SELECT obj_description(to_regnamespace('{VIEW_SCHEMA}'), 'pg_namespace')")
    if connection.scalar(installed) != version:
        lock_until_commit(connection, Lock.SCHEMA)
        if connection.scalar(installed) != version:
            run_script(connection, f"{script} COMMENT ON SCHEMA {VIEW_SCHEMA} IS '{version}'")
