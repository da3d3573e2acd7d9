"""A small configuration with every kind of table."""

import pytest

from indexer.metadata.objects import MetadataObject
from indexer.names import name_key


def make(kind, name, *children, **properties):
    return MetadataObject(kind, name, properties=properties, children=list(children))


def typed(kind, name, *types, **properties):
    return make(kind, name, type=list(types or ["Number(15,2)"]), **properties)


ITEM = "CatalogRef.Товары"
NAMED = {"codeLength": 9, "descriptionLength": 50}
OBJECTS = [
    make(
        "Catalog",
        "Товары",
        typed("Attribute", "Артикул", "String(20)"),
        typed("Attribute", "Цвет", "EnumRef.Цвета"),
        typed("Attribute", "Свойство", "Characteristic.Свойства"),
        hierarchical=True,
        predefined=[{"name": "Услуги", "children": [{"name": "Доставка"}]}],
        **NAMED,
    ),
    make("Catalog", "Склады", typed("Attribute", "Артикул", "String"), descriptionLength=50, owners=["Catalog.Товары"]),
    make("Enum", "Цвета", make("EnumValue", "Красный")),
    make("DefinedType", "Место", type=[ITEM, "CatalogRef.Склады", "DefinedType.Место"]),
    make("Constant", "ГлавныйТовар", type=[ITEM]),
    typed("CommonAttribute", "Область", content=[{"metadata": "Catalog.Склады", "use": "DontUse"}]),
    typed("CommonAttribute", "Автор", autoUse="DontUse", content=[{"metadata": "Document.Заказ", "use": "Use"}]),
    make(
        "Document",
        "Заказ",
        typed("Attribute", "Место", "DefinedType.Место"),
        typed("Attribute", "Основание", "AnyRef"),
        typed("Attribute", "Чужой", "CatalogRef.ИзБазы"),
        make("TabularSection", "Товары", typed("Attribute", "Товар", ITEM), typed("Attribute", "Количество")),
        numberLength=9,
        registerRecords=["AccumulationRegister.Запасы"],
    ),
    make(
        "DocumentJournal",
        "Все",
        make("Column", "Где", references=["Document.Заказ.Attribute.Место"]),
        registeredDocuments=["Document.Заказ"],
    ),
    make("Sequence", "Партии", typed("Dimension", "Товар", ITEM), documents=["Document.Заказ"]),
    make("FilterCriterion", "Связи", content=["Document.Заказ.Attribute.Место"]),
    make(
        "InformationRegister",
        "Цены",
        typed("Dimension", "Товар", ITEM),
        typed("Resource", "Цена"),
        informationRegisterPeriodicity="Day",
    ),
    make("InformationRegister", "График", typed("Resource", "Часы")),
    make(
        "AccumulationRegister",
        "Запасы",
        typed("Dimension", "Товар", ITEM),
        typed("Resource", "Количество"),
        typed("Resource", "Balance"),
    ),
    make("AccumulationRegister", "Продажи", typed("Resource", "Сумма"), registerType="Turnovers"),
    make("ChartOfCharacteristicTypes", "Свойства", type=["CatalogRef.Склады", "String"], **NAMED),
    make(
        "ChartOfAccounts",
        "Счета",
        typed("AccountingFlag", "Валютный", "Boolean"),
        typed("ExtDimensionAccountingFlag", "Суммовой", "Boolean"),
        extDimensionTypes="ChartOfCharacteristicTypes.Свойства",
        maxExtDimensionCount=2,
        **NAMED,
    ),
    make(
        "AccountingRegister",
        "Учет",
        typed("Dimension", "Валюта", "String"),
        typed("Resource", "Сумма", balance=True),
        chartOfAccounts="ChartOfAccounts.Счета",
        correspondence=True,
    ),
    make("ChartOfCalculationTypes", "Начисления", actionPeriodUse=True, **NAMED),
    make(
        "CalculationRegister",
        "Зарплата",
        typed("Resource", "Результат"),
        make("Recalculation", "Пересчет", make("Dimension", "Сотрудник")),
        chartOfCalculationTypes="ChartOfCalculationTypes.Начисления",
        schedule="InformationRegister.График",
        actionPeriod=True,
    ),
    make("ExchangePlan", "Филиалы", **NAMED),
    make("BusinessProcess", "Согласование"),
    make("Task", "Поручение", typed("AddressingAttribute", "Исполнитель", "String")),
    make("ExternalDataSource", "Сайт", make("Table", "Отзывы", typed("Field", "Товар", ITEM))),
    MetadataObject("Catalog", "Заимствованный", adopted=True),
]


class Objects:
    def find(self, kind, name):
        return next((obj for obj in OBJECTS if (obj.kind, name_key(obj.name)) == (kind, name_key(name))), None)

    def names(self, kind):
        return [obj.name for obj in OBJECTS if obj.kind == kind]


@pytest.fixture(scope="session")
def lookup():
    return Objects()


@pytest.fixture(scope="session")
def valid_queries():
    return VALID


def pytest_generate_tests(metafunc):
    if "valid_query" in metafunc.fixturenames:
        metafunc.parametrize("valid_query", VALID, ids=range(len(VALID)))


# Between them they have every clause, in both languages.
VALID = [
    "ВЫБРАТЬ РАЗРЕШЕННЫЕ РАЗЛИЧНЫЕ ПЕРВЫЕ 5 Т.Ссылка КАК Ссылка, Т.Код Номер ИЗ Справочник.Товары Т ДЛЯ ИЗМЕНЕНИЯ",
    "SELECT ALLOWED DISTINCT TOP 5 T.Ref AS Ref, T.Code Order1 FROM Catalog.Товары T FOR UPDATE OF Catalog.Товары",
    """ВЫБРАТЬ Т.Товар, СУММА(Т.Количество) КАК Всего ПОМЕСТИТЬ ВТ ИЗ Документ.Заказ.Товары КАК Т
    СГРУППИРОВАТЬ ПО Т.Товар ИМЕЮЩИЕ КОЛИЧЕСТВО(*) > 1 ИНДЕКСИРОВАТЬ ПО Товар; // далее
    ВЫБРАТЬ ВТ.Товар.Артикул ИЗ ВТ; ВЫБРАТЬ ВТ.Всего ГДЕ ВТ.Всего > 0; УНИЧТОЖИТЬ ВТ;""",
    """SELECT T.Товар, SUM(T.Количество) AS Total INTO Tmp FROM Document.Заказ.Товары AS T
    GROUP BY GROUPING SETS ((T.Товар), (T.Товар, T.Ref)) HAVING COUNT(DISTINCT T.Ref) > 1
    INDEX BY SETS ((Товар, Total) UNIQUE, (Total)); SELECT NULL, 0 ADD Tmp; SELECT Tmp.Total FROM Tmp; DROP Tmp""",
    """ВЫБРАТЬ А.Код ИЗ Справочник.Товары КАК А ЛЕВОЕ ВНЕШНЕЕ СОЕДИНЕНИЕ Справочник.Склады КАК Б
    ВНУТРЕННЕЕ СОЕДИНЕНИЕ (ВЫБРАТЬ 1 КАК Один) КАК Г ПО Г.Один = 1
    ПО Б.Владелец = А.Ссылка, Перечисление.Цвета КАК Ц""",
    """SELECT A.Code FROM Catalog.Товары AS A FULL JOIN (Catalog.Склады AS B JOIN Enum.Цвета AS Order
    ON Order.Order = 1) ON B.Owner = A.Ref""",
    """ВЫБРАТЬ Дата, 1 КАК Сумма ИЗ Документ.Заказ ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ ДАТАВРЕМЯ(2031, 4, 9), 2.5
    УПОРЯДОЧИТЬ ПО Дата УБЫВ ИТОГИ СУММА(Сумма) ПО ОБЩИЕ, Дата ПЕРИОДАМИ(МЕСЯЦ, &С, &По) АВТОУПОРЯДОЧИВАНИЕ""",
    """SELECT Ref, 1 AS Amount FROM Catalog.Товары UNION SELECT UNDEFINED, -2 ORDER BY Ref HIERARCHY DESC, Ref.Code
    TOTALS SUM(Amount) BY OVERALL, Ref ONLY HIERARCHY AS Folder""",
    """ВЫБРАТЬ ВЫБОР КОГДА Место ССЫЛКА Справочник.Товары ТОГДА ВЫРАЗИТЬ(Место КАК Справочник.Товары).Цвет
    ИНАЧЕ ЗНАЧЕНИЕ(Перечисление.Цвета.ПустаяСсылка) КОНЕЦ Ссылка, ВЫРАЗИТЬ(Номер КАК СТРОКА(5)) ИЗ Документ.Заказ
    ГДЕ НЕ Место ЕСТЬ NULL И Номер НЕ ПОДОБНО "а""%" СПЕЦСИМВОЛ "~" И Дата МЕЖДУ &А И КОНЕЦПЕРИОДА(&Б, ДЕНЬ)
    ИЛИ Место В ИЕРАРХИИ (&Группа) ИЛИ ТИПЗНАЧЕНИЯ(Место) В (ТИП(Строка), ТИП(Справочник.Склады))""",
    """SELECT CASE Цвет WHEN VALUE(Enum.Цвета.Красный) THEN 1 END AS End, CAST(Code AS NUMBER(5, 0)), LEFT(Code, 2)
    FROM Catalog.Товары AS T WHERE Parent IS NOT NULL AND Ref <> VALUE(Catalog.Товары.Доставка)
    AND (Ref, TRUE) NOT IN (SELECT Owner, Code = T.Code FROM Catalog.Склады) AND DATEDIFF(&A, &B, Day) > 0""",
    """ВЫБРАТЬ О.КоличествоОборот, О.Регистратор.Место, Ц.Цена ИЗ
    РегистрНакопления.Запасы.ОстаткиИОбороты(, &По, Авто, Движения, Товар.Артикул = "1") КАК О,
    РегистрСведений.Цены.СрезПоследних КАК Ц""",
    """SELECT СуммаTurnover FROM AccountingRegister.Учет.DrCrTurnovers(&A, &B, Month, AccountDr.Валютный, , , , )
    WHERE &Side = VALUE(AccountingRecordType.Debit)""",
    "ВЫБРАТЬ З.Товары.(Товар, Количество КАК К) КАК Строки, З.Товары.*, ПУСТАЯТАБЛИЦА.(А, Б) ИЗ Документ.Заказ КАК З",
    "SELECT Catalog.Товары.Code, Constants.ГлавныйТовар.Code; SELECT Товары.Code, * FROM Catalog.Товары",
    """ВЫБРАТЬ Т.Ссылка КАК Товар {ВЫБРАТЬ Товар.*} ИЗ Справочник.Товары КАК Т
    {ЛЕВОЕ СОЕДИНЕНИЕ РегистрНакопления.Запасы.Остатки({(&На)}, {(Товар).* КАК Отбор}) КАК О ПО О.Товар = Т.Ссылка}
    {ГДЕ (Т.Код ПОДОБНО &Код), Т.Цвет.* КАК Цвет} {УПОРЯДОЧИТЬ ПО Товар}""",
    """SELECT T.Ref FROM Catalog.Товары AS T {WHERE (Prices.Of(T.Ref) > 0)} {CHARACTERISTICS TYPE(Catalog.Товары)
    CHARACTERISTICTYPES ChartOfCharacteristicTypes.Свойства KEYFIELD Ref NAMEFIELD Description
    CHARACTERISTICVALUES (SELECT Товар, Цена FROM InformationRegister.Цены) OBJECTFIELD Товар VALUEFIELD Цена}""",
    "ВЫБРАТЬ Т.Что.Угодно ПОМЕСТИТЬ ВТ ИЗ &Таблица КАК Т; ВЫБРАТЬ Х.Свой ИЗ Справочник.Заимствованный КАК Х",
]
