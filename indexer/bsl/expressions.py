"""The grammar of expressions."""

from indexer.bsl import syntax
from indexer.bsl.cursor import AFTER_OPERAND, CLOSERS, MOST_DEPTH, STATEMENT_KEYWORDS, Cursor
from indexer.bsl.lexer import keyword_of
from indexer.bsl.syntax import Call, Constant, Expression, Member, Name, Operation, String
from indexer.bsl.vocabulary import KEYWORDS, in_language_of

_LEVELS = (("Or",), ("And",), (), ("=", "<>", "<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))
PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS, 1) for operator in operators}
_TIGHTEST = len(_LEVELS)
_PREFIXES = {"Not": PRECEDENCE["And"], "+": _TIGHTEST, "-": _TIGHTEST}
CONSTANTS = frozenset({"number", "date", "True", "False", "Undefined", "Null"})
_STRINGS = frozenset({"string", "open string"})
_SUFFIXES = frozenset({".", "(", "["})
_ONLY_OPERANDS = CONSTANTS | {"name", "string", "New", "?"}
_AFTER_AWAIT = _ONLY_OPERANDS | {"("}
_AWAIT_LENGTH = len("Await")  # in Russian too
_AFTER_ARGUMENT = frozenset({",", ")"})


class ExpressionParser(Cursor):
    def expression(self, depth: int, floor: int = 0) -> Expression:
        """An expression whose operators all bind tighter than `floor`."""
        if depth > MOST_DEPTH:
            self.report(self.at, f"The code is nested more than {MOST_DEPTH} levels deep: split it into parts")
            self.is_lost = True
            return self._missing()
        left = self.operand(depth)
        kinds = self.kinds
        while kinds[self.at] in PRECEDENCE and (level := PRECEDENCE[kinds[self.at]]) > floor:
            operands, operators = [left], []
            while PRECEDENCE.get(kinds[self.at]) == level:
                operators.append(kinds[self.at])
                self.at += 1
                operands.append(self.expression(depth + 1, level))
            left = Operation(left.start, operands[-1].end, operands, operators)
        return left

    def operand(self, depth: int) -> Expression:
        """A value with the members, calls and indexes that follow it. Most tokens pass here, so it is kept flat."""
        kinds, ends, texts, at = self.kinds, self.ends, self.texts, self.at
        kind, text, end = kinds[at], texts[at], ends[at]
        start = end - len(text)
        node: Expression
        if kind == "name":
            if kinds[at + 1] in _AFTER_AWAIT and self._at_await():
                return self._await(depth)
            node = Name(start, end, text)
            at += 1
        elif kind == "string" and kinds[at + 1] not in _STRINGS:
            self.at = at + 1
            return String(start, end, text)
        elif kind in CONSTANTS:
            self.at = at + 1
            return Constant(start, end, kind, text)
        else:
            node = self._rare_operand(depth + 1)
            at = self.at
            if self.is_lost:
                return node
        while (kind := kinds[at]) in _SUFFIXES:
            if kind == ".":
                at += 1
                if kinds[at] != "name" and not self._is_keyword_member(at):
                    self.at = at
                    self.expected("a name")
                    return Member(start, ends[at - 1], node, "")
                node = Member(start, ends[at], node, texts[at])
                at += 1
            elif kind == "(":
                self.at = at
                arguments = self.arguments(depth)
                at = self.at
                node = Call(start, ends[at - 1], node, arguments)
            else:
                self.at = at + 1
                index = self.expression(depth + 1)
                self.expect("]")
                at = self.at
                node = syntax.Index(start, ends[at - 1], node, index)
        self.at = at
        return node

    def arguments(self, depth: int) -> list[Expression]:
        """From an opening bracket to after the closing one."""
        kinds, at = self.kinds, self.at + 1
        found: list[Expression] = []
        if kinds[at] == ")":
            self.at = at + 1
            return found
        while True:
            kind = kinds[at]
            if kind == "name" and kinds[at + 1] in _AFTER_ARGUMENT:  # a short cut for half of all arguments
                text, end = self.texts[at], self.ends[at]
                found.append(Name(end - len(text), end, text))
                at += 1
            elif kind in _AFTER_ARGUMENT:
                found.append(syntax.Skipped(self.ends[at - 1], self.ends[at - 1]))
            else:
                self.at = at
                found.append(self.expression(depth + 1))
                at = self.at
            if kinds[at] != ",":
                break
            at += 1
        if kinds[at] == ")":
            self.at = at + 1
        else:
            self.at = at
            self.expected("',' or ')'")
        return found

    def _rare_operand(self, depth: int) -> Expression:
        at = self.at
        kind, start = self.kinds[at], self.start(at)
        if kind == "New":
            self.at += 1
            type_name = None if self.kinds[self.at] == "(" else self.name("a type's name")
            arguments = self.arguments(depth) if self.kinds[self.at] == "(" else []
            return syntax.New(start, self.last_end(), type_name, arguments)
        if kind in _PREFIXES:
            self.at += 1
            operand = self.expression(depth, _PREFIXES[kind])
            return syntax.Unary(start, operand.end, kind, operand)
        if kind == "(":
            self.at += 1
            inner = self.expression(depth)
            self.expect(")")
            return syntax.Parenthesized(start, self.last_end(), inner)
        if kind == "?":
            self.at += 1
            condition, when_true, when_false = (
                self.expression(depth + 1) if self.expect(before) else self._missing() for before in "(,,"
            )
            self.expect(")")
            return syntax.Ternary(start, self.last_end(), condition, when_true, when_false)
        if kind in _STRINGS:
            return self._adjacent_strings()
        if kind == "Execute" and self.kinds[at + 1] == "(":  # an object's own method of that name
            self.at += 1
            return Name(start, self.ends[at], self.texts[at])
        self.expected("an expression")
        return self._missing()

    def _adjacent_strings(self) -> String:
        start = self.start(self.at)
        while self.kinds[self.at] == "string":
            self.at += 1
        if self.kinds[self.at] == "open string":
            self.report_broken_token()
            self.at += 1
        end = self.last_end()
        return String(start, end, self.text[start - self.offset : end - self.offset])

    def _is_keyword_member(self, at: int) -> bool:
        """After a dot a keyword is a name, unless it opens a new line of code after a half-typed one."""
        kind = self.kinds[at]
        if kind not in KEYWORDS:
            return False
        if not self.starts_line(at) or self.kinds[at + 1] in AFTER_OPERAND:
            return True
        self.at = at
        if kind in STATEMENT_KEYWORDS:
            return self.kinds[at + 1] == "("
        return kind not in CLOSERS and not (self.at_method() and self.kinds[at + 1] == "name")

    def _at_await(self) -> bool:
        at = self.at
        if len(self.texts[at]) != _AWAIT_LENGTH or keyword_of(self.texts[at]) != "Await":
            return False
        return self.in_async or (self.kinds[at + 1] != "(" and not self.starts_line(at + 1))

    def _await(self, depth: int) -> Expression:
        at = self.at
        if not self.in_async:
            self.report(at, f"{self.quoted(at)} needs a method marked '{in_language_of(self.texts[at], 'Async')}'")
        self.at += 1
        operand = self.expression(depth + 1, _TIGHTEST)
        return syntax.Await(self.start(at), operand.end, operand)

    def _missing(self) -> Expression:
        return syntax.Missing(self.last_end(), self.last_end())
