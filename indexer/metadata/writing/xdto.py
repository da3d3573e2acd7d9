"""Changing an XDTO package's content by splicing, as the platform would have written it."""

import itertools
import re
from collections.abc import Iterator, Sequence

from indexer.errors import RequestError
from indexer.metadata.bodies.xdto import XML_SCHEMA, TypeName
from indexer.metadata.writing.nodes import DESIGNER, EDT_TEMPLATE, node, render
from indexer.metadata.writing.splicing import Span, XmlDocument

_CHILD_ORDER = ("import", "typeDef", "enumeration", "pattern", "property", "valueType", "objectType")
_ATTRIBUTE_ORDER = """xsi:type name ref type base open abstract mixed ordered sequenced lowerBound upperBound nillable
    fixed default form localName variety itemType memberTypes length minLength maxLength whiteSpace minInclusive
    minExclusive maxInclusive maxExclusive totalDigits fractionDigits""".split()  # noqa: SIM905
_NAMING = ("type", "base", "itemType", "ref", "memberTypes", "xsi:type")
_OWN_PREFIX = re.compile(r"xmlns:(d\d+p\d+)")


def new_package(namespace: str, is_designer: bool) -> bytes:
    """Neither format writes a declaration before it."""
    attributes = {
        "xmlns": "http://v8.1c.ru/8.1/xdto",
        "xmlns:xs": XML_SCHEMA,
        "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
        "targetNamespace": namespace,
    }
    return render(node("package", None, attributes), DESIGNER, "").encode("utf-8-sig" if is_designer else "utf-8")


class PackageFile:
    def __init__(self, data: bytes, path: str, line_end: str) -> None:
        """`line_end` is for a file of one line."""
        self._document = XmlDocument(data, EDT_TEMPLATE if path.lower().endswith(".xdto") else DESIGNER, path)
        self.root = self._document.root
        if self.root.name != "package":
            raise RequestError(f"{path} holds <{self.root.tag}> and no XDTO package. Restore the file.")
        if b"\n" not in data:
            self._document.line_end = line_end

    @property
    def namespace(self) -> str:
        return self.root.attributes.get("targetNamespace", "")

    def to_bytes(self) -> bytes:
        return self._document.to_bytes()

    def add(self, parent: Span, tag: str, name: str) -> Span:
        return self._document.insert(parent, _end_of(parent, tag), [node(tag, None, {"name": name})])[0]

    def set_attribute(self, element: Span, name: str, value: str | None) -> None:
        self._document.set_attribute(element, name, value, _ATTRIBUTE_ORDER[_ATTRIBUTE_ORDER.index(name) + 1 :])

    def set_type(self, element: Span, attribute: str, named: TypeName | None) -> None:
        """It also declares the prefix, imports the namespace, and takes the place of a type defined inside."""
        written = None if named is None else f"{self._prefix(element, named.namespace)}:{named.name}"
        self.set_attribute(element, attribute, written)
        if named is not None:
            self._import(named.namespace)
            for inline in element.find_all("typeDef") if attribute == "type" else ():
                self._document.remove(inline)
        self._drop_unused_prefixes(element)

    def set_member_types(self, element: Span, members: Sequence[TypeName]) -> None:
        self.set_attribute(element, "memberTypes", " ".join(f"{{{uri}}}{name}" for uri, name in members) or None)
        for member in members:
            self._import(member.namespace)
        self._drop_unused_prefixes(element)

    def set_facets(self, element: Span, tag: str, texts: Sequence[str]) -> None:
        """The values of an enumeration, or the patterns. Those that stay keep their elements."""
        for old in element.find_all(tag):
            if old.text not in texts:
                self._document.remove(old)
        present = {each.text: each for each in element.find_all(tag)}
        typed = next((each.attributes for each in present.values()), {})
        for text in texts:
            if text not in present:
                [present[text]] = self._document.insert(element, _end_of(element, tag), [node(tag, text, typed)])
        self._document.reorder([present[text] for text in dict.fromkeys(texts)])

    def change_namespace(self, old: str, new: str, *, is_own: bool) -> None:
        """Wherever the file refers to it."""
        if is_own:
            self._document.set_attribute(self.root, "targetNamespace", new)
        for element in self.root.walk():
            for name, value in element.attributes.items():
                if value == old and (name.startswith("xmlns:") or (element.name, name) == ("import", "namespace")):
                    self._document.set_attribute(element, name, new)
                elif name in _NAMING and f"{{{old}}}" in value:
                    self._document.set_attribute(element, name, value.replace(f"{{{old}}}", f"{{{new}}}"))

    def _import(self, namespace: str) -> None:
        imported = [each.attributes.get("namespace") for each in self.root.find_all("import")]
        if namespace not in (XML_SCHEMA, self.namespace, *imported):
            self._document.insert(
                self.root, _end_of(self.root, "import"), [node("import", None, {"namespace": namespace})]
            )

    def _prefix(self, element: Span, namespace: str) -> str:
        """One that is in scope, or else a new one, which the platform names by the element's depth."""
        holders = [each for each in _outwards(element) if each.tag]
        scope = {n[6:]: uri for each in holders[::-1] for n, uri in each.attributes.items() if n.startswith("xmlns:")}
        if known := next((prefix for prefix, uri in scope.items() if uri == namespace), None):
            return known
        prefix = next(name for n in itertools.count(1) if (name := f"d{len(holders)}p{n}") not in scope)
        self._document.set_attribute(element, f"xmlns:{prefix}", namespace, _ATTRIBUTE_ORDER)
        return prefix

    def _drop_unused_prefixes(self, element: Span) -> None:
        values = [each.attributes.get(name, "") for each in element.walk() for name in _NAMING]
        used = {word.partition(":")[0] for value in values for word in value.split()}
        for name in element.attributes:
            if (found := _OWN_PREFIX.fullmatch(name)) and found[1] not in used:
                self._document.set_attribute(element, name, None)


def _end_of(parent: Span, tag: str) -> int:
    """Where the next child with this tag goes."""
    earlier = _CHILD_ORDER[: _CHILD_ORDER.index(tag) + 1]
    return max((at + 1 for at, child in enumerate(parent.children) if child.name in earlier), default=0)


def _outwards(element: Span | None) -> Iterator[Span]:
    while element is not None:
        yield element
        element = element.parent
