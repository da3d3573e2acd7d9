"""What a form needs beyond a merge by elements: its names and ids are unique across the whole tree of items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.merging.entries import name_of
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.names import name_key

# Each has ids of its own, and so have the columns of each attribute. All else with an id is an item.
_SPACES = {"attributes": "attribute", "Attribute": "attribute", "formCommands": "command", "Command": "command"}
_COPIES = frozenset({"BaseForm", "baseForm"})
_ITEM = "item"


class _Numbered(NamedTuple):
    space: str
    key: str
    number: int
    element: Span


def renumber(documents: Sequence[XmlDocument]) -> None:
    """Both sides give a new item the next free id. Other's get ids that main has not used."""
    ancestor, main, other = (list(_numbered(document.root)) for document in documents)
    old = {(each.space, each.number) for each in ancestor}
    old_names = {(each.space, each.key) for each in ancestor}
    used = {(each.space, each.number) for each in main}
    by_name = {(each.space, each.key): each.number for each in main}
    highest: dict[str, int] = {}
    for each in (*ancestor, *main, *other):
        highest[each.space] = max(highest.get(each.space, 0), each.number)
    for space, key, number, element in other:
        if (space, number) in old or (space, key) in old_names:
            continue
        new = by_name.get((space, key), number)
        if (space, key) not in by_name and (space, number) in used:
            new = highest[space] = highest[space] + 1
        if (child := element.find("id")) is not None:
            documents[OTHER].set_text(child, str(new))
        else:
            documents[OTHER].set_attribute(element, "id", str(new))


def fault(documents: Sequence[XmlDocument], merged: XmlDocument) -> str | None:
    """What the merge would break that neither side had broken, as when one moved an item that the other changed."""
    sides = [list(_numbered(document.root)) for document in documents]
    result = list(_numbered(merged.root))
    known = {twin for side in sides for twin in _twins(side)}
    if twin := next((twin for twin in _twins(result) if twin not in known), None):
        return f"both changed it, and together they would have {twin[0]} {twin[1]} twice"
    names = [{(each.space, each.key): each.element for each in side} for side in sides]
    kept = {(each.space, each.key) for each in result}
    lost = (names[ANCESTOR].keys() & names[MAIN].keys() & names[OTHER].keys()) - kept
    if lost:
        return f"both changed it, and together they would lose {name_of(names[MAIN][min(lost)])}"
    return None


def _twins(numbered: list[_Numbered]) -> list[tuple[str, str]]:
    claims = Counter(
        claim for each in numbered for claim in ((each.space, each.key), (each.space, f"id {each.number}"))
    )
    return [claim for claim, times in claims.items() if times > 1]


def _numbered(holder: Span, space: str = _ITEM) -> Iterator[_Numbered]:
    for element in holder.children:
        if element.name in _COPIES or not (element.children or "=" in element.opening):
            continue
        written = element.attributes.get("id") or element.text_of("id")
        name, inner = name_of(element), space
        if name and written.isascii() and written.isdecimal():
            own = _SPACES.get(element.name, space)
            yield _Numbered(own, name_key(name), int(written), element)
            inner = _ITEM if own == _ITEM else f"column of {name}"
        elif name and space != _ITEM:
            inner = f"column of {name}"
        yield from _numbered(element, inner)
