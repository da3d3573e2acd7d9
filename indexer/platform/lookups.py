"""Questions to the table. Every name may be in either language and in any case."""

from indexer.names import name_key
from indexer.platform import table
from indexer.platform.model import Member, MemberKind, PlatformType

_KINDS_IN_EXPRESSIONS: tuple[MemberKind, ...] = ("method", "property", "value")
_UNKNOWN = ("Arbitrary", "Undefined")


def global_function(name: str) -> Member | None:
    return table.global_scope().by_name.get(("method", name_key(name)))


def global_property(name: str) -> Member | None:
    """A property of the global context: Metadata, Catalogs, or a system enumeration."""
    return table.global_scope().by_name.get(("property", name_key(name)))


def global_functions() -> list[Member]:
    return [member for member in table.global_scope().members if member.kind == "method"]


def global_properties() -> list[Member]:
    return [member for member in table.global_scope().members if member.kind == "property"]


def all_types() -> list[PlatformType]:
    return [table.entry(name).type for name in sorted({block.name for block in table.type_blocks().values()})]


def all_events() -> list[Member]:
    return table.events()


def find_type(name: str) -> PlatformType | None:
    """A type. Both `CatalogObject` and `СправочникОбъект.Товары` give the template."""
    entry = _entry(name)
    return entry.type if entry else None


def canonical_type(name: str) -> str | None:
    """The English spelling, with the object's name kept: `CatalogObject.Товары`."""
    found, (_, dot, object_name) = find_type(name), name.partition(".")
    return found.name + dot + object_name if found else None


def russian_type(name: str) -> str | None:
    found, (_, dot, object_name) = find_type(name), name.partition(".")
    return found.russian + dot + object_name if found else None


def members(type_name: str) -> tuple[Member, ...]:
    """All of a type's members, its constructor and events included."""
    entry = _entry(type_name)
    return entry.scope.members if entry else ()


def member_of(type_name: str, member: str, kind: MemberKind | None = None) -> Member | None:
    """A member that the platform defines. Without a kind: a method, else a property or a value, but never an event."""
    entry, key = _entry(type_name), name_key(member)
    if entry is None:
        return None
    kinds = (kind,) if kind else _KINDS_IN_EXPRESSIONS
    return next((found for each in kinds if (found := entry.scope.by_name.get((each, key)))), None)


def result_types(type_name: str, member: str, called: bool | None = None) -> tuple[str, ...]:
    """What `value.member` or `value.member()` may be, apart from Undefined. Empty when the table cannot tell.

    The object's name is carried: `CatalogManager.Товары` and `CreateItem` give `CatalogObject.Товары`. Where metadata
    or data name the properties, any name is taken on trust: `CatalogsManager` and `X` give `CatalogManager.X`.
    Pass `called` to tell a method from a property of the same name.
    """
    kinds = (kind for kind in _KINDS_IN_EXPRESSIONS if called is None or called == (kind == "method"))
    if found := next(filter(None, (member_of(type_name, member, kind) for kind in kinds)), None):
        return _carried(found.types, type_name.partition(".")[2])
    owner = find_type(type_name)
    if owner is None or called:
        return ()
    return _carried(owner.named, type_name.partition(".")[2] if owner.kind == "template" else member)


def element_types(type_name: str) -> tuple[str, ...]:
    """What For Each yields from a collection. Empty when it may be anything."""
    found = find_type(type_name)
    return _carried(found.elements, type_name.partition(".")[2]) if found else ()


def _entry(name: str) -> table.Entry | None:
    head, dot, _ = name.partition(".")
    block = table.type_blocks().get(name_key(head))
    return None if block is None or (dot and block.kind != "template") else table.entry(block.name)


def _carried(types: tuple[str, ...], object_name: str) -> tuple[str, ...]:
    suffix = f".{object_name}" if object_name else ""
    return tuple([each.replace(".*", suffix) for each in types if each not in _UNKNOWN])
