"""What the name under a caret stands for, as far as it has a place in the sources."""

import re
from contextlib import suppress
from typing import NamedTuple

from indexer.assist.caret import Caret
from indexer.assist.hover import meanings
from indexer.bsl import syntax
from indexer.errors import RequestError
from indexer.names import fold
from indexer.references.targets import find_target
from indexer.resolution.model import Method

_DOTTED_TAIL = re.compile(r'(?<=")(?:\w+\.)+\Z')


class Local(NamedTuple):
    """A parameter or a variable of a method, or of a module's own statements."""

    names: list[syntax.Name]  # all in the caret's piece, in the order of the text
    declaration: syntax.Name  # or else the first assignment
    is_parameter: bool


def local_at(caret: Caret) -> Local | None:
    if not caret.is_on_name or not isinstance(caret.node, syntax.Name):
        return None
    nodes = scope_nodes(caret)
    names = [name for name in variable_names(nodes) if fold(name.text) == fold(caret.word)]
    if caret.node not in names:
        return None
    for node in nodes:
        if isinstance(node, syntax.Parameter | syntax.Variable) and node.name in names:
            return Local(names, node.name, isinstance(node, syntax.Parameter))
    uses = [(name, use) for name in names if (use := caret.analysis.use_at(name.start))]
    if any(resolution.meanings for _, (_, resolution) in uses):  # an attribute, or a module's variable
        return None
    return next((Local(names, name, False) for name, (use, _) in uses if use.kind == "write"), None)


def scope_nodes(caret: Caret) -> list[syntax.Node]:
    """Of the caret's method, or else of the module's own statements."""
    roots: list[syntax.Node] = [caret.method] if caret.method else [*caret.analysis.tree.body]
    return [node for root in roots for node in syntax.walk(root)]


def variable_names(nodes: list[syntax.Node]) -> list[syntax.Name]:
    """Methods and types have names of their own, which no variable hides."""
    others = {node.target for node in nodes if isinstance(node, syntax.Call)}
    others |= {node.type_name for node in nodes if isinstance(node, syntax.New) and node.type_name}
    others |= {node.name for node in nodes if isinstance(node, syntax.Method)}
    others |= {node.handler for node in nodes if isinstance(node, syntax.AddHandler | syntax.RemoveHandler)}
    return [node for node in nodes if isinstance(node, syntax.Name) and node not in others]


def symbols_at(caret: Caret) -> list[Method]:
    """The methods, or the variables of modules. Several where the value before the dot has several types."""
    if not caret.is_on_name:
        return []
    if use := caret.analysis.use_at(caret.start):
        return use[1].methods
    tree, node = caret.analysis.tree, caret.node
    is_method = any(method.name is node for method in tree.methods)
    if not is_method and not any(each.name is node for line in tree.variables for each in line.variables):
        return []
    found = caret.resolver.symbols_in(caret.site, fold(caret.site.path), fold(caret.word), is_method)
    return [each for each in found if each.site.project == caret.site.project]


def objects_at(caret: Caret) -> list[str]:
    """The full names of metadata: in code, in a query, or in a string that is one."""
    items = meanings(caret)
    found = [name for item in items for name in (item.types if item.kind == "Alias" else [item.full_name]) if name]
    if not items and isinstance(caret.node, syntax.String) and (head := _DOTTED_TAIL.search(caret.line_head)):
        with suppress(RequestError):
            found.append(find_target(caret.family, head[0] + caret.word).fqn)
    return list(dict.fromkeys(found))
