"""A module that names itself."""

from collections.abc import Iterator

from indexer.bsl import syntax
from indexer.checks.analysis.surroundings import is_older_than, own_meanings
from indexer.checks.analysis.terms import THIS_FORM, THIS_OBJECT
from indexer.checks.analysis.variables import variables_of
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold
from indexer.uses import CALLS

_FORM_MODULE = "Catalogs/Товары/Forms/ФормаЭлемента/Module.bsl"


def _context_names(code: Code, wanted: tuple[str, ...]) -> Iterator[tuple[syntax.Name, set[str]]]:
    """Where methods read these properties, each with the names that its method takes for itself."""
    for variables in variables_of(code):
        for key in wanted:
            if key in variables.reads and key not in variables.assignments:
                own = {*variables.parameters, *variables.declared, *variables.counters}
                yield from ((name, own) for name in variables.reads[key] if key not in own)


@check(
    "form-self-reference-outdated",
    "TRIVIAL",
    aliases="UsingThisForm form-self-reference",
    only="FormModule",
    confirm=lambda module, _: module.owner.has_managed_form and not is_older_than(module, 8, 3, 3),
    bad={
        _FORM_MODULE: """
        &НаКлиенте
        Процедура ОткрытьСписок()
            ОткрытьФорму("Справочник.Товары.ФормаСписка", , ЭтаФорма);
        КонецПроцедуры"""
    },
    good={
        _FORM_MODULE: """
        &НаКлиенте
        Процедура ОткрытьСписок()
            ОткрытьФорму("Справочник.Товары.ФормаСписка", , ЭтотОбъект);
        КонецПроцедуры"""
    },
)
def this_form(code: Code) -> Iterator[Found]:
    """ThisForm is used in a managed form.

    It is kept only for old code. ThisObject is the same form.
    """
    for name, _ in _context_names(code, THIS_FORM):
        yield code.at(name, f"{name.text} is outdated. Write {'ThisObject' if name.text.isascii() else 'ЭтотОбъект'}.")


def _is_known_when_compiled(module: Module, found: Found) -> bool:
    """An attribute that code adds to a form can be reached only through ThisObject."""
    return bool(own_meanings(module, str(found.data)))


@check(
    "self-reference-check",
    "TRIVIAL",
    aliases="module-self-reference",
    only="FormModule ObjectModule RecordSetModule ValueManagerModule",
    is_on=False,
    confirm=_is_known_when_compiled,
    bad={
        _FORM_MODULE: """
        &НаКлиенте
        Процедура СброситьОстаток()
            ЭтотОбъект.Остаток = 0;
        КонецПроцедуры"""
    },
    good={
        _FORM_MODULE: """
        &НаКлиенте
        Процедура СброситьОстаток()
            Остаток = 0;
        КонецПроцедуры"""
    },
)
def self_reference(code: Code) -> Iterator[Found]:
    """A module reaches its own property through ThisObject.

    The bare name means the same, and the compiler checks it. Some teams write the prefix on purpose.
    """
    for name, own in _context_names(code, THIS_OBJECT):
        member = code.parents[name]
        if type(member) is syntax.Member and fold(member.name) not in own:
            user = code.parents[member]
            if not (type(user) is syntax.Call and user.target is member):
                yield code.at(name, f"{member.name} needs no {name.text} before it.", fold(member.name))


@check(
    "common-module-named-self-reference",
    "TRIVIAL",
    aliases="RedundantAccessToObject",
    only="Module",
    bad="""
        Функция Ставка() Экспорт
            Возврат 20;
        КонецФункции

        Функция Налог(Сумма) Экспорт
            Возврат Сумма * Пример.Ставка() / 100;
        КонецФункции""",
    good="""
        Функция Ставка() Экспорт
            Возврат 20;
        КонецФункции

        Функция Налог(Сумма) Экспорт
            Возврат Сумма * Ставка() / 100;
        КонецФункции""",
)
def named_self_reference(module: Module) -> Iterator[Found]:
    """A common module calls its own method by the module's name.

    The bare name means the same, and survives a renaming of the module. A module whose results are reused is left
    alone, since only a call by its name is cached.
    """
    obj = module.owner.object if module.owner.kind == "CommonModule" else None
    if obj is None or obj.adopted or obj.properties.get("returnValuesReuse", "DontUse") != "DontUse":
        return
    own, methods = fold(obj.name), {fold(method.name) for method in module.methods}
    for use in module.uses:
        if use.receiver == own and use.kind in CALLS and use.key in methods:
            start = use.column - len(own) - 2
            if start >= 0 and fold(module.lines[use.line - 1][start : use.column - 1]) == f"{own}.":
                yield Found(use.line, start + 1, f"{use.name} is this module's own. Call it without {obj.name}.")
