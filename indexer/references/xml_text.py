"""Where the texts and attributes of parsed XML stand in the file. lxml tells lines only, and not all of them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from indexer.bsl.lines import Lines
from indexer.metadata.xml import Element

_START = re.compile(r"<[^/!?]")
_START_AMONG_ASIDES = re.compile(r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|(<[^/!?])", re.DOTALL)
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""\s([^\s=]++)\s*+=\s*+("[^"]*+"|'[^']*+')""")
_RUN = re.compile(r"([^&<]++)|(&#?\w++;)|<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<\?.*?\?>", re.DOTALL)


class Written(NamedTuple):
    """A value, and the way from an offset in it to a line and a column of the file."""

    text: str
    position: Callable[[int], tuple[int, int]]


class XmlText:
    def __init__(self, text: str, root: Element) -> None:
        self.text = text
        self.root = root
        self.elements = list(root.iter())
        self.lines = Lines(text)

    @cached_property
    def _offsets(self) -> list[int]:
        """Start tags come in the same order as elements."""
        text = self.text
        if "<!" in text or text.count("<?") > 1:
            return [found.start() for found in _START_AMONG_ASIDES.finditer(text) if found[1]]
        return list(map(re.Match.start, _START.finditer(text)))

    @cached_property
    def _starts(self) -> dict[Element, int]:
        return dict(zip(self.elements, self._offsets, strict=False))

    def attributes_like(self, pattern: re.Pattern[str]) -> Iterator[tuple[Element, Written]]:
        """The attributes whose values a pattern finds, as its first group. It is far quicker than asking each."""
        for found in pattern.finditer(self.text):
            at = bisect_right(self._offsets, found.start()) - 1
            if 0 <= at < len(self.elements) and found[1] in self.elements[at].values():
                yield self.elements[at], self._written(found[1], found.start(1))

    def content(self, element: Element) -> Written:
        tag = _TAG.match(self.text, self._starts[element])
        return self._written(element.text or "", tag.end() if tag else 0)

    def attribute(self, element: Element, name: str) -> Written:
        pairs = _ATTRIBUTE.finditer(self.text, self._starts[element])
        return self._written(element.get(name, ""), next((pair.start(2) + 1 for pair in pairs if pair[1] == name), 0))

    def _written(self, value: str, start: int) -> Written:
        position = self.lines.position
        if "&" not in value and self.text.startswith(value, start):
            return Written(value, lambda offset: position(start + offset))
        in_value, in_file = [0], [start]
        length = 0
        while length < len(value) and (run := _RUN.match(self.text, start)):
            if run.lastindex:
                in_value.append(length)
                in_file.append(run.start(run.lastindex))
                length += 1 if run[2] else len(run[run.lastindex])
            start = run.end()

        def place(offset: int) -> tuple[int, int]:
            at = bisect_right(in_value, offset) - 1
            return position(in_file[at] + offset - in_value[at])

        return Written(value, place)
