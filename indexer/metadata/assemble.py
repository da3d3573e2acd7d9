"""Joining the descriptors of one object, which Designer spreads over more files than EDT does."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.objects import MetadataObject
from indexer.names import name_key

_TOP_RANKS = {kind.name: rank for rank, kind in enumerate(KINDS)}
_MEMBER_RANKS = {kind.name: rank for rank, kind in enumerate(MEMBER_KINDS)}


def assemble(parts: Mapping[str, MetadataObject]) -> MetadataObject | None:
    """The whole object, from the roots of its descriptors keyed by their place's owner. The parts stay unchanged.

    None when the top-level descriptor is missing. A child without a descriptor stays a bare name, and a descriptor
    that its parent does not list is left out.
    """
    top = min(parts, key=lambda owner: owner.count("."), default=None)
    if top is None or top.count(".") > 1:
        return None
    return _whole(top, parts[top], {name_key(owner): part for owner, part in parts.items()})


def in_canonical_order(kind: str, children: Iterable[MetadataObject]) -> list[MetadataObject]:
    """The children of an object of this kind, grouped by their own kind. Within a kind the order is the user's."""
    ranks = _TOP_RANKS if kind == CONFIGURATION.name else _MEMBER_RANKS
    return sorted(children, key=lambda child: (ranks.get(child.kind, len(ranks)), child.kind))


def _whole(owner: str, part: MetadataObject, parts: Mapping[str, MetadataObject]) -> MetadataObject:
    prefix = "" if owner == CONFIGURATION.name else f"{owner}."
    children = []
    listed = set()
    for child in part.children:
        child_owner = f"{prefix}{child.kind}.{child.name}"
        described: MetadataObject | None = child
        if child.uuid is None:
            key = name_key(child_owner)
            # A careless merge lists a child twice.
            described = None if key in listed else parts.get(key, child)
            listed.add(key)
        if described is not None:
            children.append(_whole(child_owner, described, parts))
    name = part.name or owner.rpartition(".")[2]
    return replace(part, name=name, children=in_canonical_order(part.kind, children))
