"""Copying an object or a member."""

from typing import Any

from pydantic import Field

from api.editing import Write, edit_tool
from indexer.edits.draft import Draft
from indexer.edits.refactoring.cloning import plan_clone

_MOST_LISTED = 50


class CloneMetadataObject(Write):
    fqn: str = Field(description="The object or member to copy, in either language.", examples=["Catalog.Products"])
    new_name: str = Field(description="The copy's name, without its type or owner.")


@edit_tool()
def clone_metadata_object(arguments: CloneMetadataObject, draft: Draft) -> dict[str, Any]:
    """Copy an object or a member under a new name, with its members, forms, templates and modules.

    The copy gets new ids and is listed after the others of its kind. Where the original names itself, in code, queries,
    types and forms, the copy names the copy. `possibleReferences` are lines of the original that may name it too, and
    were copied as they are.

    Nothing else comes to refer to the copy: it has no rights and is in no subsystem. It keeps the original's synonym.
    Set these with modify_metadata.
    """
    clone = plan_clone(draft, draft.family(arguments.project_name), arguments.fqn, arguments.new_name.strip())
    draft.summaries.append(f"Clone {clone.original.fqn} as {clone.fqn}")
    return {
        "action": "preview" if arguments.dry_run else "cloned",
        "fqn": clone.fqn,
        "original": clone.original.fqn,
        "adjustedReferencesCount": clone.adjusted,
        "possibleReferences": [f"{each.path}:{each.line}" for each in clone.possible[:_MOST_LISTED]],
        "possibleReferencesCount": len(clone.possible),
    }
