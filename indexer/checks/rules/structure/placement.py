"""What goes in which standard region. Only modules that have such regions are checked."""

from collections.abc import Iterator

from indexer import platform
from indexer.bsl import standard_regions as regions
from indexer.bsl import syntax
from indexer.bsl.standard_regions import Standard
from indexer.checks.analysis.forms import Binding, bindings
from indexer.checks.analysis.regions import region_of, standard_of, standard_sample, standards_at
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import form, handler
from indexer.names import fold
from indexer.standing import standing_of

_OBJECT_MODULE = "Catalogs/Склады/ObjectModule.bsl"
_PUBLIC = """
    #Область ПрограммныйИнтерфейс
    Процедура Учесть() Экспорт
        Сообщить("Учтено");
    КонецПроцедуры
    #КонецОбласти"""
_WRITE_OFF = """
    Процедура Списать()
        Сообщить("Списано");
    КонецПроцедуры"""
_BEFORE_WRITE = """
    Процедура ПередЗаписью(Отказ)
        Наименование = СокрЛП(Наименование);
    КонецПроцедуры"""
_ON_OPEN = """
    &НаКлиенте
    Процедура ПриОткрытии(Отказ)
        Заголовок = "Товары";
    КонецПроцедуры"""
_OUTDATED = """
    // Устарела. Следует использовать Учесть.
    Процедура Оприходовать() Экспорт
        Сообщить("Учтено");
    КонецПроцедуры"""
_VARIABLE = "\n    Перем Остаток;"
_STATEMENT = "\n    Остаток = 0;"


def _within(region: Standard, text: str) -> str:
    return f"\n    #Область {region.russian}{text}\n    #КонецОбласти"


def _move(module: Module, line: int, what: str, region: Standard, suffix: str = "") -> Found:
    return Found(line, 1, f"{what} belongs in the region {region.named(standard_sample(module))}{suffix}. Move it.")


@check(
    "module-structure-method-in-region-check",
    "TRIVIAL",
    aliases="module-structure-method-in-regions CodeOutOfRegion NonExportMethodsInApiRegion",
    bad=_PUBLIC + _WRITE_OFF,
    good=_PUBLIC + _within(regions.PRIVATE, _WRITE_OFF),
)
def method_in_region(module: Module) -> Iterator[Found]:
    """A method is outside all regions, or is in an interface region without being exported.

    The region tells who may call a method: ПрограммныйИнтерфейс and СлужебныйПрограммныйИнтерфейс hold exported
    methods, and СлужебныеПроцедурыИФункции the module's own.
    """
    for method in module.methods if standard_sample(module) else ():
        around = module.regions_at(method.line)
        top = standard_of(around[0].name) if around else None
        if not around:
            yield Found(method.line, 1, f"{method.name} is outside the module's regions. Move it into one.")
        elif top in (regions.PUBLIC, regions.INTERNAL) and not method.exported and not method.interception:
            yield _move(module, method.line, f"{method.name} is not exported, so it", regions.PRIVATE)


@check(
    "module-structure-variables-in-region-check",
    "TRIVIAL",
    aliases="module-structure-var-in-region CodeOutOfRegion",
    bad={_OBJECT_MODULE: _VARIABLE + _PUBLIC},
    good={_OBJECT_MODULE: _within(regions.VARIABLES, _VARIABLE) + _PUBLIC},
)
def variable_in_region(module: Module) -> Iterator[Found]:
    """A module's variable is declared outside ОписаниеПеременных.

    That region opens the module, so that its state can be seen at a glance.
    """
    for each in module.symbols if standard_sample(module) else ():
        if each.kind == "Variable" and regions.VARIABLES not in standards_at(module, each.line):
            yield _move(module, each.line, f"The variable {each.name}", regions.VARIABLES)


def _is_outside_initialization(module: Module, found: Found) -> bool:
    return bool(standard_sample(module)) and regions.INITIALIZE not in standards_at(module, found.line)


@check(
    "module-structure-init-code-in-region-check",
    "TRIVIAL",
    aliases="CodeOutOfRegion",
    confirm=_is_outside_initialization,
    bad={_OBJECT_MODULE: _within(regions.VARIABLES, _VARIABLE) + _STATEMENT},
    good={_OBJECT_MODULE: _within(regions.VARIABLES, _VARIABLE) + _within(regions.INITIALIZE, _STATEMENT)},
)
def code_in_region(code: Code) -> Iterator[Found]:
    """A module's own statements are outside Инициализация.

    They run each time that the object or the form is made, and are easy to miss below the last method. The usual
    ВызватьИсключение under #Иначе, which guards a server module, is not reported.
    """
    if first := next((each for each in code.tree.body if not isinstance(each, syntax.Raise)), None):
        yield code.at(first, "The module's statements belong in the region Инициализация (Initialize). Move them.")


@check(
    "module-structure-event-regions-check",
    "TRIVIAL",
    bad={_OBJECT_MODULE: _within(regions.PRIVATE, _BEFORE_WRITE)},
    good={_OBJECT_MODULE: _within(regions.EVENTS, _BEFORE_WRITE)},
)
def event_in_region(module: Module) -> Iterator[Found]:
    """The handler of an object's event is outside ОбработчикиСобытий.

    Nothing in the code calls a handler, so only its region shows that the platform does.
    """
    if module.type in ("FormModule", "Module") or not standard_sample(module):
        return
    is_own_type = module.owner.kind == "Configuration" or module.type == "CommandModule"
    raiser = module.type if is_own_type else module.owner.kind + module.type.removesuffix("Module")
    for method in module.methods:
        is_handler = method.kind == "Procedure" and platform.member_of(raiser, method.name, "event")
        if is_handler and regions.EVENTS not in standards_at(module, method.line):
            yield _move(module, method.line, f"The handler {method.name}", regions.EVENTS)


@check(
    "module-structure-event-form-regions-check",
    "TRIVIAL",
    is_on=False,
    aliases="module-structure-form-event-regions",
    only="FormModule",
    bad=form(handler("OnOpen", "ПриОткрытии"), module=_within(regions.PRIVATE, _ON_OPEN)),
    good=form(handler("OnOpen", "ПриОткрытии"), module=_within(regions.FORM_EVENTS, _ON_OPEN)),
)
def form_event_in_region(module: Module) -> Iterator[Found]:
    """A form's handler is outside the region for its kind of event.

    The form, its header items, each of its tables and its commands have a region each, so a handler is found by what
    raises it.
    """
    bound: dict[str, list[Binding]] = {}
    for each in bindings(module.owner) if standard_sample(module) else ():
        bound.setdefault(fold(each.handler.procedure), []).append(each)
    for method in module.methods:
        own = bound.get(fold(method.name), [])
        if own and set(map(region_of, own)).isdisjoint(standards_at(module, method.line)):
            yield _move(module, method.line, f"The handler {method.name}", region_of(own[0]), own[0].table)


@check(
    "deprecated-procedure-outside-deprecated-region",
    "TRIVIAL",
    bad=_within(regions.PUBLIC, _OUTDATED),
    good=_within(regions.PUBLIC, _within(regions.DEPRECATED, _OUTDATED)),
)
def deprecated_in_region(module: Module) -> Iterator[Found]:
    """A deprecated method stands among the current ones of the interface.

    Move it to УстаревшиеПроцедурыИФункции, within ПрограммныйИнтерфейс, so that nobody takes it for new code.
    """
    for method in module.methods if standard_sample(module) else ():
        if not method.exported or standing_of(True, (), method.summary) != "deprecated":
            continue
        if standing_of(True, [region.name for region in module.regions_at(method.line)], "") == "public":
            yield _move(module, method.line, f"{method.name} is deprecated, so it", regions.DEPRECATED)
