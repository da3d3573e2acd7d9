"""Tools that answer about one position in a module."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from api.arguments import Limit, Offset, ProjectRead
from api.call import Call
from api.markdown import blocks, fenced, front_matter, inline
from api.tool import tool
from indexer.assist.caret import offset_at
from indexer.assist.completion import complete
from indexer.assist.hover import hover
from indexer.assist.items import Item
from indexer.cutting import clipped
from indexer.errors import RequestError
from indexer.family import Family
from indexer.names import name_key
from indexer.navigation import modules

_MOST_MEANINGS = 10
_LONGEST_COMMENT = 8000


def _counted_from_one(value: Any) -> int:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = 0.5
    if not number.is_integer():
        raise ValueError("invalid line or column number. Pass a whole one")
    if number < 1:
        raise ValueError("line and column must be >= 1")
    return int(number)


Ordinal = Annotated[int, BeforeValidator(_counted_from_one)]


class AtPosition(ProjectRead):
    module_path: str | None = Field(None, description="The module's path under src/, or its path on disk.")
    file_path: str | None = Field(None, description="An older name of modulePath.")
    line: Ordinal = Field(description="Counted from 1.")
    column: Ordinal = Field(description="Counted from 1. A tab is one column.")

    @model_validator(mode="after")
    def _names_a_module(self) -> Self:
        if not (self.module_path or self.file_path):
            raise ValueError("modulePath is required (or its older name, filePath): CommonModules/MyModule/Module.bsl")
        return self


@tool()
def get_symbol_info(arguments: AtPosition, call: Call) -> str:
    """Tell what the name at a line and column is: its kind, inferred type, signature, comment and where it is defined.

    It reads code, the tables and fields of query texts, and the names of callbacks in strings. Types are inferred from
    constructors, metadata and methods' comments; a `?` among them means that the value may be something else too.
    A name that a common module or the configuration surely lacks is an error that gives the near ones.
    """
    family = call.family(arguments)
    path, text, offset = _position(family, arguments, call)
    word, items, near = hover(family, path, text, offset)
    place = {"projectName": family.own.name, "module": path, "line": arguments.line, "column": arguments.column}
    header = front_matter({**place, "symbol": word or None})  # type: ignore[dict-item]
    if not word:
        return blocks(header, "No symbol at this position.")
    if not items:
        unknown = f"Nothing is known of {inline(word)} here. It may be misspelled, made at run time, or the platform's."
        return blocks(header, unknown, f"**Near names:** {inline(', '.join(near))}" if near else None)
    rest = f"*{len(items) - _MOST_MEANINGS} more meanings are left out.*" if len(items) > _MOST_MEANINGS else None
    return blocks(header, *map(_described, items[:_MOST_MEANINGS]), rest)


class GetContentAssist(AtPosition):
    contains: str = Field("", description="Keep proposals that hold any of these parts, such as Insert,Add.")
    extended_documentation: bool = Field(False, description="Add each proposal's documentation.")
    limit: Limit = 100
    offset: Offset = 0


@tool()
def get_content_assist(arguments: GetContentAssist, call: Call) -> dict[str, Any]:
    """List what may be typed at a line and column: members after a dot, names in scope, a query's tables and fields.

    The caret stands before the column, and the code around it may be half typed. Proposals start with the word before
    the caret, in either language, and are spelled in the language of the method. Locals come first, then the module's
    names, then global ones. What the code cannot reach from the client or the server is left out. After a dot the list
    is empty when the value's type cannot be inferred, and the platform's table holds only its commonly used part.
    """
    family = call.family(arguments)
    path, text, offset = _position(family, arguments, call)
    found = complete(family, path, text, offset)
    parts = [name_key(part.strip()) for part in arguments.contains.split(",") if part.strip()]
    kept = [item for item in found if not parts or any(part in name_key(item.label) for part in parts)]
    end = arguments.offset + arguments.limit
    page = kept[arguments.offset : end]
    if not found:
        call.notes.append("Nothing is known to fit here. get_symbol_info tells the type of the value before a dot.")
    return {
        "file": f"/{family.own.name}/src/{path}",
        "line": arguments.line,
        "column": arguments.column,
        "totalProposals": len(found),
        "filteredOut": len(found) - len(kept),
        "skipped": min(arguments.offset, len(kept)),
        "returnedProposals": len(page),
        **({"nextOffset": end} if end < len(kept) else {}),
        "proposals": [_proposal(item, arguments.extended_documentation) for item in page],
    }


def _position(family: Family, arguments: AtPosition, call: Call) -> tuple[str, str, int]:
    written = arguments.module_path or arguments.file_path or ""
    if written.strip().lower().endswith((".mdo", ".xml", ".form", ".dcs")):
        raise RequestError(f"{written} is not a BSL module. list_modules gives the modules' paths.")
    module = modules.find_module(family.own, written)
    # The empty line after the last is where new code is typed.
    text = "".join(f"{line}\n" for line in modules.read_lines(family.own, module, 1, module.line_count))
    if family.base is None:
        call.notes.append(f"{family.own.name} is served without its configuration, whose names are not known.")
    return module.path, text, offset_at(text, arguments.line, arguments.column, module.path)


def _proposal(item: Item, with_documentation: bool) -> dict[str, str]:
    found = {"displayString": item.label, "kind": item.kind, "type": ", ".join(item.types)}
    if with_documentation:
        found["documentation"] = _described(item).partition("\n\n")[2]
    return {name: value for name, value in found.items() if value}


def _described(item: Item) -> str:
    facts = {
        "Kind": item.kind,
        "Type" if item.parameters is None else "Returns": ", ".join(item.types),
        "Also spelled": "" if item.other_name == item.name else item.other_name,
        "Metadata": item.full_name,
        "Defined in": item.site and f"{item.site.path}, line {item.line} ({item.site.project})",
        "Available": item.available,
    }
    comment = clipped(item.documentation, _LONGEST_COMMENT)
    return blocks(
        f"### {inline(item.label)}",
        "\n".join(f"- **{name}:** {inline(value)}" for name, value in facts.items() if value),
        fenced(comment, "text") if comment else None,
    )
