"""Kinds and full names, as callers write them."""

import unicodedata

import pytest

from indexer.errors import RequestError
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.kinds import KINDS, MEMBER_KINDS, find_kind, find_member_kind


@pytest.mark.parametrize(("kinds", "find"), [(KINDS, find_kind), (MEMBER_KINDS, find_member_kind)])
def test_every_spelling_of_a_kind_finds_that_kind_and_no_other(kinds, find):
    for kind in kinds:
        for word in (kind.name, kind.russian, kind.plural, kind.russian_plural, kind.edt_tag):
            assert [find(word), find(word.upper()), find(f" {word.lower()} ")] == [kind] * 3


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("Отчёт", "Report"),
        ("ПланыСчётов", "ChartOfAccounts"),
        (unicodedata.normalize("NFD", "ОбщийМодуль"), "CommonModule"),
    ],
)
def test_a_kind_is_found_however_its_letters_are_typed(word, name):
    assert find_kind(word).name == name


def test_objects_and_members_have_separate_kinds():
    assert [find_kind("Attribute"), find_kind("Configuration"), find_kind(""), find_member_kind("Catalog")] == [
        None
    ] * 4


@pytest.mark.parametrize(
    ("name", "edt_tag", "modules", "global_manager", "query_table"),
    [
        ("Catalog", "catalogs", ("ObjectModule", "ManagerModule"), True, True),
        ("Constant", "constants", ("ValueManagerModule", "ManagerModule"), True, True),
        ("Report", "reports", ("ObjectModule", "ManagerModule"), True, False),
        ("FilterCriterion", "filterCriteria", ("ManagerModule",), True, True),
        ("HTTPService", "httpServices", ("Module",), False, False),
        ("WSReference", "wsReferences", (), True, False),
        ("XDTOPackage", "xDTOPackages", (), False, False),
    ],
)
def test_what_a_kind_knows(name, edt_tag, modules, global_manager, query_table):
    kind = find_kind(name)
    assert (kind.edt_tag, kind.modules) == (edt_tag, modules)
    assert (kind.global_manager, kind.query_table) == (global_manager, query_table)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Справочник.Ящики", [("Catalog", "Ящики")]),
        ("Catalog.Ящики", [("Catalog", "Ящики")]),
        ("catalog.ЯЩИКИ", [("Catalog", "ЯЩИКИ")]),
        (" Справочники . Ящики ", [("Catalog", "Ящики")]),
        ("Catalog.Form.Form.Catalog", [("Catalog", "Form"), ("Form", "Catalog")]),
        (
            "Документ.Приём.TabularSection.Тара.Реквизит.Вес",
            [("Document", "Приём"), ("TabularSection", "Тара"), ("Attribute", "Вес")],
        ),
        ("Подсистема.Склад.Подсистема.Тара", [("Subsystem", "Склад"), ("Subsystem", "Тара")]),
        ("Конфигурация", [("Configuration", "")]),
        ("Configuration.Склад", [("Configuration", "Склад")]),
    ],
)
def test_a_full_name_is_read_in_either_language(text, pairs):
    assert parse_fqn(text) == pairs


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" ", "it is empty"),
        ("Catalog..Ящики", "a part of it is empty"),
        ("Catalog.Ящики.", "a part of it is empty"),
        ("Catalog", "no name follows 'Catalog'"),
        ("Catalog.Ящики.Форма", "no name follows 'Форма'"),
        ("Спровочник.Ящики", "'Спровочник' is not a type of metadata object. Did you mean: Справочник"),
        ("Catalog.Ящики.Atribute.Вес", "'Atribute' is not a type of member. Did you mean: Attribute"),
        ("Catalog.Ящики.Catalog.Тара", "'Catalog' is not a type of member"),
        ("Configuration.Catalog.Ящики", "does not start with 'Configuration'"),
    ],
)
def test_a_bad_full_name_gets_its_reason_and_an_example(text, reason):
    with pytest.raises(RequestError) as raised:
        parse_fqn(text)
    assert f"'{text}'" in str(raised.value)
    assert reason in str(raised.value)
    assert "Catalog.Products" in str(raised.value)
