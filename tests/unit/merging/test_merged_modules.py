import random

import pytest

from indexer.compare.three_way import OTHER
from indexer.merging.deciding import Referee
from indexer.merging.texts import merge_text


def method(name, *lines):
    body = "".join(f"\t{line};\n" for line in lines or ["Шаг()"])
    return f"// Описание.\n&НаСервере\nПроцедура {name}()\n{body}КонецПроцедуры\n"


def module(*parts):
    return "\n".join(part if part.endswith("\n") else f"{part}\n" for part in parts)


def merged(*texts, **options):
    referee = Referee(**options)
    return merge_text(texts, "module", referee), [clash.where for clash in referee.clashes]


A, B, C, D = map(method, "АБВГ")
OPEN, CLOSE = "#Область Общее", "#КонецОбласти"
LONG = ("Раз()", "Два()", "Три()", "Четыре()")


@pytest.mark.parametrize(
    ("ancestor", "main", "other", "expected"),
    [
        ([OPEN, A, CLOSE], [OPEN, A, B, CLOSE], [OPEN, A, C, CLOSE], [OPEN, A, B, C, CLOSE]),
        ([A], [A, B], [A, OPEN, C, CLOSE], [A, B, OPEN, C, CLOSE]),
        ([A, B], [C, A, B], [A, B, C], [C, A, B]),
        ([A, B, C], [A, C], [A, B, D, C], [A, D, C]),
        ([A, B, C], [method("А", "Иное()"), B, C], [B, C, A], [B, C, method("А", "Иное()")]),
        ([A], ["Перем Икс;", A], ["Перем Игрек;", A], ["Перем Икс;\nПерем Игрек;", A]),
        (
            [method("А", *LONG)],
            [method("А", *LONG[:3], "Пять()")],
            [method("Иначе_", *LONG)],
            [method("Иначе_", *LONG[:3], "Пять()")],
        ),
    ],
    ids=["both add", "a new region", "the same method", "remove and add", "move", "variables", "rename"],
)
def test_changes_that_add_up(ancestor, main, other, expected):
    assert merged(module(*ancestor), module(*main), module(*other)) == (module(*expected), [])


def test_a_method_with_a_clash_stays_whole_and_the_rest_is_merged():
    ours, theirs = method("А", "Наш()", *LONG[1:]), method("А", "Их()", *LONG[1:3], "Пять()")
    texts = module(method("А", *LONG), B), module(ours, B), module(theirs, B, C)
    assert merged(*texts) == (module(ours, B, C), ["А"])
    assert merged(*texts, winner=OTHER) == (module(theirs, B, C), ["А"])


def test_removed_on_one_side_and_changed_on_the_other():
    changed = module(A, method("Б", "Иное()"), C)
    assert merged(module(A, B, C), changed, module(A, C)) == (changed, ["Б"])
    assert merged(module(A, B, C), module(A, C), changed) == (module(A, C), ["Б"])


def test_statements_that_both_added_outside_methods_clash():
    ours = module(A, "Икс = 1;")
    assert merged(module(A), ours, module(A, "Икс = 2;")) == (ours, ["code outside methods"])


def test_changes_that_would_not_parse_together_are_left():
    texts = [method("А", "Пока Да Цикл Шаг()", *LONG[:at], "КонецЦикла", *LONG[at:]) for at in (4, 0, 2)]
    assert merged(*texts) == (texts[1], [""])


def test_no_method_is_lost_or_doubled_whatever_both_sides_do():
    chance = random.Random(6)
    names = [f"М{number}" for number in range(6)]

    def shuffled(own):
        kept = [name for name in names if chance.random() < 0.85] + [own]
        for _ in range(chance.randrange(3)):
            kept.insert(chance.randrange(len(kept)), kept.pop(chance.randrange(len(kept))))
        return kept

    for _ in range(200):
        main, other = shuffled("Наш"), shuffled("Их")
        text, clashes = merged(*(module(OPEN, *map(method, side), CLOSE) for side in (names, main, other)))
        found = [line[10:-2] for line in text.split("\n") if line.startswith("Процедура")]
        expected = {*main} & {*other} | {"Наш"}
        assert sorted(found) == sorted(expected | {"Их"}) or (clashes and sorted(found) == sorted(expected))
