"""The structure of a managed form."""

from collections.abc import Iterable, Iterator

from api.markdown import inline
from api.tools.details.document import Document
from api.tools.details.objects import add_all_properties, add_modules
from api.tools.details.style import Style, plain, some
from indexer.metadata.bodies.form_model import Form, FormAttribute, FormCommand, FormItem, Handler
from indexer.navigation.details import Details

# Without `full`, an item tells what it does and not how it looks.
_KEY_PROPERTIES = ("visible", "enabled", "readOnly", "group", "behavior", "defaultButton", "passwordMode")


def form_document(details: Details, form: Form, style: Style) -> Document:
    document = Document(f"Form Structure: {inline(details.fqn)}", 1)
    names = {"Synonym": style.text(details.object.synonym), "Title": style.text(form.title)}
    document.lines(f"- **{name}:** {inline(text)}" for name, text in names.items() if text)
    if style.full:
        add_all_properties(document, details, style, 2)
    add_modules(document, details, 2)
    outline = list(_outline(form.items, style, 0))
    document.heading(2, "Items", len(outline))
    document.lines(outline)
    _add_attributes(document, form.attributes, style)
    document.heading(2, "Commands", len(form.commands))
    document.table(
        ("Name", "Title", "Action", "Shortcut", "Modifies data"), (_command(each, style) for each in form.commands)
    )
    parameters = [(each.name, some(each.types), each.key, each.comment) for each in form.parameters]
    document.section(2, "Parameters", ("Name", "Type", "Key", "Comment"), parameters)
    handlers = [("(form)", handler) for handler in form.handlers]
    handlers += [(item.name, handler) for item in form.walk() for handler in item.handlers]
    document.heading(2, "Event handlers", len(handlers))
    document.table(("Element", "Event", "Handler"), ((name, each.event, _procedure(each)) for name, each in handlers))
    for attribute in form.attributes:
        _add_dynamic_list(document, attribute, style)
    return document


def _outline(items: Iterable[FormItem], style: Style, depth: int) -> Iterator[str]:
    for item in items:
        facts = {"id": str(item.id), "title": style.text(item.title), "dataPath": item.data_path}
        facts["command"] = item.command
        facts |= {
            name: str(value).lower() if isinstance(value, bool) else plain(value)
            for name, value in item.properties.items()
            if style.full or name in _KEY_PROPERTIES
        }
        told = ", ".join(f"{name}: {text}" for name, text in facts.items() if text)
        yield f"{'  ' * depth}- {inline(item.name)} ({inline(item.kind)}, {inline(told)})"
        companions = [each for each in item.companions if style.full or _is_customised(each)]
        yield from _outline([*companions, *item.children], style, depth + 1)


def _is_customised(companion: FormItem) -> bool:
    return any(item.children or item.handlers or item.title for item in companion.walk())


def _add_attributes(document: Document, attributes: tuple[FormAttribute, ...], style: Style) -> None:
    document.heading(2, "Attributes", len(attributes))
    document.table(
        ("Name", "Synonym", "Type", "Main", "SavedData"),
        ((each.name, style.text(each.title), _type(each), each.main, each.saved_data) for each in attributes),
    )
    columns = [
        (column.table or attribute.name, column.name, style.text(column.title), some(column.types))
        for attribute in attributes
        for column in attribute.columns
    ]
    document.section(2, "Attribute columns", ("Attribute", "Name", "Synonym", "Type"), columns)


def _type(attribute: FormAttribute) -> str:
    return some(attribute.types) + (f" of {some(attribute.item_types)}" if attribute.item_types else "")


def _add_dynamic_list(document: Document, attribute: FormAttribute, style: Style) -> None:
    source = attribute.dynamic_list
    if source is None:
        return
    document.heading(2, f"Dynamic list: {attribute.name}")
    document.table(
        ("Main table", "Custom query", "Dynamic data read"),
        [(source.main_table, source.custom_query, source.dynamic_data_read)],
    )
    if source.query and (source.custom_query or style.full):
        document.code(source.query.text)


def _command(command: FormCommand, style: Style) -> tuple[object, ...]:
    actions = ", ".join(map(_procedure, command.handlers))
    return command.name, style.text(command.title), actions, command.shortcut, command.modifies_data


def _procedure(handler: Handler) -> str:
    return f"{handler.procedure} ({handler.call_type})" if handler.call_type else handler.procedure
