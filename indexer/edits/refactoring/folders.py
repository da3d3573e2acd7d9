"""The files of an object or a member, and where they lie under another name."""

import os
from pathlib import Path

from indexer.edits.draft import Draft
from indexer.edits.refactoring.subjects import Subject
from indexer.ingest.disk import system_path
from indexer.metadata.layout import place_of
from indexer.names import name_key
from indexer.view import View
from store.trees import TreeFile

# How many folders stand before that of a kind. An external object of Designer has none, not even that.
_LEADING_FOLDERS = {"edt": 1, "designer": 0, "designer-external": -1}


def own_files(draft: Draft, view: View, subject: Subject) -> list[str]:
    """With those in its folder that are no sources, such as notes: the folder goes as a whole."""
    paths = [file.path for file in indexed_files(subject)]
    at = _position(view, subject)
    for folder in {"/".join(parts[: at + 1]) for path in paths if len(parts := path.split("/")) > at + 1}:
        top = system_path(view.root / folder)
        for current, _, names in os.walk(top):
            found = (f"{folder}/{Path(current, name).relative_to(top).as_posix()}" for name in names)
            paths += [path for path in found if place_of(view.manifest.layout, path) is None]
    return sorted(path for path in paths if draft.read(view, path) is not None)


def indexed_files(subject: Subject) -> list[TreeFile]:
    """An external object's file may have any name, so the top-level one is not compared."""
    below = name_key(subject.fqn).split(".")[2:]
    return [file for file in subject.located.files if name_key(file.owner).split(".")[2:][: len(below)] == below]


def renamed_path(view: View, subject: Subject, path: str, name: str) -> str:
    parts, at = path.split("/"), _position(view, subject)
    is_descriptor = len(parts) == at + 2 and parts[-1].lower().endswith(".mdo")
    for index in (at, at + 1) if is_descriptor else (at,):
        stem, suffix = os.path.splitext(parts[index]) if index == len(parts) - 1 else (parts[index], "")
        if name_key(stem) == name_key(subject.name) or (index == at and view.manifest.layout == "designer-external"):
            parts[index] = name + suffix
    return "/".join(parts)


def _position(view: View, subject: Subject) -> int:
    """Of its name among the parts of a path."""
    return _LEADING_FOLDERS[view.manifest.layout] + subject.fqn.count(".")
