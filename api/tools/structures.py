"""The tool that tells which keys a module puts into the structures that it passes on."""

from typing import Annotated, Any

from pydantic import Field

from api.arguments import ModulePath, Offset, ProjectRead, clamped
from api.call import Call
from api.tool import tool
from indexer.assist.structures import Outgoing, Structures
from indexer.bsl.lines import Lines
from indexer.bsl.parser import parse
from indexer.names import name_key
from indexer.navigation import modules


class GetOutgoingStructures(ProjectRead):
    module_path: ModulePath
    method: str | None = Field(None, description="One procedure or function. Default: the whole module.")
    qualifier: str = Field("", description="The start of what stands before the called method's dot, in any case.")
    limit: Annotated[int, clamped(1, 500)] = Field(100, description="How many structures to return, 1 to 500.")
    offset: Offset = 0


@tool()
def get_outgoing_structures(arguments: GetOutgoingStructures, call: Call) -> dict[str, Any]:
    """List the keys of each Structure that a module or one method passes to a qualified call, Module.Method(...).

    Keys come from the constructor, from `Insert` on the variable anywhere in the method, and from functions of the same
    module that return the structure (`viaHelper`). `position` is the argument's number. `partial` means that there may
    be more keys: one is computed, or the structure came from a parameter or another module. Keys that a called
    procedure adds are not seen, and a Map of unknown origin with name-like keys is taken for a Structure.
    """
    view = call.view(arguments)
    module = modules.find_module(view, arguments.module_path)
    method = modules.find_methods(view, module, arguments.method)[0].name if arguments.method else None
    text = "\n".join(modules.read_lines(view, module, 1, module.line_count))
    prefix, lines = name_key(arguments.qualifier.strip()), Lines(text)
    passed = Structures(parse(text)).outgoing(text, method)
    found = [each for each in passed if name_key(each.qualifier).startswith(prefix)]
    end = arguments.offset + arguments.limit
    page = [_record(each, lines) for each in found[arguments.offset : end]]
    reply = {"structures": page, "structureCount": len(page), "total": len(found), "truncated": end < len(found)}
    return reply | ({"nextOffset": end} if end < len(found) else {})


def _record(found: Outgoing, lines: Lines) -> dict[str, Any]:
    optional = {"arg": found.variable, "viaHelper": found.keys.via_helper, "partial": found.keys.partial}
    return {
        "qualifier": found.qualifier,
        "method": found.method,
        "line": lines.line(found.offset),
        "position": found.position,
        "keys": list(found.keys.names),
        **{name: value for name, value in optional.items() if value},
    }
