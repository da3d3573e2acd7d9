"""The problems of one object, a vendor's too."""

from indexer.checks.checker import Checker
from indexer.checks.locations import resolve_addresses
from indexer.checks.reports import Report, Scope, deadline_in, project_report
from indexer.family import Family
from indexer.names import fold
from indexer.workspace import Workspace


def object_problems(workspace: Workspace, family: Family, fqn: str, module_path: str | None = None) -> Report:
    """With those of its forms and commands, or only those of one of its modules, in the order of their lines."""
    holds = fold(fqn).__eq__ if module_path else resolve_addresses([family.own], [fqn])[0][0].holds
    report = project_report(Checker(workspace), family, Scope(holds, True, deadline_in(workspace.options.wait_seconds)))
    if module_path is None:
        return report
    own = [problem for problem in report.problems if problem.finding.path == module_path]
    return report._replace(problems=sorted(own, key=lambda problem: problem.finding.line))
