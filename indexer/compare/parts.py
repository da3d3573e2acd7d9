"""The one shape in which everything is compared: objects, members, form items, rights, methods and files."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from indexer.metadata.objects import Value
from indexer.names import name_key

Area = Literal["metadata", "form", "rights", "code", "file"]

NAME = "name"
TEXT = "text"  # the property that holds the text of a method or a file
OUTSIDE = "code outside methods"
ORDER = "order"  # `order.Attribute` is the property that lists, in order, the attributes that every side has


@dataclass(slots=True)
class Part:
    kind: str
    name: str  # empty for a body, such as a form's structure, which adds nothing to a full name
    area: Area = "metadata"
    properties: dict[str, Value] = field(default_factory=dict)  # those that differ from their defaults
    children: list["Part"] = field(default_factory=list)
    uuid: str | None = None  # finds the part on another side whatever its name
    likeness: Hashable = None  # finds it when neither its uuid nor its name does
    row: str = ""  # siblings of one row have an order that matters
    unread: str = ""  # why its content is unknown
    caveat: str = ""  # what of its content is left out of the comparison
    summary: str = field(default="", compare=False)  # to show when it is added or removed: a type, a signature
    default: Callable[[str], Value] | None = field(default=None, compare=False)  # of a property, by its name
    path: str = field(default="", compare=False)  # of a file; of a module, as tools take it
    line: int = field(default=0, compare=False)

    def value(self, name: str) -> Value:
        if name in self.properties:
            return self.properties[name]
        return self.name if name == NAME else self.default(name) if self.default else None

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


Sides: TypeAlias = Sequence[Part | None]


@dataclass(slots=True)
class Node:
    """One thing as each side has it. A side that lacks it has None, for the part and for each property."""

    sides: Sides
    differing: dict[str, list[Value]]  # the properties on which the sides that have it disagree
    children: list["Node"]
    unknown: str = ""  # why the sides may differ in more than is shown

    @property
    def part(self) -> Part:
        """As the last side that has it has it."""
        return next(part for part in reversed(self.sides) if part is not None)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def align(sides: Sides, *, whole: bool = False) -> Node:
    """Lay the sides over each other, the oldest first. Children that are alike everywhere stay only with `whole`."""
    present = [part for part in sides if part is not None]
    if unread := next((part.unread for part in present if part.unread), ""):
        is_settled = all(part == present[0] for part in present)
        return Node(sides, _differing(sides, [NAME]), [], "" if is_settled else unread)
    groups = match([part.children if part else [] for part in sides])
    names = dict.fromkeys(name for part in present for name in part.properties)
    differing = _differing(sides, [NAME, *names]) | _orders(sides, groups)
    children = [align(group, whole=whole) for group in groups if whole or any(part != group[0] for part in group)]
    caveat = next((part.caveat for part in present if part.caveat), "") if len(present) > 1 else ""
    return Node(sides, differing, children, caveat)


_KEYS: tuple[Callable[[Part], Hashable], ...] = (
    lambda part: part.uuid and (part.kind, part.uuid),
    lambda part: (part.area, part.kind, name_key(part.name)),
)


def match(siblings: Sequence[Sequence[Part]]) -> list[list[Part | None]]:
    """Groups of the parts that are one thing on different sides: by uuid, then by name, then by a unique likeness."""
    groups: list[list[Part | None]] = []
    for side, parts in enumerate(siblings):
        left = list(parts)
        for key in (_uuid_and_name, *_KEYS):
            left = _join(groups, side, left, key)
        if left and groups:
            counts = Counter(map(_likeness, left))
            open_counts = Counter(key for group in groups if not group[side] for key in _keys(group, _likeness))
            unique = {key for key, count in counts.items() if count == open_counts[key] == 1}
            left = _join(groups, side, left, _likeness, unique)
        groups += [[part if at == side else None for at in range(len(siblings))] for part in left]
    return groups


def _uuid_and_name(part: Part) -> Hashable:
    """Asked first, because an object that was copied by hand has the uuid of its original."""
    return part.uuid and (part.kind, part.uuid, part.name)


def _likeness(part: Part) -> Hashable:
    return part.likeness and (part.kind, part.likeness)


def _keys(group: Sides, key: Callable[[Part], Hashable]) -> set[Hashable]:
    return {found for part in group if part is not None and (found := key(part))}


def _join(
    groups: list[list[Part | None]],
    side: int,
    parts: list[Part],
    key: Callable[[Part], Hashable],
    among: set[Hashable] | None = None,
) -> list[Part]:
    """Put each part in the first group that has its key and a free place, and return the rest."""
    if not groups or not (keys := [key(part) for part in parts]) or not any(keys):
        return parts
    waiting: dict[Hashable, list[list[Part | None]]] = {}
    for group in groups:
        for found in _keys(group, key) if group[side] is None else ():
            if among is None or found in among:
                waiting.setdefault(found, []).append(group)
    left = []
    for part, found in zip(parts, keys, strict=True):
        free = next((group for group in waiting.get(found, ()) if group[side] is None), None)
        if free is None:
            left.append(part)
        else:
            free[side] = part
    return left


def _differing(sides: Sides, names: list[str]) -> dict[str, list[Value]]:
    first, *others = (part for part in sides if part is not None)
    return {
        name: [part.value(name) if part else None for part in sides]
        for name in names
        if any(not is_same(part.value(name), first.value(name)) for part in others)
    }


def is_same(one: Value, other: Value) -> bool:
    """To Python, False is 0. To 1C, as a fill value, it is not."""
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _orders(sides: Sides, groups: list[list[Part | None]]) -> dict[str, list[Value]]:
    present = [at for at, part in enumerate(sides) if part is not None]
    names: dict[int, str] = {}
    for group in groups if len(present) > 1 else ():
        parts = [part for part in group if part is not None]
        if len(parts) == len(present) and parts[0].row and all(part.row == parts[0].row for part in parts):
            names |= {id(part): parts[-1].name for part in parts}
    rows: dict[str, list[list[Value]]] = {}
    for at, part in enumerate(sides):
        for child in part.children if part else ():
            if id(child) in names:
                rows.setdefault(child.row, [[] for _ in sides])[at].append(names[id(child)])
    return {
        f"{ORDER}.{row}": [order if at in present else None for at, order in enumerate(orders)]
        for row, orders in rows.items()
        if any(orders[at] != orders[present[0]] for at in present)
    }


def flattened(values: Mapping[str, Value], prefix: str = "") -> dict[str, Value]:
    """A dictionary's entries become properties of their own, such as synonym.ru, so that each is compared alone."""
    flat: dict[str, Value] = {}
    for name, value in values.items():
        if isinstance(value, dict):
            flat |= flattened(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat
