"""The texts that a line must hold for a regular expression to match it. When in doubt, nothing is required."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import regex

from indexer.names import fold_case

_MOST_SPELLINGS = 8
# The characters whose cases the regex module and fold_case agree on, in every version of Unicode.
PLAIN_CHARACTERS = frozenset([*range(0x80), *range(0x400, 0x500)])


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Required", ...]  # the most telling first


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Required", ...]


Required: TypeAlias = str | AllOf | AnyOf

NOTHING = AllOf(())


class _Known(NamedTuple):
    spellings: frozenset[str] | None = None  # all that a node can consume, if that is a few texts
    besides: Required = NOTHING

    def required(self) -> Required:
        return self.besides if self.spellings is None else _all_of([_any_of(sorted(self.spellings)), self.besides])


_NO_TEXT = frozenset([""])


def required_texts(parsed: Any) -> Required:
    """Takes a tree from the regex module's parser. The texts are folded."""
    return _know(parsed).required()


def needs_line_break(required: Required) -> bool:
    if isinstance(required, str):
        return "\n" in required
    return (any if isinstance(required, AllOf) else all)(map(needs_line_break, required.parts))


def _know(node: Any) -> _Known:
    if getattr(node, "case_flags", 0) & regex.FULLCASE:  # then ß matches ss
        return _Known()
    match type(node).__name__:
        case "Character" if node.positive and node.value in PLAIN_CHARACTERS:
            return _Known(frozenset([fold_case(chr(node.value))]))
        case "SetUnion" if node.positive:
            return _choice([_know(item) for item in node.items])
        case "Branch":
            return _choice([_know(branch) for branch in node.branches])
        case "Sequence":
            return _sequence(map(_know, node.items))
        case "Group" | "Atomic":
            return _know(node.subpattern)
        case "GreedyRepeat" | "LazyRepeat" | "PossessiveRepeat":
            once = _know(node.subpattern)
            if node.min_count:
                return _Known(None, once.required())
            return _choice([once, _Known(_NO_TEXT)]) if node.max_count == 1 else _Known()
        case "LookAround":
            return _Known(_NO_TEXT, _know(node.subpattern).required() if node.positive else NOTHING)
    return _Known()


def _choice(choices: list[_Known]) -> _Known:
    if all(each.spellings is not None and each.besides == NOTHING for each in choices):
        spellings = frozenset(text for each in choices for text in each.spellings or ())
        if len(spellings) <= _MOST_SPELLINGS:
            return _Known(spellings)
    return _Known(None, _any_of(each.required() for each in choices))


def _sequence(items: Iterable[_Known]) -> _Known:
    run, is_one_run = _NO_TEXT, True
    required: list[Required] = []
    for spellings, besides in items:
        required.append(besides)
        if spellings is not None and len(run) * len(spellings) <= _MOST_SPELLINGS:
            run = frozenset(head + tail for head in run for tail in spellings)
        else:
            required.append(_any_of(sorted(run)))
            run, is_one_run = spellings or _NO_TEXT, False
    known = _Known(run, _all_of(required))
    return known if is_one_run else _Known(None, known.required())


def _all_of(parts: Iterable[Required]) -> Required:
    flat = dict.fromkeys(each for part in parts for each in (part.parts if isinstance(part, AllOf) else [part]))
    ordered = sorted(flat, key=_length, reverse=True)
    return ordered[0] if len(ordered) == 1 else AllOf(tuple(ordered))


def _any_of(parts: Iterable[Required]) -> Required:
    choices = list(dict.fromkeys(parts))
    if not choices or "" in choices or NOTHING in choices:
        return NOTHING
    return choices[0] if len(choices) == 1 else AnyOf(tuple(choices))


def _length(required: Required) -> int:
    """Of the longest text that is surely there."""
    if isinstance(required, str):
        return len(required)
    return (max if isinstance(required, AllOf) else min)(map(_length, required.parts))
