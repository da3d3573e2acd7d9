"""Parsing expressions and lists of fields."""

from abc import ABC, abstractmethod

from indexer.names import did_you_mean
from indexer.query import syntax
from indexer.query.cursor import Cursor
from indexer.query.syntax import Column, Expression, Fault, Name
from indexer.query.vocabulary import FUNCTIONS, NAMES, UNIT_ARGUMENT, UNITS, WORDS, word_key

_MOST_ADVISED = 20
_NEGATION, _COMPARISON, _SIGN = 3, 4, 7
_PRECEDENCE = {
    "OR": 1,
    "AND": 2,
    **dict.fromkeys(("=", "<>", "<", ">", "<=", ">=", "IN", "IS", "LIKE", "BETWEEN", "NOT", "REFS"), _COMPARISON),
    "placeholder": _COMPARISON,
    "+": 5,
    "-": 5,
    "*": 6,
    "/": 6,
}
_PREDICATES = frozenset({"IN", "IS", "LIKE", "BETWEEN", "NOT", "REFS"})
_CONSTANTS = frozenset({"number", "string", "TRUE", "FALSE", "NULL", "UNDEFINED"})
OPERAND_STARTS = NAMES | _CONSTANTS | {"parameter", "(", "CASE", "NOT"}
JOIN_SIDES = frozenset({"INNER", "LEFT", "RIGHT", "FULL"})
_SECOND_WORDS = {
    **dict.fromkeys(JOIN_SIDES, ("JOIN", "OUTER")),
    **dict.fromkeys(("GROUP", "ORDER", "INDEX"), ("BY",)),
    "FOR": ("UPDATE",),
}
# Words that are an alias only after AS.
_NO_BARE_ALIAS = frozenset({*_SECOND_WORDS, "TOTALS", "ADD", "END", "DROP", "placeholder"})


class ExpressionParser(Cursor, ABC):
    in_braces = False  # data composition has functions of its own, and calls common modules

    @abstractmethod
    def query(self) -> syntax.Query: ...

    def at_two_word_clause(self) -> bool:
        return self.peek() in _SECOND_WORDS.get(self.kind, ())

    def expression(self, weakest: int = 1) -> Expression:
        start = self.starts[self.at]
        if self.too_deep():
            return syntax.Missing(start, start)
        self.depth += 1
        left = self._operand()
        chain = None
        while (precedence := _PRECEDENCE.get(kind := self.kinds[self.at], 0)) >= weakest:
            if kind in _PREDICATES:
                if not self._at_predicate():
                    break
                left = self._predicate(left)
                continue
            if kind == "placeholder" and not self._at_patched_operator():
                break
            operator = self.texts[self.at] if kind == "placeholder" else kind
            self.at += 1
            right = self.expression(precedence + 1)
            if chain is not left or chain is None or chain.operator != operator:
                left = chain = syntax.Operation(start, start, operator, [left])
            chain.operands.append(right)
            chain.end = self.end_from(start)
        self.depth -= 1
        return left

    def _at_patched_operator(self) -> bool:
        return self.peek() in OPERAND_STARTS and self.peek() not in _NO_BARE_ALIAS

    def _at_predicate(self) -> bool:
        if self.kind == "REFS":  # or else the alias Ссылка
            return self.peek() in ("placeholder", "parameter") or (self.peek() in NAMES and self.peek(2) == ".")
        return self.kind != "NOT" or self.peek() in ("IN", "LIKE", "BETWEEN")

    def _predicate(self, left: Expression) -> Expression:
        negation = "NOT " if self.take("NOT") else ""
        operator = self.kind
        self.at += 1
        operands = [left]
        if operator == "IS":
            operator = "IS NOT NULL" if self.take("NOT") else "IS NULL"
            self.expect("NULL")
        elif operator == "REFS":
            operands.append(self._type_name())
        elif operator == "IN":
            operator = "IN HIERARCHY" if self.take("HIERARCHY") else "IN"
            if self.kind not in ("(", "placeholder"):
                self.expected("'('", " The list of IN stands in brackets, as in IN (&List).")
            listed = self.expression(_SIGN)
            if isinstance(listed, syntax.Operation) and listed.operator == ",":
                operands += listed.operands
            else:
                operands.append(listed)
        else:
            operands.append(self.expression(_COMPARISON + 1))
            if self.take("ESCAPE") if operator == "LIKE" else self.expect("AND"):
                operands.append(self.expression(_COMPARISON + 1))
        return syntax.Operation(left.start, self.end_from(left.start), negation + operator, operands)

    def _operand(self) -> Expression:
        kind, start = self.kinds[self.at], self.starts[self.at]
        following = self.kinds[self.at + 1]
        # In `ON a = Order ON b = c` Order is a field, and in `WHERE ORDER BY a` it is not.
        if kind in NAMES and (following not in _SECOND_WORDS.get(kind, ()) or self._at_field_before_on()):
            return self._call() if following == "(" else self._path(start, [self.take_name()], None)
        if kind == "parameter":
            name = self.take_name()
            if following == ".":
                return self._path(start, [name], None)
            return syntax.Parameter(start, name.end, name.text[1:])
        if kind in _CONSTANTS:
            name = self.take_name()
            return syntax.Constant(start, name.end, kind, name.text)
        if kind == "(":
            return self._followed(self._bracketed())
        if kind == "CASE":
            return self._followed(self._case())
        if kind in ("NOT", "-", "+"):
            self.at += 1
            operand = self.expression(_NEGATION if kind == "NOT" else _SIGN)
            return syntax.Operation(start, self.end_from(start), kind, [operand])
        self.expected("an expression")
        return syntax.Missing(start, start)

    def _at_field_before_on(self) -> bool:
        return self.texts[self.at + 1].upper() == "ON"

    def _followed(self, base: Expression) -> Expression:
        return self._path(base.start, [], base) if self.kind == "." else base

    def _path(self, start: int, names: list[Name], base: Expression | None) -> Expression:
        self._more_names(names)
        path = syntax.Path(start, self.end_from(start), names, base=base)
        if not self.take("."):
            if self.in_braces and self.kind == "(":
                arguments = self._arguments()
                return syntax.Call(start, self.end_from(start), ".".join(name.text for name in names), arguments)
            return path
        if self.take("*"):
            path.star, path.end = True, self.end_from(start)
        elif self.take("("):
            empty = len(names) == 1 and self.kinds[self.at - 3] == "EMPTYTABLE"
            columns = self.columns()
            self.expect(")")
            return syntax.Projection(start, self.end_from(start), None if empty else path, columns)
        else:
            self.expected("a name after the dot")
        return path

    def _more_names(self, names: list[Name]) -> None:
        kinds = self.kinds
        while kinds[self.at] == "." and (kinds[self.at + 1] in WORDS or kinds[self.at + 1] == "parameter"):
            # After a dot a keyword is a name, unless a gap says that the name is yet to be typed.
            if kinds[self.at + 1] not in NAMES and self.starts[self.at + 1] > self.starts[self.at] + 1:
                return
            self.at += 2
            names.append(Name(self.texts[self.at - 1], self.starts[self.at - 1]))

    def dotted_name(self, what: str) -> list[Name]:
        first = self.expect_name(what)
        names = [first] if first else []
        if names:
            self._more_names(names)
            if self.take("."):
                self.expected("a name after the dot")
                names.append(Name("", self.end_from(0)))
        return names

    def _type_name(self) -> syntax.TypeName:
        start = self.start
        names = self.dotted_name("a type")
        return syntax.TypeName(start, self.end_from(start), names)

    def _bracketed(self) -> Expression:
        start = self.start
        self.at += 1
        items: list[Expression] = [self.query()] if self.kind == "SELECT" else self._expressions()
        self.close()
        return items[0] if len(items) == 1 else syntax.Operation(start, self.end_from(start), ",", items)

    def close(self, kind: str = ")") -> None:
        while self.take("placeholder"):
            pass
        self.expect(kind)

    def _expressions(self) -> list[Expression]:
        items = [self.expression()]
        while self.take(","):
            items.append(self.expression())
        return items

    def _arguments(self) -> list[Expression]:
        self.at += 1
        arguments = [] if self.kind == ")" else self._expressions()
        self.close()
        return arguments

    def _call(self) -> Expression:
        kind, name = self.kind, self.take_name()
        start = name.start
        if kind == "placeholder":
            arguments = self._arguments()
            return syntax.Macro(start, self.end_from(start), name, arguments)
        if kind not in ("CAST", "VALUE", "TYPE"):
            return self._followed(self.function(name))
        self.at += 1
        node: Expression
        if kind == "CAST":
            operand = self.expression()
            self.expect("AS")
            node = syntax.Cast(start, start, operand, self._type_name())
            if self.kind == "(":
                self._arguments()
        elif kind == "TYPE":
            node = self._type_name()
        else:
            node = syntax.Value(start, start, self.dotted_name("a predefined value"))
        self.close()
        node.start, node.end = start, self.end_from(start)
        return self._followed(node)

    def function(self, name: Name, canonical: str | None = None) -> syntax.Call:
        """The brackets after a function's name. `canonical` is for one that only its own clause has."""
        known = FUNCTIONS.get(word_key(name.text))
        stumbles = self.stumbles
        self.at += 1
        call = syntax.Call(name.start, name.end, canonical or (known.name if known else name.text), [])
        call.distinct = self.take("DISTINCT")
        if call.function == "COUNT" and self.take("*"):
            call.arguments.append(syntax.Constant(self.starts[self.at - 1], self.end_from(0), "word", "*"))
        elif self.kind != ")":
            call.arguments = self._expressions()
        self.close()
        call.end = self.end_from(name.start)
        self._read_unit(call)
        if self.in_braces or canonical or self.stumbles > stumbles:
            return call
        if known is None:
            near = did_you_mean(name.text, map(str.upper, FUNCTIONS)) if len(self.faults) < _MOST_ADVISED else ""
            self.faults.append(Fault(name.start, name.end, f"The query language has no function '{name.text}'.{near}"))
        elif not known.least <= len(call.arguments) <= known.most and not any(map(is_patched, call.arguments)):
            wanted = known.least if known.least == known.most else f"{known.least} to {known.most}"
            message = f"{name.text} takes {wanted} argument{'' if wanted == 1 else 's'}, not {len(call.arguments)}."
            self.faults.append(Fault(name.start, name.end, message))
        return call

    def _read_unit(self, call: syntax.Call) -> None:
        at = UNIT_ARGUMENT.get(call.function, len(call.arguments))
        unit = call.arguments[at] if at < len(call.arguments) else None
        if isinstance(unit, syntax.Path) and len(unit.names) == 1 and not is_patched(unit):
            word = unit.names[0].text
            call.arguments[at] = syntax.Constant(unit.start, unit.end, "word", UNITS.get(word_key(word), word))
            if word_key(word) not in UNITS:
                advice = did_you_mean(word, map(str.upper, UNITS)) or " Use one such as DAY, MONTH or YEAR."
                self.faults.append(Fault(unit.start, unit.end, f"'{word}' is not a unit of time.{advice}"))

    def _case(self) -> Expression:
        case = syntax.Case(self.start, self.start, None, [], [])
        self.at += 1
        if self.kind != "WHEN":
            case.subject = self.expression()
            if self.kind != "WHEN" and not is_patched(case.subject):
                self.expect("WHEN")
        while self.kind in ("WHEN", "placeholder"):
            if self.take("placeholder"):
                continue
            self.at += 1
            case.conditions.append(self.expression())
            self.expect("THEN")
            case.results.append(self.expression())
        if self.take("ELSE"):
            case.results.append(self.expression())
        self.close("END")
        case.end = self.end_from(case.start)
        return case

    def columns(self) -> list[Column]:
        columns = [self.column()]
        while self.take(","):
            columns.append(self.column())
        return columns

    def column(self) -> Column:
        start = self.start
        expression = syntax.Path(start, start + 1, [], star=True) if self.take("*") else self.expression()
        alias = self.alias()
        return Column(start, self.end_from(start), expression, alias)

    def alias(self) -> Name | None:
        if self.take("AS"):
            return self.expect_name("an alias")
        bare = self.kind in NAMES and self.kind not in _NO_BARE_ALIAS and self.peek() not in (".", "(")
        return self.take_name() if bare else None


def is_patched(expression: Expression) -> bool:
    """Whether it is a placeholder, which may stand for any number of things."""
    if isinstance(expression, syntax.Path):
        return len(expression.names) == 1 and expression.names[0].is_placeholder
    return isinstance(expression, syntax.Macro)
