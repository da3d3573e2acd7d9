"""Comparing metadata objects, as their descriptors give them."""

from collections.abc import Iterator
from functools import partial

from indexer.compare.differences import Difference, differences
from indexer.compare.parts import Part, align, flattened
from indexer.compare.wording import show_value
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.model import find_property
from indexer.metadata.objects import MetadataObject, Value

# Lists whose order means nothing, and which the platform and EDT each write in an order of their own.
SETS = frozenset({"content", "registerRecords", "basedOn", "owners", "use", "source", "registeredDocuments"})
_UNORDERED_KINDS = frozenset({"Form", "Command", "Template", "Language"})


def compare_objects(old: MetadataObject | None, new: MetadataObject | None) -> list[Difference]:
    """What changed in an object and its members, which are matched by uuid and then by name.

    None stands for a side that lacks the object. Of a configuration's children only the described ones count.
    """
    if old is None and new is None:
        return []
    return list(differences(align([object_part(side) if side else None for side in (old, new)])))


def object_part(item: MetadataObject) -> Part:
    stated = {name: _in_order(name, value) for name, value in _stated(item).items()}
    predefined = stated.pop("predefined", None)
    if item.kind == CONFIGURATION.name and not item.adopted:
        stated.pop("configurationExtensionCompatibilityMode", None)  # there, it is the platform that made the dump
    members = [child for child in item.children if item.kind != CONFIGURATION.name or child.uuid]
    is_bare = item.uuid is None and not stated and not members
    return Part(
        item.kind,
        item.name,
        properties=flattened(stated),
        children=[*map(object_part, members), *_predefined_parts(predefined, "")],
        uuid=item.uuid,
        row="" if item.kind in _UNORDERED_KINDS else item.kind,
        unread="its descriptor is missing or broken" if is_bare else "",
        summary=show_value(stated["type"]) if "type" in stated else "",
        default=None if item.adopted else partial(_default, item.kind),
    )


def _stated(item: MetadataObject) -> dict[str, Value]:
    own: dict[str, Value] = {
        # The platform takes an object with another uuid for a new one, and drops the old one's data.
        "uuid": None if item.kind == CONFIGURATION.name else item.uuid,
        "synonym": {**item.synonym},
        "comment": item.comment,
        "adopted": item.adopted,
    }
    return {name: value for name, value in own.items() if value} | dict(sorted(item.properties.items()))


def _in_order(name: str, value: Value) -> Value:
    return sorted(value, key=repr) if name in SETS and isinstance(value, list) else value


def _default(kind: str, name: str) -> Value:
    known = None if "." in name else find_property(kind, name)
    return None if known is None or isinstance(known.default, dict) else known.default


def _predefined_parts(items: Value, parent: str) -> Iterator[Part]:
    """All in one list, so that an item that moves to another group is still itself."""
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict):
            name, uuid = str(item.get("name", "")), item.get("id")
            stated = {key: value for key, value in item.items() if key not in ("name", "children")}
            stated |= {"parent": parent} if parent else {}
            yield Part("Predefined", name, properties=flattened(stated), uuid=str(uuid) if uuid else None)
            yield from _predefined_parts(item.get("children"), name)
