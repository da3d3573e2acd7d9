"""All that a form's file says beyond the form's model: colours, fonts, appearance and the rest.

It is read as the file spells it, so it compares only within one format.
"""

from collections import Counter
from typing import TypeAlias

from indexer.compare.parts import flattened
from indexer.metadata.bodies.form_items import item_properties
from indexer.metadata.bodies.form_model import Form
from indexer.metadata.objects import Value
from indexer.metadata.values import translations_in
from indexer.metadata.xml import XSI_TYPE, Element, parse_xml
from indexer.names import lower_first

Key: TypeAlias = tuple[str, str]  # the sort of member, and its name
Details: TypeAlias = dict[Key, dict[str, Value]]

# Tags are in lower case, in which most are the same in both formats.
_SORTS = {
    **dict.fromkeys(("attributes", "attribute"), "Attribute"),
    **dict.fromkeys(("columns", "column"), "Column"),
    **dict.fromkeys(("formcommands", "command"), "Command"),
    **dict.fromkeys(("parameters", "parameter"), "Parameter"),
}
_WRAPPERS = frozenset(
    {"childitems", "attributes", "commands", "parameters", "columns", "additionalcolumns", "extinfo", "settings"}
)
_TYPED = "name id title valuetype type functionaloptions"
_MODELLED = {
    "Form": frozenset({"title", "handlers", "events"}),
    "Item": frozenset({"name", "id", "type", "title", "datapath", "commandname", "handlers", "events", "hiperlink"}),
    "Attribute": frozenset(
        f"{_TYPED} main mainattribute saveddata itemvaluetype tablepath "
        "maintable customquery manualquery dynamicdataread querytext".split()
    ),
    "Column": frozenset(_TYPED.split()),
    "Command": frozenset(f"{_TYPED} tooltip shortcut modifiesstoreddata modifiessaveddata action".split()),
    "Parameter": frozenset(f"{_TYPED} keyparameter comment".split()),
}


def read_details(text: str, form: Form) -> Details:
    kinds = {item.name: item.kind for item in form.walk()}
    details: Details = {}

    def read(element: Element, sort: str, name: str) -> None:
        skipped = _MODELLED[sort]
        if sort == "Item":
            skipped |= {known.name.lower() for known in item_properties(kinds.get(name, ""))}
        found: dict[str, list[Value]] = {}
        gather(element, name, skipped, found)
        if found:
            details[sort, name] = flattened({tag: _one_or_all(values) for tag, values in found.items()})

    def gather(element: Element, owner: str, skipped: frozenset[str], found: dict[str, list[Value]]) -> None:
        for part in element:
            tag = _tag(part)
            lower = tag.lower()
            if lower in skipped:
                continue
            if member := _member(part, lower, element):
                sort, name, number = member
                read(part, sort, f"{owner}.{name}.{number}" if sort == "Column" else name)
            elif lower in _WRAPPERS and (part.tag[0] == "{" or lower in ("extinfo", "additionalcolumns")):
                gather(part, owner, skipped, found)
            else:
                found.setdefault(tag, []).append(_value(part))

    read(parse_xml(text), "Form", "")
    return details


def differing_names(sides: list[Details]) -> list[str]:
    """The properties that differ between the sides, the most frequent first."""
    names = Counter(
        name.partition(".")[0]
        for key in {key for side in sides for key in side}
        for name in {name for side in sides for name in side.get(key, ())}
        if any(side.get(key, {}).get(name) != sides[0].get(key, {}).get(name) for side in sides)
    )
    return sorted(names, key=lambda name: (-names[name], name))


def _member(element: Element, tag: str, parent: Element) -> tuple[str, str, str] | None:
    """The sort, name and id of an element that describes a member of the form."""
    if not len(element) and not element.get("name"):
        return None
    name, number = (element.get(key) or element.findtext(key) or "" for key in ("name", "id"))
    is_parameter = _SORTS.get(tag) == "Parameter" and _tag(parent) in ("form", "parameters")
    if number == "-1":
        name = name or "FormCommandBar"
    is_item = tag == "items" and element.get(XSI_TYPE, "").startswith("form:")
    return (_SORTS.get(tag, "Item"), name, number or "0") if name and (number or is_parameter or is_item) else None


def _tag(element: Element) -> str:
    tag = element.tag.rpartition("}")[2]
    return lower_first(tag)


def _value(element: Element) -> Value:
    """Never an empty dictionary: that an element is there says something."""
    if len(element) and _tag(element[0]) in ("item", "key") and (texts := _translations(element)):
        return {**texts}
    found: dict[str, list[Value]] = {
        str(name).rpartition("}")[2]: [str(text)] for name, text in element.items() if name != XSI_TYPE
    }
    for part in element:
        found.setdefault(_tag(part), []).append(_value(part))
    text = element.text or ""
    if not found:
        return text or element.get(XSI_TYPE, "").rpartition(":")[2] or "(empty)"
    if text.strip():
        found.setdefault("value", []).append(text)
    return {tag: _one_or_all(values) for tag, values in found.items()}


def _translations(element: Element) -> dict[str, str]:
    entries = [element] if _tag(element[0]) == "key" else list(element)
    is_text = all(
        [*map(_tag, entry)] in (["key", "value"], ["lang", "content"]) and not len(entry[1]) for entry in entries
    )
    return translations_in([element]) if is_text else {}


def _one_or_all(values: list[Value]) -> Value:
    """EDT repeats an element for each language of a text."""
    if len(values) == 1:
        return values[0]
    pairs = [pair for value in values if isinstance(value, dict) and len(value) == 1 for pair in value.items()]
    return dict(pairs) if len(dict(pairs)) == len(values) else values
