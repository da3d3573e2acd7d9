import pytest

from indexer.navigation.details_parts import predefined_items


def item(shop, owner, name):
    [found] = [each.properties for each in predefined_items(shop.read(owner)) if each.name == name]
    return {key: value for key, value in found.items() if key not in ("id", "name", "description")}


def test_an_item_goes_into_its_folder_and_is_changed_there(shop):
    shop.create("Catalog.Товары.Predefined.Доставка", {"parent": "услуги", "code": "7"})
    edt = [
        *('+<content id="ID">', "+<name>Доставка</name>", "+<description>Доставка</description>"),
        *('+<code xsi:type="core:StringValue">', "+<value>7</value>", "+</code>", "+</content>"),
    ]
    designer = [
        *('+<Item id="ID">', "+<Name>Доставка</Name>", "+<Code>7</Code>", "+<Description>Доставка</Description>"),
        *("+<IsFolder>false</IsFolder>", "+</Item>"),
    ]
    assert shop.changes() == shop.either({"Товары.mdo": edt}, {"Predefined.xml": designer})
    shop.settle()
    shop.modify("Справочник.Товары.Предопределенные.доставка", {"description": "Курьер"})
    assert shop.changes() == shop.either(
        {"Товары.mdo": ["-<description>Доставка</description>", "+<description>Курьер</description>"]},
        {"Predefined.xml": ["-<Description>Доставка</Description>", "+<Description>Курьер</Description>"]},
    )


def test_an_account_names_its_flags_and_ext_dimensions(shop):
    kinds, chart = "ChartOfCharacteristicTypes.Субконто", "ChartOfAccounts.Счета"
    shop.create(kinds, {"type": "CatalogRef.Склады"})
    shop.create(f"{kinds}.Predefined.Склад")
    shop.create(chart, {"extDimensionTypes": "Субконто", "maxExtDimensionCount": 1})
    shop.create(f"{chart}.AccountingFlag.Валютный")
    shop.create(f"{chart}.ExtDimensionAccountingFlag.Суммовой")
    row = {"characteristicType": "склад", "turnover": True, "extDimensionAccountingFlags": ["суммовой"]}
    given = {"code": "41", "accountType": "Пассивный", "accountingFlags": ["валютный"], "extDimensionTypes": [row]}
    shop.create(f"{chart}.Predefined.Товары", given)
    assert item(shop, kinds, "Склад") == {"type": ["CatalogRef.Склады"]}
    assert item(shop, chart, "Товары") == {
        "code": "41",
        "accountType": "Passive",
        "accountingFlags": [f"{chart}.AccountingFlag.Валютный"],
        "extDimensionTypes": [
            {
                "characteristicType": f"{kinds}.Склад",
                "turnover": True,
                "extDimensionAccountingFlags": [f"{chart}.ExtDimensionAccountingFlag.Суммовой"],
            }
        ],
    }
    assert "consent" in shop.refusal("modify", f"{kinds}.Predefined.Склад", {"type": "Boolean"}, consent="ask")


def test_a_calculation_type_names_its_siblings(shop):
    chart = "ChartOfCalculationTypes.Начисления"
    shop.create(chart, {"codeType": "Number", "codeLength": 2})
    shop.create(f"{chart}.Predefined.Оклад")
    shop.create(f"{chart}.Predefined.Премия", {"code": 99, "base": ["оклад"], "leading": ["Оклад", "Премия"]})
    shop.modify(f"{chart}.Predefined.Премия", {"base": []})
    assert item(shop, chart, "Премия") == {"code": 99, "leading": [f"{chart}.Оклад", f"{chart}.Премия"]}
    assert "range 0..99" in shop.refusal("create", f"{chart}.Predefined.Отпуск", {"code": 100})
    assert "does not exist" in shop.refusal("create", f"{chart}.Predefined.Отпуск", {"base": ["Нет"]})


@pytest.mark.parametrize(
    ("tool", "name", "given", "expected"),
    [
        ("create", "упаковка", {}, "Predefined.Упаковка already exists"),
        ("create", "Новый", {"parent": "Поддон"}, "not a folder"),
        ("create", "Новый", {"code": "0123456789"}, "codeLength of Catalog.Товары, 9"),
        ("create", "Новый", {"code": 7}, "Expected a string"),
        ("create", "Новый", {"offBalance": True}, "items of ChartOfAccounts"),
        ("modify", "Услуги", {"isFolder": False}, "has children"),
        ("modify", "Поддон", {"parent": "Услуги"}, "not yet supported"),
        ("modify", "Подон", {"code": "1"}, "Did you mean: Поддон"),
    ],
)
def test_a_bad_request_is_refused(edt_shop, tool, name, given, expected):
    assert expected in edt_shop.refusal(tool, f"Catalog.Товары.Predefined.{name}", given)


def test_a_change_of_the_owner_names_an_item_that_no_longer_fits(shop):
    shop.create("Catalog.Ящики", {"hierarchical": True, "descriptionLength": 4})
    reply = shop.create("Catalog.Ящики.Predefined.Большие", {"code": "AB-1", "isFolder": True})
    assert reply["notes"] == ["The description is the name cut to the descriptionLength: Боль."]
    assert "notes" not in shop.modify("Catalog.Ящики", {"codeLength": 4, "descriptionLength": 5})
    for name, value in {"codeLength": 3, "descriptionLength": 2, "hierarchical": False, "codeType": "Number"}.items():
        [note] = shop.modify("Catalog.Ящики", {name: value}, dryRun=True)["notes"]
        assert f"Predefined.Большие does not fit the new {name}" in note
