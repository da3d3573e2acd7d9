"""The queries in a piece's string literals, each parsed at most once for all checks."""

import re
from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property, lru_cache
from typing import TypeVar

from indexer.bsl import syntax as bsl
from indexer.bsl.literals import string_value
from indexer.checks.analysis.flow import is_divided
from indexer.checks.analysis.terms import called, keys, name_of
from indexer.checks.analysis.variables import Variables, variables_at
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.metadata.objects import Value
from indexer.names import fold
from indexer.query import syntax
from indexer.query.literals import classify
from indexer.query.parser import parse

Kind = TypeVar("Kind", bound=syntax.Node)

EXECUTE = keys("""
    Execute Выполнить ExecuteBatch ВыполнитьПакет ExecuteBatchWithIntermediateData
    ВыполнитьПакетСПромежуточнымиДанными""")
TEXT = keys("Text Текст")
_NOWHERE = "", 0
_OPENING = re.compile(r'"[\s|;]*+(?://|ВЫБРАТЬ|SELECT|УНИЧТОЖИТЬ|DROP)', re.IGNORECASE)
_HOLDS_NODES = re.compile(r"\b(?:Expression|Path|Column|TypeName|Call|Query|Source|Composition|Select)\b")
_CHILD_FIELDS = {
    kind: [field.name for field in fields(kind) if _HOLDS_NODES.search(str(field.type))]
    for kind in vars(syntax).values()
    if isinstance(kind, type) and issubclass(kind, syntax.Node)
}


class EmbeddedQuery:
    def __init__(self, code: Code, literal: bsl.String) -> None:
        self.code = code
        self.literal = literal
        self.value = string_value(literal)

    @cached_property
    def batch(self) -> syntax.Batch:
        return parse(self.value.text)

    @cached_property
    def _capitals(self) -> str:
        return self.value.text.upper()

    def mentions(self, *words: str) -> bool:
        """In capitals. Asking this first spares most queries their parsing."""
        return any(word in self._capitals for word in words)

    def nodes(self, kind: type[Kind]) -> list[Kind]:
        return [node for node in self._nodes if type(node) is kind]

    @cached_property
    def _nodes(self) -> list[syntax.Node]:
        found: list[syntax.Node] = list(self.batch.statements)
        for node in found:
            for name in _CHILD_FIELDS[type(node)]:
                if value := getattr(node, name):
                    found += value if type(value) is list else [value]
        return found

    def source(self, node: syntax.Node) -> str:
        return " ".join(self.value.text[node.start : node.end].split())

    def at(self, offset: int, message: str, data: Value = None) -> Found:
        return self.code.at(self.value.offset_of(offset), message, data)

    @property
    def carriers(self) -> str:
        """The folded names of the variables through which the text goes to its `runner`, parted by spaces."""
        variables, user = variables_at(self.code, self.literal), self.code.parents[self.literal]
        query = _query_given(self.code, variables, self.literal)[0] if variables else ""
        return f"{query} {name_of(user.target) if type(user) is bsl.Assignment else ''}"

    @cached_property
    def runner(self) -> list[bsl.Member] | None:
        """What the method does with the Query that runs this text. None where code may change it, or not run it."""
        variables = variables_at(self.code, self.literal)
        key, given_at = _query_given(self.code, variables, self.literal) if variables else _NOWHERE
        if variables is None or variables.runs_text or key not in variables.created("Query"):
            return None
        users = [self.code.parents[name] for name in variables.reads.get(key, ())]
        members = [each for each in users if type(each) is bsl.Member]
        texts = [each for each in members if fold(each.name) in TEXT]
        if len(members) < len(users) or not all(_is_assigned(self.code, each) for each in texts):
            return None
        ends = [*texts, *variables.assignments[key]]
        end = min((each.start for each in ends if each.start > given_at), default=variables.method.end)
        runs = (each for each in members if given_at < each.start < end)
        is_run = any(called(self.code.parents[each]) in EXECUTE for each in runs)
        return members if is_run and not is_divided(self.code, self.literal.start, self.literal.end) else None


@lru_cache(4)  # the checks of one piece run one after another
def queries_in(code: Code) -> list[EmbeddedQuery]:
    """The literals that start as a query does. Code may add to any of them."""
    found = (EmbeddedQuery(code, literal) for literal in code.nodes(bsl.String) if _OPENING.match(literal.text))
    return [query for query in found if classify(query.value.text) == "query"]


def conjuncts(condition: syntax.Expression | None) -> Iterator[syntax.Expression]:
    """The parts of a condition that must all hold."""
    if type(condition) is syntax.Operation and condition.operator == "AND":
        for operand in condition.operands:
            yield from conjuncts(operand)
    elif condition:
        yield condition


def _query_given(code: Code, variables: Variables, text: bsl.Expression) -> tuple[str, int]:
    """The variable that gets the text in its constructor or in Text, and where. One variable may pass it on."""
    user = code.parents[text]
    if type(user) is bsl.New:
        statement = code.parents[user]
        return (name_of(statement.target), text.end) if type(statement) is bsl.Assignment else _NOWHERE
    if type(user) is not bsl.Assignment or user.value is not text:
        return _NOWHERE
    if type(user.target) is bsl.Member:
        return (name_of(user.target.target), text.end) if fold(user.target.name) in TEXT else _NOWHERE
    reads = variables.reads.get(name_of(user.target), [])
    is_passed_on = type(text) is bsl.String and len(reads) == 1 and variables.only_value(reads[0]) is text
    return _query_given(code, variables, reads[0]) if is_passed_on else _NOWHERE


def _is_assigned(code: Code, member: bsl.Member) -> bool:
    statement = code.parents[member]
    return type(statement) is bsl.Assignment and statement.target is member
