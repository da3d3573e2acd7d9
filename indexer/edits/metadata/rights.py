"""Changing a role's rights, restrictions, restriction templates and flags."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from indexer.edits.draft import Draft, line_end_of
from indexer.edits.metadata.addresses import Address
from indexer.edits.metadata.rights_targets import Targets
from indexer.edits.metadata.values.plain import as_choice, as_flag, as_list, as_record, as_text, invalid
from indexer.edits.objects import mark_extended
from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.objects import Value
from indexer.metadata.writing.rights import FLAGS, RightsFile, new_rights
from indexer.metadata.writing.rights_table import RESTRICTABLE, right_named
from indexer.navigation.objects import load_object
from indexer.view import View

_VALUES = {"set": True, "unset": False, "provided": None}
_TEMPLATE_NAME = re.compile(r"[^\W\d]\w*\s*(\([\w\s,]*\))?")
_REACH = {"setForNewObjects": "object", "setForAttributesByDefault": "attribute"}


class RoleChange(NamedTuple):
    rights: Sequence[Value] = ()
    templates: Sequence[Value] = ()
    flags: Value = None


def change_role(draft: Draft, family: Family, address: Address, change: RoleChange) -> tuple[str, dict[str, int]]:
    """The role's full name, and how many entries of each sort were given."""
    if address.kind != "object" or [kind for kind, _ in address.pairs] != ["Role"]:
        raise RequestError(
            f"rights, templates and roleProperties are for a Role, and {address.owner} is none. "
            "Pass Role.Name as fqn, and name the object in rights."
        )
    view, targets = family.own, Targets(family)
    role = load_object(view, address.owner)
    path = next((file.path for file in role.files if file.role == "rights"), None)
    descriptor = next(file.path for file in role.files if file.role == "descriptor")
    path = path or _rights_path(descriptor)
    file = RightsFile(draft.read(view, path) or _empty(draft, view, descriptor), path, targets.uuid_of)
    # The flags come first, as they decide what a right that is left out means.
    flags = as_record("roleProperties", change.flags or {}, "", " ".join(FLAGS))
    for name, given in flags.items():
        value = as_flag(name, given)
        if name in _REACH and value != file.flag(name):
            outcome = "allowed" if value else "denied"
            draft.notes.append(f"Each right that {role.fqn} does not state for an {_REACH[name]} is now {outcome}.")
        file.set_flag(name, value)
    for entry in change.rights:
        draft.notes += _set_right(file, targets, entry)
    for entry in change.templates:
        draft.notes += _change_template(file, entry)
    draft.write(view, path, file.to_bytes())
    if role.chain[-1].adopted:
        mark_extended(draft, view, role.fqn, "rights")
    counts = {"rights": len(change.rights), "templates": len(change.templates), "roleProperties": len(flags)}
    draft.summaries.append(f"Change {', '.join(name for name, count in counts.items() if count)} of {role.fqn}")
    return role.fqn, counts


def _rights_path(descriptor: str) -> str:
    if descriptor.lower().endswith(".mdo"):
        return f"{descriptor.rpartition('/')[0]}/Rights.rights"
    return f"{descriptor[:-4]}/Ext/Rights.xml"


def _empty(draft: Draft, view: View, descriptor: str) -> bytes:
    version = re.search(r'<MetaDataObject\b[^>]*\sversion="([^"]+)"', draft.read_text(view, descriptor) or "")
    return new_rights(version[1] if version else None, line_end_of(view))


def _set_right(file: RightsFile, targets: Targets, given: Value) -> list[str]:
    entry = as_record("rights entry", given, "object right", "value rls rlsFields")
    fqn = targets.declared_name(as_text("object", entry["object"]))
    right = right_named(fqn.split(".")[-2], as_text("right", entry["right"]))
    value = entry.get("value", True)
    if not isinstance(value, bool):
        value = _VALUES[as_choice("value", value, _VALUES, {"true": "set", "false": "unset"})]
    fields = [as_text("rlsFields", each) for each in as_list(entry.get("rlsFields"))]
    condition = as_text("rls", entry["rls"]) if "rls" in entry else None
    if fields and condition is None:
        raise RequestError(f"rlsFields of {fqn} come without rls. Pass the condition as rls, or '' to lift it.")
    if condition:
        _require_restrictable(fqn, right, value, fields)
    restricted = file.restrictions(fqn)
    following = file.set_right(fqn, right, value)
    notes = []
    if following:
        outcome = "allowed" if file.allows(fqn, right) else "denied"
        notes.append(f"With {right} of {fqn}, these are {outcome} too: {', '.join(following)}.")
    if lost := [each for each in restricted if each not in file.restrictions(fqn)]:
        notes.append(f"The restrictions of {', '.join(lost)} on {fqn} are removed.")
    if condition is not None and value:
        file.restrict(fqn, right, targets.field_names(fqn, fields), condition if condition.strip() else "")
    return notes


def _require_restrictable(fqn: str, right: str, value: bool | None, fields: list[str]) -> None:
    if right not in RESTRICTABLE:
        raise RequestError(f"{right} of {fqn} takes no rls. Restrict one of {', '.join(RESTRICTABLE)}.")
    if not value:
        raise RequestError(f"rls restricts a right that is allowed. Pass value='set' for {right} of {fqn}.")
    if fields and right != "Read":
        raise RequestError(f"Only Read is restricted by field. Leave rlsFields out for {right} of {fqn}.")


def _change_template(file: RightsFile, given: Value) -> list[str]:
    entry = as_record("templates entry", given, "name", "op condition")
    op = as_choice("op", entry.get("op", "add"), ("add", "edit", "delete"))
    name, condition = as_text("name", entry["name"]).strip(), as_text("condition", entry.get("condition", ""))
    if op == "delete":
        if condition:
            raise RequestError(f"A template that is deleted takes no condition. Leave it out for {name}.")
        file.delete_template(name)
        call = re.compile(rf"#{re.escape(name.partition('(')[0].strip())}\b", re.IGNORECASE)
        users = list(dict.fromkeys(fqn for fqn, text in file.conditions() if call.search(text)))
        return [f"The restrictions of {len(users)} objects still call {name}, such as {users[0]}."] if users else []
    if not _TEMPLATE_NAME.fullmatch(name):
        raise invalid("template name", name, "Expected a name, perhaps with parameters: ByOwner(Field).")
    if not condition.strip():
        raise RequestError(f"condition is required to {op} the template {name}.")
    (file.add_template if op == "add" else file.edit_template)(name, condition)
    return []
