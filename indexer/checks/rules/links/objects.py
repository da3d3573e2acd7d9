"""Metadata that code names and the configuration lacks."""

from collections.abc import Iterator
from functools import lru_cache

from indexer import platform
from indexer.bsl import syntax
from indexer.checks.analysis.existence import absence
from indexer.checks.analysis.suspects import Suspect, at
from indexer.checks.analysis.terms import keys
from indexer.checks.linking import MANAGERS, written_path
from indexer.checks.model import Found
from indexer.checks.module import Module, PieceUse
from indexer.checks.registry import check
from indexer.checks.sharing import once
from indexer.metadata.kinds import KINDS, MEMBER_KINDS
from indexer.names import fold, fold_case
from indexer.references.notation import value_word
from indexer.uses import BARE, GLOBAL

_METADATA = keys("Метаданные Metadata")
_COLLECTIONS = {fold(word): kind.name for kind in KINDS for word in (kind.plural, kind.russian_plural)}
_MEMBER_COLLECTIONS = {fold(word): kind.name for kind in MEMBER_KINDS for word in (kind.plural, kind.russian_plural)}
_VALUES = (".EnumValue", ".Predefined")
# They fail on a name that leads nowhere.
_STRICT = keys("""
    Тип Type ПредопределенноеЗначение PredefinedValue ОткрытьФорму OpenForm ПолучитьФорму GetForm ОткрытьФормуМодально
    OpenFormModal ПолучитьОбщуюФорму GetCommonForm ПолучитьОбщийМакет GetCommonTemplate ПолучитьМакет GetTemplate
    ПолучитьФункциональнуюОпцию GetFunctionalOption ПолучитьФункциональнуюОпциюИнтерфейса GetInterfaceFunctionalOption
    ПолучитьФункциональнуюОпциюФормы GetFormFunctionalOption""")
_OF_LIBRARY = keys("РолиДоступны RolesAvailable")
_OF_ROLES = keys("РольДоступна IsInRole") + _OF_LIBRARY


def _returning(expression: str) -> str:
    return f"""
        Функция Значение() Экспорт
            Возврат {expression};
        КонецФункции"""


@check(
    "metadata-object-not-found",
    "ERRORS",
    aliases="unknown-method-property",
    bad=_returning("Справочники.Номенклатура.ПустаяСсылка()"),
    good=_returning("Справочники.Товары.ПустаяСсылка()"),
)
def object_not_found(module: Module) -> Iterator[Found]:
    """Code names an object, or a member of one, that the configuration lacks.

    The module compiles, and fails when the line is reached. The object was probably renamed or deleted. Code that
    first asks the metadata whether something exists is not reported.
    """
    return (found for holder, found in _in_code(module) if not holder.endswith(_VALUES))


@check(
    "predefined-value-not-found",
    "ERRORS",
    aliases="unknown-method-property",
    bad=_returning("Перечисления.ВидыТоваров.Работа"),
    good=_returning("Перечисления.ВидыТоваров.Услуга"),
)
def value_not_found(module: Module) -> Iterator[Found]:
    """Code names a value of an enumeration, or a predefined item, that does not exist.

    The module compiles, and fails when the line is reached. Mend the name, or add the value.
    """
    return (found for holder, found in _in_code(module) if holder.endswith(_VALUES))


@check(
    "metadata-name-in-string",
    "ERRORS",
    aliases="wrong-string-literal-content",
    bad=_returning('Тип("СправочникСсылка.Номенклатура")'),
    good=_returning('Тип("СправочникСсылка.Товары")'),
)
def name_in_string(module: Module) -> Iterator[Found]:
    """A string names a type, value, form, template or functional option that the configuration lacks.

    Type, PredefinedValue, OpenForm and their like fail on it when the line is reached. Mend the name.
    """
    return _in_strings(module, _STRICT)


@check(
    "is-in-role-method-role-exist-check",
    "CRITICAL",
    bad=_returning('РольДоступна("Кассир")'),
    good=_returning('РольДоступна("Кладовщик")'),
)
def role_not_found(module: Module) -> Iterator[Found]:
    """Code asks for a role that the configuration lacks.

    No user can have it. Mend the name, or test a right with AccessRight instead.
    """
    return _in_strings(module, _OF_ROLES)


@lru_cache(1 << 16)
def _holder(receiver: str) -> str | None:
    """The notation's receiver for Catalogs, Enums.X or Metadata.Catalogs.X.Attributes."""
    root, *steps = written_path(receiver).split(".")
    if root in MANAGERS and len(steps) < 2:
        return ".".join([MANAGERS[root], *steps, value_word(MANAGERS[root])]) if steps else MANAGERS[root]
    if root not in _METADATA or not len(steps) % 2:
        return None
    steps[::2] = [(_MEMBER_COLLECTIONS if at else _COLLECTIONS).get(word, "?") for at, word in enumerate(steps[::2])]
    return ".".join(steps) if all(map(str.isidentifier, steps)) else None


@once
def _in_code(module: Module) -> list[tuple[str, Found]]:
    found = []
    for use in module.uses:
        holder = _holder(use.receiver) if use.kind in ("read", "write") else None
        if holder and (missing := absence(module.world, holder, use.name)) and _is_meant(module, use):
            found.append((holder, at(use, f"{missing} Mend the name.")))
    return found


def _is_meant(module: Module, use: PieceUse) -> bool:
    """Not a name in quotes, which is how code asks for what may be missing, nor a property of the platform's."""
    suspect, root = Suspect(module, use), written_path(use.receiver).partition(".")[0]
    if suspect.code.text[: suspect.offset].rstrip().endswith('"') or root in suspect.variables:
        return False
    resolver, context = module.world.resolver, GLOBAL if GLOBAL in use.receiver else BARE
    if resolver.resolve(module.site, context, root, "read").meanings != (platform.global_property(root),):
        return False
    meanings = resolver.resolve(module.site, use.receiver, use.key, "read").meanings
    is_built_in = any(isinstance(each, platform.Member) for each in meanings)
    return not is_built_in and suspect.is_compiled and not suspect.is_guarded and not suspect.has_hints


def _in_strings(module: Module, takers: tuple[str, ...]) -> Iterator[Found]:
    for use, missing in _missing_in_strings(module):
        before = fold_case("".join(module.lines[max(use.line - 2, 0) : use.line]))
        if not any(each in before for each in takers):  # spares the parsing of most
            continue
        suspect = Suspect(module, use)
        taker, number = suspect.taker()
        if taker in takers and not number and _asks_here(suspect, taker) and not suspect.is_guarded:
            yield at(use, f"{missing} Mend the name.")


def _asks_here(suspect: Suspect, taker: str) -> bool:
    """Not a namesake of the platform's function, nor that function in another infobase: Connection.GetForm("...")."""
    call = suspect.holder(syntax.Call)
    if call and type(call.target) is syntax.Name:
        return suspect.is_compiled and all(fold(each.name) != taker for each in suspect.module.methods)
    return suspect.is_compiled and (suspect.use.kind == "argument" or taker in _OF_LIBRARY)


@once
def _missing_in_strings(module: Module) -> list[tuple[PieceUse, str]]:
    named = [(use, use.receiver) for use in module.uses if use.kind == "text" and use.detail == "string"]
    named += [(use, _template_holder(module, use)) for use in module.uses if use.detail == "string:Template"]
    return [(use, missing) for use, holder in named if (missing := absence(module.world, holder, use.name))]


def _template_holder(module: Module, use: PieceUse) -> str:
    """The object whose GetTemplate is called, where the code shows it."""
    if use.receiver == BARE and module.type in ("ObjectModule", "ManagerModule"):
        return f"{module.owner.fqn}.Template"
    holder = _holder(use.receiver) if use.kind == "argument" else None
    return f"{holder.rpartition('.')[0]}.Template" if holder and holder.endswith(_VALUES) else ""
