"""The form in which names are compared and looked up. Python makes it, so that no locale changes it."""

import hashlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST_KEY = 600  # at four bytes a letter, what an index of PostgreSQL still takes

_TURKISH_I = {"İ": "i", "ı": "i"}
_PART = 128
_MOST_REMEMBERED = 1 << 13


def fold_case(text: str) -> str:
    """Fold case one character for one, so that an offset in the result is an offset in the text."""
    folded = text.casefold()
    if len(folded) == len(text) and "ı" not in folded:
        return folded
    if len(text) > _PART:  # one rare letter must not slow a whole file
        return "".join(fold_case(text[at : at + _PART]) for at in range(0, len(text), _PART))
    return "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    if character in _TURKISH_I:
        return _TURKISH_I[character]
    return next((folded for folded in (character.casefold(), character.lower()) if len(folded) == 1), character)


def composed(name: str) -> str:
    """As code and descriptors spell it. macOS may decompose й and ё in a file's name."""
    return unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """The form in which names and paths compare."""
    return fold_case(composed(name))


fold = lru_cache(_MOST_REMEMBERED)(name_key)  # for names that come again and again


@lru_cache(_MOST_REMEMBERED)
def key_id(key: str) -> int:
    """Stands for a folded name in the table `use`, where a Russian one would take five times the room."""
    stored = key[:LONGEST_KEY].encode("utf-8", "surrogatepass")  # the views hash the keys of symbols and objects
    return int.from_bytes(hashlib.sha256(stored).digest()[:8], signed=True)


def key_id_in_sql(key: str) -> str:
    """The same of an expression."""
    return f"('x' || encode(substr(sha256(convert_to({key}, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint"


def by_id(keys: Iterable[str]) -> dict[int, str]:
    return {key_id(key): key for key in keys}
