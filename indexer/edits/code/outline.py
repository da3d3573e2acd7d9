"""Where things stand in a module's text. Only the pieces that a question touches are parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from indexer.bsl.comments import comment_above, line_start
from indexer.bsl.parser import parse_piece
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.preprocessor import Block, Instruction, read_instructions
from indexer.bsl.syntax import Method, Module, Problem
from indexer.bsl.vocabulary import KEYWORDS, pattern_of
from indexer.names import fold_case

# One for each word: a pattern that starts with a literal is found many times sooner.
_HEADERS = [
    re.compile(rf"{word.lower()}\b(?=\s*+(?://.*+\s++)*(\w+))")
    for english in ("Procedure", "Function")
    for word in (english, KEYWORDS[english])
]
_WHOLE_HEADER = re.compile(
    rf"^[^\S\n]*(?:{pattern_of('Async')}\s+)?{pattern_of('Procedure', 'Function')}\s+(\w+)\s*\(", re.MULTILINE
)
_REST_OF_LINE = re.compile(r"[^\S\n]*;?[^\S\n]*(?://.*)?(?:\n|\Z)")


class Branch(NamedTuple):
    """The lines between two instructions of a block: a region, or one branch of an #If."""

    block: Block
    opener: Instruction
    start: int
    end: int


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.pieces = cut_pieces(text)
        self.starts = list(accumulate(map(len, self.pieces), initial=0))
        self._trees: dict[int, Module] = {}

    def tree(self, number: int) -> Module:
        if number not in self._trees:
            self._trees[number] = parse_piece(self.pieces[number], self.starts[number])
        return self._trees[number]

    def trees(self, start: int, end: int, *, backwards: bool = False) -> Iterator[Module]:
        """Of the pieces that hold a range."""
        numbers = range(bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1))
        return map(self.tree, reversed(numbers) if backwards else numbers)

    def methods(self) -> list[Method]:
        return [method for tree in self.trees(0, len(self.text)) for method in tree.methods]

    def named(self, name: str) -> list[Method]:
        """One method at most, unless the branches of an #If each declare it."""
        key = fold_case(name)
        found = (method for number in sorted(self._headers.get(key, ())) for method in self.tree(number).methods)
        return [method for method in found if fold_case(method.name.text) == key]

    def headers_of(self, name: str) -> list[int]:
        """Where the name stands in each of its headers, also where an #If chooses among several for one body."""
        key = fold_case(name)
        found = {method.name.start for method in self.named(name)}
        for number in {bisect_right(self.starts, start) - 1 for start in found}:
            matches = _WHOLE_HEADER.finditer(self.pieces[number])
            found |= {self.starts[number] + match.start(1) for match in matches if fold_case(match[1]) == key}
        return sorted(found)

    def span(self, method: Method) -> tuple[int, int]:
        """A method with its comment and directives: whole lines, unless it shares one with other code."""
        rest = _REST_OF_LINE.match(self.text, method.end)
        return self.with_comment(method.start), rest.end() if rest else method.end

    def with_comment(self, offset: int) -> int:
        start = line_start(self.text, offset)
        return offset if self.text[start:offset].strip() else comment_above(self.text, start)

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    @property
    def instruction_problems(self) -> list[Problem]:
        return self._instructions[1]

    @cached_property
    def branches(self) -> list[Branch]:
        """Of the blocks that are closed, outer ones first."""
        return [
            Branch(block, opener, opener.end + 1, line_start(self.text, closer.start))
            for block in self._instructions[0]
            if block.is_closed
            for opener, closer in pairwise(block.instructions)
        ]

    def conditions_at(self, offset: int) -> list[Branch]:
        return [each for each in self.branches if each.start <= offset < each.end and each.opener.kind != "Region"]

    def are_compiled_together(self, first: int, second: int) -> bool:
        """False where the preprocessor may keep either place without the other."""
        one, other = ({each.start for each in self.conditions_at(offset)} for offset in (first, second))
        return one <= other or other <= one

    @cached_property
    def _instructions(self) -> tuple[list[Block], list[Problem]]:
        return read_instructions(self.text)

    @cached_property
    def _headers(self) -> dict[str, set[int]]:
        """The pieces that may declare each folded name."""
        found: dict[str, set[int]] = {}
        folded = fold_case(self.text)
        for header in _HEADERS:
            for match in header.finditer(folded):
                found.setdefault(match[1], set()).add(bisect_right(self.starts, match.start()) - 1)
        return found
