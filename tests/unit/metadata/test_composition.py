import pytest

from indexer.metadata.bodies.composition import read_composition
from indexer.metadata.xml import XmlError

SCHEMA = """<DataCompositionSchema xmlns="http://v8.1c.ru/8.1/data-composition-system/schema"
  xmlns:s="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:v8="http://v8.1c.ru/8.1/data/core"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<dataSource><name>База</name><dataSourceType>Local</dataSourceType></dataSource>
<dataSet xsi:type="DataSetUnion"><name>Всё</name>
  <field xsi:type="DataSetFieldField"><dataPath>Ящик</dataPath><field>Ссылка</field>
    <title xsi:type="v8:LocalStringType"><v8:item><v8:lang>ru</v8:lang><v8:content>Тара</v8:content></v8:item></title>
    <role><dimension>true</dimension></role><valueType><v8:Type>d5p1:CatalogRef.Ящики</v8:Type></valueType></field>
  <item xsi:type="DataSetQuery"><name>Свои</name><dataSource>База</dataSource><query>ВЫБРАТЬ
  Ссылка ИЗ Справочник.Ящики</query></item>
  <item xsi:type="DataSetObject"><name>Чужие</name><objectName>Таблица</objectName></item>
</dataSet>
<dataSetLink><sourceDataSet>Всё</sourceDataSet><destinationDataSet>Всё</destinationDataSet>
  <sourceExpression>Ящик</sourceExpression><destinationExpression>Родитель</destinationExpression></dataSetLink>
<calculatedField><dataPath>Нетто</dataPath><expression>Вес - 1</expression></calculatedField>
<totalField><dataPath>Нетто</dataPath><expression>Сумма(Нетто)</expression><group>Ящик</group></totalField>
<parameter><name>Предел</name><title xsi:type="xs:string">Не более</title><value xsi:type="xs:decimal">5</value>
  <useRestriction>true</useRestriction></parameter>
<nestedSchema><name>Вложенная</name><schema><parameter><name>П</name><value xsi:nil="true"/></parameter></schema>
</nestedSchema>
<settingsVariant><s:name>Основной</s:name><s:settings>
  <s:selection><s:item xsi:type="s:SelectedItemField"><s:field>Нетто</s:field></s:item></s:selection>
  <s:filter><s:item xsi:type="s:FilterItemGroup"><s:groupType>OrGroup</s:groupType>
    <s:item xsi:type="s:FilterItemComparison"><s:use>false</s:use><s:left>Нетто</s:left>
      <s:comparisonType>InList</s:comparisonType>
      <s:right xsi:type="xs:decimal">1</s:right><s:right xsi:type="xs:decimal">2</s:right></s:item></s:item></s:filter>
  <s:item xsi:type="s:StructureItemTable"><s:row><s:groupItems><s:item xsi:type="s:GroupItemField">
    <s:field>Ящик</s:field></s:item></s:groupItems><s:item/></s:row></s:item>
</s:settings></settingsVariant></DataCompositionSchema>"""


def test_data_sets_nest_in_a_union():
    schema = read_composition(SCHEMA)
    (union,) = schema.data_sets
    (field,) = union.fields
    assert (field.data_path, field.field, field.title) == ("Ящик", "Ссылка", {"ru": "Тара"})
    assert (field.types, field.role) == (("CatalogRef.Ящики",), {"dimension": "true"})
    query, table = union.members
    assert (query.kind, query.query.text, query.query.line) == ("Query", "ВЫБРАТЬ\n  Ссылка ИЗ Справочник.Ящики", 9)
    assert (table.kind, table.object_name, table.query) == ("Object", "Таблица", None)
    assert schema.links[0].destination_expression.text == "Родитель"


def test_fields_parameters_and_nested_schemas():
    schema = read_composition(SCHEMA)
    assert (schema.calculated_fields[0].expression.text, schema.calculated_fields[0].line) == ("Вес - 1", 15)
    assert schema.total_fields[0].groups == ("Ящик",)
    (limit,) = schema.parameters
    assert (limit.title, limit.values, limit.restricted, limit.use) == ({"": "Не более"}, (5,), True, "Auto")
    assert [(nested.name, nested.parameters[0].values) for nested in schema.nested] == [("Вложенная", ())]


def test_the_settings_of_a_variant():
    settings = read_composition(SCHEMA).variants[0].settings
    assert [entry.field for entry in settings.selection] == ["Нетто"]
    (group,) = settings.filter
    (comparison,) = group.children
    assert (group.mode, group.used) == ("OrGroup", True)
    assert (comparison.field, comparison.mode, comparison.values, comparison.used) == ("Нетто", "InList", (1, 2), False)
    (table,) = settings.structure
    (row,) = table.structure
    assert (table.kind, row.kind, row.group_fields[0].field, row.structure[0].kind) == ("Table", "Row", "Ящик", "Group")


def test_a_spreadsheet_is_refused():
    with pytest.raises(XmlError, match="<document>, not <DataCompositionSchema>"):
        read_composition("<document/>")
