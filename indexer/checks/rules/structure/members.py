"""Methods and variables that a module should not have as they are."""

from collections.abc import Iterator

from indexer.bsl.vocabulary import INTERCEPTIONS
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold

_COMMAND_MODULE = "Catalogs/Товары/Commands/ПоказатьОстаток/CommandModule.bsl"
_OBJECT_MODULE = "Catalogs/Склады/ObjectModule.bsl"
_ON_SERVER = """
    &НаСервере
    Функция Остаток(Товар){}
        Возврат СкладСервер.Остаток(Товар);
    КонецФункции"""


@check(
    "module-empty-method-check",
    "MINOR",
    aliases="EmptyCodeBlock",
    bad="""
        Процедура Учесть(Товар)
        КонецПроцедуры""",
    good="""
        Процедура Учесть(Товар)
            Сообщить(Товар);
        КонецПроцедуры""",
)
def empty_method(code: Code) -> Iterator[Found]:
    """A method has an empty body.

    It is unfinished or left over, and an empty server method of a form still costs a call. Write it or remove it, or
    say in a comment inside why it is empty. Exported methods, which may be there to be overridden, are not reported.
    """
    for method in code.tree.methods:
        if method.body or method.exported or any(each.name in INTERCEPTIONS for each in method.annotations):
            continue
        if code.text[method.header_end : method.end].strip("; \t\n").isalpha():  # the closing keyword alone
            yield code.at(method.name, f"{method.name.text} is empty. Write its body, or remove it.")


@check(
    "export-method-in-command-form-module",
    "MINOR",
    aliases="CommandModuleExportMethods",
    only="CommandModule",
    bad={_COMMAND_MODULE: _ON_SERVER.format(" Экспорт")},
    good={_COMMAND_MODULE: _ON_SERVER.format("")},
)
def export_in_command(module: Module) -> Iterator[Found]:
    """A command's module exports a method.

    No other module can reach it, so the word only misleads. A callback, which the module names in a string, must be
    exported and is not reported.
    """
    for method in module.methods:
        is_callback = "AtClient" in method.directives and f'"{fold(method.name)}"' in module.text.casefold()
        if method.exported and not is_callback:
            yield Found(method.line, 1, f"Nothing outside a command can call {method.name}. Remove its Export.")


@check(
    "export-variable-in-object-module",
    "MINOR",
    aliases="object-module-export-variable ExportVariables",
    only="ObjectModule RecordSetModule",
    bad={_OBJECT_MODULE: "Перем ПроверятьАдрес Экспорт;"},
    good={_OBJECT_MODULE: "Перем ПроверятьАдрес;"},
)
def exported_variable(module: Module) -> Iterator[Found]:
    """An object's module exports a variable.

    Any code may change it at any time, so its value is hard to follow. Pass values to handlers and subscriptions in
    ДополнительныеСвойства. Reports and data processors, which have no such property, are not reported.
    """
    for each in module.symbols if not module.owner.kind.endswith(("Report", "DataProcessor")) else ():
        if each.kind == "Variable" and each.exported:
            yield Found(each.line, 1, f"The variable {each.name} is exported. Use ДополнительныеСвойства instead.")
