"""Keeping a text or a list within the size of a reply."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def fitting(sizes: Iterable[int], budget: int) -> int:
    """How many of the first items the budget holds."""
    return bisect_right(list(accumulate(sizes)), budget)
