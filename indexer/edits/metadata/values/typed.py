"""Values that carry their type: fill values, limits and choice parameters."""

import math
import re
from collections.abc import Callable
from datetime import datetime

from indexer.edits.metadata.values.plain import as_flag, as_list, as_record, as_text, invalid
from indexer.edits.metadata.values.scope import Scope
from indexer.edits.metadata.values.types import as_types
from indexer.errors import NotFoundError
from indexer.metadata.kinds import find_kind
from indexer.metadata.objects import Value
from indexer.metadata.values import read_number
from indexer.names import did_you_mean, name_key
from indexer.navigation.details_parts import predefined_items

_EMPTY = ("emptyref", "пустаяссылка")
_NUMBER = re.compile(r"\s*-?[0-9]{1,38}(\.[0-9]{1,38})?\s*")
_LIMIT = re.compile(r"-?[0-9][0-9\s.,:]*")
# A type that stands for others, which may be anything.
_SETS = ("DefinedType", "Characteristic")
_EXPECTED = (
    "Expected a boolean, a number, a string, {date:'2031-04-09T00:00:00'}, "
    "or {ref:'Enum.Colors.EnumValue.Red'}, {ref:'Catalog.Units.Piece'}, {ref:'Catalog.Units.EmptyRef'}."
)


def as_typed(scope: Scope, name: str, given: Value) -> Value:
    if isinstance(given, list):
        return [as_typed(scope, name, each) for each in given]
    if isinstance(given, float) and not math.isfinite(given):
        raise invalid(name, str(given), _EXPECTED)
    if not isinstance(given, dict):
        return as_text(name, given) if isinstance(given, str) else given
    record = as_record(name, given, "", "ref date number type")
    if len(record) != 1:
        raise invalid(name, given, _EXPECTED)
    [(key, value)] = record.items()
    if key == "type":
        return {"type": [*sorted(as_types(scope, "valueType", value))]}
    return _BY_KEY[key](scope, name, as_text(name, value).strip())


def as_fill_value(scope: Scope, name: str, given: Value) -> Value:
    """It must fit the field's type, which also says what a string stands for."""
    types = [str(each) for each in as_list(scope.subject.properties.get("type"))]
    heads = {_head(each) for each in types}
    if isinstance(given, str) and len(heads) == 1 and (read := _BY_TYPE.get("Ref" if _is_ref(*heads) else min(heads))):
        value = read(scope, name, given.strip())
    else:
        value = as_typed(scope, name, given)
    if not fits(value, types):
        raise invalid(name, given, f"It is not of the field's type, {', '.join(types)}. {_EXPECTED}")
    return value


def as_limit(scope: Scope, name: str, given: Value) -> Value:
    """The IDE keeps what was typed, so a string stays one."""
    if isinstance(given, bool | list) or (isinstance(given, str) and given and not _LIMIT.fullmatch(given)):
        raise invalid(name, given, "Expected a number, or {date:'2031-04-09'}.")
    return as_typed(scope, name, given)


def fits(value: Value, types: list[str]) -> bool:
    heads = {_head(each) for each in types}
    if value is None or not types or not heads.isdisjoint(_SETS):
        return True
    if value == {"ref": ""}:
        return any(map(_is_ref, heads))
    if isinstance(value, dict) and "ref" in value:
        kind, _, rest = str(value["ref"]).partition(".")
        return not {"AnyRef", f"{kind}Ref", f"{kind}Ref.{rest.partition('.')[0]}"}.isdisjoint(types)
    if isinstance(value, str) and (limited := re.search(r"\bString\((\d+)", " ".join(types))):
        return len(value.rstrip()) <= (int(limited[1]) or len(value))
    if isinstance(value, dict):
        return any(key.capitalize() in heads for key in value)
    return {bool: "Boolean", int: "Number", float: "Number", str: "String"}.get(type(value)) in heads


def _head(type_name: str) -> str:
    return re.split(r"[.(]", type_name)[0]


def _is_ref(head: str) -> bool:
    return head.endswith("Ref")


def _reference(scope: Scope, name: str, written: str) -> Value:
    if not written:
        return {"ref": ""}
    words = written.split(".")
    kind = find_kind(words[0])
    if kind is None or len(words) not in (3, 4) or not all(words):
        raise invalid(name, written, _EXPECTED)
    owner = [(kind.name, words[1])]
    if name_key(words[-1]) in _EMPTY:
        return {"ref": f"{scope.declared_name(owner)}.EmptyRef"}
    if kind.name == "Enum":
        return {"ref": scope.declared_name([*owner, ("EnumValue", words[-1])])}
    return {"ref": predefined_reference(scope, owner, words[-1])}


def predefined_reference(scope: Scope, owner: list[tuple[str, str]], written: str) -> str:
    """Kind.Owner.Item, which is how files name a predefined item."""
    holder = scope.find(owner)[-1]
    names = [item.name for each in (holder, scope.in_base(owner)) if each for item in predefined_items(each)]
    for key in (name_key(written), name_key(written).replace("ё", "е")):
        if found := [each for each in names if name_key(each) == key]:
            return f"{holder.kind}.{holder.name}.{found[0]}"
    raise NotFoundError(
        f"The predefined item {written} does not exist in {holder.kind}.{holder.name}.{did_you_mean(written, names)} "
        "Add it with create_metadata."
    )


def _date(_: Scope, name: str, written: str) -> Value:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo or moment.microsecond:
        raise invalid(name, written, "Expected a date without a time zone, such as 2031-04-09 or 2031-04-09T18:30:00.")
    return {"date": moment.isoformat()}


def _number(_: Scope, name: str, written: str) -> Value:
    if not _NUMBER.fullmatch(written):
        raise invalid(name, written, "Expected a number, such as 12.5.")
    return read_number(written)


_BY_KEY = {"ref": _reference, "date": _date, "number": _number}
_BY_TYPE: dict[str, Callable[[Scope, str, str], Value]] = {
    "Ref": _reference,
    "Date": _date,
    "Number": _number,
    "Boolean": lambda _, name, written: as_flag(name, written),
}
