"""What each revision did to a module or a method."""

from collections.abc import Iterator

from indexer.history.queries.lineage import Name, Step
from indexer.history.queries.moves import Moves
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.timeline import Timeline
from indexer.names import name_key
from store import history


class CodeSteps:
    def __init__(self, timeline: Timeline, pieces: Pieces) -> None:
        self._timeline = timeline
        self._pieces = pieces
        self._moves = Moves(timeline, pieces)

    def of_module(self, name: Name) -> Iterator[Step]:
        for change in self._timeline.changes_of_module(name_key(name.path)):
            step = Step(change.revision_id, Name(change.row.source_path), "changed", None, (change,))
            if not change.after.exists:
                target = self._moves.module(change, "after")
                other = target and Name(target.row.source_path)
                yield step._replace(action="left", other=other, files=()) if other else step._replace(action="removed")
            elif not change.is_new:
                is_everywhere = all(side.exists for side in change.before)
                yield step._replace(result=change.after, carried=None if is_everywhere else change.after)
            elif source := self._moves.module(change, "before"):
                files = (change._replace(before=(source.previous,)),)
                yield step._replace(action="arrived", other=Name(source.row.source_path), files=files)
            else:
                yield step._replace(action="added")

    def of_method(self, name: Name) -> Iterator[Step]:
        timeline, key = self._timeline, name_key(name.method)
        changes = timeline.changes_of_module(name_key(name.path))
        moved = timeline.piece_changes(each for change in changes for each in change.ids)
        rows = history.piece_methods(timeline.connection, {each.piece_id for each in moved}, key)
        named = {row.piece_id for row in rows}
        touched = {each.change_id for each in moved if each.piece_id in named}
        changes = [change for change in changes if not touched.isdisjoint(change.ids)]
        contents = {side.content_id for change in changes for side in change.sides if side.content_id}
        lists = history.piece_lists(timeline.connection, contents, named)
        self._pieces.fetch(named)
        for change in changes:
            now, *parents = (self._pieces.methods(lists.get(s.content_id or 0, ())).get(key) for s in change.sides)
            then = next(filter(None, parents), None)
            if now in parents or not (known := now or then):
                continue
            step = Step(change.revision_id, Name(change.row.source_path, known[0]), "changed")
            step = step._replace(lines=(then[1] if then else (), now[1] if now else ()), result=now)
            if now and then:
                yield step._replace(carried=None if all(parents) else now)
            elif found := self._moves.method(change, key, known[1], "before" if now else "after"):
                other = Name(found.change.row.source_path, found.row.name)
                text = self._pieces[found.row.piece_id].text_of(found.row)
                if now:
                    yield step._replace(action="arrived", other=other, lines=(text, known[1]))
                else:
                    yield step._replace(action="left", other=other, lines=(known[1], text))
            else:
                yield step._replace(action="added" if now else "removed")
