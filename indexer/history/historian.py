"""The thread that indexes history in the background, newest first, in steps that each commit."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from indexer.errors import RequestError
from indexer.failures import EXPLAINED
from indexer.git.command import GitError
from indexer.history.changes import index_changes
from indexer.history.commits import Commits
from indexer.history.graph import Graphs
from indexer.history.subject import Subject, Subjects
from indexer.ingest.workers import StoppedError, Workers
from indexer.projects import Project, Projects
from store import revisions, tables
from store.database import Connection, Database, Lock

_FIRST_STEP_COMMITS = 8
_MOST_STEP_COMMITS = 512
_STEP_FILES = 2000
_QUIET_SECONDS = 0.5  # let a rebase or a fetch finish
_LOOK_SECONDS = 15  # for repositories that are not watched, failures, and rebuilds by other servers
_WORTH_ANALYZING_FILES = 10_000
_DAY_SECONDS = 86_400

_log = logging.getLogger(__name__)


@dataclass
class _Course:
    """How far one project has come."""

    next_look: float = 0
    step_commits: int = _FIRST_STEP_COMMITS
    wanted_tip: int | None = None  # a call waits for its ancestors
    failure: str | None = None
    had_work: bool | None = None  # at the last look


class Historian:
    def __init__(
        self,
        database: Database,
        projects: Projects,
        workers: Workers,
        commits: Commits,
        history_days: float | None,
        on_progress: Callable[[Project], None],
    ) -> None:
        """`on_progress` is told after the first look at a project, and whenever its indexing comes to an end."""
        self._on_progress = on_progress
        self._database = database
        self._projects = projects
        self._workers = workers
        self._commits = commits
        self._history_days = history_days
        self.subjects = Subjects(self.wake)
        self.graphs = Graphs()
        self._courses: dict[int, _Course] = {}
        self._stepped = threading.Condition()
        self._woken = threading.Event()
        self._unanalyzed_files = 0
        self._is_stopping = False
        self._thread = threading.Thread(target=self._work, name="history", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        soon = time.monotonic() + _QUIET_SECONDS
        for course in list(self._courses.values()):
            course.next_look = min(course.next_look, soon)

    def failure(self, project_id: int) -> str | None:
        return self._course(project_id).failure

    def is_retained(self, project_id: int, revision_id: int) -> bool:
        days = self._history_days
        if not days:  # zero is none, even of commits that are dated ahead of the clock
            return days is None
        return self.graphs.rank(project_id, revision_id) >= time.time() - days * _DAY_SECONDS

    def hurry(self, project_id: int, tip: int, seconds: float | None) -> None:
        """Have a revision's ancestors indexed next, and wait for one step."""
        course = self._course(project_id)
        with self._stepped:
            if self._is_stopping:
                raise RequestError("The server is stopping. Start it again with `letopis serve`.")
            course.wanted_tip, course.next_look = tip, 0
            self._woken.set()
            self._stepped.wait(seconds)

    def stop(self) -> None:
        with self._stepped:
            self._is_stopping = True
            self._stepped.notify_all()
        self._woken.set()
        self._workers.stop()
        self._thread.join()

    def _course(self, project_id: int) -> _Course:
        return self._courses.setdefault(project_id, _Course())

    def _work(self) -> None:
        while not self._is_stopping:
            self._woken.clear()
            projects = self._projects.all()
            due = [p for p in projects if p.live.is_built and self._course(p.live.id).next_look <= time.monotonic()]
            wanted = [project for project in due if self._course(project.live.id).wanted_tip]
            # Working trees come first.
            is_busy = any(project.live.state == "building" and not project.live.is_built for project in projects)
            chosen = wanted or ([] if is_busy else due)
            if chosen:
                self._attend(min(chosen, key=lambda project: self._course(project.live.id).next_look))
            else:
                self._woken.wait(_QUIET_SECONDS)

    def _attend(self, project: Project) -> None:
        course = self._course(project.live.id)
        course.next_look, failure, has_work = time.monotonic() + _LOOK_SECONDS, None, False
        try:
            if has_work := self._step(self.subjects.of(project), course):
                course.next_look = min(course.next_look, time.monotonic())
        except StoppedError:
            return
        except GitError as error:
            failure = f"git says: {error}"
        except EXPLAINED as error:
            failure = str(error)
        except Exception as error:
            _log.exception("Indexing the history of %s failed", project.name)
            failure = f"{type(error).__name__}: {error}. This is a fault in Letopis; its log has the details."
        with self._stepped:
            course.failure = failure
            self._stepped.notify_all()
        if course.had_work is None or (course.had_work and not has_work):
            self._on_progress(project)
        course.had_work = has_work

    def _step(self, subject: Subject, course: _Course) -> bool:
        """Whether there was anything to do."""
        repository = subject.repository
        if repository is None or subject.live.state == "missing":
            return False
        self._commits.catch_up(subject, repository)
        with self._database.deriving(Lock.CHANGES, subject.live.id) as writer:
            batch = self._pending(writer, subject.live.id, course, repository.refs().commits.get("HEAD"))
            files = index_changes(writer, self._workers, subject, repository.top, batch) if batch else 0
        if len(batch) == course.step_commits:
            course.step_commits = max(
                1, min(len(batch) * _STEP_FILES // (files + 1), 2 * len(batch), _MOST_STEP_COMMITS)
            )
        self._unanalyzed_files += files
        if self._unanalyzed_files >= (_WORTH_ANALYZING_FILES if batch else _STEP_FILES):
            self._unanalyzed_files = 0
            self._database.analyze(list(tables.metadata.tables))
        return bool(batch)

    def _pending(self, connection: Connection, project_id: int, course: _Course, head: str | None) -> list[int]:
        """The next commits: those that a call waits for, else those behind HEAD, else those of other refs."""
        incomplete = revisions.incomplete_revisions(connection, project_id)
        pending = self.graphs.newest_first(
            connection, project_id, [key for key in incomplete if incomplete[key] is None]
        )
        pending = [revision_id for revision_id in pending if self.is_retained(project_id, revision_id)]
        wanted = revisions.revisions_by_id(connection, filter(None, [course.wanted_tip])).values()
        for tip in (*wanted, *revisions.named_revisions(connection, project_id, [head or ""]).values()):
            ancestry = self.graphs.ancestry(connection, project_id, tip.id) if pending else ()
            if behind := [revision_id for revision_id in pending if revision_id in ancestry]:
                return behind[: course.step_commits]
            if course.wanted_tip == tip.id:
                course.wanted_tip = None
        if not wanted:
            course.wanted_tip = None
        return pending[: course.step_commits]
