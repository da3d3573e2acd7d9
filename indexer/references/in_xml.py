"""Uses of names in an XML file or a help page. What a file is, its root tells."""

import re
from collections.abc import Callable, Iterable, Iterator

from indexer.bsl.lines import Lines
from indexer.metadata.xml import Element, child_text, local_name
from indexer.query.scopes import metadata_origin
from indexer.references.data_paths import names_in
from indexer.references.full_names import full_name_steps
from indexer.references.handlers import form_handlers
from indexer.references.in_descriptors import SIDE_FILE_ROOTS, descriptor_uses
from indexer.references.in_forms import form_uses, side_file_uses
from indexer.references.in_rights import rights_uses
from indexer.references.in_schemas import schema_uses
from indexer.references.notation import NAMESPACE, Detail, ReferenceKind, Step, path_steps, rows
from indexer.references.shapes import named_by_shape
from indexer.references.xml_text import XmlText
from indexer.uses import Use

_LINK = re.compile(r'(?:href|src)="(?:v8help://[\w.]++/)?(\w++(?:\.\w++)++)["/#]')
_NAVIGATION = re.compile(r"e1cib/(?:list|data|command|app)/(\w++(?:\.\w++)++)")
# Files that may run to megabytes and name one kind in one way, so that their elements need no walk.
_IN_BULK: dict[str, tuple[ReferenceKind, dict[str, re.Pattern[str]]]] = {
    "document": (
        "property",
        {
            "StyleItem": re.compile(r'style:(?<=[>"]style:)(\w++)[<"]'),
            "PaletteColor": re.compile(r'pal:(?<=[>"]pal:)(\w++)[<"]'),
            "CommonPicture": re.compile(r'ref="v8ui:(\w++)"'),
        },
    ),
    "package": ("xdto", {NAMESPACE: re.compile(r'<import namespace="([^"]++)"')}),
}


def uses_in_xml(text: str, root: Element) -> list[Use]:
    name = local_name(root)
    if name in _IN_BULK:
        kind, patterns = _IN_BULK[name]
        found = ((match, receiver) for receiver, pattern in patterns.items() for match in pattern.finditer(text))
        steps = [Step(match.start(1), match[1], "text", receiver) for match, receiver in found]
        return rows(steps, Lines(text).position, kind)
    read = descriptor_uses if "/mdclass}" in root.tag else _READERS.get(name, _any_uses)
    xml = XmlText(text, root)
    uses = list(read(xml))
    taken = {(use.line, use.column) for use in uses} if "e1cib/" in text else None
    return uses if taken is None else uses + [use for use in _navigation_links(xml) if use[1:3] not in taken]


def uses_in_help(text: str) -> list[Use]:
    steps = [step for link in _LINK.finditer(text) for step in full_name_steps(link[1], link.start(1))]
    return rows(steps, Lines(text).position, "help")


def _navigation_links(xml: XmlText) -> list[Use]:
    """A title may hold one amid its prose."""
    steps = [step for link in _NAVIGATION.finditer(xml.text) for step in full_name_steps(link[1], link.start(1))]
    return rows(steps, xml.lines.position, "string")


def _any_uses(xml: XmlText) -> Iterator[Use]:
    return named_by_shape(xml, lambda _, suggested: suggested)


def _interface_uses(xml: XmlText) -> Iterator[Use]:
    return named_by_shape(xml, lambda *_: Detail("command-interface"))


def _route_map_uses(xml: XmlText) -> Iterator[Use]:
    yield from form_handlers(xml)
    yield from _any_uses(xml)


def _index_uses(xml: XmlText) -> Iterator[Use]:
    yield from _any_uses(xml)
    for index in xml.root:
        words = (child_text(index, "table") or child_text(index, "Table")).replace(".TabularSection.", ".")
        table = metadata_origin(names_in(words))
        for field in index.iter("path", "{*}Field") if table else ():
            steps = path_steps([table.unwritten().then(names_in(field.text or ""))] if table else [])
            yield from rows(steps, xml.content(field).position, "data-path", "Additional indexes")


_READERS: dict[str, Callable[[XmlText], Iterable[Use]]] = {
    **dict.fromkeys(("MetaDataObject", *SIDE_FILE_ROOTS), descriptor_uses),
    **dict.fromkeys(("DataCompositionSchema", "dataCompositionSchema"), schema_uses),
    **dict.fromkeys(("Settings", "ConditionalAppearance"), side_file_uses),
    **dict.fromkeys(("CommandInterface", "HomePageWorkArea"), _interface_uses),
    "Form": form_uses,
    "Rights": rights_uses,
    "GraphicalSchema": _route_map_uses,
    "AdditionalIndexes": _index_uses,
}
