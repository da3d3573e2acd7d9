"""Uses of metadata in the file that describes an object, and in Designer's side files of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.metadata.kinds import CONFIGURATION, find_kind, find_member_kind
from indexer.metadata.values import read_type
from indexer.metadata.xml import Element, child, child_text, local_name
from indexer.names import fold
from indexer.references.data_paths import chosen_by, names_in, tables_of
from indexer.references.handlers import descriptor_handlers
from indexer.references.notation import NAMESPACE, OWNER, Detail, ReferenceKind, Step, path_steps, rows
from indexer.references.shapes import named_by_shape
from indexer.references.xml_text import XmlText
from indexer.uses import Use

# By the kind of the object and its property, or by the property alone.
_KINDS: dict[str, ReferenceKind] = {
    "Subsystem.content": "subsystem",
    "ExchangePlan.content": "exchange-plan",
    "FunctionalOption.content": "functional-option",
    "CommonAttribute.content": "common-attribute",
    "EventSubscription.source": "subscription",
    "Document.registerRecords": "register-records",
    "handler": "handler",
    "methodName": "handler",
    "xdtoPackages": "xdto",
    **dict.fromkeys(("internalInfo", "parentSubsystem", "parentDataSource", "parentCube"), "declaration"),
    **dict.fromkeys(("ExternalDataSource.tables", "ExternalDataSource.cubes", "Cube.dimensionTables"), "declaration"),
}
_PROPERTIES = {"XDTOPackages": "xdtoPackages", "typeExtension": "type"}
_SIDE_FILES = {"PredefinedData": ("Catalog", "predefined"), "ExchangePlanContent": ("ExchangePlan", "content")}
SIDE_FILE_ROOTS = frozenset(_SIDE_FILES)
_PREDEFINED_ITEMS = ("items", "content", "childItems", "{*}Item")
_W3 = "http://www.w3.org/"


class _Holder(NamedTuple):
    """The object or the member that an element describes."""

    kind: str
    path: str  # from the file's object: TabularSection.Goods.Attribute.Price
    receiver: str  # for its members
    properties: Element


def descriptor_uses(xml: XmlText) -> Iterator[Use]:
    reader = _Reader(xml)
    yield from reader.declarations
    yield from descriptor_handlers(xml)
    yield from named_by_shape(xml, reader.describe, reader.taken)
    yield from reader.choice_parameters()
    yield from reader.namespaces()


class _Reader:
    def __init__(self, xml: XmlText) -> None:
        self._xml = xml
        self._holders: dict[Element, _Holder] = {}
        self.declarations: list[Use] = []
        self.taken: set[Element] = set()
        root, name = xml.root, local_name(xml.root)
        self._side_file = _SIDE_FILES.get(name)
        if name == "PredefinedData":
            self._predefined(root)
        elif name == "MetaDataObject":
            for element in list(root)[:1]:
                self._declare(element, local_name(element), None)
        elif not self._side_file:
            self._declare(root, name, None)

    def describe(self, element: Element, suggested: Detail) -> Detail:
        holder, name = self._property_of(element)
        kind = holder.kind if holder else self._side_file[0] if self._side_file else ""
        words = (element.text or "").strip().split(".")
        member = words[-1] if len(words) > 3 and words[-2] != "TabularSection" and suggested.kind == "property" else ""
        if name == "predefined" and (item := next(element.iterancestors(*_PREDEFINED_ITEMS), None)) is not None:
            member = child_text(item, "name") or child_text(item, "Name")
        place = " - ".join(filter(None, (holder and holder.path, _label(name), member)))
        return Detail(_KINDS.get(f"{kind}.{name}") or _KINDS.get(name) or suggested.kind, place)

    def choice_parameters(self) -> Iterator[Use]:
        """Filter.Owner names a field of what the attribute chooses."""
        for element, written in chosen_by(self._xml):
            holder, _ = self._property_of(element)
            if holder and holder.path:
                types = read_type(next(holder.properties.iterchildren("type", "{*}Type"), None))
                steps = path_steps(table.then(names_in(written.text)[1:]) for table in tables_of(types))
                yield from rows(steps, written.position, "data-path", self.describe(element, Detail("value")).place)

    def namespaces(self) -> Iterator[Use]:
        for element in self._xml.root.iter("nsUri", "{*}XDTOValueType", "{*}XDTOReturningValueType"):
            text = element.text or ""
            uri = text if element.tag == "nsUri" else element.nsmap.get(text.partition(":")[0])
            if uri and not uri.startswith(_W3):
                holder, _ = self._property_of(element)
                position = self._xml.content(element).position
                yield from rows([Step(0, uri, "text", NAMESPACE)], position, "xdto", holder.path if holder else "")

    def _property_of(self, element: Element) -> tuple[_Holder | None, str]:
        below, current = element, element
        while (above := current.getparent()) is not None:
            if holder := self._holders.get(above):
                tag = local_name(below if current.tag == "extension" else current)
                return holder, _PROPERTIES.get(tag) or tag[0].lower() + tag[1:].removesuffix("Extension")
            below, current = current, above
        return None, self._side_file[1] if self._side_file else ""

    def _declare(self, element: Element, kind: str, owner: _Holder | None) -> None:
        designer = child(element, "Properties")
        properties = element if designer is None else designer
        named = child(properties, "name" if designer is None else "Name")
        name = "" if named is None else (named.text or "").strip()
        receiver = OWNER if owner is None else kind if owner.kind == CONFIGURATION.name else f"{owner.receiver}.{kind}"
        path = "" if owner is None else f"{owner.path}.{kind}.{name}".removeprefix(".")
        holder = _Holder(kind, path, f"{receiver}.{fold(name)}" if owner else OWNER, properties)
        self._holders[element] = self._holders[properties] = holder
        is_adopted = child_text(properties, "objectBelonging" if designer is None else "ObjectBelonging") == "Adopted"
        if named is not None:
            self._name(named, receiver, "adoption" if is_adopted else "declaration")
        parts = element if designer is None else child(element, "ChildObjects")
        for part in () if parts is None else parts:
            tag = local_name(part)
            found = find_kind(tag) if kind == CONFIGURATION.name else find_member_kind(tag)
            if tag == "predefined" and len(part):
                self._predefined(part)
            elif found and part.get("uuid") and len(part):
                self._declare(part, found.name, holder)
            elif found and not len(part) and (designer is not None or tag == found.edt_tag):
                self._listed(part, found.name, found.edt_tag, holder)

    def _listed(self, element: Element, kind: str, edt_tag: str, owner: _Holder) -> None:
        is_top = owner.kind == CONFIGURATION.name
        if "." in (element.text or ""):
            if not is_top:
                return  # a full name, which its shape gives away
            self.taken.add(element)
        # EDT describes a language, a form or a template in its owner's file, and Designer only lists it there.
        is_listing = kind == "Subsystem" or (is_top and kind != "Language")
        place = f"{_label(edt_tag)} - {edt_tag}" if is_listing else ""
        self._name(element, kind if is_top else f"{OWNER}.{kind}", "listing" if is_listing else "declaration", place)

    def _predefined(self, holder: Element) -> None:
        for item in holder.iter(*_PREDEFINED_ITEMS):
            for named in item.iterchildren("name", "{*}Name"):
                self._name(named, f"{OWNER}.Predefined", "declaration")

    def _name(self, element: Element, receiver: str, kind: ReferenceKind, place: str = "") -> None:
        for name in names_in(element.text or "")[-1:]:
            step = Step(name.start, name.text, "text", receiver)
            self.declarations += rows([step], self._xml.content(element).position, kind, place)


def _label(name: str) -> str:
    """inputByString is Input by string."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name).capitalize()
