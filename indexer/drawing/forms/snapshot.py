"""A layout as plain data."""

from collections.abc import Iterator

from indexer.cutting import clipped
from indexer.drawing.forms.blocks import Placed
from indexer.metadata.objects import Value

_LONGEST_TEXT = 300


def elements(placed: Placed, *, with_parts: bool) -> list[Value]:
    """What a box holds, as a tree of items. `with_parts` adds what each is painted with: titles, frames, buttons."""
    return [element for child in placed.children for element in _described(child, with_parts)]


def _described(placed: Placed, with_parts: bool) -> Iterator[Value]:
    mark, face = placed.mark, placed.face if with_parts else None
    children = elements(placed, with_parts=with_parts)
    if mark is None and face is None:
        yield from children
        return
    element: dict[str, Value] = {"name": mark.name, "type": mark.kind} if mark else {}
    if face:
        element["part"] = face.role
    element["bounds"] = dict(placed.box._asdict())
    element |= mark.properties if mark else {}
    if face:
        looks = {"text": face.text, "icon": face.icon, "backColor": face.fill, "borderColor": face.border}
        element |= {name: value for name, value in looks.items() if value}
    if face and face.text:
        element["textColor"] = face.colour
        element["font"] = {name: value for name, value in face.font._asdict().items() if value}
    element = {name: _shortened(value) for name, value in element.items()}
    yield element | {"children": children} if children else element


def _shortened(value: Value) -> Value:
    return clipped(value, _LONGEST_TEXT) if isinstance(value, str) else value
