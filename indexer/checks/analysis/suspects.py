"""A closer look at the few uses that seem to be wrong. It parses their pieces."""

import re
from functools import cached_property
from typing import NamedTuple, TypeVar

from indexer import platform
from indexer.bsl import syntax
from indexer.bsl.comments import line_start
from indexer.checks.analysis.environments import places_at, under
from indexer.checks.analysis.flow import LOOPS
from indexer.checks.analysis.terms import called, name_of
from indexer.checks.analysis.variables import variables_at
from indexer.checks.model import Found
from indexer.checks.module import Module, PieceUse
from indexer.checks.sharing import once
from indexer.names import fold

Kind = TypeVar("Kind", bound=syntax.Node)

# Code that is written for several configurations asks which one it is in.
_PROBE = re.compile(
    r"(?:Метаданные|Metadata)\.(?:(?:\w+\.)*(?:Найти(?!ПоТипу)|Find(?!ByType))|Имя\b|Name\b|Версия\b|Version\b)"
    r"|Подсистем\w*Существует|SubsystemExists|СравнитьВерсии|CompareVersions",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_ASSIGNED = re.compile(r"[ \t]*(?:\w+\.)*(\w+)\s*=")
_SIMPLE = (syntax.Assignment, syntax.ExpressionStatement, syntax.Return)
_LONGEST_PROBING_FUNCTION = 10  # lines
_LONGEST_TRIAL = 3  # statements under a Try that is there to see whether a name exists


class Verdict(NamedTuple):
    found: Found
    is_sure: bool


def at(use: PieceUse, message: str) -> Found:
    return Found(use.line, use.column, message)


class Suspect:
    def __init__(self, module: Module, use: PieceUse) -> None:
        self.module = module
        self.use = use
        self.code, self._before = module.code_at(use.line)
        self.offset = sum(len(line) + 1 for line in module.lines[self._before : use.line - 1]) + use.column - 1

    @property
    def is_compiled(self) -> bool:
        return bool(places_at(self.module, self.use.line))

    def holder(self, kind: type[Kind]) -> Kind | None:
        """The innermost node of a class around the use."""
        holding = [node for node in self.code.nodes(kind) if node.start <= self.offset < node.end]
        return min(holding, key=lambda node: node.end - node.start, default=None)

    @property
    def is_dotted(self) -> bool:
        return self.code.text[self.offset + len(self.use.name) :].lstrip().startswith(".")

    @cached_property
    def variables(self) -> dict[str, syntax.Name]:
        """The parameters, and what is assigned above the use in any branch: the platform compiles top down."""
        code, method = self.code, self.holder(syntax.Method)
        names = [each.target for each in code.nodes(syntax.Assignment)]
        names += [each.variable for each in code.nodes(syntax.For)]
        names += [each.variable for each in code.nodes(syntax.ForEach)]
        start = method.start if method else max((each.end for each in code.tree.methods), default=0)
        names += [each.name for each in code.nodes(syntax.Parameter)]
        names += [each.name for each in code.nodes(syntax.Variable)]
        return {
            fold(name.text): name for name in names if type(name) is syntax.Name and start <= name.start < self.offset
        }

    @property
    def has_hints(self) -> bool:
        """Whether its piece has code that is never compiled, which is how people tell an editor a variable's type."""
        lines = range(self._before + 1, self.use.line)
        starts = (line + 1 for line in lines if self.module.lines[line - 1].lstrip().startswith("#"))
        return any(not under(self.module.conditions_at(line)) for line in starts)

    @property
    def has_loose_receiver(self) -> bool:
        """Whether a variable stands before the dot that a call may replace by reference, or Execute by its text."""
        member = self.holder(syntax.Member)
        variables = variables_at(self.code, member) if member else None
        key = name_of(member.target) if member else ""
        if variables is None or key not in variables.assignments:
            return False
        takers = ((self.code.parents[name], name) for name in variables.reads.get(key, ()))
        calls = (call for call, name in takers if type(call) is syntax.Call and name in call.arguments)
        return variables.runs_text or any(not platform.global_function(name_of(call.target)) for call in calls)

    def taker(self) -> tuple[str, int]:
        """The folded name of the function or type that takes the use's literal, and the argument's number from 0."""
        literal = self.holder(syntax.String)
        parent = self.code.parents.get(literal) if literal else None
        if not isinstance(parent, syntax.Call | syntax.New) or literal not in parent.arguments:
            return "", 0
        name = called(parent) if isinstance(parent, syntax.Call) else name_of(parent.type_name)
        return name, parent.arguments.index(literal)

    @cached_property
    def is_guarded(self) -> bool:
        """Whether the code expects that the name may be missing: it tries it out, or asks about the configuration."""
        code, offset = self.code, self.offset
        for trial in code.nodes(syntax.Try):
            is_short = len(trial.body) <= _LONGEST_TRIAL and all(isinstance(each, _SIMPLE) for each in trial.body)
            is_forgiving = not any(type(each) is syntax.Raise for each in trial.handler)
            if is_short and is_forgiving and trial.start <= offset < (trial.except_start or trial.end):
                return True
        conditions = [each.condition for each in code.nodes(syntax.Ternary) if each.start <= offset < each.end]
        for choice in code.nodes(syntax.If):
            for branch in choice.branches:
                leaves = branch.body and self._is_skipped_by(branch.body[-1])
                if branch.condition and branch.start < offset and (offset < choice.end or leaves):
                    conditions.append(branch.condition)
        texts = [code.text[each.start : min(each.end, offset)] for each in conditions]
        words = {fold(word) for text in texts for word in _WORD.findall(text)}
        return any(map(_PROBE.search, texts)) or bool(words and words & _answers_in(self.module))

    def _is_skipped_by(self, statement: syntax.Statement) -> bool:
        """Of a statement above the use. Continue skips only the rest of its loop."""
        if type(statement) is syntax.Continue:
            loop = next((each for each in self.code.around(statement) if isinstance(each, LOOPS)), None)
            return loop is None or self.offset < loop.end
        return isinstance(statement, syntax.Return | syntax.Raise)


@once
def _answers_in(module: Module) -> set[str]:
    """The variables and the short functions that hold what a probe has found."""
    text, found = module.text, set()
    for probe in _PROBE.finditer(text):
        if assigned := _ASSIGNED.match(text, line_start(text, probe.start())):
            found.add(fold(assigned[1]))
        method = module.method_at(text.count("\n", 0, probe.start()) + 1)
        if method and method.last_line - method.line <= _LONGEST_PROBING_FUNCTION:
            found.add(fold(method.name))
    return found
