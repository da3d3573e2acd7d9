"""Full names in any XML, told by their shape: about a hundred tags hold one, and each platform brings more."""

import re
from collections.abc import Callable, Collection, Iterator

from indexer.metadata.xml import Element, local_name, xsi_type
from indexer.names import fold
from indexer.references.full_names import HEADS, full_name_steps
from indexer.references.notation import Detail, Step, rows
from indexer.references.xml_text import Written, XmlText
from indexer.uses import Use

_SHAPE = re.compile(r"\s*+(?:(\w++):)?((\w++)(?:\.\w++)*+)\s*+")
_ATTRIBUTE = re.compile(r'="((?:style:|pal:|[^\W\d]\w*+\.)\w[\w.]*+)"')
_LIBRARIES = {"style": "StyleItem", "pal": "PaletteColor"}
_EDT_LIBRARIES = {"Style": "StyleItem", "Palette": "PaletteColor"}
_STYLE_HOLDERS = ("defaultStyle", "DefaultStyle", "styles", "content", "Item")  # there, Style.X is a style
_TYPE_TAGS = frozenset({"types", "type", "Type", "TypeSet"})
_VALUE_TAGS = frozenset({"value", "Value", "FillValue", "TypesFilterValue", "right", "left"})
_PROSE = frozenset({"comment", "description", "presentation", "title", "mask", "template", "descriptorfilename"})
_TRANSLATED = "{http://v8.1c.ru/8.1/data/core}content"


def named_by_shape(
    xml: XmlText, describe: Callable[[Element, Detail], Detail | None], taken: Collection[Element] = ()
) -> Iterator[Use]:
    """`describe` is given what the tag alone suggests, and may turn the element down. Those `taken` are left out."""
    found: list[tuple[Element, Written | None]] = [*xml.attributes_like(_ATTRIBUTE)]
    found += [(element, None) for element in xml.elements if (text := element.text) and ("." in text or ":" in text)]
    for element, attribute in found:
        shape = _SHAPE.fullmatch(attribute.text if attribute else element.text or "")
        if shape is None or (attribute is None and (element in taken or _is_prose(element))):
            continue
        tag = local_name(element)
        steps = _steps(shape, tag)
        if steps and (detail := describe(element, _suggested(element, tag, shape[3], attribute is None))):
            yield from rows(steps, (attribute or xml.content(element)).position, detail.kind, detail.place)


def _steps(shape: re.Match[str], tag: str) -> list[Step]:
    prefix, dotted, first = shape.groups()
    if prefix in _LIBRARIES:
        return [Step(shape.start(2), dotted, "text", _LIBRARIES[prefix])]
    if first in _EDT_LIBRARIES and tag not in _STYLE_HOLDERS and dotted.count(".") == 1:
        return [Step(shape.end(3) + 1, dotted[len(first) + 1 :], "text", _EDT_LIBRARIES[first])]
    return full_name_steps(dotted, shape.start(2), is_value=tag in _VALUE_TAGS)


def _suggested(element: Element, tag: str, first: str, is_content: bool) -> Detail:
    head = HEADS.get(fold(first))
    if head and (head.is_type or tag in _TYPE_TAGS):
        return Detail("type")
    is_value = head and is_content and tag in _VALUE_TAGS and (element.text or "").count(".") > 1
    return Detail("value" if is_value else "property")


def _is_prose(element: Element) -> bool:
    tag = local_name(element)
    if tag == "value" and (before := element.getprevious()) is not None and before.tag == "key":
        return True
    return element.tag == _TRANSLATED or tag.lower() in _PROSE or xsi_type(element) == "Field"
