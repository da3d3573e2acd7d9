"""Checking an XDTO package."""

from pydantic import Field

from api.arguments import Limit, Offset, ProjectRead
from api.call import Call
from api.markdown import blocks, inline, page_note, table
from api.tool import tool
from indexer.xdto.validation import validate_package


class ValidateXdtoPackage(ProjectRead):
    fqn: str = Field(description="The package, such as `XDTOPackage.Orders`.")
    limit: Limit = 100
    offset: Offset = 0


@tool()
def validate_xdto_package(arguments: ValidateXdtoPackage, call: Call) -> str:
    """Check an XDTO package for types that do not exist or are declared twice, and for missing imports.

    It also finds a property declared twice, a type that derives from itself, bounds in the wrong order, and a
    namespace that is empty, shared with another package or not the content's own. The types of the platform's own
    namespaces are not known, and the reply names those that it could not check.
    """
    verdict = validate_package(call.family(arguments), arguments.fqn)
    shown = verdict.problems[arguments.offset :][: arguments.limit]
    rows = [(each.message, each.location, verdict.path, each.line or None, each.code) for each in shown]
    title = f"XDTO package `{verdict.fqn.replace('`', '')}`"
    return blocks(
        f"**{title}: problems found**" if verdict.problems else f"**{title} is valid** — no problems reported.",
        table(("Description", "Location", "Module path", "Line", "Check code"), rows) if rows else None,
        page_note(len(shown), len(verdict.problems), arguments.offset) if verdict.problems else None,
        f"Not checked: the types of {inline(', '.join(verdict.unchecked))}." if verdict.unchecked else None,
    )
