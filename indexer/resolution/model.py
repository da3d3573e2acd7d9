"""What names resolve to. All are values, free of any connection, so that caches may keep them."""

from typing import NamedTuple, TypeAlias

from indexer import platform
from indexer.names import fold


class Site(NamedTuple):
    """A module of one project of a family."""

    project: str
    path: str  # as EDT spells it under src/


class Type(NamedTuple):
    name: str  # as the platform's table has it, or else CommonModule
    subject: str = ""  # the full name of its metadata: Catalog.Товары, Catalog.Товары.TabularSection.Цены
    of: "Type | None" = None  # an array's elements, or the value that a form's data stand for


Types: TypeAlias = frozenset[Type]

ANYTHING = Type("?")  # among other types: the value may also be something else
ABSENT = "Absent"  # the name of a type whose subject no project of the family has
NOT_KNOWN: Types = frozenset({ANYTHING})


class Method(NamedTuple):
    """A procedure or a function, or a variable of a module."""

    site: Site
    name: str
    kind: str
    exported: bool
    line: int
    last_line: int
    returns: str | None  # as a receiver in its own module
    piece_id: int
    lines_before: int  # its piece

    @property
    def identity(self) -> tuple[Site, str]:
        """The same for the declarations that the branches of an #If each make."""
        return self.site, fold(self.name)


class Declared(NamedTuple):
    """A metadata object, one of its members, a predefined item, or an attribute or a table of a form."""

    full_name: str  # a predefined item is taken on trust, and its own name is folded
    types: Types


Meaning: TypeAlias = Method | Declared | platform.Member


class Resolution(NamedTuple):
    meanings: tuple[Meaning, ...]  # several where the receiver has several types
    receivers: Types  # empty for a bare name
    open_to: frozenset[str]  # names of types, any of whose modules may be meant too; ANYTHING's name for all

    @property
    def methods(self) -> list[Method]:
        return [meaning for meaning in self.meanings if isinstance(meaning, Method)]
