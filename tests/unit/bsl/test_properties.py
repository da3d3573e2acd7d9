"""Seeded random modules, whole and damaged."""

import random
import re

import pytest

from indexer.bsl import syntax
from indexer.bsl.parser import parse, parse_piece
from indexer.bsl.pieces import cut_pieces
from indexer.bsl.reader import read_module, read_piece
from indexer.bsl.vocabulary import KEYWORDS
from indexer.resolution.code import read_uses

ATOMS = [
    "a",
    "Цена",
    "1.5",
    "True",
    "'20310409'",
    '"x""y"',
    '"q\n\t|Procedure Z()\n// "\n|"',
    "New Array",
    "a.Function",
]
EXPRESSIONS = ["E + E", "E And\n\tNot E", "(E)", "f(E, , E)", "a[E].b", "?(E, E, E)", "E // why\n = E", "-E"]
STATEMENTS = [
    *("a = E;", "a.b(E);", "Return E;", "Raise E;", "// TODO this", "#Region R\nB\n#EndRegion"),
    *("If E Then\nB\nElsIf E Then\nB\nElse\nB\nEndIf;", "For Each a In E Do\nB\nEndDo;", "Try\nB\nExcept\nEndTry;"),
]
LEADS = ["", "\n", "// About\n", "&AtClient\n", '// About\n&After("X")\n\n&AtServer\n', "Async "]
NOISE = [
    *KEYWORDS,
    *"\"'|&#~()[].,;=?:/\n",
    "//",
    "\n#Delete\n",
    "\n#EndDelete\n",
    "\n#Else\n",
    "\u00a0",
    "\u2028",
    "²",
]


def expand(rng, template, depth=0):
    def fill(hole):
        if hole[0] == "E":
            return expand(rng, rng.choice(ATOMS if depth > 3 or rng.random() < 0.5 else EXPRESSIONS), depth + 1)
        return "\n".join(
            expand(rng, rng.choice(STATEMENTS), depth + 1) for _ in range(rng.randrange(max(1, 4 - depth)))
        )

    return re.sub(r"\b[EB]\b", fill, template)


def make_method(rng, number):
    kind = rng.choice(["Procedure", "Function"])
    return expand(rng, f"{rng.choice(LEADS)}{kind} M{number}(a, Val b = 1)\nB\nEnd{kind}\n")


def make_parts(rng):
    return ["&AtClient\nVar v Export;\n\n", *(make_method(rng, number) for number in range(5)), "v = 1;"]


def damage(rng, text):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = (
            text[:at] + rng.choice(["", rng.choice(NOISE), f" {rng.choice(NOISE)} "]) + text[at + rng.randrange(12) :]
        )
    return text


def facts_by_pieces(text):
    symbols, markers, above = [], [], 0
    for piece in cut_pieces(text):
        facts = read_piece(piece)
        for symbol in facts.symbols:
            lines = {field: getattr(symbol, field) + above for field in ("first_line", "line", "last_line")}
            symbols.append(symbol._replace(**lines))
        markers += [marker._replace(line=marker.line + above) for marker in facts.markers]
        above += piece.count("\n")
    return symbols, markers


@pytest.fixture(params=range(4))
def rng(request):
    return random.Random(request.param)


def test_pieces_tell_what_the_whole_does(spell, rng):
    for _ in range(25):
        text = spell("".join(make_parts(rng)))
        symbols, markers = facts_by_pieces(text)
        assert (symbols, markers) == read_piece(text)
        assert [symbol.name for symbol in symbols] == ["v", "M0", "M1", "M2", "M3", "M4"]
        assert {marker.kind for marker in markers + read_module(text).markers} <= {"task"}


def test_editing_a_body_changes_one_piece(spell, rng):
    for _ in range(25):
        parts = make_parts(rng)
        before = cut_pieces(spell("".join(parts)))
        chosen = rng.randint(1, 5)
        parts[chosen] = parts[chosen].replace("= 1)\n", expand(rng, "= 1)\nx = E;\nB\n"))
        after = cut_pieces(spell("".join(parts)))
        assert [index for index, (old, new) in enumerate(zip(before, after, strict=True)) if old != new] == [chosen]


def test_a_half_typed_method_leaves_the_others_alone(spell, rng):
    for _ in range(50):
        parts = make_parts(rng)
        whole = {symbol.name: symbol for symbol in facts_by_pieces(spell("".join(parts)))[0]}
        chosen = rng.randrange(5)
        typed = spell(parts[chosen + 1])
        parts[chosen + 1] = typed[: rng.randrange(len(typed))] + "\n"
        found = {symbol.name: symbol for symbol in facts_by_pieces(spell("".join(parts)))[0]}
        for name in whole.keys() - {f"M{chosen}"}:
            assert found[name].parameters == whole[name].parameters
            assert found[name].last_line - found[name].line == whole[name].last_line - whole[name].line


def check_any_text(text):
    pieces = cut_pieces(text)
    assert "".join(pieces) == text
    assert all(pieces)
    assert all(piece.endswith("\n") for piece in pieces[:-1])
    module = parse(text)
    for node in syntax.walk(module):
        assert all(node.start <= child.start <= child.end <= node.end for child in syntax.children(node))
        if isinstance(node, syntax.Name):
            assert text[node.start : node.end] == node.text
    for piece in pieces:
        symbols, markers = read_piece(piece)
        for use in read_uses(piece, parse_piece(piece), symbols, everything=True).uses:
            assert use.column == 0 or piece.split("\n")[use.line - 1][use.column - 1 :].startswith(use.name)
        last = piece.count("\n") + (not piece.endswith("\n"))
        assert all(1 <= symbol.first_line <= symbol.line <= symbol.last_line <= last for symbol in symbols)
        assert all(1 <= marker.line <= last for marker in markers)
    assert all(region.first_line <= region.last_line for region in read_module(text).regions)


def test_damaged_modules_are_read(spell, rng):
    for _ in range(40):
        check_any_text(spell(damage(rng, "".join(make_parts(rng)))))


def test_noise_is_read(spell, rng):
    for _ in range(300):
        check_any_text(spell(" ".join(rng.choices([*NOISE, *ATOMS], k=rng.randrange(12)))))
