"""Where code is compiled, by its module, its directives and the #If conditions around it. Each place is a bit."""

import re
from collections.abc import Sequence
from functools import lru_cache

from indexer.bsl.lexer import keyword_of
from indexer.checks.interfaces import Conditions
from indexer.checks.module import Module
from indexer.checks.sharing import once
from indexer.checks.world import World
from indexer.metadata.objects import Value
from indexer.names import fold
from indexer.references.lookup import FamilyLookup
from indexer.resolution.model import Site
from indexer.resolution.subjects import COMMON_MODULE, own_type
from store import objects

SERVER, THIN, WEB, THICK, ORDINARY, EXTERNAL, MOBILE_CLIENT, MOBILE_APP, MOBILE_SERVER, STANDALONE = (
    1 << bit for bit in range(10)
)
EVERYWHERE = 2 * STANDALONE - 1
CLIENT = THIN | WEB  # of a managed application, as nearly everyone runs it
MOBILE = MOBILE_CLIENT | MOBILE_APP | MOBILE_SERVER | STANDALONE

_SERVERS = SERVER | MOBILE_SERVER | STANDALONE
_MANAGED_CLIENTS = CLIENT | THICK | MOBILE_CLIENT | MOBILE_APP
_CLIENTS = _MANAGED_CLIENTS | ORDINARY
_SYMBOLS = {
    fold(word): places
    for words, places in {
        "Server Сервер AtServer НаСервере": _SERVERS,
        "Client Клиент AtClient НаКлиенте": _CLIENTS,
        "ThinClient ТонкийКлиент": THIN,
        "WebClient ВебКлиент": WEB,
        "ThickClientManagedApplication ТолстыйКлиентУправляемоеПриложение": THICK,
        "ThickClientOrdinaryApplication ТолстыйКлиентОбычноеПриложение": ORDINARY,
        "ExternalConnection ВнешнееСоединение": EXTERNAL,
        "MobileClient МобильныйКлиент": MOBILE_CLIENT,
        "MobileAppClient МобильноеПриложениеКлиент": MOBILE_APP,
        "MobileAppServer МобильноеПриложениеСервер": MOBILE_SERVER,
        "MobileStandaloneServer МобильныйАвтономныйСервер": STANDALONE,
    }.items()
    for word in words.split()
}
_FLAGS = {
    "server": _SERVERS,
    "privileged": _SERVERS,
    "clientManagedApplication": _MANAGED_CLIENTS,
    "clientOrdinaryApplication": ORDINARY,
    "externalConnection": EXTERNAL,
}
_MODULES = {
    "ManagedApplicationModule": _MANAGED_CLIENTS,
    "OrdinaryApplicationModule": ORDINARY,
    "ExternalConnectionModule": EXTERNAL,
}
_OF_OBJECTS = _SERVERS | THICK | ORDINARY | EXTERNAL
_DIRECTIVES = {"AtClient": _CLIENTS, "AtServer": _SERVERS, "AtServerNoContext": _SERVERS}
_WITH_DIRECTIVES = ("ClientApplicationForm", "CommandModule")
_TOKEN = re.compile(r"\w+|[()]")


def places_at(module: Module, line: int) -> int:
    """None where the line is never compiled, or where a condition is not understood."""
    method = module.method_at(line)
    directives = method.directives if method else ["AtClientAtServer"]
    return places_of(module.world, module.site, directives) & under(module.conditions_at(line))


def places_of(world: World, site: Site, directives: Sequence[str]) -> int:
    """Of a method with these directives, whatever conditions it stands under."""
    allowed = _DIRECTIVES.get(directives[0], EVERYWHERE) if len(set(directives)) == 1 else EVERYWHERE
    if has_directives(site):
        return allowed & (_SERVERS | _CLIENTS) if directives else _SERVERS
    return allowed & module_places(world, site)


def lacks_context(directives: Sequence[str]) -> bool:
    return any(each.endswith("NoContext") for each in directives)


def has_directives(site: Site) -> bool:
    """Whether they alone decide where a method of the module runs."""
    return own_type(site.path).name in _WITH_DIRECTIVES


def module_places(world: World, site: Site) -> int:
    this = own_type(site.path)
    if this.name != COMMON_MODULE:
        return _MODULES.get(this.name, _OF_OBJECTS)
    return flagged_places(common_flags(world, this.subject))


def common_flags(world: World, full_name: str) -> dict[str, Value]:
    """Of a common module. Empty for anything else."""
    return _common_modules(world).get(fold(full_name), {})


@once
def _common_modules(world: World) -> dict[str, dict[str, Value]]:
    known = _while_descriptors_stay(world.lookup)
    if not known:
        views = reversed(world.family.views)
        rows = (
            row for view in views for row in objects.described_objects(view.connection, view.tree.id, COMMON_MODULE)
        )
        known.update({fold(name): row.properties for name, row in rows if not row.adopted})
    return known


@once
def _while_descriptors_stay(lookup: FamilyLookup) -> dict[str, dict[str, Value]]:
    return {}


def flagged_places(flags: dict[str, Value]) -> int:
    return sum({places for flag, places in _FLAGS.items() if flags.get(flag)})


@once
def is_managed(world: World) -> bool:
    """An ordinary application's client holds server modules too, so that their flags prove little."""
    return bool(world.configuration and world.configuration.properties.get("defaultRunMode") == "ManagedApplication")


@lru_cache(1 << 10)
def under(conditions: Conditions) -> int:
    places = EVERYWHERE
    for *earlier, own in conditions:
        try:
            for condition in earlier:
                places &= ~_value(condition)
            places &= _value(own) if own else EVERYWHERE
        except LookupError:  # an unknown symbol, or a condition that breaks off
            return 0
    return places


def _value(condition: str) -> int:
    return _any_of([keyword_of(word) or fold(word) for word in reversed(_TOKEN.findall(condition))])


def _any_of(tokens: list[str]) -> int:
    """Takes its tokens off the end of the list, with the one that closes it."""
    found, term = 0, _operand(tokens)
    while (operator := tokens.pop()) in ("And", "Or"):
        found, term = (found, term & _operand(tokens)) if operator == "And" else (found | term, _operand(tokens))
    return found | term


def _operand(tokens: list[str]) -> int:
    token = tokens.pop()
    if token == "Not":
        return EVERYWHERE & ~_operand(tokens)
    return _any_of(tokens) if token == "(" else _SYMBOLS[token]
