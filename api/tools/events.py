"""The tool that reads a project's event log."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field

from api.arguments import Names, Offset, OfProject, clamped, shown
from api.call import Call
from api.edit_diffs import edit_with_diff
from api.markdown import blocks, counted, fenced, inline, page_note, table
from api.tool import tool
from indexer.history import events
from indexer.history.events import ChangedFile, Event
from indexer.history.naming import SHORT_ID
from indexer.view import View

_NAMED = 3
_EVENTS_A_PAGE = 50
_FILES_A_PAGE = 10


class ListEvents(OfProject):
    since: str | None = Field(None, description="A date or a local time: 2024-03-01, 01.03.2024 18:30.")
    until: str | None = Field(None, description="The same; a bare date includes its whole day.")
    kind: Names = Field([], description=f"Any of {', '.join(events.KINDS)}.")
    actor: str | None = Field(None, description="A part of who caused it: watcher, git, or an edit's author.")
    path: str | None = Field(None, description="A path on disk, a modulePath, or a part of either, in any case.")
    position: int | None = Field(None, description="Show this one event in full. Of the filters, only path applies.")
    edit_id: int | None = Field(None, ge=1, lt=2**31, description="Show this edit's whole diff, in all its projects.")
    limit: Annotated[int | None, clamped(1, 500)] = Field(
        None, description=f"How many events ({_EVENTS_A_PAGE}) or parts of one ({_FILES_A_PAGE}) to return, 1 to 500."
    )
    offset: Offset = 0


@tool()
def list_events(arguments: ListEvents, call: Call) -> str:
    """List what happened to a project, newest first: saves, edits, commits, checkouts. `position` shows one with diffs.

    The log begins when Letopis first sees the project, holds uncommitted work too, and needs no git. Pass
    `revision=event:N` to any read for the files as they were after event N. The kinds: `files`, changes seen on disk;
    `head`, a checkout or a commit moved HEAD; `refs`, branches and tags moved; `commits`, new commits seen; `accepted`,
    `applied` and `abandoned`, the steps of an edit; `checkpoint`, the whole tree, left by `letopis prune`.

    `position` shows the start of each file's diff. `editId` shows an edit's whole, even of one that was taken back, and
    `offset` then counts the diff's lines.
    """
    if arguments.edit_id is not None:
        return edit_with_diff(call.workspace, arguments.edit_id, arguments.offset)
    project = call.workspace.projects.find(arguments.project_name)
    view = call.stack.enter_context(events.open_log(call.workspace, project))
    call.stack.callback(call.notes.extend, view.notes)
    wanted = events.read_filter(view, arguments.since, arguments.until, arguments.kind, arguments.actor, arguments.path)
    if arguments.position is not None:
        event, limit = events.find_event(view, arguments.position), arguments.limit or _FILES_A_PAGE
        files, total = events.changed_files(view, arguments.position, wanted, limit, arguments.offset)
        return blocks(
            f"## Event {arguments.position}: {inline(view.name)}",
            table(_COLUMNS, [_row(event)]),
            _detail(view, event.row.detail, limit, arguments.offset),
            *map(_file, files),
            page_note(len(files), total, arguments.offset),
            f"No file of it matches '{inline(shown(arguments.path))}'." if arguments.path and not total else None,
        )
    page, total = events.list_events(view, wanted, arguments.limit or _EVENTS_A_PAGE, arguments.offset)
    return blocks(
        f"## Events: {inline(view.name)}",
        f"**Total:** {counted(total, 'event')}",
        table(_COLUMNS, map(_row, page)) if page else None,
        page_note(len(page), total, arguments.offset) if total else "No events found.",
    )


_COLUMNS = ("Position", "Time", "Kind", "Actor", "Summary")


def _row(event: Event) -> tuple[object, ...]:
    (position, at, actor, kind, detail), files = event
    parts = [shown(detail["summary"])] if detail.get("summary") else []
    if detail.get("edit") is not None:
        parts.append(f"edit {shown(detail['edit'])}")
    if kind in _SUMMARIES:
        parts.append(_SUMMARIES[kind](detail))
    if files:
        total = files.added + files.changed + files.removed
        counts = {"added": files.added, "changed": files.changed, "removed": files.removed}
        words = ", ".join(f"{count} {verb}" for verb, count in counts.items() if count)
        named = f"{words}: {_some(files.first_paths, total)}" if files.first_paths else words
        parts.append(counted(total, "file") if kind == "checkpoint" else named)
    return position, f"{at.astimezone():%Y-%m-%d %H:%M:%S}", kind, actor, "; ".join(parts)


def _some(names: Sequence[str], total: int) -> str:
    names = names[:_NAMED]
    return ", ".join(names) + (f" and {total - len(names)} more" if total > len(names) else "")


def _short(commit: str | None) -> str:
    return commit[:SHORT_ID] if commit else "none"


def _head(detail: dict[str, Any]) -> str:
    where = f"at {_short(detail['commit'])}" if detail["commit"] else "with no commits"
    return f"on {detail['branch']} {where}" if detail["branch"] else f"detached {where}"


def _refs(detail: dict[str, Any]) -> str:
    moves = [
        f"{name.removeprefix('refs/').removeprefix('heads/')} {_short(old)} → {_short(new)}"
        for name, (old, new) in sorted(detail["moved"].items())[:_NAMED]
    ]
    return _some(moves, len(detail["moved"]))


def _commits(detail: dict[str, Any]) -> str:
    commits = detail["commits"]
    return f"{counted(len(commits), 'commit')}: {_some([*map(_short, commits[: -_NAMED - 1 : -1])], len(commits))}"


_SUMMARIES: dict[str, Callable[[dict[str, Any]], str]] = {"head": _head, "refs": _refs, "commits": _commits}


def _detail(view: View, detail: dict[str, Any], limit: int, offset: int) -> str | None:
    if "commits" in detail:
        commits = detail["commits"][::-1][offset : offset + limit]
        titles = events.commit_titles(view, commits)
        rows = [(commit, titles.get(commit)) for commit in commits]
        return blocks(table(("Commit", "Subject"), rows), page_note(len(rows), len(detail["commits"]), offset))
    if "moved" in detail:
        moves = [(name, *move) for name, move in sorted(detail["moved"].items())[offset : offset + limit]]
        return blocks(table(("Ref", "From", "To"), moves), page_note(len(moves), len(detail["moved"]), offset))
    fields = [(name, shown(value)) for name, value in detail.items() if value is not None]
    return table(("Field", "Value"), fields) if fields else None


def _file(file: ChangedFile) -> str:
    if file.diff is None:
        body = "A binary or very large file: only its hash is kept."
    elif file.diff:
        body = fenced(file.diff, "diff")
    else:
        body = "Only line ends or the encoding differ." if file.change == "changed" else "An empty file."
    return blocks(f"### {inline(file.path)} ({file.change})", body)
