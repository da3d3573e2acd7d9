"""What each revision did to an object or a member. It is its own files, and its part of its owner's descriptor."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from indexer.history.queries.identities import (
    find_renamed,
    fingerprints,
    full_name,
    needs_reading,
    outlines,
    real_changes,
)
from indexer.history.queries.lineage import Inside, Name, Step
from indexer.history.queries.timeline import ABSENT, Change, Timeline
from indexer.metadata.kinds import CONFIGURATION
from indexer.names import name_key

_IN_CONFIGURATION_FILE = "Language"


class _State(NamedTuple):
    """The thing on one side of a revision, as a descriptor tells it."""

    fqn: str
    uuid: str | None
    digest: bytes | None  # None where the descriptor is its own, and so counts among its files
    inside: Inside | None
    descriptor: Change


def object_steps(timeline: Timeline, name: Name) -> list[Step]:
    key = name_key(name.path)
    kind, top_name, *_ = *name.path.split("."), ""
    changes = timeline.changes_of_object(kind, name_key(top_name))
    files = [change for change in changes if _is_within(change, key)]
    holders = [change for change in changes if key.startswith(name_key(change.row.owner) + ".")]
    if kind == _IN_CONFIGURATION_FILE:
        holders = timeline.changes_of_object(CONFIGURATION.name, "")
    own = [change for change in files if change.row.role == "descriptor" and name_key(change.row.owner) == key]
    apart = {change.row.layout for change in own}
    holders = [change for change in holders if change.row.role == "descriptor" and change.row.layout not in apart]
    states = _states(timeline, key, own, holders)
    by_revision = _changed_files(timeline, files)
    steps: list[Step] = []
    for revision_id in sorted(states.keys() | by_revision.keys(), key=timeline.position):
        changed = tuple(by_revision.get(revision_id, ()))
        steps += _steps(timeline, revision_id, name, states.get(revision_id, [None, None]), changed)
    return steps


def _is_within(change: Change, key: str) -> bool:
    return f"{name_key(change.row.owner)}.".startswith(f"{key}.")


def _changed_files(timeline: Timeline, files: list[Change]) -> dict[int, list[Change]]:
    """By revision, where at least one change is real. Texts are read only where nothing else tells."""
    grouped = {key: list(group) for key, group in groupby(files, lambda change: change.revision_id)}
    sure = {change.revision_id for change in files if not needs_reading(change)}
    for is_descriptor in (True, False):  # descriptors have been read for their uuids
        unsure = [c for c in files if c.revision_id not in sure and (c.row.role == "descriptor") == is_descriptor]
        sure |= {change.revision_id for change in real_changes(timeline, unsure)}
    return {revision_id: group for revision_id, group in grouped.items() if revision_id in sure}


def _states(timeline: Timeline, key: str, own: list[Change], holders: list[Change]) -> dict[int, list[_State | None]]:
    """For each revision that changed a descriptor: the thing after it, and in each parent."""
    prints = fingerprints(timeline, (side for change in own for side in change.sides))
    known = outlines(timeline, (side for change in holders for side in change.sides))
    states: dict[int, list[_State | None]] = {}

    def note(change: Change, at: int, state: _State | None) -> None:
        sides = states.setdefault(change.revision_id, [None] * len(change.sides))
        sides[at] = sides[at] or state

    for change in own:
        for at, side in enumerate(change.sides):
            uuid = prints[side].uuid if side in prints else None
            note(change, at, _State(change.row.owner, uuid, None, None, change) if side.exists else None)
    readable: dict[str, _State | None] = {}  # a broken version is taken to hold what the one before it did
    for change in reversed(holders):
        owner = change.row.owner
        suffix = f".{key}" if owner == CONFIGURATION.name else key.removeprefix(name_key(owner))
        for at, side in reversed(list(enumerate(change.sides))):
            if known.get(side) or not side.exists:
                member = known.get(side, {}).get(suffix)
                readable[change.row.path] = member and _State(
                    full_name(owner, member.suffix), member.uuid, member.digest, Inside(side, member.suffix), change
                )
            state = readable.get(change.row.path)
            note(change, at, state and state._replace(descriptor=change))
    return states


def _steps(
    timeline: Timeline, revision_id: int, name: Name, sides: list[_State | None], files: tuple[Change, ...]
) -> Iterator[Step]:
    now, *parents = sides
    then = next(filter(None, parents), None)
    if described := now or then:
        name = Name(described.fqn)
    elif files:
        name = Name(".".join(files[0].row.owner.split(".")[: name.path.count(".") + 1]))
    inside = now.inside if now else None
    step = Step(revision_id, name, "changed", None, files, inside=(then.inside if then else None, inside))
    is_other = now and then and now.uuid and then.uuid and all(each and each.uuid != now.uuid for each in parents)
    source = _renamed(timeline, now, before=True) if now and (is_other or not then) else None
    target = _renamed(timeline, then, before=False) if then and (is_other or (not now and all(parents))) else None
    if source:
        former, descriptor = source
        was_inside = Inside(descriptor.previous, _suffix(former, descriptor))
        moved = _moved_files(timeline, revision_id, former, name.path)
        yield step._replace(action="arrived", other=Name(former), files=moved, inside=(was_inside, inside))
    elif now and (target or not then):
        yield step._replace(action="added")
    if target:
        yield Step(revision_id, name, "left", Name(target[0]))
    elif not now and all(parents):
        yield step._replace(action="removed")
    elif not source and (then or not now):
        differs = now and now.digest and all(not each or each.digest != now.digest for each in parents)
        if files or differs:
            result = now.digest if now and not files else None
            yield step._replace(result=result, carried=None if all(parents) else result)


def _renamed(timeline: Timeline, state: _State, *, before: bool) -> tuple[str, Change] | None:
    return find_renamed(timeline, state.descriptor, state.uuid, "before" if before else "after") if state.uuid else None


def _suffix(fqn: str, descriptor: Change) -> str:
    owner = descriptor.row.owner
    return f".{fqn}" if owner == CONFIGURATION.name else fqn.removeprefix(owner)


def _moved_files(timeline: Timeline, revision_id: int, former: str, present: str) -> tuple[Change, ...]:
    """The files under the new name, each against its like under the former one."""

    def parts(fqn: str) -> dict[tuple[str, str, str], Change]:
        return {
            (name_key(row.owner[len(fqn) :]), row.role, "" if row.role == "descriptor" else row.path.split("/")[-1]): c
            for c in timeline.changes_in(revision_id)
            if _is_within(c, name_key(fqn))
            for row in [c.row]
        }

    old, new = parts(former), parts(present)
    paired = [each._replace(before=(old[key].previous if key in old else ABSENT,)) for key, each in new.items()]
    paired += [each._replace(after=ABSENT) for key, each in old.items() if key not in new]
    return tuple(change for change in paired if change.after not in change.before)
