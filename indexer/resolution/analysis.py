"""One piece of code under a cursor: the types of its expressions and variables, and what its names mean."""

from collections.abc import Iterable

from indexer.bsl import syntax
from indexer.bsl.parser import parse_piece
from indexer.bsl.reader import read_piece
from indexer.names import fold
from indexer.resolution.code import CodeWalk
from indexer.resolution.documented import Documented
from indexer.resolution.model import NOT_KNOWN, Resolution, Site, Types
from indexer.resolution.resolver import Resolver
from indexer.uses import IF_KNOWN, Use


class _RecordingWalk(CodeWalk):
    def __init__(self, text: str) -> None:
        super().__init__(text, everything=True)
        self.seen = self.values = dict[syntax.Expression, str]()
        self._start: int | None = None  # of the method whose body is about to be walked
        self.states: list[tuple[int, dict[str, str], set[str]]] = []  # the variables from an offset on

    def method(self, method: syntax.Method, documented: Documented) -> str:
        self._start = method.start
        result = super().method(method, documented)
        if method.is_closed:
            self.states.append((method.end + 1, {}, set()))
        return result

    def block(self, body: Iterable[syntax.Statement]) -> None:
        if self._start is not None:
            self._record(self._start)
            self._start = None
        for statement in body:
            self._record(statement.start)
            super().block([statement])
            self._record(statement.end + 1)

    def _record(self, offset: int) -> None:
        self.states.append((offset, self.variables.copy(), self.declared))


class Analysis:
    """The text is whole methods, such as one piece, and need not be saved or free of errors. Offsets count in it."""

    def __init__(self, resolver: Resolver, site: Site, text: str) -> None:
        self._resolver = resolver
        self._site = site
        self.tree = parse_piece(text)
        self._walk = _RecordingWalk(text)
        self._walk.module(self.tree, read_piece(text, self.tree).symbols)

    def types_of(self, node: syntax.Expression) -> Types:
        receiver = self._walk.values.get(node)
        if receiver is None:
            return NOT_KNOWN
        if isinstance(node, syntax.Name) and fold(node.text) not in self._state(node.start)[1]:
            receiver = f"{IF_KNOWN}{fold(node.text)}|{receiver}"
        return self._resolver.types(self._site, receiver)

    def variables_at(self, offset: int) -> dict[str, Types]:
        """The parameters and the local variables that have been assigned by then, by folded name."""
        return {key: self._resolver.types(self._site, value) for key, value in self._state(offset)[0].items()}

    def use_at(self, offset: int) -> tuple[Use, Resolution] | None:
        """The name that holds an offset. None for a parameter or a Var; a bare name with no meaning is a local."""
        for start, name, kind, receiver, arguments in self._walk.found:
            if start <= offset < start + len(name):
                use = Use(name, *self._walk.lines.position(start), kind, receiver, arguments)
                return use, self._resolver.resolve(self._site, receiver, fold(name), kind)
        return None

    def _state(self, offset: int) -> tuple[dict[str, str], set[str]]:
        before = [state for state in self._walk.states if state[0] <= offset]
        return max(reversed(before), key=lambda state: state[0])[1:] if before else ({}, set())
