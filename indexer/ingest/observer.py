"""Turning what differs between a project's folder and its working tree into events."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from indexer.edits.recovery import recover
from indexer.git.head import Head
from indexer.ingest import disk
from indexer.ingest.loading import DiskFile, Loader
from indexer.ingest.placing import stored_layouts
from indexer.ingest.projector import Projector
from indexer.ingest.workers import Progress, Workers
from indexer.metadata.layout import place_of
from indexer.metadata.places import Layout
from store import log, stamps, trees
from store.database import Connection, Database
from store.log import ProjectRow
from store.trees import Tree

FILES_EVENT = "files"
HEAD_EVENT = "head"
_ACTOR = "watcher"


class Request(NamedTuple):
    """What to look at."""

    paths: Collection[str] = ()  # files and folders that the watcher named
    everything: bool = False  # also scan the rest, by stamps
    distrust_stamps: bool = False  # and read every file, whatever its stamp
    may_recover: bool = False  # first take back an interrupted edit, which writes to the project
    cover: disk.Cover = lambda folder: None


class Outcome(NamedTuple):
    changed: Collection[str]
    scan: disk.Scan  # its unreadable paths keep the content that they had
    head: Head | None


class Observer:
    def __init__(self, database: Database, workers: Workers, project: ProjectRow, progress: Progress) -> None:
        self._database = database
        self._workers = workers
        self._project = project
        self._progress = progress
        self._projector = Projector(database, workers, project, progress)

    def replay(self) -> None:
        with self._database.writer_of(self._project.id) as writer:
            self._projector.catch_up(writer)

    def observe(self, request: Request, read_head: Callable[[], Head | None]) -> Outcome:
        with self._database.writer_of(self._project.id) as writer:
            if request.may_recover and (touched := recover(writer, self._project)):
                request = request._replace(paths={*request.paths, *touched})
            tree = self._projector.catch_up(writer)
            head = read_head()  # under the lock, or another server may have logged a later one
            changes, found = self._differences(writer, tree, request)
            if changes:
                tree = self._projector.record(writer, tree, FILES_EVENT, _ACTOR, {}, changes)
            if head is not None and head._asdict() != log.last_detail(writer, self._project.id, HEAD_EVENT):
                self._projector.record(writer, tree, HEAD_EVENT, _ACTOR, head._asdict(), {})
        return Outcome(changes.keys(), found, head)

    def _differences(self, writer: Connection, tree: Tree, request: Request) -> tuple[dict[str, int | None], disk.Scan]:
        project, root = self._project, Path(self._project.root)
        layout = cast("Layout", project.layout)
        logged_within = partial(trees.tree_blobs, writer, tree.id, stored_layouts(layout))
        if request.everything:
            logged = logged_within(None)
            found = disk.scan(root, layout, None, request.cover, logged)
        else:
            found = disk.scan(root, layout, request.paths, request.cover)
            logged = logged_within(found.scopes)
        stamped = stamps.load_stamps(writer, project.id, found.scopes)
        # A tool may restore a file's time, so a file that the watcher named is read in any case.
        blobs = {
            path: blob_id
            for path, (stamp, blob_id) in ({} if request.distrust_stamps else stamped).items()
            if path in found.files and found.files[path].stamp == stamp and path not in request.paths
        }
        stamps.drop_stamps(writer, project.id, stamped.keys() - blobs.keys())
        writer.commit()
        places = ((path, place_of(layout, path)) for path in sorted(found.files.keys() - blobs.keys()))
        unread = [(DiskFile(path, place.syntax), found.files[path].size) for path, place in places if place]
        for loaded in self._workers.run(Loader.load_files, unread, self._progress, project.id, disk.system_path(root)):
            blobs |= loaded.blob_ids
            found.unreadable |= loaded.unreadable
        changes: dict[str, int | None] = {path: blob for path, blob in blobs.items() if logged.get(path) != blob}
        gone = [path for path in logged if path not in blobs and not disk.is_within(path, found.unreadable)]
        return changes | dict.fromkeys(gone), found
