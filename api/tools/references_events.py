"""The tool that tells what runs when an object changes."""

from pydantic import Field

from api.arguments import Limit, Offset, ProjectRead
from api.call import Call
from api.markdown import blocks, counted, inline, page_note, table
from api.tool import tool
from api.tools.references import ObjectFqn
from indexer.references.events import Action, Step, object_events


class GetObjectEvents(ProjectRead):
    object_fqn: ObjectFqn
    action: Action = Field("all", description="What is done to the object. `all` also lists its manager's events.")
    limit: Limit = 200
    offset: Offset = 0


@tool()
def get_object_events(arguments: GetObjectEvents, call: Call) -> str:
    """List in order what runs when an object is written, posted or deleted: handlers, extensions, subscriptions.

    For each event the object's own handler comes first, amid the extensions' interceptors, and then the subscriptions,
    also those that reach it through a defined type or a whole kind. `&Around` runs in place of the method below it,
    and `&ChangeAndValidate` in place of its text. FillCheckProcessing runs for a write from a form, and OnSetNewCode
    and OnSetNewNumber for an object that has none yet. Forms' own handlers are not listed.

    Subscriptions are in the configuration's order, which the platform does not promise to keep. The order among
    extensions is set in the infobase, and the sources do not tell it.
    """
    fqn, steps, registers, unreadable = object_events(call.family(arguments), arguments.object_fqn, arguments.action)
    page = steps[arguments.offset : arguments.offset + arguments.limit]
    rows = [
        (number, step.event, _runs_as(step), step.project, step.module, step.method, step.line or "not found")
        for number, step in enumerate(page, arguments.offset + 1)
    ]
    return blocks(
        f"# Events of {inline(fqn)}" + ("" if arguments.action == "all" else f": {arguments.action}"),
        f"**Total:** {counted(len(steps), 'method')}",
        table(("#", "Event", "Runs as", "Project", "Module", "Method", "Line"), rows) if page else None,
        page_note(len(page), len(steps), arguments.offset),
        f"Its record sets have events of their own: {inline(', '.join(registers))}." if registers else None,
        f"**Not searched:** the code of {inline(', '.join(unreadable))} cannot be read." if unreadable else None,
    )


def _runs_as(step: Step) -> str:
    through = f" (through {step.source})" if step.source else ""
    subscription = f"subscription {step.subscription}{through}"
    if step.how in ("handler", "subscription"):
        return subscription if step.subscription else step.how
    return f"&{step.how} of {subscription}" if step.subscription else f"&{step.how}"
