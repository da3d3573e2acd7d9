"""The syntax tree of a module.

Offsets count characters of the parsed text, and `end` is exclusive. A statement's range leaves out its semicolon.
Names are as written; keywords and operators are in English. Nesting is bounded, but a chain such as `a.b().c()...` is
as deep as it is long, so go through a tree with `walk` and down a chain with a loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Literal, NamedTuple, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False)
def _node(cls: type[_Class]) -> type[_Class]:
    # Not frozen, which would triple the cost of making one. Nodes compare and hash by identity.
    return dataclass(slots=True, eq=False)(cls)


class Problem(NamedTuple):
    start: int
    end: int
    message: str


@_node
class Node:
    start: int
    end: int


@_node
class Expression(Node):
    pass


@_node
class Missing(Expression):
    """Where broken code has no expression."""


@_node
class Skipped(Expression):
    """An argument that is left out, as in `F(a, , b)`."""


@_node
class Name(Expression):
    text: str  # empty where broken code has none


@_node
class Constant(Expression):
    kind: str  # number, date, True, False, Undefined or Null
    text: str


@_node
class String(Expression):
    """One literal with all its lines, or adjacent ones. `literals` gives its value."""

    text: str


@_node
class Member(Expression):
    target: Expression
    name: str  # ends at `end`; empty when nothing follows the dot


@_node
class Index(Expression):
    target: Expression
    index: Expression


@_node
class Call(Expression):
    target: Expression
    arguments: list[Expression]


@_node
class New(Expression):
    type_name: Name | None  # None in `New("Array")`, where the type is the first argument
    arguments: list[Expression]


@_node
class Ternary(Expression):
    condition: Expression
    when_true: Expression
    when_false: Expression


@_node
class Parenthesized(Expression):
    inner: Expression


@_node
class Unary(Expression):
    operator: str  # +, - or Not
    operand: Expression


@_node
class Await(Expression):
    operand: Expression


@_node
class Operation(Expression):
    """Operands joined, from left to right, by operators of one precedence: `a + b - c` is one node."""

    operands: list[Expression]
    operators: list[str]


@_node
class Annotation(Node):
    """A compilation directive, or an extension's annotation."""

    name: str  # in English when it is a known one, without the ampersand
    arguments: list[Expression]


@_node
class Statement(Node):
    pass


@_node
class Variable(Node):
    name: Name
    exported: bool


@_node
class Var(Statement):
    annotations: list[Annotation]
    keyword_start: int
    variables: list[Variable]


@_node
class Assignment(Statement):
    target: Expression
    value: Expression


@_node
class ExpressionStatement(Statement):
    """A call or an Await. In broken code, whatever could be read."""

    expression: Expression


@_node
class Branch(Node):
    condition: Expression | None  # None for Else
    body: list[Statement]


@_node
class If(Statement):
    branches: list[Branch]


@_node
class While(Statement):
    condition: Expression
    body: list[Statement]


@_node
class For(Statement):
    variable: Name
    first: Expression
    last: Expression
    body: list[Statement]


@_node
class ForEach(Statement):
    variable: Name
    collection: Expression
    body: list[Statement]


@_node
class Try(Statement):
    body: list[Statement]
    except_start: int | None
    handler: list[Statement]


@_node
class Return(Statement):
    value: Expression | None


@_node
class Raise(Statement):
    arguments: list[Expression]  # none when it raises the current exception again


@_node
class Execute(Statement):
    arguments: list[Expression]


@_node
class Break(Statement):
    pass


@_node
class Continue(Statement):
    pass


@_node
class Label(Statement):
    name: str


@_node
class Goto(Statement):
    label: str


@_node
class AddHandler(Statement):
    event: Expression
    handler: Expression


@_node
class RemoveHandler(Statement):
    event: Expression
    handler: Expression


@_node
class Parameter(Node):
    name: Name
    by_value: bool
    default: Expression | None


@_node
class Method(Node):
    """Starts at its first annotation. One that is not closed ends with its last token."""

    annotations: list[Annotation]
    is_async: bool
    kind: Literal["Procedure", "Function"]
    keyword_start: int
    name: Name
    parameters: list[Parameter]
    exported: bool
    header_end: int
    body: list[Statement]
    is_closed: bool


@_node
class Module(Node):
    variables: list[Var]
    methods: list[Method]
    body: list[Statement]
    errors: list[Problem]  # in the order of the text


def children(node: Node) -> list[Node]:
    """The nodes directly under this one, in the order of the text."""
    found: list[Node] = []
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field)
        if isinstance(value, list):
            found += value
        elif value is not None:
            found.append(value)
    if isinstance(node, Module):
        found.sort(key=lambda child: child.start)
    return found


def walk(root: Node) -> Iterator[Node]:
    """The node and all under it, parents first, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def _child_fields(node_type: type[Node]) -> tuple[str, ...]:
    holders = {"Expression", "Statement", "Name", "Annotation", "Variable", "Var", "Branch", "Parameter", "Method"}
    return tuple(
        field.name
        for field in fields(node_type)
        if str(field.type).removeprefix("list[").removesuffix("]").removesuffix(" | None") in holders
    )


_CHILD_FIELDS = {
    each: _child_fields(each) for each in list(globals().values()) if isinstance(each, type) and issubclass(each, Node)
}
