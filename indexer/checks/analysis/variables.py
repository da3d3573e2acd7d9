"""The variables of a method: where each is assigned, and where it is read."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from indexer.bsl import syntax
from indexer.checks.analysis.flow import holds
from indexer.checks.analysis.terms import created_type, function_keys, name_of
from indexer.checks.code import Code
from indexer.names import fold


class Variables(NamedTuple):
    """By folded name. What a method only assigns may also be a variable of its module, or an attribute."""

    method: syntax.Method
    parameters: dict[str, syntax.Parameter]
    declared: dict[str, syntax.Name]  # by Var
    assignments: dict[str, list[syntax.Assignment]]
    counters: set[str]  # of loops
    reads: dict[str, list[syntax.Name]]
    runs_text: bool  # by Execute or Eval, which may use any of them

    def only_value(self, node: syntax.Expression) -> syntax.Expression:
        """The value of a variable that is assigned once, above this use of it. Any other node stands for itself."""
        key = name_of(node)
        assignments = self.assignments.get(key, [])
        is_sure = len(assignments) == 1 and key not in self.parameters and key not in self.counters
        return assignments[0].value if is_sure and assignments[0].end <= node.start else node

    def created(self, type_name: str) -> list[str]:
        """The variables that get nothing but new values of a type."""
        return [
            key
            for key, assignments in self.assignments.items()
            if type(assignments[0].value) is syntax.New
            and key not in self.parameters
            and all(created_type(each.value) == type_name for each in assignments)
        ]


@lru_cache(4)  # the checks of one piece run one after another
def variables_of(code: Code) -> list[Variables]:
    return [_variables(code, method) for method in code.tree.methods]


def variables_at(code: Code, node: syntax.Node) -> Variables | None:
    """None outside methods."""
    return next((each for each in variables_of(code) if holds(each.method, node)), None)


def _variables(code: Code, method: syntax.Method) -> Variables:
    start, end = method.header_end, method.end
    assignments = defaultdict(list)
    for assignment in code.nodes(syntax.Assignment):
        if type(assignment.target) is syntax.Name and start <= assignment.start < end:
            assignments[fold(assignment.target.text)].append(assignment)
    declared = [each.name for each in code.nodes(syntax.Variable) if start <= each.start < end]
    loops: list[syntax.For | syntax.ForEach] = [*code.nodes(syntax.For), *code.nodes(syntax.ForEach)]
    counters = [loop.variable for loop in loops if start <= loop.start < end]
    not_read: set[syntax.Node | None] = {*declared, *counters}
    not_read.update([each.target for found in assignments.values() for each in found])
    not_read.update([call.target for call in code.nodes(syntax.Call)])
    not_read.update([new.type_name for new in code.nodes(syntax.New)])
    reads = defaultdict(list)
    for name in code.nodes(syntax.Name):
        if name not in not_read and start <= name.start < end:
            reads[fold(name.text)].append(name)
    dynamic = [*code.nodes(syntax.Execute), *code.calls(*function_keys("Eval"))]
    return Variables(
        method,
        {name_of(each.name): each for each in method.parameters},
        {name_of(each): each for each in declared},
        dict(assignments),
        set(map(name_of, counters)),
        dict(reads),
        any(holds(method, each) for each in dynamic),
    )
