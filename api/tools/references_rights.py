"""The tool that tells who may do what with an object."""

from pydantic import Field

from api.arguments import Limit, Offset, ProjectRead
from api.call import Call
from api.markdown import blocks, counted, fenced, inline, page_note, table
from api.tool import tool
from api.tools.references import ObjectFqn
from indexer.references.rights import Grant, object_rights


class GetObjectRights(ProjectRead):
    object_fqn: ObjectFqn
    right: str | None = Field(None, description="Only the roles that have this right, such as Read or Изменение.")
    limit: Limit = 100
    offset: Offset = 0


@tool()
def get_object_rights(arguments: GetObjectRights, call: Call) -> str:
    """List the roles that have rights on an object, an attribute or a command, with their row restrictions.

    `Configuration` gives the rights on the root, such as Administration. Defaults are applied: a role that is set for
    new objects has all rights but the denied ones, and an attribute takes View and Edit from its object unless the
    role says otherwise. Roles of extensions are included. `get_metadata_details` on a role gives its templates.
    """
    fqn, right, grants = object_rights(call.family(arguments), arguments.object_fqn, arguments.right)
    page = grants[arguments.offset : arguments.offset + arguments.limit]
    rows = [
        (each.role, each.project, _allowed(each, right), "" if right else ", ".join(each.denied), _restricted(each))
        for each in page
    ]
    return blocks(
        f"# Rights on {inline(fqn)}",
        f"**Total:** {counted(len(grants), 'role')}" + (f" with {right}" if right else ""),
        table(("Role", "Project", "Allowed", "Denied", "Restricted"), rows) if page else None,
        page_note(len(page), len(grants), arguments.offset),
        *(restriction for each in page for restriction in _restrictions(each)),
    )


def _allowed(grant: Grant, right: str | None) -> str:
    if grant.everything and right not in grant.allowed:
        return f"{right or ('all others' if grant.denied else 'all')} (set for new objects)"
    return right or ", ".join(grant.allowed)


def _restricted(grant: Grant) -> str:
    return ", ".join(right.name for right in grant.restricted)


def _restrictions(grant: Grant) -> list[str]:
    """Rights that share a condition show it once."""
    rights: dict[tuple[tuple[str, ...], str], list[str]] = {}
    for right in grant.restricted:
        for each in right.restrictions:
            rights.setdefault((each.fields, each.condition.text if each.condition else ""), []).append(right.name)
    return [
        blocks(
            f"## {inline(grant.role)}: {inline(', '.join(names))}",
            f"Fields: {inline(', '.join(fields))}" if fields else None,
            fenced(condition) if condition else "No condition.",
        )
        for (fields, condition), names in rights.items()
    ]
