"""Transactions: begin, then Try with the work and the commit, then Except with the rollback."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from indexer.bsl import syntax
from indexer.checks.analysis.flow import (
    always_jumps,
    following,
    holds,
    is_among,
    method_of,
    siblings_after,
    tries_around,
)
from indexer.checks.analysis.terms import called, function_keys, spelled_like
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold, fold_case

BEGIN, COMMIT, ROLLBACK = "BeginTransaction", "CommitTransaction", "RollbackTransaction"

_HARMLESS = f"""
    {BEGIN} {COMMIT} {ROLLBACK} TransactionActive SetPrivilegedMode SetSafeModeDisabled ErrorInfo ErrorDescription
    DetailErrorDescription BriefErrorDescription NStr StrTemplate CurrentUniversalDateInMilliseconds CurrentSessionDate
    ValueIsFilled TypeOf Type"""
_HARMLESS_MEMBERS = ("вставить", "insert", "добавить", "add", "количество", "count")
_LIKE_WRAPPER = "wrapper"

_GOOD = """
    Процедура Сохранить(Товар) Экспорт
        НачатьТранзакцию();
        Попытка
            Товар.Записать();
            ЗафиксироватьТранзакцию();
        Исключение
            ОтменитьТранзакцию();
            ВызватьИсключение;
        КонецПопытки;
    КонецПроцедуры"""


def statements_calling(code: Code, function: str) -> list[syntax.ExpressionStatement]:
    calls = code.calls(*function_keys(function))
    return [each for call in calls if type(each := code.parents[call]) is syntax.ExpressionStatement] if calls else []


def _may_fail(statement: syntax.Statement) -> bool:
    """Whether it raises, or calls anything but the platform's plainest functions."""
    harmless = (*function_keys(_HARMLESS), *_HARMLESS_MEMBERS)
    nodes = syntax.walk(statement)
    return any(type(n) is syntax.Raise or (type(n) is syntax.Call and called(n) not in harmless) for n in nodes)


def _rolls_back(code: Code, attempt: syntax.Try) -> bool:
    return any(is_among(attempt.handler, each) for each in statements_calling(code, ROLLBACK))


def unguarded(code: Code, begin: syntax.Statement) -> list[syntax.Statement]:
    """What runs in a transaction before any Try that could roll it back."""
    if any(_rolls_back(code, attempt) for attempt in tries_around(code, begin)):
        return []
    ends = function_keys(f"{COMMIT} {ROLLBACK}")
    return list(
        takewhile(lambda each: type(each) is not syntax.Try and called(each) not in ends, following(code, begin))
    )


@check(
    "begin-transaction",
    "MAJOR",
    aliases="BeginTransactionBeforeTryCatch",
    bad="""
        Процедура Сохранить(Товар) Экспорт
            НачатьТранзакцию();
            Товар.Записать();
            ЗафиксироватьТранзакцию();
        КонецПроцедуры""",
    good=_GOOD,
)
def begin_without_try(code: Code) -> Iterator[Found]:
    """Code that may fail runs in a transaction outside Try.

    After an exception there the transaction stays open, and the caller goes on inside it without knowing. Put Try
    straight after BeginTransaction, and roll back in Except.
    """
    for begin in statements_calling(code, BEGIN):
        if any(map(_may_fail, unguarded(code, begin))):
            yield code.at(begin, "An exception after this leaves the transaction open. Put Try straight after it.")


@check(
    "commit-transaction",
    "MAJOR",
    aliases="CommitTransactionOutsideTryCatch",
    bad="""
        Процедура Сохранить(Товар, Журнал) Экспорт
            НачатьТранзакцию();
            Попытка
                Товар.Записать();
                ЗафиксироватьТранзакцию();
                Журнал.Записать();
            Исключение
                ОтменитьТранзакцию();
                ВызватьИсключение;
            КонецПопытки;
        КонецПроцедуры""",
    good=_GOOD,
)
def code_after_commit(code: Code) -> Iterator[Found]:
    """Code that may fail follows CommitTransaction in its Try.

    If it fails, Except rolls back a transaction that is over: that raises another error, or undoes the caller's
    transaction. Make the commit the last statement before Except.
    """
    for commit in statements_calling(code, COMMIT):
        attempt = next(iter(tries_around(code, commit)), None)
        if attempt is None or not any(called(each) in function_keys(ROLLBACK) for each in attempt.handler):
            continue
        for statement in following(code, commit):
            if any(holds(statement, begin) for begin in statements_calling(code, BEGIN)):
                break
            if _may_fail(statement):
                yield code.at(commit, "Code that may fail follows the commit. Move it after the end of Try.")
                break


@check(
    "rollback-transaction-check",
    "MAJOR",
    aliases="WrongUseOfRollbackTransactionMethod",
    bad="""
        Процедура Сохранить(Товар) Экспорт
            НачатьТранзакцию();
            Попытка
                Товар.Записать();
                ЗафиксироватьТранзакцию();
            Исключение
                ВызватьИсключение;
            КонецПопытки;
        КонецПроцедуры""",
    good=_GOOD,
)
def missing_rollback(code: Code) -> Iterator[Found]:
    """Except does not start by rolling the transaction back.

    Without the rollback the transaction stays open. Before it, any use of the database fails, because the transaction
    is already spoilt; even the presentation of a reference may be such a use.
    """
    rollbacks, begins = statements_calling(code, ROLLBACK), statements_calling(code, BEGIN)
    around = (tries_around(code, commit) for commit in statements_calling(code, COMMIT))
    for tries in {each[0]: each for each in around if each}.values():
        attempt = next((each for each in tries if _rolls_back(code, each)), None)
        if attempt is None:
            is_own = any(method_of(code, begin) is method_of(code, tries[0]) for begin in begins)
            if is_own and not any(each.start > tries[0].end for each in rollbacks) and tries[0].except_start:
                name = spelled_like(code.text[tries[0].start], ROLLBACK)
                yield code.at(tries[0].except_start, f"The transaction stays open after an error. Call {name} here.")
            continue
        for statement in attempt.handler:
            if any(holds(statement, each) for each in rollbacks):
                break
            if _may_fail(statement):
                yield code.at(statement, "This runs in a spoilt transaction. Roll back first.")
                break


def _no_caller_ends_it(module: Module, found: Found) -> bool:
    """Of what looks like a wrapper: only the platform calls it, and nothing in its module ends a transaction."""
    if found.data != _LIKE_WRAPPER:
        return True
    method, text = module.method_at(found.line), fold_case(module.text)
    is_handler = method is not None and not method.exported and fold(method.name) not in module.uses_by_key
    return is_handler and not any(key in text for key in function_keys(f"{COMMIT} {ROLLBACK}"))


@check(
    "transaction-left-open",
    "CRITICAL",
    confirm=_no_caller_ends_it,
    aliases="PairingBrokenTransaction",
    bad="""
        Процедура Сохранить(Товар) Экспорт
            НачатьТранзакцию();
            Попытка
                Если Товар.ПометкаУдаления Тогда
                    Возврат;
                КонецЕсли;
                Товар.Записать();
                ЗафиксироватьТранзакцию();
            Исключение
                ОтменитьТранзакцию();
                ВызватьИсключение;
            КонецПопытки;
        КонецПроцедуры""",
    good=_GOOD,
)
def transaction_left_open(code: Code) -> Iterator[Found]:
    """A method ends with neither a commit nor a rollback of the transaction that it began.

    All that is written afterwards joins that transaction, and is lost when the call ends. Close it on every way out.
    """
    for begin in statements_calling(code, BEGIN):
        ends = statements_calling(code, f"{COMMIT} {ROLLBACK}")
        rest = siblings_after(code, begin)
        exits: list[syntax.Statement] = []
        is_open = _stays_open(rest, ends, exits, in_loop=False)
        for each in exits:
            yield code.at(each, "This leaves the transaction open. Commit it or roll it back first.")
        # A method that only begins one is a wrapper, and its caller closes it.
        if is_open and type(code.parents[begin]) is syntax.Method:
            message = f"The transaction is never committed. Call {spelled_like(called(begin), COMMIT)}."
            yield code.at(begin, message, None if any(map(_may_fail, rest)) else _LIKE_WRAPPER)


def _stays_open(
    body: Iterable[syntax.Statement],
    ends: list[syntax.ExpressionStatement],
    exits: list[syntax.Statement],
    in_loop: bool,
) -> bool:
    """Whether it is surely open after these statements. Jumps that surely leave it open are added to `exits`."""
    for statement in body:
        if type(statement) is syntax.Return or (not in_loop and type(statement) in (syntax.Break, syntax.Continue)):
            exits.append(statement)
        elif type(statement) is syntax.If:
            bodies = [branch.body for branch in statement.branches]
            left_open = [_stays_open(each, ends, exits, in_loop) for each in bodies]
            if not all(is_open or always_jumps(each[-1]) for each, is_open in zip(bodies, left_open, strict=True)):
                return False
        elif type(statement) is syntax.Try:
            # What Except does is the matter of another check.
            if not _stays_open(statement.body, ends, exits, in_loop):
                return False
            if any(is_among(statement.handler, each) for each in ends) and not always_jumps(statement.handler[-1]):
                return False
        elif any(holds(statement, each) for each in ends):
            return False
        elif isinstance(statement, syntax.While | syntax.For | syntax.ForEach):
            _stays_open(statement.body, ends, exits, in_loop=True)
        if always_jumps(statement):
            return False
    return True
