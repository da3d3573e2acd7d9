import itertools
from types import SimpleNamespace

import pytest
import regex

from indexer.errors import RequestError
from indexer.names import fold_case
from indexer.search import pattern
from indexer.search.pattern import Pattern
from indexer.search.required import NOTHING, PLAIN_CHARACTERS, AllOf, AnyOf


@pytest.mark.parametrize(
    ("text", "required"),
    [
        (r"^\s*Цена\b", "цена"),
        (r"Вес\w+Товара", AllOf(("товара", "вес"))),
        (r"Дать(Вес|Цену)", AnyOf(("датьвес", "датьцену"))),
        (r"Уч[её]т", AnyOf(("учет", "учёт"))),
        (r"[Цц]ены?", AnyOf(("цен", "цены"))),
        (r"(?:Вес)+(?:Тара)*", "вес"),
        (r"(?=.*Вес)(?!.*Тара)", "вес"),
        (r"\QА.Б(\E\d", "а.б("),
        (r"Вес|\d", NOTHING),
        (r"(?:Цена){e<=1}", NOTHING),
        (r"(?f)strasse", NOTHING),
    ],
)
def test_required_texts(text, required):
    assert Pattern(text, case_sensitive=False).required == required


def test_the_regex_module_takes_no_other_character_for_a_plain_one_than_fold_case_does():
    everything = "".join(map(chr, range(0x20000)))
    plain = [chr(point) for point in PLAIN_CHARACTERS]
    alike = "".join(regex.findall(r"(?i)[\x00-\x7f\u0400-\u04ff]", everything))
    assert set(alike) > set(plain)
    for character in plain:
        assert set(fold_case("".join(regex.findall("(?i)" + regex.escape(character), alike)))) == {fold_case(character)}


@pytest.mark.parametrize(
    ("text", "line", "other"),
    [(r"\Qа.б\E+", "а.бб", "а-б"), (r"^\Q(а", "(а", "а"), (r"\\Q.", r"\Qа", "."), (r"[\Q^]\E]", "]", "а")],
)
def test_java_quotation(text, line, other):
    assert Pattern(text, case_sensitive=True).matches([line, other, line]) == [True, False, True]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Цена(", r"missing \)"),
        ("Цена)", "unbalanced parenthesis"),
        ("*Цена", "nothing to repeat"),
        ("\\", "bad escape"),
        (r"\p{Nope}", "property"),
        (r"\L<names>", "named list"),
        ("(?au)а", "incompatible"),
        ("(?V0)(?V1)а", "Correct it"),
        ("а{99999999999}", "too big"),
        ("а{999999999}", "repeats are too large"),
        ("((а{999}){999}){999}", "repeats are too large"),
        ("(?=(а{999}){999})", "repeats are too large"),
        ("(" * 30 + "а" + "+)" * 30, "repeats are too large"),
        ("(" * 2000 + ")" * 2000, "nested too deeply"),
        ("(?R)", "recursion"),
        ("а" * 20_000, "longer than"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_pattern_is_named(text, why):
    with pytest.raises(RequestError, match=f"^Invalid regex pattern '{regex.escape(text[:20])}.*{why}") as error:
        Pattern(text, case_sensitive=False)
    assert len(str(error.value)) < 400


def test_an_endless_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(pattern, "RESERVE_SECONDS", 0.1)
    with pytest.raises(RequestError, match=r"'\^\(а\|аа\)\+\$' takes too long"):
        Pattern("^(а|аа)+$", case_sensitive=False).matches(["а" * 200 + "!"])


def test_the_time_allowed_grows_with_the_lines(monkeypatch):
    def scan(seconds_per_line):
        ticks = itertools.count(step=seconds_per_line * pattern._LINES_PER_RECKONING)
        monkeypatch.setattr(pattern, "time", SimpleNamespace(thread_time=lambda: next(ticks)))
        return sum(Pattern("7$", case_sensitive=True).matches([str(number) for number in range(50_000)]))

    monkeypatch.setattr(pattern, "RESERVE_SECONDS", 0.1)
    monkeypatch.setattr(pattern, "_SECONDS_HOLDING_THE_GIL", None)
    assert scan(10e-6) == 5000
    with pytest.raises(RequestError, match="takes too long"):
        scan(100e-6)
