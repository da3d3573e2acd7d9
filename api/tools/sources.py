"""Tools that read code."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from api.arguments import ModulePath, ProjectRead, clamped
from api.call import Call
from api.interception import interception_footer, view_with_extensions
from api.markdown import blocks, fenced, front_matter
from api.tool import tool
from indexer.cutting import fitting
from indexer.errors import RequestError
from indexer.navigation import modules
from indexer.navigation.modules import Module
from indexer.view import View

_MOST_CHARACTERS = 400_000


class ReadModuleSource(ProjectRead):
    module_path: ModulePath
    start_line: Annotated[int, clamped(1, 2**31 - 1)] = Field(1, description="The first line, counted from 1.")
    end_line: int | None = Field(None, description="The last line. Default: the module's last.")
    limit: Annotated[int, clamped(1, 50_000)] = Field(500, description="The most lines to return, 1 to 50000.")


@tool()
def read_module_source(arguments: ReadModuleSource, call: Call) -> str:
    """Read a module's code, or a range of its lines, 500 at a time. For one method, use read_method_source.

    The code follows a YAML header. Where it is cut, the header has `truncated: true` and `nextStartLine`. `contentHash`
    names the text of the whole module, whatever its encoding and line ends.
    """
    view, extensions = view_with_extensions(call, arguments)
    module = modules.find_module(view, arguments.module_path)
    first, wanted = arguments.start_line, arguments.end_line
    last = module.line_count if wanted is None or wanted < 1 else min(wanted, module.line_count)
    if first > max(module.line_count, 1):
        raise RequestError(f"startLine {first} is past the end of {module.path}. Pass 1 to {module.line_count}.")
    if first > max(last, 1):
        raise RequestError(f"endLine {wanted} is before startLine {first}. Pass {first} to {module.line_count}.")
    source = _source(view, module, {}, first, last, arguments.limit)
    return blocks(source, interception_footer(view, extensions, module.path))


class ReadMethodSource(ProjectRead):
    module_path: ModulePath
    method_name: str | None = Field(None, description="The procedure or function, in any case.")
    line: int | None = Field(None, description="Instead of methodName, any line of it, such as a problem's.")

    @model_validator(mode="after")
    def _some_method(self) -> Self:
        if self.method_name is None and self.line is None:
            raise ValueError("methodName is required, or a line of the method. get_module_structure lists the methods")
        return self


@tool()
def read_method_source(arguments: ReadMethodSource, call: Call) -> str:
    """Read a method, by its name or a line in it.

    The code, with its comment and directives, follows a YAML header with its lines, its region and the `contentHash`
    of the whole module. An unknown name is an error that gives the near ones. A footer names the extensions' methods
    that intercept it. Given both, the name decides.
    """
    view, extensions = view_with_extensions(call, arguments)
    module = modules.find_module(view, arguments.module_path)
    if arguments.method_name is None:
        method, others = modules.method_at(view, module, arguments.line or 0), []
    else:
        method, *others = modules.find_methods(view, module, arguments.method_name)
    call.notes += [
        f"Another {other.name} is declared at lines {other.first_line}-{other.last_line}." for other in others
    ]
    fields: dict[str, str | bool | None] = {
        "method": method.name,
        "type": method.kind,
        "export": method.exported,
        "region": modules.regions_at(module, [method.line])[0],
    }
    source = _source(view, module, fields, method.first_line, method.last_line, module.line_count)
    return blocks(source, interception_footer(view, extensions, module.path, method.name))


def _source(view: View, module: Module, fields: dict[str, str | bool | None], first: int, last: int, limit: int) -> str:
    lines = modules.read_lines(view, module, first, min(last, first + limit - 1))
    lines = lines[: fitting((len(line) + 1 for line in lines), _MOST_CHARACTERS) or 1]
    end = first + len(lines) - 1
    header = {"projectName": view.name, "module": module.path, "contentHash": module.content_hash, **fields}
    span = {"startLine": first, "endLine": end} if lines else {}
    hint = f"Call read_module_source with startLine={end + 1} for the rest."
    rest: dict[str, str | int] = {"truncated": True, "nextStartLine": end + 1, "hint": hint} if end < last else {}
    code = fenced("\n".join(lines), "bsl")
    return f"{front_matter({**header, **span, 'totalLines': module.line_count, **rest})}\n{code}"
