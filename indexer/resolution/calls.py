"""Who calls a method, and what it calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer import platform
from indexer.names import fold
from indexer.navigation import modules
from indexer.resolution import occurrences
from indexer.resolution.memos import Memos
from indexer.resolution.model import ANYTHING, Method, Resolution, Site
from indexer.resolution.occurrences import Occurrence
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import FORM, own_type
from indexer.resolution.unreadable import unreadable_files
from indexer.uses import CALLS, OF_METHODS, UNKNOWN
from indexer.view import View

_UNREADABLE = {
    "module": "The code of protected or oversized modules",
    "form": "The code of ordinary forms",
    "xml": "XML files that are not well-formed",
}
_MOST_NAMED = 3
_MOST_REMEMBERED = 50_000


@dataclass
class Callers:
    """Each list is in order of project, file and position."""

    sure: list[Occurrence] = field(default_factory=list)  # calls, callbacks, handlers in XML and interceptors
    possible: list[Occurrence] = field(default_factory=list)  # on a value of unknown type, or named in a string
    shared: list[Occurrence] = field(default_factory=list)  # those of `sure` that may reach another method too


@dataclass
class _Found:
    """Kept so that the next page of a long list, or of a deep walk, does not find it all again."""

    callers: dict[tuple[Site, str], Callers] = field(default_factory=dict)
    size: int = 0

    def is_full(self) -> bool:
        return self.size > _MOST_REMEMBERED


class _CallerMemos(Memos[_Found]):
    def __init__(self) -> None:
        super().__init__(_Found)


class Callee(NamedTuple):
    use: Occurrence
    resolution: Resolution


def find_method(resolver: Resolver, view: View, module_path: str, name: str) -> Method:
    """A method by what a user calls it. Through an adopted module, the base's or an extension's is found too."""
    site = Site(view.name, modules.source_path(view, module_path))
    key = fold(name.strip().removesuffix("()"))
    if found := resolver.symbols_in(site, fold(site.path), key, True):
        return found[0]
    declared = modules.find_methods(view, modules.find_module(view, module_path), name)
    return resolver.symbols_in(site, fold(site.path), fold(declared[0].name), True)[0]


def callers(resolver: Resolver, method: Method) -> Callers:
    return callers_of(resolver, [method])[0]


def callers_of(resolver: Resolver, methods: Sequence[Method]) -> list[Callers]:
    """The callers of many methods, at the price of one. The lists are shared between calls: do not change them."""
    memo = resolver.family.own.caches.get(_CallerMemos).of(resolver.family.views, _Found.is_full)
    if missing := [method for method in methods if method.identity not in memo.callers]:
        found = _find_callers(resolver, missing)
        memo.callers.update(found)
        memo.size += sum(1 + len(each.sure) + len(each.possible) for each in found.values())
    return [memo.callers[method.identity] for method in methods]


def _find_callers(resolver: Resolver, methods: Sequence[Method]) -> dict[tuple[Site, str], Callers]:
    found = {method.identity: Callers() for method in methods}
    namesakes: dict[str, list[Method]] = {}
    for method in {method.identity: method for method in methods}.values():
        namesakes.setdefault(fold(method.name), []).append(method)
    for use, resolution in occurrences.resolved(resolver, _candidates(resolver, methods)):
        targets = {(target.site, use.key) for target in resolution.methods}
        for identity in targets:
            if (its := found.get(identity)) is not None:
                (its.possible if use.kind == "mention" else its.sure).append(use)
                if use.kind != "mention" and _is_shared(resolution, len(targets)):
                    its.shared.append(use)
        if resolution.open_to and use.kind != "mention":
            for method in namesakes[use.key]:
                if method.identity not in targets and _may_reach(use, resolution, method):
                    found[method.identity].possible.append(use)
    return found


def _may_reach(use: Occurrence, resolution: Resolution, method: Method) -> bool:
    """A form's handlers are attached from common modules too, and need no export for that."""
    this = own_type(method.site.path).name
    is_visible = method.exported or (use.kind == "callback" and this == FORM)
    return is_visible and not resolution.open_to.isdisjoint((ANYTHING.name, this))


def _is_shared(resolution: Resolution, methods: int) -> bool:
    return methods > 1 or bool(resolution.open_to) or len(resolution.methods) < len(resolution.meanings)


def _candidates(resolver: Resolver, methods: Sequence[Method]) -> list[Occurrence]:
    keys, paths = {fold(method.name) for method in methods}, {fold(method.site.path) for method in methods}
    found = occurrences.toward(resolver, paths, keys) + occurrences.in_files(resolver, keys, ("handler",))
    # A bare call of a name that the platform has gets no row, though a module's own method of that name wins.
    hiding = {(method.site.path, fold(method.name)) for method in methods if platform.global_function(method.name)}
    for path, key in hiding:
        for project in resolver.trees:
            everything = occurrences.all_in_module(resolver, Site(project, path))
            found += [use for use in everything if use.key == key and use.kind in CALLS and not use.receiver]
    # A handler of the form's own, such as OnOpen, has a namesake in every form.
    wide = {fold(method.name) for method in methods if method.exported}
    found = [use for use in found if use.receiver or use.key in wide or fold(use.site.path) in paths]
    rank = {project: number for number, project in enumerate(resolver.trees)}
    return sorted(found, key=lambda use: (rank[use.site.project], fold(use.file or use.site.path), *use[1:3]))


def callees(resolver: Resolver, method: Method) -> list[Callee]:
    """The calls and callbacks in a method, the platform's included, and its strings that name a method."""
    everything = occurrences.all_in_pieces(resolver, method.site, [(method.piece_id, method.lines_before)])
    inside = [use for use in everything if method.line <= use.line <= method.last_line and use.kind in OF_METHODS]
    found = (Callee(*each) for each in occurrences.resolved(resolver, inside) if each[0].kind != "interception")
    return [callee for callee in found if callee.use.kind != "mention" or callee.resolution.methods]


def unresolved_names(found: Sequence[Callee]) -> list[str]:
    """Those of the called names that have no meaning, though more is known of their receiver than nothing."""
    uses = (use for use, resolution in found if not resolution.meanings and not use.receiver.endswith(UNKNOWN))
    return list(dict.fromkeys(use.name for use in uses))


def interceptors_of(resolver: Resolver, methods: Sequence[Method]) -> list[list[tuple[Occurrence, Method]]]:
    """For each method, the extensions' methods that run with it or in its place, each with its annotation."""
    found: dict[tuple[Site, str], list[tuple[Occurrence, Method]]] = {method.identity: [] for method in methods}
    if resolver.family.extensions:
        annotations = sorted(occurrences.in_code(resolver, {key for _, key in found}, ("interception",)))
        for use, holder in zip(annotations, occurrences.enclosing_methods(resolver, annotations), strict=True):
            for target in resolver.intercepted(use.site, use.key)[:1]:
                if holder and target.identity in found:
                    found[target.identity].append((use, holder))
    return [found[method.identity] for method in methods]


def intercepted_by(resolver: Resolver, methods: Sequence[Method]) -> list[list[tuple[Occurrence, Method | None]]]:
    """For each method, its annotations, each with the base's method. That is None where the base has none."""
    if not resolver.family.extensions:
        return [[] for _ in methods]
    return [
        [(use, next(iter(resolver.intercepted(use.site, use.key)), None)) for use in annotations]
        for annotations in occurrences.in_methods(resolver, methods, ("interception",))
    ]


def platform_event(method: Method) -> str | None:
    """The event that the platform calls a method for by its name alone. A form binds its handlers in XML instead."""
    this = own_type(method.site.path)
    event = None if this.name == FORM else platform.member_of(this.name, method.name, "event")
    return event.name if event else None


def blind_spots(resolver: Resolver) -> list[str]:
    """What an answer about the family's code must admit to, as sentences."""
    notes = []
    for role, what in _UNREADABLE.items():
        for project, tree in resolver.trees.items():
            if paths := [path for its_role, path in unreadable_files(tree.view) if its_role == role]:
                named = ", ".join(paths[:_MOST_NAMED]) + (", …" if len(paths) > _MOST_NAMED else "")
                notes.append(f"{what} cannot be read and may hold more ({len(paths)} in {project}: {named}).")
    if resolver.family.base is None:
        notes.append(
            f"{resolver.family.own.name} is served without its base configuration, so the base's names are not "
            "resolved and its calls are not seen. Serve the base too."
        )
    return notes
