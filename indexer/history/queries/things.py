"""The history of one object, member, module or method."""

from typing import NamedTuple

from indexer.errors import NotFoundError
from indexer.history.queries.code_steps import CodeSteps
from indexer.history.queries.lineage import Name, Step, follow
from indexer.history.queries.object_steps import object_steps
from indexer.history.queries.pieces import Pieces
from indexer.history.queries.timeline import Timeline
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.kinds import CONFIGURATION
from indexer.names import did_you_mean, name_key
from indexer.navigation import modules, objects
from store import history


class History(NamedTuple):
    name: Name  # as it is declared
    steps: list[Step]  # newest first


def history_of_object(timeline: Timeline, written: str) -> History:
    fqn = ".".join(kind if kind == CONFIGURATION.name else f"{kind}.{name}" for kind, name in parse_fqn(written))
    steps = follow(timeline, Name(fqn), lambda name: object_steps(timeline, name))
    if not steps:  # it has never existed, or its commits are not indexed
        fqn = objects.load_object(timeline.view, written).fqn
    return _history(Name(fqn), steps)


def history_of_code(timeline: Timeline, written_path: str, written_method: str | None) -> History:
    method = (written_method or "").strip().removesuffix("()")
    name = Name(modules.source_path(timeline.view, written_path), method)
    code = CodeSteps(timeline, Pieces(timeline.connection))
    steps = follow(timeline, name, code.of_method if method else code.of_module)
    if not steps:
        _require_code(timeline, written_path, name)
    return _history(name, steps)


def _history(asked: Name, steps: list[Step]) -> History:
    return History(next((step.name for step in steps if step.name.key == asked.key), asked), steps)


def _require_code(timeline: Timeline, written_path: str, name: Name) -> None:
    changes = timeline.changes_of_module(name_key(name.path))
    if changes and not changes[0].after.exists:
        pieces = {each.piece_id for each in timeline.piece_changes(changes[0].ids)}
        near = did_you_mean(name.method, [row.name for row in history.piece_methods(timeline.connection, pieces)])
        raise NotFoundError(
            f"Method '{name.method}' not found in any revision of {changes[0].row.source_path}, which is gone.{near} "
            "Leave out methodName for the history of the module."
        )
    module = modules.find_module(timeline.view, written_path)
    if name.method:
        modules.find_methods(timeline.view, module, name.method)
