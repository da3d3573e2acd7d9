"""The methods that jobs and subscriptions run, and the events that they wait for."""

from indexer import platform
from indexer.edits.metadata.values.plain import as_choice, as_list, as_text, invalid
from indexer.edits.metadata.values.scope import Scope
from indexer.errors import NotFoundError, RequestError
from indexer.metadata.kinds import KINDS, find_kind
from indexer.metadata.objects import Value
from indexer.names import did_you_mean, name_key
from indexer.view import View
from store import modules
from store.modules import SymbolRow

_RAISERS = ("Object", "RecordSet", "ValueManager", "Manager")


def as_server_method(scope: Scope, name: str, given: Value) -> str:
    """CommonModule.Module.Method, which must be exported and run on the server."""
    words = as_text(name, given).strip().split(".")
    if len(words) == 3 and find_kind(words[0]) == find_kind("CommonModule"):
        words = words[1:]
    if len(words) != 2 or not all(word.isidentifier() for word in words):
        raise invalid(name, given, "Expected Module.Method, where Module is a common module.")
    pairs = [("CommonModule", words[0])]
    module = scope.find(pairs)[-1]
    views = [*scope.views, *([scope.family.base] if module.adopted and scope.family.base else [])]
    method = _method(scope, views, module.name, words[1])
    if method is not None and not method.exported:
        raise RequestError(f"{module.name}.{method.name} is not exported. Add Export to it with write_method_source.")
    settings = scope.in_base(pairs) if module.adopted else module
    if settings is not None and not settings.properties.get("server"):
        raise RequestError(
            f"CommonModule.{module.name} is not a Server module, and {name} runs on the server. "
            "Choose another, or set its property server to true."
        )
    return f"CommonModule.{module.name}.{method.name if method else words[1]}"


def _method(scope: Scope, views: list[View], module_name: str, name: str) -> SymbolRow | None:
    """None where the module's text is not to be had."""
    known = []
    is_hidden = scope.family.base is None and scope.find([("CommonModule", module_name)])[-1].adopted
    for view in views:
        module = modules.find_module(view.connection, view.tree.id, name_key(f"CommonModules/{module_name}/Module.bsl"))
        is_hidden |= module is not None and module.piece_ids is None
        if module is not None:
            known += [
                row for row in modules.module_symbols(view.connection, module.content_id) if row.kind != "Variable"
            ]
    if found := [row for row in known if name_key(row.name) == name_key(name)]:
        return found[0]
    if is_hidden:
        scope.notes.append(f"{module_name}.{name} is not checked, as the text of the module cannot be read.")
        return None
    raise NotFoundError(
        f"Method not found: CommonModule.{module_name} has no {name}.{did_you_mean(name, [row.name for row in known])} "
        "Write it first, with write_method_source or write_module_source."
    )


def as_event(scope: Scope, name: str, given: Value) -> str:
    """One that the subscription's sources raise, named in either language."""
    sources = {str(each).partition(".")[0] for each in as_list(scope.subject.properties.get("source"))}
    events = _events(sources) if "DefinedType" not in sources else {}
    events = events or _events({kind.name + suffix for kind in KINDS for suffix in _RAISERS})
    return as_choice(name, given, sorted(set(events.values())), events)


def _events(types: set[str]) -> dict[str, str]:
    return {
        member.russian: member.name for each in types for member in platform.members(each) if member.kind == "event"
    }
