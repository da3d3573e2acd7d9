"""The metadata of a family as the platform sees it: each object with what the extensions add to it."""

import threading
import time
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from indexer.errors import RequestError
from indexer.family import Family
from indexer.memo import is_due_for_renewal
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import name_key
from indexer.navigation.objects import load_object
from indexer.query.schema import Schema
from indexer.view import View
from store import objects, trees
from store.trees import Tree

_MOST_STATES = 4
_MOST_REMEMBERED = 5000  # objects and members, of 1 to 2 kB each
_DESCRIBING_ROLES = ("descriptor", "predefined", "exchange-content")
_WITHOUT_OWN_FOLDER = ("Language", "ExternalDataProcessor", "ExternalReport")
_ADDED_TO = ("predefined", "content", "registerRecords", "owners", "basedOn", "source", "registeredDocuments")


class _Objects:
    """Apart from FamilyLookup, which holds the schema that holds this: a cycle would outlive its renewal for long."""

    def __init__(self) -> None:
        self.thread = threading.local()
        self.size = 0
        self.names_by_kind: dict[str, list[str]] = {}
        self._objects: dict[tuple[str, str], MetadataObject | None] = {}

    def find(self, kind: str, name: str) -> MetadataObject | None:
        key = (kind, name_key(name))
        if key not in self._objects:
            found = [obj for view in self.thread.views if (obj := _load(view, kind, name))]
            found.sort(key=lambda obj: obj.adopted)
            self._objects[key] = reduce(_merged, found) if found else None
            self.size += 1 + sum(1 + len(child.children) for obj in found for child in obj.children)
        return self._objects[key]

    def names(self, kind: str) -> list[str]:
        if kind not in self.names_by_kind:
            spellings: dict[str, str] = {}
            for view in self.thread.views:
                for top in objects.list_top_objects(view.connection, view.tree.id, [kind])[0]:
                    spellings.setdefault(name_key(top.name), top.name)
            self.names_by_kind[kind] = list(spellings.values())
        return self.names_by_kind[kind]


class FamilyLookup:
    """It outlives a call, and reads what it lacks through the family that the current thread has open."""

    def __init__(self) -> None:
        self._objects = _Objects()
        self._begun = time.monotonic()
        self.schema = Schema(self._objects)

    def lightened(self) -> "FamilyLookup":
        """Itself, or once it has grown large, one that keeps only what takes many objects to learn."""
        if not is_due_for_renewal(self._objects.size, _MOST_REMEMBERED, self._begun):
            return self
        fresh = FamilyLookup()
        fresh._objects.names_by_kind, fresh.schema.recorders = self._objects.names_by_kind, self.schema.recorders
        return fresh

    def read_through(self, family: Family) -> "FamilyLookup":
        self._objects.thread.views = family.views
        return self

    def find(self, kind: str, name: str) -> MetadataObject | None:
        return self._objects.find(kind, name)

    def names(self, kind: str) -> list[str]:
        return self._objects.names(kind)


def lookup_of(family: Family) -> FamilyLookup:
    """For use in this thread, while the family is open. Its objects are shared, and must not be changed."""
    return family.own.caches.get(_Lookups).of(family).read_through(family)


def schema_of(family: Family) -> Schema:
    """The family's query tables, on the same terms."""
    return lookup_of(family).schema


class _Lookups:
    def __init__(self) -> None:
        self._known: dict[tuple[Tree, ...], FamilyLookup] = {}  # the least recently used comes first
        self._lock = threading.Lock()

    def of(self, family: Family) -> FamilyLookup:
        state = tuple(view.tree for view in family.views)
        with self._lock:
            known = dict(self._known)
        if state not in known:
            # Saving a module or a form leaves the objects as they were.
            fitting = (known[earlier] for earlier in reversed(known) if _describes_the_same(earlier, family))
            known[state] = next(fitting, None) or FamilyLookup()
        with self._lock:
            kept = self._known.pop(state, known[state])
            if (found := kept.lightened()) is not kept:
                self._known = {other: each for other, each in self._known.items() if each is not kept}
            self._known[state] = found
            while len(self._known) > _MOST_STATES:
                del self._known[next(iter(self._known))]
        return found


def _describes_the_same(earlier: tuple[Tree, ...], family: Family) -> bool:
    return len(earlier) == len(family.views) and all(
        view.tree.goes_on_from(tree)
        and not trees.roles_changed(view.connection, tree.id, tree.position, _DESCRIBING_ROLES)
        for tree, view in zip(earlier, family.views, strict=True)
    )


def _load(view: View, kind: str, name: str) -> MetadataObject | None:
    # Asking first spares the search for near names, which an absent object would start.
    files = trees.files_of_object(view.connection, view.tree.id, kind, name_key(name))
    if files or kind in _WITHOUT_OWN_FOLDER:
        with suppress(RequestError):
            return load_object(view, f"{kind}.{name}", files).chain[-1]
    return None


def _merged(base: MetadataObject, adopted: MetadataObject) -> MetadataObject:
    properties = dict(base.properties)
    for target, source in (("type", "extendedType"), *zip(_ADDED_TO, _ADDED_TO, strict=True)):
        had = _as_list(properties.get(target))
        if added := [entry for entry in _as_list(adopted.properties.get(source)) if entry not in had]:
            properties[target] = had + added
    children = {(child.kind, name_key(child.name)): child for child in base.children}
    for child in adopted.children:
        key = (child.kind, name_key(child.name))
        if key in children:
            children[key] = _merged(children[key], child)
        elif base.adopted or not child.adopted:  # adopting what the base has lost brings nothing back
            children[key] = child
    return replace(base, properties=properties, children=list(children.values()))


def _as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []
