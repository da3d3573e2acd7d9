"""The tool that keeps bookmarks on code."""

from typing import Literal

from pydantic import Field

from api.arguments import ModulePath
from api.editing import Write, edit_tool
from api.markdown import counted, inline
from indexer.edits.draft import Draft
from indexer.labels.bookmarks import Bookmarks
from indexer.labels.documents import changing
from indexer.metadata.layout import BOOKMARKS_FILE


class ManageBookmarks(Write):
    action: Literal["add", "remove"] = Field(description="What to do.")
    module_path: ModulePath
    line: int | None = Field(None, description="The line as it is now, from 1.")
    method_name: str | None = Field(None, description="In place of `line`: a method, whose heading gets the bookmark.")
    note: str | None = Field(None, description="What get_markers shows. Default: the line's text.")


@edit_tool()
def manage_bookmarks(arguments: ManageBookmarks, draft: Draft) -> str:
    """Add or remove a bookmark on a line of code. get_markers lists them.

    A bookmark remembers its method and its line's text, so it follows edits made anywhere. If the line itself changes,
    it falls back to the method's heading and says so. Adding to a line that has one changes its note. `remove` takes
    those of a line, of a method, or with neither of the whole module. They are kept in
    `.settings/letopis-bookmarks.yaml`; the module does not change.
    """
    view, place = draft.view(arguments.project_name), (arguments.module_path, arguments.line, arguments.method_name)
    with changing(draft, view, BOOKMARKS_FILE) as document:
        if arguments.action == "add":
            bookmark = Bookmarks(document).add(view, *place, arguments.note)
            summary = f"Bookmark line {bookmark.line} of {bookmark.module_path}"
        else:
            count = Bookmarks(document).remove(view, *place)
            summary = f"Remove {counted(count, 'bookmark')} from {arguments.module_path}"
    draft.summaries.append(summary)
    return f"## {inline(summary)}"
