"""A project as history sees it: its log, and its repository if it has one."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from indexer.git.head import repository_top
from indexer.git.repository import Repository
from indexer.history.locations import Locator
from indexer.ingest.live_project import LiveProject
from indexer.projects import Project
from store.log import ProjectRow


class Subject(NamedTuple):
    name: str
    live: LiveProject
    repository: Repository | None

    @property
    def row(self) -> ProjectRow:
        return ProjectRow(self.live.id, str(self.live.root), self.live.manifest.layout)

    def locator(self, repository: Repository) -> Locator:
        return Locator(repository.top, self.live.root, self.live.manifest)


class Subjects:
    """The projects of one repository share what is known of it."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._repositories: dict[Path, Repository] = {}
        self._lock = threading.Lock()

    def of(self, project: Project) -> Subject:
        top = repository_top(project.live.root)
        return Subject(project.name, project.live, None if top is None else self._repository(top, project.live))

    def _repository(self, top: Path, live: LiveProject) -> Repository:
        watcher, folder = live.watcher, top / ".git"

        def is_watched() -> bool:
            # A worktree's or a submodule's refs lie elsewhere.
            return watcher.why_polling is None and watcher.root == top and folder.is_dir() and not folder.is_symlink()

        with self._lock:
            if top not in self._repositories:
                self._repositories[top] = repository = Repository(top, is_watched)
                watcher.listen(folder, lambda path: self._on_change() if repository.hear(path) else None)
            return self._repositories[top]
