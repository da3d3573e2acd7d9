"""Questions about how an object is built: its members, the order of its elements, its generated types.

A `path` is the kinds from the top-level object down to the one in question: Catalog.TabularSection.Attribute.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from indexer.metadata import model_designer, model_edt, model_extension, model_members
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.model import properties_of
from indexer.metadata.model_new import NEW_PROPERTIES
from indexer.metadata.objects import Value
from indexer.names import lower_first, upper_first

Row = TypeVar("Row")

KIND_BY_NAME = {kind.name: kind for kind in (CONFIGURATION, *MEMBER_KINDS, *KINDS)}
EXTERNAL_KINDS = ("ExternalDataProcessor", "ExternalReport")
EXTENSION_SETTINGS = ("configurationExtensionPurpose", "keepMappingToExtendedConfigurationObjectsByIDs")

_MEMBERS_IN_FILES = {
    True: frozenset({"Subsystem", "Table", "Cube", "DimensionTable"}),
    False: frozenset({"Subsystem", "Table", "Cube", "DimensionTable", "Form", "Template", "Recalculation"}),
}
_ARRIVALS = {name: version for version, names in model_designer.ARRIVALS.items() for name in names.split()}
_LACKED_IN_EDT = tuple(model_edt.LACKED.split())


class GeneratedType(NamedTuple):
    category: str
    word: str  # the first of its name: CatalogRef
    edt_tag: str


def _by_kind(table: Mapping[str, Row]) -> dict[str, Row]:
    return {key: row for keys, row in table.items() for key in keys.split()}


def _row(table: Mapping[str, Row], path: str, absent: Row) -> Row:
    while path and path not in table:
        path = path.partition(".")[2]
    return table.get(path, absent)


_MEMBERS = _by_kind(model_members.MEMBERS)
_GENERATED = _by_kind(model_members.GENERATED_TYPES)
_STANDARD = _by_kind(model_members.STANDARD_ATTRIBUTES)
_EDT_ORDER = _by_kind(model_edt.ORDER)
_DESIGNER_ORDER = _by_kind(model_designer.ORDER)
_EXTENSION_CLASSES = _by_kind(model_extension.EXTENSION_CLASSES)
_STATES = _by_kind(model_extension.STATES)
_NEWER = _by_kind(model_designer.NEWER_PROPERTIES)
_NEW = _by_kind(NEW_PROPERTIES)


def last_kind(path: str) -> str:
    return path.rpartition(".")[2]


def member_kinds(kind: str) -> tuple[str, ...]:
    """What an object of this kind may hold, in Designer's order."""
    if kind == CONFIGURATION.name:
        return tuple(each.name for each in KINDS if each.name not in EXTERNAL_KINDS)
    return tuple(_MEMBERS.get(kind, "").split())


def has_own_file(path: str, in_edt: bool) -> bool:
    if "." in path:
        return last_kind(path) in _MEMBERS_IN_FILES[in_edt]
    return not (in_edt and path == "Language")


def edt_list_tag(owner_kind: str, kind: str) -> str:
    return "fields" if (owner_kind, kind) == ("DimensionTable", "Field") else KIND_BY_NAME[kind].edt_tag


def designer_tag(name: str) -> str:
    return model_designer.TAGS.get(name) or upper_first(name)


def edt_tag(name: str) -> str:
    return model_edt.TAGS.get(name, name)


def is_in_edt(path: str, name: str, value: Value = None) -> bool:
    """Whether EDT has the property, and this value of it."""
    return not any(f"{path}.{name}{end}".endswith(_LACKED_IN_EDT) for end in ("", f"={value}"))


def arrival(kind: str, name: str) -> int:
    """The N of the first dump version 2.N that has the property."""
    return _ARRIVALS.get(f"{kind}.{name}") or _ARRIVALS.get(name, 0)


@lru_cache(maxsize=1024)
def property_names(path: str) -> tuple[str, ...]:
    owner, _, kind = path.rpartition(".")
    names = tuple(known.name for known in properties_of(kind, owner or None))
    return (*names, *(EXTENSION_SETTINGS if kind == CONFIGURATION.name else ()), *_row(_NEWER, path, "").split())


@lru_cache(maxsize=1024)
def designer_order(path: str) -> tuple[str, ...]:
    """The names of the properties."""
    names = property_names(path)
    return tuple(name for name in _row(_DESIGNER_ORDER, path, "").split() or names if name in names)


@lru_cache(maxsize=1024)
def edt_order(path: str) -> tuple[str, ...]:
    """All tags that the element may hold, and some that it may not."""
    kind = last_kind(path)
    members = list(member_kinds(kind))
    for moved, after in model_edt.LISTED_AFTER.items() if kind == CONFIGURATION.name else ():
        members.remove(moved)
        members.insert(members.index(after) + 1, moved)
    own = (*model_edt.HEAD.split(), *_row(_EDT_ORDER, path, "").split(), *property_names(path))
    return tuple(dict.fromkeys((*own, *(edt_list_tag(kind, each) for each in members))))


def extension_class(path: str) -> str:
    return _row(_EXTENSION_CLASSES, path, last_kind(path)) + "Extension"


@lru_cache(maxsize=1024)
def usual_states(path: str) -> dict[str, str]:
    """What an extension may check or change, in EDT's order, each with its state where a file does not give one."""
    words = f"{model_extension.OF_ALL} {_row(_STATES, path, '')}".split()
    return {word.rstrip("+"): "Extended" if word.endswith("+") else "Checked" for word in words}


def edt_state_tag(kind: str, name: str) -> str:
    return _row(model_extension.EDT_STATE_TAGS, f"{kind}.{name}", name)


def functionalities(version: int) -> list[str]:
    table = model_designer.FUNCTIONALITIES
    return [name for since, names in table.items() if since <= version for name in names.split()]


def contained_classes(kind: str, version: int) -> list[str]:
    return [each for each in model_members.CONTAINED_CLASSES.get(kind, "").split() if arrival(kind, each) <= version]


def generated_types(path: str, in_edt: bool = False, version: int | None = None) -> list[GeneratedType]:
    kind = last_kind(path)
    stem = path.partition(".")[0].removeprefix("External") if kind == "TabularSection" else kind
    stem = model_members.TYPE_STEMS.get(stem, stem)
    return [
        GeneratedType(
            category,
            model_members.TYPE_WORDS.get(category, stem + category),
            model_members.EDT_TYPE_TAGS.get(category, f"{lower_first(category)}Type"),
        )
        for category in _GENERATED.get(kind, "").split("|")[-1 if in_edt else 0].split()
        if version is None or arrival(kind, category) <= version
    ]


def standard_attributes(kind: str) -> dict[str, dict[str, Value]]:
    """Those of a kind or of a standard tabular section, each with what is set on it while a file describes none."""
    marks: dict[str, tuple[str, Value]] = {"!": ("fillChecking", "ShowError"), "+": ("fillFromFillingValue", True)}
    return {
        word.rstrip("!+"): dict(setting for mark, setting in marks.items() if mark in word)
        for word in _STANDARD.get(kind, "").split()
    }


def new_properties(path: str) -> dict[str, Value]:
    """Shared with the table, and with {name} and {fqn} not yet filled in."""
    empty: dict[str, Value] = {}
    return {name: value for name, value in _row(_NEW, path, empty).items() if name in property_names(path)}


@lru_cache(maxsize=256)
def kind_of_type(word: str) -> str | None:
    """The top-level kind that generates types with this first word: Catalog for CatalogRef."""
    return next((kind.name for kind in KINDS if any(each.word == word for each in generated_types(kind.name))), None)
