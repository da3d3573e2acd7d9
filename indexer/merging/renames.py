"""Keeping an object's own full names, in its own XML files, in step with what either side renamed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from indexer.compare.three_way import MAIN
from indexer.merging.deciding import changed_side
from indexer.merging.entries import name_space
from indexer.merging.owners import Owner, members_of
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.xml import XmlError, parse_xml
from indexer.names import name_key
from indexer.references.in_xml import uses_in_xml
from indexer.references.notation import read_detail
from indexer.uses import Use

# The names after the merge, by the folded full names that one side has for those things.
Renames = Mapping[str, str]


def renames_of(top: Owner, name: str, winner: int) -> list[Renames]:
    """For each side. `name` is the object's own after the merge."""
    found: list[dict[str, str]] = [{}, {}, {}]

    def visit(owner: Owner, final: str, above: Sequence[str]) -> None:
        full = [f"{start}{owner.kind}.{own}" for start, own in zip(above, owner.names, strict=True)]
        for side, own in enumerate(owner.names):
            if own and own != final:
                found[side][name_key(full[side])] = final
        for member, its in _final_names(owner.members, winner):
            visit(member, its, [f"{each}." for each in full])

    if top.kind != CONFIGURATION.name and None not in top.names:
        visit(Owner(top.kind, top.names, members=members_of(top.described)), name, ["", "", ""])
    return list(found)


def renamed(text: str, renames: Renames) -> str:
    """The object's `name` element is left to the merge, which reports two different renames there."""
    folded = name_key(text) if renames else ""
    if not any(key.rpartition(".")[2] in folded for key in renames):
        return text
    lines = text.split("\n")
    spots = {
        (use.line - 1, use.column - 1): (use.name, new)
        for use in full_name_uses(text)
        if (new := renames.get(name_key(f"{use.receiver}.{use.name}")))
    }
    for (line, column), (old, new) in sorted(spots.items(), reverse=True):
        if lines[line].startswith(old, column):  # XML may write a name with character references
            lines[line] = lines[line][:column] + new + lines[line][column + len(old) :]
    return "\n".join(lines)


def full_name_uses(text: str) -> list[Use]:
    """The certain ones. Broken XML has none."""
    try:
        uses = uses_in_xml(text, parse_xml(text))
    except XmlError:
        return []
    return [use for use in uses if use.kind == "text" and not read_detail(use.detail or "").possible]


def _final_names(members: Sequence[Owner], winner: int) -> Iterator[tuple[Owner, str]]:
    """Where two would get one name, neither rename is taken from the losing side."""
    sides = [changed_side(each.names) or winner for each in members]
    keys = [(name_space(each.kind), name_key(each.names[at] or "")) for each, at in zip(members, sides, strict=True)]
    claims = Counter(keys)
    for member, side, key in zip(members, sides, keys, strict=True):
        if name := member.names[side if claims[key] == 1 else winner] or member.names[MAIN]:
            yield member, name
