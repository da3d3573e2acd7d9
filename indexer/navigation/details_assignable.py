"""The properties that an object or a form's member has, each with its shape, its value and its choices."""

from typing import NamedTuple

from indexer.errors import RequestError
from indexer.metadata.bodies.form_items import ItemProperty, family_of, item_properties
from indexer.metadata.bodies.form_model import Column, FormAttribute, FormCommand, FormItem, FormParameter
from indexer.metadata.model import properties_of
from indexer.metadata.model_properties import Shape
from indexer.metadata.objects import MetadataObject, Value
from indexer.navigation.details import Details, is_only_named


class Assignable(NamedTuple):
    name: str
    shape: Shape
    value: Value
    choices: tuple[str, ...] = ()


def assignable_properties(details: Details) -> list[Assignable]:
    if details.part is None:
        return _of_object(details.chain)
    match details.part.element:
        case FormItem() as item:
            return _of_item(item)
        case FormAttribute() as attribute:
            return _of_attribute(attribute)
        case Column() as column:
            return _of_field(column)
        case FormCommand() as command:
            return [
                Assignable("title", "translations", {**command.title}),
                Assignable("toolTip", "translations", {**command.tool_tip}),
                Assignable("shortcut", "text", command.shortcut),
                Assignable("modifiesStoredData", "flag", command.modifies_data),
                Assignable("functionalOptions", "names", [*command.functional_options]),
            ]
        case FormParameter() as parameter:
            return [
                Assignable("valueType", "type", [*parameter.types]),
                Assignable("keyParameter", "flag", parameter.key),
                Assignable("comment", "text", parameter.comment),
            ]
    raise RequestError(f"{details.part.fqn} has no table of assignable properties. Ask for it without assignable.")


def owner_kinds(chain: list[MetadataObject]) -> str | None:
    """What the model's tables need to know of the last object's ancestors."""
    return ".".join(owner.kind for owner in chain[:-1]) or None


def _of_object(chain: list[MetadataObject]) -> list[Assignable]:
    obj = chain[-1]
    found = [Assignable("synonym", "translations", {**obj.synonym}), Assignable("comment", "text", obj.comment)]
    for known in properties_of(obj.kind, owner_kinds(chain)):
        # What an adopted object does not state is its base's, not the default.
        value = obj.properties.get(known.name, None if obj.adopted or is_only_named(obj) else known.default)
        if known.shape != "predefined":
            found.append(Assignable(known.name, known.shape, value, known.choices))
    return found


def _of_item(item: FormItem) -> list[Assignable]:
    found = [Assignable("title", "translations", {**item.title})]
    if family_of(item.kind) in ("Field", "Table"):
        found.append(Assignable("dataPath", "text", item.data_path))
    if item.kind == "Button":
        found.append(Assignable("commandName", "name", item.command))
    return found + [
        Assignable(known.name, _shape(known), item.properties.get(known.name, known.default), known.choices)
        for known in item_properties(item.kind)
    ]


def _shape(known: ItemProperty) -> Shape:
    return "choice" if known.choices else "number" if type(known.default) is int else "flag"


def _of_field(field: FormAttribute | Column) -> list[Assignable]:
    return [
        Assignable("title", "translations", {**field.title}),
        Assignable("valueType", "type", [*field.types]),
        Assignable("functionalOptions", "names", [*field.functional_options]),
    ]


def _of_attribute(attribute: FormAttribute) -> list[Assignable]:
    found = _of_field(attribute)
    found += [Assignable("main", "flag", attribute.main), Assignable("savedData", "flag", attribute.saved_data)]
    if source := attribute.dynamic_list:
        found += [
            Assignable("mainTable", "name", source.main_table),
            Assignable("customQuery", "flag", source.custom_query),
            Assignable("dynamicDataRead", "flag", source.dynamic_data_read),
            Assignable("queryText", "text", source.query.text if source.query else ""),
        ]
    return found
