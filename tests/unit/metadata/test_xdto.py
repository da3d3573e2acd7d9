from indexer.metadata.bodies.xdto import XML_SCHEMA, TypeName, read_xdto

PACKAGE = """<package xmlns="http://v8.1c.ru/8.1/xdto" xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" targetNamespace="Склад и тара">
<import namespace="urn:common"/>
<property name="Версия" type="xs:int" form="Attribute" default="1" fixed="true"/>
<valueType name="Цвет" base="xs:string" maxLength="9"><enumeration>Синий</enumeration><pattern>.+</pattern></valueType>
<valueType name="Любое" variety="Union" memberTypes="{urn:common}Код xs:int"/>
<objectType xmlns:d2p1="urn:common" name="Ящик" base="d2p1:Объект" open="true">
  <property xmlns:d3p1="Склад и тара" name="Цвет" type="d3p1:Цвет" lowerBound="0" nillable="true"/>
  <property name="Строка" upperBound="-1"><typeDef xsi:type="ObjectType">
    <property name="Вес"><typeDef xsi:type="ValueType" base="xs:decimal" totalDigits="5"/></property>
  </typeDef></property>
  <property xmlns:d3p1="Склад и тара" ref="d3p1:Версия"/>
</objectType></package>"""


def test_a_package_with_its_value_types():
    package = read_xdto(PACKAGE)
    assert (package.namespace, package.imports) == ("Склад и тара", ("urn:common",))
    colour, union = package.value_types
    assert (colour.base, colour.facets, colour.line) == (TypeName(XML_SCHEMA, "string"), {"maxLength": "9"}, 5)
    assert (colour.enumeration, colour.patterns) == (("Синий",), (".+",))
    assert union.member_types == (TypeName("urn:common", "Код"), TypeName(XML_SCHEMA, "int"))
    assert [(entry.form, entry.default, entry.fixed) for entry in package.properties] == [("Attribute", "1", True)]


def test_properties_have_named_inline_or_borrowed_types():
    (box,) = read_xdto(PACKAGE).object_types
    assert (box.base, box.open) == (TypeName("urn:common", "Объект"), True)
    colour, row, version = box.properties
    assert (colour.type, colour.lower_bound, colour.nillable) == (TypeName("Склад и тара", "Цвет"), 0, True)
    assert (row.lower_bound, row.upper_bound) == (1, -1)
    assert row.type.properties[0].type.facets == {"totalDigits": "5"}
    assert (version.name, version.ref) == ("Версия", TypeName("Склад и тара", "Версия"))


def test_prefixes_do_not_count():
    assert read_xdto(PACKAGE) == read_xdto(PACKAGE.replace("d3p1", "own"))
