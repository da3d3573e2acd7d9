"""A configuration with its extensions and external objects, all as of one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from indexer.history.naming import Revision
from indexer.projects import Project, Projects
from indexer.view import View
from indexer.workspace import Workspace


@dataclass(frozen=True)
class Family:
    """The views share one connection."""

    own: View  # of the project that was asked about
    views: list[View]  # the configuration first, where there is one; `own` is among them

    @property
    def base(self) -> View | None:
        """None where an extension or external objects are served without their configuration."""
        return self.views[0] if self.views[0].manifest.kind == "configuration" else None

    @property
    def extensions(self) -> list[View]:
        return [view for view in self.views if view.manifest.kind == "extension"]

    @property
    def notes(self) -> list[str]:
        return [note for view in self.views for note in view.notes]


def relatives(projects: Projects, project: Project) -> list[Project]:
    """The project's configuration and all that belong to it, the configuration first."""
    base = project if project.live.manifest.kind == "configuration" else projects.base_of(project)
    if base is None:
        return [project]
    others = [other for other in projects.all() if other.live.manifest.kind != "configuration"]
    present = [other for other in others if other.live is project.live or other.live.state != "missing"]
    return [base, *(other for other in present if (its := projects.base_of(other)) and its.live is base.live)]


@contextmanager
def open_family(workspace: Workspace, project: Project, revision: Revision | None = None) -> Iterator[Family]:
    """At a revision, a relative is taken at the same commit, or at the same time where it has another history."""
    wanted: list[tuple[Project, Revision | None]] = []
    absent = []
    for member in relatives(workspace.projects, project):
        if revision is None or member.live is project.live:
            wanted.append((member, revision))
        elif counterpart := workspace.past.counterpart(member, project, revision):
            wanted.append((member, counterpart))
        else:
            absent.append(member.name)
    with workspace.views(wanted) as views:
        own = next(view for view in views if view.project_id == project.live.id)
        for view, (_, its) in zip(views, wanted, strict=True):
            if view is not own and its and its.commit and its == revision:
                del view.notes[0]  # it names the commit, as the project's own first note does
        if absent:
            own.notes.append(f"Left out, as nothing is known of them at that revision: {', '.join(absent)}.")
        yield Family(own, views)
