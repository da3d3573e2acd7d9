"""The structure of a data composition schema."""

from collections.abc import Iterable, Iterator

from api.markdown import inline
from api.tools.details.document import Document
from api.tools.details.style import Style, plain, some
from indexer.metadata.bodies.composition import CompositionSchema, DataSet, Variant
from indexer.metadata.bodies.composition_settings import Setting, Settings
from indexer.metadata.bodies.source import Code


def schema_document(fqn: str, schema: CompositionSchema, style: Style) -> Document:
    document = Document(f"Data Composition Schema: {inline(fqn)}", 1)
    _add_schema(document, schema, style, 2)
    return document


def _add_schema(document: Document, schema: CompositionSchema, style: Style, level: int) -> None:
    document.section(level, "Data sources", ("Name", "Type"), [(each.name, each.type) for each in schema.sources])
    if schema.data_sets:
        document.heading(level, "Data sets", len(schema.data_sets))
    for data_set in schema.data_sets:
        _add_data_set(document, data_set, style, level + 1)
    links = [
        (
            each.source,
            _text(each.source_expression),
            each.destination,
            _text(each.destination_expression),
            each.parameter,
        )
        for each in schema.links
    ]
    document.section(level, "Data set links", ("Source", "Expression", "Destination", "Expression", "Parameter"), links)
    calculated = [(each.data_path, _text(each.expression), style.text(each.title)) for each in schema.calculated_fields]
    document.section(level, "Calculated fields", ("Data path", "Expression", "Title"), calculated)
    totals = [(each.data_path, _text(each.expression), ", ".join(each.groups)) for each in schema.total_fields]
    document.section(level, "Total fields", ("Data path", "Expression", "Groups"), totals)
    parameters = [
        (
            *(each.name, style.text(each.title), some(each.types), plain([*each.values])),
            *(each.use, _text(each.expression), each.restricted),
        )
        for each in schema.parameters
    ]
    headers = ("Name", "Title", "Value type", "Value", "Use", "Expression", "Hidden")
    document.section(level, "Parameters", headers, parameters)
    _add_variants(document, schema.variants, style, level)
    for nested in schema.nested:
        document.heading(level, f"Nested schema: {nested.name}")
        _add_schema(document, nested, style, level + 1)


def _add_data_set(document: Document, data_set: DataSet, style: Style, level: int) -> None:
    document.heading(level, f"{data_set.name} ({data_set.kind.lower()})")
    if data_set.object_name:
        document.paragraph(f"**Object:** {inline(data_set.object_name)}")
    if data_set.query:
        document.code(data_set.query.text)
    rows = [
        (
            *(each.data_path, each.field if each.kind != "Folder" else "(folder)", style.text(each.title)),
            some(each.types),
            ", ".join(name if value == "true" else f"{name}: {value}" for name, value in each.role.items()),
        )
        for each in data_set.fields
    ]
    document.table(("Data path", "Field", "Title", "Type", "Role"), rows)
    for member in data_set.members:
        _add_data_set(document, member, style, level + 1)


def _add_variants(document: Document, variants: tuple[Variant, ...], style: Style, level: int) -> None:
    document.section(level, "Variants", ("Name", "Title"), [(each.name, style.text(each.title)) for each in variants])
    for variant in variants if style.full else variants[:1]:
        if variant.settings and (outline := list(_settings(variant.settings, style, 0))):
            document.heading(level + 1, f"Settings of {variant.name}")
            document.lines(outline)
    if len(variants) > 1 and not style.full:
        document.paragraph("Pass full=true for the settings of the other variants.")


def _settings(settings: Settings, style: Style, depth: int) -> Iterator[str]:
    lists = {
        "Parameters": settings.parameters,
        "Selection": settings.selection,
        "Filter": settings.filter,
        "Order": settings.order,
    }
    for name, entries in lists.items():
        # Nearly every grouping has an automatic selection and order, which say nothing.
        if any(not entry.kind.endswith("Auto") for entry in entries):
            yield f"{'  ' * depth}- {name}"
            yield from _entries(entries, style, depth + 1)
    for part in settings.structure:
        fields = ", ".join(_entry(field, style) for field in part.group_fields)
        if not fields and part.kind in ("Group", "Row", "Column"):
            fields = "detail records"
        text = " ".join(filter(None, [part.kind, part.name])) + (f": {fields}" if fields else "")
        yield f"{'  ' * depth}- {inline(text)}{'' if part.used else ' [not used]'}"
        yield from _settings(part, style, depth + 1)


def _entries(entries: Iterable[Setting], style: Style, depth: int) -> Iterator[str]:
    for entry in entries:
        yield f"{'  ' * depth}- {inline(_entry(entry, style))}"
        yield from _entries(entry.children, style, depth + 1)


def _entry(entry: Setting, style: Style) -> str:
    title = style.text(entry.title)
    mode = entry.mode.removesuffix("Group").upper() if entry.kind == "FilterItemGroup" else entry.mode
    words = [
        entry.field
        or ("(auto)" if entry.kind.endswith("Auto") else "(folder)" if entry.kind.endswith("Folder") else ""),
        "" if mode == "Items" else mode or ("=" if entry.values else ""),
        plain([*entry.values]),
        title and f'"{title}"',
        "" if entry.used else "[not used]",
    ]
    return " ".join(filter(None, words))


def _text(code: Code | None) -> str:
    return code.text if code else ""
