"""An index of a tree's symbols in memory. It is made at the first search, and a change adds a small segment."""

import threading
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.symbols.entries import context_of, read_entries
from indexer.symbols.words import Stemmer, plain, split_words
from indexer.view import View
from store.symbol_search import FileKey, searched_files
from store.trees import Tree

NAME, DESCRIPTION, CONTEXT, PARAMETERS = FIELDS = range(4)

_MOST_SEGMENTS = 8
_MOST_ENTRIES = 1_500_000
_MOST_TREES = 64


class Segment:
    """The symbols of some files. It never changes, so trees and threads share it."""

    def __init__(self, view: View, files: Sequence[FileKey]) -> None:
        self.files = files
        self.entries = entries = read_entries(view.connection, files)
        self.file = np.array([entry.file for entry in entries], dtype=np.int32)
        self.weight = np.array([entry.weight for entry in entries], dtype=np.float32)
        self.is_method = np.array([entry.line is not None for entry in entries], dtype=bool)
        self.is_deprecated = np.array([entry.standing == "deprecated" for entry in entries], dtype=bool)
        names = [plain(entry.name) for entry in entries]
        self.names = "".join(f"\n{name}" for name in names) + "\n"
        self.name_starts = np.array(list(accumulate((len(name) + 1 for name in names), initial=1)), dtype=np.int64)

        # A cell is one field of one entry, numbered entry * 4 + field.
        texts = [text for each in entries for text in (each.name, each.description, context_of(each), each.parameters)]
        cells = list(map(cache(split_words), texts))
        stem_of = view.caches.get(Stemmer).stems(view.connection, chain.from_iterable(cells))
        self.stems = sorted({"", *stem_of.values()})
        numbers = {stem: number for number, stem in enumerate(self.stems)}
        number_of = {word: numbers[stem] for word, stem in stem_of.items()}
        stems = np.fromiter(map(number_of.__getitem__, chain.from_iterable(cells)), dtype=np.int64)
        owners = np.repeat(np.arange(len(cells)), np.fromiter(map(len, cells), dtype=np.int64))
        pairs = np.unique((stems << 32 | owners)[stems > 0])
        self._cells = (pairs & 0xFFFFFFFF).astype(np.int32)
        self._starts = np.searchsorted(pairs >> 32, np.arange(len(self.stems) + 1))
        self.sizes = np.bincount(self._cells, minlength=len(cells)).astype(np.float32).reshape(-1, len(FIELDS))

    def cells_with(self, stem_number: int) -> NDArray[np.int32]:
        return self._cells[self._starts[stem_number] : self._starts[stem_number + 1]]


class Part(NamedTuple):
    segment: Segment
    is_present: NDArray[np.bool_]  # of each entry: whether the tree has its file


class SymbolIndexes:
    """The indexes of the trees that were searched last."""

    def __init__(self) -> None:
        self._indexes: dict[Tree, tuple[int, list[Part]]] = {}  # with its project; the least recently used comes first
        self._lock = threading.Lock()
        self._making = threading.Lock()

    def of(self, view: View) -> list[Part]:
        if (found := self._recall(view.tree)) is not None:
            return found
        with self._making:
            if (found := self._recall(view.tree)) is None:
                found = _parts(view, self._nearest(view))
                self._keep(view, found)
            return found

    def _recall(self, tree: Tree) -> list[Part] | None:
        with self._lock:
            if tree not in self._indexes:
                return None
            self._indexes[tree] = self._indexes.pop(tree)
            return self._indexes[tree][1]

    def _nearest(self, view: View) -> list[Segment]:
        """Those of an earlier state of the tree, or else of another revision of the project."""
        with self._lock:
            known = [tree for tree, (project_id, _) in self._indexes.items() if project_id == view.project_id]
            known.sort(key=lambda tree: tree.id == view.tree.id)
            return [part.segment for part in self._indexes[known[-1]][1]] if known else []

    def _keep(self, view: View, parts: list[Part]) -> None:
        with self._lock:
            self._indexes = {tree: kept for tree, kept in self._indexes.items() if tree.id != view.tree.id}
            self._indexes[view.tree] = view.project_id, parts
            while len(self._indexes) > _MOST_TREES or (len(self._indexes) > 1 and self._size() > _MOST_ENTRIES):
                del self._indexes[next(iter(self._indexes))]

    def _size(self) -> int:
        segments = {part.segment for _, parts in self._indexes.values() for part in parts}
        return sum(len(segment.entries) for segment in segments)


def _parts(view: View, segments: list[Segment]) -> list[Part]:
    missing = set(searched_files(view.connection, view.tree.id))
    parts = []
    for segment in segments if len(segments) < _MOST_SEGMENTS else segments[:1]:
        has_file = np.array([file in missing for file in segment.files], dtype=bool)
        if 2 * has_file.sum() > len(has_file):
            parts.append(Part(segment, has_file[segment.file]))
            missing.difference_update(segment.files)
    if missing:
        segment = Segment(view, sorted(missing))
        parts.append(Part(segment, np.ones(len(segment.entries), dtype=bool)))
    return parts
