import sys
import unicodedata

import pytest

from indexer.names import did_you_mean, fold_case, name_key, near_names

KNOWN = ["Товары", "ТоварыНаСкладах", "Контрагенты", "Склады", "Items"]


def test_folding_keeps_every_offset_and_ignores_the_neighbours():
    cased = [each for each in map(chr, range(sys.maxunicode + 1)) if each.casefold() != each or each.upper() != each]
    folded = [fold_case(each) for each in cased]
    assert {len(each) for each in folded} == {1}
    assert fold_case("".join(cased)) == "".join(folded) == fold_case("".join(folded))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ЯЩИКИ", "ящики"),
        ("ЁЖ", "ёж"),
        ("İtem", "ıTEM"),
        ("ΟΔΟΣ", "οδος"),
        ("Йод", unicodedata.normalize("NFD", "йод")),
    ],
)
def test_names_that_are_one(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("ёж", "еж"), ("йод", "иод"), ("Сорт", "Copт")])
def test_names_that_differ(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("wanted", "best"),
    [("товар", "Товары"), ("Контрагнеты", "Контрагенты"), (" ITEM ", "Items"), ("ыНаСкладах", "ТоварыНаСкладах")],
)
def test_the_nearest_name_comes_first_among_many(wanted, best):
    assert near_names(wanted, [*(f"Документ{number}" for number in range(1000)), *KNOWN])[0] == best


def test_the_sentence():
    assert did_you_mean("Itme", KNOWN) == " Did you mean: Items?"
    assert did_you_mean("zzz", KNOWN) == did_you_mean("", KNOWN) == did_you_mean("Товары", []) == ""
    assert len(near_names("а", [f"а{number}" for number in range(20)], limit=3)) == 3
