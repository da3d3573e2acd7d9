"""Receivers as they grow along an expression. What the platform alone can tell is worked out at once."""

from functools import lru_cache
from typing import NamedTuple

from indexer import platform
from indexer.uses import ARRAY_OF, FORM_VALUE, GLOBAL, INDEXED, UNDEFINED, UNKNOWN, either, of_type

ARRAY = of_type("Array")

_MOST_REMEMBERED = 1 << 16
_MOST_DOTS = 10
UNTYPED = ("Arbitrary", "Undefined")


class Step(NamedTuple):
    value: str
    matters: bool  # the member may be the configuration's, and so deserves a row


@lru_cache(_MOST_REMEMBERED)
def member(receiver: str, key: str, called: bool) -> Step:
    if "|" not in receiver:
        return _member(receiver, key, called)
    steps = [member(path, key, called) for path in receiver.split("|")]
    return Step(either(s.value for s in steps), any(s.matters for s in steps))


@lru_cache(_MOST_REMEMBERED)
def element(receiver: str, step: str) -> str:
    """What For Each gives, or with INDEXED an index."""
    return either(_element(path, step) for path in receiver.split("|"))


def element_types(type_name: str, step: str) -> tuple[str, ...]:
    """An index into a map gives a value, and not the pair that For Each does."""
    names = platform.element_types(type_name)
    return () if step == INDEXED and "KeyAndValue" in names else names


@lru_cache(_MOST_REMEMBERED)
def bare_call(key: str) -> Step:
    function = platform.global_function(key)
    return Step(_of_types(function.types), False) if function else Step(f"{key}()", True)


@lru_cache(_MOST_REMEMBERED)
def constructed(type_name: str) -> str:
    """Only the platform's types have constructors, whether or not its table has them."""
    return of_type(platform.canonical_type(type_name) or type_name) if type_name.isidentifier() else UNKNOWN


def form_value(receiver: str) -> str:
    """The object or the table that a form's data stand for. Any other value stays as it is."""
    paths = receiver.split("|")
    return either(path if path == UNKNOWN or _platform_type(path) else _longer(path, FORM_VALUE) for path in paths)


def _member(path: str, key: str, called: bool) -> Step:
    if path in (UNKNOWN, UNDEFINED):
        return Step(UNKNOWN, called)
    if type_name := _platform_type(path):
        is_known = platform.member_of(type_name, key, "method" if called else None) is not None
        return Step(_of_types(platform.result_types(type_name, key, called)), called and not is_known)
    return Step(_longer(path, f"{key}()" if called else key), called or not _is_constant(path, key))


def _element(path: str, step: str) -> str:
    if path.endswith(ARRAY_OF):
        return path[: -len(ARRAY_OF) - 1]
    if type_name := _platform_type(path):
        return _of_types(element_types(type_name, step))
    return path if path == UNKNOWN else _longer(path, step)


def _platform_type(path: str) -> str | None:
    """The name of a type that is tied to no metadata object."""
    if path.endswith(ARRAY_OF):
        return "Array"
    return path[1:-1] if path.startswith("<") and "." not in path else None


def _is_constant(root: str, key: str) -> bool:
    """Chars.LF, or a value of a system enumeration."""
    return any(platform.member_of(type_name, key) for type_name in _global_types(root))


@lru_cache(_MOST_REMEMBERED)
def _global_types(root: str) -> tuple[str, ...]:
    found = platform.global_property(root.removeprefix(f"{GLOBAL}."))
    return found.types if found else ()


def _longer(path: str, step: str) -> str:
    return f"{path}.{step}" if path.count(".") < _MOST_DOTS else UNKNOWN


def _of_types(names: tuple[str, ...]) -> str:
    known = [of_type(name.removesuffix(".*")) for name in names if name not in UNTYPED]
    return either(known) if known else UNKNOWN
