import pytest

from indexer.bsl.facts import Parameter, Region, Symbol
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.reader import MOST_PROBLEMS, read_module, read_piece

BODY = "Procedure P()\nEndProcedure\n"


@pytest.mark.parametrize(
    "pieces",
    [
        [],
        ["a = 1;"],
        ["// Licence\n\n#Region R\n", f"// About\n//  more\n{BODY}\n#EndRegion\n\n", f"{BODY}a = 1;"],
        ["&AtClient\nVar a;\n", f'// About\n&AtServer // why\n\n// More\n#Region R\n&After("X")\n{BODY}'],
        ["&AtClient Var a;\n", f"&atclient Async {BODY}", f"Async\n{BODY}", f"\u00a0\t{BODY}"],
        [BODY, f'// About\n&Around(\n  "X"\n)\n{BODY}'],
        ['Procedure P()\nx = "a\n|Procedure Q()\n// Procedure R()\n|";\nEndProcedure\n', BODY],
        ["Procedure P()\nx = a.\nFunction\n+ a.\nProcedure And (b);\na.\nFunction = 1;\nEndProcedure\n"],
        ['Procedure A()\nIf a Then x = "b\n', "Function B(\n", "Procedure\n", "Procedure C()\nx.\n", BODY],
        ["#If Server Then\n", f"Procedure P() Export\n#Else\n{BODY}"],
        ["#If Server Then\n", f"{BODY}#Else\n", f"{BODY}#EndIf\n"],
    ],
)
def test_cuts(spell, pieces):
    pieces = [spell(piece) for piece in pieces]
    assert cut_pieces("".join(pieces)) == pieces


def test_method(spell):
    text = """\
// Not about it

// Sums up.
//
//   a - Number
&AtServerNoContext
&Around("Base")
// Also this.
Async Function Sum(Val a, b = -1,
        c = "x""y", d = Undefined) Export;
    Var local;
EndFunction // Sum
"""
    parameters = (
        Parameter("a", True, None),
        Parameter("b", False, "-1"),
        Parameter("c", False, '"x""y"'),
        Parameter("d", False, spell("Undefined")),
    )
    comment = "Sums up.\n\n  a - Number\nAlso this."
    symbol = Symbol(
        "Function", "Sum", True, True, 3, 9, 12, ("AtServerNoContext",), "Around", "Base", parameters, comment
    )
    assert read_piece(spell(text)) == ([symbol], [])


def test_variables(spell):
    symbols, markers = read_piece(spell("// Cache\n&AtClient\nVar a Export,\n  b; Var c;\n"))
    assert [
        (s.kind, s.name, s.exported, s.first_line, s.line, s.last_line, s.directives, s.comment) for s in symbols
    ] == [
        ("Variable", "a", True, 1, 3, 4, ("AtClient",), "Cache"),
        ("Variable", "b", False, 1, 3, 4, ("AtClient",), "Cache"),
        ("Variable", "c", False, 4, 4, 4, (), ""),
    ]
    assert markers == []


@pytest.mark.parametrize(
    "text",
    [
        "#If Server Then\nProcedure P(a) Export\n#Else\nProcedure P(a)\n#EndIf\nEndProcedure\n",
        '&Around("B")\n#Delete\nProcedure P()\n#EndDelete\n#Insert\nProcedure P(a)\n#EndInsert\nEndProcedure',
    ],
)
def test_two_headers_for_one_body(spell, text):
    facts = [read_piece(piece) for piece in cut_pieces(spell(text))]
    assert [(symbol.name, len(symbol.parameters)) for each in facts for symbol in each.symbols] == [("P", 1)]
    assert [marker for each in facts for marker in each.markers] == []


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("a = 1; // TODO: later ", [("TODO", "normal", 1, 11, "TODO: later")]),
        ("\n//FIXME сломано, TODO", [("FIXME", "high", 2, 3, "FIXME сломано, TODO")]),
        ("// a HACK\n// XXX odd", [("HACK", "normal", 1, 6, "HACK"), ("XXX", "normal", 2, 4, "XXX odd")]),
        ("// todo this", [("TODO", "normal", 1, 4, "todo this")]),
        (
            'a = "b\n// TODO c\n|// TODO d""\n|"; // TODO e',
            [("TODO", "normal", 2, 4, "TODO c"), ("TODO", "normal", 4, 8, "TODO e")],
        ),
        ('a = "// TODO"; TODO = 1 / 2; // TODOS, a todo list, +7 XXX XXX-XX-XX', []),
    ],
)
def test_tasks(text, tasks):
    assert read_piece(text).markers == [("task", *task) for task in tasks]


def test_problems_are_bounded():
    markers = read_piece("a = ;\n" * 500).markers
    assert markers[0] == ("problem", "bsl-syntax", "high", 1, 5, "Expected an expression, found ';'")
    assert len(markers) == MOST_PROBLEMS + 1
    assert markers[-1].message.startswith(f"{500 - MOST_PROBLEMS} more")


def test_regions(spell):
    text = """\
#If Server Or (Not Client And WebClient) Then // why
#Region Outer // why
Procedure P()
    # Region Inner
    x = "
    |#Region Text";
    #EndRegion
#Delete
#Region Gone
#EndDelete
EndProcedure
#EndRegion
#Else
#EndIf"""
    assert read_module(spell(text)) == ([Region("Outer", 2, 12, 0), Region("Inner", 4, 7, 1)], [])


def test_open_region_runs_to_the_last_line():
    assert read_module("#Region R\na = 1;\n").regions == [Region("R", 1, 2, 0)]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\n#Region R\n", 2, "#Region is not closed: add #EndRegion"),
        ("#If Server Then", 1, "#If is not closed: add #EndIf"),
        ("#Delete\na = 1;", 1, "#Delete is not closed: add #EndDelete"),
        ("#EndRegion", 1, "#EndRegion has no #Region above it"),
        ("#Else", 1, "#Else has no #If above it"),
        ("#If Server Then\n#Else\n#Else\n#EndIf", 3, "#Else cannot follow #Else, which is the last branch"),
        ("#Region\n#EndRegion", 1, "#Region needs a name that starts with a letter"),
        ("#If Server\n#EndIf", 1, "#If needs a condition and then 'Then' on the same line"),
        ("#If (Server Or) Then\n#EndIf", 1, "#If needs a condition and then 'Then' on the same line"),
    ],
)
def test_faults_of_instructions(spell, text, line, message):
    assert read_module(spell(text)).markers == [("problem", "bsl-syntax", "high", line, 1, spell(message))]


def test_unknown_instruction_is_named():
    [marker] = read_module("#Облатсь А").markers
    assert "#Облатсь" in marker.message
    assert "#Область" in marker.message
