"""How uses of metadata are kept. Each name of a dotted one has a row, at its own line and column.

    use         receiver                           the name is
    text        Catalog                            an object
    text        Catalog.товары.Attribute           a member; also .Predefined, and .TabularSection.цены.Attribute
    text        @.Attribute                        a member of the file's owner; a lone @ is the owner itself
    text        XDTOPackage.Namespace              a package's namespace
    field       Catalog.товары.поставщик           a step of a query's path or a data path, which a Schema resolves
    list_field  the names before it                a step of a path in one of EDT's files beside a form
    argument    as in code, see indexer/uses.py    a member of that value, given to a function as a string

`detail` holds the kind of reference, led by ? where it is only possible, and after a colon the place in the XML.
In a restriction template only the first of equal uses has a row, and `arguments` counts them.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, cast

from indexer.names import fold
from indexer.query.scopes import Origin
from indexer.query.uses import Use as QueryUse
from indexer.query.vocabulary import EMPTY_REF, VIRTUAL_TABLES, word_key
from indexer.uses import Use, UseKind

# In the order of a reply.
ReferenceKind = Literal[
    "code",
    "query",
    "string",
    "type",
    "data-path",  # of a form's item, a list's or a report's settings, a choice parameter, an index
    "value",  # a fill value, a choice list, a filter
    "property",  # any other: an owner, a default form, a picture, a main table
    "handler",  # the common module of a subscription or a job
    "restriction",
    "xdto",
    "register-records",
    "subscription",
    "adoption",
    "rights",
    "subsystem",
    "exchange-plan",
    "functional-option",
    "common-attribute",
    "command-interface",
    "help",
    "listing",  # in the configuration, or in a parent subsystem
    "declaration",  # its own name, and whatever only one of the formats repeats of it
]
# The entry can be dropped together with what it names, and nothing else breaks.
MEMBERSHIP: frozenset[ReferenceKind] = frozenset(
    {"rights", "subsystem", "exchange-plan", "functional-option", "common-attribute", "command-interface", "listing"}
)

OWNER = "@"
NAMESPACE = "XDTOPackage.Namespace"

Position: TypeAlias = Callable[[int], tuple[int, int]]  # from an offset to a line and a column


class Detail(NamedTuple):
    kind: ReferenceKind
    place: str = ""
    possible: bool = False

    def __str__(self) -> str:
        return f"{'?' if self.possible else ''}{self.kind}{':' if self.place else ''}{self.place}"


@lru_cache(1 << 14)
def read_detail(written: str) -> Detail:
    kind, _, place = written.removeprefix("?").partition(":")
    return Detail(cast("ReferenceKind", kind), place, written.startswith("?"))


class Step(NamedTuple):
    """One name of a dotted one, before it has a line and a column."""

    offset: int
    name: str
    use: UseKind
    receiver: str
    possible: bool = False


def path_steps(origins: Iterable[Origin | QueryUse]) -> list[Step]:
    """The names that are written of some paths, in the order of the text."""
    steps: dict[tuple[int, str], Step] = {}
    for origin in origins:
        path, receiver = origin.path, origin.path[0]
        is_value = isinstance(origin, QueryUse) and origin.kind == "value" and len(path) == 3
        for at in range(1, len(path)):
            name, offset = path[at], origin.offsets[at]
            if offset is not None and not (at == 2 and _is_platform_word(path[0], name, is_value)):
                if at == 2 and is_value:
                    step = Step(offset, name, "text", f"{receiver}.{value_word(path[0])}", origin.possible)
                else:
                    step = Step(offset, name, "text" if at == 1 else "field", receiver, origin.possible)
                if not origin.possible or (offset, receiver) not in steps:
                    steps[offset, receiver] = step
            receiver = f"{receiver}.{fold(name)}"
    return sorted(steps.values())


def value_word(kind: str) -> str:
    return "EnumValue" if kind == "Enum" else "Predefined"


def rows(steps: Iterable[Step], position: Position, kind: ReferenceKind, place: str = "") -> list[Use]:
    detail = str(Detail(kind, place))
    return [
        Use(name, *position(offset), use, receiver, None, f"?{detail}" if possible else detail)
        for offset, name, use, receiver, possible in steps
    ]


def _is_platform_word(kind: str, name: str, is_value: bool) -> bool:
    return word_key(name) in (EMPTY_REF if is_value else VIRTUAL_TABLES.get(kind, ()))
