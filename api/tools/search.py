"""The tool that searches code."""

from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from api.arguments import Offset, ProjectRead, clamped, shown
from api.call import Call
from api.markdown import blocks, fenced, inline, page_note, table
from api.tool import tool
from indexer.cutting import fitting
from indexer.navigation.object_list import kind_of_filter
from indexer.search.code_search import Hit, Query, cut_lines, search_code
from indexer.search.hits import without_overlaps

_DEFAULT_LIMIT = 100
_LONGEST_LINE = 1000
_MOST_CHARACTERS = 400_000

PageSize = Annotated[int | None, clamped(1, 500)]


class LineSearch(ProjectRead):
    query: str = Field(description="The text, or with isRegex the pattern, to find within one line.")
    case_sensitive: bool = Field(False, description="Match the case.")
    is_regex: bool = Field(False, description="The query is a regular expression.")
    output_mode: Literal["full", "count", "files"] = Field(
        "full", description="Lines with their context, only the totals, or a count for each file."
    )


class SearchInCode(LineSearch):
    context_lines: Annotated[int, clamped(0, 5)] = Field(2, description="Lines before and after each hit, 0 to 5.")
    file_mask: str = Field("", description="A part of the module's path in any case, or a pattern with * and ?.")
    metadata_type: str | None = Field(None, description="One kind of object, such as commonModules or Документ.")
    limit: PageSize = Field(None, description=f"How many hits or files to return, 1 to 500. Default: {_DEFAULT_LIMIT}.")
    max_results: PageSize = Field(None, description="An older name of limit.")
    offset: Offset = 0


@tool()
def search_in_code(arguments: SearchInCode, call: Call) -> str:
    """Search all BSL code for a text or a regular expression. Gives exact totals, and each hit with its method.

    A hit is a line. Comments and strings are searched too, and the search is by text: `Procedure` does not find
    `Процедура`. Patterns follow Python's `regex` module, which reads nearly all of Java's syntax; one that runs too
    long is stopped with an error. A pattern with a literal word in it is much faster than one without.
    Of a long line, 1000 characters around the match are shown, and a page of very long lines ends early.
    Hits that are close share their context, so no line comes twice.
    """
    kind, view = kind_of_filter(arguments.metadata_type), call.view(arguments)
    query = Query(
        arguments.query, arguments.is_regex, arguments.case_sensitive, arguments.file_mask, kind.name if kind else None
    )
    mode, offset = arguments.output_mode, arguments.offset
    found = search_code(
        view,
        query,
        want="hits" if mode == "full" else mode,
        limit=arguments.limit or arguments.max_results or _DEFAULT_LIMIT,
        offset=offset,
        context_lines=arguments.context_lines,
    )
    title = f'## Search {"Results" if mode == "full" else mode.title()} for "{inline(shown(arguments.query))}"'
    if mode == "count":
        return blocks(title, f"**Total matches:** {found.total_lines} in **{found.total_files}** files")
    total = f"**Total:** {found.total_lines} matches in {found.total_files} files"
    if not found.total_lines:
        return blocks(title, total, "No matches found.")
    if mode == "files":
        rest = page_note(len(found.files), found.total_files, offset)
        return blocks(title, total, table(("File", "Matches"), found.files), rest)
    page = rendered_hits(found.hits, query, "bsl")
    by_file = groupby(page, key=lambda pair: pair[0])
    files = (blocks(f"### {inline(path)}", *(text for _, text in hits)) for path, hits in by_file)
    return blocks(title, total, *files, page_note(len(page), found.total_lines, offset))


def rendered_hits(hits: list[Hit], query: Query, language: str) -> list[tuple[str, str]]:
    """The path and the Markdown of each hit that a reply has room for."""
    page = [(hit.source_path, _hit(hit, query, language)) for hit in without_overlaps(hits)]
    return page[: fitting((len(text) for _, text in page), _MOST_CHARACTERS)]


def _hit(hit: Hit, query: Query, language: str) -> str:
    lines = (f"{number}: {line}" for number, line in enumerate(cut_lines(hit, query, _LONGEST_LINE), hit.first_line))
    code = fenced("\n".join(lines), language)
    return f"**Line {hit.line}:**{f' in {hit.method}' if hit.method else ''}\n{code}"
