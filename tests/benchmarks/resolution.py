"""How many qualified calls are resolved, and whether the index has every caller that a plain pattern finds."""

import re
from collections import Counter, defaultdict

from indexer.metadata.kinds import find_kind
from indexer.names import name_key
from indexer.navigation import modules
from indexer.resolution import calls, occurrences
from indexer.resolution.model import ABSENT, ANYTHING, Site
from indexer.resolution.resolver import Resolver
from indexer.uses import CALLS

METHOD = "a method of the configuration"
PLATFORM = "a method of the platform"
UNTYPED = "the receiver's type cannot be inferred"
NO_OBJECT = "the module or object is not in the configuration"
NO_METHOD = "the module or object has no such method"
NOT_IN_TABLE = "the platform's table lacks the type or the method"
UNEXPLAINED = "unexplained"

_NOT_CODE = re.compile(r'//.*|^[ \t]*#.*|"[^"\n]*"?|^[ \t]*\|[^"\n]*"?', re.MULTILINE)
_CALL = re.compile(r"(\.\s*|\b(?:Процедура|Функция|Procedure|Function|Новый|New)\s+)?\b((?:\w+\.)*)(\w+)\s*\(", re.I)
_MOST_EXAMPLES = 12
_BATCH = 2000


def measure(family):
    """`share` counts the calls on receivers of known type, and `share_of_all` every qualified call."""
    resolver = Resolver(family)
    view = family.own
    listed, _ = modules.list_modules(view, None, None, "", 1 << 30, 0)
    classes, examples = Counter(), defaultdict(Counter)
    expected = defaultdict(list)
    for each in listed:
        if each.nature != "module":
            continue
        site = Site(view.name, each.source_path)
        found = [use for use in occurrences.all_in_module(resolver, site) if use.kind in CALLS]
        for use, resolution in occurrences.resolved(resolver, [use for use in found if use.receiver]):
            classes[name := _classify(resolution)] += 1
            if name not in (METHOD, PLATFORM):
                types = sorted(value.subject or value.name for value in resolution.receivers)
                examples[name][f"{'|'.join(types[:3])}.{use.name}"] += 1
        parsed = {(use.line, use.column): use for use in found}
        for method, place in _by_pattern(resolver, view, site):
            expected[method].append((site, *place, parsed.get(place)))
    resolved = classes[METHOD] + classes[PLATFORM]
    return {
        "qualified_calls": classes.total(),
        "classes": dict(classes.most_common()),
        "share": resolved / max(1, resolved + classes[NO_METHOD] + classes[NOT_IN_TABLE]),
        "share_of_all": resolved / max(1, classes.total()),
        "examples": {name: dict(seen.most_common(_MOST_EXAMPLES)) for name, seen in examples.items()},
        **_compare(resolver, expected),
    }


def _classify(resolution):
    if resolution.meanings:
        return METHOD if resolution.methods else PLATFORM
    if any(value.name == ABSENT for value in resolution.receivers):
        return NO_OBJECT
    if not resolution.open_to:
        return NO_METHOD
    is_vague = resolution.open_to & {ANYTHING.name} and ANYTHING in resolution.receivers
    return UNTYPED if is_vague or resolution.open_to & {"ClientApplicationForm", "CommonModule"} else NOT_IN_TABLE


def _by_pattern(resolver, view, site):
    """Calls written as Method(, Module.Method( or Catalogs.Name.Method( where that module has that method."""
    module = modules.find_module(view, site.path)
    text = "\n".join(modules.read_lines(view, module, 1, module.line_count))
    code = _NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    written = [found for found in _CALL.finditer(code) if not found[1]]
    for tree in resolver.trees.values():
        tree.load_symbols(name_key(found[3]) for found in written)
    line, counted = 1, 0
    for found in written:
        at = found.start(3)
        line, counted = line + code.count("\n", counted, at), at
        path = _module_path(site, found[2].split(".")[:-1])
        for method in resolver.symbols_in(site, name_key(path), name_key(found[3]), True)[:1]:
            yield method, (line, at - code.rfind("\n", 0, at))


def _module_path(site, words):
    if len(words) == 2 and (kind := find_kind(words[0])):
        return f"{kind.plural}/{words[1]}/ManagerModule.bsl"
    return f"CommonModules/{'.'.join(words)}/Module.bsl" if words else site.path


def _compare(resolver, expected):
    outcomes, unexplained = Counter(), []
    methods = list(expected)
    for start in range(0, len(methods), _BATCH):
        batch = methods[start : start + _BATCH]
        for method, callers in zip(batch, calls.callers_of(resolver, batch), strict=True):
            sure = {(use.site, use.line, use.column) for use in callers.sure}
            for site, line, column, use in expected[method]:
                outcomes[outcome := "found" if (site, line, column) in sure else _explain(resolver, use)] += 1
                if outcome == UNEXPLAINED:
                    unexplained.append(f"{site.path}:{line} {method.name}")
    return {"pattern_callers": dict(outcomes), "unexplained": unexplained[:_MOST_EXAMPLES]}


def _explain(resolver, use):
    if use is None or not use.receiver:
        return UNEXPLAINED
    module = modules.find_module(resolver.trees[use.site.project].view, use.site.path)
    [line] = modules.read_lines(resolver.trees[use.site.project].view, module, use.line, use.line)
    root = name_key(re.search(r"(\w+)[\w.]*$", line[: use.column - 1])[1])
    if not use.receiver.removeprefix("<Global>.").startswith(root):
        return "a parameter or a variable hides the module"
    own = resolver.resolve(use.site, "", root, "read").meanings
    if own and not getattr(own[0], "full_name", "").startswith("CommonModule."):
        return "an attribute or a module variable hides the module"
    return UNEXPLAINED
