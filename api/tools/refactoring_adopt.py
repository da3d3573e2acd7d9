"""Adopting an object or a member into an extension."""

from typing import Any

from pydantic import Field

from api.editing import Write, edit_tool
from indexer.edits.draft import Draft
from indexer.edits.refactoring.adopting import plan_adoption

_MOST_LISTED = 50


class AdoptMetadataObject(Write):
    fqn: str = Field(description="The object or member of the base.", examples=["Catalog.Products.Form.ItemForm"])
    extension_project_name: str | None = Field(None, description="The extension, if the base has several.")


@edit_tool()
def adopt_metadata_object(arguments: AdoptMetadataObject, draft: Draft) -> dict[str, Any]:
    """Adopt an object or a member of a configuration (projectName) into its extension.

    Its owners come with it, and so do the objects that its type names: `alsoAdopted` lists them. A form comes with the
    snapshot of its base and with the pictures, styles and roles that its items name. As in the IDE, it has its items,
    but not the base's attributes, commands and handlers. A template comes with its content.

    No module is made: write one with write_module_source, or intercept a method with write_method_source. What is
    adopted already gives `action: alreadyAdopted`. delete_metadata on the extension removes a copy.
    """
    family = draft.family(arguments.project_name)
    adoption = plan_adoption(draft, family, arguments.fqn, arguments.extension_project_name)
    is_new, others = adoption.fqn in adoption.adopted, [fqn for fqn in adoption.adopted if fqn != adoption.fqn]
    is_written = is_new and not arguments.dry_run
    draft.summaries.append(f"Adopt {adoption.fqn} into {adoption.extension}")
    return {
        "action": "adopted" if is_written else "preview" if is_new else "alreadyAdopted",
        "fqn": adoption.fqn,
        "extensionProject": adoption.extension,
        "objectBelonging": "ADOPTED",
        "persisted": is_written or not is_new,
        "alsoAdopted": others[:_MOST_LISTED],
        "alsoAdoptedCount": len(others),
        "writtenProjects": [adoption.extension] if is_written else [],
    }
