"""Merging XML element by element. The result is made of the sides' own text, so nothing is spelled anew."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from indexer.compare.parts import Part, match
from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.merging.deciding import Referee, changed_side
from indexer.merging.entries import entries_of, name_space, sort_of
from indexer.merging.sequences import merge_lines, merge_order, shared_order, weave
from indexer.metadata.kinds import KINDS
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.names import name_key

_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_WHOLE_ON_CLASH = frozenset({"type", "Type", "valueType"})  # half of each side's would be a type that nobody chose
_UNSPOKEN = frozenset({"Properties", "ChildObjects", "ChildItems"})
_UNORDERED = frozenset({"object", "right", "content", "xr:Item", "types", "v8:Type"})
_KIND_ORDERS = ([kind.name for kind in KINDS], [kind.edt_tag for kind in KINDS])


def merge_documents(documents: Sequence[XmlDocument], referee: Referee) -> str:
    roots = [document.root for document in documents]
    merged = merge_elements(roots, "", referee)
    before, _, after = documents[MAIN].text.partition(roots[MAIN].source)
    return before + merged + after


def merge_elements(sides: Sequence[Span], where: str, referee: Referee) -> str:
    return _Merger(sides).element(sides, where, referee)


class _Merger:
    def __init__(self, roots: Sequence[Span]) -> None:
        self._roots = roots

    def element(self, sides: Sequence[Span], where: str, referee: Referee) -> str:
        sources = [side.source for side in sides]
        if (chosen := changed_side(sources)) is not None:
            return sources[chosen]
        if len(set(map(sort_of, sides))) > 1:
            return sources[referee.choose(sources, where)]
        if any(side.text.strip() for side in sides) or not any(side.children for side in sides):
            if len({side.source[len(side.opening) :] for side in sides}) > 1:
                return merge_lines(sources) or sources[referee.choose(sources, where)]
            return _opening(sides, "", where, referee) + sources[MAIN][len(sides[MAIN].opening) :]
        is_whole = sides[MAIN].name in _WHOLE_ON_CLASH
        own = referee.trial() if is_whole else referee
        inside = self._children(sides, where, own)
        if is_whole and (own.clashes or not inside):
            return sources[referee.choose(sources, where)]
        opening = _opening(sides, inside, where, referee).removesuffix(">").removesuffix("/")
        last = next(side.gaps[-1] for side in (sides[MAIN], sides[OTHER], sides[ANCESTOR]) if side.children)
        return f"{opening}>{inside}{last}</{sides[MAIN].tag}>" if inside else f"{opening}/>"

    def _children(self, sides: Sequence[Span], where: str, referee: Referee) -> str:
        entries = entries_of(sides)
        spans = {id(part): run for side in entries for part, run in side}
        gaps = {id(child): gap for side in sides for child, gap in zip(side.children, side.gaps, strict=False)}
        groups = match([[part for part, _ in side] for side in entries])
        all_runs = [[spans[id(part)] if part else [] for part in group] for group in groups]
        all_versions = [[_source(run, gaps) for run in runs] for runs in all_runs]
        namesakes = _namesakes(groups, all_versions, referee.winner)
        texts: dict[int, str] = {}
        for number, (group, runs, versions) in enumerate(zip(groups, all_runs, all_versions, strict=True)):
            shown = next(part for part in (group[MAIN], group[OTHER], group[ANCESTOR]) if part)
            inner = _inside(where, shown)
            if number in namesakes:
                text = versions[referee.settle(inner, "the sides gave one name to different things")]
            elif changed_side(versions) is not None or None in versions:
                text = versions[referee.choose(versions, inner)]
            elif all(len(run) == 1 for run in runs):
                text = self.element([run[0] for run in runs], inner, referee)
            else:
                text = merge_lines([each or "" for each in versions]) or versions[referee.choose(versions, inner)]
            if text is not None:
                texts[number] = gaps[id((runs[MAIN] or runs[OTHER])[0])] + text
        numbers = {id(part): number for number, group in enumerate(groups) for part in group if part}
        orders = [[numbers[id(part)] for part, _ in side if numbers[id(part)] in texts] for side in entries]
        tags = [next(part.kind for part in group if part) for group in groups]
        order = _order(orders, tags, where, referee)

        def precedes(new: int, own: int) -> bool:
            return tags[new] != tags[own] and self._precedes(sides[MAIN].name, tags[new], tags[own])

        return "".join(texts[number] for number in weave(order, orders[MAIN], orders[OTHER], precedes))

    def _precedes(self, holder: str, one: str, other: str) -> bool:
        """The formats fix the order of tags, and the three documents nearly always show it somewhere."""
        if (holder, other, one) in self._seen_orders:
            return False
        listed = (order.index(one) < order.index(other) for order in _KIND_ORDERS if {one, other} <= {*order})
        return (holder, one, other) in self._seen_orders or any(listed)

    @cached_property
    def _seen_orders(self) -> set[tuple[str, str, str]]:
        rows = {
            (element.name, *dict.fromkeys(child.tag for child in element.children))
            for root in self._roots
            for element in root.walk()
        }
        return {(holder, *pair) for holder, *tags in rows for pair in combinations(tags, 2)}


def _order(orders: list[list[int]], tags: list[str], where: str, referee: Referee) -> list[int]:
    if (merged := merge_order(orders)) is not None:
        return merged
    everywhere = set(orders[ANCESTOR]).intersection(*orders[1:])
    side = changed_side([[at for at in order if at in everywhere and tags[at] not in _UNORDERED] for order in orders])
    return shared_order(orders, side or referee.settle(where, "both changed the order of its parts"))


def _source(run: list[Span], gaps: dict[int, str]) -> str | None:
    return run[0].source + "".join(gaps[id(each)] + each.source for each in run[1:]) if run else None


def _namesakes(groups: Sequence[Sequence[Part | None]], versions: Sequence[Sequence[object]], winner: int) -> set[int]:
    """The numbers of the entries that would share a name only through the merge."""
    names = [[_claim(part) for part in group] for group in groups]
    finals = [
        own[changed_side(texts if None in texts else own) or winner] for own, texts in zip(names, versions, strict=True)
    ]
    claims, ours, theirs = Counter(finals), Counter(own[MAIN] for own in names), Counter(own[OTHER] for own in names)
    return {at for at, name in enumerate(finals) if name and claims[name] > max(1, ours[name], theirs[name])}


def _claim(part: Part | None) -> tuple[str, str] | None:
    if part is None or not part.name:
        return None
    return name_space(part.kind) if part.uuid else part.kind, name_key(part.name)


def _inside(where: str, part: Part) -> str:
    tag = part.kind.rpartition(":")[2]
    step = "" if tag in _UNSPOKEN else f"{tag} {part.name}".strip()
    return " > ".join(filter(None, (where, step)))


def _opening(sides: Sequence[Span], inside: str, where: str, referee: Referee) -> str:
    """The start tag, attribute by attribute. A namespace that one side dropped stays if the result uses it."""
    written = [{found[1]: found[0] for found in _ATTRIBUTE.finditer(side.opening)} for side in sides]
    kept = {}
    for name in written[MAIN] | written[OTHER]:
        values = [side.get(name) for side in written]
        value = values[referee.choose(values, f"{where} @{name}".strip())]
        if value is None and name.startswith("xmlns:") and re.search(rf"[<\s\">]{re.escape(name[6:])}:", inside):
            value = values[MAIN] or values[OTHER]
        if value is not None:
            kept[name] = value
    orders = [[name for name in side if name in kept] for side in written]
    names = weave(
        shared_order(orders, MAIN),
        orders[MAIN],
        orders[OTHER],
        lambda new, own: new == "xmlns:xsi" or (own != "xmlns:xsi" and new < own),
    )
    end = _ATTRIBUTE.sub("", sides[MAIN].opening)[len(sides[MAIN].tag) + 1 :]
    return f"<{sides[MAIN].tag}{''.join(kept[name] for name in names)}{end}"
