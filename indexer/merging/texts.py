"""Merging the text of one file that both sides changed, in the way that suits its syntax."""

from collections.abc import Sequence

from indexer.bsl import parser
from indexer.errors import RequestError
from indexer.merging import forms
from indexer.merging.deciding import Referee
from indexer.merging.elements import merge_documents
from indexer.merging.entries import parse
from indexer.merging.modules import merge_module
from indexer.merging.sequences import merge_lines

# By their roots. Their parts refer to each other by position, so two sets of changes do not add up.
_POSITIONAL = {"document": "a spreadsheet", "GraphicalSchema": "a graphical schema"}


class _UnmergeableError(Exception):
    """The file must be one side's as a whole. The message says why."""


def merge_text(texts: Sequence[str], nature: str, referee: Referee) -> str:
    own = referee.trial()
    try:
        merged = {"module": _module, "xml": _xml}.get(nature, _plain)(texts, own)
    except _UnmergeableError as error:
        return texts[referee.settle("", str(error))]
    referee.clashes += own.clashes
    return merged


def _module(texts: Sequence[str], referee: Referee) -> str:
    merged = merge_module(texts, referee)
    if (faults := _faults(merged)) and faults > max(map(_faults, texts[1:])):
        raise _UnmergeableError("both changed it, and the two changes together would be a syntax error")
    return merged


def _faults(text: str) -> int:
    return len(parser.parse(text).errors)


def _xml(texts: Sequence[str], referee: Referee) -> str:
    try:
        documents = [parse(text) for text in texts]
    except RequestError:
        raise _UnmergeableError("both changed it, and on one side it is broken XML") from None
    root = documents[0].root.name
    if root in _POSITIONAL:
        raise _UnmergeableError(f"both changed it, and {_POSITIONAL[root]} is not merged in parts")
    originals = [forms.inventory(document) for document in documents if root == "Form"]
    if originals:
        documents = forms.prepared(documents, referee)
    text = merge_documents(documents, referee)
    try:
        merged = parse(text)
    except RequestError:
        raise _UnmergeableError("both changed it, and the two changes together would be broken XML") from None
    if originals and (fault := forms.fault(originals, merged, has_clashes=bool(referee.clashes))):
        raise _UnmergeableError(fault)
    return text


def _plain(texts: Sequence[str], referee: Referee) -> str:
    merged = merge_lines(texts)
    return texts[referee.choose(texts, "")] if merged is None else merged
