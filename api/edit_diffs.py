"""A past edit with its diff, a page at a time."""

from bisect import bisect_right
from itertools import accumulate

from api.markdown import blocks, fenced, page_note, table
from indexer.edits.recorded import recorded_edit
from indexer.workspace import Workspace

_MOST_CHARACTERS = 40_000


def edit_with_diff(workspace: Workspace, edit_id: int, offset: int) -> str:
    edit, plan = recorded_edit(workspace, edit_id)
    lines = list(plan.diff_lines())
    sizes = list(accumulate(len(line) + 1 for line in lines[offset:]))
    page = [line[:_MOST_CHARACTERS] for line in lines[offset : offset + max(bisect_right(sizes, _MOST_CHARACTERS), 1)]]
    row = (
        f"{edit.at.astimezone():%Y-%m-%d %H:%M:%S}",
        edit.actor,
        edit.tool,
        edit.state,
        len(plan.changes),
        edit.summary,
    )
    return blocks(
        f"## Edit {edit.id}",
        table(("Time", "Actor", "Tool", "State", "Files", "Summary"), [row]),
        fenced("\n".join(page), "diff") if page else None,
        page_note(len(page), len(lines), offset),
    )
