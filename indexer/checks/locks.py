"""The objects that vendor support locks. Their findings are the vendor's to mend."""

from indexer.checks.listing import listing_of
from indexer.names import fold
from indexer.navigation.support import SupportError, support_of
from indexer.tree_cache import TreeCache
from indexer.view import View
from store import checks, trees

_DESCRIBING = ("descriptor", "support")


def locked_owners(view: View) -> frozenset[str]:
    """By folded full name. Where the support settings cannot be read, nothing is left out."""
    try:
        support = support_of(view)
    except SupportError:
        return frozenset()
    if support is None or not support.vendors:
        return frozenset()
    return view.caches.get(_Locked).of(view) if support.changes_enabled else frozenset(listing_of(view))


class _Locked(TreeCache[frozenset[str]]):
    def follow(self, view: View, earlier: frozenset[str] | None, after: int) -> frozenset[str]:
        if earlier is not None and not trees.roles_changed(view.connection, view.tree.id, after, _DESCRIBING):
            return earlier
        support, uuids = support_of(view), checks.owner_uuids(view.connection, view.tree.id)
        return frozenset(fold(owner) for owner, uuid in uuids if support and support.rule(uuid) == "locked")
