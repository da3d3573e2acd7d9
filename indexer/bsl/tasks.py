"""TODO and the like, in comments."""

import re

from indexer.bsl.comments import comment_start
from indexer.markers import Marker, Priority

_PRIORITIES: dict[str, Priority] = {"TODO": "normal", "FIXME": "high", "XXX": "normal", "HACK": "normal"}
_SPELLINGS = (*_PRIORITIES, "todo", "fixme")
# In lower case a tag must open the comment. XXX among dashes, dots or brackets is a mask, as of a phone number.
_TAG = re.compile(r"\b(TODO|FIXME|HACK)\b|(?<![^\s/])(XXX)(?![^\s:]|\s+X+\b)|^/+\s*+(todo|fixme)\b")


def find_tasks(text: str) -> list[Marker]:
    """One marker for each comment with a tag."""
    if not any(spelling in text for spelling in _SPELLINGS):
        return []
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        start = comment_start(line) if "//" in line else None
        if start is not None and (tag := _TAG.search(line[start:])):
            group = tag.lastindex or 0
            code, at = tag[group].upper(), start + tag.start(group)
            found.append(Marker("task", code, _PRIORITIES[code], number, at + 1, line[at:].rstrip()))
    return found
