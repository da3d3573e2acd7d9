"""Evidence about a name that the platform's table lacks: the table is partial, so that alone proves nothing."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache

from indexer import platform
from indexer.checks.analysis.terms import words_of
from indexer.names import fold

GLOBAL_CONTEXT = ""

_EVENT_NAME = re.compile(r"(?:При|Перед|После|Обработка|On|Before|After)[A-ZА-Я]|\w+Processing$")
_STEM = 6  # letters
_SHORTEST_SLIP = 5
_LEAST_ALIKE = 0.85


def sounds_built_in(name: str, kind: platform.MemberKind, *contexts: str) -> bool:
    """Whether the platform might call a member of these types so: it builds its names from a small stock of words.

    Such a name opens as another member there does.
    """
    words = _words(name)
    if len(words) < 2:  # the case of its letters may be hiding them
        return any(fold(name).startswith(opener) for context in contexts for opener in _openers(context, kind))
    opens_so = any(words[0] in _openers(context, kind) for context in contexts)
    return opens_so and has_platforms_words(name)


def has_platforms_words(name: str) -> bool:
    """Whether half of its words or more are found in the table, in any of their forms."""
    words = _words(name)
    return len(words) > 1 and "_" not in words and 2 * sum(word[:_STEM] in _stock() for word in words) >= len(words)


def may_be_event(type_name: str, name: str) -> bool:
    """Of a module whose handlers the platform finds by their names."""
    return bool(platform.member_of(type_name, name, "event") or (_EVENT_NAME.match(name) and has_platforms_words(name)))


def slip_of(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one differs from by a letter or two."""
    key = fold(name)
    near = [each for each in set(known) if abs(len(each) - len(key)) <= 2 and fold(each) != key]
    scored = [(SequenceMatcher(None, key, fold(each)).ratio(), each) for each in near if len(each) >= _SHORTEST_SLIP]
    score, best = max(scored, default=(0.0, None))
    return best if score >= max(_LEAST_ALIKE, 1 - 1.5 / len(key)) else None


def _words(name: str) -> list[str]:
    return [fold(word) for word in words_of(name)]


def _members(context: str) -> Iterable[platform.Member]:
    return platform.members(context) if context else [*platform.global_functions(), *platform.global_properties()]


@cache
def _openers(context: str, kind: platform.MemberKind) -> frozenset[str]:
    names = (name for each in _members(context) if each.kind == kind for name in (each.name, each.russian))
    return frozenset(_words(name)[0] for name in names)


@cache
def _stock() -> frozenset[str]:
    types = platform.all_types()
    members = (member for context in (GLOBAL_CONTEXT, *(each.name for each in types)) for member in _members(context))
    names = {name for each in members for name in (each.name, each.russian)} | {each.russian for each in types}
    return frozenset(word[:_STEM] for name in names for word in _words(name))
