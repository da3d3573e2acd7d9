"""A managed form as one list of items, attributes, commands and parameters."""

from collections.abc import Iterator, Mapping

from indexer.compare.form_details import Details, Key
from indexer.compare.parts import Part, flattened
from indexer.compare.wording import show_value
from indexer.metadata.bodies.form_items import family_of, item_properties
from indexer.metadata.bodies.form_model import Column, Form, FormAttribute, FormCommand, FormItem, Handler
from indexer.metadata.objects import Value


def form_part(form: Form, details: Details) -> Part:
    """An item names its parent in a property, so that one that moves to another group is still itself."""
    members = [part for item in form.items for part in _items(item, "", details)]
    members += [_attribute(attribute, details) for attribute in form.attributes]
    members += [_command(command, details) for command in form.commands]
    for each in form.parameters:
        stated: dict[str, Value] = {"type": [*each.types], "key": each.key, "comment": each.comment}
        members.append(_member("Parameter", each.name, stated | details.get(("Parameter", each.name), {})))
    own = _stated({"title": {**form.title}, **_handlers(form.handlers), **details.get(("Form", ""), {})})
    return Part("Structure", "", "form", own, members)


def _items(item: FormItem, parent: str, details: Details) -> Iterator[Part]:
    defaults = {known.name: known.default for known in item_properties(item.kind)}
    yield Part(
        family_of(item.kind),
        item.name,
        "form",
        _stated({"kind": item.kind, "parent": parent}) | _item_properties(item, details),
        # Ids alone would not do: the platform gives a new item the id of one that was just deleted.
        likeness=(item.id, item.kind, item.data_path, item.command),
        row=f"items of {parent or 'the form'}",
        summary=" ".join(filter(None, [item.kind, item.data_path or item.command, parent and f"in {parent}"])),
        default=defaults.get,
    )
    yield from _held(item, item.name, details)


def _held(item: FormItem, name: str, details: Details) -> Iterator[Part]:
    for companion in item.companions:
        yield from _held(companion, f"{name}.{companion.kind}", details)
    for child in item.children:
        yield from _items(child, name, details)


def _item_properties(item: FormItem, details: Details) -> dict[str, Value]:
    """Its menu, tooltip and the like count as its properties, since the platform makes them for every item."""
    stated: dict[str, Value] = {"title": {**item.title}, "dataPath": item.data_path, "command": item.command}
    found = _stated(stated | _handlers(item.handlers)) | item.properties
    # What is a detail of one kind of field is in the model for another, and a field may change its kind.
    for name, value in details.get(("Item", item.name), {}).items():
        found[name] = value == "true" if value in ("true", "false") else value
    for companion in item.companions:
        found |= flattened(_item_properties(companion, details), f"{companion.kind}.")
    return found


def _attribute(attribute: FormAttribute, details: Details) -> Part:
    stated: dict[str, Value] = {
        **_typed(attribute),
        "itemType": [*attribute.item_types],
        "main": attribute.main,
        "savedData": attribute.saved_data,
    }
    if table := attribute.dynamic_list:
        stated |= {"mainTable": table.main_table, "customQuery": table.custom_query}
        stated |= {"dynamicDataRead": table.dynamic_data_read, "query": table.query.text if table.query else ""}
    part = _member("Attribute", attribute.name, stated | details.get(("Attribute", attribute.name), {}))
    part.likeness = attribute.id, attribute.types
    for column in attribute.columns:
        name = f"{column.table}.{column.name}" if column.table else column.name
        key: Key = ("Column", f"{attribute.name}.{column.name}.{column.id}")
        part.children.append(_member("Column", name, _typed(column) | details.get(key, {})))
        part.children[-1].likeness = column.id, column.types
    return part


def _typed(member: FormAttribute | Column) -> dict[str, Value]:
    return {"type": [*member.types], "title": {**member.title}, "functionalOptions": [*member.functional_options]}


def _command(command: FormCommand, details: Details) -> Part:
    stated: dict[str, Value] = {
        "title": {**command.title},
        "toolTip": {**command.tool_tip},
        "shortcut": command.shortcut,
        "modifiesStoredData": command.modifies_data,
        "functionalOptions": [*command.functional_options],
    }
    stated |= _handlers(command.handlers) | details.get(("Command", command.name), {})
    return _member("Command", command.name, stated)


def _member(kind: str, name: str, stated: dict[str, Value]) -> Part:
    return Part(kind, name, "form", _stated(stated), summary=show_value(stated["type"]) if stated.get("type") else "")


def _handlers(handlers: tuple[Handler, ...]) -> dict[str, Value]:
    return {".".join(filter(None, ["handler", each.event, each.call_type])): each.procedure for each in handlers}


def _stated(values: Mapping[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in flattened(values).items() if value}
