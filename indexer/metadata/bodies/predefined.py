"""Predefined items of catalogs and charts, which EDT keeps in the .mdo and Designer in Predefined.xml."""

from collections.abc import Callable, Iterator

from indexer.metadata.objects import Value
from indexer.metadata.values import read_type, read_untyped, read_value, types_as_written
from indexer.metadata.xml import Element, local_name, parse_xml, xsi_type
from indexer.names import lower_first

_DEFAULTS = {"accountType": "Active", "extensionState": "Native"}


def read_predefined(text: str) -> list[Value]:
    """The items of Designer's Predefined.xml."""
    return predefined_items(parse_xml(text))


def predefined_items(element: Element, exact: bool = False) -> list[Value]:
    """The items of EDT's <predefined> or Designer's <PredefinedData>, under EDT's names and without defaults.

    Nested items are under "children", whatever the kind calls them. `exact` keeps a code's padding and a type's order.
    """
    items = [_item(item) for item in element if local_name(item) in ("items", "Item")]
    if exact:
        _respell(items, element.iter("items", "content", "childItems", "{*}Item"))
    return items


def _respell(items: Value, elements: Iterator[Element]) -> None:
    """`elements` are those of all the items at any depth, in the file's order."""
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict):
            for part in next(elements, ()):
                if local_name(part).lower() == "code":
                    item["code"] = read_value(part) if xsi_type(part) else _text(part)
                elif local_name(part).lower() == "type":
                    item["type"] = [*types_as_written(part)]
                elif local_name(part) in ("extension", "ExtensionState"):
                    item.setdefault("extensionState", "Native")
            _respell(item.get("children"), elements)


def _item(element: Element) -> Value:
    return _properties(element, {"id": element.get("id")})


def _properties(element: Element, from_attributes: dict[str, Value]) -> dict[str, Value]:
    found = dict(from_attributes)
    lists: dict[str, list[Value]] = {}
    for part in element:
        tag = local_name(part)
        if tag in _LISTS:
            name, read = _LISTS[tag]
            lists.setdefault(name, []).extend(read(part))
        elif tag == "extension":
            found["extensionState"] = part.findtext("state") or "Native"
        else:
            name = lower_first(tag)
            found[name] = _SCALARS.get(name, read_untyped)(part)
    return {name: value for name, value in (found | lists).items() if value and value != _DEFAULTS.get(name)}


def _text(element: Element) -> str:
    return element.text or ""


def _code(element: Element) -> Value:
    """A code of fixed length is padded with spaces, which are no part of it."""
    code = read_value(element) if xsi_type(element) else _text(element)
    return code.rstrip() if isinstance(code, str) else code


def _flags_set(element: Element) -> list[Value]:
    """Designer lists every flag of the chart with its state; EDT names those that are set."""
    return [flag.get("ref", "") for flag in element if _text(flag) == "true"]


def _ext_dimension(element: Element) -> Value:
    row = _properties(element, {"characteristicType": element.get("name")})
    if flags := row.pop("accountingFlags", None):
        row["extDimensionAccountingFlags"] = flags
    return row


_SCALARS: dict[str, Callable[[Element], Value]] = {
    "name": _text,
    "description": _text,
    "code": _code,
    "type": lambda element: [*read_type(element)],
}

# EDT repeats an element for each entry of a list; Designer wraps the entries in one.
_LISTS: dict[str, tuple[str, Callable[[Element], list[Value]]]] = {
    "content": ("children", lambda element: [_item(element)]),
    "childItems": ("children", lambda element: [_item(element)]),
    "ChildItems": ("children", predefined_items),
    "extDimensionTypes": ("extDimensionTypes", lambda element: [_ext_dimension(element)]),
    "ExtDimensionTypes": ("extDimensionTypes", lambda element: [_ext_dimension(row) for row in element]),
    "AccountingFlags": ("accountingFlags", _flags_set),
    **{
        name: (name, lambda element: [_text(element)])
        for name in ("accountingFlags", "extDimensionAccountingFlags", "base", "leading", "displaced")
    },
    **{
        tag: (tag.lower(), lambda element: [_text(entry) for entry in element])
        for tag in ("Base", "Leading", "Displaced")
    },
}
