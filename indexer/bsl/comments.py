"""Comments. A line tells by itself where its comment starts, since a string goes on only in a line that starts with |."""

import re

_UP_TO_COMMENT = re.compile(r'(?:[^\S\n]*+\|[^"\n]*+"?)?(?:[^"/\n]++|"[^"\n]*+"?|/(?!/))*')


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
        if not text[above:start].lstrip().startswith("//"):
            break
        start = above
    return start


def comment_text(lines: str) -> str:
    """What the comment lines among these say, without their slashes and the one space after them."""
    stripped = map(str.strip, lines.split("\n"))
    return "\n".join([line.lstrip("/").removeprefix(" ") for line in stripped if line[:2] == "//"]).strip("\n")
