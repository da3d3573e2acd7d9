"""Renaming a method."""

from collections import Counter

from pydantic import Field

from api.arguments import ModulePath, shown
from api.editing import Write, edit_tool
from api.markdown import blocks, counted, inline, table
from indexer.edits.code.renaming import Match, plan_renaming
from indexer.edits.draft import Draft

_MOST_ROWS = 100


class RenameMethod(Write):
    module_path: ModulePath
    method_name: str = Field(description="The procedure or function, in any case.")
    new_name: str = Field(description="Its new name.")
    confirm: bool = Field(False, description="Make the change. Without it, the places are only listed.")


@edit_tool("destructive")
def rename_method(arguments: RenameMethod, draft: Draft) -> str:
    """Rename a method with its calls, callbacks, handlers and interceptors. Previews unless confirm=true.

    It changes the configuration, its extensions and its external objects in one edit: the definition, calls, the
    strings of callbacks, handlers bound in forms and metadata, and the annotations of interceptors.

    A match that is only possible is listed and left alone: a call on a value of unknown type, a call that may reach
    another method too, or a string such as `"Method"` or `"Module.Method"`. Comments stay as they are.

    It is refused if the new name already means something where the method is declared or used, and for a handler that
    the platform calls by its name, such as `BeforeWrite`. With `confirm`, the user is asked for consent.
    """
    new_name, family = arguments.new_name.strip(), draft.family(arguments.project_name)
    method, changed, possible = plan_renaming(draft, family, arguments.module_path, arguments.method_name, new_name)
    summary = f"Rename {method.name} to {new_name} in {method.site.path}"
    kinds = ", ".join(f"{kind}: {count}" for kind, count in Counter(match.kind for match in changed).items())
    draft.summaries.append(summary)
    draft.destroys.append(f"{summary}: {counted(len(changed), 'place')} to change, {len(possible)} possible left alone")
    draft.is_preview |= not arguments.confirm
    return blocks(
        f"## {inline(summary)}",
        None if arguments.confirm else "**Preview:** nothing was written. Pass confirm=true to rename.",
        f"### Changes ({len(changed)})\n\n{kinds}.",
        _table(changed),
        f"### Possible matches, left alone ({len(possible)})" if possible else None,
        _table(possible),
    )


def _table(matches: list[Match]) -> str | None:
    rows = [(each.project, each.path, each.line, each.kind, shown(each.code.strip())) for each in matches[:_MOST_ROWS]]
    rest = f"*Showing {len(rows)} of {len(matches)}. search_in_code finds the rest.*" if matches[_MOST_ROWS:] else None
    return blocks(table(("Project", "File", "Line", "Kind", "Code"), rows), rest) if rows else None
