"""Comments. A line tells by itself where its comment starts: a string goes on only in a line that opens with |."""

import re

_UP_TO_COMMENT = re.compile(r'(?:[^\S\n]*+\|[^"\n]*+"?)?(?:[^"/\n]++|"[^"\n]*+"?|/(?!/))*')
_COMMENT_LINE = re.compile(r"\n[^\S\n]*+//++ ?(.*+)")
_USUAL_REACH = 4000


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def comment_start(line: str) -> int | None:
    """Where the slashes of the line's comment are."""
    code = _UP_TO_COMMENT.match(line)
    return code.end() if code and line.startswith("//", code.end()) else None


def comment_above(text: str, start: int) -> int:
    """Where the unbroken run of comment lines above the line at `start` begins. With none, that is `start`."""
    # A comment usually follows an empty line or opens the text. Counting confirms that sooner than a walk up its lines.
    reach = max(0, start - _USUAL_REACH)
    gap = text.rfind("\n\n", reach, start)
    top = gap + 2 if gap >= 0 else 0
    if (
        top >= reach
        and text.startswith("//", top)
        and text.count("\n//", top, start) + 1 == text.count("\n", top, start)
    ):
        return top
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        if not text[above:start].lstrip().startswith("//"):
            break
        start = above
    return start


def comment_text(lines: str) -> str:
    """What the comment lines among these say, without their slashes and the one space after them."""
    return "\n".join(map(str.rstrip, _COMMENT_LINE.findall(f"\n{lines}"))).strip("\n")
