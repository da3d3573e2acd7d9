"""Asking the text index which lines may match. It knows addresses, and nothing of trees or files."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from indexer.names import fold_case
from indexer.search.phrase import Part, cut_phrase
from indexer.search.postings import COLUMN_BITS, ENTRY, FAR_COLUMN, LINE_BITS
from indexer.search.required import AllOf, Required
from indexer.search.sorted_sets import EMPTY, Integers, distinct, holds, intersection, set_of, union
from indexer.search.vocabulary import Vocabulary, Words
from indexer.search.words import word_id
from indexer.view import Caches
from store import text_index
from store.database import Connection

# What is cheaper: reading the posting lists of more words, or the text of the lines that remain.
_FEW_LINES = 24
_WORDS_PER_CANDIDATE = 3
_SCANNED_LINES_PER_WORD = 6
_FEW_WORDS = 100

_MOST_PARTS = 12
_WORDS_AT_A_TIME = 8000


class Candidates(NamedTuple):
    """Sorted addresses of lines. No line outside them matches."""

    sure: Integers
    unsure: Integers  # only their text can tell


class _Uses(NamedTuple):
    """Where a phrase may stand, going by some of its parts."""

    starts: Integers  # the line's address and the column of the phrase's first character
    far_lines: Integers  # lines with a use too far right for its column to be known
    lines: Integers  # the lines of both

    @staticmethod
    def at(starts: Integers, far_lines: Integers) -> "_Uses":
        return _Uses(starts, far_lines, union([distinct(starts >> COLUMN_BITS), far_lines]))

    def along_with(self, other: "_Uses") -> "_Uses":
        far_lines = union([intersection(self.far_lines, other.lines), intersection(other.far_lines, self.lines)])
        return _Uses.at(intersection(self.starts, other.starts), far_lines)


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
            found = self.literal(required, False, among) if len(required) > 1 else None  # a letter narrows too little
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
        batch_ids = None if batches is None else batches.tolist()
        spelled = part.text if case_sensitive else None
        uses = _Uses(EMPTY, EMPTY, EMPTY)
        for first in range(0, len(word_ids), _WORDS_AT_A_TIME):
            some = word_ids[first : first + _WORDS_AT_A_TIME]
            if rows := text_index.posting_entries(self._connection, some, batch_ids, part.match, spelled):
                uses = _Uses._make(map(union, zip(uses, _decode(part, rows, with_columns), strict=True)))
        return uses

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


def _decode(part: Part, rows: list[tuple[int, int, bytes]], with_columns: bool) -> _Uses:
    """The uses of a part that have the right context."""
    batches, lengths, packed = zip(*rows, strict=True)
    entries = np.frombuffer(b"".join(packed), dtype=ENTRY)
    counts = [len(each) // ENTRY.itemsize for each in packed]
    fits = np.ones(len(entries), dtype=bool)
    for side, context in (("before", part.before), ("after", part.after)):
        if context.modulus > 1:
            fits &= entries[side] % context.modulus == context.value
    places = np.repeat(np.array(batches, dtype=np.int64) << LINE_BITS + COLUMN_BITS, counts)
    places |= entries["position"]
    places = places[fits]
    if not with_columns:
        return _Uses(EMPTY, EMPTY, set_of(places >> COLUMN_BITS))
    # From the word's first character to the phrase's.
    shift = np.repeat(lengths, counts)[fits] - len(part.text) if part.match == "suffix" else -part.start
    columns = places & FAR_COLUMN
    is_far = (columns == FAR_COLUMN) | (columns + shift >= FAR_COLUMN)
    starts = np.sort((places + shift)[~is_far & (columns + shift >= 0)])
    return _Uses.at(starts, set_of(places[is_far] >> COLUMN_BITS))
