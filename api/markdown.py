"""Markdown in which users' text stays text."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

# An underscore inside a name and a lone "<" mean nothing to Markdown, and an assistant copies names from replies.
_ACTIVE = re.compile(r"[|`*]|\\(?=[^\w\s]|_|$)|<(?=[A-Za-z/!?])|\](?=[(\[])|&(?=#?\w+;)")
_NEEDS_CARE = re.compile(r"[|`*\\<\]&\r\n_~]")
# Emphasis and strike-through take a pair, so _Demo and Prefix_ are left as they are when they come alone.
_OPENER = re.compile(r"(?<![^\W_])_|~")
_CLOSER = re.compile(r"_(?![^\W_])|~")
_LINE_BREAK = re.compile(r"[\r\n]")
_PLAIN_SCALAR = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d][\w./()-]*( [\w./()-]+)*")


def inline(value: object) -> str:
    """A value for a heading, a sentence or a table's cell: on one line, with its markup escaped."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    text = "" if value is None else str(value)
    if not _NEEDS_CARE.search(text):
        return text
    if _LINE_BREAK.search(text):
        text = " ".join(filter(None, map(str.strip, _LINE_BREAK.split(text))))
    text = _ACTIVE.sub(r"\\\g<0>", text)
    opener = _OPENER.search(text)
    return re.sub("[_~]", r"\\\g<0>", text) if opener and _CLOSER.search(text, opener.end()) else text


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(headers) + " |", "|" + "---|" * len(headers)]
    lines += ["| " + " | ".join(map(inline, row)) + " |" for row in rows]
    return "\n".join(lines)


def fenced(code: str, language: str = "") -> str:
    """A code block that no run of backticks in the code can close."""
    fence = "```" if "```" not in code else "`" * (max(map(len, re.findall("`+", code))) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def front_matter(fields: Mapping[str, str | int | bool | None]) -> str:
    """A YAML header. Fields that are None are left out."""
    return "\n".join(
        ["---", *(f"{key}: {_scalar(value)}" for key, value in fields.items() if value is not None), "---"]
    )


def blocks(*parts: str | None) -> str:
    """A document of those parts that are not empty."""
    return "\n\n".join(filter(None, parts))


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def split_count(project: str, here: int, elsewhere: int) -> str:
    """A total over a family, which leads with the project that was asked about."""
    return f"{here} in {inline(project)}, and {elsewhere} in other projects" if elsewhere else str(here)


def page_note(shown: int, total: int, offset: int, parameter: str = "offset") -> str | None:
    """What a cut list must say: which part this is, and the way to the rest."""
    if shown == total:
        return None
    if not shown:
        return f"*Nothing at {parameter} {offset}: there are {total} in all.*"
    rest = f" Pass {parameter}={offset + shown} for the next page." if offset + shown < total else ""
    return f"*Showing {offset + 1}-{offset + shown} of {total}.{rest}*"


def _scalar(value: str | int | bool) -> str:
    return value if isinstance(value, str) and _PLAIN_SCALAR.fullmatch(value) else json.dumps(value, ensure_ascii=False)
