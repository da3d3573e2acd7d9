"""One page of matching lines, with the text around each and the method that holds it."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from indexer.decoding import split_lines
from indexer.search.postings import MOST_LINES
from indexer.search.sorted_sets import Integers, ranges
from indexer.search.tree_map import Placed, Spans, TreeMap
from store.contents import piece_bodies
from store.database import Connection
from store.modules import methods_at


class Hit(NamedTuple):
    source_path: str
    line: int
    method: str | None
    first_line: int
    lines: list[str]  # the line and its context, from first_line


def without_overlaps(hits: list[Hit]) -> list[Hit]:
    """Each hit's context begins after that of the hit before it, and ends before the next hit."""
    trimmed: list[Hit] = []
    for hit, following in zip_longest(hits, hits[1:]):
        first, end = hit.first_line, hit.first_line + len(hit.lines)
        if trimmed and (last := trimmed[-1]).source_path == hit.source_path:
            first = max(first, min(last.first_line + len(last.lines), hit.line))
        if following and following.source_path == hit.source_path and following.line > hit.line:
            end = min(end, following.line)
        trimmed.append(hit._replace(first_line=first, lines=hit.lines[first - hit.first_line : end - hit.first_line]))
    return trimmed


def page_of_hits(
    connection: Connection, tree_map: TreeMap, addresses: Integers, placed: Placed, page: range, context_lines: int
) -> list[Hit]:
    """`page` counts the matching lines in order of file and line, and is neither empty nor past their end."""
    order = np.argsort(_places(placed.spans))
    ends = np.cumsum(placed.counts[order])
    wanted = np.arange(page.start, page.stop)
    at = np.searchsorted(ends, wanted, side="right")
    rows = order[at]
    spans = placed.spans.only(rows)
    in_piece = addresses[placed.first[rows] + placed.counts[rows] - (ends[at] - wanted)] - spans.address
    in_file = spans.before + in_piece
    context_lines = min(context_lines, MOST_LINES)
    first = np.maximum(in_file - context_lines, 0)
    texts = _excerpts(connection, tree_map, spans.file.astype(np.int64), first, in_file + context_lines)
    methods = methods_at(connection, spans.piece.tolist(), (in_piece + 1).tolist())
    paths = [tree_map.files[number].source_path for number in spans.file.tolist()]
    return list(map(Hit, paths, (in_file + 1).tolist(), methods, (first + 1).tolist(), texts))


def _places(spans: Spans) -> Integers:
    return spans.file.astype(np.int64) << 32 | spans.before


def _excerpts(
    connection: Connection, tree_map: TreeMap, files: Integers, first: Integers, last: Integers
) -> list[list[str]]:
    """Each file's lines from first to last, counted from 0, or to its end."""
    spans = tree_map.of_files(files).spans
    spans = spans.only(np.argsort(_places(spans)))
    first_rows, last_rows = np.searchsorted(_places(spans), files << 32 | np.stack([first, last]), side="right") - 1
    rows = ranges(first_rows, last_rows + 1 - first_rows)
    lines = {key: split_lines(body) for key, body in piece_bodies(connection, spans.piece[rows].tolist()).items()}
    pieces, before = spans.piece.tolist(), spans.before.tolist()
    return [
        [
            line
            for row in range(first_row, last_row + 1)
            for line in lines[pieces[row]][max(start - before[row], 0) : end + 1 - before[row]]
        ]
        for start, end, first_row, last_row in np.stack([first, last, first_rows, last_rows], axis=1).tolist()
    ]
