"""Following one thing back through the names that it had."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal, NamedTuple

from indexer.history.chronicle import Version
from indexer.history.queries.timeline import Change, Timeline
from indexer.names import name_key

# A rename or a move is seen twice: the thing has left one name and arrived at another.
Action = Literal["added", "changed", "removed", "arrived", "left"]


class Name(NamedTuple):
    path: str  # a module's path, or an object's full name
    method: str = ""

    @property
    def key(self) -> "Name":
        return Name(name_key(self.path), name_key(self.method))


class Inside(NamedTuple):
    """A member's place in a descriptor."""

    version: Version
    suffix: str


class Step(NamedTuple):
    """What one revision did to whatever had a name."""

    revision_id: int
    name: Name
    action: Action
    other: Name | None = None  # where it arrived from, or left for
    files: tuple[Change, ...] = ()  # its own that changed. After a move, `before` is the side under the former name
    lines: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # of a method, before and after
    inside: tuple[Inside | None, Inside | None] = (None, None)  # of a member, before and after
    carried: Hashable = None  # for a merge with a parent that lacks the name: what the thing is, to compare by
    result: Hashable = None  # what the thing is afterwards, if that is cheap to say


def follow(timeline: Timeline, name: Name, steps_of: Callable[[Name], Iterable[Step]]) -> list[Step]:
    """The steps of the thing that has this name, or had it last. They come and go newest first."""
    found: dict[int, Step] = {}
    waiting: list[tuple[Name, int | None]] = [(name, None)]
    seen = set()
    while waiting:
        name, left_at = waiting.pop()
        if (name.key, left_at) in seen:
            continue
        seen.add((name.key, left_at))
        of_others = set() if left_at is None else timeline.descendants(left_at)
        has_begun = False
        for step in steps_of(name):
            if step.revision_id in of_others:
                continue
            if step.action == "left" and has_begun:
                of_others |= timeline.ancestors(step.revision_id)
                continue
            found.setdefault(step.revision_id, step)
            has_begun |= step.action == "added"
            if step.action == "arrived" and step.other:
                of_others |= timeline.ancestors(step.revision_id)
                waiting.append((step.other, step.revision_id))
    steps = sorted(found.values(), key=lambda step: timeline.position(step.revision_id))
    return [step for step in steps if not _only_carries(step, steps)]


def _only_carries(merge: Step, steps: list[Step]) -> bool:
    """Whether a merge gave the new name just what a parent had under the former one."""
    return merge.carried is not None and any(
        step.result == merge.carried and step.name.key != merge.name.key for step in steps
    )
