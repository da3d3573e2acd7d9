"""From offsets to lines and columns."""

from bisect import bisect_right
from itertools import accumulate


class Lines:
    """Lines and columns count from 1."""

    def __init__(self, text: str) -> None:
        self._starts = list(accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0))

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, line: int) -> int:
        return self._starts[line - 1]

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self.start(line) + 1
