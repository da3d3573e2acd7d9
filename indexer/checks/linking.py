"""A module's calls and bare names, each resolved once for all checks. Only receivers that the code shows count."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from indexer.bsl.parser import parse_piece
from indexer.checks.analysis.suspects import Suspect
from indexer.checks.interfaces import Declaration
from indexer.checks.module import Module, PieceUse
from indexer.checks.sharing import once
from indexer.checks.world import World
from indexer.metadata.kinds import KINDS
from indexer.names import fold
from indexer.resolution.model import Meaning, Method, Site, Type
from indexer.resolution.subjects import module_of, own_type
from indexer.resolution.unreadable import unreadable_files
from indexer.uses import BARE, CALLS, GLOBAL, IF_KNOWN, THIS_FORM
from store import contents

MANAGERS = {
    fold(word): kind.name for kind in KINDS if kind.global_manager for word in (kind.plural, kind.russian_plural)
}

_CREATORS = "создать(?:элемент|группу|документ|наборзаписей|задачу)?|create(?:item|folder|document|recordset|task)?"
_SHOWN = re.compile(
    rf"\w+|(?:{'|'.join(MANAGERS)})\.\w+(?:\.(?:{_CREATORS})\(\))?|<(?:CommonModule|\w+Manager)\.(?P<quoted>\w+)>"
)
_BARE = (BARE, GLOBAL)
_OF_METHODS = frozenset({*CALLS, "callback"})


class Link(NamedTuple):
    use: PieceUse
    meanings: tuple[Meaning, ...]
    holder: Type | None  # the value before the dot, which has a module; None for a bare name
    method: Method | None  # or a module's variable
    declared: list[Declaration]  # one for each branch of an #If, and for each application module, that has the name
    sites: list[Site]  # of each of these


Target: TypeAlias = tuple[tuple[Meaning, ...], Type | None, Method | None, list[Declaration], list[Site]]


class Links(NamedTuple):
    calls: list[Link]
    callbacks: list[Link]
    reads: list[Link]  # of bare names


@lru_cache(1 << 16)
def written_path(receiver: str) -> str:
    """The receiver's one path, without the marks of a variable or of a method with no context. Else empty."""
    path = receiver.partition("|")[2] if receiver.startswith(IF_KNOWN) else receiver
    return "" if "|" in path else path.removeprefix(f"{GLOBAL}.")


@lru_cache(1 << 16)
def _is_shown(receiver: str) -> bool:
    return receiver in (BARE, THIS_FORM) or _SHOWN.fullmatch(written_path(receiver)) is not None


def prepare_links(modules: Sequence[Module]) -> None:
    """Fetch the names of many modules in a few queries, where each would take its own."""
    if modules:
        asked = {(each.site, use.receiver, use.key, use.kind) for each in modules for use in _wanted(each)}
        modules[0].world.resolver.prepare(asked)


@once
def _wanted(module: Module) -> list[PieceUse]:
    return [
        use
        for use in module.uses
        if (_is_shown(use.receiver) if use.kind in _OF_METHODS else use.kind == "read" and use.receiver in _BARE)
    ]


@once
def _members(world: World) -> dict[tuple[Type, str], Target]:
    """Most calls after a dot are made from many modules."""
    return {}


@once
def links_of(module: Module) -> Links:
    found = Links([], [], [])
    targets: dict[tuple[str, str, bool], Target | None] = {}
    for use in _wanted(module):
        asked = use.receiver, use.key, use.kind == "read"
        if asked not in targets:
            targets[asked] = _target(module, use)
        if target := targets[asked]:
            kept = found.reads if use.kind == "read" else found.callbacks if use.kind == "callback" else found.calls
            kept.append(Link(use, *target))
    return found


def _target(module: Module, use: PieceUse) -> Target | None:
    if use.receiver in _BARE:
        return _resolved(module, use, None)
    holder, *others = module.world.resolver.types(module.site, use.receiver)
    if others or not module_of(holder):
        return None
    known = _members(module.world)
    if (holder, use.key) not in known:
        known[holder, use.key] = _resolved(module, use, holder)
    return known[holder, use.key]


def _resolved(module: Module, use: PieceUse, holder: Type | None) -> Target:
    world = module.world
    meanings = world.resolver.resolve(module.site, use.receiver, use.key, use.kind).meanings
    methods = {each.site: each for each in meanings if isinstance(each, Method)}
    declared = [
        (site, each)
        for site, method in methods.items()
        for each in world.declarations(method)
        if (each.kind == "Variable") == (use.kind == "read")
    ]
    method = next(iter(methods.values()), None)
    return meanings, holder, method, [each for _, each in declared], [site for site, _ in declared]


def confirmed(module: Module, link: Link) -> Suspect | None:
    """None where the line is never compiled, or where the code does not surely show what is before the dot."""
    suspect = Suspect(module, link.use)
    if not suspect.is_compiled:
        return None
    if link.holder is None:
        return suspect
    shown = _SHOWN.fullmatch(written_path(link.use.receiver))
    if shown and shown["quoted"] and f'{shown["quoted"]}"' not in fold(suspect.code.text):
        return None
    return None if suspect.has_hints or suspect.has_loose_receiver else suspect


def parses(world: World, method: Method) -> bool:
    """The header of one that does not may have been read in part."""
    return not parse_piece(contents.piece_bodies(world.view.connection, [method.piece_id])[method.piece_id]).errors


def is_readable(world: World, path: str) -> bool:
    """Whether every project's part of a module is known. The path may be folded."""
    return world.is_whole and all(world.interface(Site(view.name, path)) is not None for view in world.family.views)


def is_known(world: World, value: Type) -> bool:
    """Whether all the methods of a value's module are. An ordinary form keeps its module inside."""
    files = [file for view in world.family.views for file in world.files_of(view, value.subject)]
    has_form = value.name != "ClientApplicationForm" or any(f.role == "form" and f.nature == "xml" for f in files)
    unreadable = (file for file in files if file.role == "module" and file.nature != "module")
    return world.is_whole and has_form and not any(fold(file.source_path) == module_of(value) for file in unreadable)


@once
def globals_are_known(world: World) -> bool:
    """False where a protected module may add names to the global context."""
    for tree in world.resolver.trees.values():
        for role, path in unreadable_files(tree.view):
            this = own_type(path)
            common = world.lookup.find(*this.subject.split(".")) if this.name == "CommonModule" else None
            if role == "module" and (path.startswith("Configuration/") or (common and common.properties.get("global"))):
                return False
    return world.is_whole


def label(link: Link) -> str:
    """How a message names the method: with its module, unless it is written bare."""
    name = link.method.name if link.method else link.use.name
    return f"{link.holder.subject.removeprefix('CommonModule.')}.{name}" if link.holder else name
