"""The keys that code gives to structures. Only literal keys are read, and the order of statements is not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from indexer.bsl import syntax
from indexer.bsl.literals import string_value
from indexer.bsl.syntax import Call, Expression, Member, Name, String
from indexer.names import fold
from indexer.resolution.values import ARRAY, constructed

_STRUCTURES = ("<Structure>", "<FixedStructure>")
_INSERT = ("вставить", "insert")
_DEEPEST = 4  # helpers that start from what another helper returns; this also ends cycles


class Keys(NamedTuple):
    names: tuple[str, ...] = ()
    is_structure: bool = False  # as far as the code shows
    via_helper: bool = False  # some come from a function of the module
    partial: bool = False  # there may be others


class Outgoing(NamedTuple):
    """A structure that is passed to a qualified call."""

    qualifier: str
    method: str
    offset: int  # of the method's name
    position: int  # of the argument, from 1
    variable: str | None
    keys: Keys


_UNREAD = Keys(partial=True)


class Body:
    """The statements of one method, or a module's own."""

    def __init__(self, statements: list[syntax.Statement], parameters: Iterable[syntax.Parameter] = ()) -> None:
        self.calls: list[Call] = []
        self.returned: list[Expression] = []
        self.assigned: dict[str, list[Expression]] = defaultdict(list)
        self.inserted: dict[str, list[Expression]] = defaultdict(list)
        self.given = {fold(parameter.name.text) for parameter in parameters}
        for node in (node for statement in statements for node in syntax.walk(statement)):
            if isinstance(node, syntax.Assignment) and isinstance(node.target, Name):
                self.assigned[fold(node.target.text)].append(node.value)
            elif isinstance(node, syntax.Return) and node.value:
                self.returned.append(node.value)
            elif isinstance(node, Call) and isinstance(called := node.target, Member) and node.arguments:
                self.calls.append(node)
                if isinstance(called.target, Name) and fold(called.name) in _INSERT:
                    self.inserted[fold(called.target.text)].append(node.arguments[0])


class Structures:
    def __init__(self, tree: syntax.Module) -> None:
        self._tree = tree
        self._results: dict[tuple[str, int], Keys] = {}
        self._variables: dict[tuple[Body, str, int], Keys] = {}

    def outgoing(self, text: str, method_name: str | None = None) -> list[Outgoing]:
        """In the order of the text. Putting a structure into a local collection does not send it anywhere."""
        wanted = method_name and fold(method_name)
        methods = [method for method in self._tree.methods if wanted in (None, fold(method.name.text))]
        bodies = [Body(method.body, method.parameters) for method in methods]
        bodies += [] if wanted else [Body(self._tree.body)]
        found = (each for body in bodies for call in body.calls for each in self._passed(text, body, call))
        return sorted(found, key=lambda each: (each.offset, each.position))

    def keys(self, body: Body, value: Expression, depth: int = 0) -> Keys:
        if depth > 2 * _DEEPEST:
            return _UNREAD
        if isinstance(value, Name):
            asked = body, fold(value.text), depth
            if asked not in self._variables:
                self._variables[asked] = self._of_variable(*asked)
            return self._variables[asked]
        if isinstance(value, syntax.New):
            return self._constructed(body, value, depth)
        if isinstance(value, syntax.Ternary):
            return _joined(self.keys(body, each, depth + 1) for each in (value.when_true, value.when_false))
        if isinstance(value, Call) and isinstance(value.target, Name):
            return self._result(fold(value.target.text), depth)
        return Keys() if isinstance(value, syntax.Constant) else _UNREAD

    @cached_property
    def _functions(self) -> dict[str, syntax.Method]:
        return {fold(method.name.text): method for method in self._tree.methods if method.kind == "Function"}

    def _passed(self, text: str, body: Body, call: Call) -> Iterator[Outgoing]:
        called = call.target
        if not isinstance(called, Member) or fold(called.name) in _INSERT or _is_array(body, called.target):
            return
        for position, argument in enumerate(call.arguments, 1):
            if (keys := self.keys(body, argument)).is_structure:
                qualifier = " ".join(text[called.target.start : called.target.end].split())
                variable = argument.text if isinstance(argument, Name) else None
                yield Outgoing(qualifier, called.name, called.end - len(called.name), position, variable, keys)

    def _of_variable(self, body: Body, key: str, depth: int) -> Keys:
        values = body.assigned.get(key, [])
        made = [each for each in values if isinstance(each, syntax.New) and each.type_name]
        if made and not any(_type_of(each) in _STRUCTURES for each in made):
            return _UNREAD  # a map has an Insert too
        found = [self.keys(body, value, depth + 1) for value in values]
        found += [_UNREAD] if key in body.given or not values else []
        return _joined([*found, *(_literal_keys(each, False) for each in body.inserted.get(key, ()))])

    def _constructed(self, body: Body, value: syntax.New, depth: int) -> Keys:
        if _type_of(value) not in _STRUCTURES:
            return _UNREAD
        if not value.arguments:
            return Keys(is_structure=True)
        first = value.arguments[0]
        found = _literal_keys(first, True) if isinstance(first, String) else self.keys(body, first, depth + 1)
        return found._replace(is_structure=True)

    def _result(self, key: str, depth: int) -> Keys:
        function = self._functions.get(key)
        if function is None:
            return _UNREAD
        if (key, depth) not in self._results:
            body = Body(function.body, function.parameters)
            found = _joined(self.keys(body, value, depth + 1) for value in body.returned)
            self._results[key, depth] = found._replace(via_helper=bool(found.names))
        return self._results[key, depth]


def _type_of(value: syntax.New) -> str | None:
    return constructed(fold(value.type_name.text)) if value.type_name else None


def _is_array(body: Body, value: Expression) -> bool:
    values = body.assigned.get(fold(value.text), ()) if isinstance(value, Name) else ()
    return any(isinstance(each, syntax.New) and _type_of(each) == ARRAY for each in values)


def _literal_keys(node: Expression, is_list: bool) -> Keys:
    if not isinstance(node, String):
        return _UNREAD
    written = string_value(node).text
    names = [name.strip() for name in (written.split(",") if is_list else [written]) if name.strip()]
    valid = tuple(filter(str.isidentifier, names))
    return Keys(valid, is_structure=bool(valid), partial=len(valid) < len(names))


def _joined(parts: Iterable[Keys]) -> Keys:
    found = list(parts)
    names: dict[str, str] = {}
    for name in (name for part in found for name in part.names):
        names.setdefault(fold(name), name)
    return Keys(
        tuple(names.values()),
        is_structure=any(part.is_structure for part in found),
        via_helper=any(part.via_helper for part in found),
        partial=any(part.partial for part in found),
    )
