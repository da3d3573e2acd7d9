"""Calls that do not fit the method that they name."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from indexer import platform
from indexer.bsl import syntax
from indexer.checks.analysis.flow import is_divided
from indexer.checks.analysis.surroundings import is_compiled, is_older_than, is_platforms
from indexer.checks.analysis.suspects import at
from indexer.checks.analysis.terms import function_keys
from indexer.checks.code import Code
from indexer.checks.interfaces import Declaration
from indexer.checks.linking import Link, confirmed, label, links_of, parses
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold

NOT_EXPORTED = "method-not-exported"

_DEPRECATED = re.compile(r"\s*(?:Устарел[ао]?|Deprecated|Obsolete)\s*(?:[.:,!(]|$)", re.IGNORECASE)
_HOOKS = re.compile(r"(?:Переопределяемый|Overridable)/")  # a library must go on calling its old ones
# Their parameters have stayed the same through all versions of the platform.
_SETTLED_FUNCTIONS = """
    StrLen TrimL TrimR TrimAll Left Right Mid Find Upper Lower Title Char CharCode IsBlankString StrReplace StrLineCount
    StrGetLine StrOccurrenceCount StrFind StrSplit StrConcat StrStartsWith StrEndsWith StrCompare NStr Format Int Round
    Pow Sqrt Year Month Day Hour Minute Second BegOfYear BegOfQuarter BegOfMonth BegOfDay EndOfYear EndOfQuarter
    EndOfMonth EndOfDay AddMonth CurrentDate CurrentSessionDate Boolean Number String Type TypeOf ValueIsFilled
    FillPropertyValues PredefinedValue Eval ErrorInfo ErrorDescription Message CommitTransaction RollbackTransaction"""
# A configuration in an older compatibility mode lacks them, and often has its own in a global module.
_SINCE_8_3_6 = "StrFind StrSplit StrConcat StrStartsWith StrEndsWith StrCompare"


@check(
    NOT_EXPORTED,
    "ERRORS",
    aliases="MissingCommonModuleMethod",
    bad="""
        Функция ТекстЗапроса() Экспорт
            Возврат СкладСервер.ТекстЗапросаНехватки();
        КонецФункции""",
    good="""
        Функция Остаток(Товар) Экспорт
            Возврат СкладСервер.ОстатокТовара(Товар);
        КонецФункции""",
)
def not_exported(module: Module) -> Iterator[Found]:
    """A method is called after a dot, and is not exported.

    The call fails when it is reached, even from the method's own module. Add Export to the method, or call another.
    """
    for link, _ in _misfits(module, lambda link, declared: bool(link.holder) and not declared.exported):
        if link.holder and not platform.member_of(link.holder.name, link.use.key, "method"):
            yield at(link.use, f"{label(link)} is not exported. Add Export to it.")


@check(
    "method-too-many-arguments",
    "ERRORS",
    aliases="MismatchedArgCount",
    bad="""
        Функция Остаток(Товар, Склад, Дата) Экспорт
            Возврат СкладСервер.ОстатокТовара(Товар, Склад, Дата);
        КонецФункции""",
    good="""
        Функция Остаток(Товар, Склад) Экспорт
            Возврат СкладСервер.ОстатокТовара(Товар, Склад);
        КонецФункции""",
)
def too_many_arguments(module: Module) -> Iterator[Found]:
    """A call has more arguments than the method has parameters.

    The platform refuses the call. Remove the extra arguments, or give the method the parameters for them.
    """
    for link, declared in _misfits(module, lambda link, declared: (link.use.arguments or 0) > len(declared.parameters)):
        most = len(declared.parameters)
        yield at(link.use, f"{label(link)} takes {_arguments(most)} at most, and is given {link.use.arguments}.")


@check(
    "method-too-few-arguments",
    "ERRORS",
    aliases="MissedRequiredParameter MismatchedArgCount",
    bad="""
        Процедура Проверить(Документ, Склад) Экспорт
            СкладСервер.ПроверитьОстатки(Документ, Склад);
        КонецПроцедуры""",
    good="""
        Процедура Проверить(Документ, Склад, Отказ) Экспорт
            СкладСервер.ПроверитьОстатки(Документ, Склад, Отказ);
        КонецПроцедуры""",
)
def too_few_arguments(module: Module) -> Iterator[Found]:
    """A call ends before a parameter that has no default value.

    The platform refuses the call. Pass the argument, or give the parameter a default value.
    """
    for link, declared in _misfits(module, lambda link, declared: (link.use.arguments or 0) < len(_required(declared))):
        missing = _required(declared)[link.use.arguments :]
        yield at(link.use, f"{label(link)} is called without {', '.join(missing)}, which it requires.")


@check(
    "procedure-used-as-function",
    "ERRORS",
    bad="""
        Функция Проверить(Документ, Склад, Отказ) Экспорт
            Возврат СкладСервер.ПроверитьОстатки(Документ, Склад, Отказ);
        КонецФункции""",
    good="""
        Функция Проверить(Документ, Склад, Отказ) Экспорт
            СкладСервер.ПроверитьОстатки(Документ, Склад, Отказ);
            Возврат Не Отказ;
        КонецФункции""",
)
def procedure_as_function(module: Module) -> Iterator[Found]:
    """The result of a procedure is used.

    A procedure has none, so the platform refuses the call. Make it a statement of its own, or the method a function.
    """

    def is_wrong(link: Link, declared: Declaration) -> bool:
        return link.use.kind == "value_call" and declared.kind == "Procedure" and not declared.is_async

    for link, _ in _misfits(module, is_wrong):
        yield at(link.use, f"{label(link)} is a procedure, and has no result to use.")


@check(
    "deprecated-method-call",
    "MINOR",
    aliases="DeprecatedMethodCall",
    bad="""
        Функция Остаток(Товар) Экспорт
            Возврат СкладСервер.ПолучитьОстаток(Товар);
        КонецФункции""",
    good="""
        Функция Остаток(Товар) Экспорт
            Возврат СкладСервер.ОстатокТовара(Товар);
        КонецФункции""",
)
def deprecated_call(module: Module) -> Iterator[Found]:
    """A method is called whose comment says that it is deprecated.

    It may go with the next release of its library. Its comment usually names what to call instead.
    """
    for link in links_of(module).calls:
        if link.declared and link.sites[0] != module.site and _DEPRECATED.match(link.declared[0].summary):
            caller = module.method_at(link.use.line)
            if not (caller and _DEPRECATED.match(caller.summary)) and not _HOOKS.search(link.sites[0].path):
                yield at(link.use, f"{label(link)} is deprecated. See its comment for what replaces it.")


def _reaches_platform(module: Module, found: Found) -> bool:
    is_too_new = found.data in function_keys(_SINCE_8_3_6) and is_older_than(module, 8, 3, 6)
    return not is_too_new and is_compiled(module, found) and is_platforms(module, found)


@check(
    "platform-function-arguments",
    "ERRORS",
    confirm=_reaches_platform,
    bad="""
        Функция БезПробелов(Артикул) Экспорт
            Возврат СтрЗаменить(Артикул, " ", "", Истина);
        КонецФункции""",
    good="""
        Функция БезПробелов(Артикул) Экспорт
            Возврат СтрЗаменить(Артикул, " ", "");
        КонецФункции""",
)
def platform_arguments(code: Code) -> Iterator[Found]:
    """One of the platform's basic functions is given too many arguments, or too few.

    The platform refuses the whole module. Often a closing bracket stands in the wrong place.
    """
    for call in code.calls(*function_keys(_SETTLED_FUNCTIONS)):
        name, count = code.source(call.target), len(call.arguments)
        function = platform.global_function(name)
        if function and not function.accepts(count) and not _is_divided(call, code):
            yield code.at(call, f"{name} cannot be called with {_arguments(count)}.", fold(name))


def _misfits(module: Module, is_wrong: Callable[[Link, Declaration], bool]) -> Iterator[tuple[Link, Declaration]]:
    """The calls that fit none of their method's declarations."""
    for link in links_of(module).calls:
        declared = link.declared
        if declared and is_wrong(link, declared[0]) and all(is_wrong(link, each) for each in declared) and link.method:
            suspect = confirmed(module, link)
            if (
                suspect
                and not _is_divided(suspect.holder(syntax.Call), suspect.code)
                and parses(module.world, link.method)
            ):
                yield link, declared[0]


def _is_divided(call: syntax.Call | None, code: Code) -> bool:
    return call is not None and is_divided(code, call.start, call.end)


def _required(declared: Declaration) -> list[str]:
    """Up to the first default value. What the platform makes of a gap after one is not sure."""
    return [each.name for each in takewhile(lambda each: each.default is None, declared.parameters)]


def _arguments(count: int) -> str:
    return f"{count} argument{'s' * (count != 1)}"
