"""What a new object or member may be called."""

import re

from indexer.edits.metadata.values.scope import Scope, existing
from indexer.errors import RequestError
from indexer.metadata.objects import MetadataObject
from indexer.names import name_key
from indexer.navigation.objects import full_name
from indexer.query.standard_fields import standard_fields

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)
_WITH_FILES = ("Form", "Template", "Command", "Subsystem", "Recalculation", "Table", "Cube", "DimensionTable")
# Code and queries reach all of these as Object.Name.
_FIELDS = ("Attribute", "TabularSection", "Dimension", "Resource", "AddressingAttribute", "AccountingFlag", "Column")


def require_identifier(name: str) -> None:
    if not (name.isidentifier() and re.fullmatch(r"\w+", name)):
        raise RequestError(
            f"Invalid name '{name}'. A name must start with a letter or an underscore, "
            "and hold only letters, digits and underscores."
        )


def already_exists(fqn: str, was_expected_absent: bool) -> RequestError:
    if was_expected_absent:
        return RequestError(
            f"Precondition failed: {fqn} already exists, so what you know of the project is stale. "
            "Read it again with get_metadata_details."
        )
    return RequestError(f"{fqn} already exists. Choose another name, or change it with modify_metadata.")


def require_free_name(scope: Scope, was_expected_absent: bool) -> None:
    """The scope's subject is the new one."""
    *owners, new = scope.chain
    if _DEVICES.fullmatch(new.name) and (not owners or new.kind in _WITH_FILES):
        raise RequestError(f"Invalid name '{new.name}': Windows allows no file of that name. Choose another.")
    family = scope.family
    is_member = bool(owners)
    if taken := _namesake(owners[-1], new) if is_member else existing(family.own, scope.fqn):
        raise already_exists(full_name([*owners, taken]), was_expected_absent)
    if is_member and new.kind in _FIELDS:
        _refuse_standard_name(owners[-1], new.name)
    kind = family.own.manifest.kind
    others = {"extension": [family.base] if family.base else [], "configuration": family.extensions}.get(kind, [])
    for view in others:
        owner = existing(view, full_name(owners)) if is_member else None
        taken = (owner and _namesake(owner, new)) if is_member else existing(view, scope.fqn)
        if taken and kind == "extension":
            raise RequestError(
                f"{full_name([*owners, taken])} already exists in the base configuration, {view.name}. "
                "Take it in with adopt_metadata_object, or choose another name."
            )
        if taken and not taken.adopted:
            scope.notes.append(
                f"The extension {view.name} has its own {taken.name}, and will not load until one is renamed."
            )


def _namesake(owner: MetadataObject, new: MetadataObject) -> MetadataObject | None:
    kinds = _FIELDS if new.kind in _FIELDS else (new.kind,)
    return next(
        (each for each in owner.children if each.kind in kinds and name_key(each.name) == name_key(new.name)), None
    )


def _refuse_standard_name(owner: MetadataObject, name: str) -> None:
    if owner.adopted:
        return  # it does not say which of them it has
    for each in standard_fields(owner, "LineNumber" if owner.kind == "TabularSection" else None):
        if name_key(name) in (name_key(each.name), name_key(each.russian)) and each.name != "Presentation":
            raise RequestError(f"{name} is a standard attribute of {owner.kind}.{owner.name}. Choose another name.")
