"""Adding and changing the predefined items of catalogs and charts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import uuid4

from indexer.edits.draft import Draft
from indexer.edits.metadata.addresses import Address
from indexer.edits.metadata.modifying import open_object, save_object
from indexer.edits.metadata.new_names import already_exists, require_identifier
from indexer.edits.metadata.values.plain import (
    Assignment,
    as_choice,
    as_flag,
    as_integer,
    as_list,
    as_record,
    as_text,
    invalid,
)
from indexer.edits.metadata.values.scope import Scope
from indexer.edits.metadata.values.translations import Spelling
from indexer.edits.metadata.values.typed import predefined_reference
from indexer.edits.metadata.values.types import as_types
from indexer.errors import NotFoundError, RequestError
from indexer.family import Family
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.model import effective_properties
from indexer.metadata.objects import Value
from indexer.names import did_you_mean, name_key, upper_first
from indexer.navigation.details_parts import PredefinedItem, predefined_items

_PROPERTIES = {
    "Catalog": "description code isFolder parent",
    "ChartOfCharacteristicTypes": "description code isFolder parent valueType",
    "ChartOfAccounts": "description code parent accountType offBalance order accountingFlags extDimensionTypes",
    "ChartOfCalculationTypes": "description code actionPeriodIsBase base displaced leading",
}
_ACCOUNT_TYPES = {"Активный": "Active", "Пассивный": "Passive", "АктивноПассивный": "ActivePassive"}
_LENGTHS = {"description": "descriptionLength", "code": "codeLength", "order": "orderLength"}


class ChangedItem(NamedTuple):
    fqn: str
    name: str
    applied: list[str]


def create_item(
    draft: Draft,
    family: Family,
    address: Address,
    assignments: Sequence[Assignment],
    spelling: Spelling,
    was_expected_absent: bool,
) -> ChangedItem:
    scope = _open(family, address)
    name, values = spelling("name", address.words[1]), _by_name(scope, assignments)
    require_identifier(name)
    for holder in filter(None, (scope.subject, scope.in_base(address.pairs))):
        if taken := [each.name for each in predefined_items(holder) if name_key(each.name) == name_key(name)]:
            raise already_exists(f"{scope.fqn}.Predefined.{taken[0]}", was_expected_absent)
    item: dict[str, Value] = {"id": str(uuid4()), "name": name}
    if isinstance(description := values.get("description"), str):
        values["description"] = spelling("description", description)
    elif "description" not in values:
        item["description"] = name[: _limit(scope, "description") or None]
        if item["description"] != name:
            scope.notes.append(f"The description is the name cut to the descriptionLength: {item['description']}.")
    if scope.subject.kind == "ChartOfCharacteristicTypes" and not as_flag("isFolder", values.get("isFolder") or False):
        item["type"] = _settings(scope).get("type")  # as the IDE does
    applied, parent = list(values), values.pop("parent", None)
    holder_of_list, key = (_parent(scope, parent), "children") if parent else (scope.subject.properties, "predefined")
    holder_of_list[key] = [*as_list(holder_of_list.get(key)), item]
    _set(scope, item, values)
    save_object(draft, scope)
    draft.summaries.append(f"Create {scope.fqn}.Predefined.{name}")
    return ChangedItem(f"{scope.fqn}.Predefined.{name}", name, applied)


def modify_item(draft: Draft, family: Family, address: Address, assignments: Sequence[Assignment]) -> ChangedItem:
    scope = _open(family, address)
    item, values = _find(scope, address.words[1]), _by_name(scope, assignments)
    fqn, old_type = f"{scope.fqn}.Predefined.{item.name}", item.properties.get("type")
    if "parent" in values:
        raise RequestError(
            f"Moving {fqn} to another parent is not yet supported. Move it in the IDE, which keeps its id."
        )
    _set(scope, item.properties, values)
    if "isFolder" in values and item.nested and not item.properties.get("isFolder") and _has_folders(scope):
        raise RequestError(f"{fqn} must stay a folder while it has children. Delete them first.")
    if old_type and old_type != item.properties.get("type"):
        draft.destroys.append(f"The type of {fqn} is no longer {', '.join(map(str, as_list(old_type)))}")
    save_object(draft, scope)
    draft.summaries.append(f"Set {', '.join(values)} of {fqn}")
    return ChangedItem(fqn, item.name, list(values))


def _open(family: Family, address: Address) -> Scope:
    if address.pairs[-1][0] not in _PROPERTIES:
        raise RequestError(f"{address.owner} cannot have predefined items. These kinds can: {', '.join(_PROPERTIES)}.")
    return open_object(family, address)


def _by_name(scope: Scope, assignments: Sequence[Assignment]) -> dict[str, Value]:
    own = _PROPERTIES[scope.subject.kind].split()
    known = {name_key(name): name for names in _PROPERTIES.values() for name in names.split()} | {"type": "valueType"}
    values: dict[str, Value] = {}
    for written, value, language in assignments:
        name = known.get(name_key(written.strip()), written)
        if name == "name":
            raise RequestError("Setting name is not supported. A name is changed by rename_metadata_object.")
        if name not in own:
            kinds = [kind for kind, names in _PROPERTIES.items() if name in names.split()]
            raise RequestError(
                f"Property '{written}' is not assignable on a predefined item of {scope.fqn}. "
                + (f"It is for items of {', '.join(kinds)}. " if kinds else "")
                + f"Assignable properties: {', '.join(own)}."
            )
        if language:
            raise RequestError(f"A predefined item's {name} is the same in all languages. Leave language out.")
        if values.setdefault(name, value) != value:
            raise RequestError(f"{name} is given twice, with different values. Keep one.")
    return values


def _find(scope: Scope, written: str) -> PredefinedItem:
    items = predefined_items(scope.subject)
    for key in (name_key(written), name_key(written).replace("ё", "е")):
        if found := [item for item in items if name_key(item.name) == key]:
            return found[0]
    near = did_you_mean(written, [item.name for item in items])
    raise NotFoundError(
        f"Predefined item not found: {scope.fqn} has no {written}.{near} "
        f"get_metadata_details on {scope.fqn} lists them."
    )


def _parent(scope: Scope, given: Value) -> dict[str, Value]:
    parent = _find(scope, as_text("parent", given).strip())
    if _has_folders(scope) and not parent.properties.get("isFolder"):
        raise invalid("parent", given, "It is not a folder. Choose one, or set its isFolder to true.")
    return parent.properties


def _set(scope: Scope, item: dict[str, Value], values: dict[str, Value]) -> None:
    for name, given in values.items():
        item["type" if name == "valueType" else name] = None if given is None else _READERS[name](scope, name, given)
    for name in [name for name, value in item.items() if not value or (name, value) == ("accountType", "Active")]:
        del item[name]
    if (
        values.get("isFolder")
        and item.get("isFolder")
        and not (_settings(scope).get("hierarchical") and _has_folders(scope))
    ):
        scope.notes.append(f"{scope.fqn} has no folders yet. Make it hierarchical, with folders and items.")


def _settings(scope: Scope) -> dict[str, Value]:
    """An adopted owner takes them from its base."""
    base = scope.in_base(parse_fqn(scope.fqn)) if scope.subject.adopted else None
    return (effective_properties(base, None) if base else {}) | effective_properties(scope.subject, None)


def _has_folders(scope: Scope) -> bool:
    return scope.subject.kind != "ChartOfAccounts" and _settings(scope).get("hierarchyType") != "HierarchyOfItems"


def _limit(scope: Scope, name: str) -> int:
    """Zero where there is none."""
    return as_integer(_LENGTHS[name], _settings(scope).get(_LENGTHS[name]) or 0)


def _bounded(scope: Scope, name: str, given: Value) -> Value:
    text, limit = as_text(name, given), _limit(scope, name)
    if limit and len(text) > limit:
        raise invalid(
            name, given, f"It is over the {_LENGTHS[name]} of {scope.fqn}, {limit}. Shorten it, or raise that."
        )
    return text


def _code(scope: Scope, name: str, given: Value) -> Value:
    if _settings(scope).get("codeType") == "Number":
        return as_integer(name, given, 0, 10 ** min(_limit(scope, name) or 38, 38) - 1)
    return _bounded(scope, name, as_text(name, given).rstrip())


def _value_type(scope: Scope, name: str, given: Value) -> Value:

    types = sorted(as_types(scope, "type", given))
    allowed = {str(each).partition("(")[0] for each in as_list(_settings(scope).get("type"))}
    if foreign := [each for each in types if allowed.isdisjoint({each.partition("(")[0], each.partition(".")[0]})]:
        scope.notes.append(f"The type of {scope.fqn} does not list {', '.join(foreign)}. It must cover each {name}.")
    return [*types]


def _siblings(scope: Scope, name: str, given: Value) -> Value:
    """A bare name is an item of the same chart. Base and leading types may be those of another."""
    found = []
    for each in as_list(given):
        owner, _, item = as_text(name, each).strip().replace(".Predefined.", ".").rpartition(".")
        pairs = parse_fqn(owner or scope.fqn)
        if pairs[-1][0] != scope.subject.kind:
            raise invalid(name, each, "Expected the name of a predefined calculation type.")
        found.append(predefined_reference(scope, pairs, item))
    return [*dict.fromkeys(found)]


def _flags(scope: Scope, name: str, given: Value) -> Value:
    kind = upper_first(name[:-1])
    names = (as_text(name, each).strip().removeprefix(f"{scope.fqn}.{kind}.") for each in as_list(given))
    return [*dict.fromkeys(scope.declared_name([*parse_fqn(scope.fqn), (kind, each)]) for each in names)]


def _ext_dimensions(scope: Scope, name: str, given: Value) -> Value:
    settings, rows = _settings(scope), as_list(given)
    chart, most = str(settings.get("extDimensionTypes") or ""), settings.get("maxExtDimensionCount")
    if rows and not chart:
        raise RequestError(f"{scope.fqn} has no extDimensionTypes. Set it to a ChartOfCharacteristicTypes first.")
    if isinstance(most, int) and len(rows) > most:
        scope.notes.append(f"Raise the maxExtDimensionCount of {scope.fqn} from {most} to {len(rows)}.")
    found: list[Value] = []
    for each in rows:
        row = as_record(name, each, "characteristicType", "turnover extDimensionAccountingFlags")
        item = as_text("characteristicType", row["characteristicType"]).strip().removeprefix(f"{chart}.")
        read: dict[str, Value] = {
            "characteristicType": predefined_reference(scope, parse_fqn(chart), item),
            "turnover": as_flag("turnover", row.get("turnover", False)),
            "extDimensionAccountingFlags": _flags(
                scope, "extDimensionAccountingFlags", row.get("extDimensionAccountingFlags")
            ),
        }
        found.append({key: value for key, value in read.items() if value})
    return found


def _account_type(_: Scope, name: str, given: Value) -> Value:
    return as_choice(name, given, _ACCOUNT_TYPES.values(), _ACCOUNT_TYPES | {"Активный/Пассивный": "ActivePassive"})


_READERS: dict[str, Callable[[Scope, str, Value], Value]] = {
    "description": _bounded,
    "order": _bounded,
    "code": _code,
    "valueType": _value_type,
    "accountType": _account_type,
    "accountingFlags": _flags,
    "extDimensionTypes": _ext_dimensions,
    **dict.fromkeys(("base", "displaced", "leading"), _siblings),
    **dict.fromkeys(("isFolder", "offBalance", "actionPeriodIsBase"), lambda _, name, given: as_flag(name, given)),
}
