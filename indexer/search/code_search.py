"""Searching the modules of a tree, line by line."""

import sys
from bisect import bisect_left
from typing import Literal, NamedTuple
from xml.sax.saxutils import unescape

import numpy as np

from indexer.errors import RequestError
from indexer.search.checking import confirm, scan
from indexer.search.hits import Hit, page_of_hits
from indexer.search.lookup import Lookup
from indexer.search.matchers import Matcher, matcher_of
from indexer.search.query import Query, path_test
from indexer.search.sorted_sets import Integers, union
from indexer.search.tree_map import TreeMap, TreeMaps
from indexer.view import View

__all__ = ["Found", "Hit", "Query", "all_hits", "cut_lines", "search_code"]


class Found(NamedTuple):
    total_lines: int
    total_files: int
    hits: list[Hit]  # in order of path and line
    files: list[tuple[str, int]]  # paths and their matching lines, the most first


def search_code(
    view: View,
    query: Query,
    *,
    want: Literal["hits", "files", "count"],
    limit: int,
    offset: int = 0,
    context_lines: int = 0,
) -> Found:
    """The exact totals of the lines that match, and one page of the hits or of the files."""
    for name, value in (("limit", limit), ("offset", offset), ("number of context lines", context_lines)):
        if value < 0:
            raise RequestError(f"The {name} is {value}. Give 0 or more.")
    matcher = matcher_of(query)
    tree_map = _filtered(view.caches.get(TreeMaps).of(view), query)
    addresses, placed = tree_map.place(_matching_lines(view, tree_map, matcher))
    per_file = np.bincount(placed.spans.file, placed.counts).astype(np.int64)
    files = np.flatnonzero(per_file)
    found = Found(int(per_file.sum()), len(files), [], [])
    if want == "files":
        ranked = files[np.argsort(-per_file[files], kind="stable")].tolist()[offset : offset + limit]
        return found._replace(files=[(tree_map.files[file].source_path, int(per_file[file])) for file in ranked])
    if want == "hits" and (page := range(found.total_lines)[offset : offset + limit]):
        return found._replace(hits=page_of_hits(view.connection, tree_map, addresses, placed, page, context_lines))
    return found


def all_hits(view: View, query: Query) -> list[Hit]:
    return search_code(view, query, want="hits", limit=sys.maxsize).hits


def cut_lines(hit: Hit, query: Query, width: int) -> list[str]:
    """Of a line that is too long, its start is kept, and of the hit's own the part around the match."""
    lines = []
    for number, line in enumerate(hit.lines, hit.first_line):
        match = _first_match(query, line) if number == hit.line and len(line) > width else 0
        start = max(min(match - width // 4, len(line) - width), 0)
        lines.append("…" * (start > 0) + line[start : start + width] + "…" * (start + width < len(line)))
    return lines


def _first_match(query: Query, line: str) -> int:
    """A line of XML may match only once its entities are spelled out."""
    matcher = matcher_of(query)
    if spans := matcher.spans_in(line):
        return spans[0][0]
    if not (spans := matcher.spans_in(unescape(line))):
        return 0
    return bisect_left(range(len(line)), spans[0][0], key=lambda end: len(unescape(line[:end])))


def _filtered(tree_map: TreeMap, query: Query) -> TreeMap:
    if not query.path_part and query.top_kind is None:
        return tree_map
    fits = path_test(query.path_part)
    wanted = [query.top_kind in (None, file.top_kind) and bool(fits(file.source_key)) for file in tree_map.files]
    return tree_map.of_files(np.flatnonzero(wanted))


def _matching_lines(view: View, tree_map: TreeMap, matcher: Matcher) -> Integers:
    candidates = matcher.candidates(Lookup(view.connection, view.caches, tree_map.batches, tree_map.line_count))
    if candidates is None:
        return scan(view.connection, tree_map, matcher)
    if not len(candidates.unsure):
        return candidates.sure
    return union([candidates.sure, confirm(view.connection, tree_map, matcher, candidates.unsure)])
