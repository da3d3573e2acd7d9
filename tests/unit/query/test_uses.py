import pytest

from indexer.query.macros import variants
from indexer.query.uses import query_uses, restriction_uses


def shown(uses):
    """A name that is not written at that place is in brackets, and a possible use ends with a question mark."""
    return [
        f"{use.kind} "
        + ".".join(f"({name})" if at is None else name for name, at in zip(use.path, use.offsets, strict=True))
        + "?" * use.possible
        for use in uses
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "ВЫБРАТЬ т.Товар.Артикул ИЗ Документ.Заказ.Товары КАК Т",
            ["field (Document).(Заказ).(Товары).Товар.Артикул", "table Document.Заказ.Товары"],
        ),
        (
            "ВЫБРАТЬ СуммаОборот ИЗ РегистрНакопления.Р.Обороты(&А, , Месяц, Склад = &С)",
            [
                "field (AccumulationRegister).(Р).(Turnovers).СуммаОборот",
                "table AccumulationRegister.Р.Turnovers",
                "field (AccumulationRegister).(Р).(Turnovers).Склад",
            ],
        ),
        ("ВЫБРАТЬ 1 ИЗ Документ.Д.Остатки", ["table Document.Д.Остатки"]),
        ("ВЫБРАТЬ Документ.Дата ИЗ Документ.Д КАК Документ", ["field (Document).(Д).Дата", "table Document.Д"]),
        (
            "SELECT CAST(&P AS Catalog.A).Code, VALUE(Enum.E.V), TYPE(Task.T), &P REFS Document.D",
            ["type Catalog.A", "field (Catalog).(A).Code", "value Enum.E.V", "type Task.T", "type Document.D"],
        ),
        (
            "SELECT X FROM Catalog.A, Catalog.B",
            ["field (Catalog).(A).X?", "field (Catalog).(B).X?", "table Catalog.A", "table Catalog.B"],
        ),
        ("SELECT X FROM Catalog.A, Outside", ["field (Catalog).(A).X?", "table Catalog.A"]),
        ("SELECT X FROM Catalog.A, (SELECT 1 AS X) AS N", ["table Catalog.A"]),
        (
            "SELECT 1 FROM Catalog.A AS A WHERE 1 IN (SELECT X FROM Catalog.B WHERE A.Y)",
            [
                "table Catalog.A",
                "field (Catalog).(B).X",
                "field (Catalog).(A).X?",
                "table Catalog.B",
                "field (Catalog).(A).Y",
            ],
        ),
        (
            "SELECT D.Rows.(Item AS I) FROM Document.D AS D",
            [
                "field (Document).(D).Rows",
                "field (Document).(D).(Rows).Item",
                "field (Document).(D).Item?",
                "table Document.D",
            ],
        ),
        ("SELECT Catalog.A.X, A.Y FROM Catalog.A", ["field Catalog.A.X", "field (Catalog).A.Y", "table Catalog.A"]),
        ("ВЫБРАТЬ К.Валюта ИЗ Константы КАК К", ["field (Constant).Валюта"]),
        ("SELECT T.X, T.%1.Y FROM Document.D.%2 AS T", ["table Document.D"]),
        ('SELECT "Catalog.A" // Catalog.B', []),
        ("SELECT T.X, + FROM Catalog.A AS T WHERE (", ["field (Catalog).(A).X", "table Catalog.A"]),
        (
            "LEFT JOIN Catalog.A AS T ON T.X = Other.Y",
            ["table Catalog.A", "field (Catalog).(A).X", "field (Catalog).(A).Other.Y?"],
        ),
        (", Справочник.А КАК Т", ["table Catalog.А?"]),
    ],
)
def test_uses(text, expected):
    assert shown(query_uses(text)) == expected


@pytest.mark.parametrize(
    ("made", "read", "expected"),
    [
        ("A.X AS X", "T.X.Code", ["field (Catalog).(A).(X).Code"]),
        ("A.X AS Y", "Y", ["field (Catalog).(A).(X)"]),
        ("A.X", "T.X.Code", ["field (Catalog).(A).X.Code"]),
        ("*", "T.X", ["field (Catalog).(A).X"]),
        ("A.*", "X", ["field (Catalog).(A).X"]),
        ("A.X.Code", "T.XCode", ["field (Catalog).(A).(X).(Code)"]),
        (
            "ISNULL(A.X, VALUE(Catalog.B.EmptyRef)) AS X",
            "T.X.C",
            ["field (Catalog).(A).(X).C", "field (Catalog).(B).C"],
        ),
        ("CASE WHEN A.Y THEN MAX(A.X) END AS X", "T.X.C", ["field (Catalog).(A).(X).C"]),
        ("CAST(A.X AS Task.B) AS X", "T.X, T.X.C", ["field (Task).(B).C"]),
        ("SUM(A.X) AS X", "T.X", []),
    ],
)
def test_columns_carry_their_origin(made, read, expected):
    batch = f"SELECT {made} INTO T FROM Catalog.A AS A; SELECT {read} FROM T"
    assert shown(use for use in query_uses(batch) if use.offset > batch.index(";")) == expected
    nested = f"SELECT {read} FROM (SELECT {made} FROM Catalog.A AS A) AS T"
    assert shown(use for use in query_uses(nested) if use.offset < nested.index("FROM")) == expected


def test_the_first_select_of_a_union_names_its_columns():
    uses = query_uses("SELECT U.X.C FROM (SELECT X FROM Catalog.A UNION SELECT X FROM Catalog.B) AS U")
    assert shown(uses[:2]) == ["field (Catalog).(A).X.C", "field (Catalog).(B).(X).C"]


def test_a_dropped_table_is_forgotten():
    assert len(query_uses("SELECT X INTO T FROM Catalog.A; DROP T; SELECT X FROM T")) == 2


def test_offsets():
    [field, table] = query_uses("SELECT T.Item . Code FROM Catalog.A T")
    assert (field.offset, field.length, field.offsets) == (16, 4, (None, None, 9, 16))
    assert (table.offset, table.length, table.offsets) == (34, 1, (26, 34))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ГДЕ Автор = &Я", ["field (Catalog).(A).Автор"]),
        ("R WHERE R.X.Y", ["field (Catalog).(A).X.Y"]),
        (
            "Р ИЗ #ТекущаяТаблица КАК Р ЛЕВОЕ СОЕДИНЕНИЕ Задача.З КАК З ПО З.Х = Р.У",
            ["table Task.З", "field (Task).(З).Х", "field (Catalog).(A).У"],
        ),
        (
            '#Если &А = "#Иначе" #Тогда ГДЕ Х #ИначеЕсли Б #Тогда #If C #Then ГДЕ У #Else ГДЕ Ю #EndIf #КонецЕсли',
            ["field (Catalog).(A).Х", "field (Catalog).(A).У", "field (Catalog).(A).Ю"],
        ),
        (
            '#ПоПолям("Справочник.A", "", "Т.Склад.Код", "Автор")',
            ["table Catalog.A", "field (Catalog).(A).Склад.Код?", "field (Catalog).(A).Автор?"],
        ),
    ],
)
def test_restrictions(text, expected):
    assert shown(restriction_uses(text, ("Catalog", "A"))) == expected


def test_a_template_has_no_table_of_its_own():
    text = "T WHERE T.#Field IN (SELECT R.X FROM Catalog.B AS R #If &A #Then WHERE R.Y = T.Z #EndIf)"
    assert shown(restriction_uses(text)) == ["field (Catalog).(B).X", "table Catalog.B", "field (Catalog).(B).Y"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("#If A #Then WHERE X", "no #EndIf"), ("WHERE X #Иначе", "no #If"), ("#If A WHERE X #EndIf", "no #Then")],
)
def test_unbalanced_directives(text, message):
    [fault] = variants(text)[1]
    assert message in fault.message
