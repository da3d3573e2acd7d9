"""Where a text appeared and vanished: the methods whose number of matching lines a revision changed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.history.queries.ledger import Ledger, Ledgers, uncommitted_ledger
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.timeline import UNCOMMITTED, Timeline
from indexer.names import name_key
from indexer.search.checking import confirm, scan
from indexer.search.lookup import Candidates
from indexer.search.matchers import Matcher, candidate_lines, matcher_of
from indexer.search.query import Query, path_test
from indexer.search.sorted_sets import EMPTY, Integers, distinct, ranges, run_starts, union
from indexer.search.tree_map import Spans, TreeMap

_PARENT_BITS = 8
_METHOD_BITS = 26


class Finding(NamedTuple):
    path: str
    method: str | None  # None for lines outside any
    delta: int  # how many more lines match
    line: str  # one that came, or went


class Found(NamedTuple):
    revision_id: int
    total: int  # of methods
    findings: list[Finding]


class Result(NamedTuple):
    total_entries: int
    has_uncommitted: bool
    appeared: int  # these two count methods, once for each revision
    vanished: int
    page: list[Found]


@dataclass(frozen=True)
class _Tally:
    """One ledger's answer. A place is a method in an edit, as one number."""

    ledger: Ledger
    hits: Integers  # addresses of matching lines
    places: Integers
    deltas: Integers
    revisions: Integers
    keys: Integers  # these two say which rows went into which place and parent, in order of key
    rows: Integers


def find_changes(
    timeline: Timeline, query: Query, *, oldest_first: bool, limit: int, offset: int, most_findings: int
) -> Result:
    matcher = matcher_of(query)
    ledger, wanted = timeline.view.caches.get(Ledgers).of(timeline)
    candidates = candidate_lines(timeline.connection, timeline.view.caches, query)
    past = _tally(timeline, ledger, wanted, query, matcher, candidates)
    present = _tally(timeline, uncommitted_ledger(timeline), {UNCOMMITTED}, query, matcher, candidates)
    revision_ids = {*distinct(past.revisions).tolist(), *present.revisions.tolist()}
    page = sorted(revision_ids, key=timeline.position, reverse=oldest_first)[offset : offset + limit]
    chosen = [_choose(present if each == UNCOMMITTED else past, each, most_findings) for each in page]
    pieces = Pieces(timeline.connection)
    pieces.fetch(
        piece_id
        for tally, _, some in chosen
        for each in some
        for piece_id in tally.ledger.rows.piece[each.rows].tolist()
    )
    found = [
        Found(revision_id, total, [_finding(tally, each, pieces) for each in some])
        for revision_id, (tally, total, some) in zip(page, chosen, strict=True)
    ]
    deltas = np.concatenate([past.deltas, present.deltas])
    return Result(
        len(revision_ids), UNCOMMITTED in revision_ids, int((deltas > 0).sum()), int((deltas < 0).sum()), found
    )


def _tally(
    timeline: Timeline, ledger: Ledger, wanted: set[int], query: Query, matcher: Matcher, candidates: Candidates | None
) -> _Tally:
    rows, edits = ledger.rows, ledger.edits
    if not len(rows.address):
        return _Tally(ledger, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY)
    is_wanted = np.isin(edits.revision, np.fromiter(wanted, np.int64, len(wanted)))
    if query.path_part:
        fits = path_test(query.path_part)
        is_wanted &= np.array([bool(fits(name_key(path))) for path in ledger.paths])[edits.path]
    hits = _matching_lines(timeline, ledger, is_wanted, matcher, candidates)

    def count(start: Integers, end: Integers) -> Integers:
        return np.searchsorted(hits, end) - np.searchsorted(hits, start)

    pieces, first_rows, row_counts = ledger.pieces
    in_piece = count(pieces.address, pieces.address + pieces.lines)
    found = np.flatnonzero(in_piece)
    inside = count(pieces.method_start[found], pieces.method_end[found])
    # Each piece has two parts, its method and the rest, and each part that matches counts in every row of the piece.
    counts = np.concatenate([inside, in_piece[found] - inside])
    methods = np.concatenate([pieces.method[found], np.zeros_like(found)])[counts > 0]
    found, counts = np.concatenate([found, found])[counts > 0], counts[counts > 0]
    at = ranges(first_rows[found], row_counts[found])
    is_kept = is_wanted[rows.edit[at]]
    at, methods, counts = at[is_kept], *(np.repeat(each, row_counts[found])[is_kept] for each in (methods, counts))
    keys = (rows.edit[at] << _METHOD_BITS | methods) << _PARENT_BITS | rows.parent[at]
    order = np.argsort(keys)
    keys, at = keys[order], at[order]
    places, deltas = _net_changes(keys, counts[order] * rows.delta[at], edits.parents)
    return _Tally(ledger, hits, places, deltas, edits.revision[places >> _METHOD_BITS], keys, at)


def _net_changes(keys: Integers, changes: Integers, parents_of_edit: Integers) -> tuple[Integers, Integers]:
    """A merge counts where it has more lines than every parent, or fewer, and by the least of those differences."""
    if not len(keys):
        return EMPTY, EMPTY
    first = run_starts(keys)
    places, against_parent = keys[first] >> _PARENT_BITS, np.add.reduceat(changes, first)
    first = run_starts(places)
    least, most = np.minimum.reduceat(against_parent, first), np.maximum.reduceat(against_parent, first)
    deltas = np.maximum(least, 0) + np.minimum(most, 0)
    places = places[first]
    counts = (deltas != 0) & (np.diff(first, append=len(against_parent)) == parents_of_edit[places >> _METHOD_BITS])
    return places[counts], deltas[counts]


def _matching_lines(
    timeline: Timeline, ledger: Ledger, is_wanted: NDArray[np.bool_], matcher: Matcher, candidates: Candidates | None
) -> Integers:
    if candidates is not None and not len(candidates.unsure):
        return candidates.sure
    rows = ledger.rows
    at = np.flatnonzero(is_wanted[rows.edit])
    at = at[run_starts(rows.address[at])]
    nowhere = np.zeros(len(at), dtype=np.int32)
    spans = Spans(rows.address[at], rows.piece[at].astype(np.int32), rows.lines[at].astype(np.int32), nowhere, nowhere)
    pieces = TreeMap((), {}, spans)
    if candidates is None:
        return scan(timeline.connection, pieces, matcher)
    return union([candidates.sure, confirm(timeline.connection, pieces, matcher, candidates.unsure)])


class _Chosen(NamedTuple):
    path: str
    is_method: bool
    delta: int
    rows: Integers  # of the pieces that came and went, against the first parent


def _choose(tally: _Tally, revision_id: int, most: int) -> tuple[_Tally, int, list[_Chosen]]:
    """How many places a revision has, and the first of them by path and method."""
    at = np.flatnonzero(tally.revisions == revision_id)
    places, paths, names = tally.places[at], tally.ledger.path_list, tally.ledger.name_list
    methods, deltas = (places & (1 << _METHOD_BITS) - 1).tolist(), tally.deltas[at].tolist()
    numbers = tally.ledger.edits.path[places >> _METHOD_BITS].tolist()
    named = zip((paths[n] for n in numbers), (names[n] for n in methods), methods, deltas, places.tolist(), strict=True)
    chosen = []
    for path, _, method, delta, place in sorted(named)[:most]:
        key = place << _PARENT_BITS
        start, end = np.searchsorted(tally.keys, [key, key + 1])
        chosen.append(_Chosen(path, method > 0, delta, tally.rows[start:end]))
    return tally, len(at), chosen


def _finding(tally: _Tally, chosen: _Chosen, pieces: Pieces) -> Finding:
    rows = tally.ledger.rows
    lines: dict[str, int] = {}
    name = None
    for row in sorted(chosen.rows.tolist(), key=rows.piece.item):
        piece, address, delta = pieces[rows.piece.item(row)], rows.address.item(row), rows.delta.item(row)
        start, end = tally.hits.searchsorted([address, address + len(piece.lines)]).tolist()
        inside = range(rows.method_start.item(row), rows.method_end.item(row))
        for hit in tally.hits[start:end].tolist():
            if (hit in inside) == chosen.is_method:
                text = piece.lines[hit - address].strip()
                lines[text] = lines.get(text, 0) + (delta if chosen.delta > 0 else -delta)
        if chosen.is_method and (name is None or delta > 0):
            name = piece.methods[0].name
    line = next(text for text, count in lines.items() if count > 0)
    return Finding(chosen.path, name, chosen.delta, line)
