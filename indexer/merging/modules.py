"""Merging a module: each method by its name wherever it stands, and the lines between methods by their position."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.bsl.pieces import cut_pieces
from indexer.bsl.vocabulary import pattern_of
from indexer.compare.parts import OUTSIDE, Part, match
from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.decoding import split_lines
from indexer.merging.deciding import Referee, changed_side
from indexer.merging.sequences import merge_lines, merge_order, stretches, weave
from indexer.names import name_key

_HEADER = re.compile(rf"^[^/\n\"|]*?(?<![\w.]){pattern_of('Procedure', 'Function')}\s+(\w+)\s*\(", re.MULTILINE)
_END = re.compile(rf"^[^/\n\"|]*?(?<![\w.]){pattern_of('EndProcedure', 'EndFunction')}.*\n", re.MULTILINE)
_OPENS = re.compile(rf"\s*#\s*{pattern_of('Region', 'If')}")
_CLOSES = re.compile(rf"\s*#\s*{pattern_of('EndRegion', 'EndIf')}")
_DECLARES = re.compile(rf"\s*(?://|{pattern_of('Var')}.*;)")
_FEWEST_TELLING_WORDS = 8  # shorter methods are alike by chance


class _Unit(NamedTuple):
    """A method with its comment, or one line outside methods."""

    key: int | str  # a method's number, the same on all sides, or the line itself
    gap: str  # the blank lines above it
    text: str
    name: str = ""


def merge_module(texts: Sequence[str], referee: Referee) -> str:
    """A method with a clash is one side's, whole."""
    cut = [list(_units(text)) for text in texts]
    sides, bodies = _merge_methods(cut, referee)
    # A method that the sides moved to different places is laid twice.
    units = list({each.key if each.name else -1 - at: each for at, each in enumerate(_lay(sides, referee))}.values())
    laid = {unit.key for unit in units}
    if any(unit.name and unit.key not in laid for unit in sides[referee.winner]):
        units = sides[referee.settle(OUTSIDE, "both moved methods")]
    merged = "".join(unit.gap + (bodies[unit.key] if unit.name else unit.text) for unit in units)
    ends = [text[len(text.rstrip()) :].partition("\n")[1:] for text in texts]
    return merged.removesuffix("\n") + "".join(ends[changed_side(ends) or MAIN])


def _units(text: str) -> Iterator[_Unit]:
    gap = ""
    for piece in cut_pieces(text if text.endswith("\n") else f"{text}\n"):
        end = 0
        if header := _HEADER.search(piece):
            end = max((found.end() for found in _END.finditer(piece)), default=len(piece))
            yield _Unit(0, gap, piece[:end], header[1])
            gap = ""
        for line in split_lines(piece[end:]):
            if line.strip():
                yield _Unit(line, gap, f"{line}\n")
            gap = "" if line.strip() else f"{gap}{line}\n"


def _merge_methods(cut: list[list[_Unit]], referee: Referee) -> tuple[list[list[_Unit]], dict[int | str, str]]:
    """The text of each method that stays, and the sides with methods left only where they have a say in its place."""
    parts = [[_part(unit, at) for at, unit in enumerate(units) if unit.name] for units in cut]
    groups = match(parts)
    taken = Counter(name for group in groups for name in {name_key(part.name) for part in group[1:] if part})
    usual = [Counter(name_key(part.name) for part in side) for side in parts]
    bodies: dict[int | str, str] = {}
    numbers: list[dict[int, int]] = [{}, {}, {}]
    for number, group in enumerate(groups):
        versions = [cut[side][part.line].text if part else None for side, part in enumerate(group)]
        name = next(part.name for part in (group[MAIN], group[OTHER], group[ANCESTOR]) if part)
        keys = {name_key(part.name) for part in group[1:] if part}
        body = None
        if any(taken[key] > max(usual[MAIN][key], usual[OTHER][key]) for key in keys):
            body = versions[referee.settle(name, "the sides gave one name to different methods")]
        elif changed_side(versions) is None and None not in versions:
            body = merge_lines([text or "" for text in versions]) or versions[referee.choose(versions, name)]
        else:
            body = versions[referee.choose(versions, name)]
        if body is not None:
            bodies[number] = body
            placing = range(3) if all(group) else [MAIN if group[MAIN] else OTHER]
            for side in placing:
                if part := group[side]:
                    numbers[side][part.line] = number
    sides = [
        [unit._replace(key=own.get(at, unit.key)) for at, unit in enumerate(units) if not unit.name or at in own]
        for units, own in zip(cut, numbers, strict=True)
    ]
    return sides, bodies


def _part(unit: _Unit, at: int) -> Part:
    nameless = unit.text.replace(unit.name, "")
    return Part(
        "Routine", unit.name, likeness=nameless if len(nameless.split()) >= _FEWEST_TELLING_WORDS else None, line=at
    )


def _lay(sides: list[list[_Unit]], referee: Referee) -> Iterator[_Unit]:
    for cuts in stretches([[unit.key for unit in side] for side in sides]):
        parts = [side[cut] for side, cut in zip(sides, cuts, strict=True)]
        keys = [[unit.key for unit in part] for part in parts]
        if keys[ANCESTOR] == keys[MAIN] == keys[OTHER]:
            yield from (units[changed_side([unit.gap for unit in units]) or MAIN] for units in zip(*parts, strict=True))
        elif (chosen := changed_side(keys)) is not None:
            yield from parts[chosen]
        elif (both := _side_by_side(parts)) is not None:
            yield from both
        else:
            near = next(unit.text for part in parts[::-1] for unit in part).strip().partition("\n")[0]
            yield from parts[referee.settle(OUTSIDE, f"both changed it near: {near[:80]}")]


def _side_by_side(parts: list[list[_Unit]]) -> list[_Unit] | None:
    """Changes that touch and still do not clash, as when both sides added methods at the end of a region."""
    lines = [[unit.text for unit in part if not unit.name] for part in parts]
    if not parts[ANCESTOR] and all(map(_is_closed, lines)) and not _declare_alike(lines):
        return parts[MAIN] + parts[OTHER]
    if (chosen := changed_side(lines)) is None:
        return None
    named = [dict(_numbered(part)) for part in parts]
    gone = {key for key in named[ANCESTOR] if key not in named[MAIN] or key not in named[OTHER]}
    keys = [[key for key in side if key not in gone] for side in named]
    if (order := merge_order(keys)) is None:
        return None
    woven = [named[MAIN].get(key) or named[OTHER][key] for key in weave(order, keys[MAIN], keys[OTHER])]
    return woven if [unit.text for unit in woven if not unit.name] == lines[chosen] else None


def _numbered(units: list[_Unit]) -> Iterator[tuple[tuple[int | str, int], _Unit]]:
    seen: Counter[int | str] = Counter()
    for unit in units:
        seen[unit.key] += 1
        yield (unit.key, seen[unit.key]), unit


def _is_closed(lines: list[str]) -> bool:
    """Whether these are only comments, variables and whole regions, whose place among their like is of no account."""
    depth = 0
    for line in lines:
        step = 1 if _OPENS.match(line) else -1 if _CLOSES.match(line) else 0
        depth += step
        if depth < 0 or not (step or _DECLARES.match(line)):
            return False
    return not depth


def _declare_alike(lines: list[list[str]]) -> bool:
    """Whether both sides bring one region, variable or comment, which would then be there twice."""
    main, other = ({name_key(line.strip()) for line in side if not _CLOSES.match(line)} for side in lines[1:])
    return bool(main & other)
