"""What the caller asked to see, and values as plain text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from indexer.metadata.model import find_property
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import upper_first
from indexer.navigation.details import is_only_named
from indexer.navigation.objects import in_language

MOST_IN_CELL = 10

# Types of values that need no label.
_SELF_EVIDENT = {"ref", "date", "number", "field", "font", "border", "variant", "designTimeValue"} | {
    "standardPeriod",
    "standardBeginningDate",
}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@dataclass(frozen=True)
class Style:
    language: str
    full: bool
    project_kind: str
    role_object_offset: int

    def text(self, translations: Mapping[str, Value]) -> str:
        """A schema may hold text in no language, under the empty code."""
        return in_language(translations, self.language) or str(translations.get("") or "")

    def property(self, kind: str, name: str, value: Value) -> str:
        known = find_property(kind, name)
        if isinstance(value, dict) and known and known.shape == "translations":
            return self.text(value)
        if isinstance(value, dict) and known and known.shape == "xdto-type":
            return f"{{{value['nsUri']}}}{value['name']}"
        return plain(value)

    def properties(self, kind: str, values: Mapping[str, Value]) -> str:
        """Several properties in one cell."""
        shown = (
            (name, some(value) if isinstance(value, list) else self.property(kind, name, value))
            for name, value in values.items()
        )
        return "; ".join(f"{name}: {text}" for name, text in shown if text)

    def origin(self, obj: MetadataObject) -> str:
        if self.project_kind == "extension":
            return "core (adopted)" if obj.adopted else "unknown" if is_only_named(obj) else "extension"
        return "external object" if self.project_kind == "external" else "core"


def plain(value: Value) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return ", ".join(
            f"({plain(item)})" if isinstance(item, dict) and len(item) > 1 else plain(item) for item in value
        )
    if isinstance(value, dict):
        if len(value) == 1 and value.keys() <= _SELF_EVIDENT:
            return plain(*value.values())
        if isinstance(listed := value.get("valueListType"), dict):
            return f"[{plain(listed.get('item'))}]"
        return "; ".join(f"{name}: {_color(item) if name == 'color' else plain(item)}" for name, item in value.items())
    return "" if value is None else str(value)


def some(values: Sequence[Value]) -> str:
    """The start of a list that the member's own details give whole."""
    rest = len(values) - MOST_IN_CELL
    return plain([*values[:MOST_IN_CELL]]) + (f" and {rest} more" if rest > 0 else "")


def label(name: str) -> str:
    """serverCall is Server Call."""
    return _WORD_START.sub(" ", upper_first(name))


def _color(value: Value) -> str:
    if isinstance(value, str) and re.fullmatch("#[0-9A-Fa-f]{6}", value):
        return "RGB({}, {}, {})".format(*bytes.fromhex(value[1:]))
    return "Auto" if value in ("", "auto") else plain(value)
