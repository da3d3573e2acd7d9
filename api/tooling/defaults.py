"""Checking the setting tool_defaults against the tools' own parameters."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from api.arguments import shown
from api.gateway.kinds import PLATFORM_TOOLS
from api.tool import Tool
from api.tools import all_tools
from api.validation import reason_of
from indexer.errors import RequestError
from indexer.names import did_you_mean, lower_first

# With a default for one of these, a call would act otherwise than it reads.
_CALLERS_OWN = ("projectName", "revision", "dryRun", "confirm")


def check_defaults(defaults: Mapping[str, Mapping[str, Any]], places: str) -> None:
    own = {tool.name: tool for tool in all_tools() if tool.name not in PLATFORM_TOOLS}  # an EDT may answer those
    for name, values in defaults.items():
        for parameter, value in values.items():
            if fault := _fault(own[name], parameter, value) if name in own else _guests_fault(parameter):
                key = f"tool_defaults.{name}.{parameter}"
                raise RequestError(f"Invalid setting {key} = {shown(value)}: {fault}. Correct it in {places}.")


def defaultable(tool: Tool) -> dict[str, FieldInfo]:
    """The parameters that can have a default."""
    return {
        str(field.alias): field
        for field in tool.arguments.model_fields.values()
        if not field.is_required() and field.alias not in _CALLERS_OWN
    }


def _guests_fault(parameter: str) -> str | None:
    """Its other parameters are left to its own server."""
    return "it cannot have a default" if parameter in _CALLERS_OWN else None


def _fault(tool: Tool, parameter: str, value: Any) -> str | None:
    fields = defaultable(tool)
    if parameter not in fields:
        choices = f"These can: {', '.join(fields)}" if fields else f"No parameter of {tool.name} can"
        return f"it cannot have a default.{did_you_mean(parameter, fields)} {choices}"
    field = fields[parameter]
    annotation: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    try:
        taken = TypeAdapter(annotation).validate_python(value)
    except ValidationError as error:
        reason = reason_of(error.errors()[0])
        return lower_first(reason)
    is_clamped = type(taken) is int and taken != (value if isinstance(value, int) else float(value))
    return f"it is out of range, and the nearest value is {taken}" if is_clamped else None
