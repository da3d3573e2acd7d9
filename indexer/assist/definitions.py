"""Where a method or a metadata object is defined, by its name as code or a caller writes it."""

from contextlib import suppress
from typing import NamedTuple

from indexer.errors import NotFoundError, RequestError
from indexer.family import Family
from indexer.metadata.kinds import KINDS, find_kind, means_configuration
from indexer.names import did_you_mean, fold, some_of
from indexer.navigation import modules
from indexer.navigation.details import Details, describe
from indexer.navigation.modules import Module, SymbolRow
from indexer.references.lookup import lookup_of
from indexer.resolution.literals import form_named, module_named
from indexer.resolution.model import ABSENT, Method, Site
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import COMMON_MODULE, module_of
from indexer.uses import BARE
from indexer.view import View

_MOST_NAMED = 10
_FORMS = (
    "Write Module.Method, Catalogs.Name.Method or Catalog.Name, or pass a method's name alone with its modulePath. "
    "search_symbols finds a name by its parts."
)


class MethodDefinition(NamedTuple):
    view: View
    module: Module
    symbols: list[SymbolRow]  # several where the branches of an #If each declare it
    qualifier: str | None


class ObjectDefinition(NamedTuple):
    versions: list[tuple[View, Details]]  # in each project that has it, the one that owns it first


def find_definition(family: Family, symbol: str, module_path: str | None) -> MethodDefinition | ObjectDefinition:
    resolver = Resolver(family)
    written = ".".join(word.strip() for word in symbol.strip().removesuffix("()").split("."))
    qualifier, dot, name = written.rpartition(".")
    if not name or (dot and not qualifier):
        raise RequestError(f"Invalid symbol '{symbol}': a part of it is empty. {_FORMS}")
    if not dot:
        return _bare(resolver, name, module_path)
    first, *rest = qualifier.split(".")
    is_module = not rest and resolver.members.top_object(COMMON_MODULE, fold(first))
    receiver = form_named(qualifier) or module_named(qualifier)
    if receiver and (is_module or rest):
        try:
            return _qualified(resolver, receiver, qualifier, name)
        except NotFoundError:
            if is_module and find_kind(first):  # a common module may be called as a kind is
                with suppress(NotFoundError):
                    return find_object(family, written)
            if len(rest) == 1:  # Enums.Kinds.Service is no method
                for kind in ("EnumValue", "Predefined"):
                    with suppress(RequestError):
                        return find_object(family, f"{qualifier}.{kind}.{name}")
            raise
    if find_kind(first):
        return find_object(family, written)
    known = [*lookup_of(family).names(COMMON_MODULE), *(word for kind in KINDS for word in (kind.name, kind.russian))]
    raise NotFoundError(
        f"Symbol not found: {symbol}. '{first}' is neither a common module nor a kind of metadata."
        f"{did_you_mean(first, known)}{_without_base(family)} {_FORMS}"
    )


def _bare(resolver: Resolver, name: str, module_path: str | None) -> MethodDefinition | ObjectDefinition:
    family, key = resolver.family, fold(name)
    if module_path is not None:
        module = modules.find_module(family.own, module_path)
        site = Site(family.own.name, module.path)
        if methods := resolver.resolve(site, BARE, key, "call").methods:
            return _method(resolver, methods[0], None)
    if full_name := resolver.members.top_object(COMMON_MODULE, key):
        return find_object(family, full_name)
    if module_path is not None:
        return MethodDefinition(family.own, module, modules.find_methods(family.own, module, name), None)
    if means_configuration(name):
        return find_object(family, name)
    declared = (each[0] for tree in resolver.trees.values() for each in tree.symbols(key).values())
    paths = list(dict.fromkeys(method.site.path for method in declared if method.kind != "Variable"))
    where = f" It is declared in {some_of(paths, _MOST_NAMED)}." if paths else ""
    raise RequestError(f"'{name}' has no qualifier, so modulePath is required.{where} {_FORMS}")


def _qualified(resolver: Resolver, receiver: str, qualifier: str, name: str) -> MethodDefinition:
    family = resolver.family
    site = Site(family.own.name, "")
    if methods := resolver.resolve(site, receiver, fold(name), "call").methods:
        return _method(resolver, methods[0], qualifier)
    [value, *_] = resolver.types(site, receiver)
    if value.name == ABSENT:
        find_object(family, ".".join(qualifier.split(".")[:2]))  # raises, with the near names
    for view in family.views if (module_key := module_of(value)) else ():
        with suppress(NotFoundError):
            module = modules.find_module(view, module_key or "")
            break
    else:
        raise NotFoundError(
            f"Method '{name}' not found: {qualifier} has no such module.{_without_base(family)} "
            "For the platform's own methods use get_platform_documentation."
        )
    return MethodDefinition(view, module, modules.find_methods(view, module, name), qualifier)


def _method(resolver: Resolver, method: Method, qualifier: str | None) -> MethodDefinition:
    view = resolver.trees[method.site.project].view
    module = modules.find_module(view, method.site.path)
    return MethodDefinition(view, module, modules.find_methods(view, module, method.name), qualifier)


def find_object(family: Family, full_name: str) -> ObjectDefinition:
    versions, errors = [], []
    for view in family.views:
        try:
            versions.append((view, describe(view, full_name)))
        except NotFoundError as error:
            errors.append(error)
    if not versions:
        raise next((error for error in errors if "Did you mean" in str(error)), errors[0])
    return ObjectDefinition(sorted(versions, key=lambda pair: (pair[1].object.adopted, pair[0] is not family.own)))


def _without_base(family: Family) -> str:
    return "" if family.base else f" {family.own.name} is served without its configuration, which may hold it."
