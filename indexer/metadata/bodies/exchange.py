"""The content of an exchange plan, which EDT keeps in the .mdo and Designer in Content.xml."""

from collections.abc import Iterable

from indexer.metadata.objects import Value
from indexer.metadata.xml import Element, child_text, children, parse_xml


def read_exchange_content(text: str) -> list[Value]:
    """The entries of Designer's Content.xml."""
    return exchange_content(children(parse_xml(text), "Item"))


def exchange_content(elements: Iterable[Element]) -> list[Value]:
    """EDT's <content> or Designer's <Item> elements, each as its mdObject and its autoRecord (Allow or Deny)."""
    return [
        {
            "mdObject": child_text(entry, "mdObject") or child_text(entry, "Metadata"),
            "autoRecord": child_text(entry, "autoRecord") or child_text(entry, "AutoRecord") or "Deny",
        }
        for entry in elements
    ]
