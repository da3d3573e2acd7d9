"""The tool that formats a document."""

from functools import partial
from typing import Any

from pydantic import Field

from api.call import Call
from api.documents import OfDocument, StatedRange, Version, edit_fields, live_document, state_fields
from api.tool import tool
from indexer.bsl.formatting import Style
from indexer.bsl.formatting.style import WIDEST_TAB
from indexer.cutting import fitting
from indexer.documents import editing
from indexer.documents.formatting import formatted, has_syntax_errors, require_code
from indexer.documents.positions import Ruler, TextEdit, edits_between

_MOST_SHOWN_EDITS = 200
_MOST_SHOWN_CHARACTERS = 40_000


class FormatDocument(OfDocument):
    version: Version
    range: StatedRange = Field(None, description="Format only the lines that it touches.")
    tab_size: int = Field(4, ge=1, le=WIDEST_TAB, description=f"The width of one level, 1 to {WIDEST_TAB}.")
    insert_spaces: bool = Field(False, description="Indent with spaces in place of tabs.")
    apply: bool = Field(False, description="Change the live text, without saving. By default it only previews.")


@tool("write", has_codes=True)
def format_document(arguments: FormatDocument, call: Call) -> dict[str, Any]:
    """Format a BSL module's live text: preview the edits, or apply them without saving.

    It sets indentation, spacing and the case of keywords. Strings, comments and line breaks stay, and so do methods
    with syntax errors and those that &ChangeAndValidate compares. A preview has the first 200 `edits`, as edit_document
    takes them, and works on a read-only connection. With `apply` all `editCount` edits are made, and the reply has the
    new version, for save_document.
    """
    if arguments.apply:
        call.caller.require_documents_writable("format_document")
    workspace, document = call.workspace, live_document(call, arguments.uri)
    address, within = document.address, arguments.range.value if arguments.range else None
    require_code(address)
    if address.revision is None:
        editing.require_version(workspace.documents, document, arguments.version)
    if within is not None:
        Ruler(document.text).span(within)  # refuses a range that the text does not have
    state = state_fields(call, document)
    text = formatted(workspace, address, document.text, Style(arguments.tab_size, arguments.insert_spaces), within)
    edits = edits_between(document.text, text)
    if has_syntax_errors(text):
        call.notes.append("Code with syntax errors is left as it is. get_diagnostics shows them.")
    if not arguments.apply:
        shown = _shown(edits)
        cut = {"truncated": len(shown) < len(edits), "omitted": len(edits) - len(shown)}
        return state | {"applied": False, "editCount": len(edits), **cut, "edits": list(map(edit_fields, shown))}
    approve = partial(call.caller.approve_documents, "format_document", address.title) if edits else lambda: None
    document = editing.change_document(workspace, address, arguments.version, lambda _: text, call.caller.name, approve)
    return state_fields(call, document) | {"applied": bool(edits), "editCount": len(edits)}


def _shown(edits: list[TextEdit]) -> list[TextEdit]:
    first = edits[:_MOST_SHOWN_EDITS]
    return first[: fitting((len(edit.text) for edit in first), _MOST_SHOWN_CHARACTERS)]
