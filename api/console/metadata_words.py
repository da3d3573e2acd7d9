"""What Designer and EDT call kinds, properties and values, in the page's language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from markupsafe import Markup

from api.console.languages import Language
from indexer.metadata.bodies.right_names import RUSSIAN_RIGHTS
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.names import upper_first

_KINDS = {kind.name: kind for kind in (CONFIGURATION, *KINDS, *MEMBER_KINDS)}
_WORD_START = re.compile(r"(?<=[a-zа-я])(?=[A-ZА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class Words:
    """A word that no table has is given in English."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._is_russian = language == "ru"

    def kind(self, name: str) -> str:
        known = self._is_russian and _KINDS.get(name)
        return self._listed("kind", name) or _spaced(known.russian if known else name)

    def kinds(self, name: str) -> str:
        known = _KINDS.get(name)
        plural = (known.russian_plural if self._is_russian else known.plural) if known else name
        return self._listed("kinds", name) or _spaced(plural)

    def property(self, name: str) -> str:
        return self._listed("property", name) or self.kind(upper_first(name))

    def choice(self, value: str) -> str:
        return self._listed("choice", value) or _spaced(value)

    def link(self, kind: str) -> str:
        """A kind of reference, of access or of call."""
        return self._listed("link", kind.replace(" ", "-")) or kind.replace("-", " ").capitalize()

    def right(self, name: str) -> str:
        return _spaced(RUSSIAN_RIGHTS.get(name, name) if self._is_russian else name)

    def full_name(self, fqn: str) -> str:
        words = fqn.split(".")
        if self._is_russian:
            words[::2] = map(self._russian_word, words[::2])
        return ".".join(words)

    def _russian_word(self, word: str) -> str:
        if word in _KINDS:
            return _KINDS[word].russian
        module = word.endswith("Module") and self._listed("kind", word)
        return module.title().replace(" ", "") if module else word

    def _listed(self, table: str, name: str) -> str | None:
        return _tables()[self.language].get(table, {}).get(name)


def breakable(name: str) -> Markup:
    """A long full name then wraps at a dot, and not in the middle of a word."""
    return Markup(".<wbr>").join(name.split("."))


@cache
def _tables() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(files("api.console").joinpath("metadata_words.toml").read_text("utf-8"))


@cache
def _spaced(name: str) -> str:
    first, *rest = _WORD_START.split(name)
    return " ".join([first, *(word if word.isupper() and len(word) > 1 else word.lower() for word in rest)])
