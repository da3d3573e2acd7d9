"""What other modules may know of a module. A change of anything else in it leaves their findings as they were."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from indexer.bsl.facts import Parameter
from indexer.bsl.lines import Lines
from indexer.bsl.preprocessor import read_instructions
from indexer.bsl.vocabulary import pattern_of
from indexer.checks.rows import Rows
from indexer.memo import Memo
from indexer.names import fold
from indexer.view import View

_CONDITION = re.compile(rf"#\s*+{pattern_of('If')}")

# For each #If around a place: the conditions of the branches before its own, and then its own, which for #Else is "".
Conditions: TypeAlias = tuple[tuple[str, ...], ...]


class Branch(NamedTuple):
    first_line: int
    last_line: int
    conditions: tuple[str, ...]


class Declaration(NamedTuple):
    kind: str  # Procedure, Function or Variable
    name: str
    exported: bool
    is_async: bool
    directives: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    summary: str  # the first paragraph of its comment
    conditions: Conditions


Interface: TypeAlias = dict[str, tuple[Declaration, ...]]  # by folded name; the branches of an #If may each make one


class _Interfaces(Memo[int, Interface]):
    """By content."""

    most_weight = 10_000  # declarations, of about 1 kB each


def interface_of(view: View, content_id: int, rows: Rows | None = None) -> Interface:
    known = view.caches.get(_Interfaces)
    found = known.get(content_id)
    if found is None:
        found, rows = {}, rows or Rows(view.connection)
        branches = branches_in(rows.contents[content_id].text or "")
        for row in rows.symbols[content_id]:
            parameters = tuple(Parameter(*each) for each in row.parameters)
            facts = tuple(row.directives), parameters, row.summary, conditions_at(branches, row.line)
            key = fold(row.name)
            found[key] = (*found.get(key, ()), Declaration(row.kind, row.name, row.exported, row.is_async, *facts))
        known.keep(content_id, found, 1 + len(found))
    return found


def branches_in(text: str) -> list[Branch]:
    if not _CONDITION.search(text):
        return []
    lines, found = Lines(text), []
    for instructions, is_closed, _ in read_instructions(text)[0]:
        if instructions[0].kind == "If":
            ends = [lines.line(each.start) for each in instructions] + [lines.line(len(text))] * (not is_closed)
            arguments = [each.argument for each in instructions]
            found += [Branch(ends[at], ends[at + 1], tuple(arguments[: at + 1])) for at in range(len(ends) - 1)]
    return found


def conditions_at(branches: Sequence[Branch], line: int) -> Conditions:
    return tuple(branch.conditions for branch in branches if branch.first_line < line <= branch.last_line)
