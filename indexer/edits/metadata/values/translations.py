"""Texts in the configuration's languages, and what a change leaves untranslated."""

from collections import defaultdict
from typing import NamedTuple

from indexer.edits.metadata.values.plain import as_text, invalid
from indexer.edits.metadata.values.scope import Scope
from indexer.errors import RequestError
from indexer.metadata.objects import Value
from indexer.names import name_key
from indexer.navigation.objects import bare_configuration, languages

_WITHOUT_YO = str.maketrans("ёЁ", "еЕ")


class Locales(NamedTuple):
    written: list[str]
    missing: list[str]  # in use, and without a text for one of the properties
    stale: list[str]  # they keep a text whose counterpart was replaced
    has_unused: bool  # one of those written is not in use


class Spelling:
    """1C's standards keep ё out of names and of the texts that users see."""

    def __init__(self, normalize_yo: bool) -> None:
        self._normalizes = normalize_yo
        self.normalized: list[str] = []

    def __call__(self, name: str, text: str) -> str:
        plain = text.translate(_WITHOUT_YO) if self._normalizes else text
        if plain != text and name not in self.normalized:
            self.normalized.append(name)
        return plain


class Translator:
    def __init__(self, scope: Scope, spelling: Spelling) -> None:
        self._scope = scope
        self._spelling = spelling
        self._before: dict[str, dict[str, Value]] = {}
        self._after: dict[str, dict[str, Value]] = {}
        self._written: defaultdict[str, set[str]] = defaultdict(set)

    def changed(self, name: str, texts: Value, given: Value, language: str | None) -> dict[str, Value]:
        """The texts with one language's replaced, or with several where `given` maps codes to texts. None removes."""
        before = texts if isinstance(texts, dict) else {}
        if isinstance(given, dict) and language:
            raise invalid(name, given, "It has its own language codes. Leave language out.")
        after = {} if given is None and not language else dict(before)
        for written, text in given.items() if isinstance(given, dict) else [(language, given)]:
            if text is None and written in after:
                del after[written]  # even of a language that is no longer declared
            elif text is None or text == "":
                after.pop(self._code(written), None)
            else:
                code = self._code(written)
                after[code] = self._spelling(name, as_text(name, text))
                self._written[name].add(code)
        self._before.setdefault(name, before)
        self._after[name] = dict(sorted(after.items()))
        return self._after[name]

    def locales(self) -> Locales | None:
        """None where no text was written. A language is in use when the configuration has a synonym in it."""
        if not self._written:
            return None
        family, subject = self._scope.family, self._scope.subject
        root = subject if subject.kind == "Configuration" else bare_configuration(family.base or family.own)
        in_use = [code for code, _ in self._declared() if root and root.synonym.get(code)]
        written = sorted(set().union(*self._written.values()))
        missing = [code for code in in_use if any(code not in self._after[name] for name in self._written)]
        stale = {
            code
            for name, codes in self._written.items()
            if any(self._before[name].get(each) not in (None, self._after[name].get(each)) for each in codes)
            for code in self._after[name].keys() - codes
        }
        return Locales(written, missing, sorted(stale), bool(in_use) and not set(written) <= set(in_use))

    def _declared(self) -> list[tuple[str, str]]:
        family, subject = self._scope.family, self._scope.subject
        declared = languages(family.own)
        if family.base is not None and family.base is not family.own:
            declared += languages(family.base)
        if subject.kind == "Language" and (code := subject.properties.get("languageCode")):
            others = [each for each in declared if name_key(each[1]) != name_key(subject.name)]
            own = [(str(code), subject.name)]
            declared = own + others if declared[:1] != others[:1] else others + own
        return list(dict(declared).items())

    def _code(self, written: str | None) -> str:
        declared = self._declared()
        if not declared:  # external objects, served without their configuration
            return as_text("language", written or "ru").strip()
        for code, name in declared:
            if not written or name_key(written.strip()) in (name_key(code), name_key(name)):
                return code
        raise RequestError(
            f"The configuration declares no language '{written}', so nobody would see the text. "
            f"Use one of: {', '.join(code for code, _ in declared)}. Or add a Language with that languageCode first."
        )
