"""The places outside the sources that a caller may have the platform write to."""

import os
import shutil
from pathlib import Path

from indexer.boundaries import require_no_limit
from indexer.errors import RequestError
from indexer.ingest.discovery import is_among_sources
from indexer.projects import Projects
from indexer.remotes.marking import require_not_followed


def output_path(projects: Projects, parameter: str, written: str, *, is_file: bool = False) -> Path:
    require_no_limit("name a path for the platform")
    shown = f"{parameter} '{written}'"
    if written.replace("\\", "/").startswith("//"):  # Windows would offer that host the user's login
        raise RequestError(f"{shown} is a network path. Pass a path on a drive of this machine.")
    # On Windows, os.path.isabs also passes a path with no drive, such as \??\UNC\host.
    if not (path := Path(os.path.expanduser(written))).is_absolute() or not written.isprintable() or '"' in written:
        raise RequestError(f"{shown} is no absolute path on the server's machine. Pass the whole path, without quotes.")
    real = Path(os.path.realpath(path))
    folder = real.parent if is_file else real
    if ".git" in (part.lower().rstrip(". ") for part in real.parts):
        raise RequestError(f"{shown} is inside .git. Pass a path elsewhere.")
    for live in (project.live for project in projects.all()):
        if folder != live.root and is_among_sources(live.root, live.manifest.layout, folder):
            raise RequestError(f"{shown} is among the sources of {live.manifest.name}. Pass a path beside them.")
    require_not_followed(folder, f"The folder of {shown}")
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise RequestError(f"{folder} exists and is not a directory. Pass another {parameter}.")
    return real


def deliver(made: Path, target: Path) -> None:
    """The target gets the whole file, or stays as it was."""
    partial = target.with_name(f".{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(made, partial)
        partial.replace(target)
    except OSError as error:
        if os.path.isfile(partial):
            partial.unlink()
        raise RequestError(f"Cannot write {target}: {error.strerror}. Close what holds it, or pass another.") from None
