"""Tools that convert between EDT's format and Designer's."""

from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from api.arguments import Arguments, ProjectRead
from api.call import Call
from api.markdown import blocks, front_matter, inline, table
from api.tool import tool
from api.tools.jobs import render_job
from indexer.boundaries import require_no_limit
from indexer.conversion.engine import Outcome, convert
from indexer.conversion.importing import plan_import
from indexer.conversion.output import require_vacant
from indexer.conversion.report import write_report
from indexer.conversion.served import served_source
from indexer.conversion.setting import Wishes
from indexer.errors import NotFoundError, RequestError
from indexer.infobases.outputs import output_path
from indexer.jobs import Job

_MOST_LISTED = 100


class ExportConfigurationToXml(ProjectRead):
    output_path: str = Field(description="An empty or new folder, as an absolute path on the server's machine.")


@tool("write")
def export_configuration_to_xml(arguments: ExportConfigurationToXml, call: Call) -> str:
    """Write a project as Designer's XML files, into an empty or new folder.

    It takes a configuration, an extension or external objects, and needs no EDT. A project that is in Designer's
    format already is copied. The dump's version is that of the project's platform. `ConfigDumpInfo.xml` is not
    written, since only an infobase can tell what belongs in it.

    Whatever could not be carried over is listed by file and element. If the work outlasts the call, the reply is a
    job, for `get_job_status` and `cancel_job`. A failed or cancelled export leaves nothing in the folder.
    """
    workspace, name = call.workspace, "export_configuration_to_xml"
    require_no_limit("name a folder to export to")
    try:
        project = workspace.projects.find(arguments.project_name)
    except NotFoundError as error:
        raise NotFoundError(f"Export failed: {error}") from None
    folder = output_path(workspace.projects, "outputPath", arguments.output_path)
    require_vacant(folder, "outputPath")
    revision = workspace.past.resolve(project, arguments.revision)
    source = served_source(workspace, project, revision, call.notes)
    is_outside = not any(map(folder.is_relative_to, workspace.projects.paths))
    if not is_outside:
        call.notes.append("It lies under a served path, so it may be served as a second project of the same name.")

    def work(job: Job[object]) -> str:
        outcome = convert(source, folder, Wishes(to_edt=False), workers=workspace.options.workers, commit=job.commit)
        fields = {"project": project.name, "outputPath": str(folder), "outsideWorkspace": is_outside or None}
        return blocks(
            front_matter({"tool": name, "status": "success", **fields, **_counts(outcome)}),
            "# Configuration exported to XML files",
            f"- Project: {inline(project.name)}\n- Output path: {inline(folder)}",
            _losses(outcome, folder),
        )

    return _as_job(name, work, call)


class ImportConfigurationFromXml(Arguments):
    import_path: str = Field(description="The folder with Configuration.xml, or with external objects' XML files.")
    project_name: str = Field(description="Of the new project. No served project may have it.")
    project_nature: str | None = Field(None, description="EDT's nature. It is told from the files, and must fit them.")
    xml_version: str | None = Field(None, description="The platform's version, such as 8.3.24. Default: the dump's.")
    base_project_name: str | None = Field(None, description="An extension's or external objects' configuration.")
    revision: str | None = Field(None, description="A git branch, tag or commit. Default: the files on disk.")


@tool("write")
def import_configuration_from_xml(arguments: ImportConfigurationFromXml, call: Call) -> str:
    """Make a new EDT project from Designer's XML files.

    It needs no EDT. The project's folder is called `projectName`, and goes beside its base or else into the first
    served folder. It is served at once. Designer's files do not name an extension's base: by default it is the only
    configuration that is served. To take an import back, use `delete_project`.

    Whatever could not be carried over is listed by file and element. If the work outlasts the call, the reply is a
    job, for `get_job_status` and `cancel_job`. A failed or cancelled import leaves no project.
    """
    workspace, name = call.workspace, "import_configuration_from_xml"
    wanted = (arguments.project_nature, arguments.xml_version, arguments.base_project_name)
    plan = plan_import(
        workspace.projects, arguments.import_path, arguments.project_name, *wanted, revision=arguments.revision
    )
    is_outside = not any(map(plan.dump.is_relative_to, workspace.projects.paths))
    if plan.source.manifest.kind == "extension" and plan.wishes.base is None:
        call.notes.append("The extension has no base. Name it as Base-Project in DT-INF/PROJECT.PMF.")

    def work(job: Job[object]) -> str:
        outcome = plan.run(workspace, job)
        fields = {"project": arguments.project_name, "importPath": str(plan.dump), "path": str(plan.folder)}
        more = {"baseProject": plan.wishes.base, "outsideWorkspace": is_outside or None}
        return blocks(
            front_matter({"tool": name, "status": "success", **fields, **more, **_counts(outcome)}),
            "# Configuration imported from XML files",
            f"- Project: {inline(arguments.project_name)}\n- Import path: {inline(plan.dump)}",
            _losses(outcome, plan.folder),
        )

    return _as_job(name, work, call)


def _as_job(name: str, work: Callable[[Job[object]], str], call: Call) -> str:
    job = call.workspace.jobs.start(name, work)
    if not job.wait(call.workspace.options.wait_seconds):
        return render_job(job)
    if job.result is None:
        raise RequestError(job.error or "The conversion was cancelled, and left nothing behind.")
    return job.result


def _counts(outcome: Outcome) -> dict[str, int]:
    return {"files": len(outcome.files), "losses": len(outcome.losses)}


def _losses(outcome: Outcome, folder: Path) -> str:
    losses = outcome.losses
    if not losses:
        return "Everything was carried over."
    rows = ((loss.path, loss.line, loss.element, loss.reason) for loss in losses[:_MOST_LISTED])
    rest = None
    if len(losses) > _MOST_LISTED:
        rest = f"*Showing {_MOST_LISTED} of {len(losses)}. All are in {inline(write_report(folder, losses))}.*"
    return blocks("## Not carried over", table(("File", "Line", "Element", "Reason"), rows), rest)
