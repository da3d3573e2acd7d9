"""What stands on disk: a project's files and their stamps."""

import os
import sys
import time
from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from indexer.metadata.layout import may_hold_sources, place_of
from indexer.metadata.places import Layout
from indexer.names import name_key

# A file may change again without a new time while the clock of its file system stands still, for 2 s on FAT.
_CLOCK_GRAIN_NS = 2_000_000_000
_LONGEST_PATH_BYTES = 2000  # PostgreSQL cannot index much more
_JUNCTION = 0xA0000003  # its reparse tag

Cover = Callable[[str], None]  # is told of each folder before it is listed


class Seen(NamedTuple):
    size: int
    stamp: str


@dataclass
class Scan:
    files: dict[str, Seen] = field(default_factory=dict)  # by path from the project's root, with "/"
    scopes: set[str] | None = None  # every path at or under which the scan looked; None for the whole project
    unreadable: dict[str, str] = field(default_factory=dict)  # files and folders, with the reason
    skipped: dict[str, str] = field(default_factory=dict)  # likewise, for what is never read


def system_path(root: Path) -> str:
    """The root as a prefix for relative paths. Windows needs its extended form beyond 260 characters."""
    text = str(root)
    if sys.platform == "win32" and not text.startswith("\\\\?\\"):
        text = "\\\\?\\UNC" + text[1:] if text.startswith("\\\\") else "\\\\?\\" + text
    return text.rstrip(os.sep) + os.sep


def under(root: str, path: str) -> str:
    """A project's path for the system. `root` comes from `system_path`."""
    return root + path.replace("/", os.sep)


def is_link(entry: os.DirEntry[str]) -> bool:
    """Windows' junctions are links too, though Python takes them for plain folders."""
    if sys.platform == "win32" and entry.stat(follow_symlinks=False).st_reparse_tag == _JUNCTION:
        return True
    return entry.is_symlink()


def is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False) and not is_link(entry)


def stamp_of(status: os.stat_result) -> str:
    # On Windows ctime is the time of creation, which a directory's listing and a handle may report differently.
    return f"{status.st_size}:{status.st_mtime_ns}:{0 if sys.platform == 'win32' else status.st_ctime_ns}"


def is_settled(status: os.stat_result) -> bool:
    """Whether any later change is sure to give the file another stamp."""
    now = time.time_ns()
    return all(abs(now - moment) > _CLOCK_GRAIN_NS for moment in (status.st_mtime_ns, status.st_ctime_ns))


def scan(
    root: Path,
    layout: Layout,
    scopes: Collection[str] | None,
    cover: Cover = lambda folder: None,
    placed: Container[str] = (),
) -> Scan:
    """The project's files at or under the given paths, or all of them. Links are not followed.

    `placed` are paths that are known to be part of a project, which spares a quarter of the time.
    """
    scanner = _Scanner(system_path(root), layout, cover, placed)
    if scopes is None or not all(map(_storable_folder, scopes)):
        scanner.visit_folder("")
        return scanner.found
    scanner.found.scopes = set()
    for scope in _outermost({_storable_folder(scope) for scope in scopes}):
        scanner.found.scopes.add(scope)
        if located := scanner.locate(scope):
            scanner.found.scopes.add(located[0])
            scanner.visit(*located)
    return scanner.found


def is_within(path: str, scopes: Collection[str]) -> bool:
    return "" in scopes or path in scopes or any(parent in scopes for parent in _parents(path))


def _outermost(scopes: set[str]) -> list[str]:
    return [scope for scope in scopes if not any(parent in scopes for parent in _parents(scope))]


def _parents(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _storable_folder(path: str) -> str:
    """The path itself, or else the nearest folder above it that the database can name."""
    return next(filter(is_storable, (path, *_parents(path))), "")


def is_storable(path: str) -> bool:
    try:
        return len(path.encode("utf-8")) <= _LONGEST_PATH_BYTES
    except UnicodeEncodeError:
        return False


def _is_folder_so_spelled(path: str) -> bool:
    """False also where only a listing can tell."""
    if not os.path.isdir(path) or os.path.islink(path):
        return False
    if sys.platform == "win32":  # there it gives the case on disk, spells out short names and follows junctions
        try:
            return os.path.realpath(path, strict=True) == path  # otherwise it echoes what it cannot look up
        except OSError:
            return False
    parent, name = os.path.split(path)
    in_ascii_alone = os.fsdecode(os.fsencode(name).swapcase())
    others = {name.swapcase(), in_ascii_alone, normalize("NFC", name), normalize("NFD", name)} - {name}
    return not any(os.path.lexists(os.path.join(parent, other)) for other in others)


class _Scanner:
    def __init__(self, root: str, layout: Layout, cover: Cover, placed: Container[str]) -> None:
        self._placed = placed
        self._root = root
        self._cover = cover
        self._layout: Layout = layout
        self._listings: dict[str, dict[str, os.DirEntry[str]]] = {}
        self._folders: dict[str, str] = {}
        self.found = Scan()

    def locate(self, path: str) -> tuple[str, os.DirEntry[str]] | None:
        """A path as its folders list it. On a case-blind disk, an old spelling would still open after a rename."""
        folder, _, name = path.rpartition("/")
        if folder and not (folder := self._locate_folder(folder)):
            return None
        if folder not in self._listings:
            self._listings[folder] = {entry.name: entry for entry in self._list(folder)}
        listing = self._listings[folder]
        prefix = folder and folder + "/"
        entry = listing.get(name)
        if entry is None and os.path.lexists(written := under(self._root, prefix + name)):
            # realpath spells out Windows' short names.
            keys = {name_key(name), name_key(os.path.basename(os.path.realpath(written)))}
            entry = next((other for other in listing.values() if name_key(other.name) in keys), None)
        return None if entry is None else (prefix + entry.name, entry)

    def _locate_folder(self, path: str) -> str:
        """Empty unless it may hold sources."""
        if path not in self._folders:
            self._folders[path] = self._find_folder(path)
        return self._folders[path]

    def _find_folder(self, path: str) -> str:
        """Its parent may have thousands of entries, so listing that comes last."""
        parent, _, name = path.rpartition("/")
        if parent and not (parent := self._locate_folder(parent)):
            return ""
        self._cover(under(self._root, parent))
        found = f"{parent}/{name}" if parent else name
        if not _is_folder_so_spelled(under(self._root, found)):
            listed = self.locate(found)
            found = listed[0] if listed and is_folder(listed[1]) else ""
        return found if found and self._may_hold_sources(found) else ""

    def visit_folder(self, folder: str) -> None:
        prefix = folder and folder + "/"
        for entry in self._list(folder):
            self.visit(prefix + entry.name, entry)

    def visit(self, path: str, entry: os.DirEntry[str]) -> None:
        try:
            if is_link(entry) or not is_storable(path):
                self._skip(path, entry)
            elif entry.is_dir(follow_symlinks=False):
                if self._may_hold_sources(path):
                    self.visit_folder(path)
            elif entry.is_file(follow_symlinks=False) and (path in self._placed or place_of(self._layout, path)):
                status = entry.stat(follow_symlinks=False)
                self.found.files[path] = Seen(status.st_size, stamp_of(status))
        except FileNotFoundError:
            pass
        except OSError as error:
            self.found.unreadable[path] = error.strerror or str(error)

    def _skip(self, path: str, entry: os.DirEntry[str]) -> None:
        if self._may_hold_sources(path) if os.path.isdir(entry) else place_of(self._layout, path):
            reason = "a link, which is not followed" if is_link(entry) else "its name is too long or not Unicode"
            self.found.skipped[path.encode("utf-8", "backslashreplace").decode("utf-8")] = reason

    def _may_hold_sources(self, folder: str) -> bool:
        # Any folder may be an external object's, but one with a configuration's descriptor is a project of its own.
        is_top = self._layout == "designer-external" and "/" not in folder
        is_project = is_top and os.path.exists(under(self._root, f"{folder}/Configuration.xml"))
        return not is_project and may_hold_sources(self._layout, folder)

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        self._cover(path := under(self._root, folder))
        try:
            with os.scandir(path) as entries:
                return list(entries)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.found.unreadable[folder] = error.strerror or str(error)
            return []
