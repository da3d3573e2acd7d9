"""A repository's refs and names, remembered until the watcher hears of a change in .git."""

import os
from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from indexer.git.command import run_git
from indexer.git.objects import look_up

Answer = TypeVar("Answer")

_REF_FORMAT = "--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)"
_MOST_REMEMBERED = 1000


class Refs(NamedTuple):
    commits: dict[str, str]  # by full name, HEAD included
    cut: frozenset[str]  # the commits whose parents a shallow clone lacks


class Repository:
    def __init__(self, top: Path, is_watched: Callable[[], bool]) -> None:
        self.top = top
        self.is_watched = is_watched
        self._answers: dict[Hashable, Any] = {}

    def hear(self, path: str | None) -> bool:
        """Take note of a change under .git, and say whether it may have moved a ref."""
        if path is not None and (path.startswith("index") or path.endswith(".lock")):
            return False
        self._answers = {}  # new objects too outdate answers: a partial clone gains them while no ref moves
        return path is None or not path.startswith("objects/")

    def remembered(self, key: Hashable, ask: Callable[[], Answer]) -> Answer:
        """An answer that only a change in .git can outdate."""
        answers = self._answers  # one that is outdated while it is asked for lands in a dictionary that nobody reads
        if not self.is_watched():
            return ask()
        if len(answers) > _MOST_REMEMBERED:
            answers = self._answers = {}
        if key not in answers:
            answers[key] = ask()
        return cast("Answer", answers[key])

    def refs(self) -> Refs:
        return self.remembered("refs", self._read_refs)

    def _read_refs(self) -> Refs:
        commits = {}
        listed = run_git(self.top, "for-each-ref", _REF_FORMAT, "refs/heads", "refs/tags", "refs/remotes")
        for line in listed.decode("utf-8", "replace").split("\n")[:-1]:
            name, *_, kind, target = line.rstrip(" ").split(" ")
            if kind == "commit":
                commits[name] = target
        [head] = look_up(self.top, ["HEAD"])
        if head.type == "commit":
            commits["HEAD"] = head.id
        try:
            cut = self._shallow_file.read_text(encoding="ascii").split()
        except FileNotFoundError:
            cut = []
        return Refs(commits, frozenset(cut))

    @cached_property
    def _shallow_file(self) -> Path:
        return self.top / os.fsdecode(run_git(self.top, "rev-parse", "--git-path", "shallow").strip())
