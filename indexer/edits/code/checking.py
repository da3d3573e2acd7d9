"""The faults that a change brings into a module. Those that it had before are not held against the change."""

import re
from collections import Counter
from collections.abc import Iterator

from indexer.bsl.comments import line_start
from indexer.bsl.lexer import keyword_of
from indexer.bsl.syntax import Problem
from indexer.bsl.vocabulary import KEYWORDS
from indexer.edits.code.outline import Outline
from indexer.errors import RequestError

_MOST_NAMED = 5
_LONGEST_LINE = 120
_TAKEN = "is taken by another method"
_UNCLOSED = re.compile(r"^'(\w+)'(?= is not closed)")


def require_no_new_faults(path: str, old: Outline, new: Outline) -> None:
    if faults := new_faults(old, new):
        named = [
            f"line {new.line(fault.start)}: {_UNCLOSED.sub(_in_both_languages, fault.message)} "
            f"(at `{_line_of(new, fault)[:_LONGEST_LINE]}`)"
            for fault in faults[:_MOST_NAMED]
        ]
        more = f"; and {len(faults) - _MOST_NAMED} more" if len(faults) > _MOST_NAMED else ""
        raise RequestError(
            f"The BSL syntax check failed, so {path} was not written. In the module as it would be, "
            f"{'; '.join(named)}{more}. Correct the code, or pass skipSyntaxCheck=true to write it as it is."
        )


def new_faults(old: Outline, new: Outline) -> list[Problem]:
    found = sorted(_faults(new, old))
    known = Counter(_identity(old, fault) for fault in _faults(old, new)) if found else Counter()
    fresh = []
    for fault in found:
        key = _identity(new, fault)
        known[key] -= 1
        if known[key] < 0:
            fresh.append(fault)
    return fresh


def _identity(outline: Outline, fault: Problem) -> tuple[str, str]:
    """A fault stays the same one wherever its line moves, and a taken name whatever its header becomes."""
    return fault.message, "" if fault.message.endswith(_TAKEN) else _line_of(outline, fault)


def _faults(outline: Outline, other: Outline) -> Iterator[Problem]:
    """Those of the pieces that the other text lacks, and those that span pieces."""
    yield from outline.instruction_problems
    in_other = Counter(_pieces(other))
    twins: set[Problem] = set()
    for number, piece in enumerate(_pieces(outline)):
        in_other[piece] -= 1
        if in_other[piece] >= 0:
            continue
        tree = outline.tree(number)
        twins.update(_twins(outline, number))
        yield from tree.errors
        following = outline.starts[number + 1]
        is_early = tree.body and not tree.errors and following < len(outline.text)
        if is_early and outline.are_compiled_together(tree.body[0].start, following):
            message = "The module's statements must come after all its methods: write_method_source adds one above them"
            yield Problem(tree.body[0].start, tree.body[0].end, message)
    yield from twins


def _twins(outline: Outline, number: int) -> Iterator[Problem]:
    for method in outline.tree(number).methods:
        namesakes = outline.named(method.name.text) if method.name.text else []
        for at, later in enumerate(namesakes):
            if any(outline.are_compiled_together(earlier.start, later.start) for earlier in namesakes[:at]):
                yield Problem(later.name.start, later.name.end, f"The name {later.name.text} {_TAKEN}")


def _pieces(outline: Outline) -> list[tuple[str, bool]]:
    """Each with whether it is the last, which alone may hold statements."""
    return [(piece, number == len(outline.pieces)) for number, piece in enumerate(outline.pieces, 1)]


def _line_of(outline: Outline, fault: Problem) -> str:
    start = line_start(outline.text, fault.start)
    end = outline.text.find("\n", start)
    return outline.text[start : end if end >= 0 else None].strip()


def _in_both_languages(match: re.Match[str]) -> str:
    keyword = keyword_of(match[1])
    return f"'{KEYWORDS[keyword]}/{keyword}'" if keyword else match[0]
