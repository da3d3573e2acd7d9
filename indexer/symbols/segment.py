"""The symbols of some files, packed: ten million lines have half a million, and as objects they would take 500 MB."""

import marshal
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer import waiting
from indexer.symbols.entries import Entry, context_of, read_entries
from indexer.symbols.words import Stemmer, plain, split_words
from indexer.view import View
from store.symbol_search import FileKey

NAME, DESCRIPTION, CONTEXT, PARAMETERS = FIELDS = range(4)

_FILES_AT_A_TIME = 1000
_BLOCK = 32  # entries that are deflated together
_BETWEEN_CELLS = "\0"  # PostgreSQL keeps it out of every text
_MARK = -1
_FACTS = np.dtype(
    [("file", "i4"), ("weight", "f4"), ("line", "i4"), ("place", "i4"), ("holder", "i4"), ("is_deprecated", "?")]
)


class Segment:
    """It never changes, so trees and threads share it. A cell is one field of one entry: entry * 4 + field."""

    def __init__(self, view: View, files: Sequence[FileKey]) -> None:
        self.files = files
        read = _Gathered(view)
        for first in range(0, len(files), _FILES_AT_A_TIME):
            if first:
                waiting.report(first, len(files), f"Indexing the symbols of {view.name}")
            read.add(read_entries(view.connection, files[first : first + _FILES_AT_A_TIME], first))
        self.size, self._blocks = read.size, read.finished_blocks()

        facts = np.concatenate(read.facts)
        self.file, self.weight = facts["file"].copy(), facts["weight"].copy()
        self.is_method, self.is_deprecated = facts["line"] > 0, facts["is_deprecated"].copy()
        self.order = np.argsort(np.lexsort((facts["line"], _ranks(read.places)[facts["place"]]))).astype(np.int32)
        self.holder, self.holders = facts["holder"].copy(), [*map(plain, read.holders)]  # with the entry's own kind
        self.names = "".join([*read.names, "\n"])
        self.name_starts = np.cumsum(np.concatenate([[1], *read.name_steps]))

        self.stems, ranks = sorted(read.stems), _ranks(read.stems)
        pairs = np.concatenate([ranks[each >> 32] << 32 | each & 0xFFFFFFFF for each in read.taken_pairs()])
        pairs.sort()
        self._starts = np.searchsorted(pairs, np.arange(len(self.stems) + 1) << 32)
        self._cells = pairs.astype(np.int32)
        self.sizes = np.concatenate(read.sizes).reshape(-1, len(FIELDS))

    def cells_with(self, stem_number: int) -> NDArray[np.int32]:
        return self._cells[self._starts[stem_number] : self._starts[stem_number + 1]]

    def entries(self, rows: NDArray[np.intp]) -> Iterator[Entry]:
        return (Entry._make(_unpacked(self._blocks[row // _BLOCK])[row % _BLOCK]) for row in rows.tolist())


class _Gathered:
    """A segment's parts, a batch of files at a time. Places, holders and stems are numbered as they come."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._blocks: list[bytes] = []
        self._unblocked: list[tuple[Any, ...]] = []
        self._pairs: list[NDArray[np.int64]] = []  # of a stem and a cell
        self.size = 0
        self.places: dict[str, int] = {}
        self.holders: dict[str, int] = {}
        self.stems: dict[str, int] = {"": 0}
        self.facts: list[NDArray[Any]] = []
        self.names: list[str] = []
        self.name_steps: list[NDArray[np.int64]] = []
        self.sizes: list[NDArray[np.float32]] = []

    def add(self, entries: list[Entry]) -> None:
        places = [self.places.setdefault(each.place, len(self.places)) for each in entries]
        holders = [self.holders.setdefault(f"{each.holder}.{each.kind}", len(self.holders)) for each in entries]
        facts = [
            (each.file, each.weight, each.line or 0, place, holder, each.standing == "deprecated")
            for each, place, holder in zip(entries, places, holders, strict=True)
        ]
        self.facts.append(np.array(facts, dtype=_FACTS))
        names = [f"\n{plain(each.name)}" for each in entries]
        self.names.append("".join(names))
        self.name_steps.append(np.fromiter(map(len, names), dtype=np.int64))
        self._add_cells(entries)
        self._unblocked += map(tuple, entries)
        whole = len(self._unblocked) // _BLOCK * _BLOCK
        self._blocks += [_packed(self._unblocked[at : at + _BLOCK]) for at in range(0, whole, _BLOCK)]
        del self._unblocked[:whole]
        self.size += len(entries)

    def finished_blocks(self) -> list[bytes]:
        return [*self._blocks, _packed(self._unblocked)]

    def taken_pairs(self) -> Iterator[NDArray[np.int64]]:
        while self._pairs:
            yield self._pairs.pop()

    def _add_cells(self, entries: list[Entry]) -> None:
        """What stands between spaces repeats far more than a whole text does, and is cut into words once."""
        texts = [text for each in entries for text in (each.name, each.description, context_of(each), each.parameters)]
        tokens = f" {_BETWEEN_CELLS} ".join(texts).split()
        words = {token: split_words(token) for token in set(tokens)}
        stem_of = self._view.caches.get(Stemmer).stems(self._view.connection, chain.from_iterable(words.values()))
        number_of = {word: self.stems.setdefault(stem, len(self.stems)) for word, stem in stem_of.items()}
        numbers = {token: [*map(number_of.__getitem__, its)] for token, its in words.items()}
        numbers[_BETWEEN_CELLS] = [_MARK]
        stems = np.fromiter(chain.from_iterable(map(numbers.__getitem__, tokens)), dtype=np.int64)
        pairs = np.unique((stems << 32 | np.cumsum(stems == _MARK))[stems > 0])
        self.sizes.append(np.bincount(pairs & 0xFFFFFFFF, minlength=len(texts)).astype(np.float32))
        self._pairs.append(pairs + self.size * len(FIELDS))


def _ranks(numbered: dict[str, int]) -> NDArray[np.int64]:
    """For each number, where its text stands among them all."""
    return np.argsort(np.fromiter(map(numbered.__getitem__, sorted(numbered)), dtype=np.int64))


def _packed(entries: list[tuple[Any, ...]]) -> bytes:
    return zlib.compress(marshal.dumps(entries), 1)


@lru_cache(8)
def _unpacked(block: bytes) -> list[tuple[Any, ...]]:
    entries: list[tuple[Any, ...]] = marshal.loads(zlib.decompress(block))
    return entries
