import subprocess
import sys
from pathlib import Path

import pytest

from indexer import platform
from indexer.platform import Availability


@pytest.mark.parametrize("name", ["StrSplit", "strsplit", "СтрРазделить", "СТРРАЗДЕЛИТЬ"])
def test_finds_a_function_in_either_language_and_any_case(name):
    found = platform.global_function(name)
    assert (found.name, found.russian, found.types) == ("StrSplit", "СтрРазделить", ("Array",))
    assert [(each.russian, each.types, each.optional) for each in found.signatures[0].parameters] == [
        ("Строка", ("String",), False),
        ("Разделитель", ("String",), False),
        ("ВключатьПустые", ("Boolean",), True),
    ]


def test_a_russian_name_with_two_english_ones_finds_the_current_one():
    assert platform.global_function("ВыполнитьОбработкуОповещения").name == "RunCallback"
    assert platform.global_function("ExecuteNotifyProcessing").russian == "ВыполнитьОбработкуОповещения"
    assert platform.find_type("NotifyDescription").name == "CallbackDescription"


@pytest.mark.parametrize(
    ("function", "counts"),
    [("Mid", [2, 3]), ("CurrentDate", [0]), ("Max", [1, 2, 3, 4, 5, 6, 7]), ("Date", [1, 3, 4, 5, 6])],
)
def test_counts_arguments_over_all_variants(function, counts):
    assert [count for count in range(8) if platform.global_function(function).accepts(count)] == counts


def test_an_optional_parameter_before_a_required_one_still_takes_its_place():
    assert [count for count in range(6) if platform.global_function("ShowMessageBox").accepts(count)] == [2, 3, 4]


def test_managers_and_enumerations_are_global_properties():
    assert platform.global_property("справочники").types == ("CatalogsManager",)
    assert platform.global_property("РежимЗаписиДокумента").types == ("DocumentWriteMode",)
    assert platform.member_of("DocumentWriteMode", "Проведение").name == "Posting"
    assert platform.global_function("Справочники") is None


@pytest.mark.parametrize("name", ["CatalogObject", "CatalogObject.Товары", "справочникобъект.Товары"])
def test_an_objects_type_resolves_to_its_template(name):
    assert platform.find_type(name).name == "CatalogObject"


def test_translates_a_type_and_keeps_the_objects_name():
    assert platform.canonical_type("справочникссылка.Товары") == "CatalogRef.Товары"
    assert platform.russian_type("CatalogRef.Goods") == "СправочникСсылка.Goods"


@pytest.mark.parametrize("name", ["", ".", "Нет", "Array.Товары", "Listed"])
def test_an_unknown_type_has_nothing(name):
    assert platform.find_type(name) is platform.canonical_type(name) is platform.member_of(name, "Count") is None
    assert platform.members(name) == platform.result_types(name, "Count") == platform.element_types(name) == ()


@pytest.mark.parametrize(
    ("start", "chain", "expected"),
    [
        ("CatalogsManager", "Товары СоздатьЭлемент", "CatalogObject.Товары"),
        ("СправочникМенеджер.Товары", "НайтиПоКоду ПолучитьОбъект Ссылка Родитель", "CatalogRef.Товары"),
        ("CatalogManager.Товары", "Услуга", "CatalogRef.Товары"),
        ("CatalogManager", "CreateItem", "CatalogObject"),
        ("DocumentsManager", "Sale Select GetObject", "DocumentObject.Sale"),
        ("EnumsManager", "Статусы Новый", "EnumRef.Статусы"),
        ("InformationRegistersManager", "Цены СоздатьНаборЗаписей Добавить", "InformationRegisterRecord.Цены"),
        ("AccumulationRegisterRecordSet.Остатки", "Отбор Регистратор", "FilterItem"),
        ("DocumentObject.Sale", "DataExchange Sender", "ExchangePlanRef"),
        ("Запрос", "Выполнить Выбрать Следующий", "Boolean"),
        ("ValueTable", "Columns Сумма ValueType", "TypeDescription"),
        ("ConfigurationMetadataObject", "Справочники Товары Реквизиты Найти", "MetadataObject"),
    ],
)
def test_follows_a_chain_of_members(start, chain, expected):
    current = start
    for member in chain.split():
        (current,) = platform.result_types(current, member)
    assert current == expected


@pytest.mark.parametrize(("owner", "member"), [("Map", "Get"), ("Array", "Add"), ("Structure", "Ключ"), ("Array", "X")])
def test_gives_no_type_where_the_table_cannot_tell(owner, member):
    assert platform.result_types(owner, member) == ()


def test_tells_a_call_from_a_property_of_the_same_name():
    assert platform.result_types("Structure", "Количество", called=True) == ("Number",)
    assert platform.result_types("Structure", "Количество", called=False) == ()
    assert platform.result_types("CatalogManager.Товары", "СвояФункция", called=True) == ()
    assert platform.member_of("InformationRegisterRecordSet", "Write").russian == "Записать"
    assert platform.member_of("InformationRegisterRecordSet", "Write", "property").russian == "Записывать"


def test_gives_the_elements_of_collections():
    assert platform.element_types("Соответствие") == ("KeyAndValue",)
    assert platform.element_types("РегистрНакопленияНаборЗаписей.Остатки") == ("AccumulationRegisterRecord.Остатки",)
    assert platform.element_types("Array") == ()


def test_an_event_is_found_only_as_an_event_and_a_types_own_replaces_the_shared_one():
    def parameters(owner):
        (signature,) = platform.member_of(owner, "ПередЗаписью", "event").signatures
        return [each.name for each in signature.parameters]

    assert platform.member_of("DocumentObject", "ПередЗаписью") is None
    assert parameters("CatalogObject") == ["Cancel"]
    assert parameters("DocumentObject") == ["Cancel", "WriteMode", "PostingMode"]


def test_a_member_runs_where_its_type_does_unless_it_says_otherwise():
    assert platform.member_of("CatalogRef", "GetObject").availability == Availability(True, False, False)
    assert platform.member_of("CatalogRef", "IsEmpty").availability == Availability(True, True, True)
    assert platform.global_function("OpenForm").availability == Availability(False, True, True)


def test_reads_nothing_on_import_and_only_the_type_that_is_asked_for():
    script = (
        "from indexer.platform import find_type, table;"
        "print(table.blocks.cache_info().currsize); find_type('Массив'); print(table.entry.cache_info().currsize)"
    )
    root = Path(platform.__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["0", "1"]


def test_any_reference_has_what_all_references_have():
    assert platform.result_types("AnyRef", "Метаданные") == ("MetadataObject",)
    assert not platform.member_of("ЛюбаяСсылка", "GetObject").availability.client


def test_an_information_register_has_totals_but_no_period_of_them():
    assert platform.member_of("InformationRegisterManager.Цены", "ПересчитатьИтоги").name == "RecalcTotals"
    assert platform.member_of("InformationRegisterManager.Цены", "RecalcTotalsForPeriod") is None
