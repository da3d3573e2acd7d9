"""Giving a member another kind or other data, and moving an item."""

import re

from indexer.metadata.forms.bindings import bind, bindings_of
from indexer.metadata.forms.building import place_item
from indexer.metadata.forms.classes import LIST_TABLE
from indexer.metadata.forms.events import find_event
from indexer.metadata.forms.kinds import ITEM_KINDS
from indexer.metadata.forms.member import Member
from indexer.metadata.forms.properties import rows_of
from indexer.metadata.objects import Value
from indexer.metadata.writing.nodes import Node, node
from indexer.metadata.writing.splicing import Span
from indexer.metadata.writing.values import designer_value, edt_value, typed
from indexer.names import upper_first

_NO_DATE = "0001-01-01T00:00:00"
_MARGIN = re.compile(r"(?<=[\r\n])[ \t]*\Z")


def change_kind(item: Member, kind: str) -> list[str]:
    """Within its family. Returns the properties that had a value, and that the new kind lacks."""
    new, xml = ITEM_KINDS[kind], item.tree.xml
    if not item.tree.is_edt:
        span, tag = item.span, new.designer_tag
        span.opening, span.closing = f"<{tag}{span.opening[len(span.tag) + 1 :]}", span.closing and f"</{tag}>"
        span.tag = tag
    elif stated := item.span.find("type"):
        xml.replace(stated, [node("type", new.edt_type)] if new.edt_type else [])
    elif new.edt_type:
        item.add("type", [node("type", new.edt_type)])
    return change_ext_info(item, new.ext_info, kind)


def change_ext_info(member: Member, ext_info: str, kind: str = "", main_type: str = "") -> list[str]:
    """What the new class has too stays, handlers included. Returns the properties whose values are lost."""
    tree, held = member.tree, _particular_values(member)
    holder = member.span.find("extInfo" if tree.is_edt else "Settings")
    moved = [each for each in bindings_of(member) if each.span.parent is holder]
    tags = {each.designer_tag for each in rows_of(member.ext_info).values()} - {"Events"}
    stale = [holder] if holder else [] if tree.is_edt else [each for each in member.span.children if each.name in tags]
    for old in stale:
        tree.xml.remove(old)
    member.kind, member.ext_info = kind or member.kind, ext_info
    member.fill(True)
    if ext_info == LIST_TABLE:
        _add_list_parts(member)
    for each in moved:
        if event := find_event(member.kind, each.event, main_type):
            bind(member, event, each.procedure, each.call_type)
    lost = []
    for name, (shape, value) in held.items():
        known = member.properties.get(name)
        if known and known.shape == shape and (not known.choices or value in known.choices):
            member.set(name, value)
        else:
            lost.append(name)
    return lost


def _particular_values(member: Member) -> dict[str, tuple[str, Value]]:
    stated = ((known, member.get(name)) for name, known in member.properties.items() if known.is_particular)
    return {known.name: (known.shape, value) for known, value in stated if value != known.default}


def _add_list_parts(table: Member) -> None:
    if table.tree.is_edt:
        period = node("period", [node("startDate", _NO_DATE), node("endDate", _NO_DATE)])
    else:
        variant = node("v8:variant", "Custom", typed("v8:StandardPeriodVariant"))
        period = node("Period", [variant, node("v8:startDate", _NO_DATE), node("v8:endDate", _NO_DATE)])
    table.add("period", [period], True)
    table.add("topLevelParent", [_undefined(table, "topLevelParent")], True)


def set_row_filter(table: Member, is_present: bool) -> None:
    """The IDE gives an empty one to a table whose rows can be filtered."""
    stated = table.span.find("rowFilter") or table.span.find("RowFilter")
    if stated and not is_present:
        table.tree.xml.remove(stated)
    elif is_present and not stated:
        table.add("rowFilter", [_undefined(table, "rowFilter")])


def _undefined(member: Member, part: str) -> Node:
    if member.tree.is_edt:
        return edt_value(part, None)
    return designer_value(upper_first(part), None, member.target)


def move_item(item: Member, parent: Member, before: Span | None) -> None:
    """It keeps every byte but its indents."""
    span, xml = item.span, item.tree.xml
    source, margin = span.parent, _margin(span)
    stand_in = place_item(parent, node(span.tag), before)
    xml.remove(span)
    holder = stand_in.parent
    if holder is not None:
        holder.children[holder.children.index(stand_in)], span.parent = span, holder
    if source is not None and source.name == "ChildItems" and not source.children:
        xml.remove(source)
    indent = re.compile(rf"(?<=\n){re.escape(margin)}")
    for each in span.walk():
        if each.children:
            each.gaps = [indent.sub(_margin(span), gap) for gap in each.gaps]


def _margin(span: Span) -> str:
    found = _MARGIN.search(span.parent.gaps[span.parent.children.index(span)]) if span.parent else None
    return found[0] if found else ""
