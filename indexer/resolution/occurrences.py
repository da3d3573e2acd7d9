"""Rows of uses, put at their places in the trees of a family."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from indexer.bsl.parser import parse_piece
from indexer.bsl.reader import read_piece
from indexer.names import fold
from indexer.resolution.code import read_uses
from indexer.resolution.declarations import as_method
from indexer.resolution.model import Method, Resolution, Site
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import folder_of
from indexer.uses import OF_METHODS
from store import contents, modules, text_index, uses
from store.uses import PieceUse

_HANDLERS_IN = {"BusinessProcess": "ObjectModule"}  # those of its route map


class Occurrence(NamedTuple):
    site: Site  # of a use in XML: the module of the file's owner
    line: int
    column: int  # from 1; 0 where only the line is known
    name: str  # as written
    key: str
    kind: str
    receiver: str
    arguments: int | None
    detail: str | None
    piece_id: int | None  # this and the next are of a use in code
    lines_before: int
    file: str | None = None  # this and the next are of a use in XML: its path in the project
    owner: str | None = None


def in_code(resolver: Resolver, keys: Collection[str], kinds: Collection[str]) -> list[Occurrence]:
    """The indexed uses of these folded names in the modules of the family, in no order."""
    return _in_trees(resolver, uses.piece_uses(resolver.family.own.connection, keys, kinds))


def toward(resolver: Resolver, paths: Collection[str], keys: Collection[str]) -> list[Occurrence]:
    """The uses of methods of these names, but for those on a common module that is none of these folded paths."""
    rows = uses.piece_uses(resolver.family.own.connection, keys, OF_METHODS)
    named = resolver.common_modules({row.receiver for row in rows})
    elsewhere = {receiver for receiver, path in named.items() if path not in paths}
    return _in_trees(resolver, [row for row in rows if row.receiver not in elsewhere])


def _in_trees(resolver: Resolver, rows: list[PieceUse]) -> list[Occurrence]:
    piece_ids = {row.piece_id for row in rows}
    found = []
    for project, tree in resolver.trees.items():
        places = {
            piece_id: [(Site(project, file.source_path), before) for file, before in each]
            for piece_id, each in tree.places(piece_ids).items()
        }
        found += [_placed(row, site, before) for row in rows for site, before in places.get(row.piece_id, ())]
    return found


def in_files(resolver: Resolver, keys: Collection[str], kinds: Collection[str]) -> list[Occurrence]:
    """The same in XML."""
    return [
        Occurrence(
            Site(view.name, f"{folder_of(row.owner)}/{_HANDLERS_IN.get(row.owner.split('.')[-2:][0], 'Module')}.bsl"),
            *(row.line, row.column, row.name, row.key, row.kind, row.receiver, None, row.detail),
            *(None, 0, row.path, row.owner),
        )
        for view in resolver.family.views
        for row in uses.file_uses(view.connection, view.tree.id, keys, kinds)
        if not (row.role == "other" and "/baseform/" in row.path.lower())  # EDT's snapshot of an adopted form
    ]


def in_methods(resolver: Resolver, methods: Sequence[Method], kinds: Collection[str]) -> list[list[Occurrence]]:
    """The indexed uses in each of some methods, in the order of the text."""
    rows = defaultdict(list)
    for row in uses.uses_of_pieces(resolver.family.own.connection, {method.piece_id for method in methods}, kinds):
        rows[row.piece_id].append(row)
    found = []
    for method in methods:
        placed = (_placed(row, method.site, method.lines_before) for row in rows[method.piece_id])
        inside = (use for use in placed if _holds(method.line, method.last_line, use.line, use.kind))
        found.append(sorted(inside, key=lambda use: use[1:3]))
    return found


def all_in_module(resolver: Resolver, site: Site) -> list[Occurrence]:
    """Parse a module for all its uses: also of the platform's names, and of names that its methods assign."""
    view = resolver.trees[site.project].view
    module = modules.find_module(view.connection, view.tree.id, fold(site.path))
    pieces = zip(module.piece_ids or (), module.lines_before or (), strict=True) if module else ()
    return all_in_pieces(resolver, site, list(pieces))


def all_in_pieces(resolver: Resolver, site: Site, pieces: Sequence[tuple[int, int]]) -> list[Occurrence]:
    """The same for some pieces, each with the number of lines before it."""
    bodies = contents.piece_bodies(resolver.family.own.connection, [piece_id for piece_id, _ in pieces])
    found = []
    for piece_id, before in pieces:
        body = bodies[piece_id]
        tree = parse_piece(body)
        for use in read_uses(body, tree, read_piece(body, tree).symbols, everything=True).uses:
            found.append(_placed(PieceUse(piece_id, fold(use.name), *use), site, before))
    return sorted(found, key=lambda use: use[1:3])


def resolved(resolver: Resolver, found: Sequence[Occurrence]) -> list[tuple[Occurrence, Resolution]]:
    asked = [(use.site, use.receiver, use.key, use.kind) for use in found]
    distinct = set(asked)
    resolver.prepare(distinct)
    answers = {each: resolver.resolve(*each) for each in distinct}
    return [(use, answers[each]) for use, each in zip(found, asked, strict=True)]


def enclosing_methods(resolver: Resolver, found: Sequence[Occurrence]) -> list[Method | None]:
    """None for a use in XML, or among a module's own statements."""
    symbols = defaultdict(list)
    piece_ids = {use.piece_id for use in found if use.piece_id is not None}
    for row in uses.symbols_of_pieces(resolver.family.own.connection, piece_ids) if piece_ids else ():
        if row.kind != "Variable":
            symbols[row.piece_id].append(row)
    methods: list[Method | None] = []
    for use in found:
        line = use.line - use.lines_before
        holding = [row for row in symbols[use.piece_id or 0] if _holds(row.line, row.last_line, line, use.kind)]
        methods.append(as_method(min(holding, key=lambda r: r.line), use.site, use.lines_before) if holding else None)
    return methods


def line_texts(resolver: Resolver, found: Sequence[Occurrence]) -> list[str]:
    """The line of each use in code, and an empty one for a use in XML."""
    wanted = [(use.piece_id, use.line - use.lines_before) for use in found if use.piece_id is not None]
    columns = [piece_id for piece_id, _ in wanted], [line for _, line in wanted]
    lines = iter(text_index.piece_lines(resolver.family.own.connection, *columns) if wanted else ())
    return ["" if use.piece_id is None else next(lines) for use in found]


def _holds(first: int, last: int, line: int, kind: str) -> bool:
    """An annotation stands above its method's header."""
    return line <= last and (first <= line or kind == "interception")


def _placed(row: PieceUse, site: Site, before: int) -> Occurrence:
    piece_id, key, name, line, column, kind, receiver, arguments, detail = row
    return Occurrence(site, line + before, column, name, key, kind, receiver, arguments, detail, piece_id, before)
