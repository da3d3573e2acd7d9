"""Testing the text of a tree's lines, a bounded number at a time. A piece is tested once, wherever it stands."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from indexer.decoding import split_lines
from indexer.search.matchers import Matcher
from indexer.search.sorted_sets import Integers, ranges, run_starts, union
from indexer.search.tree_map import TreeMap
from store import text_index
from store.contents import piece_bodies
from store.database import Connection

_LINES_AT_A_TIME = 50_000
_MOST_LINES_CUT_OUT = 4  # of a piece; for more, it is cheaper to fetch the whole


def scan(connection: Connection, tree_map: TreeMap, matcher: Matcher) -> Integers:
    """The addresses of all matching lines."""
    pieces = tree_map.pieces()
    counts = pieces.lines.astype(np.int64)
    found = []
    for group in _groups(counts):
        ids = pieces.piece[group].tolist()
        bodies = piece_bodies(connection, ids)
        lines = [line for piece_id in ids for line in split_lines(bodies[piece_id])]
        found.append(ranges(pieces.address[group], counts[group])[matcher.matches(lines)])
    return union(found)


def confirm(connection: Connection, tree_map: TreeMap, matcher: Matcher, candidates: Integers) -> Integers:
    """Those of the sorted addresses that are in the tree and match."""
    addresses, rows = tree_map.find(candidates)
    spans = tree_map.spans
    first = run_starts(rows)
    counts = np.diff(first, append=len(rows))
    found = []
    for group in _groups(spans.lines[rows[first]].astype(np.int64)):
        for is_cut_out, fetch in ((True, text_index.piece_lines), (False, _lines_of_whole_pieces)):
            chosen = (counts[group] <= _MOST_LINES_CUT_OUT) == is_cut_out
            at = ranges(first[group][chosen], counts[group][chosen])
            if len(at):
                numbers = addresses[at] - spans.address[rows[at]] + 1
                lines = fetch(connection, spans.piece[rows[at]].tolist(), numbers.tolist())
                found.append(addresses[at][matcher.matches(lines)])
    return union(found)


def _lines_of_whole_pieces(connection: Connection, piece_ids: list[int], numbers: list[int]) -> list[str]:
    lines = {piece_id: body.split("\n") for piece_id, body in piece_bodies(connection, piece_ids).items()}
    return [lines[piece_id][number - 1] for piece_id, number in zip(piece_ids, numbers, strict=True)]


def _groups(line_counts: Integers) -> Iterator[slice]:
    starts = run_starts(np.cumsum(line_counts) // _LINES_AT_A_TIME).tolist()
    return (slice(start, end) for start, end in pairwise([*starts, len(line_counts)]))
