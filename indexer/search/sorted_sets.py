"""Sets of integers as sorted arrays. NumPy's own set routines would hash or sort them again at each step."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

EMPTY: Integers = np.empty(0, dtype=np.int64)


def run_starts(ordered: Integers) -> Integers:
    """Where each run of equal values begins."""
    is_first = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def distinct(ordered: Integers) -> Integers:
    return ordered[run_starts(ordered)]


def set_of(values: Integers) -> Integers:
    return distinct(np.sort(values))


def union(sets: Iterable[Integers]) -> Integers:
    filled = [each for each in sets if len(each)]
    if len(filled) <= 1:
        return filled[0] if filled else EMPTY
    joined = np.concatenate(filled)
    joined.sort(kind="stable")  # it merges the runs that are in order
    return distinct(joined)


def holds(ordered: Integers, values: Integers) -> NDArray[np.bool_]:
    if not len(ordered):
        return np.zeros(len(values), dtype=bool)
    return np.equal(ordered.take(np.searchsorted(ordered, values), mode="clip"), values)


def intersection(one: Integers, other: Integers) -> Integers:
    small, large = sorted((one, other), key=len)
    return small[holds(large, small)]


def ranges(starts: Integers, counts: Integers) -> Integers:
    """`range(start, start + count)` for each pair, end to end."""
    values = np.arange(int(counts.sum()), dtype=np.int64)
    values += np.repeat(starts - (np.cumsum(counts) - counts), counts)
    return values
