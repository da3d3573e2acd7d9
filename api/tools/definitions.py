"""The tool that finds where a name is defined."""

from pydantic import Field

from api.arguments import ProjectRead
from api.call import Call
from api.interception import interception_footer
from api.markdown import blocks, fenced, front_matter, inline
from api.tool import tool
from indexer.assist.definitions import MethodDefinition, ObjectDefinition, find_definition
from indexer.navigation import modules

_MOST_LINES = 2000


class GoToDefinition(ProjectRead):
    symbol: str = Field(
        description="Module.Method, Catalogs.Name.Method, an object's or a member's full name, or a method's name.",
        examples=["MyModule.MyMethod"],
    )
    module_path: str | None = Field(None, description="For a method's name alone: the module that calls or holds it.")
    include_source: bool = Field(True, description="Give the method's code as well as its place.")


@tool()
def go_to_definition(arguments: GoToDefinition, call: Call) -> str:
    """Find where a method or a metadata object is defined, in the project, its base or its extensions.

    A method comes with its code and with the extensions' methods that intercept it; an object with its modules.
    `projectName` in the header is the project that holds the definition. A name alone is looked up as a call in
    `modulePath` would be: in that module, in the one that it extends, and in global modules. Name the method of an
    object's module as `Catalog.Name.ObjectModule.Method`, and a form's as `Catalog.Name.Form.Item.Method`.
    An unknown name is an error that gives the near ones.
    """
    family = call.family(arguments)
    found = find_definition(family, arguments.symbol, arguments.module_path)
    if isinstance(found, ObjectDefinition):
        return _object(found)
    method, *others = found.symbols
    call.notes += [f"Another {each.name} is declared at lines {each.first_line}-{each.last_line}." for each in others]
    footer = interception_footer(found.view, family.extensions, found.module.path, method.name)
    return blocks(_method(found, arguments.include_source, call), footer)


def _method(found: MethodDefinition, with_source: bool, call: Call) -> str:
    view, module, [method, *_], qualifier = found
    header = front_matter(
        {
            "projectName": view.name,
            "module": module.path,
            "method": method.name,
            "type": method.kind,
            "export": method.exported,
            "startLine": method.first_line,
            "endLine": method.last_line,
            "totalLines": module.line_count,
            "region": modules.regions_at(module, [method.line])[0],
            "qualifiedName": qualifier and f"{qualifier}.{method.name}",
        }
    )
    if not with_source:
        return header
    last = min(method.last_line, method.first_line + _MOST_LINES - 1)
    if last < method.last_line:
        call.notes.append(f"The code is cut. Call read_module_source with startLine={last + 1} for the rest.")
    code = fenced("\n".join(modules.read_lines(view, module, method.first_line, last)), "bsl")
    return f"{header}\n{code}"


def _object(found: ObjectDefinition) -> str:
    (view, details), *others = found.versions
    kind, name = details.part.fqn.split(".")[-2:] if details.part else (details.object.kind, details.object.name)
    header = {
        "projectName": view.name,
        "kind": "MetadataObject" if len(details.chain) == 1 and not details.part else "Member",
        "type": kind,
        "name": name,
        "fqn": details.part.fqn if details.part else details.fqn,
    }
    paths = [
        f"- {inline(file.source_path)}{'' if holder is view else f' (in {inline(holder.name)})'}"
        for holder, version in found.versions
        for file in version.modules
        if not version.part
    ]
    return blocks(
        front_matter(header),
        f"**Also in:** {inline(', '.join(holder.name for holder, _ in others))}" if others else None,
        blocks("### Available Modules", "\n".join(dict.fromkeys(paths))) if paths else "No BSL modules found.",
        "get_metadata_details gives its properties and members.",
    )
