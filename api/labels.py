"""What the tools for tags and groups share."""

from collections.abc import Mapping

from pydantic.alias_generators import to_camel

from api.arguments import Arguments
from api.markdown import blocks, page_note, table
from indexer.errors import RequestError
from indexer.labels.object_names import absent
from indexer.view import View


def check_action(arguments: Arguments, action: str, takes: Mapping[str, tuple[str, ...]]) -> None:
    """`takes` has each action's optional fields. Ignoring `objects` on a delete would delete more than was meant."""
    given = {name for names in takes.values() for name in names if getattr(arguments, name) not in (None, [])}
    for name in sorted(given - set(takes[action])):
        if getattr(arguments, name) != "":
            fitting = " or ".join(other for other, names in takes.items() if name in names)
            raise RequestError(f"action={action} takes no {to_camel(name)}. Drop it, or pass action={fitting}.")
    if takes[action] and action != "create" and given.isdisjoint(takes[action]):
        raise RequestError(f"action={action} needs {' or '.join(map(to_camel, takes[action]))}.")


def object_table(view: View, fqns: list[str], limit: int, offset: int) -> str:
    page = fqns[offset : offset + limit]
    gone = absent(view, page)
    rows = [(number, f"{fqn} (not found)" if fqn in gone else fqn) for number, fqn in enumerate(page, offset + 1)]
    return blocks(table(("#", "Object FQN"), rows) if rows else None, page_note(len(page), len(fqns), offset))
