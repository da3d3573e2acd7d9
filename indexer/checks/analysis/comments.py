"""The shape of a method's comment, line by line. indexer/resolution/documented.py reads the types in it."""

import re
from typing import NamedTuple

from indexer import platform
from indexer.bsl import syntax
from indexer.bsl.comments import comment_above, line_start
from indexer.checks.code import Code
from indexer.checks.sharing import once
from indexer.names import fold
from indexer.resolution.documented import SECTION

_LINE = re.compile(r"^[^\S\n]*+//++(.*+)\n", re.MULTILINE)
_NAMES = re.compile(r"[-–—\s]*+(\w++(?:\s*+,\s*+\w++)*+)")
_ENTRY = re.compile(
    r"\s*+(\w++)\s++[-–—]\s++(\w++(?:\.\w++)?)\s*+(?:[-–—,:.]|$|из\b|of\b|(?<=см)|(?<=see))", re.IGNORECASE
)
_LINK = re.compile(r"(?:\bсм\.?|\bsee)\s++\w", re.IGNORECASE)
_LOOSE_RESULT = re.compile(r"\s*+(?:возвращаемое значение|returns\s*+[-–—:]|return(?:ed)? value)", re.IGNORECASE)
_NOTHING = re.compile(r"[\s-]*+(?:нет|отсутствует|ничего|none|nothing|no)\b", re.IGNORECASE)
_TAB = 4


class Line(NamedTuple):
    start: int
    end: int  # past its line end
    text: str  # after the slashes


class Comment(NamedTuple):
    """A section's lines start with its heading."""

    method: syntax.Method
    description: list[Line]
    parameters: list[Line]
    result: list[Line]
    others: list[Line]

    @property
    def lines(self) -> list[Line]:
        return sorted([*self.description, *self.parameters, *self.result, *self.others])

    @property
    def refers(self) -> bool:
        """To another method, whose comment then stands for what this one lacks."""
        return any(_LINK.search(line.text) for line in self.description)

    @property
    def tells_result(self) -> bool:
        """Also under a heading that is not quite the standard one."""
        return bool(self.result) or any(_LOOSE_RESULT.match(line.text) for line in self.lines)

    @property
    def promises_result(self) -> bool:
        """False where the section only says that there is none."""
        return bool(self.result) and not _NOTHING.match(" ".join(_after_heading(self.result)))

    def undescribed(self) -> list[str]:
        """The method's parameters that no line starts with."""
        rests = _after_heading(self.parameters)
        first = next((text.strip() for text in rests if text.strip()), None)
        if self.refers if first is None else _LINK.match(first):
            return []
        starts = (found[1] for text in (*rests, *(it.text for it in self.lines)) if (found := _NAMES.match(text)))
        named = {fold(name.strip()) for names in starts for name in names.split(",")}
        return [each.name.text for each in self.method.parameters if fold(each.name.text) not in named]

    def strangers(self) -> list[tuple[str, Line]]:
        """The entries that name no parameter. A line that is set deeper, or gives no type, goes on the one above."""
        own = {fold(each.name.text) for each in self.method.parameters}
        entries = [(found, line) for line in self.parameters[1:] if (found := _ENTRY.match(line.text))]
        margin = min((_indent(line) for line in self.parameters[1:] if line.text.strip()), default=0)
        margin = next((_indent(line) for found, line in entries if fold(found[1]) in own), margin)
        return [
            (found[1], line)
            for found, line in entries
            if fold(found[1]) not in own and _indent(line) <= margin and _is_type(found[2])
        ]


@once
def comments_in(code: Code) -> list[Comment]:
    """Of the methods that have one."""
    return [_sections(method, lines) for method in code.tree.methods if (lines := _lines_of(code.text, method))]


def _sections(method: syntax.Method, lines: list[Line]) -> Comment:
    comment = Comment(method, [], [], [], [])
    section = comment.description
    for line in lines:
        heading = SECTION.match(line.text)
        # A heading that is set deep among the parameters is of a callback, and a second one is of an example.
        if heading and not (section is comment.parameters and _indent(line) > _indent(section[0]) + _TAB):
            own = (
                comment.parameters if heading["parameters"] else comment.result if heading["result"] else comment.others
            )
            section = comment.others if own else own
        section.append(line)
    return comment


def _lines_of(text: str, method: syntax.Method) -> list[Line]:
    start = comment_above(text, line_start(text, method.start))
    return [Line(*found.span(), found[1]) for found in _LINE.finditer(text, start, method.keyword_start)]


def _after_heading(section: list[Line]) -> list[str]:
    return [line.text.partition(":")[2] for line in section[:1]] + [line.text for line in section[1:]]


def _indent(line: Line) -> int:
    text = line.text.expandtabs(_TAB)
    return len(text) - len(text.lstrip())


def _is_type(word: str) -> bool:
    return fold(word.partition(".")[0]) in ("см", "see") or "." in word or platform.canonical_type(word) is not None
