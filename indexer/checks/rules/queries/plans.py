"""Queries for which the database is likely to choose a slow plan."""

from collections.abc import Iterator

from indexer.checks.analysis.embedded_queries import EmbeddedQuery, conjuncts, queries_in
from indexer.checks.code import Code
from indexer.checks.examples import query_example
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold
from indexer.query import syntax
from indexer.query.vocabulary import TABLE_KINDS, VIRTUAL_TABLES, word_key

_JOIN = "JOIN", "СОЕДИНЕНИЕ"
_REGISTER = "REGISTER.", "РЕГИСТР"
# The virtual tables that the platform turns into a subquery with grouping.
_COMPUTED = ("SliceLast", "SliceFirst", "Balance", "Turnovers", "BalanceAndTurnovers", "DrCrTurnovers")

_THROUGH_TEMPORARY_TABLE = query_example("""
        ВЫБРАТЬ Товар, Цена ПОМЕСТИТЬ Цены ИЗ РегистрСведений.ЦеныТоваров.СрезПоследних ИНДЕКСИРОВАТЬ ПО Товар;
        ВЫБРАТЬ Товары.Ссылка, Цены.Цена ИЗ Справочник.Товары КАК Товары
        ЛЕВОЕ СОЕДИНЕНИЕ Цены КАК Цены ПО Цены.Товар = Товары.Ссылка""")


def _is_computed(source: syntax.Source) -> bool:
    if len(source.names) != 3:
        return False
    tables = VIRTUAL_TABLES.get(TABLE_KINDS.get(word_key(source.names[0].text), ""), {})
    return tables.get(word_key(source.names[2].text)) in _COMPUTED


def _joined(query: EmbeddedQuery) -> Iterator[syntax.Source]:
    """The tables on either side of a join."""
    for select in query.nodes(syntax.Select):
        for source, after in zip(select.sources, [*select.sources[1:], None], strict=False):
            if source.join or (after and after.join):
                yield source


@check(
    "ql-join-to-sub-query-check",
    "MINOR",
    aliases="JoinWithSubQuery",
    bad=query_example("""
        ВЫБРАТЬ Товары.Ссылка, Цены.Цена ИЗ Справочник.Товары КАК Товары
        ЛЕВОЕ СОЕДИНЕНИЕ (ВЫБРАТЬ Товар, Цена ИЗ РегистрСведений.ЦеныТоваров.СрезПоследних) КАК Цены
        ПО Цены.Товар = Товары.Ссылка"""),
    good=_THROUGH_TEMPORARY_TABLE,
)
def join_with_subquery(code: Code) -> Iterator[Found]:
    """A query joins a subquery.

    The database cannot tell how many rows a subquery gives, and may run it again for every row of the other table. Put
    it into a temporary table, with an index on the fields of the join. A subquery of constants or of one row is not
    reported.
    """
    for query in queries_in(code):
        for source in _joined(query) if query.mentions(*_JOIN) else ():
            if source.query and not all(each.top == "1" or not each.sources for each in source.query.selects):
                name = f" {source.alias.text}" if source.alias else ""
                yield query.at(source.start, f"The subquery{name} is joined. Put it into a temporary table.")


@check(
    "ql-join-to-virtual-table",
    "MINOR",
    aliases="JoinWithVirtualTable",
    bad=query_example("""
        ВЫБРАТЬ Товары.Ссылка, Цены.Цена ИЗ Справочник.Товары КАК Товары
        ЛЕВОЕ СОЕДИНЕНИЕ РегистрСведений.ЦеныТоваров.СрезПоследних КАК Цены ПО Цены.Товар = Товары.Ссылка"""),
    good=_THROUGH_TEMPORARY_TABLE,
)
def join_with_virtual_table(code: Code) -> Iterator[Found]:
    """A query joins a slice, balances or turnovers.

    The platform turns such a table into a subquery, whose size the database cannot tell. Where the query is slow, read
    the virtual table into an indexed temporary table first.
    """
    for query in queries_in(code):
        for source in _joined(query) if query.mentions(*_JOIN) and query.mentions(*_REGISTER) else ():
            if _is_computed(source):
                name = ".".join(each.text for each in source.names[1:])
                yield query.at(source.start, f"The virtual table {name} is joined. Put it into a temporary table.")


def _is_dimension(module: Module, found: Found) -> bool:
    """A filter on anything else means another thing among the parameters, or cannot stand there."""
    kind, name, field = str(found.data).split(".")
    register = module.world.lookup.find(kind, name)
    return register is not None and any(
        each.kind == "Dimension" and fold(each.name) == fold(field) for each in register.children
    )


@check(
    "ql-virtual-table-filters-check",
    "MAJOR",
    aliases="VirtualTableCallWithoutParameters",
    confirm=_is_dimension,
    bad=query_example("""
        ВЫБРАТЬ Остатки.Товар ИЗ РегистрНакопления.ОстаткиТоваров.Остатки КАК Остатки
        ГДЕ Остатки.Склад = &Склад"""),
    good=query_example("""
        ВЫБРАТЬ Остатки.Товар ИЗ РегистрНакопления.ОстаткиТоваров.Остатки(, Склад = &Склад) КАК Остатки"""),
)
def filter_outside_parameters(code: Code) -> Iterator[Found]:
    """A virtual table is filtered by a dimension in WHERE.

    The table is then computed for the whole register, and most of it is thrown away. Put the filter into the virtual
    table's parameters.
    """
    for query in queries_in(code):
        for select in query.nodes(syntax.Select) if query.mentions(*_REGISTER) else ():
            for source in select.sources:
                if _is_computed(source) and source.join in (None, "INNER"):
                    yield from _outer_filters(query, select, source)


def _outer_filters(query: EmbeddedQuery, select: syntax.Select, source: syntax.Source) -> Iterator[Found]:
    kind, register = TABLE_KINDS[word_key(source.names[0].text)], source.names[1].text
    inside = fold(" ".join(map(query.source, source.arguments)))
    for condition in conjuncts(select.where):
        if type(condition) is not syntax.Operation or condition.operator not in ("=", "IN", "IN HIERARCHY"):
            continue
        paths = [each for each in condition.operands if type(each) is syntax.Path]
        names = [fold(each.text) for each in paths[0].names] if len(paths) == 1 else []
        is_own = len(names) == 1 and len(select.sources) == 1
        if (is_own or (len(names) == 2 and source.alias and names[0] == fold(source.alias.text))) and (
            names[-1] not in inside
        ):
            field = paths[0].names[-1].text
            message = f"{register} is filtered by {field} only after it is computed. Move that into its parameters."
            yield query.at(condition.start, message, f"{kind}.{register}.{field}")


def _has_managed_locks(module: Module, _: Found) -> bool:
    configuration = module.world.configuration
    return configuration is not None and configuration.properties.get("dataLockControlMode") == "Managed"


@check(
    "ql-using-for-update-check",
    "MAJOR",
    aliases="ForUpdateInQuery",
    confirm=_has_managed_locks,
    bad=query_example("ВЫБРАТЬ Цена ИЗ РегистрСведений.ЦеныТоваров ГДЕ Товар = &Товар ДЛЯ ИЗМЕНЕНИЯ"),
    good=query_example("ВЫБРАТЬ Цена ИЗ РегистрСведений.ЦеныТоваров ГДЕ Товар = &Товар"),
)
def for_update(code: Code) -> Iterator[Found]:
    """FOR UPDATE is used in a configuration with managed locks.

    In that mode the clause locks nothing, so the data is not protected as the query suggests. Set a DataLock before
    reading.
    """
    for query in queries_in(code):
        for select in query.nodes(syntax.Select) if query.mentions("UPDATE", "ИЗМЕНЕНИЯ") else ():
            if select.for_update is not None:
                yield query.at(select.start, "FOR UPDATE locks nothing under managed locks. Set a DataLock instead.")
