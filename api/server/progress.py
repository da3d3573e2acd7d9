"""Showing how indexing goes: a bar on a terminal, and a line when a project's state changes."""

import logging
import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

from indexer.projects import Project
from indexer.workspace import Workspace

_WORTH_A_BAR_FILES = 200

_log = logging.getLogger(__name__)


class ProgressDisplay:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        console = Console(stderr=True)
        columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
        self._progress = Progress(
            *columns, TimeRemainingColumn(), console=console, auto_refresh=False, disable=not console.is_terminal
        )
        self._bars: dict[int, TaskID] = {}
        self._told: dict[int, str] = {}
        self._first_seen: dict[int, float] = {}

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.stop()

    def update(self) -> None:
        had_bars = bool(self._bars)
        for project in self._workspace.projects.all():
            self._draw(project)
            self._tell(project)
        if had_bars or self._bars:
            self._progress.refresh()

    def _draw(self, project: Project) -> None:
        key, done, total = project.live.id, project.live.progress.done, project.live.progress.total
        if done < total >= _WORTH_A_BAR_FILES and not project.live.failure:
            if key not in self._bars:
                self._bars[key] = self._progress.add_task(project.name)
            self._progress.update(self._bars[key], completed=done, total=total)
        elif key in self._bars:
            self._progress.remove_task(self._bars.pop(key))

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
