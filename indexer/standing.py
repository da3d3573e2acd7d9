"""How a method's region and comment tell whether it is meant to be called. All names are folded."""

import re
from collections.abc import Iterable
from typing import Literal

from indexer.names import fold, name_key

Standing = Literal["public", "exported", "internal", "private", "deprecated"]

PUBLIC_REGIONS = ("программныйинтерфейс", "public", "publicinterface", "api")
DEPRECATED_REGIONS = (
    *("устаревшиепроцедурыифункции", "устаревшийпрограммныйинтерфейс"),
    *("deprecated", "obsoleteproceduresandfunctions"),
)
DEPRECATED_COMMENT = "^@?(устарел(а|о|и)?|deprecated|obsolete)([ .:,!;]|$)"  # PostgreSQL reads it too

_INTERNAL_REGIONS = (
    "служебныепроцедурыифункции",
    "private",
    "длявызоваиздругихподсистем",
    "forcallsfromothersubsystems",
)
_DEPRECATED_COMMENT = re.compile(DEPRECATED_COMMENT)


def standing_of(is_exported: bool, regions: Iterable[str], summary: str) -> Standing:
    keys = set(map(fold, regions))
    if not keys.isdisjoint(DEPRECATED_REGIONS) or _DEPRECATED_COMMENT.match(name_key(summary[:20])):
        return "deprecated"
    if not is_exported:
        return "private"
    if not keys.isdisjoint(_INTERNAL_REGIONS):
        return "internal"
    return "exported" if keys.isdisjoint(PUBLIC_REGIONS) else "public"
