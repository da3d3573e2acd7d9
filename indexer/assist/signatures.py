"""The call whose arguments are being typed."""

import re
from typing import NamedTuple

from indexer.assist.caret import Caret, piece_at
from indexer.assist.hover import meanings
from indexer.assist.items import Item
from indexer.assist.live import LiveModule
from indexer.bsl.lexer import tokenize
from indexer.names import fold
from indexer.resolution.documented import SECTION

_ENTRY = re.compile(r"^[ \t]*+(\w++)[ \t]*+[-–—][ \t]*+", re.MULTILINE)
_NAME = re.compile(r"\[?(?:(?:Знач|Val) )?(\w*)")
_ENDS_STATEMENT = frozenset([";", "Then", "Do", "EndProcedure", "EndFunction"])


class OpenCall(NamedTuple):
    items: list[Item]  # what it may call
    argument: int  # from 0


def call_at(module: LiveModule, offset: int) -> OpenCall | None:
    """The innermost that is known."""
    text = module.document.text
    start, _ = piece_at(text, offset)
    if not (brackets := _open_brackets(text[start:offset])):
        return None
    with module.family_while_typing(offset) as family:
        for name_end, argument in reversed(brackets):
            called = Caret(family, module.path, text, start + name_end)
            if items := [item for item in meanings(called) if item.variants]:
                return OpenCall(items, argument)
    return None


def parameter_notes(item: Item, parameters: tuple[str, ...]) -> list[str]:
    """What the method's comment says of each."""
    keys, notes = [fold(found[1]) for each in parameters if (found := _NAME.match(each))], {}
    sections = list(SECTION.finditer(item.documentation))
    for section, end in zip(sections, [*(each.start() for each in sections[1:]), None], strict=False):
        text = item.documentation[section.end() : end] if section["parameters"] else ""
        entries = [entry for entry in _ENTRY.finditer(text) if fold(entry[1]) in keys]
        for entry, stop in zip(entries, [*(each.start() for each in entries[1:]), None], strict=False):
            notes[fold(entry[1])] = " ".join(text[entry.end() : stop].split())
    return [notes.get(key, "") for key in keys]


def _open_brackets(head: str) -> list[tuple[int, int]]:
    """For each call that is open at the end of a text, where its name ends and how many commas it has had.

    It goes by tokens, as the tree of half-typed code may end a call early.
    """
    kinds, _, ends, _ = tokenize(head)
    stack: list[tuple[int | None, int]] = []
    for at, kind in enumerate(kinds):
        is_member = at > 0 and kinds[at - 1] == "."
        if kind in ("(", "["):
            is_call = kind == "(" and at > 0 and (kinds[at - 1] == "name" or (at > 1 and kinds[at - 2] == "."))
            stack.append((ends[at - 1] if is_call else None, 0))
        elif kind in (")", "]"):
            del stack[-1:]
        elif kind == "," and stack:
            stack[-1] = stack[-1][0], stack[-1][1] + 1
        elif kind in _ENDS_STATEMENT and not is_member:
            stack.clear()
    return [(end, commas) for end, commas in stack if end is not None]
