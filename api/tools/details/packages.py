"""The content of an XDTO package, and one of its types alone."""

from collections.abc import Iterable, Iterator

from api.markdown import inline
from api.tools.details.document import Document
from api.tools.details.style import Style
from indexer.metadata.bodies.xdto import XML_SCHEMA, ObjectType, TypeName, ValueType, XdtoPackage, XdtoProperty

_MOST_EXPANDED_TYPES = 40
_PROPERTY_HEADERS = ("Property", "Type", "Occurs", "Nillable", "Form", "Default")


def add_package(document: Document, fqn: str, package: XdtoPackage, style: Style) -> None:
    own = package.namespace
    document.heading(2, "XDTO content")
    if package.imports:
        document.heading(3, "Imports", len(package.imports))
        document.lines(f"- {inline(namespace)}" for namespace in package.imports)
    document.section(3, "Package properties", _PROPERTY_HEADERS, list(_rows(package.properties, own)))
    if style.full or len(package.object_types) + len(package.value_types) <= _MOST_EXPANDED_TYPES:
        if package.object_types:
            document.heading(3, "Object types", len(package.object_types))
        for each in package.object_types:
            document.heading(4, each.name)
            _add_object_type(document, each, own)
        values = [(each.name, _value_type(each, own)) for each in package.value_types]
        document.section(3, "Value types", ("Name", "Definition"), values)
        return
    document.paragraph(
        f"Ask for {inline(fqn)}.ObjectType.Name or .ValueType.Name to see one type, or pass full=true to see them all."
    )
    rows = [(each.name, _name(each.base, own), len(each.properties)) for each in package.object_types]
    document.section(3, "Object types", ("Name", "Base", "Properties"), rows)
    document.section(3, "Value types", ("Name", "Base"), [(t.name, _name(t.base, own)) for t in package.value_types])


def type_document(fqn: str, found: ObjectType | ValueType, namespace: str) -> Document:
    document = Document(f"XDTO type: {inline(fqn)}", 2)
    document.paragraph(f"**Namespace:** {inline(namespace)}")
    if isinstance(found, ObjectType):
        _add_object_type(document, found, namespace)
    else:
        document.paragraph(inline(_value_type(found, namespace)))
    return document


def _add_object_type(document: Document, found: ObjectType, own: str) -> None:
    if traits := _traits(found, own):
        document.paragraph(f"Traits: {inline(traits)}")
    document.table(_PROPERTY_HEADERS, _rows(found.properties, own))


def _traits(found: ObjectType, own: str) -> str:
    flags = {f"extends {_name(found.base, own)}": found.base, "abstract": found.abstract, "open": found.open}
    return ", ".join(word for word, is_so in (flags | {"mixed": found.mixed}).items() if is_so)


def _rows(properties: Iterable[XdtoProperty], own: str, path: str = "") -> Iterator[tuple[str, ...]]:
    for each in properties:
        occurs = f"{each.lower_bound}..{'n' if each.upper_bound < 0 else each.upper_bound}"
        default = "" if each.default is None else f'"{each.default}"{" (fixed)" if each.fixed else ""}'
        yield path + each.name, _type(each, own), occurs, str(each.nillable).lower(), each.form, default
        if isinstance(each.type, ObjectType):
            yield from _rows(each.type.properties, own, f"{path}{each.name}.")


def _type(found: XdtoProperty, own: str) -> str:
    if isinstance(found.type, ObjectType):
        return ", ".join(filter(None, ["unnamed object", _traits(found.type, own)]))
    if isinstance(found.type, ValueType):
        return _value_type(found.type, own)
    return f"as the property {_name(found.ref, own)}" if found.ref else _name(found.type, own)


def _value_type(found: ValueType, own: str) -> str:
    members = [_name(each, own) for each in found.member_types] + [
        f"({_value_type(t, own)})" for t in found.inner_types
    ]
    parts = [
        _name(found.base, own),
        f"list of {_name(found.item_type, own)}" if found.item_type else "",
        f"made of {', '.join(members)}" if members else "",
        *(f"{name}: {value}" for name, value in found.facets.items()),
        *(f"pattern: {pattern}" for pattern in found.patterns),
        f"one of: {', '.join(found.enumeration)}" if found.enumeration else "",
    ]
    return "; ".join(filter(None, parts))


def _name(name: TypeName | None, own: str) -> str:
    if name is None:
        return ""
    return {own: "", XML_SCHEMA: "xs:"}.get(name.namespace, f"{{{name.namespace}}}") + name.name
