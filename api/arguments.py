"""Tools' arguments: read as leniently as assistants write them, and refused in plain words."""

import difflib
import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from api.validation import reason_of
from indexer.cutting import clipped
from indexer.errors import RequestError
from indexer.names import lower_first

Model = TypeVar("Model", bound="Arguments")

_LONGEST_SHOWN_VALUE = 200
_NEAR_MISS = 0.85


class Arguments(BaseModel):
    """A field's description goes into the guide. Its first example, if any, also goes into tools/list."""

    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, frozen=True)


def clamped(least: int, most: int) -> AfterValidator:
    return AfterValidator(lambda value: value if value is None else max(least, min(value, most)))


def _as_list(value: Any) -> Any:
    """Some clients can send only strings: a JSON array, or names with commas between them."""
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("["):
        return json.loads(value)
    return [part.strip() for part in value.split(",") if part.strip()]


# Some clients can send a list or an object only as a string.
from_json = BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)
Names = Annotated[list[str], BeforeValidator(_as_list)]
Limit = Annotated[int, clamped(1, 1000), Field(description="How many rows to return, 1 to 1000.")]
Offset = Annotated[int, clamped(0, 2**31 - 1), Field(description="How many rows to skip.")]
Language = Annotated[
    str | None, Field(description="The code of the language for synonyms (ru, en). Default: the configuration's own.")
]
ModulePath = Annotated[
    str,
    Field(
        description="The module's path under src/ as EDT spells it, in either format. Its path on disk works too.",
        examples=["CommonModules/MyModule/Module.bsl"],
    ),
]


RevisionName = Annotated[
    str | None,
    Field(description="Answer as of a branch, tag, commit, `HEAD~3`, date or `event:N`. Default: the working tree."),
]


class OfProject(Arguments):
    """A call about one project that has no use for a revision."""

    project_name: str = Field(description="The project, as list_projects names it.")


class ProjectRead(OfProject):
    """A read of one project, at any revision."""

    revision: RevisionName = None


class AnyProjectRead(Arguments):
    """A read of one project, or of whichever the tool takes by default."""

    project_name: str | None = Field(None, description="The project, as list_projects names it.")
    revision: RevisionName = None


def parse_arguments(model: type[Model], given: Mapping[str, Any]) -> tuple[Model, list[str]]:
    """The arguments, and the names of those that the tool does not know."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    unknown = [name for name in given if name not in fields]
    for name in unknown:
        _refuse_near_miss(name, [known for known in fields if known not in given])
    values = {name: _lenient(value, fields[name]) for name, value in given.items() if name in fields}
    values = {name: value for name, value in values.items() if not _is_absent(value, fields[name])}
    for name, value in values.items():
        _refuse_unstorable(name, value)
    try:
        return model.model_validate(values), unknown
    except ValidationError as error:
        raise RequestError(" ".join(_explain(fault, fields) for fault in error.errors()[:3])) from None


def shown(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    text = text.encode("utf-8", "backslashreplace").decode("utf-8")
    return clipped(text, _LONGEST_SHOWN_VALUE)


def near_miss(name: str, known: list[str]) -> str | None:
    """The parameter that a name is, or nearly is."""
    spelling = {other.lower(): other for other in known}
    bare = name.lower().replace("_", "").replace("-", "")
    return next((spelling[near] for near in difflib.get_close_matches(bare, spelling, 1, _NEAR_MISS)), None)


def _refuse_near_miss(name: str, known: list[str]) -> None:
    """Ignoring dry_run would turn a preview into a write."""
    if near := near_miss(name, known):
        raise RequestError(f"Unknown parameter '{shown(name)}'. Did you mean '{near}'?")


def _is_absent(value: Any, field: FieldInfo) -> bool:
    """Clients fill the parameters that they do not need with null or "". A field with min_length=0 may be empty."""
    if value == "":
        return not any(getattr(rule, "min_length", None) == 0 for rule in field.metadata)
    return value is None or (value == [] and field.is_required())


def _lenient(value: Any, field: FieldInfo) -> Any:
    if isinstance(value, str):
        for annotation in (field.annotation, *get_args(field.annotation)):
            if get_origin(annotation) is Literal:
                return next((word for word in get_args(annotation) if word.lower() == value.strip().lower()), value)
    return value


def _refuse_unstorable(name: str, value: Any) -> None:
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _refuse_unstorable(name, part)
    elif isinstance(value, str) and ("\0" in value or value.encode("utf-8", "replace").decode("utf-8") != value):
        raise RequestError(f"Invalid {name} {shown(value)!r}: it holds a NUL or half a surrogate pair. Remove it.")


def _explain(fault: ErrorDetails, fields: Mapping[str, FieldInfo]) -> str:
    reason = reason_of(fault).rstrip(".")
    if not fault["loc"]:
        return f"{reason}."
    name = ".".join(map(str, fault["loc"]))
    field = fields.get(name)
    example = f" For example: '{shown(field.examples[0])}'." if field and field.examples else ""
    if fault["type"] == "missing":
        return f"{name} is required.{f' {field.description}' if field and field.description else ''}{example}"
    return f"Invalid {name} '{shown(fault['input'])}': {lower_first(reason)}.{example}"
