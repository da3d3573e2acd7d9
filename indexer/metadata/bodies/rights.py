"""Reading a role's rights: EDT's Rights.rights or Designer's Rights.xml, which have one schema."""

from dataclasses import dataclass

from indexer.metadata.bodies.source import Code, Sourced, code_in, flag_in, line_of, root_of, word_in
from indexer.metadata.xml import Element, children


@dataclass(frozen=True, slots=True)
class Restriction(Sourced):
    fields: tuple[str, ...]  # none stands for all the fields that no other restriction names
    condition: Code | None


@dataclass(frozen=True, slots=True)
class Right(Sourced):
    name: str  # English in any project
    allowed: bool | None  # None where the right is listed but left to its default
    restrictions: tuple[Restriction, ...]


@dataclass(frozen=True, slots=True)
class ObjectRights(Sourced):
    fqn: str
    rights: tuple[Right, ...]


@dataclass(frozen=True, slots=True)
class RestrictionTemplate(Sourced):
    name: str  # with its parameters: ByOwner(Field)
    condition: Code | None


@dataclass(frozen=True, slots=True)
class RoleRights:
    set_for_new_objects: bool
    set_for_attributes_by_default: bool
    independent_rights_of_child_objects: bool
    objects: tuple[ObjectRights, ...]
    templates: tuple[RestrictionTemplate, ...]


def read_rights(text: str) -> RoleRights:
    """Raises XmlError for text that is not a role's rights."""
    root = root_of(text, "Rights")
    return RoleRights(
        set_for_new_objects=flag_in(root, "setForNewObjects"),
        set_for_attributes_by_default=flag_in(root, "setForAttributesByDefault"),
        independent_rights_of_child_objects=flag_in(root, "independentRightsOfChildObjects"),
        objects=tuple(
            ObjectRights(word_in(entry, "name"), tuple(map(_right, children(entry, "right"))), line=line_of(entry))
            for entry in children(root, "object")
        ),
        templates=tuple(
            RestrictionTemplate(word_in(entry, "name"), code_in(entry, "condition"), line=line_of(entry))
            for entry in children(root, "restrictionTemplate")
        ),
    )


def _right(element: Element) -> Right:
    return Right(
        name=word_in(element, "name"),
        allowed={"true": True, "false": False}.get(word_in(element, "value")),
        restrictions=tuple(map(_restriction, children(element, "restrictionByCondition"))),
        line=line_of(element),
    )


def _restriction(element: Element) -> Restriction:
    fields = tuple(field.text.strip() for field in children(element, "field") if field.text)
    return Restriction(fields, code_in(element, "condition"), line=line_of(element))
