"""Statements that parse, but that the compiler refuses where they stand."""

from collections.abc import Iterator

from indexer.bsl import syntax
from indexer.checks.analysis.flow import is_among, is_divided, loops_around, method_of
from indexer.checks.analysis.surroundings import is_compiled
from indexer.checks.analysis.terms import name_of, quoted
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.registry import check
from indexer.names import fold


@check(
    "procedure-return-value",
    "ERRORS",
    aliases="ProcedureReturnsValue",
    confirm=is_compiled,
    bad="""
        Процедура Удвоить(Число) Экспорт
            Возврат Число * 2;
        КонецПроцедуры""",
    good="""
        Функция Удвоить(Число) Экспорт
            Возврат Число * 2;
        КонецФункции""",
)
def procedure_returns_value(code: Code) -> Iterator[Found]:
    """A procedure returns a value.

    Only a function can, so the module does not compile. Make it a function, or drop the value.
    """
    for statement in code.nodes(syntax.Return):
        method = method_of(code, statement) if statement.value else None
        if method and method.kind == "Procedure":
            yield code.at(statement, f"The procedure {method.name.text} returns a value. Make it a function.")


@check(
    "function-return-without-value",
    "ERRORS",
    confirm=is_compiled,
    bad="""
        Функция Доля(Часть, Целое) Экспорт
            Если Целое = 0 Тогда
                Возврат;
            КонецЕсли;
            Возврат Часть / Целое;
        КонецФункции""",
    good="""
        Функция Доля(Часть, Целое) Экспорт
            Если Целое = 0 Тогда
                Возврат 0;
            КонецЕсли;
            Возврат Часть / Целое;
        КонецФункции""",
)
def return_without_value(code: Code) -> Iterator[Found]:
    """Return has no value in a function.

    The compiler expects an expression there. Give the result, or Undefined where there is none.
    """
    for statement in code.nodes(syntax.Return):
        if not statement.value and (method := method_of(code, statement)) and method.kind == "Function":
            yield code.at(statement, f"{quoted(code, statement)} needs a value in the function {method.name.text}.")


@check(
    "break-outside-loop",
    "ERRORS",
    confirm=is_compiled,
    bad="""
        Процедура Учесть(Строка) Экспорт
            Если Строка.Количество = 0 Тогда
                Продолжить;
            КонецЕсли;
            Строка.Учтена = Истина;
        КонецПроцедуры""",
    good="""
        Процедура Учесть(Строка) Экспорт
            Если Строка.Количество = 0 Тогда
                Возврат;
            КонецЕсли;
            Строка.Учтена = Истина;
        КонецПроцедуры""",
)
def break_outside_loop(code: Code) -> Iterator[Found]:
    """Break or Continue stands outside a loop.

    The module does not compile. It often happens when the body of a loop is moved into a method: use Return there.
    """
    for statement in (*code.nodes(syntax.Break), *code.nodes(syntax.Continue)):
        if not loops_around(code, statement):
            yield code.at(statement, f"{quoted(code, statement)} is not in a loop. To leave a method, use Return.")


@check(
    "raise-outside-except",
    "ERRORS",
    confirm=is_compiled,
    bad="""
        Процедура Проверить(Количество) Экспорт
            Если Количество < 0 Тогда
                ВызватьИсключение;
            КонецЕсли;
        КонецПроцедуры""",
    good="""
        Процедура Проверить(Количество) Экспорт
            Если Количество < 0 Тогда
                ВызватьИсключение НСтр("ru = 'Количество меньше нуля'");
            КонецЕсли;
        КонецПроцедуры""",
)
def raise_outside_except(code: Code) -> Iterator[Found]:
    """Raise has no text outside Except.

    Without a text it passes on the exception that is being handled, so the compiler takes it only inside Except.
    """
    for statement in code.nodes(syntax.Raise):
        if not statement.arguments:
            tries = (each for each in code.around(statement) if type(each) is syntax.Try)
            if not any(is_among(each.handler, statement) for each in tries):
                yield code.at(statement, f"{quoted(code, statement)} has no exception to pass on here. Give it a text.")


@check(
    "goto-undefined-label",
    "ERRORS",
    confirm=is_compiled,
    bad="""
        Процедура Учесть() Экспорт
            Перейти ~Выход;
            ~Конец:
        КонецПроцедуры""",
    good="""
        Процедура Учесть() Экспорт
            Перейти ~Конец;
            ~Конец:
        КонецПроцедуры""",
)
def undefined_label(code: Code) -> Iterator[Found]:
    """Goto names a label that its method lacks.

    The module does not compile. Correct the name, or add the label.
    """
    for statement in code.nodes(syntax.Goto):
        method = method_of(code, statement)
        labels = [fold(label.name) for label in code.nodes(syntax.Label) if method_of(code, label) is method]
        if fold(statement.label) not in labels:
            yield code.at(statement, f"There is no label ~{statement.label} here. Correct the name, or add the label.")


@check(
    "duplicate-variable",
    "ERRORS",
    confirm=is_compiled,
    bad="""
        Процедура Переместить(Товар, Склад, Склад) Экспорт
        КонецПроцедуры""",
    good="""
        Процедура Переместить(Товар, Откуда, Куда) Экспорт
        КонецПроцедуры""",
)
def duplicate_variable(code: Code) -> Iterator[Found]:
    """A method declares one name twice, as a parameter or with Var.

    The module does not compile. Names that differ only in case are the same name.
    """
    for method in code.tree.methods:
        declared = [each for statement in method.body if type(statement) is syntax.Var for each in statement.variables]
        seen: dict[str, syntax.Name] = {}
        for name in [each.name for each in method.parameters] + [each.name for each in declared]:
            first = seen.setdefault(name_of(name), name)
            if first is not name and not is_divided(code, method.start, name.start):
                yield code.at(name, f"{method.name.text} declares {name.text} twice. Rename or remove one.")
