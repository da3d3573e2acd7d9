"""The #If directives of role restrictions and their templates."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.query.lexer import STRING, Tokens, tokenize
from indexer.query.syntax import Fault

_DIRECTIVE = re.compile(
    rf"""//[^\r\n]*+ | {STRING} | \#(?:
        (?P<If>If|Если) | (?P<ElseIf>Else?If|ИначеЕсли) | (?P<Then>Then|Тогда) | (?P<Else>Else|Иначе)
        | (?P<EndIf>EndIf|КонецЕсли)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_MOST_VARIANTS = 64
_MOST_NESTING = 64


class _Stretch(NamedTuple):
    tokens: Tokens
    branches: tuple[tuple[int, int], ...]  # for each #If around it, its offset and the number of the branch


def variants(text: str) -> tuple[Iterator[Tokens], list[Fault]]:
    """Texts that the directives can make, as few as it takes to show every branch, and the directives' faults."""
    stretches: list[_Stretch] = []
    faults: list[Fault] = []
    branches: list[tuple[int, int]] = []
    condition: re.Match[str] | None = None
    start = 0
    for match in _DIRECTIVE.finditer(text):
        directive = match.lastgroup
        if directive is None:
            continue
        if condition is None:
            stretches.append(_Stretch(tokenize(text, start, match.start()), tuple(branches[:_MOST_NESTING])))
        elif directive != "Then":
            faults.append(Fault(*condition.span(), f"{condition[0]} has no #Then (#Тогда)."))
        if directive == "If":
            branches.append((match.start(), 0))
        elif not branches or (directive == "Then" and condition is None):
            faults.append(Fault(*match.span(), f"{match[0]} has no #If (#Если) before it."))
        elif directive == "EndIf":
            branches.pop()
        elif directive != "Then":
            branches[-1] = (branches[-1][0], branches[-1][1] + 1)
        condition = match if directive in ("If", "ElseIf") else None
        start = match.end()
    if condition is None:
        stretches.append(_Stretch(tokenize(text, start), tuple(branches[:_MOST_NESTING])))
    faults += [Fault(offset, offset + 1, "#If (#Если) has no #EndIf (#КонецЕсли).") for offset, _ in branches]
    return _covering([stretch for stretch in stretches if stretch.tokens.kinds]), faults


def _covering(stretches: list[_Stretch]) -> Iterator[Tokens]:
    unseen = stretches
    for _ in range(_MOST_VARIANTS):
        if not unseen:
            return
        chosen: dict[int, int] = {}
        left = []
        for stretch in unseen:
            if all(chosen.get(offset, number) == number for offset, number in stretch.branches):
                chosen.update(stretch.branches)
            else:
                left.append(stretch)
        unseen = left
        joined = Tokens([], [], [])
        for tokens, branches in stretches:
            if all(chosen.get(offset, 0) == number for offset, number in branches):
                joined.kinds.extend(tokens.kinds)
                joined.texts.extend(tokens.texts)
                joined.starts.extend(tokens.starts)
        yield joined
