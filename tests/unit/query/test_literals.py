import pytest

from indexer.bsl.syntax import String
from indexer.query.literals import classify, literal_uses


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("ВЫБРАТЬ 1", "query"),
        ("\n// about\n;select T.Ref from T", "query"),
        ("УНИЧТОЖИТЬ ВТ", "query"),
        ("Выбрать файл из списка", None),
        ("Select a file from the list.", None),
        ("SELECTED", None),
        ("ЛЕВОЕ СОЕДИНЕНИЕ Справочник.Товары КАК Т", "fragment"),
        (", Catalog.Items AS T", "fragment"),
        (" AND T.State = Value(Enum.States.New)", "fragment"),
        ("Справочник.Товары.ФормаСписка", None),
        ("", None),
    ],
)
def test_classify(value, expected):
    assert classify(value) == expected


def test_uses_are_placed_in_the_module():
    module = 'Текст = "ВЫБРАТЬ ""а""""б"", Т.Товар.\n\t// "Справочник.Нет\n\n\t|Код ИЗ\n\t|Документ.Заказ КАК Т";'
    start, end = module.index('"'), len(module) - 1
    field, table = literal_uses(String(start, end, module[start:end]))
    assert field.path == ("Document", "Заказ", "Товар", "Код")
    assert field.offsets == (None, None, module.index("Товар"), module.index("Код"))
    assert module[table.offset : table.offset + table.length] == "Заказ"


def test_prose_has_no_uses():
    text = '"Документ.Заказ не проведен"'
    assert literal_uses(String(0, len(text), text)) == []
