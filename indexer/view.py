"""What a read stands on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from indexer.metadata.manifest import Manifest
from store.database import Connection
from store.trees import Tree

Cache = TypeVar("Cache")


class Caches:
    """A server's caches, one of each class. Each must follow the log's position by itself."""

    def __init__(self) -> None:
        self._made: dict[Callable[[], Any], Any] = {}
        self._lock = threading.Lock()

    def get(self, kind: Callable[[], Cache]) -> Cache:
        with self._lock:
            if kind not in self._made:
                self._made[kind] = kind()
            return cast("Cache", self._made[kind])


@dataclass(frozen=True)
class View:
    """One tree of one project, in a transaction that sees one moment."""

    name: str
    project_id: int
    root: Path  # for messages: no read looks at the disk
    manifest: Manifest
    connection: Connection
    tree: Tree
    caches: Caches
    notes: list[str] = field(default_factory=list)  # what the reply must add, such as the age of a scan
