"""Where the name at a place is declared, and where it is used."""

from contextlib import suppress

from indexer.assist.caret import Caret
from indexer.assist.live import LiveModule
from indexer.assist.sites import Location, Mention, Sites, mention_of
from indexer.assist.subjects import local_at, objects_at, symbols_at
from indexer.bsl import syntax
from indexer.documents.positions import Ruler
from indexer.errors import RequestError
from indexer.names import fold
from indexer.references.search import find_references
from indexer.resolution import calls, occurrences
from indexer.resolution.model import Declared, Method, Site
from indexer.resolution.occurrences import Occurrence
from indexer.resolution.resolver import Resolver

_OF_VALUES = ("read", "write")


def definitions(module: LiveModule, offset: int) -> list[Location]:
    with module.caret(offset) as caret:
        if local := local_at(caret):
            return located(module, caret, [local.declaration])
        sites = Sites(module.workspace, caret.family)
        if symbols := symbols_at(caret):
            return list(filter(None, sites.of_symbols(symbols)))
        return [place for fqn in objects_at(caret) for place in sites.of_object(fqn)]


def references(module: LiveModule, offset: int, *, with_declaration: bool) -> list[Location]:
    """The certain ones: an editor's list has no way to mark a guess."""
    with module.caret(offset) as caret:
        if local := local_at(caret):
            names = [name for name in local.names if with_declaration or name is not local.declaration]
            return located(module, caret, names)
        sites, found = Sites(module.workspace, caret.family), list[Location | None]()
        if symbols := symbols_at(caret):
            found += sites.of_symbols(symbols) if with_declaration else []
            mentions = [mention_of(use) for symbol in symbols for use in uses_of(caret.resolver, symbol)]
        else:
            objects = objects_at(caret)
            found += [place for fqn in objects if with_declaration for place in sites.of_object(fqn)]
            mentions = [mention for fqn in objects for mention in _of_object(caret, fqn)]
        return list(dict.fromkeys(filter(None, found + sites.of_mentions(mentions))))


def uses_of(resolver: Resolver, symbol: Method) -> list[Occurrence]:
    if symbol.kind != "Variable":
        return calls.callers(resolver, symbol).sure
    key = fold(symbol.name)
    found = _in_module(resolver, symbol.site.path, key)
    found += occurrences.in_code(resolver, [key], _OF_VALUES) if symbol.exported else []
    resolved = occurrences.resolved(resolver, sorted({use[:3]: use for use in found}.values()))
    return [use for use, resolution in resolved if any(it.identity == symbol.identity for it in resolution.methods)]


def located(module: LiveModule, caret: Caret, names: list[syntax.Name]) -> list[Location]:
    ruler, start = Ruler(module.document.text), caret.piece_start
    return [Location(module.document.address, ruler.range(start + name.start, start + name.end)) for name in names]


def _in_module(resolver: Resolver, path: str, key: str) -> list[Occurrence]:
    """The index leaves out the names that a method assigns, so the module is parsed."""
    found = (use for project in resolver.trees for use in occurrences.all_in_module(resolver, Site(project, path)))
    return [use for use in found if use.key == key and use.kind in _OF_VALUES]


def _of_object(caret: Caret, fqn: str) -> list[Mention]:
    with suppress(RequestError):
        found = find_references(caret.family, fqn).references
        return [Mention(*each[:5], each.piece) for each in found if not each.possible]
    # What belongs to a form is sought in the caret's module alone.
    uses = occurrences.resolved(caret.resolver, _in_module(caret.resolver, caret.site.path, fold(caret.word)))
    return [
        mention_of(use)
        for use, resolution in uses
        if any(isinstance(each, Declared) and each.full_name == fqn for each in resolution.meanings)
    ]
