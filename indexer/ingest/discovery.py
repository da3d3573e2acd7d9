"""Finding the projects under a path."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from indexer.decoding import decode
from indexer.ingest.disk import is_folder, system_path, under
from indexer.ingest.repository_settings import SETTINGS_FILE, RepositorySettings, read_repository_settings
from indexer.metadata.layout import may_hold_sources
from indexer.metadata.manifest import Manifest, recognise
from indexer.metadata.places import Layout

DEPTH = 8
LOOKED_FOR = (
    "an EDT project (.project with DT-INF/PROJECT.PMF and src/), a Designer dump (Configuration.xml), or a dump of "
    f"external data processors and reports (Name.xml), up to {DEPTH} folders deep"
)

_SKIPPED = frozenset({"node_modules", "__pycache__", "site-packages", "$RECYCLE.BIN"})
_LARGEST_MANIFEST_BYTES = 16 << 20


class Found(NamedTuple):
    root: Path
    manifest: Manifest


def find_projects(path: Path, depth: int = DEPTH) -> list[Found]:
    """The projects at or under a real path, or else the one among whose sources it lies."""
    found = list(_search(path, depth, [])) if path.is_dir() else []
    if found:
        return found
    for parent in path.parents:
        manifest = read_manifest(parent)
        folder = (path if path.is_dir() else path.parent).relative_to(parent).as_posix()
        if manifest is not None and (folder == "." or may_hold_sources(manifest.layout, folder)):
            return [Found(parent, manifest)]
    return []


def would_be_found(path: Path, folder: Path) -> bool:
    """Whether a search of a path would reach a project made in a folder under it."""
    parts, rules = folder.relative_to(path).parts, []
    for depth, name in enumerate(parts):
        parent = path.joinpath(*parts[:depth])
        entries = _entries(parent)
        rules.append(read_repository_settings(parent))
        is_excluded = any(rule.excludes(parent / name) for rule in rules)
        if name.startswith(".") or name in _SKIPPED or is_excluded:
            return False
        if _is_sources(_recognise(parent, entries), name, entries):
            return False
    return len(parts) <= DEPTH


def is_among_sources(root: Path, layout: Layout, folder: Path) -> bool:
    if not folder.is_relative_to(root):
        return False
    inside = folder.relative_to(root).as_posix()
    if layout == "designer-external":
        descriptor = under(system_path(root), f"{inside.partition('/')[0]}.xml")
        return os.path.isfile(descriptor)  # any other folder may be anything
    return may_hold_sources(layout, inside)


def read_manifest(folder: Path) -> Manifest | None:
    return _recognise(folder, _entries(folder))


def _search(folder: Path, depth: int, rules: list[RepositorySettings]) -> Iterator[Found]:
    entries = _entries(folder)
    if SETTINGS_FILE in entries:
        rules = [*rules, read_repository_settings(folder)]
    manifest = _recognise(folder, entries)
    if manifest is not None:
        yield Found(folder, manifest)
    for name, entry in sorted(entries.items()) if depth else ():
        if name.startswith(".") or name in _SKIPPED or not is_folder(entry):
            continue
        if not _is_sources(manifest, name, entries) and not any(rule.excludes(folder / name) for rule in rules):
            yield from _search(folder / name, depth - 1, rules)


def _is_sources(manifest: Manifest | None, name: str, entries: dict[str, os.DirEntry[str]]) -> bool:
    if manifest is None:
        return False
    if manifest.layout == "designer-external":
        return f"{name}.xml" in entries
    return may_hold_sources(manifest.layout, name)


def _recognise(folder: Path, entries: dict[str, os.DirEntry[str]]) -> Manifest | None:
    try:
        str(folder).encode("utf-8")
    except UnicodeEncodeError:
        return None
    return recognise(entries.keys(), partial(_read_text, system_path(folder)), folder.name)


def _entries(folder: Path) -> dict[str, os.DirEntry[str]]:
    try:
        with os.scandir(system_path(folder)) as entries:
            return {entry.name: entry for entry in entries}
    except OSError:
        return {}


def _read_text(root: str, path: str) -> str | None:
    file = under(root, path)
    try:
        if not os.path.isfile(file) or os.path.getsize(file) > _LARGEST_MANIFEST_BYTES:
            return None
        decoded = decode(Path(file).read_bytes())
    except OSError:
        return None
    return None if decoded is None else decoded.text
