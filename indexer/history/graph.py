"""Which revisions lie behind which. It is kept in memory and follows the table."""

import threading
from functools import cached_property, lru_cache

from store import revisions
from store.database import Connection


class Ancestry:
    """One revision and all behind it."""

    def __init__(self, order: list[int], parents: dict[int, list[int]], cut: list[int]) -> None:
        self.order = order  # newest first, and a revision always before its parents
        self.parents = parents  # it may know more revisions than these
        self.cut = cut  # those whose parents a shallow clone lacks

    @cached_property
    def position(self) -> dict[int, int]:
        """Each revision's place in `order`."""
        return {revision_id: at for at, revision_id in enumerate(self.order)}

    def __contains__(self, revision_id: int) -> bool:
        return revision_id in self.position


class _Graph:
    def __init__(self) -> None:
        self.parents: dict[int, list[int]] = {}
        self.ranks: dict[int, int] = {}
        self.cut: set[int] = set()
        self.last = 0
        self.ancestry = lru_cache(8)(self._walk)

    def _walk(self, tip: int) -> Ancestry:
        seen, waiting = {tip}, [tip]
        while waiting:
            for parent in self.parents[waiting.pop()]:
                if parent not in seen:
                    seen.add(parent)
                    waiting.append(parent)
        order = sorted(seen, key=lambda each: (self.ranks[each], each), reverse=True)
        return Ancestry(order, self.parents, sorted(self.cut & seen))


class Graphs:
    """Ids are never used twice, so rows that a rebuild dropped only stay unreached."""

    def __init__(self) -> None:
        self._graphs: dict[int, _Graph] = {}
        self._lock = threading.Lock()

    def ancestry(self, connection: Connection, project_id: int, tip: int) -> Ancestry:
        with self._lock:
            graph = self._graphs.setdefault(project_id, _Graph())
            if tip not in graph.parents:
                after = graph.last if tip > graph.last else 0  # a reader may be older than a rebuild that we followed
                for revision_id, parents, rank, is_cut in revisions.revision_links(connection, project_id, after):
                    graph.parents[revision_id], graph.ranks[revision_id] = parents, rank
                    graph.last = max(graph.last, revision_id)
                    if is_cut:
                        graph.cut.add(revision_id)
            return graph.ancestry(tip)

    def newest_first(self, connection: Connection, project_id: int, ids: list[int]) -> list[int]:
        if not ids:
            return []
        self.ancestry(connection, project_id, max(ids))
        ranks = self._graphs[project_id].ranks
        return sorted(ids, key=lambda each: (ranks.get(each, 0), each), reverse=True)

    def rank(self, project_id: int, revision_id: int) -> int:
        return self._graphs[project_id].ranks.get(revision_id, 0)
