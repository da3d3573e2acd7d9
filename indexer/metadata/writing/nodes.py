"""XML that is about to be written, and how each kind of file spells it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from indexer.errors import RequestError

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile("\r\n|\r|\n")
_IN_ATTRIBUTES = str.maketrans({'"': "&quot;", "\n": "&#xA;", "\r": "&#xD;", "\t": "&#x9;"})


@dataclass(frozen=True, slots=True)
class Dialect:
    indent: str
    escapes: tuple[tuple[str, str], ...]  # in text, beside & and <
    line_end_in_text: str | None  # None where it is the file's own
    last_line_end: bool
    bom: bool


EDT = Dialect("  ", (('"', "&quot;"), ("]]>", "]]&gt;")), None, last_line_end=True, bom=False)  # .mdo .form .cmi
EDT_TABBED = Dialect("\t", ((">", "&gt;"),), None, last_line_end=True, bom=False)  # .rights .dcss
EDT_TEMPLATE = Dialect("\t", ((">", "&gt;"),), None, last_line_end=False, bom=False)  # .dcs .mxlx .xdto
DESIGNER = Dialect("\t", ((">", "&gt;"),), "\n", last_line_end=False, bom=True)


@dataclass(slots=True)
class Node:
    """Tags and attribute names carry their prefixes. A text of None gives <a/>, and an empty one <a></a>."""

    tag: str
    text: str | None = None
    children: list["Node"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def node(tag: str, content: str | Iterable[Node | None] | None = None, attributes: Mapping[str, str] = {}) -> Node:
    """An element with a text or with children, of which None is left out. With neither it is <a/>."""
    if content is None or isinstance(content, str):
        return Node(tag, content or None, [], dict(attributes))
    return Node(tag, None, [child for child in content if child is not None], dict(attributes))


def escape_text(text: str, dialect: Dialect, line_end: str) -> str:
    return _LINE_END.sub(dialect.line_end_in_text or line_end, _escape(text, dialect))


def escape_attribute(text: str, dialect: Dialect) -> str:
    return _escape(text, dialect).translate(_IN_ATTRIBUTES)


def _escape(text: str, dialect: Dialect) -> str:
    if bad := _NOT_XML.search(text):
        raise RequestError(f"The text {text[:60]!a} holds U+{ord(bad[0]):04X}, which XML cannot. Remove it.")
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    for raw, escaped in dialect.escapes:
        text = text.replace(raw, escaped)
    return text


def render(element: Node, dialect: Dialect, line_end: str, margin: str = "", indent: str | None = None) -> str:
    """From the element's < to its last >. `margin` is what stands before it on its line."""
    indent = dialect.indent if indent is None else indent
    attributes = "".join(f' {name}="{escape_attribute(text, dialect)}"' for name, text in element.attributes.items())
    if element.children:
        inner = margin + indent
        lines = (line_end + inner + render(child, dialect, line_end, inner, indent) for child in element.children)
        content = "".join(lines) + line_end + margin
    elif element.text is None:
        return f"<{element.tag}{attributes}/>"
    else:
        content = escape_text(element.text, dialect, line_end)
    return f"<{element.tag}{attributes}>{content}</{element.tag}>"


def render_file(root: Node, dialect: Dialect, line_end: str) -> bytes:
    text = DECLARATION + line_end + render(root, dialect, line_end) + (line_end if dialect.last_line_end else "")
    return text.encode("utf-8-sig" if dialect.bom else "utf-8")
