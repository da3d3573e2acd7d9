"""The map from addresses of the text index to the files and lines of one tree."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.search.postings import LINE_BITS
from indexer.search.sorted_sets import EMPTY, Integers, distinct, ranges, run_starts
from indexer.tree_cache import TreeCache
from indexer.view import View
from store.modules import MappedModule, mapped_modules

SPAN = np.dtype([("address", "<i8"), ("piece", "<i4"), ("lines", "<i4"), ("before", "<i4")])

_ZONE_ROWS = 128
_BYTES_PER_FILE = 700  # of its Python objects


def pack_spans(
    addresses: Sequence[int], piece_ids: Sequence[int], counts: Sequence[int], before: Sequence[int]
) -> bytes:
    """A module's pieces, in the form that the map is made from."""
    return np.array(list(zip(addresses, piece_ids, counts, before, strict=True)), dtype=SPAN).tobytes()


class File(NamedTuple):
    source_key: str
    source_path: str
    place_id: int
    top_kind: str


class Spans(NamedTuple):
    """A row for each place where a piece stands, in order of address. A piece may stand in many."""

    address: Integers
    piece: NDArray[np.int32]
    lines: NDArray[np.int32]
    before: NDArray[np.int32]  # lines of the file
    file: NDArray[np.int32]

    def only(self, rows: Integers | NDArray[np.bool_]) -> "Spans":
        return Spans._make(column[rows] for column in self)


class Placed(NamedTuple):
    """The spans that hold some of a list of addresses, and the part of the list that each holds."""

    spans: Spans
    first: Integers
    counts: Integers


class _Zones:
    """Finds values in a column. Pieces that were read together are neighbours, so most zones cannot hold a value."""

    def __init__(self, column: NDArray[np.int32]) -> None:
        self._column = column
        self._starts = np.arange(0, len(column), _ZONE_ROWS)
        self._least, self._most = (each.reduceat(column, self._starts) for each in (np.minimum, np.maximum))

    def rows_with(self, values: Integers) -> Integers:
        values = np.sort(values)
        starts = self._starts[np.searchsorted(values, self._least) < np.searchsorted(values, self._most, side="right")]
        rows = ranges(starts, np.minimum(len(self._column) - starts, _ZONE_ROWS))
        return rows[np.isin(self._column[rows], values)]


@dataclass(frozen=True)
class TreeMap:
    """A value that never changes, so threads share it freely."""

    files: Sequence[File]  # in order, so that their numbers sort as they do
    numbers: dict[int, int]  # of files, by place
    spans: Spans

    @cached_property
    def batches(self) -> Integers:
        return distinct(self.spans.address >> LINE_BITS)

    @cached_property
    def line_count(self) -> int:
        return int(self.spans.lines.sum())

    @property
    def size(self) -> int:
        return sum(column.nbytes for column in self.spans) + len(self.files) * _BYTES_PER_FILE

    @cached_property
    def _by_piece(self) -> _Zones:
        return _Zones(self.spans.piece)

    @cached_property
    def _by_file(self) -> _Zones:
        return _Zones(self.spans.file)

    def of_files(self, numbers: Integers) -> "TreeMap":
        return TreeMap(self.files, self.numbers, self.spans.only(self._by_file.rows_with(numbers)))

    def places(self, piece_ids: Collection[int]) -> dict[int, list[tuple[File, int]]]:
        """Where each of the pieces that are in the tree stands: its files, and the lines before it there."""
        found = defaultdict(list)
        if piece_ids:
            rows = self._by_piece.rows_with(np.fromiter(piece_ids, np.int64))
            columns = (column[rows].tolist() for column in (self.spans.piece, self.spans.file, self.spans.before))
            for piece_id, file, before in zip(*columns, strict=True):
                found[piece_id].append((self.files[file], before))
        return found

    def pieces(self) -> Spans:
        """One span of each piece."""
        return self.spans.only(run_starts(self.spans.address))

    def find(self, addresses: Integers) -> tuple[Integers, Integers]:
        """Those of the addresses that are in the tree, and for each the last span that holds it."""
        spans = self.spans
        if not len(spans.address):
            return EMPTY, EMPTY
        rows = np.searchsorted(spans.address, addresses, side="right") - 1
        inside = (rows >= 0) & (addresses < spans.address[rows] + spans.lines[rows])
        return addresses[inside], rows[inside]

    def place(self, addresses: Integers) -> tuple[Integers, Placed]:
        """Those of the sorted addresses that are in the tree, and every span that holds any."""
        addresses, rows = self.find(addresses)
        first = run_starts(rows)
        counts = np.diff(first, append=len(rows))
        first_rows = np.searchsorted(self.spans.address, self.spans.address[rows[first]])
        copies = rows[first] + 1 - first_rows
        spans = self.spans.only(ranges(first_rows, copies))
        return addresses, Placed(spans, np.repeat(first, copies), np.repeat(counts, copies))

    def changed(self, modules: Sequence[MappedModule]) -> "TreeMap":
        """The map with these modules added, or put in place of their older texts."""
        if not modules:
            return self
        base = self._listing([module for module in modules if module.place_id not in self.numbers])
        numbers = np.array([base.numbers[module.place_id] for module in modules], dtype=np.int32)
        packed = [module.spans or b"" for module in modules]
        rows = np.frombuffer(b"".join(packed), dtype=SPAN)
        files = np.repeat(numbers, [len(spans) // SPAN.itemsize for spans in packed])
        new = Spans(rows["address"], rows["piece"], rows["lines"], rows["before"], files)
        new = new.only(np.argsort(new.address))
        is_kept = np.ones(len(base.files), dtype=bool)
        is_kept[numbers] = False
        return TreeMap(base.files, base.numbers, _merged(base.spans, is_kept[base.spans.file], new))

    def _listing(self, modules: Sequence[MappedModule]) -> "TreeMap":
        """The map with more files, as yet empty."""
        if not modules:
            return self
        added = (File(each.source_key, each.source_path, each.place_id, each.top_kind) for each in modules)
        files = sorted([*self.files, *added])
        numbers = {file.place_id: number for number, file in enumerate(files)}
        renumbered = np.array([numbers[file.place_id] for file in self.files], dtype=np.int32)
        return TreeMap(files, numbers, self.spans._replace(file=renumbered.take(self.spans.file)))


def _merged(old: Spans, is_kept: NDArray[np.bool_], new: Spans) -> Spans:
    """A column at a time, so that there is never a third copy of the whole."""
    at = np.searchsorted(old.address[is_kept], new.address)
    return Spans._make(np.insert(old[column][is_kept], at, new[column]) for column in range(len(old)))


_NO_FILES = TreeMap((), {}, Spans._make([EMPTY, *[EMPTY.astype(np.int32)] * 4]))


class TreeMaps(TreeCache[TreeMap]):
    """The maps of the trees that were searched last."""

    most_weight = 128 << 20

    def follow(self, view: View, earlier: TreeMap | None, after: int) -> TreeMap:
        return (earlier or _NO_FILES).changed(mapped_modules(view.connection, view.tree.id, after))

    def weight(self, value: TreeMap) -> int:
        return value.size
