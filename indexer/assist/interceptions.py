"""Which methods of a module extensions intercept, and which an extension's module intercepts itself."""

from collections.abc import Iterable
from typing import NamedTuple

from indexer.names import name_key
from indexer.view import View
from store import modules


class Interception(NamedTuple):
    extension: str
    method: str  # the extension's, in its module of the same path
    line: int
    annotation: str
    target: str  # the base's method, as the annotation spells it


def interceptions(views: Iterable[View], module_path: str) -> list[Interception]:
    """Those that the extensions among these projects declare."""
    found = []
    for view in views:
        is_extension = view.manifest.kind == "extension"
        if module := is_extension and modules.find_module(view.connection, view.tree.id, name_key(module_path)):
            found += [
                Interception(view.name, symbol.name, symbol.line, symbol.interception, symbol.intercepted or "")
                for symbol in modules.module_symbols(view.connection, module.content_id)
                if symbol.interception
            ]
    return found
