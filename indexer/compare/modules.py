"""A module as its methods, its exported variables, and the code outside methods."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from indexer.bsl.preprocessor import read_instructions
from indexer.compare.parts import OUTSIDE, TEXT, Part
from indexer.decoding import split_lines
from indexer.metadata.objects import Value
from store.modules import SymbolRow

MODULE, ROUTINE, VARIABLE = "Module", "Routine", "Variable"

_SHORTEST_TELLING_BODY = 4  # words: shorter bodies are alike by chance, and tell nothing of a rename


class _Span(NamedTuple):
    """A region, or one branch of an #If. Its ends are the lines of its instructions."""

    kind: str
    title: str
    first: int
    last: int


def module_part(text: str, symbols: Sequence[SymbolRow]) -> Part:
    lines = split_lines(text)
    methods = [symbol for symbol in symbols if symbol.kind != "Variable"]
    outside = lines.copy()
    for method in methods:
        for at in range(method.first_line - 1, min(method.last_line, len(lines))):
            outside[at] = ""
    # Blank lines come and go with the methods between them.
    rest = "\n".join(line for line in outside if line.strip())
    variables = [
        Part(VARIABLE, symbol.name, "code", {"export": True}, summary="exported variable", line=symbol.line)
        for symbol in symbols
        if symbol.kind == "Variable" and symbol.exported
    ]
    spans = _spans("\n".join(outside))
    children = variables + [_method_part(method, lines, spans) for method in methods]
    summary = f"{len(methods)} method{'' if len(methods) == 1 else 's'}"
    return Part(MODULE, "", "code", {OUTSIDE: rest} if rest else {}, children, summary=summary)


def _spans(outside: str) -> list[_Span]:
    """Without these, a method that moves out of `#If Server` would leave no trace."""
    spans = []
    for instructions, _, _ in read_instructions(outside)[0]:
        lines = [outside.count("\n", 0, each.start) + 1 for each in instructions]
        for each, (first, last) in zip(instructions, pairwise(lines), strict=False):
            title = each.argument if each.kind == "Region" else f"#{each.word} {each.argument}".rstrip()
            spans.append(_Span(instructions[0].kind, title, first, last))
    return spans


def _method_part(method: SymbolRow, lines: list[str], spans: list[_Span]) -> Part:
    around = [span for span in spans if span.first < method.line < span.last]
    parameters = [
        f"{'Val ' if by_value else ''}{name}{'' if default is None else f' = {default}'}"
        for name, by_value, default in method.parameters
    ]
    stated: dict[str, Value] = {
        "type": method.kind,
        "export": method.exported,
        "async": method.is_async,
        "directives": [*method.directives],
        "intercepts": f'{method.interception}("{method.intercepted}")' if method.interception else None,
        "parameters": [*parameters],
        # The outermost says whether it is public. An inner one that is added or renamed would touch all its methods.
        "region": next((span.title for span in around if span.kind == "Region"), ""),
        "condition": " ".join(span.title for span in around if span.kind == "If"),
        TEXT: "\n".join(lines[method.first_line - 1 : method.last_line]),
    }
    body = " ".join(lines[method.line : method.last_line - 1])
    return Part(
        ROUTINE,
        method.name,
        "code",
        stated,
        likeness=body if len(body.split(None, _SHORTEST_TELLING_BODY)) >= _SHORTEST_TELLING_BODY else None,
        row=ROUTINE,
        summary=f"{method.kind}({', '.join(parameters)}){' Export' if method.exported else ''}",
        line=method.first_line,
    )
