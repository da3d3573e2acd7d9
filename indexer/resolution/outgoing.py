"""The calls of a module or a method, counted by how they are written."""

from typing import NamedTuple

from indexer.bsl import syntax
from indexer.bsl.lines import Lines
from indexer.bsl.parser import parse
from indexer.names import fold
from indexer.navigation import modules
from indexer.resolution.model import Method, Site
from indexer.resolution.resolver import Resolver

_LOCAL, _EXPRESSION = "(local)", "(expr)"


class Target(NamedTuple):
    qualifier: str
    method: str
    calls: int
    first_line: int

    def starts_with(self, prefix: str) -> bool:
        return self.qualifier not in (_LOCAL, _EXPRESSION) and fold(self.qualifier).startswith(fold(prefix))


def outgoing_calls(resolver: Resolver, site: Site, method: Method | None) -> list[Target]:
    """In the order in which each is first called."""
    view = resolver.trees[site.project].view
    module = modules.find_module(view, site.path)
    first, last = (method.line, method.last_line) if method else (1, module.line_count)
    text = "\n".join(modules.read_lines(view, module, first, last))
    named = (_named(node.target) for node in syntax.walk(parse(text)) if isinstance(node, syntax.Call))
    lines = Lines(text)
    found: dict[tuple[str, str], Target] = {}
    for end, qualifier, name in sorted(filter(None, named)):
        key = fold(qualifier), fold(name)
        known = found.get(key) or Target(qualifier, name, 0, lines.line(end) + first - 1)
        found[key] = known._replace(calls=known.calls + 1)
    return list(found.values())


def _named(target: syntax.Expression) -> tuple[int, str, str] | None:
    if isinstance(target, syntax.Name):
        return target.end, _LOCAL, target.text
    if isinstance(target, syntax.Member):
        return target.end, target.target.text if isinstance(target.target, syntax.Name) else _EXPRESSION, target.name
    return None
