"""How many of the literals that start like a query are parsed without a fault."""

from collections import Counter

from indexer.bsl import syntax
from indexer.bsl.literals import string_value
from indexer.bsl.parser import parse
from indexer.query import parser
from indexer.query.literals import classify

_PARSED = "parsed"
_JOINED = "a part that code joins to other text"
_CUT = "a part that stops in mid-query"
_OTHER = "other"
_MOST_EXAMPLES = 30


def measure(corpus):
    """`share` leaves the parts out."""
    classes, examples = Counter(), []
    for path in corpus.modules:
        for text, is_joined in _literals(corpus.text(path)):
            faults = parser.parse(text).faults
            is_cut = all(fault.start >= len(text.rstrip()) for fault in faults)
            classes[name := _PARSED if not faults else _JOINED if is_joined else _CUT if is_cut else _OTHER] += 1
            if name == _OTHER:
                examples.append(f"{path}: {faults[0].message} {text[max(faults[0].start - 30, 0) :][:60]!r}")
    return {
        "query_literals": classes.total(),
        "classes": dict(classes.most_common()),
        "share": classes[_PARSED] / max(1, classes[_PARSED] + classes[_OTHER]),
        "examples": examples[:_MOST_EXAMPLES],
    }


def _literals(code):
    nodes = list(syntax.walk(parse(code)))
    operands = {id(child) for node in nodes if isinstance(node, syntax.Operation) for child in syntax.children(node)}
    for node in nodes:
        if isinstance(node, syntax.String) and classify(text := string_value(node).text) == "query":
            yield text, id(node) in operands
