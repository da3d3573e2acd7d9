"""Which change gave a module the text that it had at some revision."""

from indexer.history.chronicle import Version
from indexer.history.queries.timeline import UNCOMMITTED, Change, Timeline


class Sources:
    """For one path. A merge that takes one side's file has no change of its own, and does not say which side."""

    def __init__(self, timeline: Timeline, source_key: str) -> None:
        self._timeline = timeline
        self.changes = timeline.changes_of_module(source_key)
        self._by_result: dict[Version, list[Change]] = {}
        for change in self.changes:
            self._by_result.setdefault(change.after, []).append(change)
        self._latest: dict[int, Change] | None = None

    def of(self, text: Version, revision_id: int) -> Change | None:
        """None where that change is not indexed."""
        position = self._timeline.position
        candidates = [c for c in self._by_result.get(text, ()) if position(c.revision_id) >= position(revision_id)]
        if len(candidates) > 1 and (latest := self.latest(revision_id)) and latest.after == text:
            return latest
        return next(iter(candidates), None)

    def latest(self, revision_id: int) -> Change | None:
        """The last change behind a revision. Between equal texts it takes the first parent's, as git does."""
        if self._latest is None:
            self._latest = self._propagate()
        if revision_id == UNCOMMITTED and revision_id not in self._latest:
            revision_id = next(iter(self._timeline.parents(revision_id)), revision_id)
        return self._latest.get(revision_id)

    def _propagate(self) -> dict[int, Change]:
        timeline = self._timeline
        latest = {change.revision_id: change for change in self.changes}
        oldest = timeline.position(self.changes[-1].revision_id) if self.changes else 0
        for revision_id in reversed(timeline.chronicle.ancestry.order[: max(oldest, 0)]):
            if revision_id not in latest:
                found = None
                for parent in timeline.parents(revision_id):
                    other = latest.get(parent)
                    if found is None or (other and other.after != found.after and self._is_newer(other, found)):
                        found = other
                if found:
                    latest[revision_id] = found
        return latest

    def _is_newer(self, one: Change, other: Change) -> bool:
        return self._timeline.position(one.revision_id) < self._timeline.position(other.revision_id)
