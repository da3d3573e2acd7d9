"""Reading an XDTO package: EDT's Package.xdto or Designer's Package.bin, which have one schema."""

from dataclasses import dataclass
from typing import NamedTuple

from indexer.metadata.bodies.source import Sourced, integer, line_of, root_of
from indexer.metadata.xml import Element, child, children, xsi_type

XML_SCHEMA = "http://www.w3.org/2001/XMLSchema"
_NOT_FACETS = frozenset({"name", "base", "variety", "itemType", "memberTypes"})


class TypeName(NamedTuple):
    """A name with its prefix resolved, because each file chooses its own prefixes."""

    namespace: str
    name: str


@dataclass(frozen=True, slots=True)
class ValueType(Sourced):
    name: str  # empty for a type defined inside a property or another type
    base: TypeName | None
    item_type: TypeName | None  # of a list
    member_types: tuple[TypeName, ...]  # of a union
    inner_types: tuple["ValueType", ...]  # the unnamed items or members
    facets: dict[str, str]  # maxLength, totalDigits...
    patterns: tuple[str, ...]
    enumeration: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class XdtoProperty(Sourced):
    name: str
    type: "TypeName | ValueType | ObjectType | None"
    ref: TypeName | None  # the package's property that this one stands for
    lower_bound: int
    upper_bound: int  # -1 for no limit
    nillable: bool
    form: str  # Element, Attribute or Text
    default: str | None
    fixed: bool


@dataclass(frozen=True, slots=True)
class ObjectType(Sourced):
    name: str  # empty for a type defined inside a property
    base: TypeName | None
    abstract: bool
    open: bool
    mixed: bool
    properties: tuple[XdtoProperty, ...]


@dataclass(frozen=True, slots=True)
class XdtoPackage:
    namespace: str
    imports: tuple[str, ...]
    value_types: tuple[ValueType, ...]
    object_types: tuple[ObjectType, ...]
    properties: tuple[XdtoProperty, ...]


def read_xdto(text: str) -> XdtoPackage:
    """Raises XmlError for text that is no package."""
    root = root_of(text, "package")
    return XdtoPackage(
        namespace=root.get("targetNamespace", ""),
        imports=tuple(entry.get("namespace", "") for entry in children(root, "import")),
        value_types=tuple(map(_value_type, children(root, "valueType"))),
        object_types=tuple(map(_object_type, children(root, "objectType"))),
        properties=tuple(map(_property, children(root, "property"))),
    )


def _value_type(element: Element) -> ValueType:
    facets = {str(name): str(value) for name, value in element.items() if not str(name).startswith("{")}
    return ValueType(
        name=element.get("name", ""),
        base=_named_in(element, "base"),
        item_type=_named_in(element, "itemType"),
        member_types=tuple(_resolved(element, name) for name in element.get("memberTypes", "").split()),
        inner_types=tuple(map(_value_type, children(element, "typeDef"))),
        facets={name: facets[name] for name in sorted(facets.keys() - _NOT_FACETS)},
        patterns=tuple(entry.text or "" for entry in children(element, "pattern")),
        enumeration=tuple(entry.text or "" for entry in children(element, "enumeration")),
        line=line_of(element),
    )


def _object_type(element: Element) -> ObjectType:
    return ObjectType(
        name=element.get("name", ""),
        base=_named_in(element, "base"),
        abstract=element.get("abstract") == "true",
        open=element.get("open") == "true",
        mixed=element.get("mixed") == "true",
        properties=tuple(map(_property, children(element, "property"))),
        line=line_of(element),
    )


def _property(element: Element) -> XdtoProperty:
    ref = _named_in(element, "ref")
    return XdtoProperty(
        name=element.get("name") or (ref.name if ref else ""),
        type=_type_of(element),
        ref=ref,
        lower_bound=integer(element.get("lowerBound", "1")),
        upper_bound=integer(element.get("upperBound", "1")),
        nillable=element.get("nillable") == "true",
        form=element.get("form", "Element"),
        default=element.get("default"),
        fixed=element.get("fixed") == "true",
        line=line_of(element),
    )


def _type_of(element: Element) -> TypeName | ValueType | ObjectType | None:
    inline = child(element, "typeDef")
    if inline is None:
        return _named_in(element, "type")
    return _object_type(inline) if xsi_type(inline) == "ObjectType" else _value_type(inline)


def _named_in(element: Element, attribute: str) -> TypeName | None:
    written = element.get(attribute)
    return _resolved(element, written) if written else None


def _resolved(element: Element, written: str) -> TypeName:
    if written.startswith("{"):
        namespace, _, name = written[1:].rpartition("}")
        return TypeName(namespace, name)
    prefix, _, name = written.rpartition(":")
    return TypeName(element.nsmap.get(prefix or None) or prefix, name)
