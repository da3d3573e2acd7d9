"""What the tools of history share: opening a timeline, and naming a revision."""

from api.arguments import ProjectRead
from api.call import Call
from api.markdown import inline
from indexer.cutting import clipped
from indexer.history.moments import local_time
from indexer.history.naming import WORKING_TREE
from indexer.history.queries.timeline import EVENT_PREFIX, Entry, Timeline

_LONGEST_SUBJECT = 120


def open_timeline(call: Call, arguments: ProjectRead) -> Timeline:
    """With uncommitted work where there can be any. A commit's tree is slow to make, and is not needed."""
    written = (arguments.revision or WORKING_TREE).strip().lower()
    return Timeline(call.chronicle(arguments, with_tree=written == WORKING_TREE or written.startswith(EVENT_PREFIX)))


def when(entry: Entry) -> str:
    return local_time(entry.at) if entry.at else ""


def subject_line(entry: Entry) -> str:
    line = entry.message.partition("\n")[0]
    return clipped(line, _LONGEST_SUBJECT)


def byline(entry: Entry) -> str:
    """As Markdown."""
    if not entry.name:
        return "Uncommitted work"
    return inline(f"{entry.name}, {when(entry)}, {entry.author}{' (merge)' if entry.is_merge else ''}")
