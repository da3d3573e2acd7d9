"""From names and sentences to the stems of their words."""

import threading
import unicodedata
from collections.abc import Iterable

import regex

from indexer.names import fold_case
from store.database import Connection
from store.symbol_search import stems

# A word ends where the case rises or the script changes: ПрочитатьXMLВТаблицу, HTTPRequest, SendEmail2.
_WORD = regex.compile(
    r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[\p{Lu}--A-Z]?[\p{Ll}\p{Lo}--a-z]+|[\p{Lu}--A-Z]+(?![\p{Ll}--a-z])", regex.V1
)
_LONGEST_WORD = 60
_MOST_REMEMBERED = 500_000


def plain(text: str) -> str:
    """People write е for ё."""
    return fold_case(unicodedata.normalize("NFC", text)).replace("ё", "е")


def split_words(text: str) -> list[str]:
    """As they are written."""
    return _WORD.findall(text)


class Stemmer:
    """PostgreSQL's stems, remembered by a word's spelling. A stop word has an empty stem."""

    def __init__(self) -> None:
        self._known: dict[str, str] = {}
        self._lock = threading.Lock()

    def stems(self, connection: Connection, words: Iterable[str]) -> dict[str, str]:
        wanted = set(words)
        with self._lock:
            if len(self._known) > _MOST_REMEMBERED:
                self._known = {}
            if new := {word: plain(word[:_LONGEST_WORD]) for word in wanted if word not in self._known}:
                found = stems(connection, set(new.values()))
                self._known |= {word: found[folded] for word, folded in new.items()}
            return {word: self._known[word] for word in wanted}
