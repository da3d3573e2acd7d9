"""An extension's interceptors, each with the method of the base that it names."""

from typing import NamedTuple

from indexer import platform
from indexer.bsl import syntax
from indexer.checks.analysis.likeness import may_be_event
from indexer.checks.code import Code
from indexer.checks.linking import is_known
from indexer.checks.model import Found
from indexer.checks.module import Module, SymbolRow
from indexer.checks.owner import Owner
from indexer.checks.sharing import once
from indexer.names import fold
from indexer.resolution.subjects import FORM, own_type


class Parsed(NamedTuple):
    code: Code
    method: syntax.Method


class Interceptor(NamedTuple):
    symbol: SymbolRow
    own: Parsed
    originals: list[Parsed]  # one for each branch of an #If that declares it
    is_gone: bool

    def found(self, message: str) -> Found:
        return Found(self.symbol.line, self.own.code.lines.position(self.own.method.name.start)[1], message)


@once
def interceptors_in(module: Module) -> list[Interceptor]:
    """Empty where the base's module cannot be read. Methods with syntax errors are left out, on either side."""
    world, base, this = module.world, module.world.family.base, own_type(module.site.path)
    symbols = [each for each in module.methods if each.intercepted] if world.view.manifest.kind == "extension" else []
    if not symbols or base is None or not world.files_of(base, module.owner.fqn) or not is_known(world, this):
        return []
    file = world.module_file(module.site._replace(project=base.name))
    if file and file.nature != "module":
        return []
    original = Module(Owner(world, world.files_of(base, module.owner.fqn)), file) if file else None
    found = []
    for symbol in symbols:
        name = symbol.intercepted or ""
        key = fold(name)
        declared = [_parsed(original, each) for each in original.methods if fold(each.name) == key] if original else []
        own, originals = _parsed(module, symbol), [each for each in declared if each]
        if own and len(originals) == len(declared):
            is_gone = not declared and not _may_be_unhandled(this.name, name) and not _is_added(module, key)
            found.append(Interceptor(symbol, own, originals, is_gone))
    return found


def _is_added(module: Module, key: str) -> bool:
    """By another extension, which may be applied first."""
    world = module.world
    return any(key in (world.interface(module.site._replace(project=it.name)) or ()) for it in world.other_extensions)


def _parsed(module: Module, symbol: SymbolRow) -> Parsed | None:
    code = module.code_at(symbol.line)[0]
    return Parsed(code, code.tree.methods[0]) if code.tree.methods and not code.tree.errors else None


def _may_be_unhandled(type_name: str, name: str) -> bool:
    """An extension may intercept an event that the base does not handle."""
    if type_name in (FORM, "CommonModule", "Module"):
        return False
    return platform.find_type(type_name) is None or may_be_event(type_name, name)
