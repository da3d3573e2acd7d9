from tests.e2e.harness import table_rows

PACKAGE = "XDTOPackage.ОбменОстатками"
FAULTS = """<import namespace="urn:nobody"/>
<valueType name="Balance" base="xs:strng"/>
<objectType xmlns:t="http://example.org/stock" xmlns:c="http://v8.1c.ru/8.1/data/core" name="Loop" base="t:Loop">
<property name="A" type="t:Gone"/>
<property name="A" type="c:UUID" lowerBound="2"/>
<property name="B"><typeDef xsi:type="ObjectType"><property name="C" type="t:balance"/></typeDef></property>
</objectType>
<objectType name="Balance">"""


def test_each_fault_is_found_at_its_line(sample):
    assert "is valid" in sample.text("validate_xdto_package", fqn=PACKAGE)
    file = next((sample.sources / "XDTOPackages").rglob("Package.*"))
    sample.replace(file, '<objectType name="Balance">', FAULTS)
    text = sample.text("validate_xdto_package", fqn="ПакетXDTO.обменостатками")
    assert [(row["Line"], row["Location"].removeprefix(PACKAGE), row["Check code"]) for row in table_rows(text)] == [
        ("", "", "xdto-unknown-import"),
        ("3", ".ValueType.Balance", "xdto-dangling-type"),
        ("4", ".ObjectType.Loop", "xdto-circular-base"),
        ("5", ".ObjectType.Loop.Property.A", "xdto-dangling-type"),
        ("6", ".ObjectType.Loop.Property.A", "xdto-bounds"),
        ("6", ".ObjectType.Loop.Property.A", "xdto-duplicate-property"),
        ("6", ".ObjectType.Loop.Property.A", "xdto-missing-import"),
        ("7", ".ObjectType.Loop.Property.B.Property.C", "xdto-dangling-type"),
        ("9", ".ObjectType.Balance", "xdto-duplicate-type"),
    ]
    assert "Not checked: the types of http://v8.1c.ru/8.1/data/core" in text
    assert "Showing 1-2 of 9" in sample.text("validate_xdto_package", fqn=PACKAGE, limit=2)
    assert "is valid" in sample.text("validate_xdto_package", fqn=PACKAGE, revision="HEAD")
    sample.replace(file, "</package>", "")
    assert "xdto-broken-file" in sample.text("validate_xdto_package", fqn=PACKAGE)


def test_only_a_package_is_taken(edt):
    for fqn in ("Catalog.Товары", f"{PACKAGE}.ObjectType.Balance"):
        assert f"{fqn} is not an XDTO package" in edt.error("validate_xdto_package", fqn=fqn)
    assert "Object not found: XDTOPackage.Нет" in edt.error("validate_xdto_package", fqn="XDTOPackage.Нет")
