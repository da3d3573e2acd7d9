"""Whether the family surely lacks the metadata that a row of indexer/references/notation.py names."""

from indexer.checks.sharing import once
from indexer.checks.world import World
from indexer.metadata.kinds import KINDS
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.query.schema import predefined_names

# The platform has style items of its own, and external objects are loaded from anywhere.
_UNKNOWABLE = frozenset({"StyleItem", "PaletteColor", "Interface", "ExternalDataProcessor", "ExternalReport"})
_TOP_KINDS = frozenset(kind.name for kind in KINDS) - _UNKNOWABLE
_LISTED_MEMBERS = frozenset(
    """Attribute TabularSection Dimension Resource AddressingAttribute AccountingFlag ExtDimensionAccountingFlag Column
    EnumValue Form Command Template URLTemplate Method Operation Recalculation""".split()  # noqa: SIM905
)
WITH_PREDEFINED = frozenset({"Catalog", "ChartOfCharacteristicTypes", "ChartOfAccounts", "ChartOfCalculationTypes"})


@once
def _answers(world: World) -> dict[tuple[str, str], str | None]:
    return {}


def absence(world: World, receiver: str, name: str) -> str | None:
    """A sentence that says what is missing. None also where its holder is missing, which has a row of its own."""
    known = _answers(world)
    if (receiver, name) not in known:
        known[receiver, name] = _absence(world, receiver.split("."), name) if world.is_whole else None
    return known[receiver, name]


def has_object(world: World, full_name: str) -> bool:
    """One with files of its own. What an extension adopts does not count, since the base may have lost it."""
    views = [view for view in world.family.views if world.files_of(view, full_name)]
    if not views or views[0] is world.family.base:
        return bool(views)
    found = world.lookup.find(*full_name.split(".")[:2])
    return found is None or not found.adopted or full_name.count(".") > 1


def _absence(world: World, words: list[str], name: str) -> str | None:
    *path, kind = words
    if words[0] not in _TOP_KINDS or len(path) % 2:
        return None
    if not path:
        is_there = world.lookup.find(kind, name) if kind == "Language" else has_object(world, f"{kind}.{name}")
        return None if is_there else f"The configuration has no {kind}.{name}."
    if kind == "Subsystem":
        holder = ".".join(path)
        is_missing = has_object(world, holder) and not has_object(world, f"{holder}.{kind}.{name}")
        return f"The subsystem before the dot has no subsystem {name}." if is_missing else None
    chain = _chain(world, path)
    names = _names(chain[-1], kind) if chain else None
    if names is None or fold(name) in names:
        return None
    what = {"Predefined": "predefined item", "EnumValue": "value"}.get(kind, kind)
    return f"{'.'.join(f'{each.kind}.{each.name}' for each in chain)} has no {what} {name}."


def _chain(world: World, path: list[str]) -> list[MetadataObject]:
    """Empty unless all of it is known."""
    top = world.lookup.find(path[0], path[1])
    if top is None or top.adopted or _is_damaged(world, path):
        return []
    chain = [top]
    for kind, key in zip(path[2::2], path[3::2], strict=True):
        child = next((each for each in chain[-1].children if each.kind == kind and fold(each.name) == fold(key)), None)
        if child is None or child.uuid is None:
            return []
        chain.append(child)
    return chain


def _is_damaged(world: World, path: list[str]) -> bool:
    """Whether a file that adds members to the path's object cannot be read."""
    files = (file for view in world.family.views for file in world.files_of(view, ".".join(path[:2])))
    return any(file.is_broken and file.role in ("descriptor", "predefined") for file in files)


def _names(holder: MetadataObject, kind: str) -> set[str] | None:
    if kind == "Predefined" and holder.kind in WITH_PREDEFINED:
        return set(map(fold, predefined_names(holder.properties.get("predefined"))))
    return {fold(each.name) for each in holder.children if each.kind == kind} if kind in _LISTED_MEMBERS else None


def field_absence(world: World, receiver: str, name: str) -> str | None:
    """The same for a step of a query's path."""
    known, asked = _answers(world), (receiver, f".{name}")
    if asked not in known:
        known[asked] = _field_absence(world, [*receiver.split("."), name]) if world.is_whole else None
    return known[asked]


def _field_absence(world: World, path: list[str]) -> str | None:
    if _is_damaged(world, path):
        return None
    schema = world.lookup.schema
    miss = schema.resolve(path, "field").miss
    # With no owners the field before is no reference, as a library's defined type is until someone fills it in.
    if miss is None or miss.at != len(path) - 1 or not miss.owners or schema.resolve(path, "table").miss is None:
        return None
    return f"{miss.owners[0] if len(miss.owners) == 1 else 'The value before the dot'} has no field {path[-1]}."
