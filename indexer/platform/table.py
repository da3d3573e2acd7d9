"""Loads the data files on first use, and a type's members when that type is first asked about."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from indexer.names import name_key
from indexer.platform.model import Member, MemberKind, PlatformType, TypeKind
from indexer.platform.notation import ANY_NAME, Block, Glossary, read_blocks, read_elements, read_glossary, read_members

_DATA = Path(__file__).with_name("data")
_GLOSSARY = "parameters.txt"


class Scope(NamedTuple):
    members: tuple[Member, ...]
    by_name: dict[tuple[MemberKind, str], Member]  # under the keys of both languages


class Entry(NamedTuple):
    type: PlatformType
    scope: Scope


@cache
def blocks() -> tuple[Block, ...]:
    files = sorted(path for path in _DATA.glob("*.txt") if path.name != _GLOSSARY)
    return tuple(block for path in files for block in read_blocks(path.read_text(encoding="utf-8")))


@cache
def type_blocks() -> dict[str, Block]:
    """By the key of each of a type's names."""
    types = (block for block in blocks() if block.kind not in ("part", "global"))
    return {name_key(name): block for block in types for name in (block.name, block.russian, *block.aliases)}


@cache
def entry(name: str) -> Entry:
    """A type by its English name. A member of its own replaces a part's member of the same name."""
    block = type_blocks()[name_key(name)]
    found: dict[tuple[MemberKind, str], Member] = {}
    for body in (block.body, *(_parts()[part].body for part in block.parts)):
        for member in _with_variants_joined(read_members(body, block, _glossary())):
            found.setdefault((member.kind, member.name), member)
    named, constructor = found.pop(("property", ANY_NAME), None), found.get(("constructor", "New"))
    platform_type = PlatformType(
        kind=cast(TypeKind, block.kind),
        name=block.name,
        russian=block.russian,
        elements=read_elements(block),
        named=named.types if named else (),
        availability=block.availability,
        description=block.description,
        constructors=constructor.signatures if constructor else (),
    )
    return Entry(platform_type, _scope(found.values()))


@cache
def global_scope() -> Scope:
    """The global context, in which each system enumeration is a property too."""
    found: list[Member] = []
    for each in blocks():
        if each.kind == "global":
            found += read_members(each.body, each, _glossary())
        elif each.kind == "enum":
            found.append(
                Member("property", each.name, each.russian, (), (each.name,), each.availability, each.description)
            )
    return _scope(_with_variants_joined(found))


def events() -> list[Member]:
    """Of all types. Only the few blocks that declare one are read."""
    declaring = (block for block in blocks() if "  on " in block.body)
    return [
        each for block in declaring for each in read_members(block.body, block, _glossary()) if each.kind == "event"
    ]


@cache
def _parts() -> dict[str, Block]:
    return {block.name: block for block in blocks() if block.kind == "part"}


@cache
def _glossary() -> Glossary:
    return read_glossary((_DATA / _GLOSSARY).read_text(encoding="utf-8"))


def _with_variants_joined(members: Iterable[Member]) -> Iterable[Member]:
    joined: dict[tuple[MemberKind, str], Member] = {}
    for member in members:
        key = (member.kind, member.name)
        first = joined.get(key)
        joined[key] = first._replace(signatures=first.signatures + member.signatures) if first else member
    return joined.values()


def _scope(members: Iterable[Member]) -> Scope:
    listed = tuple(members)
    # Reversed, so that a Russian name with two English ones finds the first, which is the current one.
    keyed = {(each.kind, name_key(name)): each for each in reversed(listed) for name in (each.name, each.russian)}
    return Scope(listed, keyed)
