"""What a module's place says of a name or a method in it, for checks of code to confirm a suspect with."""

import re

from indexer import platform
from indexer.checks.analysis.environments import lacks_context, places_at
from indexer.checks.analysis.terms import THIS_OBJECT, keys
from indexer.checks.model import Found
from indexer.checks.module import Module, SymbolRow
from indexer.names import fold
from indexer.resolution.model import Meaning
from indexer.resolution.subjects import own_type
from indexer.uses import BARE, GLOBAL

_EVENT_SOURCE = keys("Source Источник")


def meanings_of(module: Module, key: str, receiver: str = BARE) -> tuple[Meaning, ...]:
    return module.world.resolver.resolve(module.site, receiver, key, "read").meanings


def own_meanings(module: Module, key: str) -> tuple[Meaning, ...]:
    """What a name is after ThisObject."""
    return meanings_of(module, key, THIS_OBJECT[0])


def is_local(module: Module, found: Found) -> bool:
    """Whether the name in `data` is surely no variable or property of the module's context. None says that it is."""
    if found.data is None:
        return True
    key, method = str(found.data), module.method_at(found.line)
    if not module.world.is_whole or module.owner.object is None:
        return False
    if method and lacks_context(method.directives):
        return not meanings_of(module, key, GLOBAL)
    if meanings_of(module, key):
        return False
    if module.type == "FormModule":
        return module.owner.has_managed_form
    return not own_meanings(module, key)


def is_older_than(module: Module, *version: int) -> bool:
    """Whether the configuration's compatibility mode hides what came with this version of the platform."""
    configuration = module.world.configuration
    mode = re.findall(r"\d+", str(configuration.properties.get("compatibilityMode"))) if configuration else []
    return bool(mode) and tuple(map(int, mode)) < version


def is_platforms(module: Module, found: Found) -> bool:
    """Whether the function in `data` is the platform's, and not a namesake in the module or in its object."""
    key = str(found.data)
    is_own = any(fold(method.name) == key for method in module.methods)
    return not is_own and platform.member_of(own_type(module.site.path).name, key, "method") is None


def is_handler(module: Module, method: SymbolRow) -> bool:
    """Whether the platform calls it: for an event of its module or form, or as it calls a subscription's method."""
    key = fold(method.intercepted or method.name)
    if module.owner.kind == "CommonModule":
        return method.exported and bool(method.parameters) and fold(method.parameters[0][0]) in _EVENT_SOURCE
    if module.type != "FormModule" and platform.member_of(own_type(module.site.path).name, key, "event"):
        return True
    return any(use.kind == "handler" and use.key == key for _, use in module.owner.uses)


def is_in_handler(module: Module, found: Found) -> bool:
    method = module.method_at(found.line)
    return method is not None and is_handler(module, method)


def is_outside_handlers(module: Module, found: Found) -> bool:
    """An interceptor, too, has its signature from elsewhere."""
    method = module.method_at(found.line)
    return method is not None and not method.interception and not is_handler(module, method)


def is_compiled(module: Module, found: Found) -> bool:
    return bool(places_at(module, found.line))
