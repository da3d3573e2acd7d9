"""The syntax check and the placing of methods, as text before and after."""

from types import SimpleNamespace

import pytest

from indexer.edits.code import methods
from indexer.edits.code.checking import new_faults
from indexer.edits.code.methods import Position
from indexer.edits.code.outline import Outline
from indexer.edits.respelling import respell
from indexer.errors import RequestError

A, B, NEW = (f"Procedure {name}()\nEndProcedure\n" for name in ("A", "B", "N"))
BROKEN = "Procedure Bad()\n\tx = ;\n\ty = 1;\nEndProcedure\n"


def faults(old, new):
    return [fault.message for fault in new_faults(Outline(old), Outline(new))]


def module(text):
    return SimpleNamespace(path="M.bsl", text=text, outline=Outline(text))


def added(text, **where):
    return methods.with_method_added(module(text), methods.read_new_method(NEW), Position(**where))[0]


def deleted(text, name, line=None):
    opened = module(text)
    return methods.without_method(opened, methods.find_method(opened, name, line))


@pytest.mark.parametrize(
    "body",
    [
        'Если Пусто Тогда Возврат; КонецЕсли;\nТ = "Если\n|Пока Цикл";',
        "Ответ = Ждать Диалог();",
        "Задание.Выполнить(); Узел.Функция = 1; Х = Шаг.Цикл;",
        'Т = "раз\n#Вставка\n|два\n#КонецВставки\n|три";\nЕсли А\n#Вставка\nИ Б\n#КонецВставки\nТогда КонецЕсли;',
        "#Удаление\nЕсли А Тогда\n#КонецУдаления\n#Вставка\nЕсли Б Тогда\n#КонецВставки\nКонецЕсли;",
        '# Если Сервер Тогда\nХ\u00a0=\u00a05.; Д = \'2031-04-09\'; Т = "раз" "два";\n# КонецЕсли',
    ],
)
def test_legal_code_is_accepted(body):
    source = f"Асинх Функция Спросить()\n{body}\nКонецФункции\n"
    assert methods.read_new_method(source).name == "Спросить"
    assert faults(A, A + source) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (BROKEN + A, B + BROKEN + A, None),
        (BROKEN + A, BROKEN.replace("y = 1", "z = 2;\n\ty = 3") + A, None),
        (BROKEN, BROKEN + A, None),
        ("#Region R\n" + A, "#Region R\n" + A + B, None),
        (A + A, A + A.replace("()", "(x)"), None),
        ("", f"#If Client Then\n{A}#Else\n{A}#EndIf\n", None),
        ("", f"#If Client Then\nRaise 1;\n#Else\n{A}#EndIf\n", None),
        (A + "x = 1;\n" + B, A + "x = 1;\n" + B + NEW, None),
        (BROKEN, BROKEN.replace("y = 1", "y = "), "Expected"),
        (BROKEN, BROKEN + BROKEN.replace("Bad", "Worse"), "Expected"),
        (A, "#Region R\n" + A, "not closed"),
        (A + B, A + B + A, "is taken"),
        (A + B, B.lower() + A + B, "is taken"),
        (A + "x = 1;\n", A + "x = 1;\n" + B, "must come after"),
    ],
)
def test_only_new_faults_count(old, new, expected):
    assert [str(expected) in fault for fault in faults(old, new)] == ([True] if expected else [])


# The new method and an empty line above it go where the * is.
@pytest.mark.parametrize(
    ("text", "where"),
    [
        (f"{A}*", {}),
        (f"{A}*\n// Start\nx = 1;\n", {}),
        (f"#Region Old\n{A}#EndRegion\n*\n#Region Start\n#If Client Then\nx = 1;\n#EndIf\n#EndRegion\n", {}),
        (f"#If Server Then\n#Region R\n{A}#EndRegion\n*\n#Else\nRaise 1;\n#EndIf\n", {}),
        (f"#If Server Then\n{A}*\nx = 1;\n#EndIf\n", {}),
        (f"#If Server Then\n{A}#EndIf\n#If Server Then\n{B}*#EndIf\n", {}),
        (f"{A}#If WebClient Then\n{B}#EndIf\n*", {}),
        (f"#If Server Then\n{A}#Else\n{B}#EndIf\n*", {}),
        (f"{A}#If Server Then\n{B}*#Else\nRaise 1;\n#EndIf\n", {}),
        ("// About\n\n#If Server Then\n*\n#Else\nRaise 1;\n#EndIf\n", {}),
        ("Var x;\n*\nx = 1;\n", {}),
        (f"#Region R\n#Region Inner\n{A}#EndRegion\n*\n#EndRegion\n{B}", {"region": "r"}),
        (f"#If Server Then\n#Region R\n*#EndRegion\n{A}#EndIf\n", {"region": "R"}),
        (f"#Region R\n#If Server Then\n{A}*#EndIf\n#EndRegion\n", {"region": "R"}),
        (f"{A[:-1]} // A\n*\n// About B\n{B}", {"after": "a"}),
        (f"{A}*\n// About B\n&AtClient\n{B}", {"before": "B"}),
    ],
)
def test_a_method_is_added_in_its_place_and_deleted_without_a_trace(text, where):
    before = text.replace("*", "")
    assert added(before, **where) == text.replace("*", f"\n{NEW}")
    assert deleted(added(before, **where), "N") == before


def test_empty_lines_around_a_new_method_are_dropped_and_nothing_else():
    assert methods.read_new_method(f" \n\n\t{A[:-1]}\t\n\n ").text == f"\t{A[:-1]}\t\n"


def test_the_first_method_of_an_empty_module():
    assert added("") == NEW


def test_methods_that_share_a_line_with_other_code():
    text = "Var x; Procedure A() EndProcedure Procedure B() EndProcedure\n"
    assert [each.name.text for each in Outline(deleted(text, "A")).methods()] == ["B"]
    assert deleted(text, "B") == "Var x; Procedure A() EndProcedure\n"
    assert [each.name.text for each in Outline(added(text, after="A")).methods()] == ["A", "N", "B"]


def test_namesakes_in_the_branches_of_an_if():
    text = f"#If Client Then\n{NEW}#Else\n{NEW}#EndIf\n"
    with pytest.raises(RequestError, match="lines 2-3 and 5-6"):
        deleted(text, "N")
    one = deleted(text, "N", 5)
    assert one == f"#If Client Then\n{NEW}#Else\n#EndIf\n"
    assert added(one.replace("#Else\n", f"#Else\n{A}"), after="A").count(NEW) == 2
    with pytest.raises(RequestError, match="N is taken"):
        added(one + A)


def test_both_headers_of_one_body_are_found():
    text = "#If Client Then\nAsync Function F()\n#Else\nFunction F()\n#EndIf\nEndFunction\n"
    assert Outline(text).headers_of("f") == [text.index("F()"), text.rindex("F()")]


def test_kept_lines_keep_their_own_ends():
    spelling = {"codec": "cp1251", "bom": False, "line_ends": [("\r\n", 1), ("\n", 1), ("\r\n", 1)]}
    assert respell("M", "a\nb\nc\n", spelling, "new\na\nb\nc\n", "\r\n") == b"new\r\na\r\nb\nc\r\n"
    with pytest.raises(RequestError, match="cp1251, which has no '✓'"):
        respell("M", "a\nb\nc\n", spelling, "✓\n", "\n")
