"""The names that code may use without a dot, from the nearest scope outwards."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from indexer import platform
from indexer.assist import places
from indexer.assist.caret import STAND_IN, Caret
from indexer.assist.items import Item, bilingual, platform_item, spelled_types, symbol_item
from indexer.assist.members import context_of, stored_symbols
from indexer.bsl import syntax
from indexer.bsl.facts import Symbol
from indexer.bsl.vocabulary import KEYWORDS
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.navigation.objects import as_object
from indexer.query.fields import setting
from indexer.references.lookup import FamilyLookup
from indexer.resolution.subjects import COMMON_MODULE, FORM
from store import objects

_APPLICATION_MODULE = "configuration/managedapplicationmodule.bsl"


class _Modules(NamedTuple):
    named: list[Item]
    global_keys: list[str]  # folded paths


# A lookup lives for as long as the metadata stay as they are.
_CALLABLE: WeakKeyDictionary[FamilyLookup, dict[places.Places, _Modules]] = WeakKeyDictionary()


def local_names(caret: Caret) -> list[Item]:
    """The parameters, and the variables that are declared or assigned above the caret."""
    found = [("Parameter", each.name) for each in caret.method.parameters] if caret.method else []
    for statement in caret.method.body if caret.method else caret.analysis.tree.body:
        for node in syntax.walk(statement):
            if isinstance(node, syntax.Variable):
                found.append(("Variable", node.name))
            elif isinstance(node, syntax.For | syntax.ForEach):
                found.append(("Variable", node.variable))
            elif isinstance(node, syntax.Assignment) and isinstance(node.target, syntax.Name):
                found.append(("Variable", node.target))
    found = [(kind, name) for kind, name in found if caret.may_complete(name.text) and name.text != STAND_IN]
    types = caret.analysis.variables_at(caret.start) if found else {}
    items: dict[str, Item] = {}
    for kind, name in found:
        key = fold(name.text)
        if key and key not in items and name.start <= caret.start and not _assigns_other(caret, name):
            spelled = spelled_types(types.get(key, ()), caret.russian)
            items[key] = Item(name.text, kind, None, spelled, site=caret.site, line=caret.line_of(name.start))
    return list(items.values())


def module_names(caret: Caret) -> Iterator[Item]:
    """The module's own symbols, those of the module that it extends, and the members of its object or form."""
    symbols = [(symbol, caret.site) for symbol in caret.symbols]
    if caret.family.own.manifest.kind == "extension" and (base := caret.family.base):
        symbols += [pair for pair in stored_symbols(caret, fold(caret.site.path)) if pair[1].project == base.name]
    symbols = [(symbol, site) for symbol, site in symbols if caret.may_complete(symbol.name)]
    yield from (symbol_item(symbol, site, caret.russian) for symbol, site in symbols if _is_in_reach(caret, symbol))
    if not _lacks_context(caret.directives):
        yield from context_of(caret, caret.this)


def global_names(caret: Caret) -> Iterator[Item]:
    by_places = _CALLABLE.setdefault(caret.lookup, {})
    if caret.places not in by_places:
        by_places[caret.places] = _callable_modules(caret)
    named, global_modules = by_places[caret.places]
    yield from named
    for symbol, site in (pair for key in global_modules for pair in stored_symbols(caret, key)):
        if symbol.exported and caret.may_complete(symbol.name):
            yield symbol_item(symbol, site, caret.russian)
    yield from _platform_names(caret.places, caret.russian)


def _callable_modules(caret: Caret) -> _Modules:
    found = _Modules([], [_APPLICATION_MODULE] if caret.places and caret.places <= places.CLIENT else [])
    for module in _common_modules(caret):
        if not places.can_call(caret.places, module):
            continue
        if setting(module, "global"):
            found.global_keys.append(fold(f"CommonModules/{module.name}/Module.bsl"))
        else:
            found.named.append(Item(module.name, COMMON_MODULE, full_name=f"{COMMON_MODULE}.{module.name}"))
    return found


@cache
def _platform_names(where: places.Places, russian: bool) -> list[Item]:
    members = (*platform.global_functions(), *platform.global_properties())
    items = [platform_item(member, russian) for member in members if places.is_available(member.availability, where)]
    return items + [bilingual(*words, "Keyword", russian) for words in KEYWORDS.items()]


def _assigns_other(caret: Caret, name: syntax.Name) -> bool:
    """An assignment to an attribute or a module's variable declares nothing."""
    use = caret.analysis.use_at(name.start)
    return bool(use and use[1].meanings)


def _common_modules(caret: Caret) -> list[MetadataObject]:
    found: dict[str, MetadataObject] = {}
    for view in caret.family.views:
        for _, row in objects.described_objects(view.connection, view.tree.id, COMMON_MODULE):
            found.setdefault(fold(row.name), as_object(row))
    return list(found.values())


def _lacks_context(directives: tuple[str, ...]) -> bool:
    return any(name.endswith("NoContext") for name in directives)


def _is_in_reach(caret: Caret, symbol: Symbol) -> bool:
    """In a form, the client may call the server but not the other way, and a variable lives on one side."""
    if caret.this.name not in (FORM, "CommandModule") or caret.method is None:
        return True
    if _lacks_context(caret.directives) and not _lacks_context(symbol.directives):
        return False
    its = places.of_directives(symbol.directives) or places.SERVER
    return caret.places <= its if symbol.kind == "Variable" else "server" not in caret.places or "server" in its
