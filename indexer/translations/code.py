"""The literals of NStr calls, and the fragments by which a write finds them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

import numpy as np

from indexer.bsl.lexer import STRING
from indexer.bsl.literals import localised_entries, string_value
from indexer.bsl.syntax import String
from indexer.search.postings import COLUMN_BITS, ENTRY, address
from indexer.search.sorted_sets import EMPTY
from indexer.search.tree_map import TreeMaps
from indexer.search.words import word_id
from indexer.translations.model import Text
from indexer.view import View
from store import contents, text_index
from store.translations import OwnedFile

_NAMES = ("нстр", "nstr")
# Comments and strings are matched only to be passed over.
_IN_LINE = re.compile(rf"""//.*|["|][^"]*+"?|(?<![\w.])({"|".join(_NAMES)})\b""", re.IGNORECASE)
_NAME = re.compile(rf"\b(?:{'|'.join(_NAMES)})\b", re.IGNORECASE)
_GAP = r"\s*+(?://.*+\s*+)*"
_CALL = re.compile(rf"\w++{_GAP}\({_GAP}({STRING}(?:{_GAP}{STRING})*)")
_ARGUMENT_END = re.compile(rf"{_GAP}[,)]")
_PIECES_AT_ONCE = 2000


def code_texts(view: View, files: Sequence[OwnedFile]) -> dict[int, list[Text]]:
    """The text index tells on which lines the name stands, so no module is parsed."""
    modules = {file.source_path: file.content_id for file in {file.content_id: file for file in files}.values()}
    tree_map = view.caches.get(TreeMaps).of(view)
    tree_map = tree_map.of_files(np.flatnonzero([file.source_path in modules for file in tree_map.files]))
    rows = text_index.posting_entries(
        view.connection, list(map(word_id, _NAMES)), tree_map.batches.tolist(), "whole", None
    )
    in_batches = (
        address(batch, 0) + (np.frombuffer(entries, ENTRY)["position"] >> COLUMN_BITS).astype(np.int64)
        for batch, _, entries in rows
    )
    addresses, (spans, firsts, counts) = tree_map.place(np.unique(np.concatenate([EMPTY, *in_batches])))
    columns = spans.piece, spans.address, spans.before, spans.file, firsts, counts
    places, lines = list(zip(*(column.tolist() for column in columns), strict=True)), addresses.tolist()
    found: dict[int, list[Text]] = defaultdict(list)
    for at in range(0, len(places), _PIECES_AT_ONCE):
        batch = places[at : at + _PIECES_AT_ONCE]
        bodies = contents.piece_bodies(view.connection, (place[0] for place in batch))
        for piece, start, before, file, first, count in batch:
            numbers = [line - start for line in lines[first : first + count]]
            found[modules[tree_map.files[file].source_path]] += _texts(bodies[piece], numbers, before)
    return {content_id: sorted(texts, key=lambda text: (text.line, text.column)) for content_id, texts in found.items()}


def _texts(piece: str, lines: list[int], lines_before: int) -> Iterator[Text]:
    starts = _line_starts(piece)
    for line in lines:
        for found in _IN_LINE.finditer(piece, starts[line], starts[line + 1]):
            if found[1] and (versions := _versions(piece, found.start())):
                yield Text("code", versions, line=lines_before + line + 1, column=found.start() - starts[line] + 1)


def _line_starts(text: str) -> list[int]:
    return list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))


def _versions(code: str, offset: int) -> dict[str, str]:
    """None for a text that is put together from parts: what it lacks is known only when it runs."""
    if (call := _CALL.match(code, offset)) is None or not _ARGUMENT_END.match(code, call.end()):
        return {}
    entries, rest = localised_entries(string_value(String(*call.span(1), call[1])).text)
    return {} if rest else {language: text.replace("''", "'") for language, text in entries if text}


def fragments(module: str, texts: list[Text], wanted: Collection[int]) -> Iterator[str]:
    """For each wanted one of a module's texts, a fragment that occurs once and in which it is the first.

    It reaches back no further than the text before it, so it still stands when those above it have been filled.
    """
    starts = _line_starts(module)

    def span(text: Text) -> tuple[int, int]:
        offset = starts[text.line - 1] + text.column - 1
        call = _CALL.match(module, offset)
        return offset, call.end() if call else offset

    for number in wanted:
        start, end = span(texts[number])
        floor = span(texts[number - 1])[1] if number else 0
        floor = max((name.end() for name in _NAME.finditer(module, floor, start)), default=floor)
        yield _unique(module, start, end, floor)


def _unique(module: str, start: int, end: int, floor: int) -> str:
    first, last, reach = start, end, 0
    while module.find(fragment := module[first:last]) < first or module.find(fragment, first + 1) > 0:
        if first <= floor and last == len(module):
            break  # it is unique once the same string above it has been filled
        first = max(module.rfind("\n", 0, max(start - reach, 0)) + 1, floor)
        if reach:
            last = found if (found := module.find("\n", end + reach // 2)) >= 0 else len(module)
        reach = reach * 2 or 20
    return fragment
