"""The tool that lists markers."""

import re
from typing import Literal

from pydantic import Field

from api.arguments import AnyProjectRead, Limit, Offset
from api.call import Call
from api.markdown import blocks, page_note, table
from api.tool import tool
from indexer.errors import RequestError
from indexer.navigation.markers import list_markers


class GetMarkers(AnyProjectRead):
    marker_kind: Literal["bookmark", "task", "problem"] | None = Field(None, description="One kind. Default: all.")
    file_path: str = Field("", description="A part of the file's path, in any case.")
    priority: Literal["high", "normal", "low"] | None = Field(None, description="One priority.")
    limit: Limit = 100
    offset: Offset = 0


@tool()
def get_markers(arguments: GetMarkers, call: Call) -> str:
    """List bookmarks, TODO, FIXME, XXX and HACK comments (tasks), and syntax errors and unreadable files (problems).

    Without `projectName`, all projects answer. FIXME has high priority and the other tasks normal. A path is the
    project's name followed by the file's path, which for a module is its `modulePath`. Bookmarks are those of
    manage_bookmarks: EDT keeps its own outside the project.
    """
    if arguments.marker_kind == "bookmark" and arguments.priority:
        raise RequestError("priority applies to task markers only, and to problems. Drop it, or change markerKind.")
    rows = []
    for project in call.projects(arguments.project_name):
        part = re.sub(f"^/?{re.escape(project.name)}/", "", arguments.file_path, flags=re.IGNORECASE)
        with call.view_of(project, arguments) as view:
            rows += [
                (found.kind, found.code, found.priority, found.message, f"/{view.name}/{found.source_path}", found.line)
                for found in list_markers(view, arguments.marker_kind, part, arguments.priority)
            ]
    page = rows[arguments.offset : arguments.offset + arguments.limit]
    return blocks(
        "## Markers",
        f"**Found:** {len(rows)} markers",
        table(("Kind", "Type", "Priority", "Message", "Path", "Line"), page) if rows else "*No markers found.*",
        page_note(len(page), len(rows), arguments.offset),
    )
