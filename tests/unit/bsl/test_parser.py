from dataclasses import fields

import pytest

from indexer.bsl import syntax
from indexer.bsl.lines import Lines
from indexer.bsl.literals import string_value
from indexer.bsl.parser import parse


def show(value):
    if isinstance(value, list):
        return f"[{' '.join(map(show, value))}]"
    if isinstance(value, syntax.Name | syntax.String | syntax.Constant):
        return value.text
    if isinstance(value, syntax.ExpressionStatement):
        return show(value.expression)
    if isinstance(value, syntax.Node):
        shown = [show(getattr(value, f.name)) for f in fields(value) if not f.name.endswith(("start", "end"))]
        return f"{type(value).__name__}({' '.join(shown)})"
    return str(value)


def parse_valid(text):
    module = parse(text)
    assert module.errors == []
    return module


@pytest.mark.parametrize(
    ("code", "tree"),
    [
        ("a + b * c - d", "Operation([a Operation([b c] [*]) d] [+ -])"),
        ("a Or b And Not c = d", "Operation([a Operation([b Unary(Not Operation([c d] [=]))] [And])] [Or])"),
        ("Not a And b", "Operation([Unary(Not a) b] [And])"),
        ("-a.b % +2", "Operation([Unary(- Member(a b)) Unary(+ 2)] [%])"),
        ("a <> b <= c", "Operation([a b c] [<> <=])"),
        ("(a + 1).b", "Member(Parenthesized(Operation([a 1] [+])) b)"),
        ("a[0].b(1)[c]", "Index(Call(Member(Index(a 0) b) [1]) c)"),
        ("f(, a,, )", "Call(f [Skipped() a Skipped() Skipped()])"),
        ("?(a, 1, 2).b", "Member(Ternary(a 1 2) b)"),
        ("New Array", "New(Array [])"),
        ("New Array(1, 2).Count()", "Call(Member(New(Array [1 2]) Count) [])"),
        ('New("Array", a)', 'New(None ["Array" a])'),
        ("5. + 0.25", "Operation([5. 0.25] [+])"),
        ("'2031-04-09' < '20310409101500'", "Operation(['2031-04-09' '20310409101500'] [<])"),
        ("f(True, False, Undefined, Null)", "Call(f [True False Undefined Null])"),
        ("a.Execute().EndDo.Function.Not", "Member(Member(Member(Call(Member(a Execute) []) EndDo) Function) Not)"),
        ("a\n  // why\n  .b.\n  Function", "Member(Member(a b) Function)"),
        ("a.\nFunction And (b)", "Operation([Member(a Function) Parenthesized(b)] [And])"),
        ("a\u00a0+\u00a0ёЁіә_1", "Operation([a ёЁіә_1] [+])"),
        ("a\n#If Server Then\n+ b\n#EndIf\n", "Operation([a b] [+])"),
        ("Await + Async + Await(1)", "Operation([Await Async Call(Await [1])] [+ +])"),
    ],
)
def test_expression(spell, code, tree):
    [assignment] = parse_valid(spell(f"x = {code};")).body
    assert spell(show(assignment.value)) == spell(tree)


@pytest.mark.parametrize(
    ("code", "tree"),
    [
        ("a.b[1] = c = d;;", "Assignment(Index(Member(a b) 1) Operation([c d] [=]))"),
        ("a.Function = 1", "Assignment(Member(a Function) 1)"),
        ("If a Then Return; EndIf;", "If([Branch(a [Return(None)])])"),
        ("If a Then ElsIf b Then f() Else EndIf", "If([Branch(a []) Branch(b [Call(f [])]) Branch(None [])])"),
        ("While a Do Break; Continue EndDo", "While(a [Break() Continue()])"),
        ("For i = 1 To n Do EndDo", "For(i 1 n [])"),
        ("For Each a In b.c Do f(a) EndDo", "ForEach(a Member(b c) [Call(f [a])])"),
        ("Try f() Except Raise EndTry", "Try([Call(f [])] [Raise([])])"),
        ('Raise "a"', 'Raise(["a"])'),
        ("Raise(a, , b)", "Raise([a Skipped() b])"),
        ("Raise (a) + b", "Raise([Operation([Parenthesized(a) b] [+])])"),
        ("Execute a; Execute(b)", "Execute([a]) Execute([b])"),
        ("~top: f(); Goto ~top; ~1:", "Label(top) Call(f []) Goto(top) Label(1)"),
        ("AddHandler a.b, c; RemoveHandler a.b, c", "AddHandler(Member(a b) c) RemoveHandler(Member(a b) c)"),
        ("Var a, b", "Var([] [Variable(a False) Variable(b False)])"),
        (
            "Await f(); a = Await b.c() + 1",
            "Await(Call(f [])) Assignment(a Operation([Await(Call(Member(b c) [])) 1] [+]))",
        ),
        ("?(a, b, c).d()", "Call(Member(Ternary(a b c) d) [])"),
        (
            "#Delete\nIf a Then\n#EndDelete\n#Insert\nIf b Then\n#EndInsert\nEndIf",
            "If([Branch(b [])])",
        ),
        ("# If Server Then\nIf a Then\n#Else\nIf b Then\n#EndIf\nEndIf", "If([Branch(a [])])"),
    ],
)
def test_statement(spell, code, tree):
    [method] = parse_valid(spell(f"Async Function F()\n{code}\nEndFunction")).methods
    assert spell(show(method.body)) == spell(f"[{tree}]")


def test_keywords_mix_in_any_case():
    [loop] = parse_valid("дЛЯ EACH а ИЗ б do если а then прервать ENDIF КонецЦИКЛА").body
    assert show(loop) == "ForEach(а б [If([Branch(а [Break()])])])"


def test_offsets_are_those_of_the_module():
    text = "Var v;\n// About\n&AtServer\nFunction F(Val p = -1)\n  Return p.q(1) // sum\n + 2;\nEndFunction\nv = F();"
    assert [text[node.start : node.end] for node in syntax.walk(parse_valid(text))][1:] == [
        *("Var v", "v", "v", text[16:-9], "&AtServer", "F", "Val p = -1", "p", "-1", "1"),
        *("Return p.q(1) // sum\n + 2", "p.q(1) // sum\n + 2", "p.q(1)", "p.q", "p", "1", "2"),
        *("v = F()", "v", "F()", "F"),
    ]


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ('""', ""),
        ('"say ""hi"""', 'say "hi"'),
        ('"a // b"', "a // b"),
        ('"one" "two"', "one\ntwo"),
        ('"one" // "no"\n "two"', "one\ntwo"),
        ('"a\n  |b ""c""\n\n  // a " here\n  |// d\n|EndProcedure"', 'a\nb "c"\n// d\nEndProcedure'),
        ('"a\n#Delete\n|b"\n#EndDelete\n#Insert\n|c"\n#EndInsert\n', "a\nc"),
        ('"a\n#If Server Then\n|b\n#EndIf\n|"', "a\nb\n"),
    ],
)
def test_string_value_maps_back_to_the_text(spell, code, value):
    text = spell(f"Procedure P()\nEndProcedure\nProcedure Q()\nx = {code};\nEndProcedure")
    found = string_value(parse_valid(text).methods[1].body[0].value)
    assert found.text == spell(value)
    for index, character in enumerate(found.text):
        assert character == "\n" or text[found.offset_of(index)] == character


@pytest.mark.parametrize(
    ("code", "line", "column", "message"),
    [
        ("a = 1\nb = 2;", 1, 6, "Expected ';' after '1'"),
        ("a = 1 2;", 1, 7, "Expected ';', found '2'"),
        ("a = ;", 1, 5, "Expected an expression, found ';'"),
        ("a = b +", 1, 8, "Expected an expression after '+'"),
        ("a = f(1, 2;\nb = 2;", 1, 11, "Expected ',' or ')', found ';'"),
        ("a = f(1));", 1, 9, "Expected ';', found ')'"),
        ("a = b[1;", 1, 8, "Expected ']', found ';'"),
        ("a = ?(b, c);", 1, 11, "Expected ',', found ')'"),
        ("a.b;", 1, 4, "Expected '=' or a call, found ';'"),
        ("a.", 1, 3, "Expected a name after '.'"),
        ("a.\nIf b Then\nEndIf;", 1, 3, "Expected a name after '.'"),
        ("If b Then\na.\nEndIf;", 2, 3, "Expected a name after '.'"),
        ("f() = 1;", 1, 1, "Only a variable, a property or an element can be assigned to"),
        ('a = "b;\nc = 1;', 1, 5, 'The string is not closed: end it with ", or start its next line with |'),
        ('a = "b\n|c"";\nd = 1;', 2, 1, 'The string is not closed: end it with ", or start its next line with |'),
        ('a = "b"\n|If c\n|d";', 2, 1, "This line starts with |, but no string is open above it"),
        ("a = '2031';", 1, 5, "A date has 8, 12 or 14 digits between single quotes, as in '20310409'"),
        ("a = b # c;", 1, 7, "Expected ';', found '#'"),
        ("a = \u200bb;", 1, 5, "Expected an expression, found the character U+200B"),
        ("a = &b;\nc = 1;", 1, 5, "Expected an expression, found '&b'"),
        ("If a\nb = 1;\nEndIf;", 1, None, "Expected 'Then' after 'a'"),
        ("If a == b Then\nc = 1;\nEndIf;", 1, None, "Expected an expression, found '='"),
        ("For Each a b Do\nEndDo;", 1, None, "Expected 'In', found 'b'"),
        ("a = 1;\nIf a Then\nb = 1;", 2, 1, "'If' is not closed: add 'EndIf'"),
        ("If a Then\n\tIf b Then\n\t\tc();\nEndIf;", 2, 2, "'If' is not closed: add 'EndIf'"),
        ("If a Then\n\tIf b Then\n\t\tc();\nElse\n\td();\nEndIf;", 2, 2, "'If' is not closed: add 'EndIf'"),
        ("If a Then\n\tIf b Then\n\tEndIf;", 1, 1, "'If' is not closed: add 'EndIf'"),
        ("While a Do\nIf b Then\nEndDo;", 2, 1, "'If' is not closed: add 'EndIf'"),
        ("a = 1;\nEndIf;", 2, 1, "'EndIf' has no 'If' to belong to"),
        ("If a Then\nElse\nElse\nEndIf;", 3, 1, "'Else' cannot follow the 'Else' above, which is the last branch"),
        ("Try\nEndTry;", 2, 1, "Expected 'Except' before 'EndTry'"),
        ("Do = 1;", 1, 1, "Expected a statement, found 'Do'"),
        ("Goto top;", 1, None, "Expected a label such as ~Name, found 'top'"),
        ("#If A Then\n#ElsIf B Then\na = ;\n#Else\n#EndIf", 3, 5, "Expected an expression, found ';'"),
        ("a = Await f();", 1, 5, "'Await' needs a method marked 'Async'"),
        ("#If Server Then\na = 1;\n#Else\na = ;\n#EndIf", 4, 5, "Expected an expression, found ';'"),
    ],
)
def test_one_fault_gives_one_error(spell, code, line, column, message):
    text = spell(f"Procedure P()\n{code}\nEndProcedure\nProcedure Q()\nEndProcedure")
    module = parse(text)
    assert [spell(error.message) for error in module.errors] == [spell(message)]
    found_line, found_column = Lines(text).position(module.errors[0].start)
    assert (found_line - 1, column and found_column) == (line, column)
    assert [(method.name.text, method.is_closed) for method in module.methods] == [("P", True), ("Q", True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Procedure P()\nEndFunction", "Expected 'EndProcedure', found 'EndFunction'"),
        ("Function F()\nReturn 1;", "'Function' is not closed: add 'EndFunction'"),
        ("Procedure P\nEndProcedure", "Expected '(' after 'P'"),
        ("Procedure P(a b) Export\nEndProcedure", "Expected ',' or ')', found 'b'"),
        ("Procedure P(a b,\nc) Export\nEndProcedure", "Expected ',' or ')', found 'b'"),
        ("Procedure P(a,)\nEndProcedure", "Expected a parameter's name, found ')'"),
        (
            "Procedure P(a = f())\nEndProcedure",
            "A default value must be a literal: a number, a string, a date or the like",
        ),
        ("Procedure New()\nEndProcedure", "'New' is a keyword: give the method another name"),
        ("&Before\nProcedure P()\nEndProcedure", "'&Before' needs the name of a method, as in &Before(\"Name\")"),
        ("&AtServer\na = 1;", "A directive must be followed by a procedure, a function or a variable"),
        ("EndProcedure", "'EndProcedure' has no 'Procedure' to belong to"),
    ],
)
def test_fault_in_a_declaration(spell, text, message):
    assert [spell(error.message) for error in parse(spell(text)).errors] == [spell(message)]


def test_messages_name_keywords_in_the_language_of_the_code():
    assert [error.message for error in parse("Пока А\nБ();").errors] == [
        "'Пока' is not closed: add 'КонецЦикла'",
        "Expected 'Цикл' after 'А'",
    ]


def test_half_typed_code_keeps_what_was_typed():
    [method] = parse("Procedure P()\na = f(b.\nEndProcedure").methods
    assert show(method.body) == "[Assignment(a Call(f [Member(b )]))]"


@pytest.mark.parametrize(
    "opener", ["(", "f(", "a[", "-", "Not ", "?(", "New(", "Await ", "a Or a And a = a + a * (", "?(a, f(New A("]
)
def test_deep_expression_is_one_error(opener):
    module = parse(f"Async Procedure P()\nx = {opener * 3000}1;\nEndProcedure")
    assert ["nested more than" in error.message for error in module.errors] == [True]


@pytest.mark.parametrize("opener", ["If a Then ", "While a Do ", "For i = 1 To 2 Do ", "Try "])
def test_deep_blocks_are_one_error(opener):
    module = parse(f"Procedure P()\n{opener * 3000}\nEndProcedure\nProcedure Q()\nEndProcedure")
    assert ["nested more than" in error.message for error in module.errors] == [True]
    assert [method.is_closed for method in module.methods] == [True, True]


@pytest.mark.parametrize(
    "text",
    ["x = a" + " + a" * 5000, "x = a" + ".b()" * 5000, "If a Then" + " ElsIf a Then" * 5000 + " EndIf"],
    ids=["sum", "calls", "branches"],
)
def test_long_chains_are_valid(text):
    assert sum(1 for _ in syntax.walk(parse_valid(text))) > 5000
