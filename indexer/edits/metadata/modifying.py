"""Changing the properties of an object, a member or a standard attribute."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from indexer.edits.draft import Draft
from indexer.edits.metadata.addresses import Address
from indexer.edits.metadata.assigning import Assigned, assign, assign_standard
from indexer.edits.metadata.values.plain import Assignment, as_list
from indexer.edits.metadata.values.scope import Scope, standard_attribute
from indexer.edits.metadata.values.translations import Spelling
from indexer.edits.objects import update_object
from indexer.errors import NotFoundError, RequestError
from indexer.family import Family
from indexer.metadata.model import effective_properties, find_property
from indexer.metadata.objects import Value
from indexer.metadata.properties import is_setting
from indexer.navigation.details import is_only_named
from indexer.navigation.details_assignable import owner_kinds
from indexer.navigation.objects import load_object

# What the infobase holds is converted when one of these changes, and what does not fit is lost.
_TYPES = ("type", "codeType", "numberType")
# The files beside the descriptor are written for one value of these.
_FIXED = ("templateType", "formType")


class Modified(NamedTuple):
    fqn: str
    assigned: Assigned


def open_object(family: Family, address: Address) -> Scope:
    """A scope whose subject is a copy of the object, to be changed and saved."""
    try:
        *owners, found = load_object(family.own, address.owner).chain
    except NotFoundError as error:
        advice = " list_subsystems shows the subsystems." if address.pairs[0][0] == "Subsystem" else ""
        if Scope(family, []).in_base(address.pairs):
            advice = " It is in the base configuration: call adopt_metadata_object first."
        raise NotFoundError(f"{error}{advice}") from None
    scope = Scope(family, [*owners, replace(found, properties=deepcopy(found.properties))])
    if is_only_named(found):
        raise RequestError(f"{scope.fqn} is listed, but the file that describes it is missing or broken. Restore it.")
    return scope


def save_object(draft: Draft, scope: Scope) -> None:
    update_object(draft, scope.family.own, scope.fqn, scope.subject)
    draft.notes += scope.notes


def modify_object(
    draft: Draft, family: Family, address: Address, assignments: Sequence[Assignment], spelling: Spelling
) -> Modified:
    _refuse_empty(assignments)
    scope = open_object(family, address)
    before = effective_properties(scope.subject, owner_kinds(scope.chain))
    assigned = assign(scope, assignments, spelling)
    after = effective_properties(scope.subject, owner_kinds(scope.chain))
    for name in (name for name in assigned.applied if before.get(name) != after.get(name)):
        if name in _FIXED:
            _require_no_content(scope, name)
        if name in _TYPES and before.get(name) and scope.subject.kind != "StyleItem":
            draft.destroys.append(
                f"The {name} of {scope.fqn} changes from {_shown(before[name])} to {_shown(after.get(name))}"
            )
    _note_differences_from_base(scope, address, assigned.applied)
    save_object(draft, scope)
    draft.summaries.append(f"Set {', '.join(assigned.applied)} of {scope.fqn}")
    return Modified(scope.fqn, assigned)


def modify_standard_attribute(
    draft: Draft, family: Family, address: Address, assignments: Sequence[Assignment], spelling: Spelling
) -> Modified:
    _refuse_empty(assignments)
    scope = open_object(family, address)
    if "standardAttributes" not in effective_properties(
        replace(scope.subject, adopted=False), owner_kinds(scope.chain)
    ):
        raise RequestError(f"{scope.fqn} has no standard attributes. Set its own properties instead.")
    name = standard_attribute(scope.subject, address.words[1])
    assigned = assign_standard(scope, name, assignments, spelling)
    save_object(draft, scope)
    fqn = f"{scope.fqn}.StandardAttribute.{name}"
    draft.summaries.append(f"Set {', '.join(assigned.applied)} of {fqn}")
    return Modified(fqn, assigned)


def _refuse_empty(assignments: Sequence[Assignment]) -> None:
    """Clients fill what they do not need with empty strings."""
    for each in assignments:
        if each.value == "" and each.name != "fillValue":
            raise RequestError(
                f"{each.name} needs a non-empty value: an empty string does not clear it. Pass null for that."
            )


def _note_differences_from_base(scope: Scope, address: Address, names: list[str]) -> None:
    subject = scope.subject
    base = scope.in_base(address.pairs) if subject.adopted and subject.kind != "Configuration" else None
    inherited = effective_properties(base, owner_kinds(scope.chain)) if base else {}
    for name in names:
        known = find_property(subject.kind, name)
        if (
            known
            and is_setting(known)
            and name in inherited
            and subject.properties.get(name) not in (None, inherited[name])
        ):
            scope.notes.append(
                f"The base has {name} {inherited[name]}. The platform checks such a setting of an adopted object "
                "against its base, and may refuse the extension."
            )


def _require_no_content(scope: Scope, name: str) -> None:
    files = load_object(scope.family.own, scope.fqn).files
    if held := [file for file in files if file.role in ("template", "form") and file.owner == scope.fqn]:
        raise RequestError(
            f"The {name} of {scope.fqn} cannot change, as {held[0].path} is written for it. Create another."
        )


def _shown(value: Value) -> str:
    return ", ".join(map(str, as_list(value))) or "any"
