"""The three-way choice, and the record of where it could not be made. Sides are the ancestor, main and other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.compare.three_way import ANCESTOR, MAIN, OTHER


class Clash(NamedTuple):
    where: str  # inside a file; empty for the whole of it
    what: str


@dataclass
class Referee:
    """Settles each clash for one side, which is main unless a rule says otherwise."""

    winner: int = MAIN
    clashes: list[Clash] = field(default_factory=list)

    def settle(self, where: str, what: str) -> int:
        self.clashes.append(Clash(where, what))
        return self.winner

    def choose(self, values: Sequence[object], where: str) -> int:
        side = changed_side(values)
        return self.settle(where, clash_words(values)) if side is None else side

    def trial(self) -> "Referee":
        """For an attempt whose clashes may be replaced by one for the whole."""
        return Referee(self.winner)


def changed_side(values: Sequence[object]) -> int | None:
    """The side to take, or None where the two changed it differently."""
    if values[OTHER] in (values[ANCESTOR], values[MAIN]):
        return MAIN
    return OTHER if values[MAIN] == values[ANCESTOR] else None


def clash_words(values: Sequence[object]) -> str:
    """None stands for a side that lacks the thing."""
    if values[ANCESTOR] is None:
        return "both added it, differently"
    if values[MAIN] is None:
        return "main removed it, other changed it"
    return "main changed it, other removed it" if values[OTHER] is None else "both changed it"
