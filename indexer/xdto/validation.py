"""Finding what keeps the platform from loading an XDTO package."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.bodies.xdto import (
    XML_SCHEMA,
    ObjectType,
    TypeName,
    ValueType,
    XdtoPackage,
    XdtoProperty,
    read_xdto,
)
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.xml import XmlError
from indexer.navigation.details_parts import split_part
from indexer.navigation.objects import file_text, load_object
from indexer.xdto.namespaces import Declared, Namespaces, declared_in

# What a reference may name.
_ANY_TYPE = ("object_types", "value_types")
_WORDS = {_ANY_TYPE: "type", ("object_types",): "object type", ("value_types",): "value type"}


class Problem(NamedTuple):
    line: int
    location: str
    code: str
    message: str


class Verdict(NamedTuple):
    fqn: str
    path: str | None
    problems: list[Problem]
    unchecked: list[str]  # the namespaces whose types are not known


def validate_package(family: Family, fqn: str) -> Verdict:
    owner, words = split_part(fqn)
    if words or [kind for kind, _ in parse_fqn(owner)] != ["XDTOPackage"]:
        raise RequestError(
            f"{fqn} is not an XDTO package. Pass XDTOPackage.Name; get_metadata_objects with "
            "metadataType=xdtoPackages lists them."
        )
    located = load_object(family.own, owner)
    described, namespaces = located.chain[0], Namespaces(family)
    namespace = str(described.properties.get("namespace", ""))
    problems = []
    if not namespace and not described.adopted:
        problems.append(Problem(0, located.fqn, "xdto-no-namespace", "The package has no namespace."))
    elif namespace and (others := [each for each in namespaces.packages(namespace) if _differ(each, located.fqn)]):
        message = f"{', '.join(others)} has the same namespace, {namespace}."
        problems.append(Problem(0, located.fqn, "xdto-duplicate-namespace", message))
    file = next((each for each in located.files if each.role == "xdto"), None)
    if file is None:
        return Verdict(located.fqn, None, problems, [])
    try:
        package = read_xdto(file_text(family.own, file) or "")
    except XmlError as error:
        problems.append(Problem(0, located.fqn, "xdto-broken-file", f"The file is broken at {error}."))
        return Verdict(located.fqn, file.path, problems, [])
    if namespace and package.namespace != namespace:
        message = f"The content is for {package.namespace}, but the package's namespace is {namespace}."
        problems.append(Problem(1, located.fqn, "xdto-namespace-mismatch", message))
    checker = _Checker(package, namespaces, is_adopted=described.adopted)
    return Verdict(located.fqn, file.path, sorted([*problems, *checker.check(located.fqn)]), sorted(checker.unchecked))


def _differ(one: str, other: str) -> bool:
    return one.casefold() != other.casefold()


class _Checker:
    def __init__(self, package: XdtoPackage, namespaces: Namespaces, *, is_adopted: bool) -> None:
        self._package = package
        self._namespaces = namespaces
        self._own: Declared | None = None if is_adopted else declared_in(package)
        self._bases = {
            each.name: each.base.name
            for each in _types(package)
            if each.base and each.base.namespace == package.namespace
        }
        self.unchecked: set[str] = set()

    def check(self, fqn: str) -> Iterator[Problem]:
        package = self._package
        for namespace in filter(self._namespaces.is_unknown, package.imports):
            yield Problem(0, fqn, "xdto-unknown-import", f"No package has the imported namespace {namespace}.")
        yield from _duplicates(fqn, _types(package), "xdto-duplicate-type")
        yield from self._properties(fqn, package.properties)
        for each in _types(package):
            location = f"{fqn}.{_kind(each)}.{each.name}"
            yield from self._type(location, each)
            if self._derives_from_itself(each.name):
                yield Problem(each.line, location, "xdto-circular-base", f"{each.name} derives from itself.")

    def _type(self, location: str, checked: ObjectType | ValueType) -> Iterator[Problem]:
        if isinstance(checked, ObjectType):
            yield from self._reference(location, checked.line, checked.base, ("object_types",))
            yield from self._properties(location, checked.properties)
            return
        for named in (checked.base, checked.item_type, *checked.member_types):
            yield from self._reference(location, checked.line, named, ("value_types",))
        for inner in checked.inner_types:
            yield from self._type(location, inner)

    def _properties(self, owner: str, properties: Sequence[XdtoProperty]) -> Iterator[Problem]:
        yield from _duplicates(owner, properties, "xdto-duplicate-property")
        for each in properties:
            location = f"{owner}.Property.{each.name}"
            yield from self._reference(location, each.line, each.ref, ("properties",))
            if isinstance(each.type, ObjectType | ValueType):
                yield from self._type(location, each.type)
            else:
                yield from self._reference(location, each.line, each.type, _ANY_TYPE)
            if 0 <= each.upper_bound < each.lower_bound:
                message = f"lowerBound {each.lower_bound} is above upperBound {each.upper_bound}."
                yield Problem(each.line, location, "xdto-bounds", message)

    def _reference(self, location: str, line: int, named: TypeName | None, among: tuple[str, ...]) -> Iterator[Problem]:
        if named is None:
            return
        namespace, name = named
        is_own = namespace == self._package.namespace
        declared = (self._own if is_own else None) or self._namespaces.declared(namespace)
        if declared is None and not self._namespaces.is_unknown(namespace):
            self.unchecked.add(namespace)
        elif declared is None or not any(name in getattr(declared, sort) for sort in among):
            what = _WORDS.get(among, "property")
            yield Problem(line, location, "xdto-dangling-type", f"There is no {what} {name} in {namespace}.")
            return
        if not is_own and namespace not in (XML_SCHEMA, *self._package.imports):
            yield Problem(line, location, "xdto-missing-import", f"{name} is of {namespace}, which is not imported.")

    def _derives_from_itself(self, name: str) -> bool:
        seen, current = set(), self._bases.get(name)
        while current is not None and current not in seen:
            seen.add(current)
            current = self._bases.get(current)
        return name in seen


def _types(package: XdtoPackage) -> list[ObjectType | ValueType]:
    return [*package.value_types, *package.object_types]


def _kind(member: ObjectType | ValueType | XdtoProperty) -> str:
    return "Property" if isinstance(member, XdtoProperty) else type(member).__name__


def _duplicates(owner: str, members: Sequence[ObjectType | ValueType | XdtoProperty], code: str) -> Iterator[Problem]:
    lines: dict[str, int] = {}
    for each in members:
        if each.name in lines:
            message = f"{each.name} is already declared at line {lines[each.name]}."
            yield Problem(each.line, f"{owner}.{_kind(each)}.{each.name}", code, message)
        lines.setdefault(each.name, each.line)
