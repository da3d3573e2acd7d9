"""Who last changed each line. Lines travel back in whole pieces, and only a piece that changed is compared."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from indexer.errors import RequestError
from indexer.history.chronicle import Version
from indexer.history.queries.line_matching import Edit, Line, Slot, piece_of, same_lines, slots_of
from indexer.history.queries.moves import Moves
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.sources import Sources
from indexer.history.queries.timeline import UNCOMMITTED, Change, Timeline
from indexer.names import name_key
from indexer.navigation.modules import Module, find_methods

_Lines = dict[Slot, dict[int, list[int]]]  # for lines of an older text, those of the present one that they became


class Blamed(NamedTuple):
    first_line: int
    last_line: int
    revision_id: int | None  # None where the commit is not indexed
    path: str  # that the module had then


def chosen_lines(timeline: Timeline, module: Module, method: str | None, first: int | None, last: int | None) -> range:
    """A method's lines with its comment, or the module's, cut to a range of the module's lines."""
    if first and last and last < first:
        raise RequestError(f"endLine {last} is before startLine {first}. Swap them.")
    start, end, where = 1, module.line_count, module.path
    if method:
        found = find_methods(timeline.view, module, method)
        start, end, where = found[0].first_line, found[-1].last_line, found[0].name
    lines = range(max(first or 1, start), min(last or end, end) + 1)
    if not lines and end:
        asked = f"startLine {first}" if first and first > end else f"endLine {last}"
        raise RequestError(f"{asked} is outside {where}, which has lines {start}-{end}. Pass a line among them.")
    return lines


def blame(timeline: Timeline, module: Module, lines: range) -> list[Blamed]:
    """Runs of lines that have one revision, in order."""
    wanted: _Lines = {}
    ends = [*module.lines_before[1:], module.line_count]
    for slot, before, end in zip(
        slots_of(module.piece_ids), module.lines_before, ends[: len(module.piece_ids)], strict=True
    ):
        if numbers := range(max(before + 1, lines.start), min(end + 1, lines.stop)):
            wanted[slot] = {number - before - 1: [number] for number in numbers}
    authors = _Trace(timeline).run(module, wanted)
    runs = ((key, list(run)) for key, run in groupby(lines, lambda line: authors.get(line, (None, module.path))))
    return [Blamed(run[0], run[-1], *key) for key, run in runs]


class _Older(NamedTuple):
    """The module in one parent."""

    source_key: str
    text: Version
    parent: int


class _Trace:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._pieces = Pieces(timeline.connection)
        self._moves = Moves(timeline, self._pieces)
        self._sources: dict[str, Sources] = {}
        self._waiting: dict[tuple[int, str], tuple[Change, _Lines]] = {}
        self._queue: list[tuple[int, str]] = []
        self._authors: dict[int, tuple[int | None, str]] = {}

    def run(self, module: Module, lines: _Lines) -> dict[int, tuple[int | None, str]]:
        key = name_key(module.path)
        changes = self._of(key).changes
        self._pieces.fetch_lists(side.content_id for each in changes for side in each.sides)
        self._hand_over(_Older(key, Version(None, module.content_id), UNCOMMITTED), lines)
        while self._queue:
            self._explain(*self._waiting.pop(heapq.heappop(self._queue)))
        return self._authors

    def _of(self, source_key: str) -> Sources:
        if source_key not in self._sources:
            self._sources[source_key] = Sources(self._timeline, source_key)
        return self._sources[source_key]

    def _hand_over(self, older: _Older, lines: _Lines) -> None:
        """Leave lines of an older text to the change that made it."""
        change = self._of(older.source_key).of(older.text, older.parent) if lines else None
        if change is None:
            return
        key = self._timeline.position(change.revision_id), older.source_key
        if key not in self._waiting:
            self._waiting[key] = change, lines
            heapq.heappush(self._queue, key)
            return
        held = self._waiting[key][1]
        for slot, some in lines.items():
            known = held.setdefault(slot, some)
            if known is not some:
                known.update({at: known.get(at, []) + numbers for at, numbers in some.items()})

    def _explain(self, change: Change, lines: _Lines) -> None:
        """Pass on what a parent had, and put the rest down to this change."""
        parents = self._timeline.parents(change.revision_id)
        sides: list[tuple[_Older, Edit, _Lines]] = []
        for older in self._older_texts(change, parents):
            edit = Edit(self._pieces, older.text, change.after)
            passed, lines = lines, {slot: lines.pop(slot) for slot in lines.keys() - edit.old_slots}
            if lines:
                _move(lines, edit.edited_lines(lines), passed)
            sides.append((older, edit, passed))
        if lines and parents:
            self._follow_methods(change, lines, parents[0], [edit for _, edit, _ in sides])
        for older, edit, passed in sides:
            if lines:
                _move(lines, edit.strayed_lines(), passed)
            self._hand_over(older, passed)
        is_lost = any(older.text.oid for older, _, _ in sides)
        author = None if is_lost else change.revision_id, change.row.source_path
        self._authors |= {number: author for some in lines.values() for numbers in some.values() for number in numbers}

    def _older_texts(self, change: Change, parents: list[int]) -> Iterator[_Older]:
        source = self._moves.module(change, "before") if change.is_new else None
        same = source or change
        for text, parent in zip(same.before, parents, strict=False):
            if text.exists:
                yield _Older(same.row.source_key, text, parent)
            elif len(parents) > 1 and (found := self._under_former_name(same.row.source_key, parent)):
                yield _Older(found.row.source_key, found.after, parent)

    def _under_former_name(self, source_key: str, revision_id: int) -> Change | None:
        """One side of a merge renamed the module, and this one still has it where it was."""
        arrivals = (change for change in self._of(source_key).changes if change.is_new)
        for source in filter(None, (self._moves.module(change, "before") for change in arrivals)):
            if (latest := self._of(source.row.source_key).latest(revision_id)) and latest.after.exists:
                return latest
        return None

    def _follow_methods(self, change: Change, lines: _Lines, parent: int, edits: list[Edit]) -> None:
        """New methods may have been renamed, or brought from another module."""
        self._pieces.fetch(map(piece_of, lines))
        for slot in list(lines):
            piece = self._pieces[piece_of(slot)]
            if not piece.methods or any(piece.methods[0].name_key in edit.replaced for edit in edits):
                continue
            method = piece.methods[0]
            if found := self._moves.method(change, method.name_key, piece.text_of(method), "before"):
                passed: _Lines = {}
                _move(lines, same_lines(self._pieces, found.row.piece_id, slot), passed)
                self._hand_over(_Older(found.change.row.source_key, found.change.previous, parent), passed)


def _move(lines: _Lines, pairs: Iterable[tuple[Line, Line]], older: _Lines) -> None:
    """Each pair is a line of the newer text and the same line of the older."""
    for (slot, at), (old_slot, old_at) in list(pairs):
        if numbers := lines.get(slot, {}).pop(at, None):
            older.setdefault(old_slot, {}).setdefault(old_at, []).extend(numbers)
            if not lines[slot]:
                del lines[slot]
