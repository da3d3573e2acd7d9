"""Showing how indexing goes: a bar on a terminal, and a line when a project's state changes."""

import logging
import sys
import time
from typing import TYPE_CHECKING, Self

from indexer.projects import Project
from indexer.workspace import Workspace

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_WORTH_A_BAR_FILES = 200

_log = logging.getLogger(__name__)


class ProgressDisplay:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._progress = _bars_on_terminal() if sys.stderr.isatty() else None
        self._bars: dict[int, TaskID] = {}
        self._told: dict[int, str] = {}
        self._first_seen: dict[int, float] = {}

    def __enter__(self) -> Self:
        if self._progress:
            self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._progress:
            self._progress.stop()

    def update(self) -> None:
        had_bars = bool(self._bars)
        for project in self._workspace.projects.all():
            if self._progress:
                self._draw(self._progress, project)
            self._tell(project)
        if self._progress and (had_bars or self._bars):
            self._progress.refresh()

    def _draw(self, progress: "Progress", project: Project) -> None:
        key, done, total = project.live.id, project.live.progress.done, project.live.progress.total
        if done < total >= _WORTH_A_BAR_FILES and not project.live.failure:
            if key not in self._bars:
                self._bars[key] = progress.add_task(project.name)
            progress.update(self._bars[key], completed=done, total=total)
        elif key in self._bars:
            progress.remove_task(self._bars.pop(key))

    def _tell(self, project: Project) -> None:
        live, now = project.live, time.monotonic()
        if live.id not in self._told:
            _log.info("Indexing %s in %s", project.name, live.root)
            self._told[live.id], self._first_seen[live.id] = "building", now
        state, before = live.state, self._told[live.id]
        if state in ("building", before):
            return
        self._told[live.id] = state
        if state == "ready":
            took = f" after {now - self._first_seen[live.id]:.1f} s" if before == "building" else " again"
            polled = f", and is polled: {live.watcher.why_polling}" if live.watcher.why_polling else ""
            _log.info("%s is ready%s%s", project.name, took, polled)
        else:
            _log.warning("%s: %s", project.name, live.failure if state == "failed" else f"{live.root} is gone")


def _bars_on_terminal() -> "Progress":
    from rich.console import Console  # a server that an assistant has started has no terminal
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=console, auto_refresh=False, disable=not console.is_terminal)
