"""Reads the text of the data files. docs/platform.md describes the notation."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from indexer.platform.model import Availability, Member, MemberKind, Parameter, Signature

_PLACES = {
    "all": Availability(server=True, client=True, web_client=True),
    "noweb": Availability(server=True, client=True, web_client=False),
    "server": Availability(server=True, client=False, web_client=False),
    "client": Availability(server=False, client=True, web_client=True),
    "thin": Availability(server=False, client=True, web_client=False),
    "thick": Availability(server=False, client=False, web_client=False),
}
_TAIL = rf"(?: @(?P<place>{'|'.join(_PLACES)}))?(?: # (?P<description>.+))?"
_BLOCK_START = re.compile(r"\n(?=\S)")
_HEADER = re.compile(
    r"(?P<kind>type|template|enum|module|part|global)(?: (?P<name>\w+)(?:/(?P<russian>\w+))?)?"
    r"(?: aka (?P<aliases>[\w/]+))?(?: of (?P<elements>[\w.*$|]+))?(?: with (?P<parts>[\w,]+))?"
    rf"(?: for (?P<family>[\w|]+))?{_TAIL}"
)
_MEMBER = re.compile(
    r"(?P<event>on )?(?P<names>new|\*|\w+/\w+(?: \w+/\w+)*)(?:\((?P<parameters>[^()]*)\))?"
    rf"(?:: (?P<types>[\w.*$|]+))?{_TAIL}"
)
_PARAMETER = re.compile(r"(\w+)(?:/(\w+))?(?::([\w.*$|]+?))?(\?)?(\.\.\.)?")

ANY_NAME = "*"
Glossary = Mapping[str, Parameter]


class Block(NamedTuple):
    """A header, and its members as text: most blocks are never asked about."""

    kind: str
    name: str
    russian: str
    aliases: tuple[str, ...]
    elements: str
    parts: tuple[str, ...]
    family: str
    availability: Availability
    description: str
    body: str


def read_blocks(text: str) -> Iterator[Block]:
    for chunk in _BLOCK_START.split(text):
        header, _, body = chunk.partition("\n")
        if not header or header.startswith("#"):
            continue
        found = _matched(_HEADER, header).groupdict("")
        yield Block(
            kind=found["kind"],
            name=found["name"],
            russian=found["russian"],
            aliases=_split(found["aliases"], "/"),
            elements=found["elements"],
            parts=_split(found["parts"], ","),
            family=found["family"],
            availability=_PLACES[found["place"] or "all"],
            description=found["description"],
            body=body,
        )


def read_members(body: str, owner: Block, glossary: Glossary) -> Iterator[Member]:
    """One member for each name of each line. `owner` is the block itself, or the type that takes it as a part."""
    for line in filter(None, map(str.strip, body.replace("$", owner.family).split("\n"))):
        event, names, parameters, types, place, description = _matched(_MEMBER, line).groups()
        kind: MemberKind = "value" if owner.kind == "enum" else "property"
        signatures: tuple[Signature, ...] = ()
        if parameters is not None:
            kind = "event" if event else "constructor" if names == "new" else "method"
            signatures = (Signature(tuple([_parameter(each, glossary) for each in _split(parameters, ", ")])),)
        result = (owner.name,) if kind in ("value", "constructor") else _split(types, "|")
        availability = _PLACES[place] if place else owner.availability
        for pair in ("New/Новый" if names == "new" else names).split():
            name, _, russian = pair.partition("/")
            yield Member(kind, name, russian, signatures, result, availability, description or "")


def read_elements(block: Block) -> tuple[str, ...]:
    return _split(block.elements.replace("$", block.family), "|")


def read_glossary(text: str) -> Glossary:
    """The parameters that signatures may name in English alone."""
    words = (word for line in text.split("\n") if not line.startswith("#") for word in line.split())
    return {parameter.name: parameter for parameter in (_parameter(word, {}) for word in words)}


def _parameter(text: str, glossary: Glossary) -> Parameter:
    if text in glossary:
        return glossary[text]
    name, russian, written_types, optional, repeats = _matched(_PARAMETER, text).groups()
    types = _split(written_types, "|")
    if not russian:
        if name not in glossary:
            raise ValueError(
                f"The parameter '{name}' has no Russian name. Write {name}/Имя, or add it to the glossary."
            )
        russian, types = glossary[name].russian, types or glossary[name].types
    return Parameter(name, russian, types, bool(optional), bool(repeats))


def _matched(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if found := pattern.fullmatch(text):
        return found
    raise ValueError(f"The platform's table cannot read '{text}'. See the notation in docs/platform.md.")


def _split(text: str | None, separator: str) -> tuple[str, ...]:
    return tuple(text.split(separator)) if text else ()
