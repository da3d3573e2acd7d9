"""The properties of a form and of its members, put together from the tables."""

import re
from functools import cache
from typing import NamedTuple

from indexer.metadata.forms.classes import CLASSES
from indexer.metadata.forms.designer import TAGS
from indexer.metadata.forms.kinds import ITEM_KINDS
from indexer.metadata.forms.newest import NEWEST_CHOICES, NEWEST_CLASSES, NEWEST_TAGS
from indexer.metadata.forms.shapes import CHOICES, SHAPES
from indexer.metadata.objects import Value
from indexer.names import upper_first

_ROW = re.compile(r"(\w+)(?:(==?)(\w+))?(!?)(\*?)")
_CLASSES = {name: rows for names, rows in CLASSES.items() for name in names.split()}
_SHAPES = {name: shape for shape, names in SHAPES.items() for name in names.split()}
_CHOICES, _NEWEST_CHOICES = (
    {name: tuple(words.split()) for names, words in table.items() for name in names.split()}
    for table in (CHOICES, NEWEST_CHOICES)
)


class FormProperty(NamedTuple):
    name: str  # EDT's tag
    shape: str  # one of SHAPES, or flag or choice
    default: Value  # of a new member; None for nothing, or where the platform decides
    edt_default: Value
    choices: tuple[str, ...]
    designer_tag: str
    is_particular: bool  # it is in EDT's <extInfo>
    always_in_designer: bool
    always_in_edt: bool


def class_of(kind: str) -> str:
    """Of an item's kind, or of Form, Attribute, Column, Command or Parameter."""
    return kind if kind in _CLASSES else ITEM_KINDS[kind].family


@cache
def rows_of(class_name: str, is_newest: bool = False) -> dict[str, FormProperty]:
    """In EDT's order, with the parts that are no properties. A class that has nothing else may have handlers."""
    rows = {row.name: row for row in _properties(class_name, _CLASSES.get(class_name, "handlers"), is_newest)}
    order, place = list(rows), 0
    for row in _properties(class_name, NEWEST_CLASSES.get(class_name, "") if is_newest else "", is_newest):
        if row.name not in rows:
            order.insert(place, row.name)
        rows[row.name], place = row, order.index(row.name) + 1
    return {name: rows[name] for name in order}


@cache
def form_properties(kind: str, ext_info: str) -> dict[str, FormProperty]:
    rows = rows_of(class_of(kind)) | rows_of(ext_info)
    return {name: row for name, row in rows.items() if row.shape != "part"}


def _properties(class_name: str, rows: str, is_newest: bool) -> list[FormProperty]:
    return [_property(class_name, row, is_newest) for row in rows.split()]


def _property(class_name: str, row: str, is_newest: bool) -> FormProperty:
    [(name, sign, stated, in_designer, in_edt)] = _ROW.findall(row)
    key = f"{class_name}.{name}"
    listed = key if key in _CHOICES or key in _SHAPES else name
    choices = _CHOICES.get(listed, ()) + (_NEWEST_CHOICES.get(listed, ()) if is_newest else ())
    shape = _SHAPES.get(key) or ("choice" if choices else _SHAPES.get(name, "flag"))
    default: Value = None
    edt_default: Value = None
    if choices and stated != "unset":
        default, edt_default = stated or choices[0], choices[0]
    elif shape == "number":
        default, edt_default = int(stated or 0), 0
    elif shape in ("flag", "access") and stated != "auto":
        default, edt_default = stated == "true", False
    if sign == "==":
        edt_default = default
    tag = (is_newest and NEWEST_TAGS.get(name)) or TAGS.get(key) or TAGS.get(name) or upper_first(name)
    is_particular = class_name.endswith("ExtInfo")
    return FormProperty(name, shape, default, edt_default, choices, tag, is_particular, bool(in_designer), bool(in_edt))
