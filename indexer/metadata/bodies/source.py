"""What the models of an object's files share: they know their lines, and compare without them."""

from dataclasses import dataclass, field
from typing import cast

from indexer.metadata.xml import Element, XmlError, child, child_text, local_name, parse_xml

_LINES_KEPT = 65535


@dataclass(frozen=True, slots=True)
class Sourced:
    """Something read from one element. The same thing at another line, or in the other format, is equal to it."""

    line: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Code(Sourced):
    """A query, a condition or an expression, whose first line is `line`."""

    text: str


def line_of(element: Element) -> int:
    line = cast("int | None", element.sourceline) or 0
    if line < _LINES_KEPT:
        return line
    # Further on, libxml2 answers with the line where the next text ends.
    while not element.text and (len(element) or (not element.tail and element.getnext() is not None)):
        element = element[0] if len(element) else next(element.itersiblings())
    return line - (element.text or element.tail or "").count("\n")


def root_of(text: str, *names: str) -> Element:
    """The root element, which must have one of these names."""
    root = parse_xml(text)
    if local_name(root) not in names:
        raise XmlError(line_of(root), 1, f"The root element is <{local_name(root)}>, not <{names[0]}>")
    return root


def code_in(parent: Element, tag: str) -> Code | None:
    """The code in the parent's child, or None where that is absent or blank."""
    element = child(parent, tag)
    if element is None or not element.text or element.text.isspace():
        return None
    return Code(element.text, line=line_of(element))


def word_in(parent: Element, tag: str) -> str:
    return child_text(parent, tag).strip()


def flag_in(parent: Element, tag: str, default: bool = False) -> bool:
    word = word_in(parent, tag)
    return word == "true" if word else default


def integer(text: str | None) -> int:
    """Zero for what is absent or is no integer."""
    try:
        return int(text or "0")
    except ValueError:
        return 0
