"""Adding objects to a list and taking them out, one at a time: a subsystem's content, a document's registers."""

from collections.abc import Sequence

from indexer.edits.draft import Draft
from indexer.edits.metadata.addresses import Address, joined
from indexer.edits.metadata.modifying import open_object, save_object
from indexer.edits.metadata.values.plain import as_choice, as_list, as_record, as_text
from indexer.edits.metadata.values.references import as_reference
from indexer.edits.metadata.values.scope import Scope
from indexer.edits.metadata.values.structures import FLAGGED_CONTENT
from indexer.errors import NotFoundError, RequestError
from indexer.family import Family
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.objects import Value
from indexer.names import did_you_mean, name_key

_LISTS = {
    "Subsystem": "content",
    "CommonAttribute": "content",
    "ExchangePlan": "content",
    "FunctionalOption": "content",
    "FilterCriterion": "content",
    "FunctionalOptionsParameter": "use",
    "Catalog": "owners",
    "Document": "registerRecords",
    "DocumentJournal": "registeredDocuments",
    "Sequence": "documents",
}


def change_content(
    draft: Draft, family: Family, address: Address, entries: Sequence[Value]
) -> tuple[str, dict[str, int]]:
    """The object's full name, and how many entries were added, updated and removed."""
    scope = open_object(family, address)
    kind = scope.subject.kind
    if kind not in _LISTS:
        raise RequestError(f"{scope.fqn} has no list for content to change. These kinds have: {', '.join(_LISTS)}.")
    name, flagged = _LISTS[kind], FLAGGED_CONTENT.get(kind)
    listed = list(as_list(scope.subject.properties.get(name)))
    counts = dict.fromkeys(("added", "updated", "removed") if flagged else ("added", "removed"), 0)
    for given in entries:
        entry = as_record("content entry", given, "metadata", f"op {flagged[1] if flagged else ''}")
        if as_choice("op", entry.get("op", "add"), ("add", "remove")) == "remove":
            listed = _without(scope, listed, as_text("metadata", entry["metadata"]).strip())
            counts["removed"] += 1
        elif outcome := _add(scope, name, listed, entry):
            counts[outcome] += 1
    scope.subject.properties[name] = listed
    if not listed:
        del scope.subject.properties[name]
    save_object(draft, scope)
    draft.summaries.append(f"Change {name} of {scope.fqn}: {', '.join(f'{n} {what}' for what, n in counts.items())}")
    return scope.fqn, counts


def _add(scope: Scope, name: str, listed: list[Value], entry: dict[str, Value]) -> str | None:
    member = as_reference(scope, name, entry["metadata"])
    held = next((each for each in listed if name_key(_member(each)) == name_key(member)), None)
    new: Value = member
    if scope.subject.kind in FLAGGED_CONTENT:
        key, flag, choices = FLAGGED_CONTENT[scope.subject.kind]
        value = as_choice(flag, entry.get(flag, choices[0]), choices)
        if isinstance(held, dict) and flag in entry and held[flag] != value:
            held[flag] = value
            return "updated"
        new = {key: member, flag: value}
    if held is not None:
        return None
    listed.append(new)
    if name == "registerRecords" and member.startswith("InformationRegister."):
        register = scope.find(parse_fqn(member))[-1]
        if not register.adopted and "writeMode" not in register.properties:
            scope.notes.append(f"{member} is independent. Set its writeMode to RecorderSubordinate to post to it.")
    return "added"


def _without(scope: Scope, listed: list[Value], written: str) -> list[Value]:
    """The object need not exist: this is also how a dangling entry is cleaned."""
    members = [_member(each) for each in listed]
    key = name_key(written if written in members or "." not in written else joined(parse_fqn(written)))
    if key not in map(name_key, members):
        raise NotFoundError(
            f"{written} is not listed in {scope.fqn}, so it cannot be removed.{did_you_mean(written, members)} "
            "get_metadata_details shows the list."
        )
    return [each for each, member in zip(listed, members, strict=True) if name_key(member) != key]


def _member(entry: Value) -> str:
    return str(entry.get("metadata") or entry.get("mdObject") if isinstance(entry, dict) else entry)
