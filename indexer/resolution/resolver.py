"""What a use of a name means in a configuration with its extensions."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from indexer import platform
from indexer.family import Family
from indexer.names import fold
from indexer.resolution.declarations import Declarations
from indexer.resolution.event_parameters import event_parameter_types
from indexer.resolution.members import Members, elements, platform_result
from indexer.resolution.memos import Memos
from indexer.resolution.model import (
    ABSENT,
    ANYTHING,
    NOT_KNOWN,
    Declared,
    Meaning,
    Method,
    Resolution,
    Site,
    Type,
    Types,
)
from indexer.resolution.subjects import COMMON_MODULE, FORM, is_property_of_a_module, module_of, own_type
from indexer.uses import (
    ARRAY_OF,
    ELEMENT,
    EVENT_PARAMETER,
    FORM_VALUE,
    GLOBAL,
    IF_KNOWN,
    INDEXED,
    OF_METHODS,
    THIS_FORM,
    UNKNOWN,
    split_path,
)

_APPLICATION_MODULES = (
    "configuration/managedapplicationmodule.bsl",
    "configuration/ordinaryapplicationmodule.bsl",
    "configuration/externalconnectionmodule.bsl",
)
_THIS_OBJECT = frozenset({"этотобъект", "thisobject"})
_NAMED_MODULE = re.compile(r"<CommonModule\.(\w+)>")
_DEEPEST_RESULT = 4  # functions that return what another returns; this also ends cycles
_MOST_TYPES = 64
_MOST_REMEMBERED = 50_000
_NOTHING: Types = frozenset()


@dataclass
class _Answers:
    types: dict[tuple[Site, str, int], Types] = field(default_factory=dict)
    resolutions: dict[tuple[Site, str, str, bool], Resolution] = field(default_factory=dict)


class _FamilyMemos(Memos[_Answers]):
    def __init__(self) -> None:
        super().__init__(_Answers)


class Resolver:
    """Make one for each call: it is cheap, and what it learns is shared until a tree of the family changes."""

    def __init__(self, family: Family) -> None:
        self.family = family
        self.trees = {view.name: Declarations(view) for view in family.views}
        self.members = Members(list(self.trees.values()))
        memos = family.own.caches.get(_FamilyMemos)
        self._answers = memos.of(family.views, lambda kept: len(kept.types) + len(kept.resolutions) > _MOST_REMEMBERED)
        base = [self.trees[family.base.name]] if family.base else []
        extensions = [self.trees[view.name] for view in family.extensions]
        # A project's own method comes before the base's, and that before those of other extensions.
        self._tiers = {
            name: [[own], *([tree for tree in tier if tree is not own] for tier in (base, extensions))]
            for name, own in self.trees.items()
        }

    def prepare(self, uses: Iterable[tuple[Site, str, str, str]]) -> None:
        """Fetch at once what `resolve` would fetch name by name for these arguments."""
        known = self._answers.resolutions
        waiting = {use[1:] for use in uses if (use[0], use[1], use[2], use[3] in OF_METHODS) not in known}
        paths = {path.removeprefix(IF_KNOWN) for receiver, _, _ in waiting for path in receiver.split("|")}
        words = {word.rstrip(">").rpartition(".")[2] for path in paths for word in split_path(path)}
        words |= {f"{key}()" if kind in OF_METHODS else key for _, key, kind in waiting}
        for tree in self.trees.values():
            tree.load_symbols(word.removesuffix("()") for word in words if word)
            tree.load_parts(word for word in words if word.isidentifier())

    def resolve(self, site: Site, receiver: str, key: str, kind: str) -> Resolution:
        """What a use stands for, given its module, its receiver, its folded name and its kind."""
        if kind == "interception":
            return Resolution(tuple(self.intercepted(site, key)), _NOTHING, frozenset())
        asked = site, receiver, key, kind in OF_METHODS
        found = self._answers.resolutions.get(asked)
        if found is None:
            found = self._answers.resolutions[asked] = self._resolve(*asked)
        return found

    def types(self, site: Site, receiver: str, depth: int = 0) -> Types:
        """What a receiver may be in a module. Never empty: ANYTHING stands for what is not known."""
        found = self._answers.types.get((site, receiver, depth))
        if found is None:
            found = _union(self._path(site, path, depth) for path in receiver.split("|")) or NOT_KNOWN
            self._answers.types[site, receiver, depth] = found
        return found

    def types_of(self, site: Site, use: Resolution, key: str, called: bool) -> Types:
        """The value of a resolved property, or the result of a resolved call."""
        if use.receivers:
            return _union(self._step(site, value, key, called, 0) for value in use.receivers)
        return self.types(site, f"{key}()" if called else key)

    def symbols_in(self, site: Site, module_key: str, key: str, called: bool) -> list[Method]:
        """A module's methods or variables of one name, as the site's project sees that module."""
        for tier in self._tiers[site.project]:
            symbols = (symbol for tree in tier for symbol in tree.symbols(key).get(module_key, ()))
            if found := [symbol for symbol in symbols if (symbol.kind != "Variable") == called]:
                return found
        return []

    def common_modules(self, receivers: Collection[str]) -> dict[str, str]:
        """The folded paths of those receivers that are a common module in every module, as nothing hides the name."""
        words = {word for word in receivers if word.isidentifier() and word not in _THIS_OBJECT}
        for tree in self.trees.values():
            tree.load_symbols(words)
            tree.load_parts(words)
        names = {word: word for word in words if self._is_only_common_module(word)}
        names |= {each: match[1] for each in receivers if (match := _NAMED_MODULE.fullmatch(each))}
        return {receiver: f"commonmodules/{name}/module.bsl" for receiver, name in names.items()}

    def _is_only_common_module(self, key: str) -> bool:
        for tree in self.trees.values():
            symbols = (symbol for each in tree.symbols(key).values() for symbol in each)
            if tree.parts(key).keys() - {""} or any(symbol.kind == "Variable" for symbol in symbols):
                return False
        return bool(self.members.parts("", key, (COMMON_MODULE,))) and not is_property_of_a_module(key)

    def intercepted(self, site: Site, key: str) -> list[Method]:
        base = self.family.base
        if base is None or base.name == site.project:
            return []
        symbols = self.trees[base.name].symbols(key).get(fold(site.path), ())
        return [symbol for symbol in symbols if symbol.kind != "Variable"]

    def _resolve(self, site: Site, receiver: str, key: str, called: bool) -> Resolution:
        if not receiver or receiver == GLOBAL:
            meanings = (not receiver and self._own(site, key, called)) or self._global(site, key, called)
            return Resolution(tuple(meanings), _NOTHING, frozenset())
        receivers = self.types(site, receiver)
        found = {value: self._member(site, value, key, called) for value in sorted(receivers, key=_order)}
        meanings = list(dict.fromkeys(meaning for each in found.values() for meaning in each))
        open_to = {value.name for value, each in found.items() if not each and not value.subject}
        if not meanings and not any(value.subject or value.name in (FORM, COMMON_MODULE) for value in receivers):
            open_to.add(ANYTHING.name)  # no type has the member, so a comment was wrong or an assignment was missed
        return Resolution(tuple(meanings), receivers, frozenset(open_to))

    def _own(self, site: Site, key: str, called: bool) -> list[Meaning]:
        if symbols := self.symbols_in(site, fold(site.path), key, called):
            return [*symbols]
        this = own_type(site.path)
        if not called and (declared := self._declared(site, this, key)):
            return [declared]
        member = platform.member_of(this.name, key, "method" if called else "property")
        return [member] if member else []

    def _global(self, site: Site, key: str, called: bool) -> list[Meaning]:
        if not called and (module := self.members.top_object(COMMON_MODULE, key)):
            return [Declared(module, frozenset({Type(COMMON_MODULE, module)}))]
        if member := platform.global_function(key) if called else platform.global_property(key):
            return [member]
        modules = dict.fromkeys(module for tree in self.trees.values() for module in tree.symbols(key))
        return [
            symbol
            for module in modules
            if module in _APPLICATION_MODULES or self._is_global_module(module)
            for symbol in self.symbols_in(site, module, key, called)
            if symbol.exported
        ]

    def _is_global_module(self, module_key: str) -> bool:
        folder, name, *_ = module_key.split("/")
        return folder == "commonmodules" and any(p.is_global for p in self.members.parts("", name, (COMMON_MODULE,)))

    def _member(self, site: Site, value: Type, key: str, called: bool) -> list[Meaning]:
        if (module := module_of(value)) and (symbols := self.symbols_in(site, module, key, called)):
            return [*symbols]
        found: Meaning | None = None if called else self._declared(site, value, key)
        found = found or platform.member_of(value.name, key, "method" if called else None)
        found = found or (None if called else self.members.undeclared(value, key))
        return [found] if found else []

    def _declared(self, site: Site, value: Type, key: str) -> Declared | None:
        def follow(form: Type, path: str) -> Types:
            return self._steps(site, frozenset({form}), path.split("."), 0)

        return self.members.declared(value, key, follow)

    def _path(self, site: Site, path: str, depth: int) -> Types:
        root, *steps = split_path(path.removeprefix(IF_KNOWN))
        if root == GLOBAL and steps:
            key = steps.pop(0)
            found = self._results(self._global(site, key, False), ANYTHING, key, False, depth)
        else:
            found = self._root(site, root, depth)
        if not found:
            return _NOTHING if path.startswith(IF_KNOWN) else NOT_KNOWN
        return self._steps(site, found, steps, depth)

    def _root(self, site: Site, root: str, depth: int) -> Types:
        this = own_type(site.path)
        if root in (UNKNOWN, "<Undefined>", "<Arbitrary>"):
            return NOT_KNOWN
        if root == THIS_FORM:
            return frozenset({this if this.name == FORM else Type(FORM)})
        if root.startswith(EVENT_PARAMETER):
            return event_parameter_types(root, this)
        if root.startswith("<"):
            return self.members.named_type(root[1:-1])
        if root in _THIS_OBJECT:
            return frozenset({this})
        key, called = root.removesuffix("()"), root.endswith("()")
        if meanings := self._own(site, key, called):
            return self._results(meanings, this, key, called, depth)
        return self._results(self._global(site, key, called), ANYTHING, key, called, depth)

    def _steps(self, site: Site, found: Types, steps: list[str], depth: int) -> Types:
        for step in steps:
            if step == ARRAY_OF:
                found = frozenset(Type("Array", "", value) for value in found)
            elif step in (ELEMENT, INDEXED):
                found = _union([elements(value, step) for value in found])
            elif step == FORM_VALUE:
                found = frozenset(value.of if value.of and value.name != "Array" else value for value in found)
            else:
                key, called = step.removesuffix("()"), step.endswith("()")
                results = [self._step(site, value, key, called, depth) for value in found]
                found = _union(results)
        return found

    def _step(self, site: Site, value: Type, key: str, called: bool, depth: int) -> Types:
        if value.name in (ANYTHING.name, ABSENT):
            return NOT_KNOWN
        meanings = self._member(site, value, key, called)
        return self._results(meanings, value, key, called, depth) or platform_result(value, key, called)

    def _results(self, meanings: list[Meaning], owner: Type, key: str, called: bool, depth: int) -> Types:
        """`owner` is what the meanings are members of, or ANYTHING for the global context."""
        found: list[Types] = []
        for meaning in meanings:
            if isinstance(meaning, Declared):
                found.append(meaning.types)
            elif isinstance(meaning, Method):
                is_told = meaning.returns and depth < _DEEPEST_RESULT
                found.append(self.types(meaning.site, meaning.returns or "", depth + 1) if is_told else NOT_KNOWN)
            elif owner is ANYTHING:
                names = [name for name in meaning.types if name not in ("Arbitrary", "Undefined")]
                found.append(frozenset(map(Type, names)) or NOT_KNOWN)
            else:
                found.append(platform_result(owner, key, called))
        return _union(found)


def _union(sets: Iterable[Types]) -> Types:
    found = _NOTHING.union(*sets)
    return found if len(found) <= _MOST_TYPES else NOT_KNOWN


def _order(value: Type) -> tuple[str, str]:
    return value.name, value.subject
