"""Every word of the text index, in memory, to find those that hold a part of a word."""

import re
import threading
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from indexer.search.sorted_sets import EMPTY, Integers
from indexer.search.words import code_points
from store import text_index
from store.database import Connection
from store.text_index import BatchWords, WordMatch

_LARGEST_JOINED = 1 << 18  # characters: a save copies no more than this


class _Segment(NamedTuple):
    text: str  # each word between line ends
    starts: Integers  # of the line end before each word
    ids: Integers


class Words(NamedTuple):
    """The vocabulary up to one batch. It never changes, and serves any view that sees no later batch."""

    first_batch: int = 0
    last_batch: int = 0
    segments: tuple[_Segment, ...] = ()

    def holding(self, part: str, match: WordMatch, most: int) -> Integers | None:
        """The ids of the words that a folded part matches, or None if there are more than `most`."""
        needle = ("\n" if match == "prefix" else "") + part + ("\n" if match == "suffix" else "")
        pattern = re.compile(re.escape(needle) + ("" if match == "suffix" else ".*"))
        ids = [EMPTY]
        for segment in self.segments:
            places = [found.start() for found in islice(pattern.finditer(segment.text), most + 1)]
            most -= len(places)
            if most < 0:
                return None
            if places:
                ids.append(segment.ids[np.searchsorted(segment.starts, places, side="right") - 1])
        return np.concatenate(ids)

    def extended(self, batches: Sequence[BatchWords], last_batch: int) -> "Words":
        segments = list(self.segments)
        for batch in batches:
            text = f"\n{batch.words}\n"
            starts = np.flatnonzero(code_points(text)[:-1] == ord("\n"))
            segment = _Segment(text, starts, np.frombuffer(batch.word_ids, dtype="<i8"))
            if segments and len(segments[-1].text) + len(text) <= _LARGEST_JOINED:
                segment = _joined(segments.pop(), segment)
            segments.append(segment)
        return Words(self.first_batch, last_batch, tuple(segments))


def _joined(head: _Segment, tail: _Segment) -> _Segment:
    starts = np.concatenate([head.starts, tail.starts + len(head.text)])
    return _Segment(head.text + tail.text, starts, np.concatenate([head.ids, tail.ids]))


class Vocabulary:
    """Follows the database's batches."""

    def __init__(self) -> None:
        self._words = Words()
        self._lock = threading.Lock()

    def words(self, connection: Connection) -> Words:
        first, last = text_index.batch_range(connection)
        with self._lock:
            words = self._words if self._words.first_batch == first else Words(first)
            if words.last_batch < last:
                words = words.extended(text_index.batch_words(connection, words.last_batch, with_text=True), last)
            self._words = words
            return words
