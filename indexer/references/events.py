"""What runs when an object is written, posted or deleted: its handlers, extensions' interceptors and subscriptions."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from indexer import platform
from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.objects import MetadataObject
from indexer.names import name_key
from indexer.navigation.objects import as_object, load_object
from indexer.query.fields import listed
from indexer.references.lookup import FamilyLookup, lookup_of
from indexer.references.targets import find_target
from indexer.resolution.subjects import folder_of
from indexer.view import View
from store import modules, objects
from store.modules import SymbolRow

Action = Literal["all", "write", "post", "unpost", "delete"]

_WRITE = "FillCheckProcessing BeforeWrite OnSetNewCode OnSetNewNumber OnWrite"
# In the order in which the platform raises them.
_EVENTS: dict[Action, str] = {
    "write": _WRITE,
    "post": f"{_WRITE} Posting",
    "unpost": "BeforeWrite UndoPosting OnWrite",
    "delete": "BeforeDelete",
    "all": f"Filling OnCopy BeforeExecute OnExecute {_WRITE} Posting UndoPosting BeforeDelete",
}
_NEEDS = {"post": "Posting", "unpost": "UndoPosting", "delete": "BeforeDelete", "write": "OnWrite"}
_SUFFIXES = ("Object", "RecordSet", "ValueManager", "Manager")  # of a type, and with Module of its module
_RANKS = {"Before": 0, "Around": 1, "ChangeAndValidate": 1, "handler": 2, "After": 3}


class Step(NamedTuple):
    event: str
    how: str  # handler, subscription, or the annotation of an interceptor
    project: str
    module: str
    method: str
    line: int | None  # None where a subscription's method is not found
    subscription: str = ""
    source: str = ""  # the defined type or the set of types that brings the subscription in


class Events(NamedTuple):
    fqn: str
    steps: list[Step]
    registers: tuple[str, ...]  # whose record sets the document writes, which raises their events too
    unreadable: list[str]  # modules


def object_events(family: Family, fqn: str, action: Action) -> Events:
    target = find_target(family, fqn)
    kind = target.kind if not target.owner else ""
    events = {
        (member.name, suffix): member.russian
        for suffix in (_SUFFIXES if action == "all" else _SUFFIXES[:-1])
        for member in platform.members(kind + suffix)
        if kind and member.kind == "event"
    }
    if not events or (action != "all" and _NEEDS[action] not in (name for name, _ in events)):
        step = (
            "Leave action out to see what it has."
            if events
            else "Ask about a catalog, a document, a register or the like."
        )
        raise RequestError(f"{target.fqn} has no {'' if action == 'all' else f'{action} '}events. {step}")
    order = _EVENTS[action].split()
    chosen = [each for each in events if action == "all" or each[0] in order]
    chosen.sort(key=lambda each: order.index(each[0]) if each[0] in order else len(order))
    code, lookup, subscriptions = _Code(family), lookup_of(family), _subscriptions(family)
    steps: list[Step] = []
    for event, suffix in chosen:
        names = (event, events[event, suffix])
        steps += code.run(event, f"{folder_of(target.fqn)}/{suffix}Module.bsl", names)
        for view, subscription in subscriptions:
            if name_key(str(subscription.properties.get("event"))) not in map(name_key, names):
                continue
            if (source := _source(lookup, subscription, kind + suffix, target.name)) is not None:
                steps += code.subscribed(event, view, subscription, source)
    registers = listed(target.top, "registerRecords") if kind == "Document" and action != "write" else ()
    return Events(target.fqn, steps, registers, code.unreadable)


class _Code:
    def __init__(self, family: Family) -> None:
        self._views = family.views
        self._symbols: dict[str, list[tuple[View, str, SymbolRow]]] = {}
        self.unreadable: list[str] = []

    def run(self, event: str, path: str, names: tuple[str, ...]) -> list[Step]:
        """A method that goes by one of these names, amid its interceptors."""
        keys = set(map(name_key, names))
        steps = [
            Step(event, symbol.interception or "handler", view.name, module, symbol.name, symbol.line)
            for view, module, symbol in self._methods(path)
            if name_key(symbol.intercepted or "" if symbol.interception else symbol.name) in keys
        ]
        return sorted(steps, key=lambda step: _RANKS[step.how])

    def subscribed(self, event: str, view: View, subscription: MetadataObject, source: str) -> Iterator[Step]:
        *_, module, method = ["", *str(subscription.properties.get("handler", "")).split(".")]
        path = f"CommonModules/{module}/Module.bsl"
        steps = self.run(event, path, (method,))
        if not any(step.how == "handler" for step in steps):
            steps.append(Step(event, "handler", view.name, path, method, None))
        for step in steps:
            how = "subscription" if step.how == "handler" else step.how
            yield step._replace(how=how, subscription=subscription.name, source=source)

    def _methods(self, path: str) -> list[tuple[View, str, SymbolRow]]:
        if path not in self._symbols:
            found = self._symbols[path] = []
            for view in self._views:
                module = modules.find_module(view.connection, view.tree.id, name_key(path))
                if module and module.piece_ids is None:
                    self.unreadable.append(f"{module.source_path} ({view.name})")
                elif module:
                    symbols = modules.module_symbols(view.connection, module.content_id)
                    found += [(view, module.source_path, each) for each in symbols if each.kind != "Variable"]
        return self._symbols[path]


def _subscriptions(family: Family) -> list[tuple[View, MetadataObject]]:
    """In the order of each configuration's list, with the sources that extensions add."""
    found: dict[str, tuple[View, MetadataObject]] = {}
    for view in family.views:
        described = [
            as_object(row) for _, row in objects.described_objects(view.connection, view.tree.id, "EventSubscription")
        ]
        children = load_object(view, "Configuration").chain[0].children if len(described) > 1 else []
        ranks = {name_key(each.name): at for at, each in enumerate(children) if each.kind == "EventSubscription"}
        for each in sorted(described, key=lambda each: ranks.get(name_key(each.name), len(children))):
            key = name_key(each.name)
            found[key] = (
                (found[key][0], lookup_of(family).find(each.kind, each.name) or each) if key in found else (view, each)
            )
    return list(found.values())


def _source(lookup: FamilyLookup, subscription: MetadataObject, type_name: str, name: str) -> str | None:
    """Empty where the subscription names the object itself, and None where it is not for the object."""
    sources, own = listed(subscription, "source"), name_key(f"{type_name}.{name}")
    if own in map(name_key, sources):
        return ""
    for source in sources:
        word, _, defined = source.partition(".")
        holder = lookup.find(word, defined) if word == "DefinedType" else None
        if not {own, name_key(type_name)}.isdisjoint(map(name_key, listed(holder, "type") if holder else [source])):
            return source
    return None
