"""What a form's data is made of: the fields of each type that an attribute may have."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.metadata.kinds import REGISTERS
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import name_key, upper_first
from indexer.query.fields import Field, Lookup, Table, listed, reference_type
from indexer.query.schema import Schema
from indexer.query.standard_fields import RECORDER_OF
from indexer.references.data_paths import tables_of
from indexer.symbols.words import split_words

COMPOSER = "DataCompositionSettingsComposer"
_WITHOUT_FIELDS = frozenset({"String", "Number", "Date", "Boolean", "UUID", "ValueStorage", "BinaryData"})
_OF_COLUMNS = frozenset({"ValueTable", "ValueTree"})
_COLLECTIONS = _OF_COLUMNS | {"ValueList", "DynamicList"}
_TYPE_SETS = {"DefinedType": "DefinedType", "Characteristic": "ChartOfCharacteristicTypes"}
_ONLY_IN_QUERIES = ("Presentation", "PointInTime")
# By type: English/Russian/type of each field. The fields of a type that is not here are not known.
_PLATFORM_FIELDS = {
    "ValueList": "Value/Значение/ Presentation/Представление/String Check/Пометка/Boolean Picture/Картинка/Picture",
    "StandardPeriod": "Variant/Вариант/StandardPeriodVariant StartDate/ДатаНачала/Date EndDate/ДатаОкончания/Date",
    "StandardBeginningDate": "Variant/Вариант/StandardBeginningDateVariant Date/Дата/Date",
    COMPOSER: """
        Settings/Настройки/DataCompositionSettings FixedSettings/ФиксированныеНастройки/DataCompositionSettings
        UserSettings/ПользовательскиеНастройки/DataCompositionUserSettings""",
    "ReportObject": f"SettingsComposer/КомпоновщикНастроек/{COMPOSER}",
    "DynamicList": f"""
        SettingsComposer/КомпоновщикНастроек/{COMPOSER} Filter/Отбор/DataCompositionFilter
        Order/Порядок/DataCompositionOrder Group/Группировка/DataCompositionGroupFields
        ConditionalAppearance/УсловноеОформление/DataCompositionConditionalAppearance
        Parameters/Параметры/DataCompositionDataParameterValues DefaultPicture/СтандартнаяКартинка/Number""",
}
_SETTINGS_ROWS = frozenset(
    {"DataCompositionSettings", "DataCompositionUserSettings", "DataCompositionFilter", "DataCompositionOrder"}
    | {"DataCompositionGroupFields", "DataCompositionConditionalAppearance", "DataCompositionDataParameterValues"}
    | {"DataCompositionSelectedFields"}
)
_TITLES = {"LineNumber": {"en": "#", "ru": "N"}}


@dataclass(frozen=True, slots=True)
class Datum:
    """What a data path leads to."""

    path: str  # from an attribute, as a form's file spells it, without [0] and Items.X.CurrentData
    name: str  # English where the platform gives it
    russian: str
    types: tuple[str, ...]  # with defined types spelled out; none for a tabular section, or where they are not known
    titles: Mapping[str, str]  # its title or synonym by language code; may be empty
    is_collection: bool  # a table can show it
    member: str = ""  # the metadata that it comes from: Catalog.Items.Attribute.Weight
    properties: Mapping[str, Value] = field(default_factory=dict)  # of that member: multiLine, fillChecking...
    rows: Table | None = field(default=None, repr=False, compare=False)  # its fields, where no type tells them
    item_types: tuple[str, ...] = ()  # of a value list

    @property
    def is_standard(self) -> bool:
        """The platform gives it, and nobody has declared it."""
        return self.name != self.russian

    def title(self, language: str) -> str:
        """As the platform shows it: where there is no title, the name in words."""
        return self.titles.get(language) or next(iter(self.titles.values()), "") or in_words(self.name)


class Fields(NamedTuple):
    tables: list[Table]
    is_open: bool  # there may be others


def in_words(name: str) -> str:
    """DeletionMark is "Deletion mark", and КодИНН "Код ИНН"."""
    first, *others = split_words(name) or [name]
    words = [word if len(word) > 1 and word.isupper() else word.lower() for word in others]
    return " ".join([upper_first(first), *words])


def is_collection(types: Iterable[str]) -> bool:
    words = [written.partition(".")[0] for written in types]
    return len(words) == 1 and (words[0] in _COLLECTIONS | _SETTINGS_ROWS or words[0].endswith("RecordSet"))


def platform_fields(type_name: str) -> list[Field]:
    rows = (row.split("/") for row in _PLATFORM_FIELDS.get(type_name, "").split())
    return [Field(name, russian, (written,) if written else (), "") for name, russian, written in rows]


class FormTypes:
    """One state of the metadata, as forms see it. It remembers what it has looked up."""

    def __init__(self, lookup: Lookup, schema: Schema) -> None:
        self.schema = schema
        self.lookup = lookup
        self._fields: dict[str, Fields] = {}

    def fields(self, types: Iterable[str]) -> Fields:
        each = [self._fields.get(name) or self._fields.setdefault(name, self._fields_of(name)) for name in types]
        tables = [table for found in each for table in found.tables]
        return Fields(tables, not each or any(found.is_open for found in each) or any(one.open for one in tables))

    def spelled_out(self, types: Iterable[str]) -> tuple[str, ...]:
        """A defined type or a characteristic as the types that it stands for."""
        found: dict[str, None] = {}
        waiting = list(dict.fromkeys(types))
        for written in waiting:
            word, _, name = written.partition(".")
            holder = self.lookup.find(_TYPE_SETS[word], name) if word in _TYPE_SETS else None
            if holder and (meant := listed(holder, "type")):
                waiting += [other for other in meant if other not in waiting]
            elif word == RECORDER_OF:
                recorders = [reference_type(table.name) for table in self.schema.references([written])]
                found |= dict.fromkeys(recorders or ["DocumentRef"])
            else:
                found[written] = None
        return tuple(found)

    def datum(self, owner: str, found: list[Field]) -> Datum:
        """A field of what the path `owner` leads to. After a composite type, several tables may have it."""
        first = found[0]
        types = self.spelled_out(name for each in found for name in each.types)
        titles, properties = self._described(first.member)
        if not titles and first.name != first.russian:
            titles = _TITLES.get(first.name) or {"en": in_words(first.name), "ru": in_words(first.russian)}
        holds_rows = is_collection(types) or (first.section is not None and bool(first.member))
        path = f"{owner}.{first.name}"
        return Datum(
            path, first.name, first.russian, types, titles, holds_rows, first.member, properties, first.section
        )

    def _described(self, member: str) -> tuple[Mapping[str, str], Mapping[str, Value]]:
        words = member.split(".")
        obj = self.lookup.find(words[0], words[1]) if len(words) > 1 else None
        for kind, name in zip(words[2::2], words[3::2], strict=False):
            if obj is not None and kind == "StandardAttribute":
                return _customised(obj, name)
            key = (kind, name_key(name))
            obj = obj and next((child for child in obj.children if (child.kind, name_key(child.name)) == key), None)
        return (obj.synonym, obj.properties) if obj else ({}, {})

    def _fields_of(self, written: str) -> Fields:
        word = written.partition(".")[0].partition("(")[0]
        if word in _WITHOUT_FIELDS | _OF_COLUMNS:
            return Fields([], is_open=False)
        if written in _PLATFORM_FIELDS and not written.endswith("Object"):
            return Fields([Table(word, "").add(platform_fields(word))], is_open=word == "DynamicList")
        if word == "ConstantsSet":
            return Fields([self._constants()], is_open=False)
        if word.endswith("Ref"):
            tables = self.schema.references([written])
            return Fields(tables, is_open=not tables)
        is_data = word.endswith(("Object", "RecordSet", "RecordManager", "RecordKey", "ValueManager"))
        table = next((self.schema.table(origin.path) for origin in tables_of([written])), None) if is_data else None
        return Fields([self._in_memory(table, word)], is_open=False) if table else Fields([], is_open=True)

    def _constants(self) -> Table:
        constants = filter(None, (self.lookup.find("Constant", name) for name in self.lookup.names("Constant")))
        fields = (Field(each.name, each.name, listed(each, "type"), f"Constant.{each.name}") for each in constants)
        return Table("ConstantsSet", "").add(fields)

    def _in_memory(self, stored: Table, word: str) -> Table:
        """An object, a record or a record set has most of its table's fields, and a few more."""
        kind, name, *_ = stored.member.split(".")
        obj = self.lookup.find(kind, name)
        table = Table(stored.name, stored.member, open=stored.open).add(_held(stored, _ONLY_IN_QUERIES))
        table.add(platform_fields(word.removeprefix("External")))
        if kind == "AccountingRegister" and (wider := self.schema.table((kind, name, "RecordsWithExtDimensions"))):
            table.add(known for known in wider.fields.values() if ".StandardAttribute.ExtDimension" in known.member)
        if obj and kind == "Document":
            records = Table("RegisterRecords", "", open=obj.adopted)
            for register in listed(obj, "registerRecords"):
                register_kind, _, register_name = register.partition(".")
                if register_kind in REGISTERS:
                    types = (f"{register_kind}RecordSet.{register_name}",)
                    records.add([Field(register_name, register_name, types, register)])
            table.add([Field("RegisterRecords", "Движения", (), "", records)])
        return table


def _held(stored: Table, left_out: tuple[str, ...]) -> list[Field]:
    fields = []
    for known in stored.fields.values():
        if rows := known.section:
            section = Table(rows.name, rows.member, open=rows.open).add(_held(rows, ("Ref",)))
            fields.append(known._replace(section=section))
        elif known.name not in left_out or known.name == known.russian:
            fields.append(known)
    return fields


def _customised(obj: MetadataObject, name: str) -> tuple[Mapping[str, str], Mapping[str, Value]]:
    """What an object or a tabular section says about one of its standard attributes."""
    settings = _entry(obj.properties.get("standardAttributes"), name)
    return {code: str(text) for code, text in _entry(settings, "synonym").items()}, settings


def _entry(holder: Value, name: str) -> dict[str, Value]:
    found = holder.get(name) if isinstance(holder, dict) else None
    return found if isinstance(found, dict) else {}
