"""The paths that a user asks to serve."""

from collections.abc import Iterable
from pathlib import Path

from indexer.errors import NotFoundError
from indexer.ingest.discovery import LOOKED_FOR, Found, find_projects


def projects_under(paths: Iterable[Path]) -> dict[Path, list[Found]]:
    """The projects of each real path. One with none is an error."""
    found = {}
    for path in (path.resolve() for path in paths):
        if not path.exists():
            raise NotFoundError(f"There is no folder {path}. Pass the folder that holds the configuration's sources.")
        found[path] = find_projects(path)
        if not found[path]:
            raise NotFoundError(f"No 1C project in {path}. Looked for {LOOKED_FOR}. Pass the folder that holds one.")
    return found
