import random

import pytest

from indexer.bsl.reader import read_piece
from indexer.compare.breaks import breaks
from indexer.compare.differences import differences
from indexer.compare.modules import module_part
from indexer.compare.parts import align
from indexer.compare.three_way import judge
from indexer.compare.wording import short_diff


def aligned(*texts):
    return align([module_part(text, read_piece(text).symbols) for text in texts])


def method(header, body="Возврат;"):
    end = "КонецФункции" if "Функция" in header else "КонецПроцедуры"
    return f"{header}\n\t{body}\n{end}\n\n"


def broken(old, new):
    return [each.description for each in breaks(aligned(old, new))]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("А", "А, Б = 1", None),
        ("А, Б", "Знач В, Б = 1", None),
        ("А = 1", 'а = "Б = В"', None),
        ("А", "А, Б", "parameter Б now required"),
        ("А = 1", "А", "parameter А now required"),
        ("А = 1", "Б", "parameter Б now required"),
        ("А, Б = 1", "А", "parameter Б removed"),
        ("А, Б", "Б, А", "parameters А, Б at another position"),
        ("А, Б = 1", "А, В = 2, Б = 1", "parameter Б at another position"),
        ("А, Б", "Б", "parameter А removed; parameter Б at another position"),
    ],
)
def test_parameters(old, new, reason):
    before, after = (method(f"Процедура П({each}) Экспорт") for each in (old, new))
    assert broken(before, after) == ([reason] if reason else [])
    assert broken(before.replace(" Экспорт", ""), after) == []


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("", "removed"),
        (method("Функция Ф()"), "no longer exported"),
        (method("Процедура Ф() Экспорт"), "now a procedure"),
        (method("Асинх Функция Ф() Экспорт"), "now returns a promise"),
    ],
)
def test_other_breaks(new, reason):
    assert broken(method("Функция Ф() Экспорт"), new) == [reason]


def test_an_exported_variable_is_an_export():
    assert broken("Перем А Экспорт, Б;", "Перем А;") == ["removed"]


def test_a_method_is_followed_through_a_rename_only_by_a_telling_body():
    for body, changes in (("Итог = Цена * Число;", ["renamed", "changed"]), ("Возврат;", ["removed", "added"])):
        node = aligned(method("Процедура А()", body), method("Процедура Б()", body))
        assert [each.change for each in differences(node)] == changes


def test_an_added_method_leaves_the_code_around_it_unchanged():
    first, second = method("Процедура А()"), method("// Новая\nПроцедура Б()")
    node = aligned(f"#Область О\n{first}#КонецОбласти\n", f"#Область О\n{first}{second}#КонецОбласти\n")
    assert [(each.fqn, each.change, each.line) for each in differences(node)] == [("Б", "added", 6)]
    [found] = differences(aligned(first, f"{first}Начать();"))
    assert found.detail == "code outside methods: +1 -0 lines"


def test_a_method_that_leaves_a_condition_has_changed():
    first, second = method("Процедура А()"), method("Процедура Б()")
    node = aligned(
        f"#Если Сервер Тогда\n{first}{second}#КонецЕсли\n", f"#Если Сервер Тогда\n{first}#КонецЕсли\n{second}"
    )
    assert [(each.fqn, each.detail) for each in differences(node)] == [("Б", "condition: #Если Сервер Тогда → (none)")]


def test_statuses_follow_from_the_versions_of_each_method():
    chance = random.Random(3)
    for _ in range(200):
        versions = {name: [chance.choice([None, 1, 1, 2, 3]) for _ in range(3)] for name in "АБВГ"}
        texts = (
            "".join(method(f"Процедура {name}()", f"{name}({n[at]});") for name, n in versions.items() if n[at])
            for at in range(3)
        )
        expected = {
            name: "other only" if main == base else "main only" if other == base else ("conflict", "both alike")[alike]
            for name, (base, main, other) in versions.items()
            for alike in [main == other]
            if not base == main == other
        }
        verdict = judge(aligned(*texts))
        assert {child.node.part.name: child.status for child in verdict.children} == expected
        assert verdict.has_conflict == ("conflict" in expected.values())


def test_a_short_diff_numbers_its_lines_and_says_what_it_cuts():
    old = "".join(f"строка {number}\n" for number in range(1, 30))
    assert short_diff(old, old.replace("строка 9\n", "новая\n"), 40, first_line=101).split("\n") == [
        *("@@ line 107 @@", " строка 7", " строка 8", "-строка 9", "+новая", " строка 10", " строка 11"),
    ]
    assert short_diff("", old, 5).endswith("+строка 4\n… and 25 more lines")
