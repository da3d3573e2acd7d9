"""What a query asks for: a name, and terms with the stems that may stand for each."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.errors import RequestError
from indexer.symbols.thesaurus import FILLERS, GROUPS
from indexer.symbols.words import Stemmer, plain, split_words
from indexer.view import View

_MOST_TERMS = 16
_SYNONYM, _RELATIVE = 0.7, 0.75
_SHORTEST_ROOT = 4
_LONGEST_ENDING = 3


class Question(NamedTuple):
    name: str  # folded, without spaces
    holders: list[str]  # what stands before it in Module.Method or Catalog.Name
    is_one_word: bool
    is_compound: bool  # written as code is: ЦенаТовара, Module.Method
    terms: list[dict[str, float]]  # the worth of each stem


def read_question(view: View, query: str) -> Question:
    query = unicodedata.normalize("NFC", query).strip().removesuffix("()")
    words = split_words(query)
    if not words:
        raise RequestError(f"The query '{query}' has no letter or digit. Give a name, a part of one, or a few words.")
    stem_of = view.caches.get(Stemmer).stems(view.connection, [*words, *(word for group in GROUPS for word in group)])
    stems = dict.fromkeys(stem_of[word] for word in words if stem_of[word] and plain(word) not in FILLERS)
    terms = []
    for stem in list(stems)[:_MOST_TERMS]:
        groups = (group for group in GROUPS if any(stem_of[word] == stem for word in group))
        terms.append({stem_of[word]: _SYNONYM for group in groups for word in group if stem_of[word]} | {stem: 1.0})
    is_one_word = len(query.split()) == 1
    *holders, name = plain(query).strip(".").split(".") if is_one_word else ["".join(plain(query).split())]
    return Question(name, holders, is_one_word, is_one_word and len(words) > 1, terms)


def matching_stems(term: dict[str, float], stems: Sequence[str]) -> dict[int, float]:
    """The worth of each of the sorted stems that stands for the term, by its number."""
    found: dict[int, float] = {}
    for wanted, worth in term.items():
        for number in _relatives(wanted, stems):
            found[number] = max(found.get(number, 0), worth if stems[number] == wanted else worth * _RELATIVE)
    return found


def _relatives(wanted: str, stems: Sequence[str]) -> Iterator[int]:
    """A stemmer keeps отправить, отправка and отправляет apart, so stems that differ only at the end count too."""
    root = wanted[: max(_SHORTEST_ROOT, len(wanted) - 2)]
    for number in range(bisect_left(stems, root), bisect_left(stems, f"{root}\U0010ffff")):
        stem = stems[number]
        shared = next(size for size in range(len(wanted), 0, -1) if stem.startswith(wanted[:size]))
        is_extension = shared == min(len(stem), len(wanted))
        is_near = shared >= _SHORTEST_ROOT + (not is_extension) and len(stem) - shared <= _LONGEST_ENDING
        if stem == wanted or is_near:
            yield number
