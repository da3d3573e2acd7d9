"""Spreading a load over worker processes, in bounded batches."""

import gc
import math
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeVar

import psutil

from indexer.errors import IndexingError
from indexer.ingest.loading import Loader
from indexer.processes import WorkerPool, batches_of, follow_parent, usual_count, weight_of
from indexer.waiting import Advance
from store.database import Database
from store.release import Release

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_WORKERS_BYTES = 3 << 20  # less is done before they have started
_LINGER_SECONDS = 20  # a switch of branches often follows another

_loader_of_worker: Loader


@dataclass
class Progress:
    """How many files of the running load are done. Other threads only read it."""

    done: int = 0
    total: int = 0

    def advance(self, message: str) -> Advance:
        return Advance(self.done, self.total or None, message)


class StoppedError(Exception):
    """The server is shutting down."""


class Workers:
    """A pool that exists only while there is work, since an idle worker holds 100 MB."""

    def __init__(self, database: Database, count: int | None = None, *, in_background: bool = False) -> None:
        """Workers in the background leave a core free, and yield to every other process."""
        self._database = database
        self._loader = Loader(database)
        self._count = count or usual_count()
        if in_background:
            self._count = max(1, self._count // 2)
        self._in_background = in_background
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._users = 0
        self._timer: threading.Timer | None = None
        self._is_stopped = False

    def run(
        self,
        step: Callable[..., Result],
        sized: Sequence[tuple[Item, int]],
        progress: Progress,
        *arguments: Any,
        deadline: float = math.inf,
    ) -> list[Result]:
        """Call a function of a Loader on batches of the items, and return its results in no order.

        Past the deadline, of time.monotonic, workers are given no more batches, so results may be missing.
        """
        total = weight_of(sized)
        progress.done, progress.total = 0, len(sized)
        if total < _WORTH_WORKERS_BYTES or (len(sized) == 1 and not self._in_background):
            results = [step(self._loader, [item for item, _ in sized], *arguments)] if sized else []
            progress.done = len(sized)
            return results
        batches = takewhile(lambda _: time.monotonic() < deadline, batches_of(sized, total, self._count))
        try:
            with self._borrowed_pool() as pool:
                return self._run_in(pool, step, batches, progress, arguments)
        except BrokenProcessPool as error:
            self._drop_pool(only_idle=False)
            raise IndexingError("A worker process died, perhaps for want of memory. Try LETOPIS_WORKERS=1.") from error

    def get_ready(self) -> None:
        """Start the processes for a load that is about to come, which takes them a second."""
        with suppress(StoppedError, RuntimeError), self._borrowed_pool() as pool:  # the load will say what is wrong
            for _ in range(self._count):
                pool.submit(os.getpid)

    def stop(self) -> None:
        """Let the running batches finish, and start no more."""
        self._is_stopped = True
        self._drop_pool(only_idle=False)

    def _run_in(
        self,
        pool: ProcessPoolExecutor,
        step: Callable[..., Result],
        batches: Iterator[list[Item]],
        progress: Progress,
        arguments: tuple[Any, ...],
    ) -> list[Result]:
        results: list[Result] = []
        running: dict[Future[Result], int] = {}
        try:
            while True:
                # Few at a time, so that another project's batches get their turn.
                while len(running) <= self._count and (batch := next(batches, None)):
                    with self._lock:
                        if self._is_stopped:
                            raise StoppedError
                        running[pool.submit(_in_worker, step, batch, *arguments)] = len(batch)
                if not running:
                    return results
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    results.append(future.result())
                    progress.done += running.pop(future)
        finally:
            wait(running)  # the caller's locks must outlast the writes that they cover

    @contextmanager
    def _borrowed_pool(self) -> Iterator[ProcessPoolExecutor]:
        with self._lock:
            if self._is_stopped:
                raise StoppedError
            if self._pool is None:
                start = (self._database.url, self._database.release, self._in_background)
                self._pool = WorkerPool(self._count, _start_worker, start)
            pool = self._pool
            self._users += 1
        try:
            yield pool
        finally:
            with self._lock:
                self._users -= 1
                if self._timer is not None:
                    self._timer.cancel()
                self._timer = threading.Timer(_LINGER_SECONDS, self._drop_pool, kwargs={"only_idle": True})
                self._timer.daemon = True
                self._timer.start()

    def _drop_pool(self, *, only_idle: bool) -> None:
        with self._lock:
            if self._pool is None or (only_idle and self._users):
                return
            pool, self._pool = self._pool, None
        pool.shutdown()


def _start_worker(url: str, release: Release | None, in_background: bool) -> None:
    global _loader_of_worker  # noqa: PLW0603
    if in_background:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    follow_parent()
    _loader_of_worker = Loader(Database(url, release))
    gc.freeze()
    gc.set_threshold(200_000)  # syntax trees are millions of objects with no cycles


def _in_worker(step: Callable[..., Result], *arguments: Any) -> Result:
    return step(_loader_of_worker, *arguments)
