"""The syntax tree of a query text.

Offsets count characters of the parsed text, and `end` is exclusive. Names are as written; keywords, operators and the
platform's functions are in English. Nesting is bounded, but a chain of comparisons is as deep as it is long, so go
through operands with a stack.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def _node(cls: type[_Class]) -> type[_Class]:
    return dataclass(slots=True, eq=False)(cls)


class Fault(NamedTuple):
    start: int
    end: int
    message: str


class Name(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_placeholder(self) -> bool:
        return not self.text.isidentifier()


@_node
class Node:
    start: int
    end: int


@_node
class Expression(Node):
    pass


@_node
class Missing(Expression):
    """Where a broken text has no expression, or a parameter of a virtual table is left out."""


@_node
class Constant(Expression):
    kind: str  # number, string, TRUE, FALSE, NULL, UNDEFINED; or word, for the likes of MONTH and the * of COUNT(*)
    text: str


@_node
class Parameter(Expression):
    name: str  # without the ampersand


@_node
class Macro(Expression):
    """A placeholder with arguments, such as the call of a restriction template."""

    name: Name
    arguments: list[Expression]


@_node
class Path(Expression):
    """A dotted name. Any part may be a placeholder. A lone * has no names."""

    names: list[Name]
    star: bool = False  # it ends with .*
    base: Expression | None = None  # what the names follow, in CAST(...).Name


@_node
class Projection(Expression):
    """Order.Goods.(Item, Quantity), or without a path EMPTYTABLE.(Item, Quantity)."""

    path: Path | None
    columns: list[Column]


@_node
class Value(Expression):
    """VALUE(Enum.Colors.Red)"""

    names: list[Name]


@_node
class TypeName(Expression):
    """What TYPE, CAST and REFS name."""

    names: list[Name]


@_node
class Cast(Expression):
    operand: Expression
    type: TypeName


@_node
class Call(Expression):
    function: str  # as written when the platform has no such function
    arguments: list[Expression]
    distinct: bool = False


@_node
class Operation(Expression):
    """An operator with its operands: a AND b AND c, NOT a, a IN HIERARCHY (b, c), a IS NOT NULL, a REFS T.

    A list in brackets has a comma for its operator, and a placeholder between operands stands for itself.
    """

    operator: str
    operands: list[Expression]


@_node
class Case(Expression):
    subject: Expression | None
    conditions: list[Expression]
    results: list[Expression]  # one for each condition, then that of ELSE


@_node
class Column(Node):
    """An entry of any list of fields."""

    expression: Expression
    alias: Name | None = None
    modifiers: tuple[str, ...] = ()  # DESC, HIERARCHY, ONLY, UNIQUE
    periods: Call | None = None


@_node
class Source(Node):
    """A table in FROM. Joined tables follow each other in the order of the text, however they nest."""

    names: list[Name]  # none for a nested query; &Table is a placeholder here
    query: Query | None = None
    arguments: list[Expression] = field(default_factory=list)
    composition: list[Column] = field(default_factory=list)  # from {...} among the arguments
    alias: Name | None = None
    join: str | None = None  # INNER, LEFT, RIGHT or FULL
    condition: Expression | None = None
    optional: bool = False  # joined inside {...}


@_node
class Composition(Node):
    """{SELECT ...}, {WHERE ...}, {ORDER BY ...} or {TOTALS BY ...}"""

    clause: str
    columns: list[Column]


@_node
class Select(Node):
    allowed: bool = False
    distinct: bool = False
    top: str | None = None
    union: Literal["UNION", "UNION ALL"] | None = None  # how it joins the select before it
    columns: list[Column] = field(default_factory=list)
    restricted: Name | None = None  # the alias that a restriction starts with
    into: Name | None = None
    appends: bool = False  # ADD in place of INTO
    sources: list[Source] = field(default_factory=list)
    where: Expression | None = None
    group_by: list[Column] = field(default_factory=list)
    having: Expression | None = None
    for_update: list[Path] | None = None
    index_by: list[Column] = field(default_factory=list)
    order_by: list[Column] = field(default_factory=list)
    auto_order: bool = False
    totals: list[Column] = field(default_factory=list)
    totals_by: list[Column] = field(default_factory=list)
    compositions: list[Composition] = field(default_factory=list)
    characteristics: list[Expression] = field(default_factory=list)  # their types, and a query for each table
    stray: list[Expression] = field(default_factory=list)  # what could be read where no clause has a place for it
    partial: bool = False  # broken, or with a placeholder for a clause: it may have more tables and columns


@_node
class Query(Expression):
    """Selects joined by UNION. Ordering, totals and indexes belong to the whole, and stand in the last."""

    selects: list[Select]


@_node
class Drop(Node):
    table: Name


class Batch(NamedTuple):
    statements: list[Query | Drop]
    faults: list[Fault]
    placeholders: list[Name]
    braces: list[int]  # where each block of data composition opens
