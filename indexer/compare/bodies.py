"""Rights, XDTO packages, composition schemas, schedules and vendor support as parts."""

import hashlib
from collections import Counter
from dataclasses import fields, is_dataclass
from typing import Any

from indexer.compare.parts import Part, flattened
from indexer.metadata.bodies.composition import CompositionSchema
from indexer.metadata.bodies.rights import ObjectRights, RoleRights
from indexer.metadata.bodies.schedule import Schedule
from indexer.metadata.bodies.source import Code
from indexer.metadata.bodies.xdto import TypeName, XdtoPackage
from indexer.metadata.objects import Value
from indexer.metadata.support import Support

RIGHTS = "Rights"

# The fields of a model that hold named members, and the kind of those.
_MEMBERS = {
    "value_types": "ValueType",
    "object_types": "ObjectType",
    "properties": "Property",
    "sources": "DataSource",
    "data_sets": "DataSet",
    "members": "DataSet",
    "fields": "Field",
    "calculated_fields": "CalculatedField",
    "total_fields": "TotalField",
    "parameters": "Parameter",
    "variants": "Variant",
    "nested": "NestedSchema",
    "templates": "RestrictionTemplate",
}
_NAMING_FIELDS = ("name", "data_path")
_LEFT_TO_TEXT = frozenset({"settings", "links"})  # of a schema, whose text is compared too


def rights_part(rights: RoleRights) -> Part:
    part = _model_part(rights, RIGHTS, skipped=frozenset({"objects"}))
    part.children += [found for found in map(_object_rights, rights.objects) if found.properties]
    for each in part.walk():
        each.area = "rights"
    return part


def _object_rights(entry: ObjectRights) -> Part:
    stated: dict[str, Value] = {}
    for right in entry.rights:
        if right.allowed is not None:
            stated[right.name] = right.allowed
        for restriction in right.restrictions:
            name = f"{right.name}.restriction" + (f"({', '.join(restriction.fields)})" if restriction.fields else "")
            stated[name] = restriction.condition.text if restriction.condition else "(no condition)"
    named = (
        f"{'' if right.allowed else 'no '}{right.name}{' (restricted)' if right.restrictions else ''}"
        for right in entry.rights
        if right.allowed is not None
    )
    return Part(RIGHTS, entry.fqn, "rights", stated, summary=", ".join(named))


def package_part(package: XdtoPackage) -> Part:
    return _model_part(package, "Package")


def schema_part(schema: CompositionSchema) -> Part:
    return _model_part(schema, "Schema", skipped=_LEFT_TO_TEXT)


def schedule_part(schedule: Schedule) -> Part:
    part = _model_part(schedule, "Schedule")
    part.properties = flattened(part.properties, "schedule.")
    return part


def support_part(support: Support) -> Part | None:
    stated: dict[str, Value] = {"changesEnabled": support.changes_enabled}
    for vendor in support.vendors:
        counts = ", ".join(f"{count} {rule}" for rule, count in sorted(Counter(vendor.rules.values()).items()))
        digest = hashlib.sha256(repr(sorted(vendor.rules.items())).encode()).hexdigest()[:8]
        stated[vendor.name] = {"release": vendor.release, "provider": vendor.provider, "rules": f"{counts} #{digest}"}
    return Part("Support", "", properties=flattened(stated, "support.")) if support.vendors else None


def _model_part(model: Any, kind: str, name: str = "", skipped: frozenset[str] = frozenset()) -> Part:
    stated: dict[str, Value] = {}
    children = []
    for field in fields(model):
        value = getattr(model, field.name)
        if not field.compare or field.name in skipped or field.name in _NAMING_FIELDS:
            continue
        if field.name in _MEMBERS:
            children += [_model_part(each, _MEMBERS[field.name], _name_of(each), skipped) for each in value]
        elif (plain := _plain(value)) or plain is False:
            stated[_camel_case(field.name)] = plain
    return Part(kind, name, "file", flattened(stated), children, row=kind if kind == "Property" else "")


def _name_of(member: Any) -> str:
    return next(filter(None, (getattr(member, name, "") for name in _NAMING_FIELDS)), "(unnamed)")


def _plain(value: Any) -> Value:
    if isinstance(value, Code):
        return value.text
    if isinstance(value, TypeName):
        return f"{{{value.namespace}}}{value.name}"
    if is_dataclass(value):
        pairs = ((field.name, _plain(getattr(value, field.name))) for field in fields(value) if field.compare)
        return {_camel_case(name): plain for name, plain in pairs if plain}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    plain: Value = value
    return plain


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
