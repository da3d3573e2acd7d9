"""The tool that finds methods and objects."""

from typing import Annotated

from pydantic import Field

from api.arguments import Offset, ProjectRead, clamped, shown
from api.call import Call
from api.markdown import blocks, counted, inline, page_note, table
from api.tool import tool
from indexer.cutting import clipped
from indexer.symbols import search

_LONGEST_DESCRIPTION = 200


class SearchSymbols(ProjectRead):
    query: str = Field(max_length=500, description="A name, a part of one, Module.Method, or a few plain words.")
    kind: search.Wanted = Field("all", description="Only methods, or only metadata objects and their members.")
    limit: Annotated[int, clamped(1, 200)] = Field(15, description="How many rows to return, 1 to 200.")
    offset: Offset = 0


@tool()
def search_symbols(arguments: SearchSymbols, call: Call) -> str:
    """Find methods and metadata objects by name, part of a name, or plain words ("отправить письмо"), best first.

    Searches the project, its base and the base's extensions. Words match in any form, in names split at their capitals,
    in synonyms, in the first paragraph of a method's comment, and in the names of its module and parameters. Ask in the
    language of the code: words are not translated. A symbol need not have all the words, but weak matches are left out.

    An exact name comes first. After it the order is by relevance, which favours a `public` method (exported, in the
    region ПрограммныйИнтерфейс or Public) over one that is only `exported`, `internal` (exported from a private region)
    or `private`. `deprecated` ones come last. Location is a method's `modulePath` or an object's full name.
    """
    family = call.family(arguments)
    page, total = search.search_symbols(family, arguments.query, arguments.kind, arguments.limit, arguments.offset)
    title = f'## Symbols for "{inline(shown(arguments.query))}"'
    if not total:
        return blocks(title, "No symbols found. Try other words, a shorter part of the name, or search_in_code.")
    headers = ("Name", "Kind", "Standing", "Project", "Location", "Line", "Description")
    rows = table(headers, map(_row, page)) if page else None
    return blocks(title, f"**Total:** {counted(total, 'symbol')}", rows, page_note(len(page), total, arguments.offset))


def _row(found: search.Found) -> tuple[object, ...]:
    entry = found.entry
    name = entry.name if entry.line is None else f"{entry.name}({entry.parameters})"
    description = clipped(entry.description, _LONGEST_DESCRIPTION)
    return name, entry.kind, entry.standing, found.project, entry.place, entry.line, description
