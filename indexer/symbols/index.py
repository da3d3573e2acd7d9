"""An index of a tree's symbols in memory. It is made at the first search, and a change adds a small segment."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.symbols.segment import Segment
from indexer.view import View
from store.symbol_search import searched_files
from store.trees import Tree

_MOST_SEGMENTS = 8
_MOST_ENTRIES = 1_500_000
_MOST_TREES = 64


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
        return sum(segment.size for segment in segments)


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
        parts.append(Part(segment, np.ones(segment.size, dtype=bool)))
    return parts
