"""The uses of names in parsed code, with the values of local variables followed from statement to statement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from indexer.bsl import syntax
from indexer.bsl.facts import Symbol
from indexer.bsl.syntax import Expression, Member, Name, Statement, String
from indexer.bsl.vocabulary import INTERCEPTIONS
from indexer.names import fold
from indexer.resolution import literals, values
from indexer.resolution.documented import Documented, read_documented
from indexer.resolution.event_parameters import event_parameter
from indexer.resolution.expressions import ExpressionWalk
from indexer.uses import BARE, ELEMENT, GLOBAL, THIS_FORM, UNDEFINED, UNKNOWN, Use, either, of_type

_JUMPS = (syntax.Return, syntax.Raise)
_UNDOCUMENTED = Documented({}, None)
_MOST_BRANCHED = 1000  # variables; each branch copies them, so past this the last assignment counts


class CodeUses(NamedTuple):
    uses: list[Use]
    results: dict[str, str]  # what each function returns, as a receiver, by its name as written


def read_uses(text: str, tree: syntax.Module, symbols: Sequence[Symbol], *, everything: bool = False) -> CodeUses:
    """The uses that the index keeps of a piece, or with `everything` also those that it leaves out.

    It leaves out the platform's own functions and members, properties of unknown values, and bare names that the
    method assigns. Such a name can mean only a variable or an attribute of that module's own.
    """
    walk = CodeWalk(text, everything)
    results = walk.module(tree, symbols)
    walk.found.sort()
    uses = []
    line, line_start, line_end = 1, -1, text.find("\n")
    for at, name, kind, receiver, count in walk.found:  # `Lines` and `Use(...)` would take three times as long
        if at > line_end >= 0:
            line += text.count("\n", line_end, at)
            line_start, line_end = text.rfind("\n", 0, at), text.find("\n", at)
        uses.append(tuple.__new__(Use, (name, line, at - line_start, kind, receiver, count, None)))
    return CodeUses(uses + walk.uses, results)


class CodeWalk(ExpressionWalk):
    def __init__(self, text: str, everything: bool) -> None:
        super().__init__(text, everything)
        self._returned: list[str] = []

    def module(self, tree: syntax.Module, symbols: Sequence[Symbol]) -> dict[str, str]:
        comments = {symbol.name: symbol.comment for symbol in symbols if symbol.kind != "Variable"}
        results = {}
        for method in tree.methods:
            comment = comments.get(method.name.text)
            result = self.method(method, read_documented(comment) if comment else _UNDOCUMENTED)
            if method.kind == "Function":
                results[method.name.text] = result
        self.variables, self.declared, self.context = {}, set(), BARE
        self.block(tree.body)
        return results

    def method(self, method: syntax.Method, documented: Documented) -> str:
        keys = [fold(parameter.name.text) for parameter in method.parameters]
        self.variables = {key: documented.parameters.get(key, UNKNOWN) for key in keys}
        for index, key in enumerate(keys):
            if self.variables[key] == UNKNOWN:
                self.variables[key] = event_parameter(method.name.text, index)
        self.declared, self._returned = set(keys), []
        self.context = GLOBAL if any(each.name.endswith("NoContext") for each in method.annotations) else BARE
        for annotation in method.annotations:
            for literal in annotation.arguments[:1] if annotation.name in INTERCEPTIONS else ():
                if type(literal) is String and (name := literals.NAME.fullmatch(literal.text)):
                    place = self.lines.position(literal.start + name.start(1))
                    self.uses.append(Use(name[1], *place, "interception", BARE, None, annotation.name))
        for parameter in method.parameters:
            if parameter.default is not None:
                self.value(parameter.default)
        self.block(method.body)
        return of_type("Promise") if method.is_async else _result(documented.result, either(self._returned))

    def block(self, body: Iterable[Statement]) -> None:
        for node in body:
            if type(node) is syntax.Assignment:
                self._assignment(node.target, node.value)
            elif type(node) is syntax.ExpressionStatement:
                self.chain(node.expression, "read", "call")
            elif type(node) is syntax.If:
                self._if(node)
            elif type(node) is syntax.Return:
                if node.value is not None:
                    self._returned.append(self.value(node.value))
            else:
                self._rare_statement(node)

    def _assignment(self, target: Expression, source: Expression) -> None:
        value = self.value(source)
        if type(target) is Name:
            self._assign(target, value)
            return
        self.chain(target, "write", "value_call")
        if type(source) is String and type(target) is Member and fold(target.name) in literals.ACTION:
            self.callback(source, THIS_FORM)

    def _assign(self, variable: Name, value: str) -> None:
        key = fold(variable.text)
        self.variables[key] = value
        if self.everything and key and key not in self.declared:
            self.found.append((variable.start, variable.text, "write", self.context, None))
        if self.seen is not None:
            self.seen[variable] = value

    def _if(self, node: syntax.If) -> None:
        before = self.variables
        outcomes = [] if node.branches[-1].condition is None else [before]
        leaving: list[dict[str, str]] = []
        for branch in node.branches:
            self.variables = _branched(before)
            if branch.condition is not None:
                self.value(branch.condition)
            self.block(branch.body)
            (leaving if branch.body and type(branch.body[-1]) in _JUMPS else outcomes).append(self.variables)
        self._join(outcomes or leaving)

    def _maybe(self, body: Iterable[Statement]) -> None:
        before = _branched(self.variables)
        self.block(body)
        self._join([before, self.variables])

    def _join(self, outcomes: list[dict[str, str]]) -> None:
        """Go on from any of these states."""
        joined = outcomes.pop()
        for other in outcomes:
            if other is not joined and other != joined:
                for key, value in other.items():
                    known = joined.setdefault(key, value)
                    if known != value:
                        joined[key] = either((value, known))
        self.variables = joined

    def _rare_statement(self, node: Statement) -> None:
        if type(node) is syntax.ForEach:
            self._assign(node.variable, values.element(self.value(node.collection), ELEMENT))
            self._maybe(node.body)
        elif type(node) is syntax.While:
            self.value(node.condition)
            self._maybe(node.body)
        elif type(node) is syntax.For:
            self.value(node.first)
            self.value(node.last)
            self._assign(node.variable, of_type("Number"))
            self._maybe(node.body)
        elif type(node) is syntax.Try:
            self._maybe(node.body)
            self._maybe(node.handler)
        elif type(node) is syntax.Var:
            for variable in node.variables:
                self.declared.add(fold(variable.name.text))
                self._assign(variable.name, UNDEFINED)
        elif isinstance(node, syntax.Raise | syntax.Execute):
            for argument in node.arguments:
                self.value(argument)
        elif isinstance(node, syntax.AddHandler | syntax.RemoveHandler):
            self.value(node.event)
            self._handler(node.handler)

    def _handler(self, node: Expression) -> None:
        if type(node) is Name and node.text:
            self.found.append((node.start, node.text, "callback", BARE, None))
        elif type(node) is Member and node.name:
            self.found.append((node.end - len(node.name), node.name, "callback", self.value(node.target), None))


def _branched(variables: dict[str, str]) -> dict[str, str]:
    return variables if len(variables) > _MOST_BRANCHED else variables.copy()


def _result(documented: str | None, returned: str) -> str:
    """The comment says what the code does not show, and the code may be more exact than the comment."""
    if documented is None:
        return returned
    shown = [path for path in returned.split("|") if path != UNKNOWN]
    if UNKNOWN not in returned:
        return either([*shown, *(path for path in documented.split("|") if path not in (UNKNOWN, "<CommonModule>"))])
    return either([documented, *shown])
