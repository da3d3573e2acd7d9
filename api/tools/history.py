"""Tools that list revisions, and those of one thing."""

from typing import Annotated

from pydantic import Field, model_validator

from api.arguments import Offset, ProjectRead, clamped
from api.call import Call
from api.history_entries import byline, open_timeline, subject_line, when
from api.markdown import blocks, counted, fenced, inline, page_note, table
from api.tool import tool
from indexer.cutting import clipped
from indexer.history.naming import parse_range
from indexer.history.queries.accounts import account_of
from indexer.history.queries.lineage import Name, Step
from indexer.history.queries.listing import (
    ChangedObject,
    among_commits,
    changed_objects,
    choose_revisions,
    wanted_revisions,
)
from indexer.history.queries.things import History, history_of_code, history_of_object
from indexer.history.queries.timeline import UNCOMMITTED, Entry, Timeline

_MARKS = {"added": " (added)", "removed": " (removed)", "changed": ""}
_LONGEST_MESSAGE = 300


class OfThing(ProjectRead):
    object_fqn: str | None = Field(
        None,
        description="An object or a member, in English or Russian.",
        examples=["Catalog.Products.Attribute.Weight"],
    )
    module_path: str | None = Field(None, description="A module, as list_modules spells it, instead of objectFqn.")
    since: str | None = Field(None, description="The earliest date of writing: 2024-03-01 or 01.03.2024.")
    until: str | None = Field(None, description="The latest date of writing, inclusive.")
    limit: Annotated[int, clamped(1, 200)] = Field(20, description="How many revisions to return, 1 to 200.")
    offset: Offset = 0

    @model_validator(mode="after")
    def _one_thing(self) -> "OfThing":
        if self.object_fqn and self.module_path:
            raise ValueError("Pass either objectFqn or modulePath, not both")
        return self


class ListRevisions(OfThing):
    author: str = Field("", description="A part of the author's name or email, in any case.")
    message: str = Field("", description="A part of the message, in any case.")
    max_objects: Annotated[int, clamped(0, 5000)] = Field(8, description="How many objects to name in each, 0 to 5000.")


@tool()
def list_revisions(arguments: ListRevisions, call: Call) -> str:
    """List commits, newest first, with the 1C objects that each changed.

    The list leads back from HEAD, or from `revision`. `main..feature` or `main...feature` lists a branch's own
    commits. Without git it is of the log's events. Dates are the author's, in the server's time zone. `objectFqn` and
    `modulePath` choose the commits that `get_history` gives.

    An object is named when a file of it differs from every parent, so a merge names only what it changed itself, and
    a rename shows as one object added and one removed. `diff_revisions` compares two revisions in 1C terms.
    """
    wanted = wanted_revisions(arguments.author, arguments.message, arguments.since, arguments.until)
    workspace, commits = call.workspace, None
    if span := parse_range(arguments.revision):
        commits = workspace.past.commits_in(workspace.projects.find(arguments.project_name), span)
        arguments = arguments.model_copy(update={"revision": span.tip})
    timeline = Timeline(call.chronicle(arguments, with_tree=False))
    history = _history(timeline, arguments, None)
    all_ids = [step.revision_id for step in history.steps] if history else timeline.chronicle.ancestry.order
    ids = choose_revisions(timeline, wanted, all_ids if commits is None else among_commits(timeline, all_ids, commits))
    page = ids[arguments.offset : arguments.offset + arguments.limit]
    entries, objects = timeline.entries(page), changed_objects(timeline, page)
    rows = [
        (
            entry.name,
            when(entry),
            entry.author,
            subject_line(entry),
            _objects(entry, objects[key], arguments.max_objects),
        )
        for key, entry in zip(page, map(entries.__getitem__, page), strict=True)
    ]
    is_cut = any(len(each) > arguments.max_objects for each in objects.values())
    return blocks(
        f"## Revisions: {inline(_title(history.name) if history else timeline.view.name)}",
        f"**Total:** {counted(len(ids), 'revision')}" + (f" that {inline(span.base)} lacks" if span else ""),
        table(("Revision", "Date", "Author", "Message", "Objects"), rows) if ids else "No revisions found.",
        "*For all objects of one, pass it as revision with limit=1 and a larger maxObjects.*" if is_cut else None,
        page_note(len(page), len(ids), arguments.offset),
    )


class GetHistory(OfThing):
    method_name: str | None = Field(None, description="One method of the module.")
    include_diff: bool = Field(False, description="Add short diffs, and what changed inside the object's forms.")

    @model_validator(mode="after")
    def _some_thing(self) -> "GetHistory":
        if self.method_name and not self.module_path:
            raise ValueError("methodName needs modulePath, such as 'CommonModules/MyModule/Module.bsl'")
        if not self.object_fqn and not self.module_path:
            raise ValueError("Pass objectFqn, such as 'Catalog.Products', or modulePath. list_revisions lists all")
        return self


@tool()
def get_history(arguments: GetHistory, call: Call) -> str:
    """Who changed an object, member, module or method, when and why. Follows renames and moves.

    Only the commits that changed the thing are listed, newest first, after any uncommitted work. Without git they are
    the log's events. The thing may be deleted by now. A change of line ends, encoding or the dump's format version
    alone does not count. A merge counts only where the thing differs from every parent, and is told against the first.

    Objects and members are followed by uuid. A module is followed by its owner's uuid, or where a deleted one shares
    half of its lines. A method includes its comment and directives. It is followed with its module, and where the
    same commit removed a similar method: one of its name elsewhere, or one of another name beside it. In a method's
    diff, lines count from the method's first.
    """
    wanted = wanted_revisions("", "", arguments.since, arguments.until)
    timeline = open_timeline(call, arguments)
    history = _history(timeline, arguments, arguments.method_name)
    assert history is not None
    steps = {step.revision_id: step for step in history.steps}
    ids = choose_revisions(timeline, wanted, steps)
    page = ids[arguments.offset : arguments.offset + arguments.limit]
    entries = timeline.entries(page)
    uncommitted = UNCOMMITTED in ids
    return blocks(
        f"## History: {inline(_title(history.name))}",
        f"**Total:** {counted(len(ids) - uncommitted, 'revision')}{' and uncommitted work' if uncommitted else ''}",
        None if ids else "No changes found.",
        *(_step(timeline, history.name, steps[key], entries[key], arguments.include_diff) for key in page),
        page_note(len(page), len(ids), arguments.offset),
    )


def _history(timeline: Timeline, arguments: OfThing, method: str | None) -> History | None:
    if arguments.object_fqn:
        return history_of_object(timeline, arguments.object_fqn)
    return history_of_code(timeline, arguments.module_path, method) if arguments.module_path else None


def _title(name: Name) -> str:
    return f"{name.method} in {name.path}" if name.method else name.path


def _objects(entry: Entry, objects: list[ChangedObject], most: int) -> str:
    if not entry.is_indexed:
        return "(not indexed)"
    named = ", ".join(each.fqn + _MARKS[each.action] for each in objects[:most])
    if len(objects) <= most:
        return named or "-"
    return f"{named} … {len(objects)} in all" if named else str(len(objects))


def _step(timeline: Timeline, asked: Name, step: Step, entry: Entry, with_diffs: bool) -> str:
    account = account_of(timeline, step, with_diffs=with_diffs)
    message = " / ".join(dict.fromkeys(filter(None, (line.strip("*- \t\r") for line in entry.message.split("\n")))))
    action = _action(step) + ("" if step.name.key == asked.key else f", as {_title(step.name)}")
    facts = account.facts if action == "Changed" and account.facts else [action, *account.facts]
    return blocks(
        f"### {byline(entry)}",
        f"> {inline(clipped(message, _LONGEST_MESSAGE))}" if message else None,
        "\n".join(f"- {inline(fact)}" for fact in facts),
        *(blocks(title and f"**{inline(title)}**", fenced(diff, "diff")) for title, diff in account.diffs),
    )


def _action(step: Step) -> str:
    if step.other is None:
        return step.action.capitalize()
    is_here = step.other.key.path == step.name.key.path
    verb = "Moved" if "/" in step.name.path and not is_here else "Renamed"
    other = step.other.method if is_here else _title(step.other)
    return f"{verb} {'from' if step.action == 'arrived' else 'to'} {other}"
