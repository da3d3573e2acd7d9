"""Bookmarks, tasks in comments, and files that could not be read."""

from indexer.labels.bookmarks import Bookmark, list_bookmarks
from indexer.labels.documents import BrokenFileError
from indexer.names import name_key
from indexer.navigation.modules import WHY_NOT_TEXT, source_path
from indexer.view import View
from store import markers
from store.markers import MarkerRow

__all__ = ["MarkerRow", "list_markers"]


def list_markers(view: View, kind: str | None, containing: str, priority: str | None) -> list[MarkerRow]:
    """In order of path and line."""
    key = name_key(containing.replace("\\", "/"))
    if key.endswith(".bsl"):  # perhaps as it is on disk
        key = name_key(source_path(view, containing))
    key = key.removeprefix("src/")
    kinds = [kind] if kind else ["task", "problem"]
    found = markers.tree_markers(view.connection, view.tree.id, kinds, key, priority)
    if "problem" in kinds:
        unread = (_unread(*source) for source in markers.unreadable_sources(view.connection, view.tree.id, key))
        found += [marker for marker in unread if priority in (None, marker.priority)]
    if kind in (None, "bookmark") and priority is None:
        try:
            found += map(_bookmark, list_bookmarks(view, key))
        except BrokenFileError as error:
            if kind:
                raise
            view.notes.append(f"Bookmarks are left out. {error}")
    return sorted(found, key=lambda marker: (name_key(marker.source_path), marker))


def _bookmark(bookmark: Bookmark) -> MarkerRow:
    message = f"{bookmark.message} ({bookmark.lost})" if bookmark.lost else bookmark.message
    return MarkerRow(bookmark.module_path, bookmark.line, 1, "bookmark", "BOOKMARK", "", message)


def _unread(path: str, role: str, nature: str) -> MarkerRow:
    if role == "module":
        return MarkerRow(path, 1, 1, "problem", "module-unread", "low", f"The module is {WHY_NOT_TEXT[nature]}")
    return MarkerRow(path, 1, 1, "problem", "descriptor-unread", "high", "The file describes no metadata object")
