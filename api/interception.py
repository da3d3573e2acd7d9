"""The footer that tells a reader of code how extensions change it."""

from api.arguments import ProjectRead
from api.call import Call
from api.markdown import blocks, inline
from indexer.assist.interceptions import Interception, interceptions
from indexer.errors import RequestError
from indexer.names import name_key
from indexer.view import View

_MOST_LISTED = 100


def view_with_extensions(call: Call, arguments: ProjectRead) -> tuple[View, list[View]]:
    """The project, and a configuration's extensions. An extension is read without waiting for its base."""
    live = call.workspace.projects.find(arguments.project_name).live
    if live.manifest.kind != "configuration":
        return call.view(arguments), []
    try:
        family = call.family(arguments)
    except RequestError as error:
        if not live.is_built:
            raise
        view = call.view(arguments)  # raises again unless the trouble is with a relative
        call.notes.append(f"Interception by extensions is not shown. {error}")
        return view, []
    return family.own, family.extensions


def interception_footer(view: View, extensions: list[View], module_path: str, method: str | None = None) -> str | None:
    """Of one method, or of the whole module."""
    is_own = view.manifest.kind == "extension"
    found = interceptions([view] if is_own else extensions, module_path)
    if method is not None:
        found = [each for each in found if name_key(each.method if is_own else each.target) == name_key(method)]
    lines = [_line(each, is_own) for each in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        lines.append(f"- {len(found) - _MOST_LISTED} more: see get_module_structure of this path in each extension.")
    return blocks("### Extension interception", "\n".join(lines)) if lines else None


def _line(found: Interception, is_own: bool) -> str:
    method, target = inline(found.method), inline(found.target)
    if is_own:
        return f"- {method} intercepts core method {target} with &{found.annotation}"
    place = f"{method} (&{found.annotation}, line {found.line})"
    return f"- {target}: Intercepted by extension {inline(found.extension)} in {place}"
