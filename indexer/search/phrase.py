"""A literal query, cut into words the way that the indexed text was."""

from typing import NamedTuple

import numpy as np

from indexer.search.words import CLASSES, CONTEXT, OTHER, classes_of, code_points, word_bounds
from store.text_index import WordMatch

# By whether the query has something before the word, and after it.
_MATCHES: dict[tuple[bool, bool], WordMatch] = {
    (True, True): "whole",
    (True, False): "prefix",
    (False, True): "suffix",
    (False, False): "infix",
}


class Context(NamedTuple):
    """The characters on one side of a word, as far as the query knows them: the low digits of an entry's context."""

    value: int
    modulus: int


class Part(NamedTuple):
    text: str
    match: WordMatch
    start: int  # in the query
    before: Context
    after: Context


class Phrase(NamedTuple):
    parts: list[Part]
    is_covered: bool  # the parts and their contexts tell every character, so the index alone can decide


def cut_phrase(text: str) -> Phrase:
    classes = classes_of(code_points(text))
    starts, ends = word_bounds(classes)
    digits: list[int] = classes.tolist()
    is_told = np.zeros(len(text), dtype=bool)
    parts = []
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        reach = max(start - CONTEXT, 0)
        before, after = _context(digits[reach:start][::-1]), _context(digits[end : end + CONTEXT])
        parts.append(Part(text[start:end], _MATCHES[start > 0, end < len(text)], start, before, after))
        is_told[reach : end + CONTEXT] = True
    return Phrase(parts, bool(is_told.all()) and OTHER not in digits)


def _context(nearest_first: list[int]) -> Context:
    value = sum(digit * CLASSES**distance for distance, digit in enumerate(nearest_first))
    return Context(value, CLASSES ** len(nearest_first))
