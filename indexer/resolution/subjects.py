"""How types, metadata objects and modules answer to one another."""

from functools import cache, lru_cache

from indexer import platform
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.layout import place_of
from indexer.names import fold, name_key
from indexer.resolution.model import Type

FORM = "ClientApplicationForm"
COMMON_MODULE = "CommonModule"

_PLURALS = {kind.name: kind.plural for kind in (*KINDS, *MEMBER_KINDS)}
_KINDS_LONGEST_FIRST = sorted((kind.name for kind in KINDS), key=len, reverse=True)
_MODULES = {
    "Manager": "ManagerModule",
    "Object": "ObjectModule",
    "RecordSet": "RecordSetModule",
    "ValueManager": "ValueManagerModule",
}
_SUFFIXES = {module: suffix for suffix, module in _MODULES.items()}
_FORM_DATA = {"ValueTable": "FormDataCollection", "ValueTree": "FormDataTree", "ConstantsSet": "FormDataStructure"}
_FORM_DATA_BY_SUFFIX = {
    "Object": "FormDataStructure",
    "RecordManager": "FormDataStructure",
    "RecordSet": "FormDataStructureAndCollection",
}
_MOST_REMEMBERED = 1 << 13


@lru_cache(1 << 10)
def split_type(name: str) -> tuple[str, str]:
    """The kind and the rest: CatalogRef is Catalog and Ref. The kind is empty where there is none."""
    kind = next((kind for kind in _KINDS_LONGEST_FIRST if name.startswith(kind)), "")
    return kind, name[len(kind) :]


@lru_cache(_MOST_REMEMBERED)
def folder_of(full_name: str) -> str:
    words = full_name.split(".")
    return "/".join(word if at % 2 else _PLURALS.get(word, word) for at, word in enumerate(words))


@lru_cache(_MOST_REMEMBERED)
def module_of(value: Type) -> str | None:
    """The folded path of the module that gives a value its methods."""
    name = "Module" if value.name in (FORM, COMMON_MODULE) else _MODULES.get(split_type(value.name)[1])
    return name_key(f"{folder_of(value.subject)}/{name}.bsl") if name and value.subject else None


@lru_cache(_MOST_REMEMBERED)
def own_type(module_path: str) -> Type:
    """What ThisObject is in a module. One that stands for no value has the name of its own type of module."""
    place = place_of("edt", f"src/{module_path}")
    if place is None or place.module_type is None:
        return Type("Module")
    kind = place.owner.partition(".")[0]
    if place.module_type == "FormModule":
        return Type(FORM, place.owner)
    if kind == COMMON_MODULE:
        return Type(COMMON_MODULE, place.owner)
    suffix = _SUFFIXES.get(place.module_type)
    return Type(kind + suffix, place.owner) if suffix else Type(place.module_type)


def is_property_of_a_module(key: str) -> bool:
    """Whether the platform gives this name to ThisObject in any type of module."""
    return key in _properties_of_modules()


@cache
def _properties_of_modules() -> frozenset[str]:
    kinds = (CONFIGURATION, *KINDS)
    names = {kind.name + _SUFFIXES[each] if each in _SUFFIXES else each for kind in kinds for each in kind.modules}
    members = (member for name in (FORM, COMMON_MODULE, *names) for member in platform.members(name))
    return frozenset(fold(word) for each in members if each.kind == "property" for word in (each.name, each.russian))


def as_form_data(value: Type) -> Type:
    """What a form makes of an attribute's type."""
    kind, suffix = split_type(value.name)
    name = _FORM_DATA.get(value.name) or (_FORM_DATA_BY_SUFFIX.get(suffix) if kind else None)
    return Type(name, value.subject, value) if name else value
