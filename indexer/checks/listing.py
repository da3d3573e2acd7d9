"""The files of a tree that checks read, by the object that they belong to."""

from typing import TypeAlias

from indexer.names import fold
from indexer.tree_cache import TreeCache
from indexer.view import View
from store import checks
from store.checks import CheckedFile

__all__ = ["CheckedFile", "Listing", "listing_of"]

Listing: TypeAlias = dict[str, tuple[CheckedFile, ...]]  # by the owner's folded full name; never changed

_EVEN_IF_UNREADABLE = ("module", "form", "descriptor", "support")


def listing_of(view: View) -> Listing:
    return view.caches.get(_Listings).of(view)


class _Listings(TreeCache[Listing]):
    def follow(self, view: View, earlier: Listing | None, after: int) -> Listing:
        changed = dict(earlier or {})
        for file in checks.checked_files(view.connection, view.tree.id, after):
            key = fold(file.owner)
            files = [each for each in changed.pop(key, ()) if each.path != file.path]
            if file.role in _EVEN_IF_UNREADABLE or file.nature == "xml":
                files.append(file)
            if files:
                changed[key] = tuple(sorted(files))
        return changed
