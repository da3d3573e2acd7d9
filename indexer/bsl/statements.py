"""The grammar of statements."""

from collections.abc import Callable
from typing import ClassVar

from indexer.bsl import syntax
from indexer.bsl.cursor import AFTER_OPERAND, CLOSERS, METHOD_ENDS, METHOD_KEYWORDS, MOST_DEPTH
from indexer.bsl.expressions import PRECEDENCE, ExpressionParser
from indexer.bsl.syntax import Assignment, Call, Expression, ExpressionStatement, Statement
from indexer.bsl.vocabulary import in_language_of

_AFTER_STATEMENT = CLOSERS | {";"}
_IN_IF = frozenset({"ElsIf", "Else", "EndIf"})
_IN_ELSE = frozenset({"EndIf"})
_IN_LOOP = frozenset({"EndDo"})
_IN_TRY = frozenset({"Except", "EndTry"})
_IN_EXCEPT = frozenset({"EndTry"})
_ASSIGNABLE = (syntax.Name, syntax.Member, syntax.Index)
_STANDALONE = (Call, syntax.Await)
_OPENERS = {
    "ElsIf": "If",
    "Else": "If",
    "EndIf": "If",
    "EndDo": "Do",
    "Except": "Try",
    "EndTry": "Try",
    "EndProcedure": "Procedure",
    "EndFunction": "Function",
}


class StatementParser(ExpressionParser):
    def __init__(self, text: str, offset: int) -> None:
        super().__init__(text, offset)
        self._awaited: list[frozenset[str]] = []  # what would close each open block
        self._closed: list[tuple[int, int]] = []  # the first and last tokens of closed blocks, in order of closing
        self.gave_up = False  # on a method that is nested too deeply

    def block(self, closers: frozenset[str], depth: int) -> list[Statement]:
        """Statements up to one of the closers, to the closer of an outer block, or to the next method."""
        kinds = self.kinds
        body: list[Statement] = []
        if depth > MOST_DEPTH:
            self._give_up()
            return body
        self._awaited.append(closers)
        while (kind := kinds[self.at]) not in closers:
            if kind == "name" and kinds[self.at + 1] not in METHOD_KEYWORDS:
                body.append(self._assignment_or_call(depth))
            elif kind in self._RULES:
                body.append(self._RULES[kind](self, depth))
                if kind == "label":
                    continue
            elif kind == ";":
                self.at += 1
                continue
            elif self._leaves_block(kind):
                break
            else:
                self._odd_statement(body, depth)
            if kinds[self.at] == ";":
                self.at += 1
                self.is_lost = False
            else:
                self.end_statement()
        self._awaited.pop()
        return body

    def end_statement(self) -> None:
        if not self.is_lost:
            if self.kinds[self.at] in _AFTER_STATEMENT or self.at_method():
                return
            self.expected("';'")
            if self.starts_line(self.at) and self.kinds[self.at] == "name":
                self.is_lost = False
                return
        self.recover()

    def variables(self, annotations: list[syntax.Annotation]) -> syntax.Var:
        keyword_start = self.start(self.at)
        self.at += 1
        found: list[syntax.Variable] = []
        while not found or self.accept(","):
            name = self.name("a variable's name")
            exported = self.accept("Export")
            found.append(syntax.Variable(name.start, self.last_end(), name, exported))
        start = annotations[0].start if annotations else keyword_start
        return syntax.Var(start, self.last_end(), annotations, keyword_start, found)

    def report_unclosed(self, opener: int, closer: str) -> None:
        if not self.gave_up:
            word = in_language_of(self.texts[opener], closer)
            self.report(opener, f"{self.quoted(opener)} is not closed: add '{word}'")

    def _leaves_block(self, kind: str) -> bool:
        if kind in CLOSERS:
            return kind == "end" or any(kind in closers for closers in self._awaited)
        return self.at_method()

    def _odd_statement(self, body: list[Statement], depth: int) -> None:
        at, kind = self.at, self.kinds[self.at]
        if kind in ("name", "?", "(", "New"):
            body.append(self._assignment_or_call(depth))
        elif kind in _OPENERS and self.kinds[at + 1] not in AFTER_OPERAND:
            opener = in_language_of(self.texts[at], _OPENERS[kind])
            if kind in _IN_IF and self._awaited[-1] is _IN_ELSE:
                last = in_language_of(self.texts[at], "Else")
                self.report(at, f"{self.quoted(at)} cannot follow the '{last}' above, which is the last branch")
            else:
                self.report(at, f"{self.quoted(at)} has no '{opener}' to belong to")
            self.at += 1
            self.is_lost = True
        else:
            self.unexpected("a statement")

    def _give_up(self) -> None:
        self.report(self.at, f"The code is nested more than {MOST_DEPTH} levels deep: split it into parts")
        self.gave_up = True
        while self.kinds[self.at] not in METHOD_ENDS and self.kinds[self.at] != "end" and not self.at_method():
            self.at += 1

    def _assignment_or_call(self, depth: int) -> Statement:
        first = self.at
        target = self.operand(depth)
        if self.kinds[self.at] == "=":
            if not isinstance(target, _ASSIGNABLE):
                self.report(first, "Only a variable, a property or an element can be assigned to")
            self.at += 1
            value = self.expression(depth)
            return Assignment(target.start, value.end, target, value)
        if not isinstance(target, _STANDALONE):
            self.expected("'=' or a call")
        return ExpressionStatement(target.start, target.end, target)

    def _end_header(self, keyword: str, opener: int) -> None:
        """Take the Then or Do of a block's header, skipping what is broken before it."""
        at = self.at
        if self.kinds[at] == keyword:
            self.at += 1
        else:
            self.expect(keyword, self.texts[opener])
            self.recover(keyword)
            if not self.accept(keyword) and self.starts_line(at) and self.kinds[at] == "name":
                self.at = at  # only the keyword is missing
        self.is_lost = False

    def _close(self, opener: int, closer: str) -> int:
        """Take the block's closing keyword, and give the block's end."""
        if self.kinds[self.at] == closer:
            self._closed.append((opener, self.at))
            self.at += 1
        else:
            self.report_unclosed(self._likely_unclosed(opener, closer), closer)
            self.is_lost = True
        return self.ends[self.at - 1]

    def _likely_unclosed(self, opener: int, closer: str) -> int:
        """An inner block without a closer takes that of the block around it. Indentation tells which one did."""
        culprit = opener
        while self._closed and self._closed[-1][0] > opener:
            first, last = self._closed.pop()
            is_aligned = self._indent(last) == self._indent(culprit) != self._indent(first)
            if self.kinds[last] == closer and first > culprit and self.starts_line(last) and is_aligned:
                culprit = first
        return culprit

    def _indent(self, at: int) -> int:
        return len(self.gap(at).rpartition("\n")[2].expandtabs(4))

    def _if(self, depth: int) -> Statement:
        opener = self.at
        branches: list[syntax.Branch] = []
        while not branches or self.kinds[self.at] == "ElsIf":
            start = self.start(self.at)
            self.at += 1
            condition = self.expression(depth)
            self._end_header("Then", opener)
            body = self.block(_IN_IF, depth + 1)
            branches.append(syntax.Branch(start, self.ends[self.at - 1], condition, body))
        if self.kinds[self.at] == "Else":
            start = self.start(self.at)
            self.at += 1
            body = self.block(_IN_ELSE, depth + 1)
            branches.append(syntax.Branch(start, self.ends[self.at - 1], None, body))
        return syntax.If(self.start(opener), self._close(opener, "EndIf"), branches)

    def _while(self, depth: int) -> Statement:
        opener = self.at
        self.at += 1
        condition = self.expression(depth)
        self._end_header("Do", opener)
        body = self.block(_IN_LOOP, depth + 1)
        return syntax.While(self.start(opener), self._close(opener, "EndDo"), condition, body)

    def _for(self, depth: int) -> Statement:
        opener = self.at
        self.at += 1
        is_each = self.accept("Each")
        variable = self.name("a variable's name")
        bounds = [self._expression_after(word, opener, depth) for word in (("In",) if is_each else ("=", "To"))]
        self._end_header("Do", opener)
        body = self.block(_IN_LOOP, depth + 1)
        start, end = self.start(opener), self._close(opener, "EndDo")
        if is_each:
            return syntax.ForEach(start, end, variable, bounds[0], body)
        return syntax.For(start, end, variable, bounds[0], bounds[1], body)

    def _expression_after(self, kind: str, opener: int, depth: int) -> Expression:
        return self.expression(depth) if self.expect(kind, self.texts[opener]) else self._missing()

    def _try(self, depth: int) -> Statement:
        opener = self.at
        self.at += 1
        body = self.block(_IN_TRY, depth + 1)
        except_start, handler = None, []
        if self.accept("Except"):
            except_start = self.start(self.at - 1)
            handler = self.block(_IN_EXCEPT, depth + 1)
        elif self.kinds[self.at] == "EndTry":
            word = in_language_of(self.texts[opener], "Except")
            self.report(self.at, f"Expected '{word}' before {self.quoted(self.at)}")
        return syntax.Try(self.start(opener), self._close(opener, "EndTry"), body, except_start, handler)

    def _return(self, depth: int) -> Statement:
        start = self.start(self.at)
        self.at += 1
        value = None if self.kinds[self.at] in _AFTER_STATEMENT else self.expression(depth)
        return syntax.Return(start, self.ends[self.at - 1], value)

    def _raise(self, depth: int) -> Statement:
        start = self.start(self.at)
        self.at += 1
        arguments = [] if self.kinds[self.at] in _AFTER_STATEMENT else self._arguments_or_expression(depth)
        return syntax.Raise(start, self.last_end(), arguments)

    def _execute(self, depth: int) -> Statement:
        start = self.start(self.at)
        self.at += 1
        arguments = self._arguments_or_expression(depth)
        return syntax.Execute(start, self.last_end(), arguments)

    def _arguments_or_expression(self, depth: int) -> list[Expression]:
        """`Raise (a, b)` has two arguments, while the brackets of `Raise (a) + b` belong to its one."""
        at, known_errors = self.at, len(self.errors)
        if self.kinds[at] == "(":
            arguments = self.arguments(depth)
            following = self.kinds[self.at]
            if self.is_lost or not (following in PRECEDENCE or following in (".", "[")):
                return arguments
            self.at = at
            del self.errors[known_errors:]
        return [self.expression(depth)]

    def _leave_loop(self, depth: int) -> Statement:
        at = self.at
        self.at += 1
        return (syntax.Break if self.kinds[at] == "Break" else syntax.Continue)(self.start(at), self.ends[at])

    def _label(self, depth: int) -> Statement:
        at = self.at
        self.at += 1
        self.expect(":")
        self.is_lost = False
        return syntax.Label(self.start(at), self.last_end(), self.texts[at][1:])

    def _goto(self, depth: int) -> Statement:
        start = self.start(self.at)
        self.at += 1
        if self.accept("label"):
            return syntax.Goto(start, self.last_end(), self.texts[self.at - 1][1:])
        self.expected("a label such as ~Name")
        return syntax.Goto(start, self.last_end(), "")

    def _handler(self, depth: int) -> Statement:
        opener = self.at
        self.at += 1
        event = self.expression(depth)
        handler = self._expression_after(",", opener, depth)
        node_type = syntax.AddHandler if self.kinds[opener] == "AddHandler" else syntax.RemoveHandler
        return node_type(self.start(opener), self.last_end(), event, handler)

    def _var(self, depth: int) -> Statement:
        return self.variables([])

    _RULES: ClassVar[dict[str, Callable[["StatementParser", int], Statement]]] = {
        "If": _if,
        "While": _while,
        "For": _for,
        "Try": _try,
        "Return": _return,
        "Raise": _raise,
        "Execute": _execute,
        "Break": _leave_loop,
        "Continue": _leave_loop,
        "label": _label,
        "Goto": _goto,
        "AddHandler": _handler,
        "RemoveHandler": _handler,
        "Var": _var,
    }
