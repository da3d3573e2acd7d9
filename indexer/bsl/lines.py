"""From offsets to lines and columns."""


class Lines:
    """Counts on from the offset that it was last asked about, so ask roughly in the order of the text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1
        self._line_start = 0

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        if offset >= self._offset:
            crossed = self._text.count("\n", self._offset, offset)
        else:
            crossed = -self._text.count("\n", offset, self._offset)
        if crossed:
            self._line += crossed
            self._line_start = self._text.rfind("\n", 0, offset) + 1
        self._offset = offset
        return self._line, offset - self._line_start + 1

    def line(self, offset: int) -> int:
        return self.position(offset)[0]
