"""Reading the file that describes an object: EDT's .mdo or Designer's N.xml."""

from collections.abc import Callable
from typing import NamedTuple

from indexer.markers import Marker
from indexer.metadata.adoption import designer_adopted_properties, edt_adopted_properties
from indexer.metadata.assemble import in_canonical_order
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.model import find_property
from indexer.metadata.objects import MetadataObject, Value
from indexer.metadata.properties import read_properties
from indexer.metadata.xml import (
    Element,
    XmlError,
    check_xml,
    child,
    child_text,
    local_name,
    make_element,
    parse_xml,
    root_name,
)
from indexer.names import upper_first

_EDT_NAMESPACE = "{http://g5.1c.ru/v8/dt/metadata/mdclass}"
_EDT_LISTS = {kind.edt_tag: kind.name for kind in KINDS}
# Standard attributes have no uuid and exist undeclared, so they are a property. A dimension table has "fields".
_EDT_MEMBERS = {kind.edt_tag: kind.name for kind in MEMBER_KINDS if kind.name != "StandardAttribute"} | {
    "fields": "Field"
}
# What a dump means by lacking a property that came after its platform, where that is not EDT's default.
_IMPLIED_IN_OLD_DUMPS = {"IntegrationServiceChannel": {"Transactioned": ("transactioned", True)}}
_READ_AS_TEXT = ("document", "package")
_LONGEST_AS_TREE = 2_000_000


class XmlFacts(NamedTuple):
    root: MetadataObject | None
    markers: list[Marker]


def read_xml(text: str, visit: Callable[[Element], None] | None = None) -> XmlFacts:
    """The object that the text describes, if it is a descriptor, or a marker if it is not well-formed.

    `visit` is shown the root of any well-formed text, so that other readers need not parse it again.
    """
    if not text.lstrip("\ufeff \t\r\n"):
        return XmlFacts(None, [])
    try:
        root = _root_of(text)
        if visit is not None:
            visit(root)
        return XmlFacts(_root_object(root), [])
    except XmlError as fault:
        return XmlFacts(None, [Marker("problem", "xml-syntax", "high", fault.line, fault.column, fault.message)])


def _root_of(text: str) -> Element:
    """Of a large spreadsheet or package the root alone: it describes no object, and its names are found in the text."""
    if len(text) > _LONGEST_AS_TREE and (name := root_name(text)) in _READ_AS_TEXT:
        check_xml(text)
        return make_element(name, "", {}, ())
    return parse_xml(text)


def _root_object(root: Element) -> MetadataObject | None:
    if root.tag.startswith(_EDT_NAMESPACE):
        return _edt_object(local_name(root), root)
    if local_name(root) == "MetaDataObject" and len(root):
        return _designer_object(root[0])
    return None


def _edt_object(kind: str, element: Element) -> MetadataObject:
    child_kinds = _EDT_LISTS if kind == CONFIGURATION.name else _EDT_MEMBERS
    children, written = [], []
    for part in element:
        child_kind = child_kinds.get(part.tag) or _newer_kind(part)
        if child_kind is None:
            written.append(part)
        elif len(part):
            children.append(_edt_object(child_kind, part))
        elif name := (part.text or "").rpartition(".")[2].strip():
            children.append(MetadataObject(child_kind, name))
    adopted = child_text(element, "objectBelonging") == "Adopted"
    properties = edt_adopted_properties(kind, element, written) if adopted else read_properties(kind, written)
    return _object(kind, child_text(element, "name"), element, adopted, properties, children)


def _newer_kind(part: Element) -> str | None:
    """The kind of a child that a newer platform brought: <widgets uuid="..."> or <widgets>Widget.N</widgets>."""
    tag = part.tag
    if not tag.endswith("s"):
        return None
    if len(part):
        return upper_first(tag[:-1]) if part.get("uuid") and tag.isidentifier() else None
    word, dot, _ = (part.text or "").partition(".")
    return word if dot and word.lower() == tag[:-1].lower() and not find_property("", tag) else None


def _designer_object(element: Element) -> MetadataObject:
    kind = local_name(element)
    holder = child(element, "Properties")
    if holder is None:
        return MetadataObject(kind, (element.text or "").strip(), element.get("uuid"))
    listed = child(element, "ChildObjects")
    children = [] if listed is None else [found for found in map(_designer_object, listed) if found.name or found.uuid]
    adopted = child_text(holder, "ObjectBelonging") == "Adopted"
    properties = designer_adopted_properties(kind, holder) if adopted else read_properties(kind, holder)
    for tag, (name, value) in _IMPLIED_IN_OLD_DUMPS.get(kind, {}).items():
        if not adopted and child(holder, tag) is None:
            properties[name] = value
    return _object(kind, child_text(holder, "Name"), element, adopted, properties, children)


def _object(
    kind: str, name: str, element: Element, adopted: bool, properties: dict[str, Value], children: list[MetadataObject]
) -> MetadataObject:
    synonym, comment = properties.pop("synonym", None), properties.pop("comment", "")
    return MetadataObject(
        kind=kind,
        name=name.strip(),
        uuid=element.get("uuid"),
        synonym={code: str(text) for code, text in synonym.items()} if isinstance(synonym, dict) else {},
        comment=str(comment),
        adopted=adopted,
        properties=dict(sorted(properties.items())),
        children=in_canonical_order(kind, children),
    )
