"""What an assistant has shown: a comparison from show_diff, or a live document from show_document."""

from typing import Any

from markupsafe import Markup, escape
from starlette.responses import Response

from api.console.diffs import side_by_side
from api.console.highlighting import highlighted
from api.console.routes import page
from api.console.visit import Visit
from api.documents import live_document
from api.steering.consoles import Watcher
from indexer.cutting import clipped
from indexer.documents.addresses import Address
from indexer.documents.positions import Range
from indexer.errors import NotFoundError

_PAGE_LINES = 400
_LINES_ABOVE = 100
_LONGEST_LINE = 2000


@page("/shown/diff")
def shown_diff(visit: Visit) -> Response:
    number = visit.number("id")
    found = next((each for each in visit.call.workspace.showings.comparisons() if each.number == number), None)
    if found is None:
        raise _gone(visit)
    sides = side_by_side(found.left_text, found.right_text, is_code=_is_code(found.left))
    return visit.render("shown_diff.html", comparison=found, sides=sides)


@page("/shown/document")
def shown_document(visit: Visit) -> Response:
    return visit.render("shown_document.html", **_document(visit))


@page("/shown/document/text")
def shown_text(visit: Visit) -> Response:
    return visit.render("shown_text.html", **_document(visit))


def _document(visit: Visit) -> dict[str, Any]:
    """By the id of its showing and not by a URI, so that the page reads no file which the tools may not."""
    kept = visit.desk.consoles.shown_to(Watcher(visit.call.caller, visit.is_owner))
    if (shown := next((each for each in kept if each.id == visit.text("id")), None)) is None:
        raise _gone(visit)
    document = live_document(visit.call, shown.address.uri)
    lines, selection = document.text.removesuffix("\n").split("\n"), shown.selection
    wanted = visit.number("line", max(selection.start.line - _LINES_ABOVE, 0) + 1 if selection else 1)
    first = min(max(wanted, 1), len(lines))
    last = min(first + _PAGE_LINES - 1, len(lines))
    rows = [(at + 1, *_row(lines[at], at, selection, _is_code(shown.address))) for at in range(first - 1, last)]
    paging = {"first": first, "last": last, "total": len(lines), "size": _PAGE_LINES}
    return {"shown": shown, "document": document, "rows": rows, **paging}


def _row(line: str, at: int, selection: Range | None, is_code: bool) -> tuple[Markup, bool]:
    """Its HTML, and whether the selection touches it."""
    line = clipped(line, _LONGEST_LINE)
    if selection is None or not selection.start.line <= at <= selection.end.line:
        return highlighted(line) if is_code else escape(line), False
    units = line.encode("utf-16-le", "replace")
    start = 2 * selection.start.character if at == selection.start.line else 0
    end = 2 * selection.end.character if at == selection.end.line else len(units)
    parts = (part.decode("utf-16-le", "replace") for part in (units[:start], units[start:end], units[end:]))
    return Markup("{}<mark>{}</mark>{}").format(*parts), end > 0 or at == selection.start.line


def _is_code(address: Address) -> bool:
    return address.path.lower().endswith((".bsl", ".os"))


def _gone(visit: Visit) -> NotFoundError:
    return NotFoundError(visit.say("This is no longer kept. Ask the assistant to show it again."))
