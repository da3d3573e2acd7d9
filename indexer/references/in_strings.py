"""Uses of metadata in string literals."""

import re
from collections.abc import Sequence

from indexer.bsl.lines import Lines
from indexer.bsl.syntax import String
from indexer.metadata.kinds import find_kind
from indexer.uses import Use

_FULL_NAME = re.compile(r'"(\w++)\.(\w++)[."]')


def uses_in_string(literal: String, function: str, index: int, lines: Lines) -> Sequence[Use]:
    """Called for every literal of a piece, so most must be turned away quickly.

    `function` is the folded name of the function, method or constructed type that takes the literal as its argument
    number `index`, from 0. It is empty for a literal that stands anywhere else.
    """
    found = _FULL_NAME.match(literal.text)
    if found and (kind := find_kind(found[1])):
        return [Use(found[2], *lines.position(literal.start + found.start(2)), "text", kind.name)]
    return ()
