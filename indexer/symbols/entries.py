"""The methods and objects of some files, as the search sees them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.metadata.kinds import find_kind, find_member_kind
from indexer.standing import Standing, standing_of
from store import symbol_search
from store.database import Connection
from store.symbol_search import FileKey, SearchedModule

# How likely a thing is to be what somebody looks for.
_BY_STANDING: dict[Standing, float] = {
    "public": 1.0,
    "exported": 0.8,
    "internal": 0.65,
    "private": 0.55,
    "deprecated": 0.8,  # it is put last in any case
}
_BY_MODULE = {"Module": 1.0, "ManagerModule": 0.9, "FormModule": 0.8, "CommandModule": 0.8}
_OTHER_MODULE = 0.85
_HANDLER = re.compile("(?:При|Перед|После|On|Before|After)[А-ЯЁA-Z]")  # it is called for us, and not by us
_OF_HANDLER = 0.75
_TOP_OBJECT, _MEMBER, _DECORATION, _ADOPTED = 0.8, 0.55, 0.6, 0.9
_DECORATIONS = frozenset({"CommonPicture", "StyleItem", "PaletteColor"})
_DELETED = ("Удалить", "Delete", "DELETE", "Obsolete")  # the prefix of an object that waits for removal


class Entry(NamedTuple):
    file: int
    kind: str  # Procedure, Function, or a kind of metadata
    name: str
    holder: str  # the full name of a method's object or of a member's parent
    place: str  # a method's module, or an object's full name
    line: int | None  # None for an object
    parameters: str
    description: str  # a method's comment, or an object's synonyms and comment
    standing: Standing | None
    weight: float


def read_entries(connection: Connection, files: Sequence[FileKey], first: int) -> list[Entry]:
    """The files are numbered from `first`."""
    return [*_methods(connection, files, first), *_objects(connection, files, first)]


def _methods(connection: Connection, files: Sequence[FileKey], first: int) -> Iterator[Entry]:
    modules = symbol_search.searched_modules(connection, files)
    for file, kind, name, exported, line, parameters, summary in symbol_search.searched_methods(connection, files):
        module = modules[file]
        standing = standing_of(exported, _regions(module, line), summary)
        weight = _BY_STANDING[standing] * _BY_MODULE.get(module.module_type, _OTHER_MODULE)
        if _HANDLER.match(name):
            weight *= _OF_HANDLER
        yield Entry(first + file, kind, name, module.owner, module.path, line, parameters, summary, standing, weight)


def _regions(module: SearchedModule, line: int) -> list[str]:
    return [name for name, first, last, _ in module.regions if first <= line <= last]


def _objects(connection: Connection, files: Sequence[FileKey], first: int) -> Iterator[Entry]:
    for file, kind, name, full_name, synonym, comment, adopted in symbol_search.searched_objects(connection, files):
        holder = ".".join(full_name.split(".")[:-2])
        weight = _MEMBER if holder else _DECORATION if kind in _DECORATIONS else _TOP_OBJECT
        texts = dict.fromkeys(filter(None, [*(text for _, text in sorted(synonym.items())), comment]))
        is_deleted = name.startswith(_DELETED) and kind not in ("Command", "CommonCommand", "CommonPicture")
        standing: Standing | None = "deprecated" if is_deleted else None
        weight *= _ADOPTED if adopted else 1
        yield Entry(first + file, kind, name, holder, full_name, None, "", "; ".join(texts), standing, weight)


def context_of(entry: Entry) -> str:
    """The words around a name: those of its holders' names, and an object's kind in both languages."""
    names = " ".join(entry.holder.split(".")[1::2])
    kind = entry.line is None and (find_kind(entry.kind) or find_member_kind(entry.kind))
    return f"{names} {kind.name} {kind.russian}" if kind else names
