"""Finds what a person asks about by name, and explains a miss."""

from collections.abc import Sequence

from indexer.errors import NotFoundError
from indexer.names import did_you_mean, name_key
from indexer.platform import lookups, table
from indexer.platform.model import Member, MemberKind, PlatformType

_ANY_REFERENCE = "AnyRef"
_LONGEST_NAME = 200
_SAMPLE = 15
_PARTIAL = "The table is partial, so the platform may still have this name."


def documented_type(name: str) -> PlatformType:
    name = _on_one_line(name)
    head, dot, _ = name.partition(".")
    found = lookups.find_type(head) or _type_of_global_property(head)
    if found is None:
        types = [block for block in table.blocks() if block.kind == "type" and block.body]
        known = {block.name: block.russian for block in table.type_blocks().values() if block.name != _ANY_REFERENCE}
        hint = " It is a global function or property: pass category='builtin'." if _global(name) else ""
        near = hint or did_you_mean(head, [*known, *known.values()])
        sample = sorted(types, key=lambda block: -block.body.count("\n"))
        raise NotFoundError(
            _miss(f"Type not found: {name}.{near}", "types", [each.name for each in sample], len(known))
        )
    if found.name == _ANY_REFERENCE:
        raise NotFoundError(
            f"{name} is a TYPE SET of all references, and not a type of its own. Ask for one kind, such as "
            "CatalogRef or DocumentRef."
        )
    if dot:
        rest = "get_metadata_details gives one object's attributes" if found.kind == "template" else "pass memberName"
        raise NotFoundError(f"Type not found: {name}. Did you mean: {found.name}? For what follows the dot, {rest}.")
    return found


def documented_global(name: str) -> Member:
    name = _on_one_line(name)
    if found := _global(name):
        return found
    functions = lookups.global_functions()
    known = [spelling for each in (*functions, *lookups.global_properties()) for spelling in (each.name, each.russian)]
    near = " It is a type: pass category='type'." if lookups.find_type(name) else did_you_mean(name, known)
    problem = f"Built-in function not found: {name}.{near}"
    raise NotFoundError(_miss(problem, "global methods", [each.name for each in functions], len(functions)))


def matching_members(owner: PlatformType, kinds: Sequence[MemberKind], part: str) -> list[Member]:
    """The members of these kinds, in that order, whose name in either language holds `part`."""
    found = [member for kind in kinds for member in lookups.members(owner.name) if member.kind == kind]
    key = name_key(part.strip())
    matching = [member for member in found if key in name_key(member.name) or key in name_key(member.russian)]
    if key and not matching:
        near = did_you_mean(_on_one_line(part), [name for each in found for name in (each.name, each.russian)])
        raise NotFoundError(
            f"No member of {owner.name} matches '{_on_one_line(part)}'.{near} {_PARTIAL} "
            "Leave out memberName and memberType to list them all."
        )
    return matching


def _global(name: str) -> Member | None:
    return lookups.global_function(name) or lookups.global_property(name)


def _type_of_global_property(name: str) -> PlatformType | None:
    """Code says `Catalogs` and `Metadata`, and people ask by those names."""
    found = lookups.global_property(name)
    return lookups.find_type(found.types[0]) if found and found.types != ("Arbitrary",) else None


def _miss(problem: str, subject: str, sample: Sequence[str], total: int) -> str:
    heading = f"Available {subject} ({_SAMPLE} of {total} candidate names; every name listed here resolves):"
    return "\n".join([f"{problem} {_PARTIAL}", "", heading, *(f"- {name}" for name in sample[:_SAMPLE])])


def _on_one_line(name: str) -> str:
    return " ".join(name.split())[:_LONGEST_NAME]
