"""Indexing what commits changed. Every version of a module is kept; other files stay with git until asked for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from indexer.git.objects import Difference, list_differences, look_up
from indexer.history.git_content import load_git_blobs
from indexer.history.locations import Location
from indexer.history.subject import Subject
from indexer.ingest.disk import is_storable
from indexer.ingest.placing import ensure_places
from indexer.ingest.workers import Progress, Workers
from indexer.metadata.layout import place_of
from indexer.metadata.places import Layout
from store import git_blobs, revisions
from store.database import Connection
from store.revisions import NewChange, RevisionRow


class _Found(NamedTuple):
    revision_id: int
    layout: Layout
    difference: Difference


def index_changes(writer: Connection, workers: Workers, subject: Subject, top: Path, ids: Sequence[int]) -> int:
    """Index these revisions, and return how many files they changed."""
    rows = [row for row in revisions.revisions_by_id(writer, ids).values() if row.missing is None]
    parents = revisions.revisions_by_id(writer, {parent for row in rows for parent in row.parents})
    writer.commit()
    # By path, so that a batch of blobs holds versions that share their pieces.
    found = sorted(_differences(top, rows, parents), key=lambda each: (each.difference.path, each.revision_id))
    place_ids: dict[tuple[Layout, str], int] = {}
    modules = set()
    for layout in {each.layout for each in found}:
        paths = {each.difference.path for each in found if each.layout == layout}
        placed = ensure_places(writer, layout, paths, subject.live.manifest.external_reports)
        writer.commit()
        place_ids |= {(layout, path): place_id for path, place_id in placed.items()}
        modules |= {(layout, path) for path in placed if _is_module(layout, path)}
    keys = [
        (oid, "bsl")
        for _, layout, (path, after, before) in found
        if (layout, path) in modules
        for oid in filter(None, (*before, after))
    ]
    blob_ids = load_git_blobs(writer, workers, top, keys, Progress())
    content_of_blob = git_blobs.contents_of_blobs(writer, blob_ids.values())
    kept: dict[bytes | None, int] = {
        oid: content_of_blob[blob] for (oid, syntax), blob in blob_ids.items() if syntax == "bsl"
    }
    changes, missing = [], Counter(dict.fromkeys((row.id for row in rows), 0))
    for revision_id, layout, (path, after, before) in found:
        is_module = (layout, path) in modules
        content_id, *parent_content_ids = (kept.get(oid) if is_module else None for oid in (after, *before))
        # A module whose line ends or encoding alone changed has the content that it had.
        if (layout, path) in place_ids and (content_id is None or content_id not in parent_content_ids):
            changes.append(
                NewChange(revision_id, place_ids[layout, path], after, content_id, before, parent_content_ids)
            )
            missing[revision_id] += is_module and any(oid and oid not in kept for oid in (after, *before))
    revisions.add_changes(writer, subject.live.id, changes, missing)
    writer.commit()
    return len(found)


def _is_module(layout: Layout, path: str) -> bool:
    place = place_of(layout, path)
    return place is not None and place.role == "module" and place.syntax == "bsl"


def _location(row: RevisionRow) -> Location | None:
    return None if row.folder is None else Location(row.folder, cast("Layout", row.layout))


def _differences(top: Path, rows: list[RevisionRow], parents: dict[int, RevisionRow]) -> Iterator[_Found]:
    settled: dict[Location, dict[str, int]] = defaultdict(dict)
    for row in rows:
        sides = [row, *(parents[parent] for parent in row.parents)]
        locations = {_location(side) for side in sides}
        if len(locations) == 1 and (location := locations.pop()):
            settled[location][row.name] = row.id
        else:
            yield from _across_locations(top, sides)
    for location, ids in settled.items():
        for commit, difference in _own_differences(top, list(ids), location):
            yield _Found(ids[commit], location.layout, difference)


def _own_differences(top: Path, commits: list[str], location: Location) -> Iterator[tuple[str, Difference]]:
    """Those of the files that `Location.list_files` has, before or after."""
    found = []
    for commit, difference in list_differences(top, commits, location.folder):
        if is_storable(difference.path):
            sign = location.sign_of_other_project(difference.path)
            side = commit if difference.oid else f"{commit}^"
            found.append((commit, difference, sign and sign.isprintable() and f"{side}:{location.path(sign)}"))
    signs = list({sign for _, _, sign in found if sign})
    present = {sign for sign, header in zip(signs, look_up(top, signs), strict=True) if header.id}
    return ((commit, difference) for commit, difference, sign in found if sign not in present)


def _across_locations(top: Path, sides: list[RevisionRow]) -> Iterator[_Found]:
    """Compare whole trees, where the project was added, moved or converted. A module is the same in both formats."""
    listings: list[dict[str, tuple[Layout, str, bytes]]] = []
    for side in sides:
        listings.append({})
        if location := _location(side):
            for path, oid in location.list_files(top, side.name).files.items():
                if place := place_of(location.layout, path):
                    key = place.source_path if _is_module(location.layout, path) else path
                    listings[-1][key] = location.layout, path, oid
    for key in {key for listing in listings for key in listing}:
        entries = [listing.get(key) for listing in listings]
        after, *before = (entry[2] if entry else None for entry in entries)
        if after not in before:
            layout, path, _ = next(filter(None, entries))
            yield _Found(sides[0].id, layout, Difference(path, after, before or [None]))
