"""Bringing a project's files back in step with what its descriptors list."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from indexer.edits.draft import Draft
from indexer.edits.metadata.rights_targets import Targets
from indexer.edits.objects import remove_object
from indexer.family import Family
from indexer.ingest.keeping import restore_bytes
from indexer.ingest.observer import FILES_EVENT
from indexer.metadata.bodies.rights import read_rights
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.layout import place_of
from indexer.metadata.structure import KIND_BY_NAME
from indexer.metadata.writing.rights import RightsFile
from indexer.metadata.xml import XmlError
from indexer.names import name_key
from indexer.navigation.objects import file_text, load_object, object_trees
from indexer.view import View
from store import log, objects, trees

# A folder's files do not all go at one moment.
_ONE_LOSS = timedelta(seconds=10)


class Dangling(NamedTuple):
    holder: str  # the full name of what lists it
    field: str
    fqn: str
    position: int


class Resynced(NamedTuple):
    name: str
    top_count: int
    missing: list[str]
    still_missing: list[str]  # after the restoring, before any cleaning
    restored: list[str]
    dangling: list[Dangling]


def plan_resync(draft: Draft, project_name: str, *, clean: bool) -> Resynced:
    view = draft.view(project_name)
    missing = _unbacked(view)
    restored = _restore(draft, view, [each.fqn for each in missing])
    if restored:
        draft.summaries.append(f"Restore {', '.join(restored)}")
        draft.end_step()
    family = draft.family(project_name)
    view = family.own
    if view.manifest.kind != "external":
        load_object(view, CONFIGURATION.name)  # without it, all would seem to be in step
    unbacked = _unbacked(view) if restored else missing
    orphans = list(_orphaned_rights(draft, family))
    dangling = unbacked + [each for _, each in orphans]
    if clean and dangling:
        for fqn in dict.fromkeys(each.fqn for each in unbacked):
            _unlist(draft, view, fqn)
        for path in dict.fromkeys(path for path, _ in orphans):
            file = RightsFile(draft.read(view, path) or b"", path)
            file.remove_objects({each.fqn for its, each in orphans if its == path}.__contains__)
            draft.write(view, path, file.to_bytes())
        draft.destroys += [f"{each.fqn} is removed from the {each.field} of {each.holder}" for each in dangling]
        draft.summaries.append(f"Remove {len(dangling)} dangling entries of {view.name}")
    kinds = [kind for kind in KIND_BY_NAME if kind != CONFIGURATION.name]
    _, top_count = objects.list_top_objects(view.connection, view.tree.id, kinds, limit=1)
    names = [list(dict.fromkeys(each.fqn for each in found)) for found in (missing, unbacked)]
    return Resynced(view.name, top_count, names[0], names[1], restored, dangling)


def _unbacked(view: View) -> list[Dangling]:
    """What a descriptor only names, and no file describes. A file that is broken is still there."""
    files = trees.files_of_roles(view.connection, view.tree.id, ["descriptor"])
    described = object_trees(objects.object_rows(view.connection, {file.content_id for file in files}))
    present = {name_key(file.owner) for file in files}
    has_root = view.manifest.kind == "external" or name_key(CONFIGURATION.name) in present
    found = [] if has_root else [Dangling(view.name, "root", CONFIGURATION.name, 0)]
    parents = [(file.owner, described[file.content_id]) for file in files if file.content_id in described]
    # A file keeps its old name when only the name inside was changed.
    present |= {name_key(".".join([*owner.split(".")[:-1], obj.name])) for owner, obj in parents}
    for owner, parent in parents:
        prefix, positions = "" if owner == CONFIGURATION.name else f"{owner}.", dict.fromkeys(KIND_BY_NAME, 0)
        for child in (child for child in parent.children if child.kind in KIND_BY_NAME):
            fqn = f"{prefix}{child.kind}.{child.name}"
            if child.uuid is None and name_key(fqn) not in present:
                found.append(Dangling(owner, KIND_BY_NAME[child.kind].edt_tag, fqn, positions[child.kind]))
            positions[child.kind] += 1
    return found


def _restore(draft: Draft, view: View, missing: list[str]) -> list[str]:
    """Each descriptor as it last was, with the object's files that went along with it."""
    lost = log.lost_files(view.connection, view.project_id) if missing else []
    layout, reports = view.manifest.layout, view.manifest.external_reports
    placed = [
        (file, name_key(place.owner), place.role) for file in lost if (place := place_of(layout, file.path, reports))
    ]
    restored = []
    for fqn in dict.fromkeys(missing):
        key = name_key(fqn)
        descriptors = [file for file, owner, role in placed if (owner, role) == (key, "descriptor")]
        if not descriptors:
            continue
        last = max(descriptors, key=lambda file: file.at)
        for file, owner, role in placed:
            is_along = file.at == last.at or (file.kind == FILES_EVENT and file.at >= last.at - _ONE_LOSS)
            is_wanted = file == last or (is_along and file not in descriptors and role != "support")
            if is_wanted and f"{owner}.".startswith(f"{key}."):
                if (data := restore_bytes(view.connection, file.blob_id)) is None:
                    draft.notes.append(f"{file.path} is lost too, and only its hash was kept. Restore it from git.")
                else:
                    draft.write(view, file.path, data)
        restored += [fqn] if draft.read(view, last.path) is not None else []
    return restored


def _unlist(draft: Draft, view: View, fqn: str) -> None:
    """Whatever files of it are left, such as a module, may be all that remains of someone's work."""
    kind, name = fqn.split(".")[:2]
    files = trees.files_of_object(view.connection, view.tree.id, kind, name_key(name))
    left = {f.path: draft.read(view, f.path) for f in files if name_key(f"{f.owner}.").startswith(name_key(f"{fqn}."))}
    remove_object(draft, view, fqn)
    for path, data in left.items():
        draft.write(view, path, data)
    if left:
        draft.notes.append(f"{len(left)} files of {fqn} stay on disk, such as {next(iter(left))}.")


def _orphaned_rights(draft: Draft, family: Family) -> Iterator[tuple[str, Dangling]]:
    view, targets = family.own, Targets(family)
    for file in trees.files_of_roles(view.connection, view.tree.id, ["rights"]):
        try:
            entries = read_rights(file_text(view, file) or "").objects
        except XmlError as error:
            draft.notes.append(f"{file.path} is broken at {error}, so its rights were not checked.")
            continue
        for position, entry in enumerate(entries):
            if targets.is_gone(entry.fqn):
                yield file.path, Dangling(file.owner, "rights", entry.fqn, position)
