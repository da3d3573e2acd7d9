"""References in the modules of a family: in code, and in its strings and queries."""

from collections.abc import Iterator

from indexer.names import fold
from indexer.references.matching import Match, Matcher
from indexer.references.notation import ReferenceKind, read_detail
from indexer.references.reference import Access, Reference
from indexer.references.targets import FIELD_KINDS, Target
from indexer.resolution.model import ANYTHING, Declared, Resolution, Site
from indexer.resolution.occurrences import Occurrence, all_in_pieces, resolved
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import folder_of, own_type
from store import contents, modules, uses

Spot = tuple[str, str, int, int]  # a project, a module, a line and a column

_PROPERTIES = ("read", "write")
_MODULES_WITH_FIELDS = ("ObjectModule", "RecordSetModule")


class CodeSearch:
    def __init__(self, resolver: Resolver, target: Target, matcher: Matcher) -> None:
        self._resolver = resolver
        self._target = target
        self._matcher = matcher
        self.settled: set[Spot] = set()  # where the name is known to mean the target, or something else

    def references(self) -> Iterator[Reference]:
        properties = {use[:3]: use for use in self._in_own_modules()}
        for use in self._indexed():
            if use.kind in _PROPERTIES:
                properties[use[:3]] = use
            elif reference := self._in_string(use):
                yield reference
        for use, resolution in resolved(self._resolver, list(properties.values())):
            if match := self._property(use, resolution):
                yield self._reference(use, match, "code")

    def _indexed(self) -> Iterator[Occurrence]:
        matcher, target = self._matcher, self._target
        kinds = [*_PROPERTIES, "text", *("field", "argument") * matcher.has_paths]
        may_be_bare = bool(target.owner) or target.kind in ("CommonModule", "CommonAttribute")
        rows = uses.piece_uses(self._resolver.family.own.connection, matcher.keys, kinds, bare_too=may_be_bare)
        piece_ids = {row.piece_id for row in rows}
        for project, tree in self._resolver.trees.items():
            places = tree.places(piece_ids)
            for piece_id, key, name, line, column, kind, receiver, count, detail in rows:
                for file, before in places.get(piece_id, ()):
                    site = Site(project, file.source_path)
                    yield Occurrence(
                        site, line + before, column, name, key, kind, receiver, count, detail, piece_id, before
                    )

    def _in_own_modules(self) -> Iterator[Occurrence]:
        """An object's module assigns its attributes by bare names, which the index takes for variables."""
        target, key = self._target, self._matcher.key
        if target.kind not in FIELD_KINDS or target.owner.count(".") != 1:
            return
        for view in self._resolver.family.views:
            for name in _MODULES_WITH_FIELDS:
                module = modules.find_module(
                    view.connection, view.tree.id, fold(f"{folder_of(target.owner)}/{name}.bsl")
                )
                if module and module.piece_ids and module.lines_before:
                    bodies = contents.piece_bodies(view.connection, module.piece_ids)
                    pieces = zip(module.piece_ids, module.lines_before, strict=True)
                    holding = [
                        each for each in pieces if any(k in bodies[each[0]].casefold() for k in self._matcher.keys)
                    ]
                    found = all_in_pieces(self._resolver, Site(view.name, module.source_path), holding)
                    yield from (use for use in found if use.kind in _PROPERTIES and use.key in (key, *target.aliases))

    def _property(self, use: Occurrence, resolution: Resolution) -> Match | None:
        target, matcher = self._target, self._matcher
        meant = {fold(each.full_name) for each in resolution.meanings if isinstance(each, Declared)}
        if target.kind == "StandardAttribute" and not meant:
            holders = {value.subject for value in resolution.receivers} or {own_type(use.site.path).subject}
            meant = {fold(f"{holder}.StandardAttribute.{target.name}") for holder in holders if resolution.meanings}
        elif target.kind == "Predefined" and not use.receiver and not resolution.meanings:
            this = own_type(use.site.path)
            meant = {fold(f"{this.subject}.Predefined.{use.key}")} if this.name.endswith("Manager") else meant
        if matcher.fqn in meant:
            return Match(0, len(use.name) if use.key == matcher.key else 0, False, len(meant) > 1)
        if resolution.meanings and ANYTHING not in resolution.receivers:
            self.settled.add((*use.site, use.line, use.column))
        return None

    def _in_string(self, use: Occurrence) -> Reference | None:
        kind, place, possible = read_detail(use.detail or "")
        if use.kind == "argument":
            match = self._argument(use, place)
        elif use.kind == "field":
            match = self._matcher.field(use.name, use.receiver, kind)
            if not possible and self._matcher.is_known(use.name, use.receiver):
                self.settled.add((*use.site, use.line, use.column))
        else:
            match = self._matcher.full_name(use.name, use.receiver)
            if match and place:  # "Module.Method"
                module = fold(f"{folder_of(self._target.fqn)}/Module.bsl")
                match, possible = (
                    match if self._resolver.symbols_in(use.site, module, fold(place), True) else None,
                    False,
                )
            elif use.receiver != "CommonModule":
                self.settled.add((*use.site, use.line, use.column))
        if match is None:
            return None
        return self._reference(use, match._replace(possible=True) if possible else match, kind)

    def _argument(self, use: Occurrence, wanted: str) -> Match | None:
        target = self._target
        if use.key != self._matcher.key or not (
            target.kind == wanted or (wanted == "Field" and self._matcher.is_field)
        ):
            return None
        values = self._resolver.types(use.site, use.receiver) if use.receiver else {own_type(use.site.path)}
        if any(fold(value.subject) == fold(target.owner) for value in values if value.subject):
            return Match(0, len(use.name))
        if ANYTHING in values:
            return Match(0, len(use.name), True)
        self.settled.add((*use.site, use.line, use.column))
        return None

    def _reference(self, use: Occurrence, match: Match, kind: ReferenceKind) -> Reference:
        column = use.column + match.shift
        self.settled.add((*use.site, use.line, column))
        piece = (use.piece_id or 0, use.lines_before)
        access: Access = "write" if use.kind == "write" else ""
        return Reference(*use.site, use.line, column, match.length, kind, "", "", *match[2:], access, 1, piece)
