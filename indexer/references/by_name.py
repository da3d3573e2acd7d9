"""Possible references: the name after a dot or alone in quotes, where nothing tells whose it is."""

import re
from collections.abc import Collection, Iterator

from indexer.metadata.kinds import REGISTERS
from indexer.references.from_code import Spot
from indexer.references.reference import Reference
from indexer.references.targets import FIELD_KINDS, Target
from indexer.search.code_search import Query, all_hits
from indexer.view import View

# Code as far as a comment, and strings, of which the first may have begun on an earlier line.
_STRING_OR_COMMENT = re.compile(r'(?:^\s*+\||")[^"]*+"?|//.*+')


def by_name_alone(view: View, target: Target, settled: Collection[Spot]) -> Iterator[Reference]:
    name = target.name
    for text, pattern in _spellings(target):
        confirm = re.compile(pattern.format(re.escape(name)), re.IGNORECASE)
        for hit in all_hits(view, Query(text.format(name))):
            for found in confirm.finditer(hit.lines[0]):
                at = found.start(1)
                around = next(
                    (part[0] for part in _STRING_OR_COMMENT.finditer(hit.lines[0]) if at in range(*part.span())), ""
                )
                spot = (view.name, hit.source_path, hit.line, at + 1)
                if spot not in settled and not around.startswith("//"):
                    writes = target.kind in REGISTERS and not around
                    yield Reference(
                        *spot,
                        len(name),
                        "string" if around else "code",
                        possible=True,
                        access="write" if writes else "",
                    )


def _spellings(target: Target) -> list[tuple[str, str]]:
    """Texts for the index, each with the pattern that confirms it."""
    dotted, quoted = (".{}", r"\.({})\b(?!\s*\()"), ('"{}"', '"({})"')
    if target.kind in FIELD_KINDS or target.kind in ("EnumValue", "Predefined", "Constant"):
        return [dotted, quoted]
    if target.kind in REGISTERS:
        return [quoted, *((f"{word}.{{}}", rf"\b{word}\.({{}})\b") for word in ("Движения", "RegisterRecords"))]
    return [quoted]
