"""Tools for a project's git branches."""

from typing import Any

from pydantic import Field

from api.arguments import Limit, Offset, OfProject, parse_arguments
from api.call import Call
from api.markdown import blocks, inline, page_note, table
from api.tool import tool
from api.tools.infobases.applications import SetBranchInfobase, bind_branch
from indexer.errors import RequestError
from indexer.git.branches import Switch, named_paths
from indexer.history import branching
from indexer.infobases.choosing import Applications
from indexer.projects import Project


class ListGitBranches(OfProject):
    limit: Limit = 200
    offset: Offset = 0


@tool()
def list_git_branches(arguments: ListGitBranches, call: Call) -> str:
    """List the local and remote branches of a project's git repository.

    The current one is marked. Any of them can be read without a switch: pass it as `revision`. Remote branches are as
    of the last fetch.
    """
    project = call.workspace.projects.find(arguments.project_name)
    head, branches = branching.list_branches(project)
    call.notes += call.workspace.remotes.notes(project.live.root)
    current = f"(detached HEAD at {head.commit})" if head.branch is None else inline(head.branch)
    rows = [
        (name, "remote" if is_remote else "local", "Yes" if name == head.branch and not is_remote else "")
        for name, is_remote in branches[arguments.offset : arguments.offset + arguments.limit]
    ]
    return blocks(
        f"## Git Branches: {inline(project.name)}",
        f"**Current:** {current}{'' if head.commit else ' (no commits yet)'}",
        table(("Branch", "Type", "Current"), rows),
        page_note(len(rows), len(branches), arguments.offset),
        "### Application Bindings",
        _bindings(call.applications(project.name)),
    )


def _bindings(applications: Applications) -> str:
    rows = []
    for branch in sorted({branch for each in applications.infobases for branch in each.branches}):
        default = applications._replace(branch=branch).default
        bound = ", ".join(each.name for each in applications.infobases if branch in each.branches)
        rows.append((branch, bound, default.name if default else ""))
    return table(("Branch Context", "Infobases", "Default"), rows) if rows else "*No branch has an infobase bound.*"


class CreateGitBranch(OfProject):
    branch: str = Field(description="The new branch's name.", examples=["feature/x"])
    start_point: str = Field("HEAD", description="A branch, tag, commit or date to start from.")
    checkout: bool = Field(False, description="Also switch to it, as switch_git_branch does.")
    application_id: str | None = Field(None, description="An infobase to bind to it, as set_branch_infobase does.")
    set_default: bool = Field(False, description="Prefer that infobase to the branch's others.")


@tool("write")
def create_git_branch(arguments: CreateGitBranch, call: Call) -> dict[str, Any]:
    """Create a local git branch, and with checkout=true switch to it.

    The name must be new. A branch that starts from a remote one tracks it. Once made, the branch stays: if the switch
    is refused, `checkedOut` is false and `message` says why.
    """
    project = call.workspace.projects.find(arguments.project_name)
    name = branching.create_branch(call.workspace, project, arguments.branch, arguments.start_point)
    reply = {"branch": name, "created": True, "checkedOut": False, "startPoint": arguments.start_point}
    remarks = []
    if arguments.checkout:
        try:
            remarks += _leftovers(_switch(call, project, name, "create_git_branch"))
            reply["checkedOut"] = True
        except RequestError as error:
            remarks.append(f"The branch was created, but is not checked out. {error}")
    if arguments.application_id:
        given = arguments.model_dump(by_alias=True, include={"project_name", "application_id", "set_default"})
        try:
            binding, _ = parse_arguments(SetBranchInfobase, given | {"branch": name})
            call.service.policy.require_on("set_branch_infobase", "write")
            reply["bound"] = bind_branch(binding, call)["bound"]
        except RequestError as error:
            remarks.append(f"'{arguments.application_id}' was not bound. {error}")
    return reply | ({"message": " ".join(remarks)} if remarks else {})


class SwitchGitBranch(OfProject):
    branch: str = Field(description="A local branch from list_git_branches.")


@tool("write")
def switch_git_branch(arguments: SwitchGitBranch, call: Call) -> dict[str, Any]:
    """Check out another local git branch. It refuses if there are uncommitted changes. To read one, use `revision`.

    The whole repository switches, with all its projects, and the next read sees it. Untracked and ignored files stay,
    and stop the switch only if it would overwrite them. None of the repository's hooks run, nor any program that its
    own settings name; filters from your global git settings, such as Git LFS, do. Submodules are not updated. A
    checkout that outlasts the call goes on as a job, and the error gives its id.
    """
    switch = _switch(call, call.workspace.projects.find(arguments.project_name), arguments.branch, "switch_git_branch")
    reply = {"previousBranch": switch.previous, "branch": switch.branch}
    return reply | ({"message": _leftovers(switch)[0]} if switch.left_behind else {})


def _switch(call: Call, project: Project, name: str, asker: str) -> Switch:
    job = branching.start_switch(call.workspace, project, name, asker)
    if not job.wait(call.workspace.options.wait_seconds):
        raise RequestError(f"The switch is still running. Follow it with get_job_status and jobId={job.id}.")
    if job.result is None:
        raise RequestError(job.error or "The switch was cancelled, and nothing was changed.")
    return job.result


def _leftovers(switch: Switch) -> list[str]:
    if not switch.left_behind:
        return []
    return [f"Git could not remove these files, which another program may hold: {named_paths(switch.left_behind)}."]
