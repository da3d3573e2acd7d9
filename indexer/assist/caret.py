"""A position in a module's text, which need not be saved or free of errors."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

from indexer.assist import places
from indexer.assist.places import Places
from indexer.bsl import syntax
from indexer.bsl.comments import comment_start, line_start
from indexer.bsl.facts import Symbol
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.reader import symbols_of
from indexer.errors import RequestError
from indexer.family import Family
from indexer.names import fold
from indexer.references.lookup import lookup_of
from indexer.resolution.analysis import Analysis
from indexer.resolution.model import Site
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import COMMON_MODULE, own_type

pieces_of = lru_cache(4)(cut_pieces)  # several questions follow one keystroke

_WORD = re.compile(r"\w*")
# Stands for the word that is being typed, so that the code around it parses as if the word were there.
STAND_IN = "Letopis_typed_here"


def offset_at(text: str, line: int, column: int, path: str) -> int:
    """Both count from 1, and a tab is one column. The column may be just past the line's end."""
    lines = text.split("\n")
    if not 1 <= line <= len(lines):
        raise RequestError(f"Line {line} is out of bounds of the document {path}. Pass 1 to {len(lines)}.")
    if not 1 <= column <= (last := len(lines[line - 1]) + 1):
        raise RequestError(
            f"Column {column} is out of bounds of line {line} in the document {path}. "
            f"Pass 1 to {last}; a tab is one column."
        )
    return sum(map(len, lines[: line - 1])) + line - 1 + column - 1


class Caret:
    """Only the piece around it is analysed, and `start` and `end` bound its word in that piece."""

    def __init__(self, family: Family, path: str, text: str, offset: int, *, is_typing: bool = False) -> None:
        self.family, self.resolver, self.lookup = family, Resolver(family), lookup_of(family)
        self.site, self.this = Site(family.own.name, path), own_type(path)
        self._text, self._offset, self._is_typing = text, offset, is_typing
        self.piece_start, self.piece = piece_at(text, offset)
        self.lines_before, at = text.count("\n", 0, self.piece_start), offset - self.piece_start
        self.typed = typed_before(self.piece, at)
        self.start = at - len(self.typed)
        self.word = self.typed + _word_at(self.piece, at)
        if is_typing:
            self.piece = self.piece[: self.start] + STAND_IN + self.piece[self.start + len(self.word) :]
        self.end = self.start + len(STAND_IN if is_typing else self.word)
        self.line_head = self.piece[line_start(self.piece, self.start) : self.start]

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.resolver, self.site, self.piece)

    @property
    def in_comment(self) -> bool:
        return comment_start(self.line_head) is not None

    @property
    def is_on_name(self) -> bool:
        """Not in a comment, an instruction or a directive."""
        head = self.line_head.strip()
        return self.word.isidentifier() and not (self.in_comment or head.startswith("#") or head == "&")

    def may_complete(self, name: str) -> bool:
        """Whether a name that has one spelling is worth describing."""
        return not self._is_typing or fold(name).startswith(fold(self.typed))

    @cached_property
    def node(self) -> syntax.Node:
        """The innermost one that holds the word."""
        holding = [n for n in syntax.walk(self.analysis.tree) if n.start <= self.start and self.end <= n.end]
        return holding[-1] if holding else self.analysis.tree

    @cached_property
    def method(self) -> syntax.Method | None:
        methods = self.analysis.tree.methods
        return next(
            (m for m in reversed(methods) if m.start <= self.start and (self.start < m.end or not m.is_closed)), None
        )

    @property
    def directives(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.method.annotations) if self.method else ()

    @cached_property
    def symbols(self) -> list[Symbol]:
        """The methods and variables of the whole text, with lines that count in it."""
        found, before = [], 0
        for piece in pieces_of(self._text):
            found += [symbol._replace(line=symbol.line + before) for symbol in symbols_of(piece)]
            before += piece.count("\n")
        return found

    @cached_property
    def russian(self) -> bool:
        """The language of the method's keyword, or else of the project."""
        if self.method:
            return not self.piece[self.method.keyword_start].isascii()
        return next(filter(None, (view.manifest.script_variant for view in self.family.views)), None) != "English"

    @cached_property
    def places(self) -> Places:
        found = places.of_directives(self.directives)
        if found is None and self.this.name == COMMON_MODULE:
            module = self.lookup.find(COMMON_MODULE, self.this.subject.partition(".")[2])
            found = places.of_common_module(module) if module else frozenset()
        return places.narrowed(
            places.of_module_type(self.this.name) if found is None else found, self._text, self._offset
        )

    def line_of(self, offset: int) -> int:
        """The line in the module of an offset in the piece."""
        return self.lines_before + self.piece.count("\n", 0, offset) + 1


def piece_at(text: str, offset: int) -> tuple[int, str]:
    """Where the piece around an offset starts, and its text."""
    pieces = pieces_of(text) or [""]
    starts = [0, *accumulate(map(len, pieces[:-1]))]
    number = bisect_right(starts, offset) - 1
    return starts[number], pieces[number]


def typed_before(text: str, offset: int) -> str:
    """The part of a word that ends at an offset."""
    return _word_at(text[line_start(text, offset) : offset][::-1], 0)[::-1]


def _word_at(text: str, offset: int) -> str:
    found = _WORD.match(text, offset)
    return found[0] if found else ""
