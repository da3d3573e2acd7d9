"""Variables and parameters."""

import re
from collections.abc import Iterator

from indexer.bsl import syntax
from indexer.bsl.vocabulary import INTERCEPTIONS
from indexer.checks.analysis.flow import is_divided
from indexer.checks.analysis.surroundings import is_handler, is_local, is_outside_handlers
from indexer.checks.analysis.terms import ATTACHABLE
from indexer.checks.analysis.variables import Variables, variables_of
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold
from indexer.uses import BARE, CALLS, GLOBAL


def _is_hidden(code: Code, variables: Variables, name: str, seen: int) -> bool:
    """Whether it may be used in a text that is run, or in lines that the preprocessor keeps from the tree."""
    method = variables.method
    if variables.runs_text:
        return True
    if not is_divided(code, method.start, method.end):
        return False
    return len(re.findall(rf"(?i)(?<![\w.]){name}\b", code.source(method))) > seen


@check(
    "module-unused-local-variable-check",
    "MINOR",
    aliases="UnusedLocalVariable",
    confirm=is_local,
    bad="""
        Функция Сумма(Строка) Экспорт
            Скидка = Строка.Скидка;
            Возврат Строка.Цена * Строка.Количество;
        КонецФункции""",
    good="""
        Функция Сумма(Строка) Экспорт
            Скидка = Строка.Скидка;
            Возврат Строка.Цена * Строка.Количество - Скидка;
        КонецФункции""",
)
def unused_variable(code: Code) -> Iterator[Found]:
    """A local variable is never read.

    It is left over, or its name is misspelt here or where it was meant to be read. A function can be called without
    keeping its result.
    """
    for variables in variables_of(code):
        for key in (variables.declared | variables.assignments).keys() - variables.reads.keys():
            if key in variables.parameters or key in variables.counters:
                continue
            declared, assignments = variables.declared.get(key), variables.assignments.get(key, [])
            place = declared or assignments[0].target
            name = code.source(place)
            if not _is_hidden(code, variables, name, len(assignments) + bool(declared)):
                yield code.at(place, f"The variable {name} is never read. Use or remove it.", None if declared else key)


def _has_own_signature(module: Module, found: Found) -> bool:
    """Whether only the module's own code calls it, so that nothing else dictates its parameters."""
    method = module.method_at(found.line)
    if method is None:
        return False
    uses = module.uses_by_key.get(fold(method.name), [])
    is_called = any(use.kind in CALLS and use.receiver in (BARE, GLOBAL) for use in uses)
    return is_called and all(use.kind != "callback" for use in uses) and not is_handler(module, method)


@check(
    "unused-parameter",
    "MINOR",
    aliases="UnusedParameters",
    confirm=_has_own_signature,
    bad="""
        Функция Итог(Строка) Экспорт
            Возврат Сумма(Строка, Строка.Скидка);
        КонецФункции

        Функция Сумма(Строка, Скидка)
            Возврат Строка.Цена * Строка.Количество;
        КонецФункции""",
    good="""
        Функция Итог(Строка) Экспорт
            Возврат Сумма(Строка, Строка.Скидка);
        КонецФункции

        Функция Сумма(Строка, Скидка)
            Возврат Строка.Цена * Строка.Количество - Скидка;
        КонецФункции""",
)
def unused_parameter(code: Code) -> Iterator[Found]:
    """A parameter is never used.

    Callers pass a value that has no effect. Use it, or remove it from the method and its calls. Exported and empty
    methods, handlers and interceptors are left alone, since others set their parameters.
    """
    for variables in variables_of(code):
        method = variables.method
        if method.exported or not method.body or fold(method.name.text).startswith(ATTACHABLE):
            continue
        if any(annotation.name in INTERCEPTIONS for annotation in method.annotations):
            continue
        for key, parameter in variables.parameters.items():
            is_used = key in variables.reads or key in variables.assignments or key in variables.counters
            if not is_used and not _is_hidden(code, variables, parameter.name.text, 1):
                name = parameter.name
                yield code.at(name, f"{method.name.text} never uses its parameter {name.text}. Use or remove it.")


@check(
    "parameter-overwritten",
    "MAJOR",
    aliases="RewriteMethodParameter",
    bad="""
        Функция Сумма(Строка, Знач Скидка) Экспорт
            Скидка = Строка.Скидка;
            Возврат Строка.Сумма - Скидка;
        КонецФункции""",
    good="""
        Функция Сумма(Строка, Знач Скидка) Экспорт
            Возврат Строка.Сумма - Скидка;
        КонецФункции""",
)
def parameter_overwritten(code: Code) -> Iterator[Found]:
    """A parameter that is passed by value is assigned before it is read.

    What the caller passed is lost, and the new value does not reach the caller either. Use the value, or make it a
    local variable.
    """
    for variables in variables_of(code):
        method = variables.method
        for key, parameter in variables.parameters.items():
            if not parameter.by_value or key not in variables.assignments or variables.runs_text:
                continue
            first = variables.assignments[key][0]
            is_read = key in variables.reads and variables.reads[key][0].start < first.end
            if code.parents[first] is method and not is_read and not is_divided(code, method.start, first.start):
                yield code.at(first, f"The value passed in {parameter.name.text} is replaced before it is read.")


@check(
    "method-optional-parameter-before-required-check",
    "MINOR",
    aliases="OrderOfParams",
    confirm=is_outside_handlers,
    bad="""
        Функция Цена(Дата = Неопределено, Товар) Экспорт
            Возврат Товар.Цена;
        КонецФункции""",
    good="""
        Функция Цена(Товар, Дата = Неопределено) Экспорт
            Возврат Товар.Цена;
        КонецФункции""",
)
def optional_before_required(code: Code) -> Iterator[Found]:
    """A required parameter follows an optional one.

    A caller can then leave the optional one out only with a bare comma. Put the optional parameters last.
    """
    for method in code.tree.methods:
        optional: syntax.Parameter | None = None
        for parameter in method.parameters:
            if parameter.default:
                optional = optional or parameter
            elif optional:
                names = parameter.name.text, optional.name.text
                yield code.at(parameter, f"The required {names[0]} follows the optional {names[1]}. Put it first.")
                break
