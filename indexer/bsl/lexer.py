"""Text to tokens. Spaces, comments and preprocessor lines are the gaps between them.

A token's kind is an English keyword, the punctuation itself, or one of: name, number, date, string, annotation, label,
end; and for broken text: open string, bad date, stray line, unknown.
"""

import re
from itertools import accumulate
from typing import NamedTuple

from indexer.bsl.vocabulary import KEYWORDS, SOFT_KEYWORDS, by_spelling

# Only single characters repeat possessively: Python before 3.11.5 gets a possessive group wrong.
_GAP = r"[^\S\n]*+(?:(?://.*+)?\n[\s\ufeff]*+(?:#.*+)?)*"
_STRING = r'"[^"\n]*+(?:(?:""|\n\s*+(?:(?://|#).*+\s*+)*\|)[^"\n]*+)*"?'
_TOKEN = re.compile(
    rf"({_GAP})([А-яA-Za-z_][А-яa-zA-Z\w]*+|[.,;()=]|{_STRING}|[0-9]++(?:\.[0-9]*+)?|<[>=]|>=|[&~]?\w++"
    r"|&[^\S\n]++\w++|'[^'\n]*+'|\|.*+|.|\Z)"
)
_PUNCTUATION = frozenset([*".,;:()[]?=<>+-*/%", "<>", "<=", ">="])
_KEYWORDS = by_spelling(KEYWORDS)
_DATE_DIGITS = range(8, 15)
_MOST_REMEMBERED = 50_000
_LONGEST_REMEMBERED = 80


class Tokens(NamedTuple):
    """Parallel lists, which cost a fraction of an object per token. The last token is of kind `end`."""

    kinds: list[str]
    texts: list[str]
    starts: list[int]
    ends: list[int]
    gaps: list[str]  # what stands before each token


def tokenize(text: str, offset: int = 0) -> Tokens:
    """The tokens of a text that starts on a new line, at `offset` of its module."""
    parts = _TOKEN.split(f"\n{text}\n")
    del parts[::3]
    del parts[-2:]  # the end matches twice: after the last gap, and then as an empty match
    bounds = list(accumulate(map(len, parts), initial=offset - 1))
    bounds[-2:] = [offset + len(text)] * 2
    texts = parts[1::2]
    return Tokens(list(map(_KINDS.__getitem__, texts)), texts, bounds[1::2], bounds[2::2], parts[::2])


def keyword_of(word: str) -> str | None:
    """The English form of a keyword. Soft keywords, whose tokens are names, are known here too."""
    return _KEYWORDS.get(word.lower())


def _classify(token: str) -> str:
    first = token[:1]
    if first == '"':
        body = token[1:]
        return "string" if (len(body) - len(body.rstrip('"'))) % 2 else "open string"
    if first.isalpha() or first == "_":
        keyword = keyword_of(token)
        return "name" if keyword is None or keyword in SOFT_KEYWORDS else keyword
    if token in _PUNCTUATION:
        return token
    if "0" <= first <= "9":
        return "number"
    if first == "'":
        return "date" if sum(map(str.isdigit, token)) in _DATE_DIGITS else "bad date"
    if first in ("&", "~") and len(token) > 1:
        return "annotation" if first == "&" else "label"
    return {"": "end", "|": "stray line"}.get(first, "unknown")


class _Kinds(dict[str, str]):
    """Remembers the kinds of recent tokens, so that most are classified without a call into Python."""

    def __missing__(self, token: str) -> str:
        kind = _classify(token)
        if len(token) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[token] = kind
        return kind


_KINDS = _Kinds()
