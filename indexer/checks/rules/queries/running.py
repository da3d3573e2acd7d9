"""Queries that fail when they run, or that run too often."""

import re
from collections.abc import Iterator

from indexer.bsl import syntax as bsl
from indexer.checks.analysis.embedded_queries import EXECUTE, TEXT, EmbeddedQuery, queries_in
from indexer.checks.analysis.flow import holds, leaves_loop, loops_around
from indexer.checks.analysis.surroundings import is_compiled, meanings_of
from indexer.checks.analysis.terms import called, created_type, keys, name_of, quoted, receiver, text_of
from indexer.checks.analysis.variables import variables_at
from indexer.checks.code import Code
from indexer.checks.examples import query_example
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold
from indexer.query import syntax
from indexer.query.results import repeated_aliases, uneven_selects
from indexer.query.vocabulary import TABLE_KIND_WORDS

_SET_PARAMETER = keys("SetParameter УстановитьПараметр")
_PARAMETERS = keys("Parameters Параметры")
_NEXT = keys("Next Следующий NextByFieldValue СледующийПоЗначениюПоля")
_USUAL_NAMES = keys("Query Запрос")
# What code may replace, where a fault is next to it: a comment, {0}, <Name>, or a parameter that is no operand.
_MARK = re.compile(r"//|\{\d|<\w++>|[$?~^]|(?:^|[\w)]\s++)&\w", re.MULTILINE)
# SQL for another database has none of these.
_OWN_SIGNS = ("ВЫБРАТЬ", "&", *(f"{word.upper()}." for word in TABLE_KIND_WORDS))

_GOOD = """
    Функция Товары(Артикул) Экспорт
        Запрос = Новый Запрос("ВЫБРАТЬ Ссылка ИЗ Справочник.Товары ГДЕ Артикул = &Артикул");
        Запрос.УстановитьПараметр("Артикул", Артикул);
        Возврат Запрос.Выполнить().Выгрузить();
    КонецФункции"""


def _is_run_as_written(module: Module, found: Found) -> bool:
    """Any method may change what is in a variable of the module or in an attribute."""
    return is_compiled(module, found) and not any(meanings_of(module, key) for key in str(found.data).split())


@check(
    "ql-syntax",
    "ERRORS",
    aliases="QueryParseError bsl-ql-hub",
    confirm=_is_run_as_written,
    bad=_GOOD.replace("Ссылка ИЗ", "Ссылка, ИЗ"),
    good=_GOOD,
)
def query_syntax(code: Code) -> Iterator[Found]:
    """A query does not parse.

    The module compiles, and the error comes only when the query runs. Only a text that its method runs unchanged is
    judged here.
    """
    for query in queries_in(code):
        if query.runner is not None and not query.batch.placeholders:
            yield from (each._replace(data=query.carriers) for each in _faults(query))


def _first_fault(query: EmbeddedQuery) -> syntax.Fault | None:
    """The rest may follow from it. A function that resembles none of ours may be a newer platform's."""
    faults = query.batch.faults[:1]
    return next(
        (each for each in faults if "has no function" not in each.message or "Did you mean" in each.message), None
    )


def _faults(query: EmbeddedQuery) -> Iterator[Found]:
    if fault := _first_fault(query):
        yield query.at(fault.start, fault.message)
    for each in () if query.batch.faults else query.nodes(syntax.Query):
        for alias in repeated_aliases(each.selects[0]):
            yield query.at(alias.start, f"The alias '{alias.text}' is given twice. Rename one of them.")
        for select, width in uneven_selects(each):
            count = len(select.columns)
            yield query.at(select.start, f"This part of the union has {count} fields, and the first has {width}.")


@check(
    "ql-syntax-in-template",
    "CRITICAL",
    aliases="QueryParseError bsl-ql-hub",
    bad=query_example("""
        ВЫБРАТЬ Товары.Ссылка, Товары.Артикул,
        ИЗ Справочник.Товары КАК Товары"""),
    good=query_example("""
        ВЫБРАТЬ Товары.Ссылка, Товары.Артикул
        ИЗ Справочник.Товары КАК Товары"""),
)
def template_syntax(code: Code) -> Iterator[Found]:
    """The text of a query that is handed to other code does not parse.

    Unless that code repairs it, the query fails when it runs. A text that only breaks off, or has marks for code to
    replace, is not reported.
    """
    for query in queries_in(code):
        text = query.value.text
        if "\n" not in text or type(code.parents[query.literal]) is bsl.Operation or query.runner is not None:
            continue
        fault = _first_fault(query)
        if fault is None or query.batch.placeholders or not text[fault.start :].strip():
            continue
        lines_around = text[: fault.start].split("\n")[-2:] + text[fault.start :].split("\n")[:1]
        if not _MARK.search("\n".join(lines_around)) and query.mentions(*_OWN_SIGNS):
            yield query.at(fault.start, fault.message)


@check(
    "ql-parameter-not-set",
    "CRITICAL",
    aliases="MissingQueryParameter",
    confirm=_is_run_as_written,
    bad=_GOOD.replace('("Артикул",', '("Код",'),
    good=_GOOD,
)
def parameter_not_set(code: Code) -> Iterator[Found]:
    """A query has a parameter that its method never sets.

    The query fails when it runs. Call SetParameter with that name. A query that other code gets to see is not reported.
    """
    for query in queries_in(code):
        given = _given_parameters(code, query.runner) if query.mentions("&") and query.runner is not None else None
        if given is None or query.batch.faults or query.batch.placeholders or query.batch.braces:
            continue
        for parameter in sorted(query.nodes(syntax.Parameter), key=lambda each: each.start):
            if fold(parameter.name) not in given:
                given.add(fold(parameter.name))
                message = f"&{parameter.name} is never set. Set it before the query runs."
                yield query.at(parameter.start, message, query.carriers)


def _given_parameters(code: Code, members: list[bsl.Member]) -> set[str] | None:
    """None where their names are computed."""
    given = set()
    for member in members:
        call = code.parents[member]
        if fold(member.name) in _PARAMETERS:
            return None
        if fold(member.name) in _SET_PARAMETER:
            name = text_of(call.arguments[0]) if type(call) is bsl.Call and call.arguments else None
            if name is None:
                return None
            given.add(fold(name.strip()))
    return given


@check(
    "query-in-loop-check",
    "MAJOR",
    aliases="CreateQueryInCycle",
    bad="""
        Процедура Дополнить(Строки) Экспорт
            Запрос = Новый Запрос("ВЫБРАТЬ Артикул ИЗ Справочник.Товары ГДЕ Ссылка = &Товар");
            Для Каждого Строка Из Строки Цикл
                Запрос.УстановитьПараметр("Товар", Строка.Товар);
                Строка.Артикул = Запрос.Выполнить().Выгрузить()[0].Артикул;
            КонецЦикла;
        КонецПроцедуры""",
    good="""
        Процедура Дополнить(Строки) Экспорт
            Запрос = Новый Запрос("ВЫБРАТЬ Ссылка, Артикул ИЗ Справочник.Товары ГДЕ Ссылка В (&Товары)");
            Запрос.УстановитьПараметр("Товары", Строки.ВыгрузитьКолонку("Товар"));
            Артикулы = Запрос.Выполнить().Выгрузить();
            Для Каждого Строка Из Строки Цикл
                Строка.Артикул = Артикулы.Найти(Строка.Товар, "Ссылка").Артикул;
            КонецЦикла;
        КонецПроцедуры""",
)
def query_in_loop(code: Code) -> Iterator[Found]:
    """A query runs once for each element of a loop.

    Every run is a trip to the database, so the time grows with the data. Read all at once before the loop. A While that
    reads in portions is not reported, nor a query whose text is computed on each turn.
    """
    for call in code.member_calls(*EXECUTE):
        loops = [loop for loop in loops_around(code, call) if _goes_over_elements(loop)]
        query = receiver(call)
        if not loops or query is None or call.arguments or not _is_query(code, query) or leaves_loop(code, call):
            continue
        if not _is_rewritten(code, query, loops[0]):
            yield code.at(call, f"{quoted(code, query)} runs on every turn of a loop. Read all at once before it.")


def _goes_over_elements(loop: bsl.While | bsl.For | bsl.ForEach) -> bool:
    return not isinstance(loop, bsl.While) or called(loop.condition) in _NEXT


def _is_rewritten(code: Code, query: bsl.Expression, loop: bsl.Statement) -> bool:
    """Whether each turn may have a text of its own, as when a loop goes over tables."""
    variables, key = variables_at(code, query), name_of(query)
    texts: list[bsl.Expression] = []
    for statement in code.nodes(bsl.Assignment):
        target, value = statement.target, statement.value
        if holds(loop, statement) and name_of(target) == key:
            texts += value.arguments if type(value) is bsl.New else [value]
        elif holds(loop, statement) and type(target) is bsl.Member and fold(target.name) in TEXT:
            texts += [value] if name_of(target.target) == key else []
    is_element = type(loop) is bsl.ForEach and name_of(loop.variable) == key
    return is_element or any(
        type(variables.only_value(each) if variables else each) is not bsl.String for each in texts
    )


def _is_query(code: Code, node: bsl.Expression) -> bool:
    variables, key = variables_at(code, node), name_of(node)
    types = {created_type(each.value) for each in variables.assignments.get(key, ())} if variables else set()
    return "Query" in types or (types <= {""} and key in _USUAL_NAMES)
