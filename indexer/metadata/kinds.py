"""The kinds of metadata objects and of their members, in both languages."""

from collections.abc import Iterable
from dataclasses import dataclass

from indexer.names import lower_first, name_key


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # the word in a full name, and Designer's tag
    russian: str
    plural: str  # the folder, and the collection under Metadata
    russian_plural: str
    edt_tag: str  # what EDT calls an element that lists or holds one
    modules: tuple[str, ...] = ()  # the types of module that one may have
    global_manager: bool = False  # the plural is a global name in code: Catalogs.Products
    query_table: bool = False  # the singular starts the name of a table in queries


_OBJECT = ("ObjectModule",)
_MANAGER = ("ManagerModule",)
_RECORD_SET = ("RecordSetModule",)
_VALUE_MANAGER = ("ValueManagerModule",)
_COMMAND = ("CommandModule",)
_FORM = ("FormModule",)
_PLAIN = ("Module",)

_IRREGULAR_EDT_TAGS = {
    "HTTPService": "httpServices",
    "WSReference": "wsReferences",
    "URLTemplate": "urlTemplates",
    "Field": "tableFields",
}


def _kind(words: str, modules: tuple[str, ...] = (), use: str = "") -> Kind:
    """In `use`, G stands for a global manager and Q for a query table."""
    name, russian, plural, russian_plural = words.split()
    edt_tag = _IRREGULAR_EDT_TAGS.get(name, lower_first(plural))
    return Kind(name, russian, plural, russian_plural, edt_tag, modules, "G" in use, "Q" in use)


CONFIGURATION = _kind(
    "Configuration Конфигурация Configurations Конфигурации",
    ("ManagedApplicationModule", "OrdinaryApplicationModule", "SessionModule", "ExternalConnectionModule"),
)

# In the order of Configuration.xml, then the two kinds that live outside a configuration.
KINDS: tuple[Kind, ...] = (
    _kind("Language Язык Languages Языки"),
    _kind("Subsystem Подсистема Subsystems Подсистемы"),
    _kind("StyleItem ЭлементСтиля StyleItems ЭлементыСтиля"),
    _kind("Style Стиль Styles Стили"),
    _kind("CommonPicture ОбщаяКартинка CommonPictures ОбщиеКартинки"),
    _kind("SessionParameter ПараметрСеанса SessionParameters ПараметрыСеанса", use="G"),
    _kind("Role Роль Roles Роли"),
    _kind("CommonTemplate ОбщийМакет CommonTemplates ОбщиеМакеты"),
    _kind("FilterCriterion КритерийОтбора FilterCriteria КритерииОтбора", _MANAGER, use="GQ"),
    _kind("CommonModule ОбщийМодуль CommonModules ОбщиеМодули", _PLAIN),
    _kind("CommonAttribute ОбщийРеквизит CommonAttributes ОбщиеРеквизиты"),
    _kind("ExchangePlan ПланОбмена ExchangePlans ПланыОбмена", _OBJECT + _MANAGER, use="GQ"),
    _kind("XDTOPackage ПакетXDTO XDTOPackages ПакетыXDTO"),
    _kind("WebService WebСервис WebServices WebСервисы", _PLAIN),
    _kind("HTTPService HTTPСервис HTTPServices HTTPСервисы", _PLAIN),
    _kind("WSReference WSСсылка WSReferences WSСсылки", use="G"),
    _kind("WebSocketClient WebSocketКлиент WebSocketClients WebSocketКлиенты", _PLAIN),
    _kind("EventSubscription ПодпискаНаСобытие EventSubscriptions ПодпискиНаСобытия"),
    _kind("ScheduledJob РегламентноеЗадание ScheduledJobs РегламентныеЗадания"),
    _kind("SettingsStorage ХранилищеНастроек SettingsStorages ХранилищаНастроек", _MANAGER, use="G"),
    _kind("FunctionalOption ФункциональнаяОпция FunctionalOptions ФункциональныеОпции"),
    _kind(
        "FunctionalOptionsParameter ПараметрФункциональныхОпций "
        "FunctionalOptionsParameters ПараметрыФункциональныхОпций"
    ),
    _kind("DefinedType ОпределяемыйТип DefinedTypes ОпределяемыеТипы"),
    _kind("Bot Бот Bots Боты", _PLAIN),
    _kind("PaletteColor ЦветПалитры PaletteColors ЦветаПалитры"),
    _kind("CommonCommand ОбщаяКоманда CommonCommands ОбщиеКоманды", _COMMAND),
    _kind("CommandGroup ГруппаКоманд CommandGroups ГруппыКоманд"),
    _kind("Constant Константа Constants Константы", _VALUE_MANAGER + _MANAGER, use="GQ"),
    _kind("CommonForm ОбщаяФорма CommonForms ОбщиеФормы", _FORM),
    _kind("Catalog Справочник Catalogs Справочники", _OBJECT + _MANAGER, use="GQ"),
    _kind("Document Документ Documents Документы", _OBJECT + _MANAGER, use="GQ"),
    _kind("DocumentNumerator НумераторДокументов DocumentNumerators НумераторыДокументов"),
    _kind("Sequence Последовательность Sequences Последовательности", _RECORD_SET, use="GQ"),
    _kind("DocumentJournal ЖурналДокументов DocumentJournals ЖурналыДокументов", _MANAGER, use="GQ"),
    _kind("Enum Перечисление Enums Перечисления", _MANAGER, use="GQ"),
    _kind("Report Отчет Reports Отчеты", _OBJECT + _MANAGER, use="G"),
    _kind("DataProcessor Обработка DataProcessors Обработки", _OBJECT + _MANAGER, use="G"),
    _kind(
        "InformationRegister РегистрСведений InformationRegisters РегистрыСведений", _RECORD_SET + _MANAGER, use="GQ"
    ),
    _kind(
        "AccumulationRegister РегистрНакопления AccumulationRegisters РегистрыНакопления",
        _RECORD_SET + _MANAGER,
        use="GQ",
    ),
    _kind(
        "ChartOfCharacteristicTypes ПланВидовХарактеристик ChartsOfCharacteristicTypes ПланыВидовХарактеристик",
        _OBJECT + _MANAGER,
        use="GQ",
    ),
    _kind("ChartOfAccounts ПланСчетов ChartsOfAccounts ПланыСчетов", _OBJECT + _MANAGER, use="GQ"),
    _kind(
        "AccountingRegister РегистрБухгалтерии AccountingRegisters РегистрыБухгалтерии",
        _RECORD_SET + _MANAGER,
        use="GQ",
    ),
    _kind(
        "ChartOfCalculationTypes ПланВидовРасчета ChartsOfCalculationTypes ПланыВидовРасчета",
        _OBJECT + _MANAGER,
        use="GQ",
    ),
    _kind("CalculationRegister РегистрРасчета CalculationRegisters РегистрыРасчета", _RECORD_SET + _MANAGER, use="GQ"),
    _kind("BusinessProcess БизнесПроцесс BusinessProcesses БизнесПроцессы", _OBJECT + _MANAGER, use="GQ"),
    _kind("Task Задача Tasks Задачи", _OBJECT + _MANAGER, use="GQ"),
    _kind("Interface Интерфейс Interfaces Интерфейсы"),
    _kind("ExternalDataSource ВнешнийИсточникДанных ExternalDataSources ВнешниеИсточникиДанных", use="GQ"),
    _kind("IntegrationService СервисИнтеграции IntegrationServices СервисыИнтеграции", _PLAIN, use="G"),
    _kind("ExternalDataProcessor ВнешняяОбработка ExternalDataProcessors ВнешниеОбработки", _OBJECT),
    _kind("ExternalReport ВнешнийОтчет ExternalReports ВнешниеОтчеты", _OBJECT),
)

# In the order that an object's children take in the model.
MEMBER_KINDS: tuple[Kind, ...] = (
    _kind("StandardAttribute СтандартныйРеквизит StandardAttributes СтандартныеРеквизиты"),
    _kind("Dimension Измерение Dimensions Измерения"),
    _kind("Resource Ресурс Resources Ресурсы"),
    _kind("Attribute Реквизит Attributes Реквизиты"),
    _kind("AddressingAttribute РеквизитАдресации AddressingAttributes РеквизитыАдресации"),
    _kind("AccountingFlag ПризнакУчета AccountingFlags ПризнакиУчета"),
    _kind("ExtDimensionAccountingFlag ПризнакУчетаСубконто ExtDimensionAccountingFlags ПризнакиУчетаСубконто"),
    _kind("Column Графа Columns Графы"),
    _kind("Field Поле Fields Поля"),
    _kind("EnumValue ЗначениеПеречисления EnumValues ЗначенияПеречисления"),
    _kind("TabularSection ТабличнаяЧасть TabularSections ТабличныеЧасти"),
    _kind("Recalculation Перерасчет Recalculations Перерасчеты", _RECORD_SET),
    _kind("URLTemplate ШаблонURL URLTemplates ШаблоныURL"),
    _kind("Method Метод Methods Методы"),
    _kind("Operation Операция Operations Операции"),
    _kind("Parameter Параметр Parameters Параметры"),
    _kind("IntegrationServiceChannel КаналСервисаИнтеграции IntegrationServiceChannels КаналыСервисаИнтеграции"),
    _kind("Table Таблица Tables Таблицы", _OBJECT + _RECORD_SET + _MANAGER),
    _kind("Cube Куб Cubes Кубы", _RECORD_SET + _MANAGER),
    _kind("DimensionTable ТаблицаИзмерения DimensionTables ТаблицыИзмерений", _OBJECT + _MANAGER),
    _kind("Function Функция Functions Функции"),
    _kind("Form Форма Forms Формы", _FORM),
    _kind("Command Команда Commands Команды", _COMMAND),
    _kind("Template Макет Templates Макеты"),
    _kind("Subsystem Подсистема Subsystems Подсистемы"),
)
# Code and queries reach all of these as Object.Name, so no two of them can have one name.
SHARING_NAMES = (
    "Attribute",
    "TabularSection",
    "Dimension",
    "Resource",
    "AddressingAttribute",
    "AccountingFlag",
    "Column",
)


REGISTERS = ("InformationRegister", "AccumulationRegister", "AccountingRegister", "CalculationRegister")


def _word_key(word: str) -> str:
    # People write Отчёт for Отчет.
    return name_key(word.strip()).replace("ё", "е")


def _by_word(kinds: Iterable[Kind]) -> dict[str, Kind]:
    return {
        _word_key(word): kind
        for kind in kinds
        for word in (kind.name, kind.russian, kind.plural, kind.russian_plural, kind.edt_tag)
    }


_KINDS_BY_WORD = _by_word(KINDS)
_MEMBER_KINDS_BY_WORD = _by_word(MEMBER_KINDS)
_CONFIGURATION_WORDS = frozenset({_word_key(CONFIGURATION.name), _word_key(CONFIGURATION.russian)})


def find_kind(word: str) -> Kind | None:
    """The top-level kind that a word names: in any case, either language, singular or plural."""
    return _KINDS_BY_WORD.get(_word_key(word))


def find_member_kind(word: str) -> Kind | None:
    """The same for the kinds that live inside an object: Attribute, Формы."""
    return _MEMBER_KINDS_BY_WORD.get(_word_key(word))


def means_configuration(word: str) -> bool:
    return _word_key(word) in _CONFIGURATION_WORDS
