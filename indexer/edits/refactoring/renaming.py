"""Renaming an object or a member wherever it is certainly meant."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from indexer.edits.draft import Draft
from indexer.edits.metadata.new_names import require_identifier
from indexer.edits.refactoring.documents import DECLARING
from indexer.edits.refactoring.folders import own_files, renamed_path
from indexer.edits.refactoring.hazards import hidden_uses, likeliest_first, renamed_columns
from indexer.edits.refactoring.new_names import require_free_name
from indexer.edits.refactoring.subjects import OBJECT, Subject, find_subject, planner_for
from indexer.edits.refactoring.texts import Texts
from indexer.edits.refactoring.usages import certain_references, copies_of, in_broken_files, is_adopted, seen_by
from indexer.errors import RequestError
from indexer.family import Family
from indexer.labels.following import rename_in_labels
from indexer.names import name_key
from indexer.references.reference import Reference
from indexer.resolution.calls import blind_spots
from indexer.resolution.resolver import Resolver

_FREE_TEXT = ("query", "restriction", "help")  # the project loads whatever these say


class Point(NamedTuple):
    """One line to change. The first point is the rename itself: its declarations, its files and its labels."""

    references: list[Reference]
    code: str  # before the change
    is_optional: bool = False


class Renaming(NamedTuple):
    subject: Subject
    points: list[Point]  # numbered from 0
    possible: list[Point]  # left alone
    write: Callable[[Collection[int]], None]  # puts it into the draft, without the optional points of these numbers

    def token(self, new_name: str) -> str:
        """It changes whenever a number may come to mean another point."""
        listed = [(point.code, [each[:5] for each in point.references]) for point in self.points]
        return hashlib.sha256(repr((self.subject.fqn, new_name, listed)).encode("utf-8")).hexdigest()[:16]


def plan_renaming(draft: Draft, family: Family, fqn: str, new_name: str) -> Renaming:
    require_identifier(new_name)
    subject = find_subject(family.own, fqn)
    return planner_for(subject, PLANNERS, "rename")(draft, family, subject, new_name)


def _rename_object(draft: Draft, family: Family, subject: Subject, new_name: str) -> Renaming:
    copies = copies_of(family, subject)
    if is_adopted(family, copies):
        base = family.base.name if family.base else "the base configuration"
        raise RequestError(f"{subject.fqn} is adopted, and has its base's name. Rename it in {base}: the copy follows.")
    if new_name == subject.name:
        raise RequestError(f"{subject.fqn} is already named {new_name}. Pass another newName.")
    if name_key(new_name) != name_key(subject.name):
        require_free_name(family, subject, new_name)
    family = seen_by(family, copies)
    texts = Texts(draft, family)
    for broken in in_broken_files(family, texts, subject):
        raise RequestError(
            f"{broken.path} of {broken.project} is not well-formed XML and has {subject.name} in line {broken.line}, "
            "which a rename would miss. Repair it first; get_markers says where it is broken."
        )
    sure, left = certain_references(family, texts, subject)
    itself = Point([each for each in sure if each.kind in DECLARING], "")
    points = [itself, *_by_line(texts, (each for each in sure if each.kind not in DECLARING))]
    draft.notes += blind_spots(Resolver(family))
    if name_key(new_name) != name_key(subject.name):
        draft.notes += [*hidden_uses(texts, sure, new_name), *renamed_columns(texts, sure, left)]

    def write(skipped: Collection[int]) -> None:
        taken = [point for number, point in enumerate(points) if not point.is_optional or number not in skipped]
        changed = texts.replaced((each for point in taken for each in point.references), subject.name, new_name)
        for file, data in changed.items():
            draft.write(texts.views[file.project], file.path, data)
        for view in family.views:
            for path in own_files(draft, view, copies[view.name]) if view.name in copies else ():
                draft.move(view, path, renamed_path(view, copies[view.name], path, new_name))
            rename_in_labels(draft, view, subject.fqn, subject.named(new_name))

    return Renaming(subject, points, _by_line(texts, likeliest_first(subject, sure, left)), write)


PLANNERS: dict[str, Callable[[Draft, Family, Subject, str], Renaming]] = {OBJECT: _rename_object}


def _by_line(texts: Texts, references: Iterable[Reference]) -> list[Point]:
    lines = defaultdict(list)
    for each in references:
        lines[each[:3]].append(each)
    return [
        Point(found, texts.line(found[0]), all(each.in_module or each.kind in _FREE_TEXT for each in found))
        for found in lines.values()
    ]
