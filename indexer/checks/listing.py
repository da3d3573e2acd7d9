"""The files of a tree that checks read, by the object that they belong to."""

import marshal
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from indexer.names import name_key
from indexer.tree_cache import TreeCache
from indexer.view import View
from store import checks
from store.checks import CheckedFile

__all__ = ["CheckedFile", "Listing", "listing_of"]

_EVEN_IF_UNREADABLE = ("module", "form", "descriptor", "support")
_SHELVES = 1024
_END = "\0"

_Rows: TypeAlias = dict[str, list[tuple[Any, ...]]]


class _Shelf(NamedTuple):
    size: int = 0
    owners: str = _END  # each between two ends
    packed: bytes = zlib.compress(marshal.dumps({}))


class Listing(Mapping[str, tuple[CheckedFile, ...]]):
    """By the owner's folded full name. It never changes, and shares its unchanged shelves with the one before it.

    As plain objects, the files of a configuration of ERP's size would take over 40 MB.
    """

    def __init__(self, shelves: Sequence[_Shelf] = (_Shelf(),) * _SHELVES) -> None:
        self._shelves = shelves
        self._count = sum(shelf.size for shelf in shelves)

    def __getitem__(self, key: str) -> tuple[CheckedFile, ...]:
        return tuple(map(CheckedFile._make, _unpacked(self._shelves[_shelf_of(key)].packed)[key]))

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and f"{_END}{key}{_END}" in self._shelves[_shelf_of(key)].owners

    def __iter__(self) -> Iterator[str]:
        return (key for shelf in self._shelves for key in shelf.owners.split(_END)[1:-1])

    def __len__(self) -> int:
        return self._count

    def among(self, keys: Iterable[str]) -> Iterator[tuple[str, tuple[CheckedFile, ...]]]:
        """Many owners with their files, in the order that is cheapest."""
        return ((key, self[key]) for key in sorted(keys, key=_shelf_of))

    def differing(self, other: "Listing") -> Iterator[str]:
        for shelves in zip(self._shelves, other._shelves, strict=True):
            if shelves[0] != shelves[1]:
                own, its = (_unpacked(shelf.packed) for shelf in shelves)
                yield from (key for key in own.keys() | its.keys() if own.get(key) != its.get(key))

    def changed(self, files: Iterable[CheckedFile]) -> "Listing":
        """With these files added, or put in place of those at their paths."""
        coming = defaultdict(list)
        for file in files:
            coming[_shelf_of(name_key(file.owner))].append(file)
        shelves = list(self._shelves)
        for number, its_files in coming.items():
            rows = dict(_unpacked(shelves[number].packed))
            for file in its_files:
                key = name_key(file.owner)
                kept = [row for row in rows.pop(key, ()) if row[0] != file.path]
                if file.role in _EVEN_IF_UNREADABLE or file.nature == "xml":
                    kept.append(tuple(file))
                if kept:
                    rows[key] = sorted(kept)
            shelves[number] = _Shelf(len(rows), _END.join(["", *rows, ""]), zlib.compress(marshal.dumps(rows), 1))
        return Listing(shelves)


def _shelf_of(key: str) -> int:
    """An object shares one with its forms. Python's own hash would order them differently in each process."""
    return zlib.crc32(".".join(key.split(".", 2)[:2]).encode("utf-8", "surrogatepass")) % _SHELVES


@lru_cache(8)
def _unpacked(packed: bytes) -> _Rows:
    rows: _Rows = marshal.loads(zlib.decompress(packed))
    return rows


def listing_of(view: View) -> Listing:
    return view.caches.get(_Listings).of(view)


class _Listings(TreeCache[Listing]):
    def follow(self, view: View, earlier: Listing | None, after: int) -> Listing:
        base = Listing() if earlier is None else earlier
        return base.changed(checks.checked_files(view.connection, view.tree.id, after))
