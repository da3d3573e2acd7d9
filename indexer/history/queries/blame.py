"""Who last changed each line. Lines travel back in whole pieces, and only a piece that changed is compared."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from indexer.errors import RequestError
from indexer.history.chronicle import Version
from indexer.history.queries.line_matching import matching_runs
from indexer.history.queries.moves import Moves
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.sources import Sources
from indexer.history.queries.timeline import UNCOMMITTED, Change, Timeline
from indexer.names import name_key
from indexer.navigation.modules import Module, find_methods

_LEAST_MOVED_LETTERS = 40  # fewer are as likely to have been typed again

_Slot = tuple[int, int]  # a piece, and which of its copies in the module
_Line = tuple[_Slot, int]  # from 0
_Lines = dict[_Slot, dict[int, list[int]]]  # for lines of an older text, those of the present one that they became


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
        _slots(module.piece_ids), module.lines_before, ends[: len(module.piece_ids)], strict=True
    ):
        if numbers := range(max(before + 1, lines.start), min(end + 1, lines.stop)):
            wanted[slot] = {number - before - 1: [number] for number in numbers}
    authors = _Trace(timeline).run(module, wanted)
    runs = ((key, list(run)) for key, run in groupby(lines, lambda line: authors.get(line, (None, module.path))))
    return [Blamed(run[0], run[-1], *key) for key, run in runs]


def _slots(piece_ids: list[int]) -> list[_Slot]:
    seen: Counter[int] = Counter()
    slots = []
    for piece_id in piece_ids:
        slots.append((piece_id, copy := seen.get(piece_id, 0)))
        seen[piece_id] = copy + 1
    return slots


class _Trace:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._pieces = Pieces(timeline.connection)
        self._moves = Moves(timeline, self._pieces)
        self._sources: dict[str, Sources] = {}
        self._slots: dict[int | None, dict[_Slot, None]] = {}
        self._waiting: dict[tuple[int, str], tuple[Change, _Lines]] = {}
        self._queue: list[tuple[int, str]] = []
        self._authors: dict[int, tuple[int | None, str]] = {}

    def run(self, module: Module, lines: _Lines) -> dict[int, tuple[int | None, str]]:
        key = name_key(module.path)
        self._pieces.fetch_lists(side.content_id for each in self._of(key).changes for side in each.sides)
        self._hand_over(key, Version(None, module.content_id), UNCOMMITTED, lines)
        while self._queue:
            self._explain(*self._waiting.pop(heapq.heappop(self._queue)))
        return self._authors

    def _of(self, source_key: str) -> Sources:
        if source_key not in self._sources:
            self._sources[source_key] = Sources(self._timeline, source_key)
        return self._sources[source_key]

    def _slots_of(self, text: Version) -> dict[_Slot, None]:
        if text.content_id not in self._slots:
            self._slots[text.content_id] = dict.fromkeys(_slots(self._pieces.of(text.content_id)))
        return self._slots[text.content_id]

    def _hand_over(self, source_key: str, text: Version, revision_id: int, lines: _Lines) -> None:
        """Leave lines of a module's text at a revision to the change that made that text."""
        change = self._of(source_key).of(text, revision_id) if lines else None
        if change is None:
            return
        key = self._timeline.position(change.revision_id), source_key
        if key not in self._waiting:
            self._waiting[key] = change, lines
            heapq.heappush(self._queue, key)
            return
        held = self._waiting[key][1]
        for slot, some in lines.items():
            known = held.setdefault(slot, {})
            for at, numbers in some.items():
                known[at] = known.get(at, []) + numbers

    def _explain(self, change: Change, lines: _Lines) -> None:
        """Pass on what a parent had, and put the rest down to this change."""
        parents = self._timeline.parents(change.revision_id)
        sides = list(self._older_texts(change, parents))
        passed: list[_Lines] = [{} for _ in sides]
        for (_, text, _), older in zip(sides, passed, strict=True):
            slots = self._slots_of(text)
            for slot in [slot for slot in lines if slot in slots]:
                older[slot] = lines.pop(slot)
            if lines:
                _move(lines, self._match_edited(change, text, lines), older)
        if lines and parents:
            self._follow_methods(change, lines, parents[0])
        for (source_key, text, parent), older in zip(sides, passed, strict=True):
            if lines:
                _move(lines, self._match_rest(change, text, lines), older)
            self._hand_over(source_key, text, parent, older)
        is_lost = any(text.oid for _, text, _ in sides)
        author = None if is_lost else change.revision_id, change.row.source_path
        self._authors |= {number: author for some in lines.values() for numbers in some.values() for number in numbers}

    def _older_texts(self, change: Change, parents: list[int]) -> Iterator[tuple[str, Version, int]]:
        """The module in each parent that has it, as (source key, text, parent)."""
        source = self._moves.module(change, "before") if change.is_new else None
        same = source or change
        for text, parent in zip(same.before, parents, strict=False):
            if text.exists:
                yield same.row.source_key, text, parent
            elif found := self._under_former_name(same.row.source_key, parent):
                yield found.row.source_key, found.after, parent

    def _under_former_name(self, source_key: str, revision_id: int) -> Change | None:
        """One side of a merge renamed the module, and this one still has it where it was."""
        arrivals = (change for change in self._of(source_key).changes if change.is_new)
        for source in filter(None, (self._moves.module(change, "before") for change in arrivals)):
            if (latest := self._of(source.row.source_key).latest(revision_id)) and latest.after.exists:
                return latest
        return None

    def _replaced(self, change: Change, text: Version) -> tuple[dict[str, _Slot], dict[str, _Slot]]:
        """The pieces of the older text alone and of the newer alone, by their methods' names."""
        old, new = self._slots_of(text), self._slots_of(change.after)
        sides = [slot for slot in old if slot not in new], [slot for slot in new if slot not in old]
        self._pieces.fetch(piece_id for side in sides for piece_id, _ in side)
        named: tuple[dict[str, _Slot], dict[str, _Slot]] = {}, {}
        for side, names in zip(sides, named, strict=True):
            for slot in side:
                name = next((method.name_key for method in self._pieces[slot[0]].methods), "")
                while name in names:
                    name += "'"
                names[name] = slot
        return named

    def _match_edited(self, change: Change, text: Version, lines: _Lines) -> Iterator[tuple[_Line, _Line]]:
        old, new = self._replaced(change, text)
        for name, slot in new.items():
            if name in old and slot in lines:
                yield from self._match(self._lines([old[name]]), self._lines([slot]))

    def _follow_methods(self, change: Change, lines: _Lines, parent: int) -> None:
        """New methods may have been renamed, or brought from another module."""
        old, new = self._replaced(change, change.previous)
        for name, slot in new.items():
            piece = self._pieces[slot[0]]
            if name in old or slot not in lines or not piece.methods:
                continue
            if found := self._moves.method(change, name, piece.text_of(piece.methods[0]), "before"):
                older: _Lines = {}
                _move(lines, self._match(self._lines([(found.row.piece_id, 0)]), self._lines([slot])), older)
                self._hand_over(found.change.row.source_key, found.change.previous, parent, older)

    def _match_rest(self, change: Change, text: Version, lines: _Lines) -> Iterator[tuple[_Line, _Line]]:
        """Lines that changed pieces: regions' bounds, the module's body, code that became a method of its own."""
        old, new = self._replaced(change, text)
        pairs = [
            pair
            for name in old.keys() & new.keys()
            for pair in self._match(self._lines([old[name]]), self._lines([new[name]]))
        ]
        kept = {line for pair in pairs for line in pair}
        gone, come = ([line for line in self._lines(side.values()) if line not in kept] for side in (old, new))
        texts = list(map(self._text, come))
        for at, to, length in matching_runs(list(map(self._text, gone)), texts):
            run = texts[to : to + length]
            is_telling = sum(map(str.isalnum, "".join(run))) >= _LEAST_MOVED_LETTERS
            for offset, line in enumerate(run):
                if is_telling or (line.strip() and self._is_between_methods(come[to + offset])):
                    yield come[to + offset], gone[at + offset]

    def _is_between_methods(self, line: _Line) -> bool:
        (piece_id, _), at = line
        return not any(method.first_line <= at + 1 <= method.last_line for method in self._pieces[piece_id].methods)

    def _lines(self, slots: Iterable[_Slot]) -> list[_Line]:
        return [(slot, at) for slot in slots for at in range(len(self._pieces[slot[0]].lines))]

    def _text(self, line: _Line) -> str:
        return self._pieces[line[0][0]].lines[line[1]]

    def _match(self, old: list[_Line], new: list[_Line]) -> Iterator[tuple[_Line, _Line]]:
        for at, to, length in matching_runs(list(map(self._text, old)), list(map(self._text, new))):
            yield from zip(new[to : to + length], old[at : at + length], strict=True)


def _move(lines: _Lines, pairs: Iterable[tuple[_Line, _Line]], older: _Lines) -> None:
    """Each pair is a line of the newer text and the same line of the older."""
    for (slot, at), (old_slot, old_at) in list(pairs):
        if numbers := lines.get(slot, {}).pop(at, None):
            older.setdefault(old_slot, {}).setdefault(old_at, []).extend(numbers)
            if not lines[slot]:
                del lines[slot]
