"""Every coming and going of a piece, in arrays, so that a search of history is arithmetic. It follows the tables."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from indexer.history.queries.timeline import UNCOMMITTED, Timeline
from indexer.search.sorted_sets import EMPTY, Integers, run_starts
from store import history, revisions, text_index

_REVISIONS_AT_A_TIME = 1000


class Rows(NamedTuple):
    """A row for each piece that a module gained or lost against one parent, in order of address."""

    address: Integers  # of the piece's first line in the text index
    lines: Integers
    method_start: Integers  # these two are addresses too. Lines outside them belong to no method
    method_end: Integers
    method: Integers  # its number among the ledger's names
    piece: Integers
    edit: Integers  # its number among the ledger's edits
    parent: Integers  # from 0
    delta: Integers


class Edits(NamedTuple):
    """A row for each module in each revision that changed it."""

    revision: Integers
    path: Integers  # its number among the ledger's paths
    parents: Integers  # how many the revision has


@dataclass(frozen=True)
class Ledger:
    """A value that never changes, so threads share it freely."""

    rows: Rows = field(default_factory=lambda: Rows._make([EMPTY] * len(Rows._fields)))
    edits: Edits = field(default_factory=lambda: Edits(EMPTY, EMPTY, EMPTY))
    paths: dict[str, int] = field(default_factory=dict)  # numbered in order
    names: dict[str, int] = field(default_factory=lambda: {"": 0})  # folded
    revisions: frozenset[int] = frozenset()

    @cached_property
    def pieces(self) -> tuple[Rows, Integers, Integers]:
        """A row of each piece, with where its rows begin and how many they are."""
        first = run_starts(self.rows.address)
        return Rows._make(column[first] for column in self.rows), first, np.diff(first, append=len(self.rows.address))

    @cached_property
    def path_list(self) -> list[str]:
        return list(self.paths)

    @cached_property
    def name_list(self) -> list[str]:
        return list(self.names)

    def adding(self, timeline: Timeline, modules: Sequence[tuple[int, int, str, str, int]]) -> "Ledger":
        """`modules` are as (change, revision, source key, source path, number of parents)."""
        paths, names = dict(self.paths), dict(self.names)
        numbers: dict[tuple[int, str], int] = {}
        edits: list[tuple[int, ...]] = []
        edit_of = {}
        for change_id, revision_id, source_key, path, parents in modules:
            if (revision_id, source_key) not in numbers:
                numbers[revision_id, source_key] = len(self.edits.revision) + len(edits)
                edits.append((revision_id, paths.setdefault(path, len(paths)), parents))
            edit_of[change_id] = numbers[revision_id, source_key]
        moved = timeline.piece_changes(edit_of)
        pieces = _describe(timeline, {each.piece_id for each in moved}, names)
        rows = [(*pieces[piece], piece, edit_of[change], parent - 1, delta) for change, parent, piece, delta in moved]
        joined = _joined(self.rows, rows)
        order = np.argsort(joined[0], kind="stable")
        ordered = Rows._make(column[order] for column in joined)
        return Ledger(ordered, Edits._make(_joined(self.edits, edits)), paths, names, self.revisions)


def uncommitted_ledger(timeline: Timeline) -> Ledger:
    rows = [row for row in timeline.uncommitted if row.role == "module"]
    modules = [(row.id, UNCOMMITTED, row.source_key, row.source_path, 1) for row in rows]
    return Ledger().adding(timeline, modules) if modules else Ledger()


class Ledgers:
    """One for each project."""

    def __init__(self) -> None:
        self._ledgers: dict[int, tuple[int, Ledger]] = {}
        self._lock = threading.Lock()

    def of(self, timeline: Timeline) -> tuple[Ledger, set[int]]:
        """A ledger, and those of its revisions that the timeline has. It may hold others, and newer ones."""
        connection, project_id = timeline.connection, timeline.view.project_id
        incomplete = revisions.incomplete_revisions(connection, project_id)
        wanted = set(timeline.chronicle.ancestry.order)
        wanted.difference_update(key for key, missing in incomplete.items() if missing is None)
        first_batch, _ = text_index.batch_range(connection)  # a rebuild gives every piece another address
        made_for, ledger = self._ledgers.get(project_id, (None, Ledger()))
        if made_for == first_batch and wanted <= ledger.revisions:
            return ledger, wanted
        with self._lock:
            made_for, ledger = self._ledgers.get(project_id, (None, Ledger()))
            ledger = ledger if made_for == first_batch else Ledger()
            new = sorted(wanted - ledger.revisions)
            for first in range(0, len(new), _REVISIONS_AT_A_TIME):
                modules = history.module_changes(connection, new[first : first + _REVISIONS_AT_A_TIME])
                ledger = ledger.adding(timeline, modules)
            ledger = replace(ledger, revisions=ledger.revisions | wanted)
            self._ledgers[project_id] = first_batch, ledger
        return ledger, wanted


def _describe(timeline: Timeline, piece_ids: set[int], names: dict[str, int]) -> dict[int, tuple[int, ...]]:
    """The first five columns for each piece. New names are numbered on the way."""
    methods = {row.piece_id: row for row in reversed(history.piece_methods(timeline.connection, piece_ids))}
    described: dict[int, tuple[int, ...]] = {}
    for piece_id, address, lines in history.piece_extents(timeline.connection, piece_ids):
        if method := methods.get(piece_id):
            number = names.setdefault(method.name_key, len(names))
            described[piece_id] = address, lines, address + method.first_line - 1, address + method.last_line, number
        else:
            described[piece_id] = address, lines, address, address, 0
    return described


def _joined(columns: Sequence[Integers], rows: Iterable[tuple[int, ...]]) -> list[Integers]:
    added = np.array(list(rows), dtype=np.int64).reshape(-1, len(columns))
    return [np.concatenate([column, added[:, at]]) for at, column in enumerate(columns)]
