"""The types that a method's comment gives its parameters and its result, as receivers."""

import re
from functools import lru_cache
from typing import NamedTuple

from indexer import platform
from indexer.metadata.kinds import find_kind
from indexer.names import fold
from indexer.resolution.literals import form_named
from indexer.resolution.values import ARRAY
from indexer.uses import ARRAY_OF, ELEMENT, UNKNOWN, either, of_type

SECTION = re.compile(
    r"^[ \t]*+(?:(?P<parameters>Параметры|Parameters)|(?P<result>Возвращаемое значение|Returns|Return(?:ed)? value)"
    r"|Примеры?|Examples?|Варианты вызова|Call options)[ \t]*+(?::|$)",
    re.MULTILINE | re.IGNORECASE,
)
_TYPES = r"(?P<types>[^-–—:\n]*+)"
# A line that declares a parameter, one that adds a type to the one above, or one that describes a field.
_ENTRY = re.compile(rf"^[ \t]*+(?:(?P<field>\*)|(?P<name>\w++)?[ \t]*+[-–—]{_TYPES})", re.MULTILINE)
_FIRST_RESULT = re.compile(rf"\s*+[-–—]?{_TYPES}")
_SEE = re.compile(r"(?:см\.?|see)\s++([\w.]*\w)\.?", re.IGNORECASE)
_COLLECTION = re.compile(r"(\w++)\s++(?:из|of)\s++(.+)", re.IGNORECASE)
_TABULAR = re.compile(r"(\w+?)(?:ТабличнаяЧасть|TabularSection)(Строка|Row)?\.(\w++)\.(\w++)", re.IGNORECASE)
_NAME = re.compile(r"\w++(?:\.\w++)?")
_ARRAYS = ("Array", "FixedArray")
_KINDS_AS_TYPES = ("CommonModule", "DefinedType")
_LONGEST_TYPES = 1000


class Documented(NamedTuple):
    parameters: dict[str, str]  # by folded name
    result: str | None


def read_documented(comment: str) -> Documented:
    parameters: dict[str, str] = {}
    result = None
    sections = list(SECTION.finditer(comment))
    for number, section in enumerate(sections, 1):
        end = sections[number].start() if number < len(sections) else len(comment)
        if section["parameters"]:
            _read_entries(comment, section.end(), end, parameters, None)
        elif section["result"] and (first := _FIRST_RESULT.match(comment, section.end(), end)):
            results = {"": _receiver(first["types"])}
            _read_entries(comment, first.end(), end, results, "")
            result = results[""]
    return Documented(parameters, result)


def _read_entries(comment: str, start: int, end: int, found: dict[str, str], current: str | None) -> None:
    for field, name, types in _ENTRY.findall(comment, start, end):
        if field:
            current = None
        elif name:
            current = fold(name)
            found.setdefault(current, _receiver(types))
        elif current is not None:
            found[current] = either((found[current], _receiver(types)))


@lru_cache(1 << 14)
def _receiver(types: str) -> str:
    if len(types) > _LONGEST_TYPES:
        return UNKNOWN
    return either(_one(written.strip()) for written in types.strip().rstrip(",").split(","))


def _one(written: str) -> str:
    if found := _COLLECTION.fullmatch(written):
        if platform.canonical_type(found[1]) not in _ARRAYS:
            return _one(found[1])
        item = _one(found[2])
        return ARRAY if item == UNKNOWN else f"{item}.{ARRAY_OF}"
    if found := _SEE.fullmatch(written):
        return form_named(found[1]) or f"{fold(found[1])}()"
    if (found := _TABULAR.fullmatch(written)) and (kind := find_kind(found[1])):
        section = f"{of_type(f'{kind.name}Object.{found[3]}')}.{fold(found[4])}"
        return f"{section}.{ELEMENT}" if found[2] else section
    written = written.removesuffix(".")
    if not _NAME.fullmatch(written):
        return UNKNOWN
    head, dot, name = written.partition(".")
    if (kind := find_kind(head)) and kind.name in _KINDS_AS_TYPES:
        return of_type(kind.name + dot + name)
    known = platform.canonical_type(written)
    return UNKNOWN if known in (None, "Arbitrary") else of_type(known or "")
