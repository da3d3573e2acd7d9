"""Comments. A line tells by itself where its comment starts: a string goes on only in a line that opens with |."""

import re

_UP_TO_COMMENT = re.compile(r'(?:[^\S\n]*+\|[^"\n]*+"?)?(?:[^"/\n]++|"[^"\n]*+"?|/(?!/))*')
_COMMENT_LINE = re.compile(r"\n[^\S\n]*+//++ ?(.*+)")


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def comment_start(line: str) -> int | None:
    """Where the slashes of the line's comment are."""
    code = _UP_TO_COMMENT.match(line)
    return code.end() if code and line.startswith("//", code.end()) else None


def comment_above(text: str, start: int) -> int:
    """Where the unbroken run of comment lines above the line at `start` begins. With none, that is `start`."""
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        if text[above : above + 2] != "//" and not text[above:start].lstrip().startswith("//"):
            break
        start = above
    return start


def comment_text(lines: str) -> str:
    """What the comment lines among these say, without their slashes and the one space after them."""
    return "\n".join(map(str.rstrip, _COMMENT_LINE.findall(f"\n{lines}"))).strip("\n")
