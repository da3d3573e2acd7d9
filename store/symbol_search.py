"""What the search of symbols reads: the names in a tree's files, and the stems of words."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from store.bulk import fetch_binary, id_array
from store.views import DESCRIBED, FULL_NAME

FileKey = tuple[int, int]  # a place and its content


class SearchedModule(NamedTuple):
    path: str
    owner: str
    module_type: str
    regions: list[list[Any]]


class SearchedMethod(NamedTuple):
    file: int  # its number among those asked for, from 0
    kind: str
    name: str
    exported: bool
    line: int
    parameters: str  # their names
    summary: str


class SearchedObject(NamedTuple):
    file: int
    kind: str
    name: str
    full_name: str
    synonym: dict[str, str]
    comment: str
    adopted: bool


_WANTED = """(
    SELECT (wanted.number - 1)::int AS number, wanted.content_id, p.*
    FROM unnest(%(places)s::int[], %(contents)s::int[]) WITH ORDINALITY wanted(place_id, content_id, number)
    JOIN place p ON p.id = wanted.place_id) f"""


def searched_files(connection: Connection, tree_id: int) -> list[FileKey]:
    query = """
        SELECT f.place_id, f.content_id FROM tree_file f JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = %(tree)s AND p.role IN ('module', 'descriptor')"""
    return fetch_binary(connection, query, {"tree": tree_id})


def searched_modules(connection: Connection, files: Sequence[FileKey]) -> dict[int, SearchedModule]:
    query = f"""
        SELECT f.number, f.source_path, f.owner, f.module_type, m.regions
        FROM {_WANTED} JOIN module m USING (content_id) WHERE f.role = 'module'"""
    return {row[0]: SearchedModule(*row[1:]) for row in fetch_binary(connection, query, _keys(files))}


def searched_methods(connection: Connection, files: Sequence[FileKey]) -> list[SearchedMethod]:
    query = f"""
        SELECT f.number, s.kind, s.name, s.exported, s.line + piece.before,
               array_to_string(ARRAY(SELECT each ->> 0 FROM jsonb_array_elements(s.parameters) each), ', '), s.summary
        FROM {_WANTED} JOIN module m USING (content_id), unnest(m.piece_ids, m.lines_before) piece(id, before),
             LATERAL (SELECT * FROM symbol WHERE piece_id = piece.id OFFSET 0) s
        WHERE f.role = 'module' AND s.kind <> 'Variable'"""
    return list(map(SearchedMethod._make, fetch_binary(connection, query, _keys(files))))


def searched_objects(connection: Connection, files: Sequence[FileKey]) -> list[SearchedObject]:
    query = f"""
        SELECT f.number, o.kind, o.name, {FULL_NAME}, o.synonym, o.comment, o.adopted
        FROM {_WANTED} {DESCRIBED} WHERE f.role = 'descriptor'"""
    return list(map(SearchedObject._make, fetch_binary(connection, query, _keys(files))))


def stems(connection: Connection, words: Iterable[str]) -> dict[str, str]:
    """The stem of each folded word, or an empty one for a stop word. No parser is used, as it would ask the locale."""
    query = """
        SELECT word, coalesce((ts_lexize(CASE WHEN octet_length(word) > length(word)
            THEN 'russian_stem'::regdictionary ELSE 'english_stem'::regdictionary END, word))[1], '')
        FROM unnest(%(words)b::text[]) word"""
    return dict(fetch_binary(connection, query, {"words": list(words)}))


def _keys(files: Sequence[FileKey]) -> dict[str, str]:
    return {"places": id_array(place for place, _ in files), "contents": id_array(content for _, content in files)}
