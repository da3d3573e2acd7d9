"""Renaming what is under a caret."""

import re
from collections import defaultdict
from typing import NamedTuple

from indexer.assist.caret import Caret
from indexer.assist.changes import FileEdits, edits_of, live_draft
from indexer.assist.hover import meanings
from indexer.assist.live import LiveModule
from indexer.assist.navigation import uses_of
from indexer.assist.sites import Location, Sites, mention_of
from indexer.assist.subjects import Local, local_at, objects_at, scope_nodes, symbols_at, variable_names
from indexer.bsl import syntax
from indexer.bsl.lexer import keyword_of
from indexer.bsl.parser import parse_piece
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.vocabulary import SOFT_KEYWORDS
from indexer.documents.positions import Range, Ruler, TextEdit, apply_edits
from indexer.edits.code.renaming import Match, plan_renaming
from indexer.edits.draft import Draft
from indexer.errors import RequestError
from indexer.names import fold
from indexer.resolution.model import Method
from indexer.uses import BARE


class Renamed(NamedTuple):
    files: list[FileEdits]
    possible: list[Match]  # left alone
    notes: list[str]


def renamable_at(module: LiveModule, offset: int) -> Range:
    """The name's range, or an error that says what to use instead."""
    with module.caret(offset) as caret:
        _subject(caret)
        return Ruler(module.document.text).range(caret.piece_start + caret.start, caret.piece_start + caret.end)


def rename_at(module: LiveModule, offset: int, new_name: str) -> Renamed:
    if not new_name.isidentifier() or keyword_of(new_name) not in (None, *SOFT_KEYWORDS):
        raise RequestError(f"'{new_name}' cannot be a name. Use letters, digits and _, with no digit first or keyword.")
    with live_draft(module.workspace, module.document) as draft:
        caret = Caret(draft.family(module.project.name), module.path, module.document.text, offset)
        subject, possible = _subject(caret), []
        if isinstance(subject, Local):
            _write(draft, _places_of_local(module, caret, subject, new_name), new_name)
        elif subject.kind == "Variable":
            _write(draft, _places_of_variable(module, caret, subject, new_name), new_name)
        else:
            project, path = subject.site
            possible = plan_renaming(draft, draft.family(project), path, subject.name, new_name).possible
        notes = list(draft.notes)
        return Renamed(edits_of(draft, "rename_method"), possible, notes)


def _subject(caret: Caret) -> Local | Method:
    if local := local_at(caret):
        return local
    symbols = list({each.identity: each for each in symbols_at(caret)}.values())
    if len(symbols) > 1:
        places = ", ".join(each.site.path for each in symbols)
        raise RequestError(f"{caret.word} may be of any of {places}. Rename it where it is declared.")
    if symbols and symbols[0].kind == "Variable" and symbols[0].exported:
        raise RequestError(
            f"{caret.word} is an exported variable, and not all its uses can be told. Find them with search_in_code."
        )
    if symbols:
        return symbols[0]
    if objects := objects_at(caret):
        raise RequestError(
            f"{objects[0]} is metadata, and its rename changes XML and may move files. Use the tool "
            "rename_metadata_object: ask an assistant, or run `letopis call rename_metadata_object`."
        )
    if any(item.kind.startswith("Platform") for item in meanings(caret)):
        raise RequestError(f"{caret.word} belongs to the platform, and cannot be renamed.")
    raise RequestError("Nothing here can be renamed. Put the cursor on a known method, variable or parameter.")


def _places_of_local(module: LiveModule, caret: Caret, local: Local, new_name: str) -> list[Location]:
    if caret.analysis.tree.errors:
        raise RequestError(f"The code around {caret.word} has a syntax error, which may hide a use. Mend that first.")
    is_declared = caret.analysis.use_at(local.declaration.start) is None
    _require_free(caret, new_name, scope_nodes(caret), hides_context=is_declared)
    spans = [(name.start, name.end) for name in local.names]
    if local.is_parameter and caret.method:
        entry = re.compile(rf"^[ \t]*//[ \t]*({re.escape(caret.word)})[ \t]*[-–—]", re.IGNORECASE | re.MULTILINE)
        spans += [found.span(1) for found in entry.finditer(caret.piece, 0, caret.method.start)]
    ruler, shift = Ruler(module.document.text), caret.piece_start
    return [Location(module.document.address, ruler.range(shift + start, shift + end)) for start, end in spans]


def _places_of_variable(module: LiveModule, caret: Caret, variable: Method, new_name: str) -> list[Location]:
    if variable.site.project != caret.site.project:
        raise RequestError(f"{variable.name} is a variable of {variable.site.project}. Rename it where it is declared.")
    trees = [parse_piece(piece) for piece in cut_pieces(module.document.text)]
    if any(tree.errors for tree in trees):
        raise RequestError(f"The module has a syntax error, which may hide a use of {caret.word}. Mend that first.")
    _require_free(caret, new_name, [node for tree in trees for node in syntax.walk(tree)], hides_context=False)
    sites, uses = Sites(module.workspace, caret.family), uses_of(caret.resolver, variable)
    declared = caret.resolver.symbols_in(caret.site, fold(caret.site.path), fold(variable.name), False)
    return list(filter(None, sites.of_symbols(declared) + sites.of_mentions(list(map(mention_of, uses)))))


def _require_free(caret: Caret, new_name: str, nodes: list[syntax.Node], *, hides_context: bool) -> None:
    """A variable that is only assigned would become the attribute of that name."""
    key = fold(new_name)
    if key == fold(caret.word):
        return
    if any(fold(name.text) == key for name in variable_names(nodes)):
        raise RequestError(f"The name {new_name} is taken: the code around {caret.word} uses it. Choose another.")
    if not hides_context and caret.resolver.resolve(caret.site, BARE, key, "write").meanings:
        raise RequestError(f"The name {new_name} is taken: it already means something in this module. Choose another.")


def _write(draft: Draft, places: list[Location], new_name: str) -> None:
    edits = defaultdict(list)
    for address, stated in dict.fromkeys(places):
        edits[address].append(TextEdit(stated, new_name))
    for address, its in edits.items():
        assert address.project is not None
        view = draft.view(address.project.name)
        draft.write_text(view, address.path, apply_edits(draft.read_text(view, address.path) or "", its))
