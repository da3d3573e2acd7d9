"""The tool that searches data composition schemas."""

from itertools import groupby
from typing import Annotated

from pydantic import Field

from api.arguments import Offset, clamped, shown
from api.call import Call
from api.markdown import blocks, inline, page_note, table
from api.tool import tool
from api.tools.search import LineSearch, rendered_hits
from indexer.assist.schema_search import search_schemas
from indexer.search.query import Query


class SearchInDcs(LineSearch):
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
    page, owners = rendered_hits(found.hits, query, "xml"), {file.path: file.owner for file, _ in found.files}
    files = (
        blocks(f"### {inline(path)}", f"**Template:** {inline(owners[path])}", *(text for _, text in group))
        for path, group in groupby(page, key=lambda pair: pair[0])
    )
    return blocks(head, *files, page_note(len(page), found.total, offset))
