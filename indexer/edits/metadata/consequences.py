"""What follows from setting a property: what the IDE changes along with it, and what it must agree with."""

import re
from collections.abc import Callable, Collection

from indexer.edits.metadata.values.plain import as_list
from indexer.edits.metadata.values.scope import Scope
from indexer.edits.metadata.values.typed import fits
from indexer.errors import RequestError
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.model import effective_properties
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import name_key
from indexer.navigation.details_parts import predefined_items
from indexer.navigation.objects import languages

_SIZED = {"codeLength": "Code", "descriptionLength": "Description", "numberLength": "Number"}


def follow_changes(scope: Scope, given: Collection[str]) -> None:
    """`given` names the properties that were set."""
    for names, follow in _RULES:
        if any(name in given for name in names.split()):
            follow(scope, given)


def _style_type(scope: Scope, given: Collection[str]) -> None:
    properties = scope.subject.properties
    value = properties.get("value")
    if scope.subject.kind != "StyleItem" or not isinstance(value, dict):
        return
    fitting = min(value).capitalize()
    if "type" in given and properties.get("type", "Color") != fitting:
        raise RequestError(
            f"The value of {scope.fqn} is a {fitting}, and the type is not. Set value: the type follows."
        )
    properties["type"] = fitting
    if fitting == "Color":
        del properties["type"]


def _fill_value(scope: Scope, _: Collection[str]) -> None:
    properties = scope.subject.properties
    if not fits(properties.get("fillValue"), _types(scope.subject)):
        dropped = properties.pop("fillValue")
        if dropped:
            scope.notes.append(f"The fillValue of {scope.fqn} is cleared, as it is not of the new type.")


def _extended_type(scope: Scope, _: Collection[str]) -> None:
    """An extension keeps the base's types and may add its own."""
    subject = scope.subject
    if not subject.adopted or subject.kind == "StyleItem":
        return
    base = scope.in_base(parse_fqn(scope.fqn))
    if base is None:
        raise RequestError(f"The type of {scope.fqn} extends its base's, which is not found. Serve the base too.")
    kept = {each.partition("(")[0]: each for each in _types(base)}
    if changed := [each for each in _types(subject) if kept.get(each.partition("(")[0], each) != each]:
        raise RequestError(
            f"{scope.fqn} is adopted, so it cannot have {changed[0]}. The base has {', '.join(kept.values())}."
        )
    added: list[Value] = [each for each in _types(subject) if each not in kept.values()]
    subject.properties["extendedType"] = added
    if not added:
        del subject.properties["extendedType"]
    if unlisted := [each for each in kept.values() if each not in _types(subject)]:
        scope.notes.append(f"{scope.fqn} also keeps its base's types: {', '.join(unlisted)}.")


def _input_by_string(scope: Scope, given: Collection[str]) -> None:
    """A code of no length does not exist, and the platform refuses input by it."""
    properties = scope.subject.properties
    gone = [
        f"{scope.fqn}.StandardAttribute.{_SIZED[name]}" for name in _SIZED if name in given and not properties.get(name)
    ]
    if "inputByString" not in given and "inputByString" in properties:
        properties["inputByString"] = [each for each in as_list(properties["inputByString"]) if each not in gone]
        if not properties["inputByString"]:
            del properties["inputByString"]


def _predefined_items(scope: Scope, given: Collection[str]) -> None:
    settings = effective_properties(scope.subject, None)
    for item in predefined_items(scope.subject):
        for name, (part, fits_item) in _ITEM_LIMITS.items():
            value = item.properties.get(part)
            if name in given and value and not fits_item(value, settings.get(name)):
                scope.notes.append(
                    f"The {part} of {scope.fqn}.Predefined.{item.name} does not fit the new {name}. Change that item, "
                    "and any others like it."
                )
                return


def _is_within(value: Value, length: Value) -> bool:
    return isinstance(length, int) and len(str(value).rstrip()) <= length


def _language_code(scope: Scope, _: Collection[str]) -> None:
    subject = scope.subject
    code = str(subject.properties.get("languageCode", ""))
    if not re.fullmatch(r"[\w-]+", code):
        raise RequestError(f"Invalid languageCode '{code}'. Use letters, such as en or pt_BR.")
    for held, name in languages(scope.family.own):
        if name_key(name) != name_key(subject.name) and name_key(held) == name_key(code):
            raise RequestError(f"Language.{name} already has the code {held}. Choose another.")
        if name_key(name) == name_key(subject.name) and held != code:
            scope.notes.append(f"Texts written under the code {held} stay under it, and are no longer shown.")


def _types(obj: MetadataObject) -> list[str]:
    return [str(each) for each in as_list(obj.properties.get("type"))]


# By the owner's property: the item's, and whether the two agree.
_ITEM_LIMITS: dict[str, tuple[str, Callable[[Value, Value], bool]]] = {
    "codeLength": ("code", _is_within),
    "descriptionLength": ("description", _is_within),
    "orderLength": ("order", _is_within),
    "codeType": ("code", lambda code, code_type: isinstance(code, str) != (code_type == "Number")),
    "hierarchical": ("isFolder", lambda _, is_hierarchical: bool(is_hierarchical)),
    "hierarchyType": ("isFolder", lambda _, hierarchy: hierarchy != "HierarchyOfItems"),
}
_RULES: list[tuple[str, Callable[[Scope, Collection[str]], None]]] = [
    ("type value", _style_type),
    ("languageCode", _language_code),
    ("type", _fill_value),
    ("type", _extended_type),
    (" ".join(_SIZED), _input_by_string),
    (" ".join(_ITEM_LIMITS), _predefined_items),
]
