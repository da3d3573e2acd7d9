"""Which objects must be checked again after a change. world.py states what this lets a check rest on."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from indexer.bsl.parser import parse_piece
from indexer.checks.interfaces import interface_of
from indexer.checks.listing import CheckedFile, Listing, listing_of
from indexer.checks.running import WHOLE
from indexer.family import Family
from indexer.metadata.layout import place_of
from indexer.metadata.objects import Value
from indexer.names import fold
from indexer.references.lookup import lookup_of
from indexer.references.targets import TOTALS
from indexer.resolution.declarations import Declarations
from indexer.uses import BARE, GLOBAL, UseKind
from indexer.view import View
from store import contents, facts, markers, modules, objects, uses
from store.objects import ObjectRow

_MOST_FOLLOWED_OWNERS = 2000  # past that, following the change costs more than checking everything
_FULL_NAME = re.compile(r"\b[A-Z][A-Za-z]+\.(\w+)")
_WORDS = re.compile(r"\w+")
_PACKAGE = "xdtopackage."
_ANY = ""  # in place of an object's name: whatever the receiver is
_BARE = "*"  # the same: with no receiver


class _EverythingError(Exception):
    """The change may matter anywhere."""


def affected_owners(family: Family, before: list[Listing], after: list[Listing]) -> set[str] | None:
    """The folded names of the own project's owners, or None for all. The listings go with the family's views."""
    differing = (
        (view, key, old.get(key, ()), new.get(key, ()))
        for view, old, new in zip(family.views, before, after, strict=True)
        for key in old.differing(new)
    )
    changed = list(islice(differing, _MOST_FOLLOWED_OWNERS + 1))
    if len(changed) > _MOST_FOLLOWED_OWNERS:
        return None
    change = _Change(family)
    try:
        for view, key, old_files, new_files in changed:
            change.add(view, key, old_files, new_files)
    except _EverythingError:
        return None
    return change.owners | set(_naming(family.own, change.names))


class _Change:
    def __init__(self, family: Family) -> None:
        self.owners: set[str] = set()
        self.names: dict[str, set[str]] = {}  # for a folded name, the top-level objects under which it has changed
        self._family = family

    def add(self, view: View, key: str, before: tuple[CheckedFile, ...], after: tuple[CheckedFile, ...]) -> None:
        self.owners.add(key)
        top = [*key.split("."), ""][1]
        old, new = ({file.path: file for file in files} for files in (before, after))
        for path in old.keys() | new.keys():
            pair = old.get(path), new.get(path)
            if pair[0] == pair[1]:
                continue
            role = next(file.role for file in pair if file)
            read = [file.content_id for file in pair if file and file.nature in ("module", "xml")]
            if len(facts.contents_read(view.connection, read)) < len(set(read)):
                raise _EverythingError  # a prune or a rebuild has taken the old side
            if role in ("descriptor", "xdto") and key.startswith(_PACKAGE):  # they name each other by namespaces
                self.owners.update(each for each in listing_of(self._family.own) if each.startswith(_PACKAGE))
            if role == "module":
                self._module(view, key, top, *pair)
            elif role == "descriptor":
                self._descriptor(view, key, top, *pair)
            elif role == "predefined":
                self._name(top, _ANY)
            elif role == "exchange-content":
                raise _EverythingError

    def _name(self, name: str, top: str) -> None:
        self.names.setdefault(fold(name), set()).add(top)

    def _module(self, view: View, key: str, top: str, before: CheckedFile | None, after: CheckedFile | None) -> None:
        old, new = (interface_of(view, f.content_id) if f and f.nature == "module" else {} for f in (before, after))
        common = lookup_of(self._family).find("CommonModule", top) if key.startswith("commonmodule.") else None
        is_global = not top or bool(common and common.properties.get("global"))
        if any(file and file.nature != "module" for file in (before, after)):
            if is_global:
                raise _EverythingError
            self._name(top, _ANY)
        elif before is None or after is None:
            self._name(top, _ANY if common is None and key.startswith("commonmodule.") else top)
        changed = _broken_methods(view, before) ^ _broken_methods(view, after)
        for name in old.keys() | new.keys():
            if old.get(name) != new.get(name):
                declared = (*old.get(name, ()), *new.get(name, ()))
                if not top and any(each.kind == "Variable" and each.exported for each in declared):
                    raise _EverythingError  # the index has no use for a name that is only assigned
                changed.add(name)
        for name in changed:
            self._name(name, top or _BARE)
            if is_global:
                self._name(name, _BARE)

    def _descriptor(
        self, view: View, key: str, top: str, before: CheckedFile | None, after: CheckedFile | None
    ) -> None:
        self.owners.add(WHOLE)
        old, new = (_described(view, file) for file in (before, after))
        if view is not self._family.own and len({rows[()].uuid if rows else None for rows in (old, new)}) > 1:
            kind = f"{key.partition('.')[0]}."  # an extension may adopt it by uuid, under another name
            self.owners.update(each for each in listing_of(self._family.own) if each.startswith(kind))
        for path in old.keys() | new.keys():
            first, second = old.get(path), new.get(path)
            if first and second and _shape(first) == _shape(second):
                continue
            names = {row.name for row in (first, second) if row}
            if not top:
                if not path or path[0] == "language":
                    raise _EverythingError
            elif path or key.count(".") > 1:
                self.owners.add(".".join((key, *path)))
                self.owners.add(".".join(key.split(".")[:2]))
                self._members(names, top, is_register=key.partition(".")[0].endswith("register"))
            elif key.startswith("commonattribute."):  # an object's module may only assign it
                raise _EverythingError
            else:
                self._top(names | {top}, first, second)

    def _members(self, names: set[str], top: str, is_register: bool) -> None:
        for name in names:
            for prefix in ("", *TOTALS):
                self._name(prefix + name, top)
        if is_register:  # its virtual tables glue words to the names of fields
            self._name(top, _ANY)

    def _top(self, names: set[str], before: ObjectRow | None, after: ObjectRow | None) -> None:
        old, new = (row.properties if row else {} for row in (before, after))
        if (old.get("global") or new.get("global")) and old != new:
            raise _EverythingError
        for name in old.keys() | new.keys():  # such as the registers whose recorder it becomes
            for mentioned in _mentioned(old.get(name)) ^ _mentioned(new.get(name)):
                self._name(mentioned, _ANY)
        self._typed_by({fold(name) for name in names})

    def _typed_by(self, keys: set[str]) -> None:
        """A dotted path passes through an object that it does not name, after a field of that type."""
        seen: set[str] = set()
        while keys := keys - seen:
            seen |= keys
            holders = set()
            for key in keys:
                self._name(key, _ANY)
            for view in self._family.views:
                for owner, row in objects.typed_objects(view.connection, view.tree.id, keys):
                    if row.ordinal:
                        self._name(row.name, fold(owner).split(".")[1])
                    else:
                        holders.add(fold(row.name))
            keys = holders


def _broken_methods(view: View, file: CheckedFile | None) -> set[str]:
    """Their calls are not judged, though their headers may read as they did."""
    if file is None or file.nature != "module" or not markers.content_problems(view.connection, file.content_id):
        return set()
    pieces = contents.load_contents(view.connection, [file.content_id])[file.content_id].pieces
    broken = [key for key, body in pieces if parse_piece(body).errors]
    return {fold(name) for _, name, _, _ in modules.method_spans(view.connection, broken)}


def _described(view: View, file: CheckedFile | None) -> dict[tuple[str, ...], ObjectRow]:
    """By folded kinds and names from the file's own object, whose path is empty."""
    paths: dict[int, tuple[str, ...]] = {}
    found = {}
    for row in objects.object_rows(view.connection, [file.content_id]) if file else ():
        paths[row.ordinal] = () if row.parent is None else (*paths[row.parent], fold(row.kind), fold(row.name))
        found[paths[row.ordinal]] = row
    return found


def _shape(row: ObjectRow) -> tuple[str, bool, dict[str, Value]]:
    """Without what only people read."""
    return row.name, row.adopted, row.properties


def _mentioned(value: Value) -> set[str]:
    return set(_FULL_NAME.findall(str(value))) if value else set()


def _naming(view: View, names: dict[str, set[str]]) -> Iterator[str]:
    kinds = get_args(UseKind)
    for use in uses.file_uses(view.connection, view.tree.id, names, kinds) if names else ():
        if _may_mean(use.kind, use.receiver, names[use.key]):
            yield fold(use.owner)
    found = uses.piece_uses(view.connection, names, kinds) if names else []
    pieces = {use.piece_id for use in found if _may_mean(use.kind, use.receiver, names[use.key])}
    paths = {file.source_path for places in Declarations(view).places(pieces).values() for file, _ in places}
    yield from (fold(place.owner) for path in paths if (place := place_of("edt", f"src/{path}")))


def _may_mean(kind: str, receiver: str, tops: Iterable[str]) -> bool:
    if _ANY in tops or kind == "list_field" or (_BARE in tops and receiver in (BARE, GLOBAL)):
        return True
    if kind == "field" and (receiver.count(".") > 1 or receiver.startswith("DefinedType")):
        return True
    return not set(_WORDS.findall(fold(receiver))).isdisjoint(tops)
