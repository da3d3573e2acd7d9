"""TODO and the like, in comments."""

import re

from indexer.bsl.comments import comment_start
from indexer.markers import Marker, Priority

_PRIORITIES: dict[str, Priority] = {"TODO": "normal", "FIXME": "high", "XXX": "normal", "HACK": "normal"}
_SPELLINGS = (*_PRIORITIES, "todo", "fixme")
# In lower case a tag must open the comment. XXX is also a placeholder, so it must open the comment or have a colon.
_TAG = re.compile(r"^/++\s*+(XXX(?![^\s:])|todo\b|fixme\b)|\b(TODO\b|FIXME\b|HACK\b|XXX(?=:))")


def find_tasks(text: str) -> list[Marker]:
    """One marker for each comment with a tag."""
    if not any(map(text.__contains__, _SPELLINGS)):
        return []
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        start = comment_start(line) if "//" in line else None
        if start is not None and (tag := _TAG.search(line[start:])):
            group = tag.lastindex or 0
            code, at = tag[group].upper(), start + tag.start(group)
            found.append(Marker("task", code, _PRIORITIES[code], number, at + 1, line[at:].rstrip()))
    return found
