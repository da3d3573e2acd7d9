"""Resolving the paths of queries against a configuration."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from indexer.metadata.kinds import find_member_kind
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import name_key
from indexer.query.binding import UseKind
from indexer.query.fields import Field, Lookup, Table, full_name, listed
from indexer.query.standard_fields import RECORDER_OF
from indexer.query.tables import ObjectTables, external_table
from indexer.query.vocabulary import EMPTY_REF, ROUTE_POINT, word_key

REFERENCE_KINDS = (
    *("Catalog", "Document", "Enum", "ChartOfCharacteristicTypes", "ChartOfAccounts", "ChartOfCalculationTypes"),
    *("ExchangePlan", "BusinessProcess", "Task"),
)
_EXTERNAL_TYPES = {
    "ExternalDataSourceTableRef": ("ExternalDataSource", "Table"),
    "ExternalDataSourceCubeDimensionTableRef": ("ExternalDataSource", "Cube", "DimensionTable"),
}
_TYPE_SETS = {"DefinedType": "DefinedType", "Characteristic": "ChartOfCharacteristicTypes"}


class Miss(NamedTuple):
    """The name of a path that leads nowhere."""

    at: int
    wanted: str  # object, table, field, value
    owners: tuple[str, ...]  # where it was looked for: a kind, or tables; none after a field that is no reference
    known: Callable[[], Iterable[str]]  # the names that are there


class Resolution(NamedTuple):
    # For each name that resolves, the full names of what it stands for: none for the kind, several after a composite
    # type. A virtual table stands for its register, and QuantityBalance for the resource Quantity. There are fewer
    # steps than names after a miss, and where the metadata cannot tell.
    steps: list[tuple[str, ...]]
    miss: Miss | None = None
    types: tuple[str, ...] = ()  # of the last field


class Schema:
    """The tables of one state of a configuration. It remembers what it has looked up."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._tables: dict[tuple[str, str], ObjectTables | None] = {}
        self._targets: dict[tuple[str, ...], tuple[list[Table], bool]] = {}
        self.recorders: dict[str, list[str]] | None = None  # by folded register, once a query has needed them

    def table(self, path: Sequence[str]) -> Table | None:
        """By a path such as ("Document", "Order", "Goods") or ("AccumulationRegister", "Stock", "Balance")."""
        found, tables = self._walk(path, "table")
        return tables[0] if tables and len(found.steps) == len(path) else None

    def resolve(self, path: Sequence[str], kind: UseKind = "field") -> Resolution:
        return self._walk(path, kind)[0]

    def references(self, types: Iterable[str]) -> list[Table]:
        """The tables that a field of these types may point at."""
        return self._pointed_at(tuple(types))[0]

    def _object(self, kind: str, name: str) -> ObjectTables | None:
        key = (kind, name_key(name))
        if key not in self._tables:
            obj = self._lookup.find(kind, name)
            self._tables[key] = ObjectTables(obj, self._common_attributes, self._lookup) if obj else None
        return self._tables[key]

    def _all(self, kind: str) -> list[MetadataObject]:
        return [obj for name in self._lookup.names(kind) if (obj := self._lookup.find(kind, name))]

    @cached_property
    def _common_attributes(self) -> list[MetadataObject]:
        return self._all("CommonAttribute")

    @property
    def _recorders(self) -> dict[str, list[str]]:
        if self.recorders is None:
            recorders: dict[str, list[str]] = {}
            for document in self._all("Document"):
                for register in listed(document, "registerRecords"):
                    recorders.setdefault(name_key(register), []).append(f"DocumentRef.{document.name}")
            self.recorders = recorders
        return self.recorders

    def _walk(self, path: Sequence[str], kind: UseKind) -> tuple[Resolution, list[Table]]:
        steps: list[tuple[str, ...]] = [()]
        if len(path) < 2:
            return Resolution(steps[: len(path)]), []
        owner = self._object(path[0], path[1])
        if owner is None:
            return Resolution(steps, Miss(1, "object", (path[0],), lambda: self._lookup.names(path[0]))), []
        steps.append((full_name(owner.obj),))
        if kind == "value" and path[0] != "ExternalDataSource":
            return _value(owner.obj, path, steps), []
        if path[0] == "ExternalDataSource":
            table, miss = _external(owner.obj, path, steps)
            if table is None or kind == "value":
                return Resolution(steps, miss), []
        elif len(path) > (3 if kind == "field" else 2) and (derived := owner.derived(path[2])):
            table = derived
            steps.append((table.member,))
        else:
            table = owner.main
        if kind == "field":
            return self._fields(table, path, steps), []
        for name in path[len(steps) :]:
            found = table.fields.get(name_key(name))
            if found is None or found.section is None:
                known = owner.further_names if table is owner.main else list
                return Resolution(steps, None if table.open else Miss(len(steps), "table", (table.name,), known)), []
            table = found.section
            steps.append((table.member,))
        return Resolution(steps), [table]

    def _fields(self, table: Table, path: Sequence[str], steps: list[tuple[str, ...]]) -> Resolution:
        tables, is_open = [table], False
        found: list[Field] = []
        if path[0] == "Constant" and len(steps) == 2 and (len(path) == 2 or name_key(path[2]) not in table.fields):
            # In the table Constants, the constant is itself the field.
            found = [table.fields["value"]]
        for name in path[len(steps) :]:
            if found:
                pointed, is_open = self._pointed_at(_types_of(found))
                tables = [known.section for known in found if known.section] + pointed
            key = name_key(name)
            found = [table.fields[key] for table in tables if key in table.fields]
            if not found:
                if is_open or any(table.open for table in tables):
                    return Resolution(steps)
                owners = tuple(table.name for table in tables)
                return Resolution(steps, Miss(len(steps), "field", owners, _field_names(tables)))
            steps.append(tuple(dict.fromkeys(known.member for known in found)))
        return Resolution(steps, None, _types_of(found))

    def _pointed_at(self, types: tuple[str, ...]) -> tuple[list[Table], bool]:
        """The tables, and whether there may be others."""
        if types not in self._targets:
            tables: dict[str, Table] = {}
            is_open = False
            waiting, seen = list(types), set(types)
            for name in waiting:
                meant = self._members_of_type(name)
                if isinstance(meant, Table):
                    tables[meant.name] = meant
                elif meant is None:
                    is_open = True
                else:
                    waiting += [other for other in meant if other not in seen]
                    seen.update(meant)
            self._targets[types] = list(tables.values()), is_open
        return self._targets[types]

    def _members_of_type(self, written: str) -> Table | Sequence[str] | None:
        """A reference's table, the types in a set of types, no types for a plain value, or None when not known."""
        word, _, name = written.partition(".")
        kind = word.removesuffix("Ref")
        if word == RECORDER_OF:
            return self._recorders.get(name_key(name))
        if word in _TYPE_SETS:
            holder = self._lookup.find(_TYPE_SETS[word], name)
            return listed(holder, "type") or None if holder else None
        if word == "AnyRef":
            return [f"{kind}Ref" for kind in REFERENCE_KINDS]
        if kind in REFERENCE_KINDS and kind != word:
            if not name:
                return [f"{word}.{other}" for other in self._lookup.names(kind)]
            owner = self._object(kind, name)
            return owner.main if owner else None
        if word in _EXTERNAL_TYPES:
            return self.table(
                [part for pair in zip(_EXTERNAL_TYPES[word], name.split("."), strict=False) for part in pair]
            )
        return () if word.partition("(")[0].isidentifier() and not word.endswith("Ref") else None


def _types_of(fields: list[Field]) -> tuple[str, ...]:
    # A field that states no type, as one of a recalculation, may hold anything.
    return tuple(dict.fromkeys(name for known in fields if not known.section for name in known.types or ("?",)))


def _field_names(tables: list[Table]) -> Callable[[], Iterable[str]]:
    return lambda: (name for table in tables for name in table.names())


def _external(
    obj: MetadataObject, path: Sequence[str], steps: list[tuple[str, ...]]
) -> tuple[Table | None, Miss | None]:
    """Goes through pairs such as Table.Name, and adds their steps."""
    table = None
    while len(steps) + 1 < len(path) and (kind := find_member_kind(path[len(steps)])):
        if kind.name not in (("Table", "Cube") if table is None else ("DimensionTable",)):
            break
        children = {name_key(child.name): child for child in obj.children if child.kind == kind.name}
        owner = steps[-1][0]
        steps.append(())
        if (child := children.get(name_key(path[len(steps)]))) is None:
            return None, Miss(len(steps), "table", (owner,), [child.name for child in children.values()].copy)
        obj, table = child, external_table(child, owner)
        steps.append((table.member,))
    return table, None


def _value(obj: MetadataObject, path: Sequence[str], steps: list[tuple[str, ...]]) -> Resolution:
    if len(path) == 2:
        return Resolution(steps)
    owner = full_name(obj)
    if obj.kind == "BusinessProcess" and word_key(path[2]) in ROUTE_POINT:
        # The points are in the flowchart, which no descriptor holds.
        return Resolution([*steps, (), *((f"{owner}.RoutePoint.{name}",) for name in path[3:4])])
    if obj.kind == "Enum":
        word, names = "EnumValue", [child.name for child in obj.children if child.kind == "EnumValue"]
    else:
        word, names = "Predefined", list(predefined_names(obj.properties.get("predefined")))
    key = name_key(path[2])
    if word_key(path[2]) in EMPTY_REF:
        steps.append(())
    elif name := next((name for name in names if name_key(name) == key), None):
        steps.append((f"{owner}.{word}.{name}",))
    else:
        known = [*names, "EmptyRef", "ПустаяСсылка"]
        return Resolution(steps, None if obj.adopted else Miss(2, "value", (owner,), known.copy))
    return Resolution(steps, Miss(3, "value", (f"{owner}.{path[2]}",), list) if len(path) > 3 else None)


def predefined_names(items: Value) -> Iterator[str]:
    waiting = list(items) if isinstance(items, list) else []
    for item in waiting:
        if isinstance(item, dict):
            yield str(item.get("name", ""))
            waiting += children if isinstance(children := item.get("children"), list) else []
