"""A Markdown document that can be cut at any line and go on from it, with its tables and code blocks whole."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from api.markdown import blocks, fenced, inline, table

_LONGEST_LINE = 10_000
_MOST_LISTED_SECTIONS = 15


class _Block(NamedTuple):
    lines: list[str]
    opening: tuple[str, ...] = ()  # repeated on each page that shows a part of the block, as is the closing
    closing: tuple[str, ...] = ()
    level: int = 0  # of a heading

    def size(self) -> int:
        return sum(len(line) + 1 for line in (*self.opening, *self.lines, *self.closing)) + 1


class Document:
    """Only `title`, `paragraph` and `lines` take Markdown. The other methods escape what they are given."""

    def __init__(self, title: str, level: int) -> None:
        self._title = f"{'#' * level} {title}"
        self._blocks: list[_Block] = []

    def heading(self, level: int, text: str, count: int | None = None) -> None:
        line = f"{'#' * min(level, 6)} {inline(text)}" + ("" if count is None else f" ({count})")
        self._blocks.append(_Block([_clipped(line)], level=level))

    def paragraph(self, markdown: str) -> None:
        self.lines([markdown])

    def lines(self, lines: Iterable[str]) -> None:
        self._add(lines)

    def table(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        header, rule, *lines = table(headers, ([_or_dash(cell) for cell in row] for row in rows)).split("\n")
        self._add(lines, (header, rule))

    def section(self, level: int, name: str, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        """A table under a heading that counts its rows, or nothing when there are none."""
        if rows:
            self.heading(level, name, len(rows))
            self.table(headers, rows)

    def code(self, text: str, language: str = "sql") -> None:
        opening, *lines, closing = fenced(text.strip("\n"), language).split("\n")
        self._add(lines, (opening,), (closing,))

    def _add(self, lines: Iterable[str], opening: tuple[str, ...] = (), closing: tuple[str, ...] = ()) -> None:
        if clipped := [_clipped(line) for line in lines]:
            self._blocks.append(_Block(clipped, opening, closing))

    def size(self) -> int:
        return sum(block.size() for block in self._blocks)

    def page(self, offset: int, budget: int) -> str:
        """From the line at `offset`, about `budget` characters and at least one line."""
        total = sum(len(block.lines) for block in self._blocks)
        if offset and offset >= total:
            return blocks(self._title, f"*Nothing at offset {offset}: there are {total} lines in all.*")
        parts, start, end = [self._title], 0, offset
        heading: str | None = None
        for block in self._blocks:
            if start + len(block.lines) <= offset:
                heading = block.lines[0] if block.level else heading
            else:
                budget -= block._replace(lines=[]).size()
                shown = []
                for line in block.lines[end - start :]:
                    budget -= len(line) + 1
                    if budget < 0 and end > offset:
                        break
                    shown.append(line)
                    end += 1
                if shown and heading and len(parts) == 1 and not block.level:
                    parts.append(f"{heading}, continued")
                if shown:
                    parts.append("\n".join([*block.opening, *shown, *block.closing]))
                if end < start + len(block.lines):
                    break
            start += len(block.lines)
        return blocks(*parts, self._note(offset, end, total))

    def _note(self, offset: int, end: int, total: int) -> str | None:
        if end - offset == total:
            return None
        rest = f" Ask for this object alone with offset={end} for the next page." if end < total else ""
        later, start = [], 0
        for block in self._blocks:
            if block.level and start >= end:
                later.append((block.level, f"{block.lines[0].lstrip('# ')} at offset={start}"))
            start += len(block.lines)
        top = min((level for level, _ in later), default=0)
        names = [name for level, name in later if level == top][:_MOST_LISTED_SECTIONS]
        ahead = f" Further on: {'; '.join(names)}." if names else ""
        return f"*[truncated] Showing lines {offset + 1}-{end} of {total}.{rest}{ahead}*"


def shares(sizes: Sequence[int], budget: int) -> list[int]:
    """Divide a budget so that small documents are whole, and the large ones share what is left."""
    found = [0] * len(sizes)
    for done, at in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        found[at] = min(sizes[at], budget // (len(sizes) - done))
        budget -= found[at]
    return found


def _or_dash(cell: object) -> object:
    return "-" if cell is None or cell == "" else cell


def _clipped(line: str) -> str:
    if len(line) <= _LONGEST_LINE:
        return line
    return f"{line[:_LONGEST_LINE]}… ({len(line) - _LONGEST_LINE} more characters)"
