"""Predefined items: a table in their owner's details, and one item alone."""

from api.markdown import inline
from api.tools.details.document import Document
from api.tools.details.style import label, plain, some
from indexer.metadata.objects import MetadataObject, Value
from indexer.navigation.details_parts import PredefinedItem, predefined_items

# What an owner's items have besides a name, a code and a description, each with its default.
_FIELDS: dict[str, dict[str, Value]] = {
    "Catalog": {"isFolder": False},
    "ChartOfCharacteristicTypes": {"isFolder": False},
    "ChartOfAccounts": {
        "accountType": "Active",
        "offBalance": False,
        "order": "",
        "accountingFlags": [],
        "extDimensionTypes": [],
    },
    "ChartOfCalculationTypes": {"actionPeriodIsBase": False, "base": [], "displaced": [], "leading": []},
}


def add_predefined(document: Document, owner: MetadataObject) -> None:
    rows = [_fields(owner.kind, item) for item in predefined_items(owner)]
    if rows:
        document.section(3, "Predefined items", list(rows[0]), [list(row.values()) for row in rows])


def predefined_document(fqn: str, owner_kind: str, item: PredefinedItem) -> Document:
    fields = _fields(owner_kind, item) | {"Type": plain(item.properties.get("type"))}
    fields["Nested items"] = str(item.nested or "")
    document = Document(f"Predefined item: {inline(fqn)}", 2)
    rows = [("Value type" if name == "Type" else name, text) for name, text in fields.items() if text]
    document.table(("Property", "Value"), rows)
    return document


def _fields(owner_kind: str, item: PredefinedItem) -> dict[str, str]:
    own = {name: item.properties.get(name, default) for name, default in _FIELDS.get(owner_kind, {}).items()}
    types = item.properties.get("type")
    fields = {
        "Name": item.name,
        "Code": plain(item.properties.get("code")),
        "Description": plain(item.properties.get("description")),
        "Type": some(types) if isinstance(types, list) else "",
        "Folder": plain(own.pop("isFolder", None)),
        "Parent": item.parent,
    }
    return fields | {
        label(name): plain(_short(value) if isinstance(value, list) else value) for name, value in own.items()
    }


def _short(value: Value) -> Value:
    """References by their last word: what comes before it is the same in every row."""
    if isinstance(value, list):
        return [_short(entry) for entry in value]
    if isinstance(value, dict):
        return {name: _short(value[name]) for name in sorted(value)}
    return value.rpartition(".")[2] if isinstance(value, str) else value
