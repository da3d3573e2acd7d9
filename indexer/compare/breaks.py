"""What a change breaks for the code that calls a module from outside."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer.compare.differences import Difference, Trail, step
from indexer.compare.modules import ROUTINE, VARIABLE
from indexer.compare.parts import Node, Part
from indexer.compare.wording import show_value
from indexer.metadata.kinds import KINDS
from indexer.names import name_key

_NAMED_IN_CODE = frozenset({"CommonModule", *(kind.name for kind in KINDS if kind.global_manager)})
# A common module that loses one of these can no longer be called from there, or by bare names.
_CONTEXTS = (
    "server",
    "serverCall",
    "clientManagedApplication",
    "clientOrdinaryApplication",
    "externalConnection",
    "global",
)


class _Parameter(NamedTuple):
    name: str
    is_optional: bool


def breaks(node: Node, above: Trail = (), path: str = "", cause: str = "") -> Iterator[Difference]:
    """From the first of two sides to the second, under the names that callers used."""
    before, after = node.sides
    if before is None:
        return
    trail, path = above + step(before), before.path or path
    here = Difference("changed", "code", trail, "", path=(after and after.path) or path)
    if before.kind in (ROUTINE, VARIABLE):
        if before.value("export") and (reasons := [cause] if after is None else _reasons(before, after)):
            change = here._replace(detail="; ".join(reasons), line=(after or before).line)
            yield change._replace(change="removed", path=path) if after is None else change
        return
    if after is None and before.name:
        cause = cause or f"with its {'module' if before.area == 'code' else before.kind}"
    elif after is not None and before.area == "metadata" and (reasons := _reasons_of_owner(before, after)):
        yield here._replace(detail="; ".join(reasons))
    for child in node.children:
        yield from breaks(child, trail, path, cause)


def _reasons_of_owner(before: Part, after: Part) -> list[str]:
    reasons = []
    if before.kind in _NAMED_IN_CODE and name_key(before.name) != name_key(after.name):
        reasons.append(f"renamed to {after.name}")
    is_module = before.kind == "CommonModule" and not (before.unread or after.unread)
    if is_module and (lost := [name for name in _CONTEXTS if before.value(name) and not after.value(name)]):
        reasons.append(f"no longer {', '.join(lost)}")
    return reasons


def _reasons(before: Part, after: Part) -> list[str]:
    if not after.value("export"):
        return ["no longer exported"]
    reasons = []
    if name_key(before.name) != name_key(after.name):
        reasons.append(f"renamed to {after.name}")
    if (before.value("type"), after.value("type")) == ("Function", "Procedure"):
        reasons.append("now a procedure")
    if before.value("type") == "Function" and before.value("async") != after.value("async"):
        reasons.append("now returns a promise" if after.value("async") else "no longer returns a promise")
    old, new = (show_value(part.value("directives")) for part in (before, after))
    if old != new and "AtClientAtServer" not in new and before.value("directives") and after.value("directives"):
        reasons.append(f"moved from {old} to {new}")
    return reasons + _parameter_reasons(_parameters(before), _parameters(after))


def _parameters(method: Part) -> list[_Parameter]:
    written = method.value("parameters")
    parts = (str(each).removeprefix("Val ").partition(" = ") for each in (written if isinstance(written, list) else ()))
    return [_Parameter(name, bool(equals)) for name, equals, _ in parts]


def _parameter_reasons(old: list[_Parameter], new: list[_Parameter]) -> list[str]:
    """Arguments go by position, so a parameter that only has a new name breaks nothing."""
    old_at, new_at = ({name_key(each.name): at for at, each in enumerate(side)} for side in (old, new))
    removed, moved, required = [], [], []
    for at, parameter in enumerate(old):
        now = new_at.get(name_key(parameter.name))
        if now is None and (at >= len(new) or name_key(new[at].name) in old_at):
            removed.append(parameter.name)
        elif now is not None and now != at:
            moved.append(parameter.name)
    for at, parameter in enumerate(new):
        was = old_at.get(name_key(parameter.name))
        if was is None and at < len(old) and name_key(old[at].name) not in new_at:
            was = at
        if not parameter.is_optional and (was is None or old[was].is_optional):
            required.append(parameter.name)
    found = (("removed", removed), ("at another position", moved), ("now required", required))
    return [f"parameter{'s' * (len(names) > 1)} {', '.join(names)} {what}" for what, names in found if names]
