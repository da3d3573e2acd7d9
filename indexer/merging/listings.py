"""Keeping the lists that name objects in step with the objects that a merge really adds and removes."""

from collections.abc import Collection, Mapping, Sequence

from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.errors import RequestError
from indexer.merging.entries import is_listed, name_of, parse
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.writing.splicing import Span
from indexer.names import name_key

_KINDS = {tag: kind.name for kind in (*KINDS, *MEMBER_KINDS) for tag in (kind.name, kind.edt_tag)}
_RANKS = {kind.name: rank for rank, kind in enumerate(KINDS)}


def follow(texts: Sequence[str | None], owner: str, leaders: Mapping[str, int]) -> list[str | None]:
    """Leave the entries that name certain objects to one side, by taking them out of the other two.

    `leaders` has that side by the object's folded full name. `owner` is the one whose file this is.
    """
    return [
        text and _without(text, owner, {name for name, leader in leaders.items() if leader != side})
        for side, text in zip((ANCESTOR, MAIN, OTHER), texts, strict=True)
    ]


def relist(text: str, model: str, present: Mapping[str, str], absent: Collection[str]) -> str:
    """The configuration's descriptor with and without these objects.

    `present` has the former full name of each, if it had one. That line is renamed; a new one stands as in `model`.
    """
    document = parse(text)
    holder = _list_holder(document.root)
    listed, known = _listed(holder), _listed(_list_holder(parse(model).root))
    gone = {*map(name_key, absent)}
    for new, old in present.items():
        if name_key(new) not in listed and name_key(old) in gone & listed.keys():
            entry = listed[name_key(new)] = listed.pop(name_key(old))
            document.set_text(entry, new if "." in entry.text else new.partition(".")[2])
    for key in gone & listed.keys():
        document.remove(listed.pop(key))
    wanted, last = {*map(name_key, present)}, None
    for key, entry in known.items():
        if key in wanted and key not in listed:
            index = holder.children.index(last) + 1 if last and last.tag == entry.tag else _first_place(holder, entry)
            [listed[key]] = document.insert(holder, index, [entry.as_node()])
        elif key in wanted:
            document.set_text(listed[key], entry.text)  # the case of its name may have changed
        last = listed.get(key, last)
    return document.text


def _without(text: str, owner: str, names: set[str]) -> str:
    folded = name_key(text) if names else ""
    if not any(name.rpartition(".")[2] in folded for name in names):
        return text
    try:
        document = parse(text)
    except RequestError:
        return text
    for element in list(document.root.walk())[1:]:
        parts = name_key(_named(element, owner)).split(".")
        is_own = ".".join(parts) == name_key(owner)
        if not is_own and any(".".join(parts[:length]) in names for length in range(2, len(parts) + 1, 2)):
            document.remove(element)
    return document.text


def _named(element: Span, owner: str) -> str:
    """The full name of what an entry stands for, or an empty string."""
    name = element.text if is_listed(element) else name_of(element, in_list=True) if element.children else ""
    if "." in name or not name:
        return name
    holder = element.parent
    is_member = holder and (holder.name == "ChildObjects" or (holder.parent and not holder.parent.tag))
    if not is_member or element.name not in _KINDS:
        return ""
    return f"{'' if owner == CONFIGURATION.name else owner + '.'}{_KINDS[element.name]}.{name}"


def _list_holder(root: Span) -> Span:
    return root.find(CONFIGURATION.name, "ChildObjects") or root


def _listed(holder: Span) -> dict[str, Span]:
    entries = (each for each in holder.children if _KINDS.get(each.name) in _RANKS and is_listed(each))
    return {name_key(_named(each, CONFIGURATION.name)): each for each in entries}


def _first_place(holder: Span, entry: Span) -> int:
    rank = _RANKS[_KINDS[entry.name]]
    later = (at for at, each in enumerate(holder.children) if _RANKS.get(_KINDS.get(each.name, ""), -1) >= rank)
    return next(later, len(holder.children))
