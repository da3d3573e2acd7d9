"""The members that metadata gives to values, and the platform's members as they apply to one object."""

from collections.abc import Callable, Collection, Iterable

from indexer import platform
from indexer.metadata.kinds import KINDS, find_kind, find_member_kind
from indexer.names import fold
from indexer.resolution.declarations import Declarations, Part
from indexer.resolution.model import ABSENT, ANYTHING, NOT_KNOWN, Declared, Type, Types
from indexer.resolution.subjects import COMMON_MODULE, FORM, as_form_data, folder_of, split_type
from indexer.resolution.values import element_types
from indexer.uses import ELEMENT, UNKNOWN, split_path

_MANAGERS = {f"{kind.plural}Manager": kind.name for kind in KINDS if kind.global_manager}
_REGISTERS = ("AccumulationRegister", "InformationRegister", "AccountingRegister", "CalculationRegister")
_DATA = frozenset(
    {"Attribute", "Dimension", "Resource", "TabularSection", "Column"}
    | {"AddressingAttribute", "AccountingFlag", "ExtDimensionAccountingFlag"}
)
_HOLD_DATA = frozenset({"Ref", "Object", "Selection", "Record", "RecordManager", "RecordKey"})
_ROWS = frozenset({"TabularSectionRow", "FormDataCollectionItem", "FormDataStructure"})
_WITH_PREDEFINED = frozenset({"Catalog", "ChartOfCharacteristicTypes", "ChartOfAccounts", "ChartOfCalculationTypes"})
# The kind of object that each of these values has as its properties, and their type unless they declare one.
_LIBRARIES = {
    "SessionParameters": ("SessionParameter", None),
    "ConstantsSet": ("Constant", None),
    "PictureLib": ("CommonPicture", "Picture"),
    "StyleColors": ("StyleItem", "Color"),
    "StyleFonts": ("StyleItem", "Font"),
}
# Results that are about the same metadata as the value that gave them.
_SAME_SUBJECT = {
    "TabularSection": {"TabularSectionRow"},
    "FormDataCollection": {"FormDataCollectionItem"},
    "FormDataStructureAndCollection": {"FormDataCollectionItem"},
    "FormTable": {"FormDataCollectionItem"},
    FORM: {"FormAllItems"},
}
_OF_SAME_OBJECT = frozenset({"MetadataObject", "Filter"})
_THIS = frozenset({"ThisObject", "ThisForm"})


class Members:
    def __init__(self, trees: list[Declarations]) -> None:
        self._trees = trees

    def parts(self, holder: str, key: str, kinds: Collection[str]) -> list[Part]:
        """One for each project that declares or adopts it."""
        folded = fold(holder)
        return [part for tree in self._trees for part in tree.parts(key).get(folded, ()) if part.kind in kinds]

    def top_object(self, kind: str, key: str) -> str | None:
        """Its full name. An object whose descriptor is broken or lost still has its modules."""
        if found := self.parts("", key, (kind,)):
            return found[0].full_name
        paths = (tree.first_module_in(fold(folder_of(f"{kind}.{key}"))) for tree in self._trees)
        return next((f"{kind}.{path.split('/')[1]}" for path in paths if path), None)

    def named_type(self, written: str, *, expand: bool = True) -> Types:
        """The types for what a receiver has between angle brackets."""
        name, _, key = written.partition(".")
        if name == "Form":
            return frozenset({Type(FORM, key)})
        name = platform.canonical_type(name) or name
        kind = "ChartOfCharacteristicTypes" if name == "Characteristic" else split_type(name)[0]
        if not key or not kind:
            return frozenset({Type(name)})
        if name in ("DefinedType", "Characteristic"):
            return self._types(self.parts("", key, (kind,)), expand=False) if expand else NOT_KNOWN
        subject = self.top_object(kind, key)
        return frozenset({Type(name, subject) if subject else Type(ABSENT, f"{kind}.{key}")})

    def declared(self, value: Type, key: str, follow: Callable[[Type, str], Types]) -> Declared | None:
        """A property that metadata gives to a value. `follow` gives the types of a path in a form."""
        name, subject = value.name, value.subject
        if name in _MANAGERS:
            return self._object((_MANAGERS[name],), key, "Manager")
        if name == "RegisterRecordsCollection":
            return self._object(_REGISTERS, key, "RecordSet")
        if library := _LIBRARIES.get(value.of.name if value.of and name != "Array" else name):
            parts = self.parts("", key, library[:1])
            return _declared(parts, frozenset({Type(library[1])}) if library[1] else self._types(parts))
        if not subject:
            return None
        if name == "MetadataObjectCollection":
            holder, _, kind = subject.rpartition(".")
            parts = self.parts(holder, key, (kind,))
            return _declared(parts, frozenset(Type("MetadataObject", part.full_name) for part in parts[:1]))
        if name == FORM:
            parts = self.parts(subject, key, ("Attribute",))
            return _declared(parts, frozenset(map(as_form_data, self._types(parts))))
        if name == "FormAllItems" and (parts := self.parts(subject, key, ("Table",))):
            shown = follow(Type(FORM, subject), parts[0].receiver)
            return _declared(parts, frozenset(Type("FormTable", each.subject) for each in shown))
        if name == "EnumManager":
            return _declared(self.parts(subject, key, ("EnumValue",)), frozenset({Type("EnumRef", subject)}))
        if name == "Filter":
            return _declared(self.parts(subject, key, _DATA), frozenset({Type("FilterItem")}))
        return self._data(value, key) if name in _ROWS or split_type(name)[1] in _HOLD_DATA else None

    def undeclared(self, value: Type, key: str) -> Declared | None:
        """What a property is taken for when neither the object nor the platform has it."""
        kind, suffix = split_type(value.name)
        if value.subject and suffix == "Manager" and kind in _WITH_PREDEFINED:
            return Declared(f"{value.subject}.Predefined.{key}", frozenset({Type(f"{kind}Ref", value.subject)}))
        if value.subject and (suffix in _HOLD_DATA or value.name == "FormDataStructure"):
            parts = self.parts("", key, ("CommonAttribute",))
            return _declared(parts, self._types(parts))
        return None

    def _object(self, kinds: Iterable[str], key: str, suffix: str) -> Declared | None:
        for kind in kinds:
            if subject := self.top_object(kind, key):
                return Declared(subject, frozenset({Type(kind + suffix, subject)}))
        return None

    def _data(self, value: Type, key: str) -> Declared | None:
        parts = self.parts(value.subject, key, _DATA)
        if parts and parts[0].kind == "TabularSection":
            name = "FormDataCollection" if value.name == "FormDataStructure" else "TabularSection"
            return _declared(parts, frozenset({Type(name, parts[0].full_name)}))
        return _declared(parts, self._types(parts))

    def _types(self, parts: list[Part], *, expand: bool = True) -> Types:
        written = {path for part in parts for path in part.receiver.split("|")} - {UNKNOWN}
        found = (self.named_type(split_path(path)[0][1:-1], expand=expand) for path in written)
        return frozenset().union(*found) or NOT_KNOWN


def _declared(parts: list[Part], types: Types) -> Declared | None:
    return Declared(parts[0].full_name, types) if parts else None


def platform_result(value: Type, key: str, called: bool) -> Types:
    """The types of a member that the platform defines, or that it takes on trust."""
    member = platform.member_of(value.name, key, "method" if called else "property")
    if member and member.name in _THIS:
        return frozenset({value})
    if not called and member is None and value.name in _MANAGERS:
        return frozenset({Type(ABSENT, f"{_MANAGERS[value.name]}.{key}")})
    if not called and (collection := _metadata_collection(value, key)):
        return frozenset({collection})
    if value.subject and member and member.name == "FindRows":
        return frozenset(Type("Array", "", row) for row in elements(value))
    if value.name == "Array" and value.of and member and member.name == "Get":
        return frozenset({value.of})
    return _about(value, platform.result_types(_spelled(value), key, called))


def elements(value: Type, step: str = ELEMENT) -> Types:
    if value.name == "Array" and value.of:
        return frozenset({value.of})
    return _about(value, element_types(_spelled(value), step))


def _metadata_collection(value: Type, key: str) -> Type | None:
    if value.name == "ConfigurationMetadataObject":
        kind, prefix = find_kind(key), ""
    elif value.name == "MetadataObject" and value.subject:
        kind, prefix = find_member_kind(key), f"{value.subject}."
    else:
        return None
    is_plural = kind is not None and key in (fold(kind.plural), fold(kind.russian_plural))
    return Type("MetadataObjectCollection", prefix + kind.name) if kind and is_plural else None


def _spelled(value: Type) -> str:
    """The platform's table carries an object's name to the results that are of the same object."""
    return f"{value.name}._" if _is_of_object(value) else value.name


def _is_of_object(value: Type) -> bool:
    return bool(value.subject) and value.name != COMMON_MODULE and bool(split_type(value.name)[0])


def _about(value: Type, names: Iterable[str]) -> Types:
    same = _OF_SAME_OBJECT if _is_of_object(value) else _SAME_SUBJECT.get(value.name, frozenset())
    found = frozenset(
        Type(name.removesuffix("._"), value.subject if name in same or name.endswith("._") else "") for name in names
    )
    return found or frozenset({ANYTHING})
