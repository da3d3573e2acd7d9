"""What a form needs beyond a merge by elements: its names and ids are unique across the whole tree of items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.merging.deciding import Referee
from indexer.merging.elements import merge_elements
from indexer.merging.entries import likeness_of, name_of, parse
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


Inventory = list[_Numbered]


def prepared(documents: Sequence[XmlDocument], referee: Referee) -> list[XmlDocument]:
    """The sides, made such that merging each group by itself gives the right form."""
    _renumber(documents)
    return [parse(each.text) for each in documents] if _follow_moves(documents, referee) else list(documents)


def fault(originals: Sequence[Inventory], merged: XmlDocument, *, has_clashes: bool) -> str | None:
    """What the merge would break that neither side had broken, as when both moved one item."""
    result = inventory(merged)
    known = {twin for side in originals for twin in _twins(side)}
    if twin := next((twin for twin in _twins(result) if twin not in known), None):
        return f"both changed it, and together they would have {twin[0]} {twin[1]} twice"
    ancestor, main, other, kept = ({(each.space, each.key) for each in side} for side in (*originals, result))
    if lost := ancestor & main & other - kept:
        return f"both changed it, and together they would lose {' '.join(min(lost))}"
    if not has_clashes and (revived := ancestor & kept - (main & other)):
        return f"one side removed {' '.join(min(revived))}, and the other moved it"
    return None


def inventory(document: XmlDocument) -> Inventory:
    return list(_numbered(document.root))


def _renumber(documents: Sequence[XmlDocument]) -> None:
    """Both sides give a new item the next free id. Other's get ids that main has not given."""
    ancestor, main, other = map(inventory, documents)
    old, ours, theirs = ({(each.space, each.key): each.number for each in side} for side in (ancestor, main, other))
    given = {(space, number) for (space, key), number in ours.items() if old.get((space, key)) != number}
    renamed = {(each.space, likeness_of(each.element)) for each in ancestor if (each.space, each.key) not in theirs}
    highest: dict[str, int] = {}
    for each in (*ancestor, *main, *other):
        highest[each.space] = max(highest.get(each.space, 0), each.number)
    for space, key, number, element in other:
        if old.get((space, key)) == number:
            continue
        if (space, key) in ours and ours[space, key] != old.get((space, key)):
            new = ours[space, key]
        elif (space, number) in given and (space, likeness_of(element)) not in renamed:
            new = highest[space] = highest[space] + 1
        else:
            continue
        if (child := element.find("id")) is not None:
            documents[OTHER].set_text(child, str(new))
        else:
            documents[OTHER].set_attribute(element, "id", str(new))


def _follow_moves(documents: Sequence[XmlDocument], referee: Referee) -> bool:
    """An item that one side put in another group and the other side changed is merged there, and leaves the rest."""
    sides = [{each.key: each.element for each in inventory(side) if each.space == _ITEM} for side in documents]
    settled: set[int] = set()
    for key in sides[ANCESTOR]:
        items = [side[key] for side in sides if key in side]
        if len(items) < len(sides) or any(id(item) in settled for item in items):
            continue
        groups = list(map(_group_of, items))
        movers = [side for side in (MAIN, OTHER) if groups[side] != groups[ANCESTOR]]
        if len(movers) != 1 or items[OTHER if MAIN in movers else MAIN].source == items[ANCESTOR].source:
            continue
        moved = items[movers[0]]
        settled |= {id(element) for item in items for element in item.walk()}
        for item in items:
            _indent(item, _margin(item), _margin(moved))
        merged = merge_elements(items, f"{moved.name} {name_of(moved)}", referee)
        moved.opening, moved.children, moved.gaps, moved.closing = merged, [], [""], ""
        for document, item in zip(documents, items, strict=True):
            if item is not moved:
                document.remove(item)
    return bool(settled)


def _group_of(item: Span) -> str:
    holder = item.parent
    while holder and not name_of(holder):
        holder = holder.parent
    return name_key(name_of(holder)) if holder else ""


def _margin(item: Span) -> str:
    return item.parent.gaps[item.parent.children.index(item)].rpartition("\n")[2] if item.parent else ""


def _indent(item: Span, old: str, new: str) -> None:
    for element in item.walk():
        if element.children:
            element.gaps = [gap.replace(f"\n{old}", f"\n{new}") for gap in element.gaps]


def _twins(numbered: Inventory) -> list[tuple[str, str]]:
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
