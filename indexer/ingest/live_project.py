"""Keeping one project's index in step with its folder."""

import logging
import math
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Literal

from indexer import waiting
from indexer.edits.files import STAGE_PREFIX
from indexer.errors import IndexingError, NotReadyError, RequestError
from indexer.git.head import Head, HeadReader, repository_top
from indexer.ingest.audit import doubtful_paths
from indexer.ingest.backlog import Backlog
from indexer.ingest.discovery import Found, read_manifest
from indexer.ingest.disk import Scan, is_within
from indexer.ingest.observer import Observer, Request
from indexer.ingest.watcher import Watcher
from indexer.ingest.workers import Progress, StoppedError, Workers
from indexer.metadata.layout import may_hold_sources, place_of
from indexer.metadata.manifest import affects_manifest
from indexer.remotes.marking import is_followed
from store.database import Database
from store.errors import StoreError
from store.log import ProjectRow

State = Literal["building", "ready", "missing", "failed"]

_RETRY_SECONDS = 10
_AUDIT_SECONDS = 600
_QUICK_SCAN_SECONDS = 0.1  # where polling, a project that scans this fast is scanned for every call
_HEAD_FILES = ("HEAD", "refs/heads/", "packed-refs", "reftable/")

_log = logging.getLogger(__name__)


class LiveProject:
    """One thread does all its indexing. Callers only ask for work and wait for it."""

    def __init__(
        self,
        row: ProjectRow,
        found: Found,
        database: Database,
        workers: Workers,
        watcher: Watcher,
        poll_seconds: float,
        read_only: bool = False,
    ) -> None:
        self.id = row.id
        self.root = found.root
        self.manifest = found.manifest
        self.watcher = watcher
        self.progress = Progress()
        self.head: Head | None = None
        self.failure: str | None = None
        self._observer = Observer(database, workers, row, self.progress)
        self._poll_seconds = poll_seconds
        self._read_only = read_only
        self._head_reader: HeadReader | None = None
        self._unreadable: dict[str, str] = {}  # tried again by every call
        self._skipped: dict[str, str] = {}
        self._backlog = Backlog()
        self._last_pass = self._last_scan = time.monotonic()
        self._scan_seconds = 0.0
        self.is_built = False
        self._is_missing = False
        self._auditor = threading.Thread(target=self._audit, args=(database, row), name="audit", daemon=True)
        self._thread = threading.Thread(target=self._work, name=f"index {self.root.name}", daemon=True)
        watcher.listen(self.root, self._hear)
        watcher.listen(watcher.root / ".git", self._hear_git)
        self._thread.start()
        self._auditor.start()

    @property
    def state(self) -> State:
        if self._is_missing:
            return "missing"
        if self.failure:
            return "failed"
        return "ready" if self.is_built and not self._backlog.is_waited_for else "building"

    @property
    def unreadable(self) -> dict[str, str]:
        """The paths that the index does not follow, with the reason."""
        return self._unreadable | self._skipped

    @property
    def scan_age(self) -> float | None:
        """Seconds since the scan on which answers rest, or None where they follow every change."""
        is_behind = self.watcher.why_polling and self._scan_seconds > _QUICK_SCAN_SECONDS
        return time.monotonic() - self._last_scan if is_behind else None

    def ask_for_freshness(self) -> int:
        """Have every change that has reached the disk indexed at once. Returns the ticket to wait for."""
        self.watcher.barrier()
        has_moved = self._read_head() != self.head
        is_polled = self.watcher.why_polling is not None and (has_moved or self._scan_seconds <= _QUICK_SCAN_SECONDS)
        if is_polled or has_moved or self.failure or self._unreadable or self._is_missing:
            self._backlog.add_pass(everything=is_polled or self._is_missing)
        return self._backlog.hurry()

    def ask_for_rescan(self, *, distrust_stamps: bool = False) -> int:
        self._backlog.add_pass(everything=True, distrust_stamps=distrust_stamps)
        return self._backlog.hurry()

    def look_at(self, paths: Iterable[str]) -> None:
        """Take these as changed, whether or not the watcher will say so."""
        for path in paths:
            self._hear(path)

    def wait(self, ticket: int, seconds: float | None) -> bool:
        is_answered = partial(self._backlog.wait, ticket)
        return waiting.wait(is_answered, seconds, lambda: self.progress.advance(f"Indexing {self.root.name}"))

    def require(self, ticket: int, seconds: float | None, name: str) -> None:
        """Wait for a ticket, and raise unless the index can then be believed."""
        if not self.wait(ticket, seconds):
            done = f"{self.progress.done} of {self.progress.total} files read"
            raise NotReadyError(f"Project is building: {name}, {done}. Please wait and retry.")
        if self._backlog.stopped.is_set():
            raise RequestError("The server is stopping. Start it again with `letopis serve`.")
        if self._is_missing:
            raise RequestError(f"Project {name} is no longer in {self.root}. Restore the folder, or see list_projects.")
        if self.failure:
            raise RequestError(f"Project {name} could not be indexed: {self.failure} The next call tries again.")

    def stop(self) -> None:
        self._backlog.stop()

    def join(self) -> None:
        self._thread.join()
        self._auditor.join()

    def _read_head(self) -> Head | None:
        if self._head_reader is None and (top := repository_top(self.root)):  # `git init` may come after the start
            self._head_reader = HeadReader(top)
        return self._head_reader.read() if self._head_reader else None

    def _hear(self, path: str | None) -> None:
        layout = self.manifest.layout
        if path is None:
            self._backlog.add_pass(everything=True)
        elif path.startswith(STAGE_PREFIX):  # it waits for that edit's server, and takes the edit back if that has died
            self._backlog.add_pass()
        elif place_of(layout, path) is not None or may_hold_sources(layout, path):
            self._backlog.add_path(path)

    def _hear_git(self, path: str | None) -> None:
        """A commit moves HEAD and changes no source."""
        if path is not None and path.startswith(_HEAD_FILES) and not path.endswith(".lock"):
            self._backlog.add_pass()

    def _audit(self, database: Database, row: ProjectRow) -> None:
        stopped = self._backlog.stopped
        while not stopped.wait(_AUDIT_SECONDS):
            if self.state == "ready" and self.watcher.why_polling is None:
                with suppress(StoreError):  # a call will say so
                    for paths in takewhile(lambda _: not stopped.is_set(), doubtful_paths(database, row)):
                        self.look_at(paths)

    def _work(self) -> None:
        self.watcher.barrier()  # watch first and scan then, or a change in between would be missed
        while task := self._backlog.take(self._due_unasked, self._poll_seconds):
            ticket, request, failure = task[0], self._widened(task[1]), None
            try:
                self._pass(request)
            except StoppedError:
                return
            except (StoreError, IndexingError) as error:
                failure = str(error)
            except Exception as error:
                _log.exception("Indexing %s failed", self.root)
                failure = f"{type(error).__name__}: {error}. This is a fault in Letopis; its log has the details."
            if failure:
                self._backlog.put_back(request)
            self.failure, self._last_pass = failure, time.monotonic()
            self.is_built |= failure is None
            self._backlog.answer(ticket)

    def _widened(self, request: Request) -> Request:
        """By a scan that is due, and by what could not be read."""
        everything = request.everything or time.monotonic() >= self._scan_due() or "" in self._unreadable
        return request._replace(paths={*request.paths, *self._unreadable}, everything=everything)

    def _due_unasked(self) -> float:
        if self.failure or self._is_missing:
            return self._last_pass + _RETRY_SECONDS
        return self._scan_due()

    def _scan_due(self) -> float:
        if self.watcher.why_polling is None:
            return math.inf
        return max(self._last_scan, self._last_pass) + max(self._poll_seconds, 2 * self._scan_seconds)

    def _pass(self, request: Request) -> None:
        may_differ = request.everything or any(affects_manifest(self.manifest.layout, path) for path in request.paths)
        if may_differ:
            self._read_manifest()
        was_missing, self._is_missing = self._is_missing, not self.root.is_dir()
        if self._is_missing:  # perhaps only a drive is away, so nothing is logged as deleted
            return
        # A followed clone changes under the project's lock, and the paths heard before it is free are only a part.
        everything = request.everything or was_missing or is_followed(self.root)
        request = request._replace(everything=everything, may_recover=not self._read_only, cover=self.watcher.cover)
        self.watcher.cover_down_to(self.root)
        began = time.monotonic()
        outcome = self._observer.observe(request, self._read_head)
        if may_differ or was_missing:  # its folders may be watched only since the scan
            self._read_manifest()
        self.head = outcome.head
        self._note_gaps(outcome.scan)
        if request.everything:
            self._last_scan = began
            if not outcome.changed:
                self._scan_seconds = time.monotonic() - began

    def _read_manifest(self) -> None:
        manifest = read_manifest(self.root)
        if manifest is not None and manifest.layout == self.manifest.layout:
            self.manifest = manifest

    def _note_gaps(self, scan: Scan) -> None:
        scopes = {""} if scan.scopes is None else scan.scopes
        self._skipped = {path: why for path, why in self._skipped.items() if not is_within(path, scopes)} | scan.skipped
        self._unreadable = scan.unreadable
