import pytest

from indexer.query import syntax
from indexer.query.parser import parse


def select_of(text):
    batch = parse(text)
    assert batch.faults == []
    return batch.statements[0].selects[0]


def shape(node, text):
    if isinstance(node, syntax.Operation):
        return f"{node.operator}[{' '.join(shape(operand, text) for operand in node.operands)}]"
    return text[node.start : node.end]


def test_valid_queries_parse_in_any_case(valid_query):
    assert parse(valid_query).faults == parse(valid_query.lower()).faults == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("a OR b AND NOT c = 1", "OR[a AND[b NOT[=[c 1]]]]"),
        ("а ИЛИ б И НЕ г = 1", "OR[а AND[б NOT[=[г 1]]]]"),
        ("a + b + c * -d - e", "-[+[a b *[c -[d]]] e]"),
        ("(a + b) * c", "*[+[a b] c]"),
        ("a NOT BETWEEN 1 AND 2 AND b", "AND[NOT BETWEEN[a 1 2] b]"),
        ("а В ИЕРАРХИИ (&б, 2)", "IN HIERARCHY[а &б 2]"),
        ("Т.Ссылка ССЫЛКА Документ.Заказ", "REFS[Т.Ссылка Документ.Заказ]"),
        ("T.Select.In IS NOT NULL", "IS NOT NULL[T.Select.In]"),
        ("Order\u00a0= // why\r End", "=[Order End]"),
    ],
)
def test_operators(written, expected):
    text = f"SELECT 1 WHERE {written}"
    assert shape(select_of(text).where, text) == expected


def test_each_condition_goes_to_its_own_join():
    text = "SELECT 1 FROM A LEFT JOIN B JOIN C ON c ON b {RIGHT JOIN D ON d}, E"
    assert [
        (source.names[0].text, source.join, source.condition and shape(source.condition, text), source.optional)
        for source in select_of(text).sources
    ] == [
        ("A", None, None, False),
        ("B", "LEFT", "b", False),
        ("C", "INNER", "c", False),
        ("D", "RIGHT", "d", True),
        ("E", None, None, False),
    ]


@pytest.mark.parametrize(
    ("text", "placeholders"),
    [
        ("ВЫБРАТЬ Т.[Поле] ИЗ #Таблица КАК Т", ["[Поле]", "#Таблица"]),
        ("SELECT TOP %1 T.Amount%2 FROM Document.%3.Goods AS T %4 WHERE %5", ["%1", "Amount%2", "%3", "%4", "%5"]),
        ("SELECT T.A #More# FROM &Table AS T WHERE T.A %1 &B AND #Rule(1)", ["#More#", "%1", "#Rule"]),
        ("SELECT A? FROM @Catalog.Keys AS K #Joins WHERE TRUE #And", ["A?", "@Catalog", "#Joins", "#And"]),
        ('SELECT "%1 #x" // [y]', []),
    ],
)
def test_placeholders_are_listed_and_are_no_faults(text, placeholders):
    batch = parse(text)
    assert (batch.faults, [name.text for name in batch.placeholders]) == ([], placeholders)


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("»", "Expected SELECT (ВЫБРАТЬ), found the end"),
        ("»SELCT a FROM T", "Did you mean: SELECT?"),
        ("ВЫБРАТЬ а, »ИЗ Т", "Expected an expression, found 'ИЗ'"),
        ("SELECT a FRM »Catalog.T", "Did you mean: FROM?"),
        ("SELECT T. »FROM T", "a name after the dot"),
        ("SELECT a AS »FROM T", "Expected an alias"),
        ("SELECT (a + 1 »FROM T", "Expected ')'"),
        ("SELECT CASE WHEN a THEN 1 »FROM T", "Expected END (КОНЕЦ)"),
        ("SELECT a FROM T LEFT JOIN U »WHERE a", "the condition of the join"),
        ("SELECT a FROM T ORDER BY a »WHERE a", "WHERE (ГДЕ) cannot follow ORDER"),
        ("SELECT a FROM T WHERE »ORDER BY a", "Expected an expression"),
        ("SELECT a FROM T »SELECT b", "';' between queries"),
        ('SELECT »"a FROM T', "no closing quote"),
        ("SELECT a FROM T WHERE a »!= 1", "is written <>"),
        ("SELECT a FROM T WHERE a IN »&List", "stands in brackets"),
        ("SELECT\n»|a", "without the bars"),
        ("SELECT TOP »&N a", "takes no parameter"),
        ("ВЫБРАТЬ »ЕСТЬНУЛЛ(а, 0)", "no function 'ЕСТЬНУЛЛ'"),
        ("SELECT »ISNULL(a)", "takes 2 arguments, not 1"),
        ("SELECT DATEADD(a, »Mnth, 1)", "Did you mean: MONTH"),
    ],
)
def test_one_mistake_is_one_fault_at_its_place(marked, message):
    [fault] = parse(marked.replace("»", "")).faults
    assert fault.start == marked.index("»")
    assert message in fault.message


def test_a_broken_query_costs_itself_alone():
    batch = parse("SELECT (a + FROM A WHERE ) ; SELECT b FROM B")
    assert [query.selects[0].sources[0].names[0].text for query in batch.statements] == ["A", "B"]
    assert [query.selects[0].partial for query in batch.statements] == [True, False]
