"""Asking the text index which lines may match. It knows addresses, and nothing of trees or files."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from indexer.names import fold_case
from indexer.search.phrase import Part, cut_phrase
from indexer.search.postings import COLUMN_BITS, ENTRY, FAR_COLUMN, LINE_BITS
from indexer.search.required import AllOf, Required
from indexer.search.sorted_sets import EMPTY, Integers, distinct, holds, intersection, union
from indexer.search.vocabulary import Vocabulary, Words
from indexer.search.words import word_id
from indexer.view import Caches
from store import text_index
from store.database import Connection

# What is cheaper: reading the posting lists of more words, or the text of the lines that remain.
_FEW_LINES = 24
_WORDS_PER_CANDIDATE = 3
_SCANNED_LINES_PER_WORD = 30
_FEW_WORDS = 100

_MOST_PARTS = 12
_MOST_DECODED_BYTES = 4 << 20


class Candidates(NamedTuple):
    """Sorted addresses of lines. No line outside them matches."""

    sure: Integers
    unsure: Integers  # only their text can tell


class _Uses(NamedTuple):
    """Where a phrase may stand, going by some of its parts."""

    starts: Integers  # the line's address and the column of the phrase's first character
    far_lines: Integers  # lines with a use too far right for its column to be known
    lines: Integers  # lines with a use of each part, in any column

    def along_with(self, other: "_Uses") -> "_Uses":
        starts = intersection(self.starts, other.starts)
        far_lines = intersection(union([self.far_lines, other.far_lines]), intersection(self.lines, other.lines))
        return _Uses(starts, far_lines, union([starts >> COLUMN_BITS, far_lines]))


class Lookup:
    """One search's questions to some batches, or to all. `scanned_lines` is what it would read without the index.

    An answer of None means that the index cannot narrow the search for less than a scan would cost.
    """

    def __init__(self, connection: Connection, caches: Caches, batches: Integers | None, scanned_lines: int) -> None:
        self._connection = connection
        self._caches = caches
        self._batches = batches
        self._most_words = max(scanned_lines // _SCANNED_LINES_PER_WORD, _FEW_WORDS)

    def literal(self, text: str, case_sensitive: bool, among: Integers | None = None) -> Candidates | None:
        """With `among`, the answer may leave out lines that are not among those."""
        phrase = cut_phrase(text)
        uses: _Uses | None = None
        used = 0
        for part in sorted(phrase.parts, key=_promise, reverse=True)[:_MOST_PARTS]:
            remaining = among if uses is None else uses.lines
            if remaining is not None and len(remaining) <= _FEW_LINES:
                break
            if (found := self._uses(part, case_sensitive, remaining, len(phrase.parts) > 1)) is not None:
                uses = found if uses is None else uses.along_with(found)
                used += 1
        if uses is None:
            return None
        if not phrase.is_covered or used < len(phrase.parts):
            return Candidates(EMPTY, uses.lines)
        if used == 1:
            return Candidates(uses.lines, EMPTY)
        sure = distinct(uses.starts >> COLUMN_BITS)
        return Candidates(sure, uses.far_lines[~holds(sure, uses.far_lines)])

    def required(self, required: Required, among: Integers | None = None) -> Integers | None:
        """Lines that may hold the required texts, in any case."""
        if isinstance(required, str):
            found = self.literal(required, False, among)
            return None if found is None else union(found)
        if isinstance(required, AllOf):
            for each in required.parts:
                if (lines := self.required(each, among)) is not None:
                    among = lines if among is None else intersection(among, lines)
            return among
        choices = []
        for each in required.parts:
            if (lines := self.required(each, among)) is None:
                return None
            choices.append(lines)
        return union(choices)

    @cached_property
    def _vocabulary(self) -> Words:
        return self._caches.get(Vocabulary).words(self._connection)

    def _uses(self, part: Part, case_sensitive: bool, among: Integers | None, with_columns: bool) -> _Uses | None:
        word_ids = self._word_ids(part, among)
        if word_ids is None:
            return None
        batches = self._batches if among is None else distinct(among >> LINE_BITS)
        rows = text_index.posting_entries(
            self._connection,
            word_ids,
            None if batches is None else batches.tolist(),
            part.match,
            part.text if case_sensitive else None,
        )
        starts, far_lines, lines = [], [], []
        for group in _bounded(rows):
            addresses, columns = _decode(part, group)
            if with_columns:
                starts.append((addresses << COLUMN_BITS | columns)[(columns >= 0) & (columns < FAR_COLUMN)])
                far_lines.append(addresses[columns >= FAR_COLUMN])
                addresses = addresses[columns >= 0]
            lines.append(union([addresses]))
        return _Uses(union(starts), union(far_lines), union(lines))

    def _word_ids(self, part: Part, among: Integers | None) -> list[int] | None:
        folded = fold_case(part.text)
        if part.match == "whole":
            return [word_id(folded)]
        most = self._most_words if among is None else min(self._most_words, len(among) * _WORDS_PER_CANDIDATE)
        ids = self._vocabulary.holding(folded, part.match, most)
        return None if ids is None else ids.tolist()


def _promise(part: Part) -> int:
    """Long parts are rare, and a whole word needs no pass over the vocabulary."""
    return len(part.text) * (2 if part.match == "whole" else 1)


def _bounded(rows: list[tuple[int, int, bytes]]) -> Iterator[list[tuple[int, int, bytes]]]:
    first = size = 0
    for end, (_, _, entries) in enumerate(rows, 1):
        size += len(entries)
        if size >= _MOST_DECODED_BYTES or end == len(rows):
            yield rows[first:end]
            first, size = end, 0


def _decode(part: Part, rows: list[tuple[int, int, bytes]]) -> tuple[Integers, Integers]:
    """For each use of a part in the right context, its line and the column where the phrase would begin."""
    batches, lengths, packed = zip(*rows, strict=True)
    entries = np.frombuffer(b"".join(packed), dtype=ENTRY)
    row_of = np.repeat(np.arange(len(rows)), [len(each) // ENTRY.itemsize for each in packed])
    fits = np.ones(len(entries), dtype=bool)
    for side, context in (("before", part.before), ("after", part.after)):
        if context.modulus > 1:
            fits &= entries[side] % context.modulus == context.value
    positions, row_of = entries["position"][fits].astype(np.int64), row_of[fits]
    columns = positions & FAR_COLUMN
    shift = np.array(lengths)[row_of] - len(part.text) if part.match == "suffix" else -part.start
    addresses = np.array(batches, dtype=np.int64)[row_of] << LINE_BITS | positions >> COLUMN_BITS
    return addresses, np.where(columns == FAR_COLUMN, FAR_COLUMN, columns + shift)
