"""XDTO types and properties through the metadata tools, judged by the files."""

import pytest

PACKAGE = "XDTOPackage.ОбменОстатками"
STOCK = "http://example.org/stock"


def file_of(shop, name="ОбменОстатками"):
    return shop.root / shop.either(
        f"Склад/src/XDTOPackages/{name}/Package.xdto", f"cf/XDTOPackages/{name}/Ext/Package.bin"
    )


def test_types_are_written_as_the_platform_does_and_leave_no_trace(shop):
    before = file_of(shop).read_bytes()
    shop.create(f"{PACKAGE}.ObjectType.Документ.Заказ", {"open": True, "base": "Balance"})
    shop.create(f"{PACKAGE}.ValueType.Вид", {"enumeration": ["А", "Б"], "maxLength": 5, "base": "string"})
    shop.create(f"{PACKAGE}.ObjectType.Документ.Заказ.Property.Вид", {"upperBound": -1, "type": "Вид"})
    assert list(shop.changes().values()) == [
        [
            '+<valueType name="Вид" base="xs:string" maxLength="5">',
            *("+<enumeration>А</enumeration>", "+<enumeration>Б</enumeration>", "+</valueType>"),
            f'+<objectType xmlns:d2p1="{STOCK}" name="Документ.Заказ" base="d2p1:Balance" open="true">',
            '+<property name="Вид" type="d2p1:Вид" upperBound="-1"/>',
            "+</objectType>",
        ]
    ]
    for part in ("ObjectType.Документ.Заказ.Property.Вид", "ObjectType.Документ.Заказ", "ValueType.Вид"):
        assert not shop.call("delete", f"{PACKAGE}.{part}", {}, confirm=True).is_error
    assert file_of(shop).read_bytes() == before


def test_a_changed_type_takes_its_prefix_along(shop):
    before, fqn = file_of(shop).read_bytes(), f"{PACKAGE}.ТипОбъекта.Balance.Свойство.sku"
    shop.modify(fqn, {"type": "Balance", "nillable": True})
    new = f'+<property xmlns:d3p1="{STOCK}" name="SKU" type="d3p1:Balance" nillable="true"/>'
    assert list(shop.changes().values()) == [['-<property name="SKU" type="xs:string"/>', new]]
    shop.modify(fqn, {"type": "xs:string", "nillable": None})
    assert file_of(shop).read_bytes() == before


def test_a_new_namespace_reaches_the_packages_and_services_that_name_it(shop):
    balance = {"nsUri": STOCK, "name": "Balance"}
    shop.create("XDTOPackage.Заказы", targetNamespace="urn:orders")
    shop.create("XDTOPackage.Заказы.Property.Остаток", {"type": balance})
    line_end = shop.either("\n", "\r\n")
    assert file_of(shop, "Заказы").read_bytes().decode().split(line_end)[1:] == [
        f'\t<import namespace="{STOCK}"/>',
        f'\t<property xmlns:d2p1="{STOCK}" name="Остаток" type="d2p1:Balance"/>',
        "</package>",
    ]
    shop.create("WebService.Остатки")
    shop.create("WebService.Остатки.Operation.Получить", {"xdtoReturningValueType": balance})
    shop.settle()
    assert "already has the namespace" in shop.refusal("modify", PACKAGE, {"namespace": "urn:orders"})
    reply = shop.modify(PACKAGE, {"namespace": "urn:stock"})
    assert reply["message"] == "The namespace is propagated to XDTOPackage.Заказы, WebService.Остатки."
    files = [file for file in shop.root.rglob("*.*") if file.is_file() and ".git" not in file.parts]
    assert [file.name for file in files if STOCK.encode() in file.read_bytes()] == ["Module.bsl"]
    assert "Code names" in reply["notes"][0]
    shop.modify(PACKAGE, {"namespace": STOCK})
    assert shop.changes() == {}


@pytest.mark.parametrize(
    ("part", "properties", "expected"),
    [
        ("ValueType.Balance", {}, "ObjectType.Balance already exists"),
        ("ObjectType.А Б", {}, "Invalid name 'А Б'"),
        ("ObjectType.А", {"base": "string"}, "Invalid base 'string'"),
        ("ObjectType.А", {"base": "А"}, "cannot be made from itself"),
        ("ObjectType.А", {"colour": "red"}, "Assignable properties: base, open"),
        ("ObjectType.Нет.Property.А", {"type": "string"}, "Object not found"),
        ("ObjectType.Balance.Property.А", {}, "requires 'type'"),
        ("ObjectType.Balance.Property.А", {"type": "Balanc"}, "Did you mean: Balance"),
        ("ObjectType.Balance.Property.А", {"type": "{urn:none}Б"}, "No XDTO package has the namespace urn:none"),
        ("ObjectType.Balance.Property.А", {"type": "int", "lowerBound": 2}, "above upperBound 1"),
        ("ObjectType.Balance.Property.А", {"type": "int", "fixed": True}, "needs a default"),
        ("Property.А", {"type": "int", "lowerBound": 0}, "'lowerBound' is not assignable"),
        ("Attribute.А", {}, "Invalid FQN"),
    ],
)
def test_bad_input_is_named(edt_shop, part, properties, expected):
    assert expected in edt_shop.refusal("create", f"{PACKAGE}.{part}", properties)
