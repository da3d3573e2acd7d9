"""Entries that go together with what they name, and whose loss breaks nothing else."""

from collections.abc import Collection

from indexer.edits.refactoring.documents import outwards_of
from indexer.metadata.writing.nodes import EDT
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.references.reference import Reference

# Tags are in lower case, in which the two formats agree.
# These name what their parent is about, so that the parent is the entry.
_KEYS = frozenset({"name", "mdobject", "metadata", "command", "subsystem", "group", "commandgroup", "role", "form"})
_PLAIN_LISTS = frozenset({"subsystemsorder", "groupsorder"})
# Properties of an object that are lists of names.
_LISTS = frozenset(
    {"registerrecords", "registereddocuments", "basedon", "inputbystring", "datalockfields", "defaultroles", "content"}
)
_NEVER_EMPTY = frozenset({"source"})
# These are not written at all when nothing is left in them.
_OMITTED = frozenset(
    {"commandsvisibility", "commandsplacement", "commandsorder", "subsystemsvisibility", "predefined", "childitems"}
    | _PLAIN_LISTS
)
_FRAGMENTS = ("placementFragments", "orderFragments")  # of a group and its commands


def may_be_entry(reference: Reference) -> bool:
    """A quick test, before its file is parsed."""
    return reference.is_membership or reference.kind in ("register-records", "subscription", "property")


def entry_of(reference: Reference, span: Span, owner: str, named: Collection[Span]) -> Span | None:
    """None for a real use. `owner` holds what is deleted, and `named` are all the elements that name that."""
    parent = span.parent
    if parent is None:
        return None
    if reference.is_membership:
        is_key = span.name.lower() in _KEYS and not span.attributes.get("name") and outwards_of(parent)
        return parent if is_key and parent.name.lower() not in _PLAIN_LISTS else span
    prop = _property_of(span)
    if prop is None:
        return None
    tag = prop.name.lower()
    if tag in _NEVER_EMPTY:
        return span if any(other not in named for other in parent.children) else None
    return span if tag in _LISTS or (_is_form_choice(prop) and reference.owner == owner) else None


def drop(document: XmlDocument, entry: Span) -> None:
    parent = entry.parent
    if parent is None:
        return
    if parent.name == "Properties":  # Designer writes every property
        document.set_text(entry, None)
        return
    document.remove(entry)
    is_empty = not parent.children and parent.name.lower() in _OMITTED
    if is_empty or (document.dialect is EDT and parent.name in _FRAGMENTS and not parent.find("commands")):
        drop(document, parent)


def _property_of(span: Span) -> Span | None:
    """The property of a top-level object that an element is, or lies directly in."""
    path = [*reversed(outwards_of(span)), span]
    below = path[3:] if path[0].name == "MetaDataObject" and path[2:] and path[2].name == "Properties" else []
    below = path[1:] if path[0].tag.startswith("mdclass:") else below
    return below[0] if 0 < len(below) <= 2 else None


def _is_form_choice(prop: Span) -> bool:
    return prop.name.lower().startswith(("default", "auxiliary")) and prop.name.endswith("Form")
