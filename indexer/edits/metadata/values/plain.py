"""Flags, numbers, choices, texts, lists and records. Some clients send each of them as a string."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from indexer.cutting import clipped
from indexer.errors import RequestError
from indexer.metadata.objects import Value
from indexer.names import name_key

_FLAGS = {"true": True, "false": False, "истина": True, "ложь": False}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_SHOWN = 200


class Assignment(NamedTuple):
    name: str
    value: Value  # None takes the property back to its default
    language: str | None = None


def invalid(what: str, given: Value, advice: str) -> RequestError:
    text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    return RequestError(f"Invalid {what} '{clipped(text, _LONGEST_SHOWN)}'. {advice}")


def as_flag(what: str, given: Value) -> bool:
    if isinstance(given, bool):
        return given
    if isinstance(given, str) and name_key(given.strip()) in _FLAGS:
        return _FLAGS[name_key(given.strip())]
    raise invalid(what, given, "Expected a boolean: true or false.")


def as_integer(what: str, given: Value, least: int = 0, most: int | None = None) -> int:
    number = given
    if (isinstance(given, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,40}\s*", given)) or (
        isinstance(given, float) and given.is_integer()
    ):
        number = int(given)
    if type(number) is not int or not least <= number <= (2**63 - 1 if most is None else most):
        expected = f"a 64-bit integer, {least} or more" if most is None else f"an integer in the range {least}..{most}"
        raise invalid(what, given, f"Expected {expected}.")
    return number


def as_choice(what: str, given: Value, choices: Collection[str], aliases: Mapping[str, str] | None = None) -> str:
    """In any case, and also as EDT's Java constants spell it: DONT_USE."""
    spellings = {name_key(word): choice for word, choice in ({c: c for c in choices} | dict(aliases or {})).items()}
    key = name_key(given.strip()) if isinstance(given, str) else ""
    if found := spellings.get(key) or spellings.get(key.replace("_", "")):
        return found
    raise invalid(what, given, f"Allowed values: {', '.join(choices)}.")


def as_text(what: str, given: Value) -> str:
    """A number is refused, as 1.10 and 007 would already have lost their zeros."""
    if not isinstance(given, str):
        raise invalid(what, given, "Expected a string.")
    if found := _NOT_IN_XML.search(given):
        raise RequestError(f"Invalid {what}: XML cannot hold the character U+{ord(found[0]):04X}. Remove it.")
    return given.replace("\r\n", "\n").replace("\r", "\n")


def unpacked(given: Value) -> Value:
    """A list or a record that was sent as its JSON text."""
    if isinstance(given, str) and given.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            parsed: Value = json.loads(given)
            json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode("utf-8")  # no NaN, no half of a pair
            return parsed
    return given


def as_list(given: Value) -> list[Value]:
    """One value stands for a list of it."""
    given = unpacked(given)
    return given if isinstance(given, list) else [] if given is None else [given]


def as_record(what: str, given: Value, required: str, optional: str = "") -> dict[str, Value]:
    """The keys that are set, under their own spelling. A key that is not listed is refused."""
    keys = {name_key(key): key for key in f"{required} {optional}".split()}
    expected = f"Expected an object with the keys {', '.join(keys.values())}."
    given = unpacked(given)
    if not isinstance(given, dict):
        raise invalid(what, given, expected)
    if unknown := [key for key in given if name_key(key) not in keys]:
        raise invalid(what, given, f"It has no key '{unknown[0]}'. {expected}")
    record: dict[str, Value] = {keys[name_key(key)]: value for key, value in given.items() if value is not None}
    if missing := [key for key in required.split() if key not in record]:
        raise invalid(what, given, f"'{missing[0]}' is required.")
    return record
