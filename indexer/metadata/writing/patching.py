"""Carrying the difference between two renderings of one thing into the element that a file has for it.

What the two agree on is never touched, so whatever the file spells otherwise, or holds beyond the model, survives.
"""

from collections import Counter
from collections.abc import Sequence

from indexer.metadata.writing.nodes import Node
from indexer.metadata.writing.splicing import Span, XmlDocument

_Key = tuple[str, int]

_NAMING_ATTRIBUTES = ("id", "name", "ref")
_NAMING_CHILDREN = frozenset(
    {"name", "key", "metadata", "mdObject", "type", "value", "functionality", "characteristicType"}
    | {"Metadata", "xr:Name", "xr:Metadata", "xr:Value", "v8:lang", "v8:Key", "app:functionality"}
)
# Lists whose order says nothing.
_UNORDERED = frozenset({"types", "v8:Type", "v8:TypeSet", "v8:TypeId"})


def patch(document: XmlDocument, element: Span, old: Node, new: Node, order: Sequence[str] = ()) -> None:
    """`order` has the tags of the element's children, and places one that the file does not have yet."""
    for name in {**old.attributes, **new.attributes}:
        if old.attributes.get(name) != new.attributes.get(name):
            document.set_attribute(element, name, new.attributes.get(name))
    if not old.children and not new.children:
        if old.text != new.text:
            document.set_text(element, new.text)
        return
    tags = list(dict.fromkeys(child.tag for child in (*new.children, *old.children)))
    for tag in tags:
        before, after = ([child for child in each.children if child.tag == tag] for each in (old, new))
        if before != after:
            _patch_entries(document, element, before, after, order or tags[: len({c.tag for c in new.children})])


def insert_in_order(document: XmlDocument, parent: Span, new: Node, order: Sequence[str]) -> Span:
    """After the last child whose tag is the same, or else comes earlier in the order."""
    earlier = set(order[: order.index(new.tag)])
    places = [at for at, child in enumerate(parent.children, 1) if child.tag == new.tag]
    places = places or [at for at, child in enumerate(parent.children, 1) if child.tag in earlier]
    return document.insert(parent, places[-1] if places else 0, [new])[0]


def _patch_entries(document: XmlDocument, parent: Span, old: list[Node], new: list[Node], order: Sequence[str]) -> None:
    """Of one tag."""
    tag = (old or new)[0].tag
    present = [child for child in parent.children if child.tag == tag]
    is_single = max(len(old), len(new), len(present)) == 1
    written = dict(zip(_keys([each.as_node() for each in present], is_single), present, strict=True))
    before, after = (dict(zip(_keys(nodes, is_single), nodes, strict=True)) for nodes in (old, new))
    kept = [key for key in after if key in before and key in written]
    if tag not in _UNORDERED and kept != [key for key in before if key in after and key in written]:
        document.reorder([written[key] for key in kept])
    previous = None
    for key, entry in after.items():
        if key in written:
            previous = _patch_entry(document, written[key], before.get(key), entry)
        elif entry == before.get(key):
            continue  # the file does without it
        elif previous is not None:
            previous = document.insert_after(previous, [entry])[0]
        elif present:
            previous = document.insert_before(next(child for child in parent.children if child.tag == tag), [entry])[0]
        else:
            previous = insert_in_order(document, parent, entry, order)
    for key, element in written.items():
        if key not in after and (key in before or not new):
            document.remove(element)


def _patch_entry(document: XmlDocument, element: Span, old: Node | None, new: Node) -> Span:
    if old == new:
        return element
    old = old or element.as_node()
    is_same_sort = old.attributes == new.attributes and element.attributes.get("xsi:type") == new.attributes.get(
        "xsi:type"
    )
    if is_same_sort and bool(element.children) == bool(old.children) == bool(new.children):
        patch(document, element, old, new)
        return element
    return document.replace(element, [new])[0]


def _keys(entries: list[Node], is_single: bool) -> list[_Key]:
    """What tells the entries of a list apart, and which of its namesakes each is."""
    seen: Counter[str] = Counter()
    keys = []
    for entry in entries:
        name = "" if is_single else _name(entry)
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys


def _name(entry: Node) -> str:
    named = (entry.attributes[name] for name in _NAMING_ATTRIBUTES if name in entry.attributes)
    held = (child.text or "" for child in entry.children if child.tag in _NAMING_CHILDREN)
    return next(named, None) or next(held, None) or (entry.text or "").strip()
