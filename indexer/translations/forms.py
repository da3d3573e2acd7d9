"""The translated properties of a form and its members. Only the elements that hold a language's code are visited."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from indexer.metadata.bodies.form import item_kind
from indexer.metadata.bodies.form_items import family_of
from indexer.metadata.forms.properties import rows_of
from indexer.metadata.forms.reading import compound_value
from indexer.metadata.forms.shapes import SHAPES
from indexer.metadata.forms.tree import COMPANIONS, MEMBER_LISTS
from indexer.metadata.values import translations_in
from indexer.metadata.xml import Element, XmlError, child, local_name, parse_xml, xsi_type
from indexer.names import upper_first
from indexer.translations.model import Text
from indexer.view import View
from store import contents
from store.translations import OwnedFile

_LANGUAGE_IN_DESIGNER = "{http://v8.1c.ru/8.1/data/core}lang"
_PROPERTIES = {name.lower(): name for name in SHAPES["translations"].split()}
_WORDS = {tag: word for word, (edt, _, designer) in MEMBER_LISTS.items() for tag in (edt, designer)}
_CHOICE_LIST = rows_of("InputFieldExtInfo")["choiceList"]


def form_texts(view: View, files: Sequence[OwnedFile]) -> dict[int, list[Text]]:
    found = {}
    for content in contents.load_contents(view.connection, {file.content_id for file in files}).values():
        with suppress(XmlError):  # it is a marker already
            found[content.id] = texts_of_form(parse_xml(content.text)) if content.text else []
    return found


def texts_of_form(root: Element) -> list[Text]:
    is_edt = not root.tag.startswith("{http://v8.1c.ru/")
    if (snapshot := None if is_edt else child(root, "BaseForm")) is not None:
        root.remove(snapshot)
    stated: dict[tuple[Element, str], dict[Element, None]] = defaultdict(dict)
    for code in root.iter("key" if is_edt else _LANGUAGE_IN_DESIGNER):
        element = _above(code, 1 if is_edt else 2)
        name = _PROPERTIES.get(tag := local_name(element).lower())
        if tag == "presentation":
            element = _above(element, 1 if is_edt else 3)
            name = _CHOICE_LIST.name if local_name(element).lower() == "choicelist" else None
        if name:
            owner = _above(element, 1)
            stated[_above(owner, 1) if owner.tag == "extInfo" else owner, name][element] = None
    texts = []
    for (owner, name), elements in stated.items():
        member = "" if owner is root else _member(owner, is_edt)
        if member is None:
            continue
        if name == _CHOICE_LIST.name:
            texts += _choices(member, next(iter(elements)), is_edt)
        elif versions := translations_in(elements):
            texts.append(Text("form", versions, member, name))
    return sorted(texts, key=lambda text: text[2:4])


def _above(element: Element, levels: int) -> Element:
    for _ in range(levels):
        parent = element.getparent()
        element = element if parent is None else parent
    return element


def _choices(member: str, one: Element, is_edt: bool) -> list[Text]:
    """A list is written whole, so it counts as one text."""
    entries = compound_value(_CHOICE_LIST, _above(one, 1).findall(one.tag), is_edt)
    shown = [entry["presentation"] for entry in cast("list[Any]", entries or []) if "presentation" in entry]
    if not shown:
        return []
    shared = dict.fromkeys(sorted(set(shown[0]).intersection(*shown)), "")
    return [Text("form", shared, member, _CHOICE_LIST.name, choices=entries)]


def _member(element: Element, is_edt: bool) -> str | None:
    """None for what no full name reaches, such as a field of a dynamic list."""
    tag, holder = local_name(element), _above(element, 1)
    name = (element.findtext("name") or "").strip() if is_edt else element.get("name")
    if not name:
        return None
    word = _WORDS.get(tag)
    if word == "Column":
        table = holder.get("table") or (holder.findtext("tablePath/segments") or "").strip()
        attribute = _above(element, (1 if is_edt else 2) + bool(table))
        above = _member(attribute, is_edt) if _WORDS.get(local_name(attribute)) == "Attribute" else None
        return above and ".".join([above, word, *table.split(".")[1:], name])
    if word:
        return f".{word}.{name}" if _above(element, 1 if is_edt else 2).getparent() is None else None
    if tag == "items":
        kind = item_kind(xsi_type(element), (element.findtext("type") or "").strip())
    elif tag.lower() in COMPANIONS or local_name(holder) == "ChildItems":
        kind = item_kind(upper_first(tag))
    else:
        return None
    return f".{family_of(kind)}.{name}"
