"""Methods that XML binds to events: of forms, commands, subscriptions, jobs, services and route maps."""

import re
from collections.abc import Iterator

from indexer.metadata.xml import Element, child_text, local_name
from indexer.names import lower_first, upper_first
from indexer.references.xml_text import XmlText
from indexer.uses import BARE, Use, of_type

_METHOD = re.compile(r"\s*+(?:CommonModule\.(\w++)\.)?(\w++)\s*+")
# In descriptors: the tag that names a method, and what calls it.
_PROPERTIES = {
    "handler": "Handler",
    "methodName": "Job",
    "procedureName": "Operation",
    "receiveMessageProcessing": "ReceiveMessage",
}
_PROPERTY_TAGS = [f"{{*}}{spelling}" for tag in _PROPERTIES for spelling in (tag, upper_first(tag))]


def descriptor_handlers(xml: XmlText) -> Iterator[Use]:
    for element in xml.root.iter(*_PROPERTY_TAGS):
        tag, holder = local_name(element), element.getparent()
        event = "" if holder is None else child_text(holder, "event") or child_text(holder, "Event")
        yield from _bound(xml, element, event or _PROPERTIES[lower_first(tag)])


def form_handlers(xml: XmlText) -> Iterator[Use]:
    """A route map binds its events as Designer's forms do."""
    for part in xml.root:
        if local_name(part) == "BaseForm":
            continue
        for element in part.iter("{*}Event", "{*}Action", "handlers", "handler"):
            if (name := element.find("name")) is not None:
                yield from _bound(xml, name, child_text(element, "event") or "Action")
            else:
                yield from _bound(xml, element, element.get("name") or "Action")


def _bound(xml: XmlText, element: Element, event: str) -> Iterator[Use]:
    if found := _METHOD.fullmatch(element.text or ""):
        receiver = of_type(f"CommonModule.{found[1]}") if found[1] else BARE
        yield Use(found[2], *xml.content(element).position(found.start(2)), "handler", receiver, None, event)
