"""Setting the properties of an XDTO type or property from a caller's list."""

import re
from collections.abc import Callable, Sequence

from indexer.edits.metadata.values.plain import (
    Assignment,
    as_choice,
    as_flag,
    as_integer,
    as_list,
    as_record,
    as_text,
    invalid,
    unpacked,
)
from indexer.errors import RequestError
from indexer.metadata.bodies.xdto import XML_SCHEMA, TypeName
from indexer.metadata.objects import Value
from indexer.metadata.writing.splicing import Span
from indexer.metadata.writing.xdto import PackageFile
from indexer.names import did_you_mean, name_key
from indexer.xdto.namespaces import Declared, Namespaces

_BOUNDS = "lowerBound upperBound"
_SIZES = "length minLength maxLength totalDigits fractionDigits"
_LIMITS = "minInclusive minExclusive maxInclusive maxExclusive"
_ASSIGNABLE = {
    "objectType": "base open abstract mixed ordered sequenced",
    "valueType": f"base variety itemType memberTypes {_SIZES} {_LIMITS} whiteSpace enumeration pattern",
    "property": "type nillable fixed default form localName",
}


def _literal(name: str, given: Value) -> str:
    return str(given).lower() if isinstance(given, int) else as_text(name, given)


_READERS_BY_NAMES: dict[str, Callable[[str, Value], str]] = {
    "open abstract mixed ordered sequenced nillable fixed": lambda name, given: _literal(name, as_flag(name, given)),
    f"lowerBound {_SIZES}": lambda name, given: str(as_integer(name, given, 0, 2**31 - 1)),
    "upperBound": lambda name, given: str(as_integer(name, given, -1, 2**31 - 1)),
    f"default localName {_LIMITS}": _literal,
    "form": lambda name, given: as_choice(name, given, ("Element", "Attribute", "Text")),
    "variety": lambda name, given: as_choice(name, given, ("Atomic", "List", "Union")),
    "whiteSpace": lambda name, given: as_choice(name, given, ("preserve", "replace", "collapse")),
}
_READERS = {name: read for names, read in _READERS_BY_NAMES.items() for name in names.split()}


def assign_member(
    file: PackageFile, namespaces: Namespaces, element: Span, assignments: Sequence[Assignment]
) -> list[str]:
    """Returns the names of the properties that were set."""
    names = _ASSIGNABLE[element.name].split()
    if element.name == "property" and element.parent is not file.root:
        names += _BOUNDS.split()
    known = {name_key(name): name for name in names}
    given: dict[str, Value] = {}
    for each in assignments:
        name = known.get(name_key(each.name.strip()))
        if name is None:
            raise RequestError(
                f"Property '{each.name}' is not assignable on this XDTO {element.name}."
                f"{did_you_mean(each.name, names)} Assignable properties: {', '.join(names)}."
            )
        if each.language:
            raise RequestError(f"{name} is the same in all languages. Leave language out.")
        if given.setdefault(name, each.value) != each.value:
            raise RequestError(f"{name} is given twice, with different values. Keep one.")
    for name, value in given.items():
        _set(file, namespaces, element, name, value)
    _require_consistent(element, given)
    return list(given)


def _set(file: PackageFile, namespaces: Namespaces, element: Span, name: str, given: Value) -> None:
    if name in _READERS:
        file.set_attribute(element, name, None if given is None else _READERS[name](name, given))
    elif name in ("enumeration", "pattern"):
        file.set_facets(element, name, [_literal(name, each) for each in as_list(given)])
    elif name == "memberTypes":
        file.set_member_types(element, [_type(file, namespaces, element, name, each) for each in as_list(given)])
    else:
        file.set_type(element, name, None if given is None else _type(file, namespaces, element, name, given))


def _type(file: PackageFile, namespaces: Namespaces, element: Span, what: str, given: Value) -> TypeName:
    """A bare name is looked for in the package, and then in XML Schema."""
    record = unpacked(given)
    if isinstance(record, dict):
        record = as_record(what, record, "name", "nsUri")
        uri, name = as_text("nsUri", record.get("nsUri", "")), as_text(what, record["name"])
    elif qualified := re.fullmatch(r"\{(.+)}(.+)", as_text(what, given).strip()):
        uri, name = qualified.groups()
    else:
        prefix, _, name = as_text(what, given).strip().rpartition(":")
        uri = XML_SCHEMA if prefix in ("xs", "xsd") else prefix
    candidates: list[str] = []
    for namespace in [uri] if uri else [file.namespace, XML_SCHEMA]:
        declared = _own(file) if namespace == file.namespace else namespaces.declared(namespace)
        if declared is None and namespaces.is_unknown(namespace):
            raise invalid(what, given, f"No XDTO package has the namespace {namespace}. Create it first.")
        if declared is None and re.fullmatch(r"[^\W\d][\w.-]*", name):
            return TypeName(namespace, name)
        fitting = _fitting(declared, element) if declared else frozenset()
        if name in fitting:
            if element.name != "property" and (namespace, name) == (file.namespace, element.attributes["name"]):
                raise invalid(what, given, "A type cannot be made from itself. Name another.")
            return TypeName(namespace, name)
        candidates += fitting
    sorts = {"property": "an ObjectType or a ValueType", "objectType": "an ObjectType", "valueType": "a ValueType"}
    schema = "" if element.name == "objectType" else " an XSD type such as string,"
    advice = f"Expected{schema} the exact name of {sorts[element.name]} of this package, or {{nsUri, name}}."
    raise invalid(what, given, f"{advice}{did_you_mean(name, candidates)}")


def _own(file: PackageFile) -> Declared:
    tags = ("objectType", "valueType", "property")
    return Declared(*(frozenset(each.attributes.get("name", "") for each in file.root.find_all(tag)) for tag in tags))


def _fitting(declared: Declared, element: Span) -> frozenset[str]:
    by_tag = {"objectType": declared.object_types, "valueType": declared.value_types}
    return by_tag.get(element.name, declared.object_types | declared.value_types)


def _require_consistent(element: Span, given: dict[str, Value]) -> None:
    attributes = element.attributes
    if given.keys() & {"fixed", "default"} and attributes.get("fixed") == "true" and "default" not in attributes:
        raise RequestError("fixed=true needs a default, which is the fixed value. Pass both.")
    for least, most, usual in (("lowerBound", "upperBound", "1"), ("minLength", "maxLength", "")):
        low, high = attributes.get(least, usual), attributes.get(most, usual)
        if given.keys() & {least, most} and low.isdecimal() and high.isdecimal() and int(low) > int(high):
            raise RequestError(f"{least} {low} is above {most} {high}. Set both.")
