"""Finding every reference to an object or a member, in a configuration and all that belong to it."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from indexer.family import Family
from indexer.metadata.kinds import REGISTERS
from indexer.names import fold
from indexer.references.by_name import by_name_alone
from indexer.references.from_code import CodeSearch
from indexer.references.from_files import in_files
from indexer.references.lookup import schema_of
from indexer.references.matching import Matcher
from indexer.references.notation import ReferenceKind
from indexer.references.reference import Reference
from indexer.references.register_access import with_access
from indexer.references.targets import Target, find_target
from indexer.resolution.calls import blind_spots
from indexer.resolution.memos import Memos
from indexer.resolution.resolver import Resolver
from store import modules, text_index

_KIND_RANKS = {kind: rank for rank, kind in enumerate(get_args(ReferenceKind))}
_ACCESS_RANKS = {"write": 0, "may write": 0, "read": 1, "": 2}
_MOST_KEPT = 50_000


class _Answers(Memos[dict[str, list[Reference]]]):
    """So that the next page, or another filter, needs no second search."""

    def __init__(self) -> None:
        super().__init__(dict)


class Found(NamedTuple):
    target: Target
    references: list[Reference]  # the certain ones first; of a register, its writers and then its readers
    blind_spots: list[str]  # sentences about the code that could not be searched


class Excerpt(NamedTuple):
    method: str
    text: str


def references_to(family: Family, fqn: str) -> list[Reference]:
    """All that a rename or a deletion has to look at, each position once.

    Beyond what find_references lists, it has the declarations, and every repeat in a restriction template.
    """
    return _search(Resolver(family), find_target(family, fqn), every_repeat=True)


def find_references(family: Family, fqn: str) -> Found:
    """The same in both formats."""
    resolver, target = Resolver(family), find_target(family, fqn)
    known = family.own.caches.get(_Answers).of(family.views, lambda kept: sum(map(len, [*kept.values()])) > _MOST_KEPT)
    if (found := known.get(target.fqn)) is None:
        everything = _search(resolver, target, every_repeat=False)
        found = known[target.fqn] = [each for each in everything if each.kind != "declaration"]
    return Found(target, found, blind_spots(resolver))


def excerpts(family: Family, page: Sequence[Reference]) -> list[Excerpt]:
    """The method and the line of each reference in a module, and nothing for any other."""
    connection, views = family.own.connection, {view.name: view for view in family.views}
    pieces: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for project, path in {each[:2] for each in page if each.in_module and each.piece is None}:
        if module := modules.find_module(connection, views[project].tree.id, fold(path)):
            pieces[project, path] = list(zip(module.piece_ids or (), module.lines_before or (), strict=True))
    spots = {}
    for each in page:
        if each.in_module:
            piece_id, before = each.piece or [piece for piece in pieces[each[:2]] if piece[1] < each.line][-1]
            spots[each] = piece_id, each.line - before
    if not spots:
        return [Excerpt("", "")] * len(page)
    piece_ids, lines = [spot[0] for spot in spots.values()], [spot[1] for spot in spots.values()]
    methods = modules.methods_at(connection, piece_ids, lines)
    texts = text_index.piece_lines(connection, piece_ids, lines)
    found = {each: Excerpt(method or "", text) for each, method, text in zip(spots, methods, texts, strict=True)}
    return [found.get(each, Excerpt("", "")) for each in page]


def _search(resolver: Resolver, target: Target, *, every_repeat: bool) -> list[Reference]:
    family = resolver.family
    matcher = Matcher(target, schema_of(family))
    code = CodeSearch(resolver, target, matcher)
    found = list(code.references())
    for view in family.views:
        found += in_files(view, matcher, every_repeat=every_repeat)
        found += by_name_alone(view, target, code.settled)
    # A column of a union may lead to the target twice.
    found = list({each[:4]: each for each in sorted(found, key=lambda each: not each.possible)}.values())
    is_register = target.kind in REGISTERS
    if is_register:
        found = with_access(resolver, target, found)
    projects = {view.name: rank for rank, view in enumerate(family.views)}

    def order(each: Reference) -> tuple[object, ...]:
        group = each.possible, is_register and _ACCESS_RANKS[each.access], _KIND_RANKS[each.kind]
        return *group, projects[each.project], fold(each.owner or each.path), each.place, each.line, each.column

    return sorted(found, key=order)
