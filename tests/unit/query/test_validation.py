import pytest

from indexer.query.validation import validate


def test_valid_queries_have_no_problems(lookup, valid_query):
    assert validate(valid_query, lookup, dcs_mode="{" in valid_query) == []


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("SELECT Ref FROM Catalog.»Товар", "no Catalog 'Товар'. Did you mean: Товары?"),
        ("ВЫБРАТЬ Т.Код ИЗ »Справочники.Товары КАК Т", "not a kind of table. Did you mean: Справочник"),
        ("ВЫБРАТЬ 1 ИЗ Документ.Заказ.»Товар", "no tabular section or virtual table 'Товар'. Did you mean: Товары"),
        ("SELECT 1 FROM AccumulationRegister.Запасы.»Balances", "Did you mean: Balance"),
        ("ВЫБРАТЬ Т.»Артикл ИЗ Справочник.Товары КАК Т", "Catalog.Товары has no field 'Артикл'. Did you mean: Артикул"),
        ("SELECT »Descripton FROM Catalog.Товары, Catalog.Склады", "Catalog.Товары or Catalog.Склады has no field"),
        ("SELECT T.Товар.»Цвт.Order FROM Document.Заказ.Товары T", "Catalog.Товары has no field 'Цвт'"),
        ("SELECT Артикул.»Code FROM Catalog.Товары", "not a reference"),
        ("SELECT »Item.Code FROM Catalog.Товары AS Items", "nor a field. Did you mean: Items"),
        ("SELECT N.»Cod FROM (SELECT Code FROM Catalog.Товары) AS N", "'N' has no field 'Cod'. Did you mean: Code"),
        ("SELECT Ref AS R INTO T FROM Catalog.Товары; SELECT R.»Цвт FROM T", "Did you mean: Цвет"),
        ("SELECT »Нет AS R INTO T FROM Catalog.Товары; SELECT R.Code FROM T", "no field 'Нет'"),
        ("SELECT »Нет", "No table of the query has a field 'Нет'"),
        ("SELECT 1 FROM InformationRegister.Цены.SliceLast(, »Тавар = &T)", "Did you mean: Товар"),
        ("ВЫБРАТЬ ЗНАЧЕНИЕ(Перечисление.Цвета.»Красная)", "no predefined value 'Красная'. Did you mean: Красный"),
        ("SELECT VALUE(Catalog.Товары.»Даставка)", "Did you mean: Доставка"),
        ("SELECT VALUE(Catalog.»Товары)", "EmptyRef"),
        ("SELECT VALUE(AccountType.»Activ)", "Active, Passive"),
        ("SELECT CAST(1 AS »Integer)", "not a type"),
        ("SELECT TYPE(InformationRegister.»Цены)", "has no references"),
        ("SELECT 1 AS A, 2 AS »a", "given twice"),
        ("SELECT 1 FROM Catalog.Товары T, Catalog.Склады »T", "given twice"),
        ("SELECT 1, 2 UNION »SELECT 1", "as many fields as the first, 2; this has 1"),
        ("SELECT Code FROM Catalog.Товары WHERE»", "Expected an expression"),
    ],
)
def test_errors(lookup, marked, message):
    [problem] = validate(marked.replace("»", ""), lookup)
    assert (problem.severity, problem.offset) == ("error", marked.index("»"))
    assert message in problem.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SELECT 1 AS A INTO Totals1; SELECT T.B FROM Total1 AS T", "Did you mean: Totals1?"),
        ("SELECT T.B FROM Catalog.%1 AS T", "'%1' is a placeholder"),
        ("SELECT Code FROM Catalog.Товары {WHERE Code}", "Set dcsMode"),
    ],
)
def test_warnings(lookup, text, message):
    [problem] = validate(text, lookup)
    assert problem.severity == "warning"
    assert message in problem.message


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_names_are_checked_beside_a_syntax_error(lookup, line_end):
    text = line_end.join(["SELECT", "\tT.Нет,", "FROM Catalog.Товары T"])
    assert [(problem.line, problem.column, problem.length) for problem in validate(text, lookup)] == [
        (2, 4, 3),
        (3, 1, 4),
    ]
