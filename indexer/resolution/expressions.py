"""A walk through expressions that notes the uses of names, and gives each expression's value as a receiver."""

from collections.abc import Sequence
from functools import cache

from indexer import platform
from indexer.bsl import syntax
from indexer.bsl.lines import Lines
from indexer.bsl.syntax import Call, Constant, Expression, Index, Member, Name, String
from indexer.names import fold
from indexer.references.in_strings import TAKING_NAMES, uses_in_call, uses_in_string
from indexer.resolution import literals, values
from indexer.uses import BARE, IF_KNOWN, INDEXED, THIS_FORM, UNDEFINED, UNKNOWN, Use, UseKind, either, of_type

_STRING, _NUMBER, _BOOLEAN = map(of_type, ("String", "Number", "Boolean"))
_CONSTANTS = {"number": _NUMBER, "date": of_type("Date"), "True": _BOOLEAN, "False": _BOOLEAN, "Null": of_type("Null")}
_LINKS = (Member, Call, Index)
_CONTEXT_NAMES = "ЭтотОбъект ThisObject ЭтаФорма ThisForm Элементы Items Параметры Parameters Объект Object"

Found = tuple[int, str, UseKind, str, int | None]  # offset, name, kind, receiver, arguments


@cache
def _everyday_names() -> frozenset[str]:
    """Bare names that are the platform's, or mean nothing outside their own module."""
    names = (name for each in platform.global_properties() for name in (each.name, each.russian))
    return frozenset(map(fold, [*names, *_CONTEXT_NAMES.split()]))


class ExpressionWalk:
    def __init__(self, text: str, everything: bool) -> None:
        self.lines = Lines(text)
        self.everything = everything  # also the uses that get no row
        self.found: list[Found] = []
        self.uses: list[Use] = []  # those that came with their line and column
        self.variables: dict[str, str] = {}  # the value of each at this point, by folded name
        self.declared: set[str] = set()  # parameters and Var
        self.context = BARE  # the receiver of bare names; GLOBAL in a method that cannot see its form
        self.seen: dict[Expression, str] | None = None  # when set, takes the value of every expression

    def value(self, node: Expression) -> str:
        if type(node) is Name:
            value = self.name(node)
        elif type(node) is String:
            value = self._string(node, "", 0)
        elif type(node) is Constant:
            value = _CONSTANTS.get(node.kind, UNDEFINED)
        elif type(node) in _LINKS:
            return self.chain(node, "read", "value_call")
        else:
            value = self._compound(node)
        if self.seen is not None:
            self.seen[node] = value
        return value

    def name(self, node: Name) -> str:
        key = fold(node.text)
        value = self.variables.get(key)
        if value is None:
            if key and (self.everything or key not in _everyday_names()):
                self.found.append((node.start, node.text, "read", self.context, None))
            return (f"{self.context}.{key}" if self.context else key) if key else UNKNOWN
        if self.everything and key not in self.declared:
            self.found.append((node.start, node.text, "read", self.context, None))
        return value

    def chain(self, last: Expression, last_member: UseKind, last_call: UseKind) -> str:
        """A root with its members, calls and indexes. The kinds are those of the last link."""
        links: list[Member | Call | Index] = []
        root = last
        while type(root) is Member or type(root) is Call or type(root) is Index:
            links.append(root)
            root = root.target
        assigned = ""
        if type(root) is Name and links and type(call := links[-1]) is Call:
            links.pop()
            value = self._call(call, root.text, root.end, BARE, "", last_call if call is last else "value_call")
        else:
            value = self.value(root)
            if type(root) is Name and (key := fold(root.text)) in self.variables and key not in self.declared:
                assigned = f"{IF_KNOWN}{self.context}.{key}|" if self.context else f"{IF_KNOWN}{key}|"
        while links:
            link = links.pop()
            if type(link) is Member:
                if links and type(call := links[-1]) is Call:
                    links.pop()
                    kind = last_call if call is last else "value_call"
                    value = self._call(call, link.name, link.end, value, assigned, kind)
                else:
                    value = self._property(link, value, assigned, last_member if link is last else "read")
            elif type(link) is Index:
                value = self._index(link, value)
            elif type(link) is Call:
                self._arguments(link.arguments, "")
                value = UNKNOWN
            assigned = ""
        return value

    def callback(self, literal: Expression, receiver: str) -> None:
        if type(literal) is String and (name := literals.NAME.fullmatch(literal.text)):
            self.found.append((literal.start + name.start(1), name[1], "callback", receiver, None))

    def _property(self, link: Member, receiver: str, assigned: str, kind: UseKind) -> str:
        value, matters = values.member(receiver, fold(link.name), False) if link.name else (UNKNOWN, False)
        if matters or (self.everything and link.name):
            self.found.append((link.end - len(link.name), link.name, kind, assigned + receiver, None))
        if self.seen is not None:
            self.seen[link] = value
        return value

    def _index(self, link: Index, receiver: str) -> str:
        index = link.index
        self.value(index)
        if type(index) is String and (name := literals.NAME.fullmatch(index.text)):
            value, matters = values.member(receiver, fold(name[1]), False)
            if matters:
                self.found.append((index.start + name.start(1), name[1], "read", receiver, None))
        else:
            value = values.element(receiver, INDEXED)
        if self.seen is not None:
            self.seen[link] = value
        return value

    def _call(self, call: Call, name: str, end: int, receiver: str, assigned: str, kind: UseKind) -> str:
        key, arguments = fold(name), call.arguments
        value, matters = values.member(receiver, key, True) if receiver else values.bare_call(key)
        if name and (matters or self.everything):
            self.found.append((end - len(name), name, kind, assigned + receiver, len(arguments)))
        if arguments:
            given = self._arguments(arguments, key)
            if key in literals.CALLBACKS:
                self._callbacks(key, arguments, given, receiver)
            elif key in TAKING_NAMES:
                self.uses += uses_in_call(key, arguments, given, receiver, self.lines)
            if key in literals.TELL_TYPES:
                value = self._told_by_literal(key, arguments, receiver) or value
        if self.seen is not None:
            self.seen[call] = value
        return value

    def _arguments(self, arguments: Sequence[Expression], function: str) -> list[str]:
        given: list[str] = []
        for each in arguments:
            given.append(self._string(each, function, len(given)) if type(each) is String else self.value(each))
        return given

    def _callbacks(self, key: str, arguments: Sequence[Expression], given: list[str], receiver: str) -> None:
        for name_at, owner in literals.CALLBACKS[key]:
            if name_at < len(arguments):
                if isinstance(owner, int):
                    self.callback(arguments[name_at], given[owner] if owner < len(given) else UNKNOWN)
                else:
                    self.callback(arguments[name_at], receiver if owner == "receiver" else THIS_FORM)

    def _told_by_literal(self, key: str, arguments: Sequence[Expression], receiver: str) -> str | None:
        if key in literals.RESULTS:
            written = _dotted(arguments[0])
            return written and literals.RESULTS[key](written)
        if key in literals.EVALUATORS and (written := _dotted(arguments[0])):
            root, *steps = fold(written).split(".")
            value = values.member(receiver, root, False).value if receiver else self.variables.get(root, root)
            for step in steps:
                value = values.member(value, step, False).value
            return values.form_value(value)
        return _type_in(arguments[-1]) if key in literals.FORM_DATA_TO_VALUE else None

    def _string(self, literal: String, function: str, index: int) -> str:
        if found := uses_in_string(literal, function, index, self.lines):
            self.uses += found
        mention = "." in literal.text and literals.MENTION.match(literal.text)
        if mention and (module := literals.module_named(mention[1])):
            self.found.append((literal.start + mention.start(2), mention[2], "mention", module, None))
        if self.seen is not None:
            self.seen[literal] = _STRING
        return _STRING

    def _compound(self, node: Expression) -> str:
        if type(node) is syntax.Operation:
            first, *_ = [self.value(operand) for operand in node.operands]
            if node.operators[0] in "+-":
                return first if first in (_STRING, _NUMBER) else UNKNOWN
            return _NUMBER if node.operators[0] in "*/%" else _BOOLEAN
        if type(node) is syntax.New:
            return self._new(node)
        if type(node) is syntax.Unary:
            self.value(node.operand)
            return _BOOLEAN if node.operator == "Not" else _NUMBER
        if type(node) is syntax.Parenthesized:
            return self.value(node.inner)
        if type(node) is syntax.Ternary:
            self.value(node.condition)
            return either((self.value(node.when_true), self.value(node.when_false)))
        if type(node) is syntax.Await:
            self.value(node.operand)
        return UNKNOWN

    def _new(self, node: syntax.New) -> str:
        key = fold(node.type_name.text) if node.type_name else ""
        given = self._arguments(node.arguments, key)
        if key in literals.CALLBACKS:
            self._callbacks(key, node.arguments, given, BARE)
        if node.type_name:
            return values.constructed(key)
        return (_type_in(node.arguments[0]) if node.arguments else None) or UNKNOWN


def _dotted(node: Expression) -> str | None:
    found = literals.DOTTED.fullmatch(node.text) if type(node) is String else None
    return found[1] if found else None


def _type_in(node: Expression) -> str | None:
    """The type that Type("Name") or "Name" stands for."""
    if type(node) is Call and type(node.target) is Name and fold(node.target.text) in literals.TYPE_FUNCTION:
        node = node.arguments[0] if node.arguments else node
    written = _dotted(node)
    return literals.type_named(written) if written else None
