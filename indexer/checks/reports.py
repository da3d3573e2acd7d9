"""A project's findings under its settings: all of them, or those that are new against another state."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple

from indexer.checks.checker import Checker
from indexer.checks.model import SEVERITIES, Finding, Severity
from indexer.checks.running import WHOLE, Runner
from indexer.checks.settings import CheckSettings, check_settings, matches
from indexer.checks.states import State, changed_owners
from indexer.family import Family
from indexer.metadata.layout import place_of
from indexer.names import fold
from store.database import Database

_SECONDS_TO_COMPARE = 1.5

# Each pass pairs what the one before left: first unmoved lines, then edited ones, then renamed methods.
_LIKENESSES: tuple[Callable[[Finding], Hashable], ...] = (
    lambda each: (each.check, each.gist, fold(each.path), fold(each.method), each.anchor),
    lambda each: (each.check, each.gist, fold(each.path), fold(each.method)),
    lambda each: (each.check, each.gist, fold(each.path), each.anchor),
)


class Problem(NamedTuple):
    project: str
    severity: Severity
    finding: Finding


class Report(NamedTuple):
    problems: list[Problem]  # the gravest first, and then by path and line
    pending: int  # objects that are still being checked
    locked: int  # objects that are left out for vendor support
    faults: list[str]  # of the settings


class Scope(NamedTuple):
    owners: Callable[[str], bool] = lambda key: True  # is given a folded full name
    include_locked: bool | None = None  # None leaves it to the settings
    deadline: float = math.inf  # of time.monotonic, for objects that are not checked yet


def deadline_in(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


def project_report(checker: Checker, family: Family, scope: Scope, since: Family | None = None) -> Report:
    """With `since`, the same project at another revision, only what that lacks."""
    settings = check_settings(family.own.root)
    state = checker.states.of(family, frozenset(settings.enabled))
    earlier = since and checker.states.of(since, state.enabled)
    keys, locked = wanted_owners(state, settings, scope)
    if earlier:
        changed = changed_owners(earlier, state, family)
        keys = [key for key in keys if key in changed]
    pending = set(checker.complete(family, state, keys, scope.deadline))
    found = _found(state, settings, scope, keys)
    if since and earlier:
        older = _counterparts(earlier, state, found)
        unknown = set(checker.complete(since, earlier, older, scope.deadline))
        pending |= unknown
        found = new_findings([each for each in found if fold(each.owner) not in unknown], earlier, older, state)
    return Report(_problems(family, settings, found), len(pending), locked, settings.faults)


def file_problems(database: Database, family: Family, path: str) -> list[Problem]:
    """Of one file by its path from the project's root, a vendor's too. Nothing is kept, so the text may be unsaved."""
    manifest, settings = family.own.manifest, check_settings(family.own.root)
    place = place_of(manifest.layout, path, manifest.external_reports)
    found = Runner(database, family, settings.enabled).run_on_file(fold(place.owner), path) if place else ()
    return _problems(family, settings, [each for each in found if not settings.excludes(each)])


def introduced_errors(checker: Checker, before: Family, after: Family, deadline: float) -> Report:
    """What an edit broke in one project. The state before it is checked only where there are errors now."""
    settings = check_settings(after.own.root)
    earlier, state = (checker.states.of(family, frozenset(settings.enabled)) for family in (before, after))
    changed = changed_owners(earlier, state, after)
    grave = frozenset(key for key in settings.enabled if settings.severities[key] == "ERRORS")
    # Only these checks are worth a write's time, and what they alone find is not kept.
    earlier, state = (replace(each, enabled=grave, findings=dict(each.findings)) for each in (earlier, state))
    keys = [key for key in wanted_owners(state, settings, Scope(), changed)[0] if key in changed]
    edited = set(earlier.own.differing(state.own))
    keys.sort(key=lambda key: key not in edited)
    pending = set(checker.check_until(after, state, keys, deadline))
    found = [each for each in _found(state, settings, Scope(), keys) if settings.severities[each.check] == "ERRORS"]
    older = _counterparts(earlier, state, found)
    unknown = set(checker.check_until(before, earlier, older, deadline + _SECONDS_TO_COMPARE))
    found = new_findings([each for each in found if fold(each.owner) not in unknown], earlier, older, state)
    return Report(_problems(after, settings, found), len(pending | unknown), 0, [])


def wanted_owners(
    state: State, settings: CheckSettings, scope: Scope, among: Iterable[str] | None = None
) -> tuple[list[str], int]:
    """Those to check, and how many are left out as locked."""
    keys = list(filter(scope.owners, state.own if among is None else filter(state.own.__contains__, among)))
    if settings.exclude:
        listed = state.own.among(keys)
        keys = [key for key, files in listed if not all(matches(settings.exclude, key, f.source_path) for f in files)]
    keys.sort()  # so that an object and its forms are checked together
    free = keys if _takes_locked(settings, scope) else [key for key in keys if key not in state.locked]
    return [*free, WHOLE], len(keys) - len(free)


def new_findings(found: list[Finding], earlier: State, keys: Collection[str], state: State) -> list[Finding]:
    old = [each for key in keys for each in earlier.findings.get(key, ())]
    for likeness in _LIKENESSES:
        found, old = _unpaired(found, old, likeness), _unpaired(old, found, likeness)
    # What is left may have moved with its object's new name.
    gone = [each for each in old if fold(each.owner) not in state.own]
    moved = [each for each in found if fold(each.owner) not in earlier.own]
    return list({*found} - {*moved}) + _unpaired(moved, gone, lambda each: (each.check, fold(each.method)))


def _unpaired(findings: list[Finding], others: list[Finding], likeness: Callable[[Finding], Hashable]) -> list[Finding]:
    spare, left = Counter(map(likeness, others)), []
    for each in findings:
        key = likeness(each)
        if spare[key]:
            spare[key] -= 1
        else:
            left.append(each)
    return left


def _counterparts(earlier: State, state: State, found: list[Finding]) -> list[str]:
    """The owners of the earlier state that these findings may have been in."""
    keys = {fold(each.owner) for each in found}
    has_new = any(key not in earlier.own for key in keys)
    gone = [key for key in earlier.own.differing(state.own) if key not in state.own] if has_new else []
    return [*(key for key in keys if key in earlier.own), *gone, *([WHOLE] if found else [])]


def _takes_locked(settings: CheckSettings, scope: Scope) -> bool:
    return settings.include_locked if scope.include_locked is None else scope.include_locked


def _found(state: State, settings: CheckSettings, scope: Scope, keys: Iterable[str]) -> list[Finding]:
    found: list[Finding] = []
    for key in keys:
        own = state.findings.get(key, ())
        if key == WHOLE:
            hidden = frozenset() if _takes_locked(settings, scope) else state.locked
            own = tuple(each for each in own if scope.owners(fold(each.owner)) and fold(each.owner) not in hidden)
        found += own
    has_patterns = settings.exclude or any(settings.exclude_by_check.values())
    return [each for each in found if not settings.excludes(each)] if has_patterns else found


def _problems(family: Family, settings: CheckSettings, found: list[Finding]) -> list[Problem]:
    ranks = {key: SEVERITIES.index(severity) for key, severity in settings.severities.items()}
    found.sort(key=lambda each: (ranks[each.check], fold(each.path), each.line, each.column, each.check, each.message))
    return [Problem(family.own.name, settings.severities[each.check], each) for each in found]
