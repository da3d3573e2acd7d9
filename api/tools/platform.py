"""The tool that documents the platform's built-in types and functions."""

from typing import Annotated, Literal

from pydantic import Field

from api.arguments import Arguments, Offset, clamped
from api.call import Call
from api.markdown import blocks, inline, page_note, table
from api.tool import tool
from indexer.platform import Availability, Member, MemberKind, PlatformType, Signature, documentation, russian_type

_SECTIONS: dict[MemberKind, str] = {
    "value": "Values",
    "constructor": "Constructors",
    "method": "Methods",
    "property": "Properties",
    "event": "Events",
}
_KINDS: dict[str, tuple[MemberKind, ...]] = {
    **{kind: (kind,) for kind in _SECTIONS},
    "property": ("value", "property"),
    "all": tuple(_SECTIONS),
}


class GetPlatformDocumentation(Arguments):
    type_name: str = Field(description="A type or a global function, in English or Russian.", examples=["ValueTable"])
    category: Literal["type", "builtin"] = Field("type", description="builtin is a global function or property.")
    member_name: str = Field("", description="A part of a member's name, in either language.")
    member_type: Literal["method", "property", "constructor", "event", "all"] = Field(
        "all", description="One kind of member. An enumeration's values count as properties."
    )
    project_name: str | None = Field(None, description="Has no effect: one table serves every platform version.")
    limit: Annotated[int, clamped(1, 200)] = Field(50, description="How many members to return, 1 to 200.")
    offset: Offset = 0
    language: Literal["en", "ru"] = Field("en", description="Whose names come first. Descriptions are in English.")
    response_format: str = Field(
        "concise", description="concise names the members; detailed adds their signatures.", examples=["detailed"]
    )


@tool()
def get_platform_documentation(arguments: GetPlatformDocumentation, call: Call) -> str:
    """Look up a built-in 1C type, system enumeration or global function: members, signatures and where it runs.

    For what all objects of a kind share, ask for `CatalogObject` or `ДокументСсылка`, without the object's name.
    Events of modules are under those types and under `ClientApplicationForm`, `SessionModule`, `CommandModule` and
    `ManagedApplicationModule`. The table holds the commonly used part of the platform, so a missing name or member
    may still exist. Brackets mark a parameter that may be left out.
    """
    russian = arguments.language == "ru"
    if arguments.category == "builtin":
        found = documentation.documented_global(arguments.type_name)
        category = "Built-in function" if found.kind == "method" else "Global property"
        return blocks(f"# {_both(found, russian)}", f"**Category:** {category}", _details(found, russian))
    owner = documentation.documented_type(arguments.type_name)
    members = documentation.matching_members(owner, _KINDS[arguments.member_type], arguments.member_name)
    page = members[arguments.offset : arguments.offset + arguments.limit]
    response_format = arguments.response_format.strip().lower()
    if response_format not in ("concise", "detailed"):
        call.notes.append(
            f"responseFormat '{inline(response_format[:50])}' was read as concise. The other is detailed."
        )
    sections = (
        _section(owner, kind, of_kind, russian, response_format == "detailed")
        for kind in _SECTIONS
        if (of_kind := [member for member in page if member.kind == kind])
    )
    return blocks(
        _heading(owner, russian),
        *sections,
        page_note(len(page), len(members), arguments.offset) if members else "The table lists no such members.",
    )


def _heading(owner: PlatformType, russian: bool) -> str:
    facts = [f"- Available: {_places(owner.availability)}", f"- Created by New: {inline(bool(owner.constructors))}"]
    if owner.elements:
        facts.append(f"- Collection of: {_types(owner.elements, russian)}")
    if owner.named:
        facts.append("- Has further properties, named by metadata or data")
    return blocks(
        f"# {_both(owner, russian)}",
        f"**Type set:** {owner.name} (one type for each metadata object)" if owner.kind == "template" else None,
        owner.description,
        "\n".join(["**Type Info:**", *facts]),
    )


def _section(owner: PlatformType, kind: MemberKind, members: list[Member], russian: bool, detailed: bool) -> str:
    if kind == "value":
        pairs = (
            _ordered(f"`{owner.name}.{each.name}`", f"`{owner.russian}.{each.russian}`", russian) for each in members
        )
        body = "\n".join(f"- {pair}" for pair in pairs)
    elif detailed:
        body = blocks(*(blocks(f"### {_both(each, russian)}", _details(each, russian, owner)) for each in members))
    else:
        body = "\n".join(f"### {_both(each, russian)}" for each in members)
    return blocks(f"## {_SECTIONS[kind]}", body)


def _details(member: Member, russian: bool, owner: PlatformType | None = None) -> str:
    called = _name(member, russian)
    if owner and member.kind == "constructor":
        called += f" {_name(owner, russian)}"
    label = {"method": "Returns", "property": "Type"}.get(member.kind)
    is_as_owner = owner is not None and owner.availability == member.availability
    return blocks(
        member.description,
        *(_signature(called, signature, russian) for signature in member.signatures),
        f"**{label}:** {_types(member.types, russian)}" if label and member.types else None,
        None if is_as_owner else f"**Available:** {_places(member.availability)}",
    )


def _signature(called: str, signature: Signature, russian: bool) -> str:
    written, rows = [], []
    for each in signature.parameters:
        name = (each.russian if russian else each.name) + ("..." if each.repeats else "")
        written.append(f"[{name}]" if each.optional else name)
        rows.append((name, _types(each.types, russian) or "-", each.optional))
    parameters = blocks("**Parameters:**", table(("Name", "Type", "Optional"), rows)) if rows else None
    return blocks(f"`{called}({', '.join(written)})`", parameters)


def _types(names: tuple[str, ...], russian: bool) -> str:
    return ", ".join(((russian and russian_type(name)) or name).replace(".*", ".{name}") for name in names)


def _places(availability: Availability) -> str:
    places = zip(("server", "thin client", "web client"), availability, strict=True)
    return ", ".join(place for place, is_available in places if is_available) or "thick client only"


def _name(named: Member | PlatformType, russian: bool) -> str:
    return named.russian if russian else named.name


def _both(named: Member | PlatformType, russian: bool) -> str:
    return _ordered(named.name, named.russian, russian)


def _ordered(english: str, other: str, russian: bool) -> str:
    return " / ".join(dict.fromkeys((other, english) if russian else (english, other)))
