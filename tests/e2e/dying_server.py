"""The real server with one more tool, whose edit kills the process after a chosen step of the pipeline."""

import psutil

from api.cli import main
from api.editing import Previewable, edit_tool
from indexer.edits import pipeline
from indexer.edits.draft import Draft
from indexer.edits.files import Folder
from indexer.edits.replay import Replay
from store import edits
from tests.unit.edits.disk import plan_many_files

STEPS = {
    "recorded": (edits, "add_edit"),
    "accepted": (Replay, "__init__"),
    "staged": (Folder, "stage"),
    "removed": (Folder, "remove"),
    "put": (Folder, "put"),
    "cleaned": (Replay, "clean_up"),
    "settled": (edits, "settle_edit"),
    "applied": (pipeline, "_apply"),
}


class DieAfter(Previewable):
    step: str
    times: int


@edit_tool()
def edit_and_die(arguments: DieAfter, draft: Draft) -> str:
    """Edit many files, and be killed on the way."""
    owner, name = STEPS[arguments.step]
    real, calls = getattr(owner, name), []

    def step(*given, **named):
        result = real(*given, **named)
        calls.append(name)
        if len(calls) == arguments.times:
            psutil.Process().kill()
        return result

    setattr(owner, name, step)
    plan_many_files(draft)
    return "Survived"


if __name__ == "__main__":
    main()
