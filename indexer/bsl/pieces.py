"""Cuts a module into pieces that can each be parsed alone.

A piece starts at a method's comment or first directive and runs up to the next such place, so it holds one method and
whatever follows it. Only headers are looked for: a method that lacks its end cannot swallow the next. No cut falls
inside a string, because no line of a string but the first starts with a word.
"""

import re
from itertools import pairwise

from indexer.bsl.comments import comment_above, line_start
from indexer.bsl.vocabulary import pattern_of

_SPACE = r"[^\S\n]*+"
_ANNOTATION = rf"&{_SPACE}\w++(?:{_SPACE}\([^()\n]*+\))?"
_HEADER = re.compile(
    # The look-ahead turns most lines away by their first two letters.
    rf"\n[\t ]*+(?=&|[AaАаPpПпFfФф][sSсСrRрРuUуУ]|[^\S\n]){_SPACE}"
    rf"(?:{_ANNOTATION}{_SPACE})*(?:{pattern_of('Async')}{_SPACE})?"
    rf"{pattern_of('Procedure', 'Function')}{_SPACE}(?=(?P<name>\w++)(?P<bracket>{_SPACE}\()?|\(|//|\n|\Z)"
)
_HEADER_PREFIX = re.compile(rf"\s*+(?:{_ANNOTATION}{_SPACE})*(?:{pattern_of('Async')}{_SPACE})?(?://.*+)?")
_WRAPPED_ANNOTATION = re.compile(rf'{_SPACE}&\w++\s*+\(\s*+"\w*+"\s*+\){_SPACE}(?://.*+)?')
_LONGEST_ANNOTATION = 300
_ENDS_WITH_DOT = re.compile(rf"[^/]*\.{_SPACE}(?://.*+)?")
_OPERATOR = re.compile(pattern_of("And", "Or"))
_METHOD_END = re.compile(pattern_of("EndProcedure", "EndFunction"))
_OTHER_BRANCH = re.compile(rf"\n{_SPACE}#{_SPACE}{pattern_of('Else', 'ElsIf', 'EndDelete')}")


def cut_pieces(text: str) -> list[str]:
    """Whole lines, none empty, that join to the text."""
    cuts = [0]
    previous: re.Match[str] | None = None
    for header in _HEADER.finditer(f"\n{text}"):
        start, code_above = _lead(text, header.start())
        if _is_member(header, code_above):
            continue
        if start > cuts[-1] and not (previous and _is_other_header(text, previous, header)):
            cuts.append(start)
        previous = header
    return [text[start:end] for start, end in pairwise([*cuts, len(text)]) if start < end]


def _lead(text: str, header_start: int) -> tuple[int, str]:
    """Where a header's directives and comment start, and the last line of code above them."""
    first = at = header_start
    while at:
        end, at = at - 1, line_start(text, at - 1)
        line = text[at:end].strip()
        if not line or line.startswith(("//", "#")):
            continue
        if not _HEADER_PREFIX.fullmatch(line):
            ampersand = text.rfind("&", max(0, at - _LONGEST_ANNOTATION), at) if ")" in line else -1
            if ampersand < 0 or not _WRAPPED_ANNOTATION.fullmatch(text, at := line_start(text, ampersand), end):
                return comment_above(text, first), line
        first = at
    return comment_above(text, first), ""


def _is_member(header: re.Match[str], code_above: str) -> bool:
    """Whether the keyword is a property's name that was carried over from a line ending with a dot."""
    if header["bracket"] and not _OPERATOR.fullmatch(header["name"]):
        return False
    return bool(_ENDS_WITH_DOT.fullmatch(code_above))


def _is_other_header(text: str, previous: re.Match[str], header: re.Match[str]) -> bool:
    """Whether the preprocessor chooses between two headers for one body."""
    span = previous.end(), header.start()
    return (
        header["name"] == previous["name"]
        and _OTHER_BRANCH.search(text, span[0] - 1, span[1]) is not None
        and _METHOD_END.search(text, *span) is None
    )
