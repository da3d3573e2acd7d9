"""Searching the modules of a tree, line by line."""

from typing import Literal, NamedTuple

from indexer.view import View


class Query(NamedTuple):
    text: str
    is_regex: bool = False
    case_sensitive: bool = False
    path_part: str = ""  # part of the module's source path, in any case; with * or ?, a glob
    top_kind: str | None = None


class Hit(NamedTuple):
    source_path: str
    line: int
    method: str | None
    first_line: int
    lines: list[str]  # the line and its context, from first_line


class Found(NamedTuple):
    total_lines: int
    total_files: int
    hits: list[Hit]
    files: list[tuple[str, int]]


def search_code(
    view: View,
    query: Query,
    *,
    want: Literal["hits", "files", "count"],
    limit: int,
    offset: int = 0,
    context_lines: int = 0,
) -> Found:
    raise NotImplementedError
