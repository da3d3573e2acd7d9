"""A quicker way through statements, for when only the declarations and the errors are wanted.

Whether an assignment, a call or a condition is right depends on the kinds of its tokens alone, and most repeat a shape
that the grammar has passed before. Those are stepped over; all others go through the grammar as usual.
"""

from collections.abc import Callable

from indexer.bsl.cursor import CLOSERS, METHOD_KEYWORDS, MOST_DEPTH, STATEMENT_KEYWORDS, Cursor

_MOST_SHAPES = 20_000
_LONGEST = 48
_DEEPEST = MOST_DEPTH - 2 * _LONGEST
_LINE_SENSITIVE = CLOSERS | STATEMENT_KEYWORDS | METHOD_KEYWORDS  # names after a dot, but not always on a new line


class Shapes:
    """The sequences of token kinds that one rule has passed, up to the token that ends them."""

    def __init__(self, terminator: str) -> None:
        self._terminator = terminator
        self._valid: set[tuple[str, ...]] = set()

    def check(self, cursor: Cursor, rule: Callable[[int], object], depth: int) -> None:
        """Leave the cursor and its errors as the rule would."""
        at = cursor.at
        try:
            end = cursor.kinds.index(self._terminator, at, at + _LONGEST)
        except ValueError:
            end = at
        shape = tuple(cursor.kinds[at:end])
        is_typical = depth < _DEEPEST and not cursor.in_async
        if is_typical and shape in self._valid:
            cursor.at = end
            return
        known_errors = len(cursor.errors)
        rule(depth)
        has_passed = cursor.at == end and not cursor.is_lost and len(cursor.errors) == known_errors
        if has_passed and is_typical and len(self._valid) < _MOST_SHAPES and _LINE_SENSITIVE.isdisjoint(shape):
            self._valid.add(shape)
