"""The words of the query language, in English and Russian."""

from typing import NamedTuple

from indexer.metadata.kinds import KINDS


def word_key(word: str) -> str:
    """The form in which the platform's own words compare. People write Расчёт for Расчет."""
    return word.lower().replace("ё", "е")


def _spellings(rows: str) -> dict[str, str]:
    """Each row lists the spellings of one word, the canonical one first."""
    return {word_key(word): row.partition("/")[0] for row in rows.split() for word in row.split("/")}


# ПО is both BY and ON, so the two are one keyword.
_RESERVED = _spellings("""
    SELECT/ВЫБРАТЬ FROM/ИЗ WHERE/ГДЕ AS/КАК INTO/ПОМЕСТИТЬ HAVING/ИМЕЮЩИЕ UNION/ОБЪЕДИНИТЬ JOIN/СОЕДИНЕНИЕ BY/ON/ПО
    AND/И OR/ИЛИ NOT/НЕ IN/В IS/ЕСТЬ LIKE/ПОДОБНО BETWEEN/МЕЖДУ CASE/ВЫБОР WHEN/КОГДА THEN/ТОГДА ELSE/ИНАЧЕ
    NULL TRUE/ИСТИНА FALSE/ЛОЖЬ UNDEFINED/НЕОПРЕДЕЛЕНО DISTINCT/РАЗЛИЧНЫЕ AUTOORDER/АВТОУПОРЯДОЧИВАНИЕ""")
# These also serve as names: Ссылка, Order, End.
_SOFT = _spellings("""
    ALLOWED/РАЗРЕШЕННЫЕ TOP/ПЕРВЫЕ ALL/ВСЕ ADD/ДОБАВИТЬ DROP/УНИЧТОЖИТЬ END/КОНЕЦ REFS/ССЫЛКА ESCAPE/СПЕЦСИМВОЛ
    INNER/ВНУТРЕННЕЕ LEFT/ЛЕВОЕ RIGHT/ПРАВОЕ FULL/ПОЛНОЕ OUTER/ВНЕШНЕЕ GROUP/СГРУППИРОВАТЬ ORDER/УПОРЯДОЧИТЬ
    INDEX/ИНДЕКСИРОВАТЬ TOTALS/ИТОГИ OVERALL/ОБЩИЕ ONLY/ТОЛЬКО HIERARCHY/ИЕРАРХИЯ/ИЕРАРХИИ PERIODS/ПЕРИОДАМИ
    ASC/ВОЗР DESC/УБЫВ FOR/ДЛЯ UPDATE/ИЗМЕНЕНИЯ OF GROUPING/ГРУППИРУЮЩИМ SETS/НАБОРАМ UNIQUE/УНИКАЛЬНО
    CAST/ВЫРАЗИТЬ VALUE/ЗНАЧЕНИЕ TYPE/ТИП EMPTYTABLE/ПУСТАЯТАБЛИЦА CHARACTERISTICS/ХАРАКТЕРИСТИКИ""")
KEYWORDS = _RESERVED | _SOFT
NAMES = frozenset({"name", "placeholder", *_SOFT.values()})
WORDS = NAMES | frozenset(_RESERVED.values())
RUSSIAN = {english: word.upper() for word, english in reversed(KEYWORDS.items()) if not word.isascii()}

CHARACTERISTIC_TABLES = _spellings(
    "CHARACTERISTICTYPES/ВИДЫХАРАКТЕРИСТИК/LIST/СПИСОК CHARACTERISTICVALUES/ЗНАЧЕНИЯХАРАКТЕРИСТИК/VALUES/ЗНАЧЕНИЯ"
)


class Function(NamedTuple):
    name: str
    russian: str
    least: int
    most: int


_FUNCTIONS_BY_ARITY = {
    (0, 0): "RECORDAUTONUMBER/АВТОНОМЕРЗАПИСИ",
    (1, 1): """
        SUM/СУММА MIN/МИНИМУМ MAX/МАКСИМУМ AVG/СРЕДНЕЕ COUNT/КОЛИЧЕСТВО YEAR/ГОД QUARTER/КВАРТАЛ MONTH/МЕСЯЦ
        DAYOFYEAR/ДЕНЬГОДА DAY/ДЕНЬ WEEK/НЕДЕЛЯ WEEKDAY/ДЕНЬНЕДЕЛИ HOUR/ЧАС MINUTE/МИНУТА SECOND/СЕКУНДА
        PRESENTATION/ПРЕДСТАВЛЕНИЕ REFPRESENTATION/ПРЕДСТАВЛЕНИЕССЫЛКИ VALUETYPE/ТИПЗНАЧЕНИЯ GROUPEDBY/СГРУППИРОВАНОПО
        STOREDDATASIZE/РАЗМЕРХРАНИМЫХДАННЫХ UUID/УНИКАЛЬНЫЙИДЕНТИФИКАТОР STRING/СТРОКА STRINGLENGTH/ДЛИНАСТРОКИ
        TRIML/СОКРЛ TRIMR/СОКРП TRIMALL/СОКРЛП UPPER/ВРЕГ LOWER/НРЕГ INT/ЦЕЛ
        ACOS ASIN ATAN COS SIN TAN EXP LOG LOG10 SQRT""",
    (1, 2): "ROUND/ОКР",
    (2, 2): """
        ISNULL/ЕСТЬNULL BEGINOFPERIOD/НАЧАЛОПЕРИОДА ENDOFPERIOD/КОНЕЦПЕРИОДА LEFT/ЛЕВ RIGHT/ПРАВ STRFIND/СТРНАЙТИ
        POW""",
    (3, 3): "SUBSTRING/ПОДСТРОКА DATEADD/ДОБАВИТЬКДАТЕ DATEDIFF/РАЗНОСТЬДАТ STRREPLACE/СТРЗАМЕНИТЬ",
    (3, 6): "DATETIME/ДАТАВРЕМЯ",
}
FUNCTIONS = {
    word_key(word): Function(row.partition("/")[0], row.rpartition("/")[2], *arity)
    for arity, rows in _FUNCTIONS_BY_ARITY.items()
    for row in rows.split()
    for word in row.split("/")
}
# Which argument is a word such as MONTH.
UNIT_ARGUMENT = {"BEGINOFPERIOD": 1, "ENDOFPERIOD": 1, "DATEADD": 1, "DATEDIFF": 2, "PERIODS": 0}
UNITS = _spellings("""
    SECOND/СЕКУНДА MINUTE/МИНУТА HOUR/ЧАС DAY/ДЕНЬ WEEK/НЕДЕЛЯ TENDAYS/ДЕКАДА MONTH/МЕСЯЦ QUARTER/КВАРТАЛ
    HALFYEAR/ПОЛУГОДИЕ YEAR/ГОД""")
# What may stand alone among a virtual table's parameters without being a field.
TABLE_OPTIONS = UNITS | _spellings("""
    PERIOD/ПЕРИОД RECORD/ЗАПИСЬ RECORDER/РЕГИСТРАТОР AUTO/АВТО REGISTERRECORDS/ДВИЖЕНИЯ
    REGISTERRECORDSANDPERIODBOUNDARIES/ДВИЖЕНИЯИГРАНИЦЫПЕРИОДА""")
PRIMITIVE_TYPES = _spellings("String/Строка Number/Число Date/Дата Boolean/Булево")
SYSTEM_ENUMS = {
    word_key(word): values.split()
    for words, values in {
        "AccumulationRecordType ВидДвиженияНакопления": "Receipt Expense Приход Расход",
        "AccountingRecordType ВидДвиженияБухгалтерии": "Debit Credit Дебет Кредит",
        "AccountType ВидСчета": "Active Passive ActivePassive Активный Пассивный АктивноПассивный",
    }.items()
    for word in words.split()
}

TABLE_KIND_WORDS = [word for kind in KINDS if kind.query_table for word in (kind.name, kind.russian)]
TABLE_KINDS = {word_key(word): kind.name for kind in KINDS if kind.query_table for word in (kind.name, kind.russian)}
ALL_CONSTANTS = _spellings("Constants/Константы")
EMPTY_REF = _spellings("EmptyRef/ПустаяСсылка")
ROUTE_POINT = _spellings("RoutePoint/ТочкаМаршрута")
CURRENT_TABLE = _spellings("#CurrentTable/#ТекущаяТаблица")

_CHANGES = "Changes/Изменения"
_TOTALS = "Balance/Остатки Turnovers/Обороты BalanceAndTurnovers/ОстаткиИОбороты"
VIRTUAL_TABLE_WORDS = {
    "Constant": _CHANGES,
    "Catalog": _CHANGES,
    "Document": _CHANGES,
    "ChartOfCharacteristicTypes": _CHANGES,
    "ChartOfAccounts": _CHANGES,
    "ChartOfCalculationTypes": _CHANGES,
    "Sequence": f"Boundaries/Границы {_CHANGES}",
    "InformationRegister": f"SliceLast/СрезПоследних SliceFirst/СрезПервых {_CHANGES}",
    "AccumulationRegister": f"{_TOTALS} {_CHANGES}",
    "AccountingRegister": f"""
        {_TOTALS} DrCrTurnovers/ОборотыДтКт RecordsWithExtDimensions/ДвиженияССубконто ExtDimensions/Субконто
        {_CHANGES}""",
    "CalculationRegister": f"ScheduleData/ДанныеГрафика ActualActionPeriod/ФактическийПериодДействия {_CHANGES}",
    "BusinessProcess": f"Points/Точки {_CHANGES}",
    "Task": f"TasksByExecutive/TasksByPerformer/ЗадачиПоИсполнителю {_CHANGES}",
    "ExternalDataSource": "Table/Таблица Cube/Куб",
}
# By kind, the platform's words that may follow an object's name in the name of a table.
VIRTUAL_TABLES = {kind: _spellings(rows) for kind, rows in VIRTUAL_TABLE_WORDS.items()}
