"""What an expression is, as far as its text tells."""

import re
from functools import cache, lru_cache
from typing import TypeAlias

from indexer import platform
from indexer.bsl import syntax
from indexer.bsl.literals import string_value
from indexer.checks.code import Code
from indexer.names import fold

Shape: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"[A-ZА-ЯЁ]+(?![a-zа-яё])|[A-ZА-ЯЁ]?[a-zа-яё]+|\d+|_")
_TOKEN = re.compile(r'"[^"]*+"|//.*+|\w++|[^\s;]')
_LONGEST_QUOTE = 60


def keys(names: str) -> tuple[str, ...]:
    return tuple(map(fold, names.split()))


THIS_OBJECT = keys("ThisObject ЭтотОбъект")
THIS_FORM = keys("ThisForm ЭтаФорма")
ATTACHABLE = keys("Attachable_ Подключаемый_")  # starts the names of handlers that code binds


def words_of(name: str) -> list[str]:
    """By its capitals. An underscore is a word."""
    return _WORD.findall(name)


@cache
def function_keys(english_names: str) -> tuple[str, ...]:
    """Both spellings of the platform's global functions."""
    known = (platform.global_function(name) for name in english_names.split())
    russian = " ".join(function.russian for function in known if function)
    return tuple(dict.fromkeys(keys(f"{english_names} {russian}")))


def spelled_like(sample: str, english_name: str) -> str:
    """A global function's name in the language of another word."""
    function = platform.global_function(english_name)
    return function.russian if function and not sample.isascii() else english_name


def name_of(node: syntax.Node | None) -> str:
    """Folded, for a bare name. Empty for anything else."""
    return fold(node.text) if type(node) is syntax.Name else ""


def called(node: syntax.Node | None) -> str:
    """The folded name that a call, or a statement that is one, ends with. Empty for anything else."""
    if type(node) is syntax.ExpressionStatement:
        node = node.expression
    if type(node) is not syntax.Call:
        return ""
    return fold(node.target.name) if type(node.target) is syntax.Member else name_of(node.target)


def receiver(call: syntax.Call) -> syntax.Expression | None:
    return call.target.target if type(call.target) is syntax.Member else None


def created_type(node: syntax.Node) -> str:
    """In English, for `New Type`. Empty for anything else."""
    return _english_type(node.type_name.text) if type(node) is syntax.New and node.type_name else ""


@lru_cache(1024)
def _english_type(name: str) -> str:
    return platform.canonical_type(name) or name


def is_constant(node: syntax.Node | None, kind: str) -> bool:
    return type(node) is syntax.Constant and node.kind == kind


def text_of(node: syntax.Node | None) -> str | None:
    """The value of a string literal."""
    return string_value(node).text if type(node) is syntax.String else None


def unbracketed(node: syntax.Expression) -> syntax.Expression:
    while type(node) is syntax.Parenthesized:
        node = node.inner
    return node


def has_call(node: syntax.Node) -> bool:
    """Whether it may do something, or give another value each time."""
    return any(type(each) in (syntax.Call, syntax.New, syntax.Await) for each in syntax.walk(node))


def shape(code: Code, node: syntax.Node) -> Shape:
    """Equal for code that differs only in spaces, comments, semicolons and the case of its names."""
    tokens = _TOKEN.findall(code.text, node.start, node.end)
    return tuple([token if token[0] == '"' else token.lower() for token in tokens if token[:2] != "//"])


def quoted(code: Code, node: syntax.Node) -> str:
    """For a message: on one line, and cut short."""
    text = " ".join(code.source(node).split())
    return f"'{text[:_LONGEST_QUOTE]}…'" if len(text) > _LONGEST_QUOTE else f"'{text}'"
