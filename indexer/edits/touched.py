"""Which objects and members a set of changed files changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from indexer.decoding import decode
from indexer.edits.plan import FileChange
from indexer.errors import NotFoundError, RequestError
from indexer.metadata.descriptor import read_xml
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.layout import place_of
from indexer.metadata.objects import MetadataObject
from indexer.names import name_key
from indexer.navigation.objects import load_object
from indexer.view import View


class Touched(NamedTuple):
    fqn: str
    uuid: str | None  # None where its descriptor does not tell


class _Described(NamedTuple):
    owner: str
    before: MetadataObject | None
    after: MetadataObject | None


def touched_by(view: View, changes: Sequence[FileChange]) -> Iterator[Touched]:
    """Of those that the view has. A file follows its object, form or command, and a list of members its owner."""
    owners: list[str] = []
    described: list[_Described] = []
    for change in changes:
        place = place_of(view.manifest.layout, change.path)
        if place is not None and place.role == "descriptor":
            described.append(_Described(place.owner, _read(change.before), _read(change.after)))
            if change.before is not None and described[-1].before is None:
                yield Touched(place.owner, None)
        elif place is not None and place.role not in ("manifest", "settings"):
            owners.append(place.owner)
    renamed = _renamed(described)
    for owner, before, after in described:
        if before is not None and after is not None:
            found = list(_differing(owner, before, after, renamed))
            # What changed is then something that the model does not keep.
            yield from found or ([Touched(owner, before.uuid)] if before == after else [])
        else:
            yield from _whole(owner, before) if before else ()
            if name_key(owner) not in renamed:
                owners.append(_parent(owner))
    for owner in dict.fromkeys(owners):
        yield from _looked_up(view, owner)


def _read(data: bytes | None) -> MetadataObject | None:
    decoded = None if data is None else decode(data)
    return read_xml(decoded.text).root if decoded else None


def _parent(fqn: str) -> str:
    return ".".join(fqn.split(".")[:-2]) or CONFIGURATION.name


def _child(fqn: str, child: MetadataObject) -> str:
    return f"{'' if fqn == CONFIGURATION.name else fqn + '.'}{child.kind}.{child.name}"


def _renamed(described: list[_Described]) -> set[str]:
    """The old and new names of objects that get another file, but stay the same objects of the same parents."""
    gone = {each.before.uuid: each.owner for each in described if each.before and not each.after}
    come = {each.after.uuid: each.owner for each in described if each.after and not each.before}
    names = {gone[uuid]: come[uuid] for uuid in gone.keys() & come.keys()}
    pairs = [(old, new) for old, new in names.items() if names.get(_parent(old), _parent(old)) == _parent(new)]
    return {name_key(name) for pair in pairs for name in pair}


def _differing(fqn: str, before: MetadataObject, after: MetadataObject, renamed: set[str]) -> Iterator[Touched]:
    old, new = (
        {
            child.uuid or name_key(_child(fqn, child)): child
            for child in parent.children
            if child.uuid or name_key(_child(fqn, child)) not in renamed
        }
        for parent in (before, after)
    )
    for key, child in old.items():
        if key not in new:
            yield from _whole(_child(fqn, child), child)
        elif child.uuid and child != new[key]:
            yield from _differing(_child(fqn, child), child, new[key], renamed)
    if list(old) != list(new) or replace(before, children=[]) != replace(after, children=[]):
        yield Touched(fqn, before.uuid)


def _whole(fqn: str, obj: MetadataObject) -> Iterator[Touched]:
    if obj.uuid:
        yield Touched(fqn, obj.uuid)
    for child in obj.children:
        yield from _whole(_child(fqn, child), child)


def _looked_up(view: View, fqn: str) -> Iterator[Touched]:
    try:
        located = load_object(view, fqn)
    except NotFoundError:  # it is new, and its own descriptor answers for it
        return
    except RequestError:
        yield Touched(fqn, None)
    else:
        yield Touched(located.fqn, located.chain[-1].uuid)
