"""The lists of objects against the files that are there, and uuids. Merges and copies by hand break these."""

import re
from collections import defaultdict
from collections.abc import Iterator

from indexer.checks.analysis.descriptors import described
from indexer.checks.listing import listing_of
from indexer.checks.model import Found
from indexer.checks.owner import Owner, Whole
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import descriptor, member
from indexer.checks.sharing import once
from indexer.checks.world import World
from indexer.metadata.kinds import CONFIGURATION, find_kind, find_member_kind
from indexer.metadata.layout import place_of
from indexer.metadata.objects import MetadataObject
from indexer.names import fold, some_of
from store import descriptors
from store.descriptors import Described

_MOST_NAMED = 3
_LEGACY = "Interface"  # EDT keeps these as Designer wrote them, and does not list them
_ADDRESS = member("attributes", "Адрес", "String")
_CHILD = "<subsystems>Заказы</subsystems>"
_PARENT_FILE = descriptor("Subsystem.Интеграция", _CHILD)
_CHILD_FILE = descriptor("Subsystem.Интеграция.Subsystem.Заказы")


class Inventory:
    """By folded full names."""

    def __init__(self, world: World) -> None:
        files = (file for own in listing_of(world.view).values() for file in reversed(own))
        self.descriptors = {fold(file.owner): file for file in files if file.role == "descriptor"}
        self.entries: dict[str, list[Described]] = defaultdict(list)
        for entry in descriptors.listed_children(world.view.connection, world.view.tree.id):
            if self.descriptors[fold(entry.owner)].path == entry.path:
                self.entries[fold(_listed_name(entry))].append(entry)
        self._tops_are_listed = world.view.manifest.kind != "external"

    def is_unlisted(self, key: str) -> bool:
        """False where the list cannot be read."""
        lister = self.descriptors.get(fold(parent_of(key)))
        is_top = key.count(".") == 1
        if key in self.entries or "." not in key or (is_top and not self._tops_are_listed):
            return False
        return lister is not None and lister.nature == "xml" and not lister.is_broken and lister.size > 0

    def is_loaded(self, key: str) -> bool:
        """The platform passes over the files that no list leads to."""
        return "." not in key or (not self.is_unlisted(key) and self.is_loaded(parent_of(key)))


inventory_of = once(Inventory)


def parent_of(fqn: str) -> str:
    return ".".join(fqn.split(".")[:-2]) or CONFIGURATION.name


def owner_named(world: World, fqn: str) -> Owner:
    return Owner(world, world.files_of(world.view, fqn))


@check(
    "md-duplicate-uuid",
    "ERRORS",
    bad=descriptor("Catalog.Склады", _ADDRESS, _ADDRESS.replace("Адрес", "Город")),
    good=descriptor("Catalog.Склады", _ADDRESS, member("attributes", "Город", "String")),
)
def duplicate_uuid(whole: Whole) -> Iterator[Found]:
    """Two objects or members have one uuid.

    The platform tells objects apart by their uuids, and cannot load both. The usual cause is a file or a block that was
    copied by hand. Give the copy a new uuid, and leave the original's: the data of an infobase are tied to it.
    """
    is_external = whole.view.manifest.kind == "external"  # each such object is loaded alone
    groups: dict[tuple[str, ...], list[Described]] = defaultdict(list)
    for each in descriptors.sharing_uuids(whole.view.connection, whole.view.tree.id):
        inventory, key = inventory_of(whole.world), fold(each.owner)
        # EDT may keep Designer's file of an object beside its own.
        if inventory.is_loaded(key) and inventory.descriptors[key].path == each.path:
            groups[str(each.uuid).lower(), *(each.owner.split(".")[:2] if is_external else ())].append(each)
    for group in groups.values():
        for at, each in enumerate(group if len(group) > 1 else ()):
            others = some_of([_shown(other) for other in group if other is not each], _MOST_NAMED)
            message = f"{_shown(each)} has the same uuid as {others}. Give the copy a new one."
            earlier = sum(other.owner == each.owner for other in group[:at])
            yield _at_text(whole, each.owner, rf"""\buuid=["']{re.escape(str(each.uuid))}""", earlier, message)


@check("md-listed-object-missing", "ERRORS", bad=_PARENT_FILE, good=_PARENT_FILE | _CHILD_FILE)
def listed_object_missing(whole: Whole) -> Iterator[Found]:
    """A listed object has no descriptor.

    The configuration, or an object in it, names a child whose file is not there, so it cannot be loaded. Restore the
    file, or take the entry out of the list.
    """
    inventory = inventory_of(whole.world)
    for key, (entry, *_) in inventory.entries.items():
        if key not in inventory.descriptors and _has_known_place(entry) and inventory.is_loaded(fold(entry.owner)):
            message = f"{_listed_name(entry)} is listed, but has no descriptor. Restore its files, or remove the entry."
            yield _at_entry(whole, entry, 0, message)


@check("md-object-not-listed", "CRITICAL", bad=_CHILD_FILE, good=_PARENT_FILE | _CHILD_FILE)
def object_not_listed(whole: Whole) -> Iterator[Found]:
    """An object's files are there, but its parent does not list it.

    The platform loads only what is listed, so the object does not exist for it. List it, or delete the files if they
    are left from a rename or a deletion.
    """
    inventory = inventory_of(whole.world)
    for key, file in inventory.descriptors.items():
        if inventory.is_unlisted(key) and not file.owner.startswith(f"{_LEGACY}."):
            message = f"{parent_of(file.owner)} does not list {file.owner}. List it, or delete its files."
            yield _at_text(whole, file.owner, r"\buuid=", 0, message)


@check(
    "md-object-listed-twice",
    "CRITICAL",
    bad=descriptor("Subsystem.Интеграция", _CHILD, _CHILD) | _CHILD_FILE,
    good=_PARENT_FILE | _CHILD_FILE,
)
def object_listed_twice(whole: Whole) -> Iterator[Found]:
    """An object is listed twice.

    This is left by a merge in which both sides added the entry. Remove the second one.
    """
    for entries in inventory_of(whole.world).entries.values():
        for at, entry in enumerate(entries[1:], 1):
            yield _at_entry(whole, entry, at, f"{_listed_name(entry)} is listed already. Remove this entry.")


@check(
    "md-object-folder-name",
    "CRITICAL",
    bad=descriptor("Catalog.Склады", name="МестаХранения"),
    good=descriptor("Catalog.Склады"),
)
def folder_name(owner: Owner) -> Iterator[Found]:
    """An object's name differs from that of its files.

    Lists and references find an object by the path of its files, and code finds it by its name. Put the name back, and
    use rename_metadata_object, which changes both.
    """
    obj, folder = described(owner), owner.fqn.rpartition(".")[2]
    has_any_name = owner.world.view.manifest.layout == "designer-external" and owner.fqn.count(".") == 1
    if obj and "." in owner.fqn and not has_any_name and fold(obj.name) != fold(folder):
        yield owner.about(obj, f"The object is named '{obj.name}', but its files are named {folder}. Make them agree.")


@check(
    "md-files-without-object",
    "MAJOR",
    bad={"Catalogs/Ячейки/ObjectModule.bsl": "Перем ЭтоНовый;"},
    good={"Catalogs/Ячейки/ObjectModule.bsl": "Перем ЭтоНовый;"} | descriptor("Catalog.Ячейки"),
)
def files_without_object(owner: Owner) -> Iterator[Found]:
    """A folder holds the files of an object that nothing describes.

    The platform never loads them, so changes to them have no effect. They are usually left from a rename or a deletion.
    Delete them, or restore the object.
    """
    if owner.file("descriptor") or "." not in owner.fqn:
        return
    if owner.fqn.count(".") > 1:
        files = owner.world.files_of(owner.world.view, parent_of(owner.fqn))
        parent = described(Owner(owner.world, files)) if files else None
        if parent is None or _has_child(parent, *owner.fqn.split(".")[-2:]):
            return
    yield owner.at(owner.files[0], 1, f"These files belong to {owner.fqn}, which is not described. Delete them.")


def _has_child(parent: MetadataObject, kind: str, name: str) -> bool:
    return any(child.kind == kind and fold(child.name) == fold(name) for child in parent.children)


def _listed_name(entry: Described) -> str:
    own = f"{entry.kind}.{entry.name}"
    return own if entry.owner == CONFIGURATION.name else f"{entry.owner}.{own}"


def _has_known_place(entry: Described) -> bool:
    """The files of a kind that a newer platform brought are not indexed."""
    kind = find_kind(entry.kind) if entry.owner == CONFIGURATION.name else find_member_kind(entry.kind)
    above = "" if entry.owner == CONFIGURATION.name else "Catalogs/Any/"
    return kind is not None and kind.name != _LEGACY and bool(place_of("designer", f"{above}{kind.plural}/Any.xml"))


def _shown(each: Described) -> str:
    is_whole_file = each.owner == each.kind or fold(each.owner).endswith(fold(f"{each.kind}.{each.name}"))
    return each.owner if is_whole_file else f"{each.kind} {each.name} of {each.owner}"


def _at_entry(whole: Whole, entry: Described, number: int, message: str) -> Found:
    kind = find_kind(entry.kind) or find_member_kind(entry.kind)
    opening = rf"<(?:{entry.kind}|{kind.edt_tag if kind else entry.kind + 's'})>\s*(?:[\w.]+\.)?"
    return _at_text(whole, entry.owner, rf"{opening}{re.escape(entry.name)}\s*<", number, message)


def _at_text(whole: Whole, fqn: str, pattern: str, number: int, message: str) -> Found:
    """At a match in a descriptor, counting from 0."""
    owner, file = owner_named(whole.world, fqn), inventory_of(whole.world).descriptors[fold(fqn)]
    text = owner.text(file)
    starts = [match.start() for match in re.finditer(pattern, text, re.IGNORECASE)]
    return owner.at(file, text.count("\n", 0, starts[number] if number < len(starts) else 0) + 1, message)
