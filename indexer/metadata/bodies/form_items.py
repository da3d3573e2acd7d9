"""The kinds of form items, and the properties of each that are read.

Designer leaves out a property that has a new item's value. EDT leaves out one that has its model's default, which is
often another value: a new item is visible, yet a missing <visible> means that it is not.
"""

from dataclasses import dataclass
from functools import lru_cache

from indexer.metadata.objects import Value

_GROUPS = "UsualGroup Pages Page ColumnGroup ButtonGroup Popup CommandBar AutoCommandBar ContextMenu"
_FAMILIES = dict.fromkeys(_GROUPS.split(), "Group") | {"ExtendedTooltip": "Decoration"}

# The word for an item in a full name (Form.F.Field.Price), and its Russian spelling.
FAMILIES = {
    "Field": "Поле",
    "Group": "Группа",
    "Table": "Таблица",
    "Button": "Кнопка",
    "Decoration": "Декорация",
    "Addition": "Дополнение",
}


def family_of(kind: str) -> str:
    """One of FAMILIES. What a newer platform adds is known by the end of its name, or else taken for a group."""
    return _FAMILIES.get(kind) or next((family for family in FAMILIES if kind.endswith(family)), "Group")


@dataclass(frozen=True, slots=True)
class ItemProperty:
    name: str  # EDT's tag
    default: Value  # of a new item; None where the platform decides
    edt_default: Value
    choices: tuple[str, ...] = ()


def _flag(name: str, default: bool = False) -> ItemProperty:
    return ItemProperty(name, default, False)


def _flag_or_auto(name: str) -> ItemProperty:
    return ItemProperty(name, None, None)


def _number(name: str) -> ItemProperty:
    return ItemProperty(name, 0, 0)


def _choice(name: str, values: str, default: str = "") -> ItemProperty:
    """EDT's default is the first of the values."""
    choices = tuple(values.split())
    return ItemProperty(name, default or choices[0], choices[0], choices)


_TITLE_LOCATIONS = "Auto None Left Top Right Bottom"
_GROUPINGS = "Horizontal Vertical HorizontalIfPossible AlwaysHorizontal"
_SIZE = (_number("width"), _number("height"))

# A key lists kinds and families.
_PROPERTIES: dict[str, tuple[ItemProperty, ...]] = {
    "Field Table Button UsualGroup Pages Page ColumnGroup ButtonGroup Popup CommandBar LabelDecoration "
    "PictureDecoration": (
        _flag("visible", True),
        _flag("enabled", True),
        _choice("toolTipRepresentation", "Auto None Balloon Button ShowAuto ShowTop ShowLeft ShowBottom ShowRight"),
    ),
    "Field Table UsualGroup Pages Page ColumnGroup": (_flag("readOnly"),),
    "Field Table Button": (_flag("defaultItem"), _flag_or_auto("skipOnInput")),
    "Field": (
        _choice("titleLocation", _TITLE_LOCATIONS),
        _choice("editMode", "Directly Enter EnterOnInput", "Enter"),
        _flag("showInHeader", True),
    ),
    "InputField": (
        *map(_flag_or_auto, ("multiLine", "passwordMode", "choiceButton", "clearButton", "openButton")),
        _flag("textEdit", True),
    ),
    "InputField LabelField PictureField Table Button UsualGroup Pages Page ColumnGroup CommandBar LabelDecoration "
    "PictureDecoration": _SIZE,
    "InputField LabelField UsualGroup Pages Page LabelDecoration PictureDecoration": (
        _flag_or_auto("horizontalStretch"),
        _flag_or_auto("verticalStretch"),
    ),
    "LabelField PictureField LabelDecoration PictureDecoration": (_flag("hyperlink"),),
    "UsualGroup Page ColumnGroup": (_flag("showTitle", True),),
    "UsualGroup": (
        _choice("group", _GROUPINGS, "HorizontalIfPossible"),
        _choice("behavior", "Usual Collapsible PopUp Auto", "Auto"),
        _choice("representation", "None WeakSeparation NormalSeparation StrongSeparation", "WeakSeparation"),
        _flag("united", True),
    ),
    "Page": (_choice("group", _GROUPINGS, "Vertical"),),
    "ColumnGroup": (_choice("group", "Horizontal Vertical InCell", "Vertical"),),
    "Pages": (
        _choice(
            "pagesRepresentation",
            "None TabsOnTop TabsOnBottom TabsOnLeftHorizontal TabsOnRightHorizontal Swipe Auto",
            "Auto",
        ),
    ),
    "Table": (
        _choice("representation", "List HierarchicalList Tree", "HierarchicalList"),
        _choice("titleLocation", _TITLE_LOCATIONS, "None"),
        _choice("selectionMode", "SingleRow MultiRow", "MultiRow"),
        _flag("changeRowSet", True),
        _flag("changeRowOrder", True),
        _flag("choiceMode"),
    ),
    "Button": (_choice("type", "CommandBarButton UsualButton Hyperlink CommandBarHyperlink"), _flag("defaultButton")),
    "Button Popup": (_choice("representation", "Text Picture PictureAndText Auto", "Auto"),),
}


@lru_cache(maxsize=256)
def item_properties(kind: str) -> tuple[ItemProperty, ...]:
    names = {kind, family_of(kind)}
    return tuple(known for key, group in _PROPERTIES.items() if names & set(key.split()) for known in group)
