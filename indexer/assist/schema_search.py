"""Searching the data composition schemas of a tree, line by line."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.sax.saxutils import unescape

from indexer.decoding import split_lines
from indexer.names import name_key
from indexer.search.hits import Hit
from indexer.search.matchers import Matcher, matcher_of
from indexer.search.query import Query, path_test
from indexer.view import View
from store import contents, templates
from store.templates import TemplateFile

_FILES_AT_A_TIME = 32


class SchemaMatches(NamedTuple):
    searched: int
    files: list[tuple[TemplateFile, int]]  # with their matching lines, the most first
    hits: list[Hit]  # one page, in order of path and line

    @property
    def total(self) -> int:
        return sum(count for _, count in self.files)


def search_schemas(view: View, query: Query, page: range, context_lines: int) -> SchemaMatches:
    matcher, fits = matcher_of(query), path_test(query.path_part)
    schemas = templates.composition_schemas(view.connection, view.tree.id)
    wanted = [file for file in schemas if fits(name_key(file.path)) or fits(name_key(file.owner))]
    files, hits, total = [], [], 0
    for file, text in _texts(view, wanted):
        if not query.is_regex and not any(matcher.matches([text, unescape(text)])):
            continue
        lines = split_lines(text)
        matching = _matching(matcher, lines)
        for at in matching[max(page.start - total, 0) : max(page.stop - total, 0)]:
            first = max(at - context_lines, 0)
            hits.append(Hit(file.path, at + 1, None, first + 1, lines[first : at + context_lines + 1]))
        total += len(matching)
        files += [(file, len(matching))] if matching else []
    return SchemaMatches(len(wanted), sorted(files, key=lambda pair: -pair[1]), hits)


def _texts(view: View, files: list[TemplateFile]) -> Iterator[tuple[TemplateFile, str]]:
    for first in range(0, len(files), _FILES_AT_A_TIME):
        some = files[first : first + _FILES_AT_A_TIME]
        loaded = contents.load_contents(view.connection, {file.content_id for file in some})
        for file in some:
            if (text := loaded[file.content_id].text) is None:
                view.notes.append(f"{file.path} is binary or too large, and was not searched.")
            else:
                yield file, text


def _matching(matcher: Matcher, lines: list[str]) -> list[int]:
    """A query's &Period is &amp;Period in the file, and either spelling finds it."""
    numbers = [*range(len(lines)), *(at for at, line in enumerate(lines) if "&" in line)]
    answers = matcher.matches([*lines, *(unescape(lines[at]) for at in numbers[len(lines) :])])
    return sorted({at for at, matches in zip(numbers, answers, strict=True) if matches})
