"""The one model that both formats are read into."""

from dataclasses import dataclass, field
from typing import TypeAlias

# Plain JSON, because properties are stored as they are.
Value: TypeAlias = "bool | int | float | str | list[Value] | dict[str, Value] | None"


@dataclass(slots=True)
class MetadataObject:
    """A configuration, one of its objects, or a member of an object at any depth."""

    kind: str  # the English word of a full name: Configuration, Catalog, Attribute, Form
    name: str
    uuid: str | None = None  # None for a child that is only named here and described in a file of its own
    synonym: dict[str, str] = field(default_factory=dict)  # by language code
    comment: str = ""
    adopted: bool = False
    # Under EDT's names (codeLength), and only those that differ from the model's default.
    properties: dict[str, Value] = field(default_factory=dict)
    children: list["MetadataObject"] = field(default_factory=list)
