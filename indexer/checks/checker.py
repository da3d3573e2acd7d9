"""Bringing a project's findings up to date: a little in the calling thread, much in worker processes."""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from indexer.checks.running import WHOLE, Findings, Runner
from indexer.checks.states import State, States
from indexer.family import Family
from indexer.heap import trim_heap
from indexer.ingest.loading import Loader
from indexer.ingest.workers import Progress, Workers
from indexer.metadata.manifest import Manifest
from indexer.view import Caches, View
from indexer.waiting import report
from indexer.workspace import Workspace
from store.database import Database, export_snapshot, import_snapshot
from store.trees import Tree

_WORTH_WORKERS_BYTES = 4 << 20  # less is done before they have started
_OWN_SLICE_BYTES = 1 << 18
_SLICE_BYTES = 32 << 20
_BYTES_PER_OWNER = 4 << 10
_BYTES_PER_LISTED_OWNER = 256  # to the checks of the whole, which at ERP's size leave a process 50 MB larger
_XML_SHARE = 4  # a byte of code costs about as much as four of XML


class _Moment(NamedTuple):
    """An open family, in a form that another process can open too."""

    snapshot: str
    views: list[tuple[str, int, Path, Manifest, Tree]]
    own: int
    enabled: frozenset[str]


class Checker:
    """Make one for each call: what it finds is shared."""

    def __init__(self, workspace: Workspace) -> None:
        self._database = workspace.database
        self._workers = workspace.workers
        self.states = workspace.caches.get(States)

    def complete(self, family: Family, state: State, keys: Collection[str], deadline: float) -> list[str]:
        """Check those of the owners that are not checked yet, and return those that the time was too short for."""
        while pending := [key for key in keys if key not in state.findings]:
            report(len(keys) - len(pending), len(keys), f"Checking {family.own.name}")
            if all(total < _WORTH_WORKERS_BYTES for total in accumulate(weight(state, key) for key in pending)):
                return self.check_until(family, state, pending, deadline)
            if time.monotonic() >= deadline:
                break
            self.check_some(family, state, pending, self._workers, _SLICE_BYTES, deadline)
        return pending

    def check_until(self, family: Family, state: State, keys: Collection[str], deadline: float) -> list[str]:
        """The same in this thread, for a caller that cannot wait for workers to start. One batch is always checked."""
        pending = [key for key in keys if key not in state.findings]
        runner = Runner(self._database, family, state.enabled)
        for batch in _slices(state, pending, _OWN_SLICE_BYTES):
            state.findings |= runner.run(batch)
            if time.monotonic() >= deadline:
                break
        return [key for key in pending if key not in state.findings]

    def check_some(
        self, family: Family, state: State, keys: Sequence[str], workers: Workers, size: int, deadline: float = math.inf
    ) -> None:
        with self.states.in_workers:
            pending = [key for key in keys if key not in state.findings]
            pending.sort(key=lambda key: key != WHOLE)  # it is long, and at the end would keep the other workers idle
            taken, whole = next(_slices(state, pending, size), []), _BYTES_PER_LISTED_OWNER * len(state.own)
            sized = [(key, whole if key == WHOLE else weight(state, key)) for key in taken]
            views = [(view.name, view.project_id, view.root, view.manifest, view.tree) for view in family.views]
            snapshot = export_snapshot(family.own.connection)
            moment = _Moment(snapshot, views, family.own.project_id, state.enabled)
            for found in workers.run(_check_batch, sized, Progress(), moment, deadline=deadline):
                state.findings |= found


def weight(state: State, key: str) -> int:
    sizes = (file.size // (1 if file.nature == "module" else _XML_SHARE) for file in state.own.get(key, ()))
    return _BYTES_PER_OWNER + sum(sizes)


def _slices(state: State, keys: Sequence[str], size: int) -> Iterator[list[str]]:
    batch, taken = [], 0
    for key in keys:
        batch.append(key)
        if (taken := taken + weight(state, key)) >= size:
            yield batch
            batch, taken = [], 0
    if batch:
        yield batch


def _check_batch(loader: Loader, keys: Sequence[str], moment: _Moment) -> dict[str, Findings]:
    with loader.database.read() as connection:
        import_snapshot(connection, moment.snapshot)
        caches = _caches_of(loader.database)
        views = [View(*project[:4], connection, project[4], caches) for project in moment.views]
        family = Family(next(view for view in views if view.project_id == moment.own), views)
        found = Runner(loader.database, family, moment.enabled).run(keys)
    trim_heap()  # what is cached lies among the freed XML trees, which would double a worker's size
    return found


@cache
def _caches_of(database: Database) -> Caches:
    return Caches()
