"""A module as its methods, its exported variables, and the code outside methods."""

from collections.abc import Sequence

from indexer.compare.parts import OUTSIDE, TEXT, Part
from indexer.decoding import split_lines
from indexer.metadata.objects import Value
from store.modules import SymbolRow

MODULE, ROUTINE, VARIABLE = "Module", "Routine", "Variable"

_SHORTEST_TELLING_BODY = 4  # words: shorter bodies are alike by chance, and tell nothing of a rename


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
    children = variables + [_method_part(method, lines) for method in methods]
    summary = f"{len(methods)} method{'' if len(methods) == 1 else 's'}"
    return Part(MODULE, "", "code", {OUTSIDE: rest} if rest else {}, children, summary=summary)


def _method_part(method: SymbolRow, lines: list[str]) -> Part:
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
