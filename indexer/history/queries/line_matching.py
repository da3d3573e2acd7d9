"""Which lines of a text were already in an older one."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_MOST_DEPTH = 3


def matching_runs(old: Sequence[str], new: Sequence[str], depth: int = 0) -> Iterator[tuple[int, int, int]]:
    """Runs of equal lines in order, as (start in old, start in new, length)."""
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
    if head:
        yield 0, 0, head
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    if left and right:
        # In a long text difflib passes over common lines, to stay fast. What it leaves is short, and is tried again.
        matcher = SequenceMatcher(None, left, right)
        for tag, first, end, start, stop in matcher.get_opcodes():
            if tag == "equal":
                yield head + first, head + start, end - first
            elif tag == "replace" and matcher.bpopular and depth < _MOST_DEPTH:  # type: ignore[attr-defined]
                for at, to, length in matching_runs(left[first:end], right[start:stop], depth + 1):
                    yield head + first + at, head + start + to, length
    if tail:
        yield len(old) - tail, len(new) - tail, tail
