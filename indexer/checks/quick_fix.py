"""Choosing one finding and one of its fixes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from indexer.checks.checker import Checker
from indexer.checks.mending import Mending, all_fixes
from indexer.checks.model import Finding
from indexer.checks.registry import find_check
from indexer.checks.reports import Scope, deadline_in, project_report
from indexer.edits.draft import Draft
from indexer.errors import NotFoundError, NotReadyError, RequestError
from indexer.metadata.layout import place_of
from indexer.names import fold
from indexer.navigation.modules import source_path
from indexer.view import View

Choice = TypeVar("Choice")

_MOST_LISTED = 20


class Locator(NamedTuple):
    check_id: str
    path: str | None
    line: int | None
    number: int | None
    variant: int | None


def plan_quick_fix(draft: Draft, project_name: str, locator: Locator) -> tuple[Finding, str]:
    """The finding that is mended, and the title of the fix."""
    family, check = draft.family(project_name), find_check(locator.check_id)
    fixes = all_fixes().get(check.id)
    if not fixes:
        raise RequestError(f"No quick-fix is available for {check.id}. get_check_description says how to mend it.")
    path, owner = _place(family.own, locator.path) if locator.path else ("", "")
    scope = Scope(
        lambda key: owner in ("", key), bool(owner) or None, deadline_in(draft.workspace.options.wait_seconds)
    )
    report = project_report(Checker(draft.workspace), family, scope)
    if report.pending:
        raise NotReadyError(f"{family.own.name} is still being checked. Pass modulePath, or retry in a while.")
    found = [problem.finding for problem in report.problems if problem.finding.check == check.id]
    found = [each for each in found if path in ("", fold(each.path)) and locator.line in (None, each.line)]
    if not found:
        where = "".join(
            f" {word} {value}" for word, value in (("in", locator.path), ("at line", locator.line)) if value
        )
        raise NotFoundError(f"{family.own.name} has no {check.id} problem{where}. get_project_errors lists them.")
    finding = _chosen("index", found, [f"{each.path}:{each.line}: {each.message}" for each in found], locator.number)
    chosen = _chosen("variant", fixes, [each.title for each in fixes], locator.variant)
    Mending(draft, family, finding).apply(chosen)
    draft.summaries.append(f"{chosen.title}: {finding.path}:{finding.line}")
    return finding, chosen.title


def _place(view: View, written: str) -> tuple[str, str]:
    """The folded path as findings have it, and its owner's folded name."""
    path = written.replace("\\", "/")
    is_module = path.lower().endswith(".bsl")
    place = place_of("edt", f"src/{source_path(view, path)}") if is_module else place_of(view.manifest.layout, path)
    if place is None:
        raise NotFoundError(f"{written} is no source file of {view.name}. Pass the path that get_project_errors shows.")
    return fold(place.source_path), fold(place.owner)


def _chosen(name: str, choices: Sequence[Choice], labels: list[str], number: int | None) -> Choice:
    if len(choices) == 1 and number is None:
        return choices[0]
    if number is not None and number <= len(choices):
        return choices[number - 1]
    listed = " ".join(f"[{at}] {label}" for at, label in enumerate(labels[:_MOST_LISTED], 1))
    more = f" And {len(labels) - _MOST_LISTED} more." if len(labels) > _MOST_LISTED else ""
    lead = f"There is no {name} {number}" if number else f"{len(choices)} fit"
    raise RequestError(f"{lead}. Call again with {name}=<1..{len(choices)}>: {listed}{more}")
