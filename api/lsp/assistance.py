"""Hover, completion and signature help."""

from itertools import accumulate

import attrs
from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from api.history_entries import subject_line, when
from api.lsp.session import Request, request
from api.markdown import blocks, fenced, inline
from indexer.assist.caret import typed_before
from indexer.assist.completion import complete
from indexer.assist.hover import meanings
from indexer.assist.items import Item
from indexer.assist.last_change import last_change
from indexer.assist.signatures import call_at, parameter_notes
from indexer.cutting import clipped
from indexer.documents.positions import units
from indexer.history.queries.timeline import Entry
from indexer.names import fold_case

_MOST_MEANINGS = 5
_MOST_PROPOSALS = 200
_LONGEST_COMMENT = 6000
_KINDS = {
    **dict.fromkeys(("Function", "QueryFunction"), Kind.Function),
    **dict.fromkeys(("Procedure", "PlatformMethod"), Kind.Method),
    **dict.fromkeys(("Variable", "Parameter", "ModuleVariable", "Alias"), Kind.Variable),
    **dict.fromkeys(("Keyword", "Directive", "Instruction"), Kind.Keyword),
    **dict.fromkeys(("EnumValue", "Predefined", "PlatformValue"), Kind.EnumMember),
    **dict.fromkeys(("TabularSection", "TemporaryTable", "TableKind"), Kind.Struct),
    "PlatformProperty": Kind.Property,
    "PlatformType": Kind.Class,
    "CommonModule": Kind.Module,
}


@request(types.TEXT_DOCUMENT_HOVER)
def hover(asked: Request, params: types.HoverParams) -> types.Hover | None:
    if (place := asked.place(params)) is None:
        return None
    with place[0].caret(place[1]) as caret:
        items = [item for item in meanings(caret) if item.kind != "Keyword"][:_MOST_MEANINGS]
    if not items:
        return None
    is_markdown = _takes_markdown(asked, "hover.contentFormat")
    parts = []
    for item in items:
        is_method = item.kind in ("Procedure", "Function")
        change = last_change(asked.session.workspace, item.site, item.name) if is_method and item.site else None
        parts.append(_described(item, change, is_markdown))
    text, start = asked.text(params.text_document), caret.piece_start
    word = text.theirs(text.ruler.range(start + caret.start, start + caret.end))
    return types.Hover(_markup(("\n\n---\n\n" if is_markdown else "\n\n").join(parts), is_markdown), word)


@request(types.TEXT_DOCUMENT_COMPLETION)
def completion(asked: Request, params: types.CompletionParams) -> types.CompletionList | None:
    if (place := asked.place(params)) is None:
        return None
    module, offset = place
    with module.family_while_typing(offset) as family:
        found = complete(family, module.path, module.document.text, offset)
    page = asked.session.proposals = found[:_MOST_PROPOSALS]
    typed = fold_case(typed_before(module.document.text, offset))
    proposals = [
        types.CompletionItem(
            item.name,
            kind=_KINDS.get(item.kind, Kind.Class if item.full_name.count(".") == 1 else Kind.Field),
            detail=_signature(item) if item.types or item.variants else item.kind,
            sort_text=f"{number:03}",
            filter_text=None if fold_case(item.name).startswith(typed) else item.other_name,
            data=number,
        )
        for number, item in enumerate(page)
    ]
    return types.CompletionList(len(found) > len(page), proposals)


@request(types.COMPLETION_ITEM_RESOLVE)
def documented(asked: Request, params: types.CompletionItem) -> types.CompletionItem:
    proposals = dict(enumerate(asked.session.proposals))
    item = proposals.get(params.data) if isinstance(params.data, int) else None
    if item is None or item.name != params.label:
        return params
    is_markdown = _takes_markdown(asked, "completion.completionItem.documentationFormat")
    return attrs.evolve(params, documentation=_markup(_described(item, None, is_markdown), is_markdown))


@request(types.TEXT_DOCUMENT_SIGNATURE_HELP)
def signature_help(asked: Request, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    if not (place := asked.place(params)) or not (call := call_at(*place)):
        return None
    by_offsets = asked.session.peer.can(
        "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"
    )
    signatures, fitting = [], []
    for item, parameters in ((one, each) for one in call.items[:_MOST_MEANINGS] for each in one.variants):
        starts = accumulate((units(each) + 2 for each in parameters), initial=units(item.name) + 1)
        described = [
            types.ParameterInformation((start, start + units(each)) if by_offsets else each, note or None)
            for each, start, note in zip(parameters, starts, parameter_notes(item, parameters), strict=False)
        ]
        repeats = bool(parameters) and parameters[-1].rstrip("]").endswith("...")
        active = min(call.argument, len(parameters) - 1) if repeats else call.argument
        summary = item.documentation.strip().partition("\n\n")[0][:_LONGEST_COMMENT]
        label = _signature(item._replace(parameters=", ".join(parameters)))
        signatures.append(types.SignatureInformation(label, summary or None, described, active))
        fitting.append(active < len(parameters))
    chosen = fitting.index(True) if any(fitting) else 0
    return types.SignatureHelp(signatures, chosen, signatures[chosen].active_parameter)


def _signature(item: Item) -> str:
    return f"{item.label}: {', '.join(item.types)}" if item.types else item.label


def _described(item: Item, change: Entry | None, is_markdown: bool) -> str:
    facts = [item.kind, item.full_name, item.available, "" if item.other_name == item.name else item.other_name]
    facts += [f"{item.site.path} ({item.site.project})"] if item.site and item.variants else []
    lines = [" · ".join(filter(None, facts))]
    if change:
        lines.append(f"Last changed in {change.name} by {change.author}, {when(change)}: {subject_line(change)}")
    comment = clipped(item.documentation, _LONGEST_COMMENT)
    if not is_markdown:
        return blocks(_signature(item), *lines, comment)
    return blocks(fenced(_signature(item), "bsl"), *map(inline, lines), comment and fenced(comment, "text"))


def _takes_markdown(asked: Request, capability: str) -> bool:
    return "markdown" in (asked.session.peer.can(f"textDocument.{capability}") or ())


def _markup(text: str, is_markdown: bool) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText, text)
