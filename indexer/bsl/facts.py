"""What the index keeps of a module. Lines count from 1 in the text that was read, and ranges include their end."""

from typing import Literal, NamedTuple

from indexer.markers import Marker

SymbolKind = Literal["Procedure", "Function", "Variable"]


class Parameter(NamedTuple):
    name: str
    by_value: bool
    default: str | None  # as written


class Symbol(NamedTuple):
    """A method, or a variable of the module."""

    kind: SymbolKind
    name: str
    exported: bool
    is_async: bool
    first_line: int  # of its comment or first directive, or else the same as `line`
    line: int  # of the keyword that declares it
    last_line: int
    directives: tuple[str, ...]  # in English and without the ampersand: AtClient, AtServerNoContext
    interception: str | None  # Before, After, Around or ChangeAndValidate
    intercepted: str | None  # the name of the base method
    parameters: tuple[Parameter, ...]
    comment: str  # the comment above it, without the slashes


class PieceFacts(NamedTuple):
    symbols: list[Symbol]
    markers: list[Marker]


class Region(NamedTuple):
    name: str
    first_line: int
    last_line: int
    depth: int  # 0 for an outermost region


class ModuleFacts(NamedTuple):
    """What no piece can tell alone, since regions and preprocessor conditions span methods."""

    regions: list[Region]
    markers: list[Marker]
