"""How names are compared, spelled and suggested."""

import difflib
from collections.abc import Iterable, Sequence

from store.keys import composed, fold, fold_case, name_key

__all__ = ["composed", "fold", "fold_case", "name_key"]

_LONGEST_COMPARED = 300


def lower_first(word: str) -> str:
    """As EDT spells what Designer spells with a capital."""
    return word[:1].lower() + word[1:]


def upper_first(word: str) -> str:
    return word[:1].upper() + word[1:]


def near_names(wanted: str, known: Iterable[str], limit: int = 5) -> list[str]:
    """The known names that the caller most likely meant, best first."""
    key = name_key(wanted.strip()[:_LONGEST_COMPARED])
    spelling = {name_key(name): name for name in known}
    containing = sorted((other for other in spelling if key and key in other), key=len)
    # difflib is slow on tens of thousands of names, so shared pairs of letters choose its candidates.
    pairs = {key[at : at + 2] for at in range(len(key) - 1)}
    likely = sorted(spelling, key=lambda other: abs(len(other) - len(key)) / 4 - sum(pair in other for pair in pairs))
    close = difflib.get_close_matches(key, likely[:200], limit, 0.6)
    return [spelling[other] for other in dict.fromkeys(close[:2] + containing + close)][:limit]


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A sentence with the near names, led by a space, or nothing when none is near."""
    near = near_names(wanted, known)
    return f" Did you mean: {', '.join(near)}?" if near else ""


def some_of(names: Sequence[str], most: int) -> str:
    """The first few, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
