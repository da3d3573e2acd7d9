"""The names of objects as the files of labels hold them: in either language, and perhaps of objects that are gone."""

from collections.abc import Iterable

from indexer.metadata.kinds import CONFIGURATION, Kind, find_kind, find_member_kind
from indexer.names import name_key
from indexer.view import View
from store import objects

Key = tuple[str, ...]  # English kinds and folded names in turn


def object_key(fqn: str) -> Key:
    words = [word.strip() for word in fqn.split(".")]
    kinds = [None if at % 2 else (find_member_kind if at else find_kind)(word) for at, word in enumerate(words)]
    return tuple(kind.name if kind else name_key(word) for kind, word in zip(kinds, words, strict=True))


def of_kind(fqns: list[str], kind: Kind | None) -> list[str]:
    return [fqn for fqn in fqns if kind is None or object_key(fqn)[0] == kind.name]


def after_move(fqn: str, old: str, new: str | None) -> str | None:
    """What a name becomes when an object, perhaps one that holds it, is renamed, or with None removed."""
    moved = object_key(old)
    if object_key(fqn)[: len(moved)] != moved:
        return fqn
    return new and ".".join([new, *fqn.split(".")[len(moved) :]])


def absent(view: View, fqns: Iterable[str]) -> set[str]:
    """Those whose top-level object the tree does not have."""
    tops = {fqn: _top(object_key(fqn)) for fqn in fqns if fqn != CONFIGURATION.name}
    storable = {top for top in tops.values() if "\0" not in "".join(top)}
    found = {
        (top.kind, name_key(top.name)) for top in objects.named_top_objects(view.connection, view.tree.id, storable)
    }
    return {fqn for fqn, top in tops.items() if top not in found}


def _top(key: Key) -> tuple[str, str]:
    return key[0], "".join(key[1:2])
