"""Giving a tree's files their places."""

from collections.abc import Collection, Mapping

from indexer.metadata.layout import place_of
from indexer.metadata.places import Layout, Place
from indexer.names import name_key
from store import objects, trees
from store.database import Connection
from store.trees import PlaceRow

# In a dump of external objects, only a descriptor's content tells a report from a data processor. A place depends on
# its layout and path alone, so the files of reports have places under a layout of their own.
_REPORTS = "designer-external-report"


def stored_layouts(layout: str) -> list[str]:
    return [layout, _REPORTS] if layout == "designer-external" else [layout]


def place_changes(
    connection: Connection, layout: Layout, tree_id: int | None, files: Mapping[str, int | None]
) -> dict[int, int | None]:
    """The blob, or None, for each place that these changes touch. The blobs' facts must be there."""
    if layout != "designer-external":
        return {place_id: files[path] for path, place_id in ensure_places(connection, layout, files).items()}
    before = {} if tree_id is None else trees.tree_blobs(connection, tree_id, stored_layouts(layout), None)
    whole = {path: blob_id for path, blob_id in {**before, **files}.items() if blob_id is not None}
    kinds = objects.described_kinds(connection, [blob_id for path, blob_id in whole.items() if "/" not in path])
    reports = [
        path[:-4] for path, blob_id in whole.items() if "/" not in path and kinds.get(blob_id) == "ExternalReport"
    ]
    placed = {place_id: whole[path] for path, place_id in ensure_places(connection, layout, whole, reports).items()}
    return dict.fromkeys([] if tree_id is None else trees.tree_places(connection, tree_id)) | placed


def ensure_places(
    connection: Connection, layout: Layout, paths: Collection[str], reports: Collection[str] = ()
) -> dict[str, int]:
    """The id of each path that is part of a project of this layout."""
    keys = {name_key(report) for report in reports}
    of_reports = {path for path in paths if keys and name_key(path.partition("/")[0]).removesuffix(".xml") in keys}
    ids: dict[str, int] = {}
    for stored, group in ((layout, [path for path in paths if path not in of_reports]), (_REPORTS, list(of_reports))):
        ids |= trees.find_places(connection, stored, group)
        new = [(path, place_of(layout, path, reports)) for path in group if path not in ids]
        ids |= trees.add_places(connection, [_place_row(stored, path, place) for path, place in new if place])
    return ids


def _place_row(layout: str, path: str, place: Place) -> PlaceRow:
    top_kind, top_name, *_ = *place.owner.split("."), ""
    return PlaceRow(
        layout=layout,
        path=path,
        role=place.role,
        source_path=place.source_path,
        source_key=name_key(place.source_path),
        owner=place.owner,
        top_kind=top_kind,
        top_key=name_key(top_name),
        module_type=place.module_type,
    )
