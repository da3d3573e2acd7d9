"""A piece of a module as a check sees it: at most one method, with its comment and whatever follows it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from indexer.bsl import syntax
from indexer.bsl.facts import Symbol
from indexer.bsl.lines import Lines
from indexer.bsl.parser import parse_piece
from indexer.bsl.reader import read_piece
from indexer.checks.model import Found
from indexer.metadata.objects import Value
from indexer.names import fold

Kind = TypeVar("Kind", bound=syntax.Node)

_HOLD_STATEMENTS = (syntax.Module, syntax.Method, syntax.Branch, syntax.While, syntax.For, syntax.ForEach, syntax.Try)


class Code:
    """The tree is walked once for all checks, so ask for nodes and calls rather than walk it again."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = parse_piece(text)
        self.lines = Lines(text)
        self.parents: dict[syntax.Node, syntax.Node] = {}
        self._nodes: dict[type[syntax.Node], list[syntax.Node]] = defaultdict(list)
        self._index()

    def _index(self) -> None:
        pending: list[syntax.Node] = [self.tree]
        nodes, parents, children = self._nodes, self.parents, syntax.children
        while pending:
            node = pending.pop()
            kind = type(node)
            nodes[kind].append(node)
            if kind is not syntax.Name and kind is not syntax.String and kind is not syntax.Constant:
                for child in reversed(children(node)):
                    parents[child] = node
                    pending.append(child)

    def nodes(self, kind: type[Kind]) -> Sequence[Kind]:
        """Of exactly this class, in the order of the text."""
        return self._nodes.get(kind, ())  # type: ignore[return-value]

    def calls(self, *keys: str) -> list[syntax.Call]:
        """The bare calls of these folded names."""
        return _called(self._calls[0], keys)

    def member_calls(self, *keys: str) -> list[syntax.Call]:
        """The same after a dot."""
        return _called(self._calls[1], keys)

    @cached_property
    def _calls(self) -> tuple[dict[str, list[syntax.Call]], dict[str, list[syntax.Call]]]:
        bare, members = defaultdict(list), defaultdict(list)
        for call in self.nodes(syntax.Call):
            if type(call.target) is syntax.Name:
                bare[fold(call.target.text)].append(call)
            elif type(call.target) is syntax.Member:
                members[fold(call.target.name)].append(call)
        return bare, members

    @cached_property
    def blocks(self) -> list[list[syntax.Statement]]:
        """Every run of statements that is not empty."""
        found = [node.body for kind in _HOLD_STATEMENTS for node in self.nodes(kind)]  # type: ignore[attr-defined]
        return [body for body in found + [node.handler for node in self.nodes(syntax.Try)] if body]

    @cached_property
    def symbols(self) -> list[Symbol]:
        return read_piece(self.text, self.tree).symbols

    def around(self, node: syntax.Node) -> Iterator[syntax.Node]:
        """What holds a node, the nearest first."""
        while parent := self.parents.get(node):
            yield parent
            node = parent

    def source(self, node: syntax.Node) -> str:
        return self.text[node.start : node.end]

    def at(self, place: syntax.Node | int, message: str, data: Value = None) -> Found:
        return Found(*self.lines.position(place if isinstance(place, int) else place.start), message, data=data)


def _called(known: dict[str, list[syntax.Call]], keys: tuple[str, ...]) -> list[syntax.Call]:
    if known.keys().isdisjoint(keys):  # as nearly always
        return []
    found = [call for key in keys if key in known for call in known[key]]
    return sorted(found, key=lambda call: call.start) if len(found) > 1 else found
