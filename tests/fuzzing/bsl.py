"""Any text is a module: its pieces and tokens join to it, what is found lies in it, and formatting keeps its code."""

import random

from indexer.bsl.formatting import format_code
from indexer.bsl.lexer import keyword_of, tokenize
from indexer.bsl.parser import parse
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.reader import read_module
from indexer.bsl.vocabulary import DIRECTIVES, INSTRUCTIONS, INTERCEPTIONS, KEYWORDS
from indexer.decoding import decode, encode
from indexer.ingest.reading import read_code
from tests.projects import SAMPLES
from tests.unit.bsl.test_properties import ATOMS, NOISE, check_any_text, make_method

WORDS = [
    *NOISE,
    *ATOMS,
    *(f" {word} " for pair in KEYWORDS.items() for word in pair),
    *(f"\n#{word} " for pair in INSTRUCTIONS.items() for word in pair),
    *(f"\n&{word}" for word in DIRECTIVES | INTERCEPTIONS),
    *("\n// Parameters:\n//  a - Array of ", "\n// Returns:\n//  Structure:\n//   * ", " See ", '"SELECT a FROM '),
]


def seeds():
    yield from (make_method(random.Random(seed), seed).encode() for seed in range(30))
    for file in sorted((SAMPLES / "edt").rglob("*.bsl")):
        yield from (piece.encode() for piece in cut_pieces(file.read_text(encoding="utf-8")))


def read(text):
    read_module(text)
    for piece in cut_pieces(text):
        read_code(piece)


def check(data):
    decoded = decode(data)
    if decoded is None:
        return
    text = decoded.text
    assert decoded.spelling is None or encode(text, decoded.spelling) == data
    check_any_text(text)
    tokens = tokenize(text)
    assert "".join(tokens.chunks) == f"\n{text}\n"
    assert all(text[end - len(token) : end] == token for token, end in zip(tokens.texts, tokens.ends, strict=True))
    assert all(0 <= error.start <= error.end <= len(text) for error in parse(text).errors)
    formatted = format_code(text)
    assert formatted.count("\n") == text.count("\n")
    assert meaning(formatted) == meaning(text)


def meaning(text):
    """Without the indentation of a string's lines, and the case of keywords and directives."""
    tokens = tokenize(text)
    return [
        token.lower() if keyword_of(token) or kind == "annotation" else list(map(_line_meaning, token.split("\n")))
        for kind, token in zip(tokens.kinds, tokens.texts, strict=True)
    ]


def _line_meaning(line):
    """An instruction between a string's lines is no part of its value, and is formatted like any other."""
    return "".join(line.lower().split()) if line.lstrip().startswith("#") else line.lstrip()
