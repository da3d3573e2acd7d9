"""The tool that reads an infobase's event log."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from api.arguments import AnyProjectRead, Limit, Names, Offset, shown
from api.call import Call
from api.tool import tool
from api.tools.event_log_frames import traced
from indexer.cutting import fitting
from indexer.errors import RequestError
from indexer.eventlog.filters import period_of, severities_of
from indexer.eventlog.locating import is_within, log_path
from indexer.eventlog.model import SEVERITIES, Event, Filter
from indexer.eventlog.reading import Window, read_page
from indexer.projects import Project

_MOST_CHARACTERS = 500_000  # of the events of one reply


class GetEventLog(AnyProjectRead):
    application_id: str | None = Field(None, description="The infobase, as get_applications names it.")
    log_dir: str | None = Field(None, description="The whole path of a 1Cv8Log folder, in place of an infobase.")
    since: str | None = Field(None, alias="from", description="The earliest time: 2026-04-01 or 2026-04-01T09:00:00.")
    until: str | None = Field(None, alias="to", description="The latest time. A day counts whole.")
    user: Names = Field([], description="Users' whole names.")
    event: str = Field("", description="An event's whole name, such as `_$PerformError$_` or `_$Data$_.Post`.")
    event_contains: str = Field("", description="A part of the event's name.")
    severity: Names = Field([], description="I, W, E, N, or Information, Warning, Error, Note, or the Russian words.")
    comment_contains: str = Field("", description="A part of the comment.")
    metadata_contains: str = Field("", description="A part of the object's full name, as the log spells it.")
    session: str | None = Field(None, description="A session's number.")
    order: Literal["date_asc", "date_desc"] = Field("date_asc", description="The oldest first, or the newest.")
    limit: Limit = 100
    offset: Offset = 0


class _Source(NamedTuple):
    path: Path
    kind: str
    project: Project | None  # whose code its errors name


@tool()
def get_event_log(arguments: GetEventLog, call: Call) -> dict[str, Any]:
    """Read an infobase's event log, with errors traced to methods.

    Pass `projectName` for the log of its infobase, or `logDir`, which must be an infobase's log or lie under the
    setting `event_log_folders`. Both the text format (1Cv8.lgf) and SQLite (1Cv8.lgd) are read, with no 1C running.
    Filters ignore case. `matched` and `scanned` are exact; `truncated` says that damaged places were skipped.
    For the latest errors, pass severity=Error and order=date_desc. Events hold personal data, such as users' names.

    Each `{Module(line)}` in a comment is an entry of the event's `frames`, with `projectName`, `modulePath`, `line`,
    `methodName` and the method's `lastChange`. The infobase may have run other code, so `match` gives the evidence:

    | `match` | Meaning |
    |---|---|
    | `text` | The line holds the code that the log quotes |
    | `moved` | That code is on another line now, and in one method alone |
    | `line` | A guess, by the number alone |

    `revision` chooses the code, such as the release that the infobase runs, and does not change the events.
    """
    wanted, source = _filter(arguments), _source(arguments, call)
    window = Window(arguments.offset, arguments.limit, arguments.order == "date_desc")
    page = read_page(source.path, wanted, window, call.workspace.caches, call.is_cancelled)
    call.notes += page.notes
    traces = traced(call, source.project, arguments, page.events)
    events = [_event(event) | frames for event, frames in zip(page.events, traces, strict=True)]
    events = events[: fitting((len(str(event)) for event in events), _MOST_CHARACTERS) or 1]
    if len(events) < len(page.events):
        call.notes.append(f"The page is cut for its size. Pass offset={arguments.offset + len(events)} for the rest.")
    return {
        "resolvedLogDir": str(source.path),
        "infobaseType": source.kind,
        "format": page.format,
        "matched": page.matched,
        "scanned": page.scanned,
        "returned": len(events),
        "limit": arguments.limit,
        "offset": arguments.offset,
        "truncated": page.is_damaged,
        "events": events,
    }


def _filter(arguments: GetEventLog) -> Filter:
    session = (arguments.session or "").strip()
    if session and not (session.isdecimal() and len(session) < 19):
        raise RequestError(f"Invalid session '{shown(session)}'. Pass one session's number, as events give it.")
    return Filter(
        *period_of(arguments.since, arguments.until),
        users=frozenset(arguments.user),
        event=arguments.event.strip(),
        event_part=arguments.event_contains,
        severities=severities_of(arguments.severity),
        comment_part=arguments.comment_contains,
        metadata_part=arguments.metadata_contains,
        session=int(session) if session else None,
    )


def _source(arguments: GetEventLog, call: Call) -> _Source:
    if arguments.log_dir is None:
        if arguments.project_name is None:
            raise RequestError("Pass projectName, as list_projects gives it, or logDir, the path of a 1Cv8Log folder.")
        applications = call.applications(arguments.project_name)
        infobase = applications.choose(arguments.application_id)
        return _Source(infobase.event_log_folder(), infobase.kind.upper(), applications.project)
    path, projects = log_path(arguments.log_dir), call.workspace.projects
    named = projects.find(arguments.project_name) if arguments.project_name else None
    for project in projects.all():
        infobases = [each for each in call.applications(project.name).infobases if each.file or each.log_folder]
        if is_within(path, [each.event_log_folder() for each in infobases]):
            return _Source(path, "OVERRIDE", named or project)
    # Nothing says whose logs those folders hold, so they are not for a token that is limited to projects.
    if call.caller.projects is None and is_within(path, call.service.infobases.event_log_folders):
        configurations = [each for each in call.projects(None) if each.live.manifest.kind == "configuration"]
        return _Source(path, "OVERRIDE", named or (configurations[0] if len(configurations) == 1 else None))
    way = "use a token with no limit to projects" if call.caller.projects else "add it to the setting event_log_folders"
    raise RequestError(
        f"The settings do not allow logDir {shown(arguments.log_dir)}. Pass the log of an infobase that "
        f"get_applications lists, or {way}."
    )


def _event(event: Event) -> dict[str, Any]:
    fields = event._asdict() | {
        "severityPresentation": SEVERITIES[event.severity],
        "metadata": ", ".join(name for name, _ in event.metadata if name),
        "metadataUuid": ", ".join(uuid for _, uuid in event.metadata if uuid),
    }
    return {name: value for name, value in fields.items() if value or name != "data"}
