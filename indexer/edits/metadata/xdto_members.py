"""Finding a type or a property in an XDTO package's file, by its full name."""

from typing import NamedTuple

from indexer.errors import NotFoundError, RequestError
from indexer.metadata.writing.splicing import Span
from indexer.names import did_you_mean, lower_first, name_key

_KINDS = {
    name_key(word): kind
    for kind, russian in (("ObjectType", "ТипОбъекта"), ("ValueType", "ТипЗначения"), ("Property", "Свойство"))
    for word in (kind, russian)
}


class FoundMember(NamedTuple):
    owner: str
    parent: Span
    kind: str
    name: str
    element: Span | None

    @property
    def fqn(self) -> str:
        return f"{self.owner}.{self.kind}.{self.name}"


def locate_member(owner: str, parent: Span, words: list[str]) -> FoundMember:
    """By the words after the owner's full name. The last member that they name need not exist."""
    kind = _KINDS.get(name_key(words[0]))
    if kind is None or not words[1:] or not all(words):
        raise RequestError(
            f"Invalid FQN '{'.'.join([owner, *words])}'. After the package come ObjectType.Name, ValueType.Name, "
            "Property.Name or ObjectType.Name.Property.Name."
        )
    # A name may hold dots, so it ends where the next property begins.
    members = members_in(parent, kind)
    ends = [at for at in range(2, len(words)) if name_key(words[at]) in _KINDS]
    known = (at for at in [len(words), *ends[::-1]] if _member(members, ".".join(words[1:at])))
    end = next(known, next((at for at in ends if at + 1 < len(words)), len(words)))
    name = ".".join(words[1:end])
    found = FoundMember(owner, parent, kind, name, _member(members, name))
    if end == len(words):
        return found
    element = existing_element(found)
    holder = element.find("typeDef") or element
    is_object_type = holder.name == "objectType" or holder.attributes.get("xsi:type") == "ObjectType"
    if not is_object_type or _KINDS[name_key(words[end])] != "Property":
        raise RequestError(f"{found.fqn} cannot hold a {words[end]}. Only an ObjectType has members, each a Property.")
    return locate_member(found._replace(name=member_name(element)).fqn, holder, words[end:])


def existing_element(found: FoundMember) -> Span:
    if found.element is None:
        near = did_you_mean(found.name, members_in(found.parent, found.kind))
        raise NotFoundError(
            f"Object not found: {found.fqn}.{near} get_metadata_details lists a package's types, and create_metadata "
            "adds one."
        )
    return found.element


def members_in(parent: Span, kind: str) -> dict[str, Span]:
    return {member_name(each): each for each in parent.find_all(member_tag(kind))}


def _member(members: dict[str, Span], name: str) -> Span | None:
    """XDTO tells names apart by case."""
    return members.get(name) or next((each for key, each in members.items() if name_key(key) == name_key(name)), None)


def member_name(element: Span) -> str:
    attributes = element.attributes
    return attributes.get("name") or attributes.get("ref", "").rpartition(":")[2]


def member_tag(kind: str) -> str:
    return lower_first(kind)
