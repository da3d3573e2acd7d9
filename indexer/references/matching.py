"""Whether a row of notation.py names a target."""

from typing import NamedTuple

from indexer.names import fold
from indexer.query.schema import Resolution, Schema
from indexer.references.notation import NAMESPACE, OWNER
from indexer.references.targets import FIELD_KINDS, TOTALS, Target

# A string may give these with no word for their kind: Document.Order.Invoice.
_NAMED_LOOSELY = frozenset({"Predefined", "EnumValue", "Template"})
_REACHED_BY_PATH = FIELD_KINDS | {"Recalculation", "Table", "Cube", "DimensionTable"}


class Match(NamedTuple):
    shift: int  # of the name in the word
    length: int
    possible: bool = False
    shared: bool = False


class Matcher:
    def __init__(self, target: Target, schema: Schema) -> None:
        self.key = fold(target.name)
        self.keys = {self.key, *target.aliases}
        self.fqn = fold(target.fqn)
        self.target = target
        self._schema = schema
        self._owner = fold(target.owner)
        self._receiver = self.fqn.rpartition(".")[0]
        self._whole = Match(0, len(target.name))
        self._fields: dict[tuple[str, str, str], Match | None] = {}
        self.is_field = target.kind in _REACHED_BY_PATH
        self.has_paths = self.is_field or target.kind in (*_NAMED_LOOSELY, "Form")

    def full_name(self, name: str, receiver: str, file_owner: str = "") -> Match | None:
        key = fold(name)
        if receiver == NAMESPACE:
            return Match(0, 0) if self.target.kind == "XDTOPackage" and key in self.target.aliases else None
        if key != self.key:
            return None
        if receiver == OWNER:
            return self._whole if fold(file_owner) == self.fqn else None
        meant = file_owner + receiver[1:] if receiver.startswith(OWNER) else receiver
        return self._whole if fold(meant) == self._receiver else None

    def field(self, name: str, receiver: str, kind: str) -> Match | None:
        """`kind` is that of the reference."""
        asked = (fold(name), receiver, kind)
        if asked not in self._fields:
            self._fields[asked] = self._field(*asked)
        return self._fields[asked]

    def is_known(self, name: str, receiver: str) -> bool:
        """Whether the path leads to any field at all."""
        return bool(self._members(receiver, fold(name))[0])

    def _field(self, key: str, receiver: str, kind: str) -> Match | None:
        if not self.is_field:
            if fold(receiver) != self._owner or kind in ("query", "data-path"):
                return None
            if self.target.kind == "Form":
                return Match(0, 0) if key in self.target.aliases else None
            return self._whole
        members, is_open = self._members(receiver, key)
        shift = 0
        if not members and kind == "data-path" and key in (total + self.key for total in TOTALS):
            shift = len(key) - len(self.key)
            members, is_open = self._members(receiver, self.key)
        if self.fqn in members:
            return Match(shift, len(self.key) if key[shift:].startswith(self.key) else 0, False, len(members) > 1)
        return Match(0, len(key), True) if is_open and not members and key == self.key else None

    def _members(self, receiver: str, key: str) -> tuple[set[str], bool]:
        """What the last name stands for, and whether the metadata cannot tell."""
        path = [*receiver.split("."), key]
        paths = [path]
        if path[0] == "DefinedType":
            paths = [[*table.name.split("."), *path[2:]] for table in self._schema.references([".".join(path[:2])])]
        members: set[str] = set()
        is_open = False
        for each in paths:
            found = self._resolve(each)
            members.update(map(fold, found.steps[-1]) if len(found.steps) == len(each) else ())
            is_open |= found.miss is None and len(found.steps) < len(each)
        return members, is_open

    def _resolve(self, path: list[str]) -> Resolution:
        found = self._schema.resolve(path, "field")
        return self._schema.resolve(path, "table") if found.miss and self.target.kind == "Recalculation" else found
