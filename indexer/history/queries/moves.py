"""Where a module or a method came from, or went to, within one revision."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from indexer.history.chronicle import Version
from indexer.history.queries.identities import Side, find_renamed, fingerprints, outlines
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.timeline import Change, Timeline
from indexer.names import name_key
from store import history
from store.history import MethodRow

_LEAST_SHARE = 0.5  # of lines in common, as git has it for a renamed file
_LEAST_SHARE_IF_RENAMED = 0.7  # a method's first line differs then, and only its body speaks for it
_LEAST_RENAMED_LINES = 4


class MovedMethod(NamedTuple):
    change: Change  # of the module that has it on the side asked about
    row: MethodRow


class Moves:
    """`side` is where the answer is looked for: "before" for what is new, and "after" for what is gone."""

    def __init__(self, timeline: Timeline, pieces: Pieces) -> None:
        self._timeline = timeline
        self._pieces = pieces
        self._modules: dict[tuple[tuple[int, ...], Side], Change | None] = {}
        self._methods: dict[tuple[int, Side], list[MovedMethod]] = {}

    def module(self, change: Change, side: Side) -> Change | None:
        """The same module under another path: by its owner's uuid, or else by its text."""
        if (change.ids, side) not in self._modules:
            others = [
                other
                for other in self._timeline.changes_in(change.revision_id)
                if other.row.role == "module" and other.ids != change.ids and version(other, side).exists
            ]
            found = others and (self._by_owner(change, others, side) or self._by_text(change, others, side))
            self._modules[change.ids, side] = found or None
        return self._modules[change.ids, side]

    def method(self, change: Change, key: str, lines: Sequence[str], side: Side) -> MovedMethod | None:
        """The same method in another module, or under another name in this one. `lines` are its text in `change`."""
        module = change if version(change, side).exists else self.module(change, side)
        if module is not None and module is not change:
            pieces = self._pieces.of(version(module, side).content_id)
            if rows := history.piece_methods(self._timeline.connection, pieces, key):
                return MovedMethod(module, rows[0])
        loose = self._loose_methods(change.revision_id, side)
        namesakes = [each for each in loose if each.row.name_key == key]
        neighbours = [each for each in loose if module and each.change.ids == module.ids]
        own = _bag(lines)
        for candidates, least in ((namesakes, _LEAST_SHARE), (neighbours, _LEAST_SHARE_IF_RENAMED)):
            self._pieces.fetch(each.row.piece_id for each in candidates)
            shares = [_share(own, _bag(self._pieces[each.row.piece_id].text_of(each.row))) for each in candidates]
            if shares and max(shares) >= least and (candidates is namesakes or own.total() >= _LEAST_RENAMED_LINES):
                return candidates[shares.index(max(shares))]
        return None

    def _by_owner(self, change: Change, others: list[Change], side: Side) -> Change | None:
        """A form or a command may be renamed itself, or with its owner, and may have no descriptor of its own."""
        timeline, owner = self._timeline, name_key(change.row.owner)
        others = [other for other in others if other.row.module_type == change.row.module_type]
        holders = [
            each
            for each in timeline.changes_in(change.revision_id)
            if each.row.role == "descriptor"
            and each.row.top_kind == change.row.top_kind
            and f"{owner}.".startswith(f"{name_key(each.row.owner)}.")
        ]
        if not holders or not any(other.row.top_kind == change.row.top_kind for other in others):
            return None
        holder = max(holders, key=lambda each: len(each.row.owner))
        own, suffix = version(holder, _opposite(side)), owner.removeprefix(name_key(holder.row.owner))
        if suffix:
            member = outlines(timeline, [own]).get(own, {}).get(suffix)
            uuid = member.uuid if member else None
        else:
            fingerprint = fingerprints(timeline, [own]).get(own)
            uuid = fingerprint.uuid if fingerprint else None
        found = find_renamed(timeline, holder, uuid, side) if uuid else None
        return next((other for other in others if found and name_key(other.row.owner) == name_key(found[0])), None)

    def _by_text(self, change: Change, others: list[Change], side: Side) -> Change | None:
        others = [other for other in others if not version(other, _opposite(side)).exists]
        if not others:
            return None
        contents = [version(change, _opposite(side)).content_id, *(version(each, side).content_id for each in others)]
        self._pieces.fetch_lists(contents)
        self._pieces.fetch(piece_id for content_id in contents for piece_id in self._pieces.of(content_id))
        own, *bags = (
            _bag(line for piece_id in self._pieces.of(content_id) for line in self._pieces[piece_id].lines)
            for content_id in contents
        )
        shares = [_share(own, bag) for bag in bags]
        return others[shares.index(max(shares))] if max(shares) >= _LEAST_SHARE else None

    def _loose_methods(self, revision_id: int, side: Side) -> list[MovedMethod]:
        """Those that their module has on this side alone."""
        if (revision_id, side) not in self._methods:
            timeline = self._timeline
            modules = {
                each: change
                for change in timeline.changes_in(revision_id)
                if change.row.role == "module" and version(change, side).exists
                for each in change.ids
            }
            moved = [each for each in timeline.piece_changes(modules) if each.parent == 1]
            methods = defaultdict(list)
            for row in history.piece_methods(timeline.connection, {each.piece_id for each in moved}):
                methods[row.piece_id].append(row)
            sides: dict[bool, dict[tuple[tuple[int, ...], str], MovedMethod]] = {True: {}, False: {}}
            for each in moved:
                change = modules[each.change_id]
                for row in methods[each.piece_id]:
                    sides[(each.delta > 0) == (side == "after")][change.ids, row.name_key] = MovedMethod(change, row)
            loose = [method for key, method in sides[True].items() if key not in sides[False]]
            self._methods[revision_id, side] = sorted(loose, key=lambda each: (each.change.row.path, each.row.name))
        return self._methods[revision_id, side]


def version(change: Change, side: Side) -> Version:
    return change.after if side == "after" else change.previous


def _opposite(side: Side) -> Side:
    return "before" if side == "after" else "after"


def _bag(lines: Iterable[str]) -> Counter[str]:
    return Counter(filter(None, map(str.strip, lines)))


def _share(one: Counter[str], other: Counter[str]) -> float:
    return (one & other).total() / max(one.total(), other.total(), 1)
