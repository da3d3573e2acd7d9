"""An XML document that changes only by splicing: whatever an edit does not touch stays byte for byte.

Each element keeps its own stretch of the text, so an element that was found stays valid across edits of others.
"""

import html
import re
from collections.abc import Iterable, Iterator

from indexer.decoding import decode
from indexer.errors import RequestError
from indexer.metadata.writing.nodes import Dialect, Node, escape_attribute, escape_text, render
from indexer.metadata.xml import XmlError, has_doctype, parse_xml

# Only ASCII has spaces, as XML sees it.
_SPACES = " \t\r\n"
_TOKEN = re.compile(
    r"""<(?:/[^>]*>|!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>|([^\s/>]+)(?:[^>"']+|"[^"]*"|'[^']*')*+>)""",
    re.DOTALL | re.ASCII,
)
_ATTRIBUTE = re.compile(r"""(?<!\s)\s++([^\s=]++)\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.ASCII)
_SPACE_IN_VALUE = re.compile("\r\n|[\r\n\t]")
_DECLARES_1251 = re.compile(r"""<\?xml\s[^>]*encoding\s*=\s*["'](?:windows-|cp)1251""", re.IGNORECASE)
_LINE_START = re.compile(r"(\r\n|\r|\n)([ \t]*)\Z")
_LINE_END = re.compile("\r\n|\r|\n")
_NOT_TEXT = re.compile(r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[(.*?)]]>", re.DOTALL)


class Span:
    """An element as it is written. `gaps` are the texts around its children, so there is one more of them."""

    __slots__ = ("children", "closing", "gaps", "opening", "parent", "tag")

    def __init__(self, tag: str, opening: str, parent: "Span | None") -> None:
        self.tag = tag  # with its prefix
        self.opening = opening
        self.closing = ""  # stays empty for <a/>
        self.parent = parent
        self.children: list[Span] = []
        self.gaps = [""]

    @property
    def name(self) -> str:
        """The tag without its prefix."""
        return self.tag.rpartition(":")[2]

    @property
    def text(self) -> str:
        """Unescaped and with LF line ends. Empty for an element with children."""
        if self.children:
            return ""
        source = _LINE_END.sub("\n", self.gaps[0])  # first, or a CR and an LF around a comment would become one
        return _unescape(_NOT_TEXT.sub(lambda found: html.escape(found[1] or ""), source))

    @property
    def attributes(self) -> dict[str, str]:
        pairs = _ATTRIBUTE.finditer(self.opening)
        return {found[1]: _unescape(_SPACE_IN_VALUE.sub(" ", found[2] or found[3] or "")) for found in pairs}

    @property
    def source(self) -> str:
        inside = "".join(gap + child.source for gap, child in zip(self.gaps, self.children, strict=False))
        return self.opening + inside + self.gaps[-1] + self.closing

    @property
    def offset(self) -> int:
        """Of its < in the document's text as it is now."""
        if self.parent is None:
            return 0
        at = self.parent.children.index(self)
        before = [self.parent.opening, *self.parent.gaps[: at + 1], *(e.source for e in self.parent.children[:at])]
        return self.parent.offset + sum(map(len, before))

    def find(self, *path: str) -> "Span | None":
        """The first child with this name in any namespace, then its child, and so on."""
        found = next((child for child in self.children if child.name == path[0]), None)
        return found.find(*path[1:]) if found and path[1:] else found

    def find_all(self, name: str) -> list["Span"]:
        return [child for child in self.children if child.name == name]

    def text_of(self, *path: str) -> str:
        found = self.find(*path)
        return found.text if found else ""

    def walk(self) -> Iterator["Span"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def as_node(self) -> Node:
        """A copy to insert elsewhere, without its comments and spacing."""
        text = self.text if self.closing and not self.children else None
        return Node(self.tag, text, [child.as_node() for child in self.children], self.attributes)


class XmlDocument:
    def __init__(self, data: bytes, dialect: Dialect, path: str = "The file") -> None:
        decoded = decode(data)
        if decoded is None or decoded.spelling is None:
            raise RequestError(f"{path} has bytes that are not valid text, which an edit would lose. Save it as UTF-8.")
        try:
            parse_xml(decoded.text)
        except XmlError as error:
            raise RequestError(f"{path} is broken at {error}. Repair the file.") from None
        if has_doctype(decoded.text):
            raise RequestError(f"{path} has a DOCTYPE, which 1C never writes. Remove it.")
        self.dialect = dialect
        self._path = path
        # Until its first Cyrillic letter, only the declaration tells this encoding from UTF-8.
        self._codec = "cp1251" if data.isascii() and _DECLARES_1251.match(decoded.text) else decoded.spelling["codec"]
        self._top = _parse(data.decode(self._codec))  # a BOM stays in the text before the root
        self.root = self._top.children[0]
        first = _LINE_START.search(self.root.gaps[0]) if self.root.children else None
        any_end = first or _LINE_END.search(self._top.gaps[0]) or _LINE_END.search(self._top.gaps[1])
        self.line_end = (first[1] if first else any_end[0]) if any_end else "\n"
        self._indent = (first[2] if first else "") or dialect.indent

    @property
    def text(self) -> str:
        return self._top.source

    def to_bytes(self) -> bytes:
        try:
            return self.text.encode(self._codec)
        except UnicodeEncodeError as error:
            lacking = error.object[error.start]
            raise RequestError(
                f"{self._path} is in {self._codec}, which lacks {lacking!r}. Save it as UTF-8."
            ) from None

    def insert(self, parent: Span, index: int, nodes: Iterable[Node]) -> list[Span]:
        """Each on a line of its own, before the child at this index or else after the last."""
        margin, index = self._inner_margin(parent), min(index, len(parent.children))
        added = [self._span(each, parent, margin) for each in nodes]
        if added and not parent.children:
            _expand(parent)
            kept = parent.gaps[0].rstrip(_SPACES)
            parent.gaps = [kept + self.line_end + _margin(parent)]
        parent.children[index:index] = added
        parent.gaps[index:index] = [self.line_end + margin] * len(added)
        return added

    def append(self, parent: Span, nodes: Iterable[Node]) -> list[Span]:
        return self.insert(parent, len(parent.children), nodes)

    def insert_before(self, sibling: Span, nodes: Iterable[Node]) -> list[Span]:
        return self.insert(*_place(sibling), nodes)

    def insert_after(self, sibling: Span, nodes: Iterable[Node]) -> list[Span]:
        parent, index = _place(sibling)
        return self.insert(parent, index + 1, nodes)

    def replace(self, old: Span, nodes: Iterable[Node]) -> list[Span]:
        """By any number of elements."""
        parent, index = _place(old)
        others = iter(nodes)
        if (first := next(others, None)) is None:
            self.remove(old)
            return []
        parent.children[index] = new = self._span(first, parent, _margin(old))
        old.parent = None
        return [new, *self.insert_after(new, others)]

    def remove(self, old: Span, collapse: bool = True) -> None:
        """With its line. A parent that is left empty becomes <a/>, unless `collapse` is off."""
        parent, index = _place(old)
        parent.gaps[index : index + 2] = [_LINE_START.sub("", parent.gaps[index]) + parent.gaps[index + 1]]
        del parent.children[index]
        old.parent = None
        if collapse and not parent.children and not parent.gaps[0].strip(_SPACES):
            _collapse(parent)

    def reorder(self, siblings: list[Span]) -> None:
        """Put these children of one parent in this order, in the places that they hold between them."""
        for (parent, index), sibling in zip(sorted(map(_place, siblings), key=lambda at: at[1]), siblings, strict=True):
            parent.children[index] = sibling

    def set_text(self, element: Span, text: str | None) -> None:
        """In place of all that it holds. None gives <a/>."""
        if text is None:
            _collapse(element)
        elif element.children or not element.closing or element.text != text:
            _expand(element)
            element.children, element.gaps = [], [escape_text(text, self.dialect, self.line_end)]

    def set_attribute(self, element: Span, name: str, value: str | None, before: Iterable[str] = ()) -> None:
        """None removes it. A new one goes before the first of the attributes in `before`, or else last."""
        if element.attributes.get(name) == value:
            return
        written = "" if value is None else f' {name}="{escape_attribute(value, self.dialect)}"'
        present, later = list(_ATTRIBUTE.finditer(element.opening)), set(before)
        end = present[-1].end() if present else len(element.tag) + 1
        at = next((found.start() for found in present if found[1] in later), end)
        start, stop = next((found.span() for found in present if found[1] == name), (at, at))
        element.opening = element.opening[:start] + written + element.opening[stop:]

    def declare(self, prefix: str, uri: str) -> None:
        """On the root, where EDT puts it: xsi first, the others by name, and all before plain attributes."""
        name = f"xmlns:{prefix}"
        if name not in self.root.attributes:
            later = [
                other
                for other in self.root.attributes
                if prefix == "xsi" or not other.startswith("xmlns") or (other != "xmlns:xsi" and other > name)
            ]
            self.set_attribute(self.root, name, uri, later)

    def undeclare(self, prefix: str) -> None:
        self.set_attribute(self.root, f"xmlns:{prefix}", None)

    def used_prefixes(self) -> set[str]:
        """In tags, in the names of attributes in xsi:type and in Designer's names of types."""
        names = []
        for element in self.root.walk():
            names += [element.tag, element.gaps[0]] if element.tag.startswith("v8:Type") else [element.tag]
            if "=" in element.opening:
                attributes = element.attributes
                names += [*attributes, attributes.get("xsi:type", "")]
        return {name.partition(":")[0] for name in names if ":" in name} - {"xmlns"}

    def _inner_margin(self, parent: Span) -> str:
        first = _LINE_START.search(parent.gaps[0]) if parent.children else None
        return first[2] if first else _margin(parent) + self._indent

    def _span(self, new: Node, parent: Span, margin: str) -> Span:
        span = _parse(render(new, self.dialect, self.line_end, margin, self._indent)).children[0]
        span.parent = parent
        return span


def _parse(text: str) -> Span:
    """A nameless holder of the root and what is around it. The text is well-formed."""
    current = top = Span("", "", None)
    position = 0
    for token in _TOKEN.finditer(text):
        written, tag = token[0], token[1]
        if tag is None and written[1] != "/":
            continue  # a comment and the like stay in their gap
        current.gaps[-1] = text[position : token.start()]
        position = token.end()
        if tag is None:
            current.closing, current = written, current.parent or top
        else:
            child = Span(tag, written, current)
            current.children.append(child)
            current.gaps.append("")
            if written[-2] != "/":
                current = child
    top.gaps[-1] = text[position:]
    return top


def _unescape(text: str) -> str:
    return re.sub(r"&(#x?)?(\w+);", _character, _LINE_END.sub("\n", text))


def _character(found: re.Match[str]) -> str:
    # html.unescape reads numbers as HTML does, which is not as XML does.
    return chr(int(found[2], 16 if found[1] == "#x" else 10)) if found[1] else html.unescape(found[0])


def _place(element: Span) -> tuple[Span, int]:
    if element.parent is None:
        raise ValueError(f"<{element.tag}> is no longer in the document")
    return element.parent, element.parent.children.index(element)


def _margin(element: Span) -> str:
    parent, index = _place(element)
    found = _LINE_START.search(parent.gaps[index])
    return found[2] if found else ""


def _expand(element: Span) -> None:
    if not element.closing:
        element.opening, element.closing = element.opening[:-2].rstrip(_SPACES) + ">", f"</{element.tag}>"


def _collapse(element: Span) -> None:
    if element.closing:
        element.opening, element.closing = element.opening[:-1] + "/>", ""
    element.children, element.gaps = [], [""]
