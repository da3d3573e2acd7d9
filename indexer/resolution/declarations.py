"""What one tree declares, looked up by name and remembered until a change outdates it."""

import time
from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import itemgetter
from sys import intern
from typing import Any, Generic, NamedTuple, TypeVar

from indexer.memo import is_due_for_renewal
from indexer.names import fold
from indexer.resolution.model import Method, Site
from indexer.search.tree_map import File, TreeMap, TreeMaps
from indexer.tree_cache import TreeCache
from indexer.uses import UNKNOWN, either, of_type
from indexer.view import View
from store import trees, uses
from store.uses import NamedObject, NamedSymbol

Item = TypeVar("Item")

_MOST_STATES = 32
_MOST_REMEMBERED = 20_000  # names and their declarations, of one tree
_MOST_FOLLOWED_MODULES = 20


class Part(NamedTuple):
    """A metadata object or a member of one, or an attribute or a table of a form."""

    holder: str  # the full name of what holds it; empty for a top-level object
    kind: str
    name: str
    receiver: str  # its types; of a form's table, its data
    is_global: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.holder}.{self.kind}.{self.name}".removeprefix(".")


@dataclass
class _Known(Generic[Item]):
    """By name, and then by the folded path of a module or the folded full name of a holder."""

    project: str
    names: dict[str, dict[str, list[Item]]] = field(default_factory=dict)
    size: int = 0
    begun: float = field(default_factory=time.monotonic)

    def add(self, found: dict[str, dict[str, list[Item]]]) -> None:
        self.names.update(found)
        self.size += sum(1 + len(each) for each in found.values())


class _KnownSymbols(TreeCache[_Known[Method]]):
    """A save replaces its module's declarations alone: a handler's name has a namesake in every form."""

    most_weight = _MOST_STATES

    def follow(self, view: View, earlier: _Known[Method] | None, after: int) -> _Known[Method]:
        if earlier is None or earlier.project != view.name:
            return _Known(view.name)
        saved = uses.modules_since(view.connection, view.tree.id, after)
        if len(saved) > _MOST_FOLLOWED_MODULES:
            return _Known(view.name)
        names, tree_map = dict(earlier.names), view.caches.get(TreeMaps).of(view)
        rows = uses.symbols_of_pieces(view.connection, chain(*saved.values())) if saved else []
        now = _by_name_and_module(view.name, tree_map, [row for row in rows if row.key in names])
        for key in now.keys() | {key for path in saved for key, modules in names.items() if path in modules}:
            modules = dict(names[key])
            for path in saved:
                if path in now.get(key, ()):
                    modules[path] = now[key][path]
                else:
                    modules.pop(path, None)
            names[key] = modules if modules.keys() <= names[key].keys() else dict(sorted(modules.items()))
        return replace(earlier, names=names)


class _KnownParts(TreeCache[_Known[Part]]):
    """A save of a module leaves them as they were."""

    most_weight = _MOST_STATES

    def follow(self, view: View, earlier: _Known[Part] | None, after: int) -> _Known[Part]:
        if earlier is None or trees.roles_changed(view.connection, view.tree.id, after, ("descriptor", "form")):
            return _Known(view.name)
        return earlier


class Declarations:
    def __init__(self, view: View) -> None:
        def is_spent(known: _Known[Any]) -> bool:
            return is_due_for_renewal(known.size, _MOST_REMEMBERED, known.begun) or known.project != view.name

        self.view = view
        self._map = view.caches.get(TreeMaps).of(view)
        self._symbols = view.caches.get(_KnownSymbols).of(view, is_spent)
        self._parts = view.caches.get(_KnownParts).of(view, is_spent)

    def symbols(self, key: str) -> dict[str, list[Method]]:
        """The methods and variables of a name, by the folded path of their module."""
        if key not in self._symbols.names:
            self.load_symbols([key])
        return self._symbols.names[key]

    def parts(self, key: str) -> dict[str, list[Part]]:
        """The metadata of a name, by the folded full name of what holds it, which is empty for top-level objects."""
        if key not in self._parts.names:
            self.load_parts([key])
        return self._parts.names[key]

    def load_symbols(self, keys: Iterable[str]) -> None:
        missing: dict[str, dict[str, list[Method]]] = {key: {} for key in keys if key not in self._symbols.names}
        if missing:
            rows = uses.named_symbols(self.view.connection, missing)
            self._symbols.add(missing | _by_name_and_module(self.view.name, self._map, rows))

    def load_parts(self, keys: Iterable[str]) -> None:
        found: dict[str, dict[str, list[Part]]] = {key: {} for key in keys if key not in self._parts.names}
        if not found:
            return
        connection, tree_id = self.view.connection, self.view.tree.id
        for row in uses.named_objects(connection, tree_id, found):
            part = _part(row)
            found[row.key].setdefault(fold(part.holder), []).append(part)
        for use in uses.file_uses(connection, tree_id, found, ("form_attribute", "form_table")):
            if use.role == "form":
                kind = "Attribute" if use.kind == "form_attribute" else "Table"
                part = Part(intern(use.owner), kind, intern(use.name), intern(use.receiver))
                found[use.key].setdefault(fold(use.owner), []).append(part)
        self._parts.add(found)

    def places(self, piece_ids: Collection[int]) -> dict[int, list[tuple[File, int]]]:
        """Where each of the pieces that are in the tree stands: its files, and the lines before it there."""
        return self._map.places(piece_ids)

    def first_module_in(self, folder_key: str) -> str | None:
        files = self._map.files
        at = bisect_left(files, (f"{folder_key}/",))
        return files[at].source_path if at < len(files) and files[at].source_key.startswith(f"{folder_key}/") else None


def _by_name_and_module(project: str, tree_map: TreeMap, rows: list[NamedSymbol]) -> dict[str, dict[str, list[Method]]]:
    """In order of path and line."""
    places = tree_map.places({row.piece_id for row in rows})
    placed = [
        (file.source_key, row.line + before, before, file.source_path, row)
        for row in rows
        for file, before in places.get(row.piece_id, ())
    ]
    found: dict[str, dict[str, list[Method]]] = {}
    for path_key, _, before, path, row in sorted(placed, key=itemgetter(0, 1, 3)):
        found.setdefault(row.key, {}).setdefault(path_key, []).append(as_method(row, Site(project, path), before))
    return found


def as_method(row: NamedSymbol, site: Site, before: int) -> Method:
    lines = row.line + before, row.last_line + before
    return Method(site, intern(row.name), intern(row.kind), row.exported, *lines, row.returns, row.piece_id, before)


def _part(row: NamedObject) -> Part:
    if not row.is_member:
        holder = ".".join(row.owner.split(".")[:-2])
    elif row.owner == "Configuration":
        holder = ""
    else:
        holder = f"{row.owner}.{row.holder}" if row.holder else row.owner
    types = [of_type(name.partition("(")[0]) for name in (*(row.types or ()), *(row.added_types or ()))]
    receiver = either(types, most=len(types)) if types else UNKNOWN
    return Part(intern(holder), intern(row.kind), intern(row.name), intern(receiver), bool(row.is_global))
