"""The settings of a report variant: what it selects, filters, orders and groups."""

from dataclasses import dataclass

from indexer.metadata.bodies.source import Sourced, flag_in, line_of, word_in
from indexer.metadata.objects import Value
from indexer.metadata.values import read_translations, read_value
from indexer.metadata.xml import Element, child, child_text, children, local_name, xsi_type


@dataclass(frozen=True, slots=True)
class Setting(Sourced):
    """An entry of a selection, a filter, an order, a grouping or the parameters."""

    kind: str  # its xsi:type: SelectedItemField, FilterItemGroup, OrderItemAuto...
    field: str
    mode: str  # a comparison, a direction or a group's type: Equal, Desc, OrGroup, Hierarchy
    values: tuple[Value, ...]
    title: dict[str, str]
    used: bool
    children: tuple["Setting", ...]


@dataclass(frozen=True, slots=True)
class Settings(Sourced):
    """The whole report, or one part of its structure."""

    kind: str  # Settings, Group, Table, Chart, NestedObject; in a table Row or Column; in a chart Point or Series
    name: str
    used: bool
    group_fields: tuple[Setting, ...]
    selection: tuple[Setting, ...]
    filter: tuple[Setting, ...]
    order: tuple[Setting, ...]
    parameters: tuple[Setting, ...]
    structure: tuple["Settings", ...]


_STRUCTURE_TAGS = frozenset({"item", "row", "column", "point", "series", "settings"})


def read_settings(element: Element) -> Settings:
    tag = local_name(element)
    return Settings(
        kind=xsi_type(element).removeprefix("StructureItem") or ("Group" if tag == "item" else tag.capitalize()),
        name=word_in(element, "name"),
        used=flag_in(element, "use", default=True),
        group_fields=_entries(child(element, "groupItems")),
        selection=_entries(child(element, "selection")),
        filter=_entries(child(element, "filter")),
        order=_entries(child(element, "order")),
        parameters=_entries(child(element, "dataParameters")),
        structure=tuple(read_settings(part) for part in element if local_name(part) in _STRUCTURE_TAGS),
        line=line_of(element),
    )


def title_in(parent: Element, tag: str) -> dict[str, str]:
    """Text by language code. A schema may also hold plain text, which has the empty code."""
    plain = child_text(parent, tag).strip()
    return {"": plain} if plain else read_translations(parent, tag)


def values_in(parent: Element, tag: str) -> tuple[Value, ...]:
    """A list of values is the element repeated. Undefined is left out."""
    return tuple(value for value in map(read_value, children(parent, tag)) if value is not None)


def _entries(holder: Element | None) -> tuple[Setting, ...]:
    return () if holder is None else tuple(map(_entry, children(holder, "item")))


def _entry(element: Element) -> Setting:
    return Setting(
        kind=xsi_type(element),
        field=word_in(element, "field") or word_in(element, "left") or word_in(element, "parameter"),
        mode=word_in(element, "comparisonType") or word_in(element, "orderType") or word_in(element, "groupType"),
        values=values_in(element, "right") + values_in(element, "value"),
        title=title_in(element, "lwsTitle") or title_in(element, "title"),
        used=flag_in(element, "use", default=True),
        children=_entries(element),
        line=line_of(element),
    )
