"""The tool that searches data composition schemas."""

from bisect import bisect_right
from itertools import accumulate, groupby
from typing import Annotated, Literal

from pydantic import Field

from api.arguments import Offset, ProjectRead, clamped, shown
from api.call import Call
from api.markdown import blocks, fenced, inline, page_note, table
from api.tool import tool
from indexer.assist.schema_search import SchemaHit, search_schemas
from indexer.search.query import Query

_LONGEST_LINE = 1000
_MOST_CHARACTERS = 400_000


class SearchInDcs(ProjectRead):
    query: str = Field(description="The text, or with isRegex the pattern, to find within one line.")
    case_sensitive: bool = Field(False, description="Match the case.")
    is_regex: bool = Field(False, description="The query is a regular expression.")
    output_mode: Literal["full", "count", "files"] = Field(
        "full", description="Lines with their context, only the totals, or a count for each file."
    )
    context_lines: Annotated[int, clamped(0, 5)] = Field(1, description="Lines before and after each hit, 0 to 5.")
    file_mask: str = Field("", description="A part of the schema's path or full name, or a pattern with * and ?.")
    limit: Annotated[int, clamped(1, 500)] = Field(100, description="How many hits or files to return, 1 to 500.")
    offset: Offset = 0


@tool()
def search_in_dcs(arguments: SearchInDcs, call: Call) -> str:
    """Search the data composition schemas (queries, fields, settings) for a text or a regular expression.

    A hit is a line of a schema's XML, in either format. `&Period` also finds `&amp;Period`, and so with `<` and `>`.
    The queries of dynamic lists are not searched: `find_references` covers them. Patterns are as in `search_in_code`.
    """
    query = Query(arguments.query, arguments.is_regex, arguments.case_sensitive, arguments.file_mask)
    mode, offset, end = arguments.output_mode, arguments.offset, arguments.offset + arguments.limit
    wanted = range(offset, end) if mode == "full" else range(0)
    found = search_schemas(call.view(arguments), query, wanted, arguments.context_lines)
    head = blocks(
        f'## DCS Search {"Results" if mode == "full" else mode.title()} for "{inline(shown(arguments.query))}"',
        f"**Total:** {found.total} matches in {len(found.files)} files | **Schemas searched:** {found.searched}",
    )
    if mode == "count" or not found.files:
        return blocks(head, None if found.files else "No matches found.")
    if mode == "files":
        rows = [(file.path, file.owner, count) for file, count in found.files[offset:end]]
        return blocks(
            head, table(("File", "Template", "Matches"), rows), page_note(len(rows), len(found.files), offset)
        )
    page = [(hit.file, _hit(hit)) for hit in found.hits]
    page = page[: bisect_right(list(accumulate(len(text) for _, text in page)), _MOST_CHARACTERS)]
    files = (
        blocks(f"### {inline(file.path)}", f"**Template:** {inline(file.owner)}", *(text for _, text in hits))
        for file, hits in groupby(page, key=lambda pair: pair[0])
    )
    return blocks(head, *files, page_note(len(page), found.total, offset))


def _hit(hit: SchemaHit) -> str:
    lines = (
        f"{number}: {line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + '…'}"
        for number, line in enumerate(hit.lines, hit.first_line)
    )
    code = fenced("\n".join(lines), "xml")
    return f"**Line {hit.line}:**\n{code}"
