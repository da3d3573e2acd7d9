"""The types that a project's XDTO packages can name, by namespace."""

import re
from typing import NamedTuple

from indexer.family import Family
from indexer.metadata.bodies.xdto import XML_SCHEMA, XdtoPackage, read_xdto
from indexer.metadata.xml import XmlError
from indexer.names import name_key
from indexer.navigation.objects import file_text
from indexer.view import View
from store import objects, trees

XML_SCHEMA_TYPES = """string boolean decimal float double duration dateTime time date gYearMonth gYear gMonthDay gDay
    gMonth hexBinary base64Binary anyURI QName NOTATION normalizedString token language NMTOKEN NMTOKENS Name NCName ID
    IDREF IDREFS ENTITY ENTITIES integer nonPositiveInteger negativeInteger long int short byte nonNegativeInteger
    unsignedLong unsignedInt unsignedShort unsignedByte positiveInteger anySimpleType anyType""".split()  # noqa: SIM905

_OF_PLATFORM = re.compile(r"http://(v8\.1c\.ru/8\.\d|www\.w3\.org)/.*")


class Declared(NamedTuple):
    object_types: frozenset[str]
    value_types: frozenset[str]
    properties: frozenset[str]


class Namespaces:
    """An extension's packages see its configuration's too."""

    def __init__(self, family: Family) -> None:
        views = [family.own] if family.base in (None, family.own) else [family.own, *family.views[:1]]
        self._is_whole = family.base is not None
        self._owners: dict[str, list[tuple[View, str]]] = {}
        for view in views:
            for owner, row in objects.described_objects(view.connection, view.tree.id, "XDTOPackage"):
                self._owners.setdefault(row.properties.get("namespace", ""), []).append((view, owner))
        self._declared: dict[str, Declared | None] = {
            XML_SCHEMA: Declared(frozenset({"anyType"}), frozenset(XML_SCHEMA_TYPES), frozenset())
        }

    def packages(self, namespace: str) -> list[str]:
        return list(dict.fromkeys(owner for _, owner in self._owners.get(namespace, ())))

    def is_unknown(self, namespace: str) -> bool:
        """Whether it is certain that nothing has this namespace."""
        return self._is_whole and namespace not in self._owners and not _OF_PLATFORM.fullmatch(namespace)

    def declared(self, namespace: str) -> Declared | None:
        """None where that cannot be told: for the platform's own namespaces, and for a broken package."""
        if namespace not in self._declared:
            try:
                found = [_content(*each) for each in self._owners.get(namespace, ())]
            except XmlError:
                found = []
            self._declared[namespace] = declared_in(*filter(None, found)) if found else None
        return self._declared[namespace]


def declared_in(*packages: XdtoPackage) -> Declared:
    return Declared(
        frozenset(each.name for package in packages for each in package.object_types),
        frozenset(each.name for package in packages for each in package.value_types),
        frozenset(each.name for package in packages for each in package.properties),
    )


def _content(view: View, owner: str) -> XdtoPackage | None:
    files = trees.files_of_object(view.connection, view.tree.id, "XDTOPackage", name_key(owner.partition(".")[2]))
    return next((read_xdto(file_text(view, file) or "") for file in files if file.role == "xdto"), None)
