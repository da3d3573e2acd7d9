"""Whether an object or a member may take a name."""

import re
from collections.abc import Iterator

from indexer.bsl.lexer import keyword_of
from indexer.bsl.vocabulary import SOFT_KEYWORDS
from indexer.edits.refactoring.subjects import PREDEFINED, Subject
from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.objects import MetadataObject
from indexer.names import name_key
from indexer.navigation.details_parts import predefined_items
from indexer.platform.lookups import global_property
from indexer.references.lookup import lookup_of
from indexer.references.targets import FIELD_KINDS

_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


def require_free_name(family: Family, subject: Subject, name: str) -> None:
    """In the configuration and in all that extend it, which the platform merges."""
    key = name_key(name)
    if _DEVICE.fullmatch(name) and subject.kind not in (*FIELD_KINDS - {"CommonAttribute"}, "EnumValue", PREDEFINED):
        raise RequestError(f"Invalid name '{name}': Windows allows no file of that name. Choose another.")
    for other in _namesakes(family, subject, key):
        raise RequestError(f"The name {name} is taken: {other} already exists. Choose another newName.")
    is_keyword = (keyword := keyword_of(name)) is not None and keyword not in SOFT_KEYWORDS
    if subject.kind == "CommonModule" and (is_keyword or global_property(name)):
        raise RequestError(f"The name {name} is taken by the language, so no code could call the module. Use another.")


def _namesakes(family: Family, subject: Subject, key: str) -> Iterator[str]:
    lookup, kind, owner = lookup_of(family), subject.kind, subject.owner
    if not owner:
        # An adopted copy that has lost its base is waiting for one of this name.
        if (other := lookup.find(kind, key)) and not (other.adopted and family.own is family.base):
            yield f"{kind}.{other.name}"
        return
    first, *others = subject.located.chain if subject.words else subject.located.chain[:-1]
    holder = lookup.find(first.kind, first.name) or first
    for step in others:
        holder = next((child for child in holder.children if _key(child) == _key(step)), step)
    if kind == PREDEFINED:
        yield from (f"{owner}.{kind}.{item.name}" for item in predefined_items(holder) if name_key(item.name) == key)
    rivals = FIELD_KINDS if kind in FIELD_KINDS else {kind}
    for child in holder.children:
        if child.kind in rivals and name_key(child.name) == key:
            yield f"{owner}.{child.kind}.{child.name}"
    # Standard and common attributes share a table with the declared ones.
    table = lookup.schema.table([first.kind, *owner.split(".")[1::2]]) if kind in FIELD_KINDS else None
    if table and key in table.fields:
        yield table.fields[key].member


def _key(obj: MetadataObject) -> tuple[str, str]:
    return obj.kind, name_key(obj.name)
