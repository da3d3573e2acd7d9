"""Keeping tags, groups and bookmarks with an object or a method that an edit renames or removes."""

from indexer.edits.draft import Draft
from indexer.labels.bookmarks import Bookmarks
from indexer.labels.documents import BrokenFileError, changing
from indexer.labels.groups import Groups
from indexer.labels.tags import Tags
from indexer.metadata.layout import BOOKMARKS_FILE, GROUPS_FILE, TAGS_FILE
from indexer.view import View

_FILES: dict[str, type[Tags | Groups | Bookmarks]] = {TAGS_FILE: Tags, GROUPS_FILE: Groups, BOOKMARKS_FILE: Bookmarks}


def rename_in_labels(draft: Draft, view: View, fqn: str, new_fqn: str) -> None:
    """Of an object or a member, and of all that it holds."""
    _move(draft, view, fqn, new_fqn)


def drop_from_labels(draft: Draft, view: View, fqn: str) -> None:
    _move(draft, view, fqn, None)


def rename_in_bookmarks(draft: Draft, view: View, path: str, lines: list[str], name: str, new_name: str | None) -> None:
    """Of a module in which a method's name changes: see `Bookmarks.follow_renaming`."""
    try:
        with changing(draft, view, BOOKMARKS_FILE) as document:
            Bookmarks(document).follow_renaming(view, path, lines, name, new_name)
    except BrokenFileError as error:
        if (note := f"Bookmarks may still name {name}. {error}") not in draft.notes:
            draft.notes.append(note)


def _move(draft: Draft, view: View, fqn: str, new_fqn: str | None) -> None:
    for path, labels in _FILES.items():
        try:
            with changing(draft, view, path) as document:
                labels(document).move_object(fqn, new_fqn)
        except BrokenFileError as error:  # it costs itself alone, not the edit
            draft.notes.append(f"{fqn} may still be named in a file that was not changed. {error}")
