"""Keeping both sides of an edit's files whole, so that it can always be taken back."""

from collections.abc import Sequence
from typing import cast

from indexer.edits.plan import FileChange
from indexer.ingest.keeping import kept_texts
from indexer.ingest.loading import Loader
from indexer.ingest.workers import Progress
from indexer.metadata.layout import place_of
from indexer.metadata.places import Layout, Syntax
from indexer.workspace import Workspace
from store.edits import EditFile


def keep_sides(workspace: Workspace, changes: Sequence[FileChange]) -> list[EditFile]:
    """Store the bytes before and after, with their facts. The caller holds a lock that keeps a rebuild away."""
    sides = {
        (data, _syntax(change)) for change in changes for data in (change.before, change.after) if data is not None
    }
    numbered = {side: number for number, side in enumerate(sides)}
    blob_ids = kept_texts(workspace.database, list(numbered))
    unknown = [(number, *side) for side, number in numbered.items() if number not in blob_ids]
    sized = [(file, len(file[1]) // 4) for file in unknown]  # most pieces are known
    for loaded in workspace.workers.run(Loader.load_bytes, sized, Progress()):
        blob_ids |= loaded

    def blob_id(change: FileChange, data: bytes | None) -> int | None:
        return None if data is None else blob_ids[numbered[data, _syntax(change)]]

    return [
        EditFile(each.project.id, each.path, blob_id(each, each.before), blob_id(each, each.after)) for each in changes
    ]


def _syntax(change: FileChange) -> Syntax:
    place = place_of(cast("Layout", change.project.layout), change.path)
    return "binary" if place is None else place.syntax
