"""Tools that tell the history of lines: who wrote them, and where a text came and went."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from api.arguments import ModulePath, Offset, ProjectRead, clamped, shown
from api.call import Call
from api.history_entries import byline, open_timeline, subject_line, when
from api.markdown import blocks, counted, fenced, inline, page_note, table
from api.tool import tool
from indexer.cutting import clipped
from indexer.history.queries.blame import Blamed, blame, chosen_lines
from indexer.history.queries.text_search import Finding, Found, find_changes
from indexer.history.queries.timeline import UNCOMMITTED, Entry, Timeline
from indexer.navigation import modules
from indexer.search.query import Query

_UNKNOWN = Entry("unknown", "", None, "Older than what is indexed, or git lacks the file", False, False)
_UNCOMMITTED = Entry("uncommitted", "", None, "Not committed yet", False, True)
_LONGEST_LINE = 200


class GetBlame(ProjectRead):
    module_path: ModulePath
    method_name: str | None = Field(None, description="One method, with its comment and directives.")
    start_line: int | None = Field(None, ge=1, description="The first line of the module to cover, from 1.")
    end_line: int | None = Field(None, ge=1, description="The last line to cover, inclusive.")
    include_code: bool | None = Field(None, description="Show the lines too. Default: only for a method or a range.")
    limit: Annotated[int, clamped(1, 50_000)] = Field(1000, description="How many lines to cover, 1 to 50000.")


@tool()
def get_blame(arguments: GetBlame, call: Call) -> str:
    """Who last changed each line of a module, a method or a range, and in which commit.

    Lines that follow each other and have one commit are grouped. Uncommitted lines say so. Without git, a line is put
    down to an event of the log.

    Lines are followed through merges, renamed modules, and methods that were reordered, renamed or moved to another
    module; `Then in` names a former path. A change of line ends or encoding does not count, and one of indentation
    does. To see past a commit, pass `revision` with its id and `~1`.
    """
    timeline = Timeline(call.chronicle(arguments))
    module = modules.find_module(timeline.view, arguments.module_path)
    wanted = chosen_lines(timeline, module, arguments.method_name, arguments.start_line, arguments.end_line)
    title, lines = f"## Blame: {inline(module.path)}", wanted[: arguments.limit]
    if not lines:
        return blocks(title, "The module is empty.")
    runs = blame(timeline, module, lines)
    entries: dict[int | None, Entry] = {None: _UNKNOWN}
    entries.update(timeline.entries({run.revision_id for run in runs if run.revision_id}).items())
    entries[UNCOMMITTED] = _UNCOMMITTED
    is_part = any((arguments.method_name, arguments.start_line, arguments.end_line))
    if is_part if arguments.include_code is None else arguments.include_code:
        body = _code(runs, entries, modules.read_lines(timeline.view, module, lines[0], lines[-1]))
    else:
        body = table(("Lines", "Revision", "Author"), ((_span(run), *entries[run.revision_id][:2]) for run in runs))
    rest = f"*Showing lines {lines[0]}-{lines[-1]} of {wanted[0]}-{wanted[-1]}. Pass startLine={lines.stop} for more.*"
    return blocks(
        title,
        f"**Lines:** {lines[0]}-{lines[-1]} of {module.line_count}",
        "### Revisions",
        _revisions(timeline, module.path, runs, entries),
        "### Lines",
        body,
        rest if lines != wanted else None,
    )


def _span(run: Blamed) -> str:
    return str(run.first_line) if run.first_line == run.last_line else f"{run.first_line}-{run.last_line}"


def _code(runs: list[Blamed], entries: dict[int | None, Entry], texts: list[str]) -> str:
    shown_lines, first = [], runs[0].first_line
    for run in runs:
        entry = entries[run.revision_id]
        shown_lines.append(" ".join(f"@@ {_span(run)} {entry.name} {when(entry)[:10]} {entry.author}".split()))
        shown_lines += [f"{n}: {clipped(texts[n - first], 1000)}" for n in range(run.first_line, run.last_line + 1)]
    return fenced("\n".join(shown_lines), "bsl")


def _revisions(timeline: Timeline, path: str, runs: list[Blamed], entries: dict[int | None, Entry]) -> str:
    counts: Counter[int | None] = Counter()
    former: dict[int | None, dict[str, None]] = {}
    for run in runs:
        counts[run.revision_id] += run.last_line - run.first_line + 1
        if run.path != path:
            former.setdefault(run.revision_id, {})[run.path] = None
    rows = []
    for key in sorted(counts, key=lambda key: (key is None, 0 if key is None else timeline.position(key))):
        entry = entries[key]
        row = entry.name, when(entry), entry.author, counts[key], subject_line(entry)
        rows.append((*row, ", ".join(former.get(key, "-"))) if former else row)
    return table(["Revision", "Date", "Author", "Lines", "Message", *["Then in"] * bool(former)], rows)


class SearchHistory(ProjectRead):
    query: str = Field(description="The text, or with isRegex the pattern, to find within one line.")
    case_sensitive: bool = Field(False, description="Match the case.")
    is_regex: bool = Field(False, description="The query is a regular expression.")
    file_mask: str = Field("", description="A part of the path that the module had then, or a pattern with * and ?.")
    order: Literal["newest", "oldest"] = Field("newest", description="Which revisions come first.")
    max_methods: Annotated[int, clamped(1, 2000)] = Field(10, description="How many methods to show in each revision.")
    limit: Annotated[int, clamped(1, 200)] = Field(20, description="How many revisions to return, 1 to 200.")
    offset: Offset = 0


@tool()
def search_history(arguments: SearchHistory, call: Call) -> str:
    """Find the commits in which a text appeared in BSL code or vanished from it, down to the method.

    A method is listed where its number of matching lines changed, with one line that came or went. An edit that keeps
    the number is not listed; `get_history` has those. Code that moved vanishes in one place and appears in another.
    A merge is listed only where it has more such lines than every parent, or fewer. Uncommitted work is an entry of
    its own, and without git the entries are the log's events.

    Pass order=oldest to see where a text began. The query is read as `search_in_code` reads it: a pattern with a
    literal word in it is much faster than one without.
    """
    timeline = open_timeline(call, arguments)
    result = find_changes(
        timeline,
        Query(arguments.query, arguments.is_regex, arguments.case_sensitive, arguments.file_mask),
        oldest_first=arguments.order == "oldest",
        limit=arguments.limit,
        offset=arguments.offset,
        most_findings=arguments.max_methods,
    )
    entries = timeline.entries(found.revision_id for found in result.page)
    revisions = counted(result.total_entries - result.has_uncommitted, "revision")
    return blocks(
        f'## History of "{inline(shown(arguments.query))}"',
        f"**Total:** {revisions}{' and uncommitted work' if result.has_uncommitted else ''}; "
        f"appeared in {counted(result.appeared, 'place')}, vanished from {result.vanished}",
        None if result.total_entries else "No matches found.",
        *(_found(found, entries[found.revision_id]) for found in result.page),
        page_note(len(result.page), result.total_entries, arguments.offset),
    )


def _found(found: Found, entry: Entry) -> str:
    rows = [
        (_change(each), each.path, each.method or "-", clipped(each.line, _LONGEST_LINE)) for each in found.findings
    ]
    rest = f"*Showing {len(rows)} of {found.total} places. Raise maxMethods, or pass fileMask.*"
    return blocks(
        f"### {byline(entry)}",
        f"> {inline(subject_line(entry))}" if entry.message else None,
        table(("Change", "Module", "Method", "Line"), rows),
        rest if len(rows) < found.total else None,
    )


def _change(finding: Finding) -> str:
    return f"{'appeared' if finding.delta > 0 else 'vanished'} {finding.delta:+}"
