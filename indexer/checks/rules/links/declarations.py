"""Methods and variables that a module declares twice, or for nothing."""

import re
from collections.abc import Iterator

from indexer import platform
from indexer.bsl.comments import comment_start, line_start
from indexer.checks.analysis.environments import has_directives, module_places, under
from indexer.checks.analysis.likeness import may_be_event
from indexer.checks.analysis.terms import ATTACHABLE
from indexer.checks.linking import is_known
from indexer.checks.model import Found
from indexer.checks.module import Module, SymbolRow
from indexer.checks.registry import check
from indexer.checks.sharing import once
from indexer.names import fold, fold_case
from indexer.resolution.subjects import COMMON_MODULE, FORM, own_type
from indexer.uses import OF_METHODS
from store import checks, contents

UNUSED_METHOD = "module-unused-method-check"

_RUNS_TEXT = re.compile(r"(?<![\w.])(?:выполнить|вычислить|execute|eval)\b")
_STEM = re.compile(r'[" ](\w{3,})(?:"\s*\+|%\d)')
_WITHOUT_EVENTS = (COMMON_MODULE, "HTTPService", "WebService", "IntegrationService")


@check(
    "duplicate-method",
    "ERRORS",
    bad="""
        Процедура Учесть(Товар) Экспорт
        КонецПроцедуры

        Процедура Учесть(Товар, Склад) Экспорт
        КонецПроцедуры""",
    good="""
        Процедура Учесть(Товар, Склад = Неопределено) Экспорт
        КонецПроцедуры""",
)
def duplicate_method(module: Module) -> Iterator[Found]:
    """Two methods of a module have one name.

    The platform refuses the whole module, whatever their parameters. It is often left by a merge. Rename or remove one.
    """
    earlier: dict[str, list[SymbolRow]] = {}
    for method in module.methods:
        namesakes = earlier.setdefault(fold(method.name), [])
        if any(_are_compiled_together(module, method, other) for other in namesakes):
            yield _at_name(module, method, f"{method.name} is already declared above. Rename or remove one of them.")
        namesakes.append(method)


def _are_compiled_together(module: Module, first: SymbolRow, second: SymbolRow) -> bool:
    shared = under(module.conditions_at(first.line)) & under(module.conditions_at(second.line))
    return first.directives == second.directives and bool(
        shared if has_directives(module.site) else shared & module_places(module.world, module.site)
    )


@check(
    UNUSED_METHOD,
    "MINOR",
    aliases="UnusedLocalMethod",
    bad="""
        Функция Ставка()
            Возврат 20;
        КонецФункции""",
    good="""
        Функция Налог(Сумма) Экспорт
            Возврат Сумма * Ставка() / 100;
        КонецФункции

        Функция Ставка()
            Возврат 20;
        КонецФункции""",
)
def unused_method(module: Module) -> Iterator[Found]:
    """A method is not exported, and nothing in its module or object calls it.

    Remove it, or bind it to the event that it was written for. A handler that code attaches from another module should
    have a name that starts with Подключаемый_ or Attachable_.
    """
    private = [each for each in module.methods if not each.exported and not each.interception]
    if not private or not _callers_are_known(module):
        return
    this = own_type(module.site.path).name
    has_events = this != FORM and module.owner.kind not in _WITHOUT_EVENTS
    spans = {fold(each.name): range(each.line, each.last_line + 1) for each in private}  # recursion does not count
    used = {
        use.key for use in module.uses if use.key in spans and use.kind in OF_METHODS and use.line not in spans[use.key]
    }
    if any(fold(each.name) not in used for each in private):
        used |= _bound_handlers(module)
    for method in private:
        key = fold(method.name)
        if key in used or key.startswith(ATTACHABLE) or (has_events and may_be_event(this, method.name)):
            continue
        if not _is_mentioned(module, method) and not _may_be_composed(module, key):
            yield _at_name(module, method, f"{method.name} is never called. Remove it.")


@check(
    "module-unused-variable",
    "MINOR",
    aliases="UnusedLocalVariable module-unused-local-variable-check",
    bad={"Catalogs/Склады/ObjectModule.bsl": "Перем ПрежнийКод;"},
    good={
        "Catalogs/Склады/ObjectModule.bsl": """
            Перем ПрежнийКод;

            Процедура ПриКопировании(Образец)
                ПрежнийКод = Образец.Код;
            КонецПроцедуры"""
    },
)
def unused_variable(module: Module) -> Iterator[Found]:
    """A variable of a module is not exported, and the module never names it.

    Remove its declaration.
    """
    for symbol in module.symbols if module.world.is_whole else ():
        if symbol.kind == "Variable" and not symbol.exported and not _is_mentioned(module, symbol):
            yield _at_name(module, symbol, f"The variable {symbol.name} is never used. Remove it.")


def _at_name(module: Module, symbol: SymbolRow, message: str) -> Found:
    written = re.search(rf"\b{re.escape(symbol.name)}\b", module.lines[symbol.line - 1])
    return Found(symbol.line, written.start() + 1 if written else 1, message)


def _callers_are_known(module: Module) -> bool:
    """The table must have the module's events, and the files that bind its handlers must be readable."""
    this = own_type(module.site.path)
    is_described = module.owner.kind in _WITHOUT_EVENTS or platform.find_type(this.name) is not None
    is_broken = any(file.is_broken and file.nature == "xml" for file in module.owner.files)
    return is_described and not is_broken and is_known(module.world, this)


def _bound_handlers(module: Module) -> set[str]:
    world = module.world
    others = [file for view in world.family.extensions for file in world.files_of(view, module.owner.fqn)]
    ids = [file.content_id for file in others if file.nature == "xml" and file not in module.owner.files]
    found = [use for _, use in module.owner.uses] + (checks.uses_of_contents(world.view.connection, ids) if ids else [])
    return {use.key for use in found if use.kind == "handler"}


def _is_mentioned(module: Module, symbol: SymbolRow) -> bool:
    """Outside its own lines and comments: in a string, in code that has no row, or in another project's part."""
    key = fold_case(symbol.name)
    word = re.compile(rf"\b{re.escape(key)}\b")
    own, *others = _folded_texts(module)
    for text in (own, *others):
        at = -1
        while (at := text.find(key, at + 1)) >= 0:
            is_inside = text is own and symbol.line <= text.count("\n", 0, at) + 1 <= symbol.last_line
            if not is_inside and word.match(text, at) and comment_start(text[line_start(text, at) : at]) is None:
                return True
    return False


def _may_be_composed(module: Module, key: str) -> bool:
    """Whether the module runs text, and has a string that the name may be built from: "Step_" + Number."""
    text = _folded_texts(module)[0]
    return bool(_RUNS_TEXT.search(text)) and any(key.startswith(stem) for stem in _STEM.findall(text))


@once
def _folded_texts(module: Module) -> list[str]:
    """Its own, and then those of the same module in the family's other projects."""
    world = module.world
    sites = [module.site._replace(project=view.name) for view in world.family.views if view is not world.view]
    ids = [file.content_id for site in sites if (file := world.module_file(site))]
    others = contents.load_contents(world.view.connection, ids).values() if ids else ()
    return [fold_case(text) for text in (module.text, *(each.text or "" for each in others))]
