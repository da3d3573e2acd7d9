import pytest

from indexer.metadata.bodies.form import read_form
from indexer.metadata.bodies.form_items import family_of
from indexer.metadata.bodies.form_model import Handler
from indexer.metadata.xml import XmlError

XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
ON = "<visible>true</visible><enabled>true</enabled>"


def edt(body):
    return f'<form:Form {XSI} xmlns:form="http://g5.1c.ru/v8/dt/form">{body}</form:Form>'


def designer(body):
    names = 'xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:v8="http://v8.1c.ru/8.1/data/core"'
    return f"<Form {XSI} {names}>{body}</Form>"


EDT = edt(f"""
<items xsi:type="form:FormGroup"><name>Шапка</name><id>1</id>{ON}<type>UsualGroup</type>
  <title><key>ru</key><value>Главное</value></title>
  <items xsi:type="form:FormField"><name>Вес</name><id>2</id><enabled>true</enabled><type>InputField</type>
    <dataPath xsi:type="form:DataPath"><segments>Объект.Вес</segments></dataPath>
    <handlers><event>OnChange</event><name>ВесПриИзменении</name></handlers>
    <extendedTooltip><name>ВесПодсказка</name><id>4</id><type>Label</type></extendedTooltip>
    <contextMenu><name>ВесМеню</name><id>3</id></contextMenu>
    <editMode>Enter</editMode><showInHeader>true</showInHeader>
    <extInfo><handlers><event>Clearing</event><name>ВесОчистка</name></handlers>
      <width>12</width><textEdit>true</textEdit></extInfo>
  </items>
  <items xsi:type="form:Decoration"><name>Значок</name><id>5</id>{ON}</items>
  <extInfo><behavior>Auto</behavior><representation>WeakSeparation</representation>
    <showTitle>true</showTitle><united>true</united></extInfo>
</items>
<autoCommandBar><name>Панель</name><id>-1</id>
  <items xsi:type="form:Button"><name>Взвесить</name><id>6</id>{ON}<type>UsualButton</type>
    <commandName>Form.Command.Взвесить</commandName><representation>Auto</representation></items>
</autoCommandBar>
<handlers><event>OnOpen</event><name>ПриОткрытии</name></handlers>
<attributes><name>Объект</name><id>1</id><valueType><types>CatalogObject.Ящики</types></valueType>
  <main>true</main><savedData>true</savedData>
  <additionalColumns><tablePath><segments>Объект.Состав</segments></tablePath>
    <columns><name>Остаток</name><id>1</id><valueType><types>Boolean</types></valueType></columns>
  </additionalColumns></attributes>
<attributes><name>Замеры</name><id>2</id><valueType><types>ValueTable</types></valueType>
  <functionalOptions>FunctionalOption.Весы</functionalOptions>
  <columns><name>Метка</name><id>1</id><valueType><types>String</types></valueType></columns></attributes>
<attributes><name>Список</name><id>3</id><valueType><types>DynamicList</types></valueType>
  <extInfo xsi:type="form:DynamicListExtInfo"><mainTable>Catalog.Ящики</mainTable><customQuery>true</customQuery>
    <queryText>ВЫБРАТЬ
1</queryText></extInfo></attributes>
<attributes><name>Метки</name><id>4</id><valueType><types>ValueList</types></valueType>
  <extInfo xsi:type="form:ValueListExtInfo"><itemValueType><types>String</types></itemValueType></extInfo></attributes>
<formCommands><name>Взвесить</name><id>1</id><modifiesStoredData>true</modifiesStoredData>
  <action xsi:type="form:FormCommandHandlerContainer"><handler><name>Взвесить</name></handler></action></formCommands>
<parameters><name>Ключ</name><valueType><types>CatalogRef.Ящики</types></valueType>
  <keyParameter>true</keyParameter></parameters>
<extInfo><handlers><event>BeforeWrite</event><name>ПередЗаписью</name></handlers></extInfo>""")

DESIGNER = designer("""
<AutoCommandBar name="Панель" id="-1"><ChildItems>
  <Button name="Взвесить" id="6"><Type>UsualButton</Type><CommandName>Form.Command.Взвесить</CommandName></Button>
</ChildItems></AutoCommandBar>
<Events><Event name="BeforeWrite">ПередЗаписью</Event><Event name="OnOpen">ПриОткрытии</Event></Events>
<ChildItems><UsualGroup name="Шапка" id="1"><Group>Horizontal</Group>
  <Title><v8:item><v8:lang>ru</v8:lang><v8:content>Главное</v8:content></v8:item></Title>
  <ChildItems>
    <InputField name="Вес" id="2"><DataPath>Объект.Вес</DataPath><Visible>false</Visible><Width>12</Width>
      <ContextMenu name="ВесМеню" id="3"/><ExtendedTooltip name="ВесПодсказка" id="4"/>
      <Events><Event name="OnChange">ВесПриИзменении</Event><Event name="Clearing">ВесОчистка</Event></Events>
    </InputField>
    <PictureDecoration name="Значок" id="5"/>
  </ChildItems></UsualGroup></ChildItems>
<Attributes>
  <Attribute name="Объект" id="1"><Type><v8:Type>cfg:CatalogObject.Ящики</v8:Type></Type>
    <MainAttribute>true</MainAttribute><SavedData>true</SavedData>
    <Columns><AdditionalColumns table="Объект.Состав">
      <Column name="Остаток" id="1"><Type><v8:Type>xs:boolean</v8:Type></Type></Column>
    </AdditionalColumns></Columns></Attribute>
  <Attribute name="Замеры" id="2"><Type><v8:Type>v8:ValueTable</v8:Type></Type>
    <FunctionalOptions><Item>FunctionalOption.Весы</Item></FunctionalOptions>
    <Columns><Column name="Метка" id="1"><Type><v8:Type>xs:string</v8:Type></Type></Column></Columns></Attribute>
  <Attribute name="Список" id="3"><Type><v8:Type>cfg:DynamicList</v8:Type></Type>
    <Settings xsi:type="DynamicList"><ManualQuery>true</ManualQuery><MainTable>Catalog.Ящики</MainTable>
      <QueryText>ВЫБРАТЬ
1</QueryText></Settings></Attribute>
  <Attribute name="Метки" id="4"><Type><v8:Type>v8:ValueListType</v8:Type></Type>
    <Settings xsi:type="v8:TypeDescription"><v8:Type>xs:string</v8:Type></Settings></Attribute>
  <ConditionalAppearance><item/></ConditionalAppearance>
</Attributes>
<Commands><Command name="Взвесить" id="1"><Action>Взвесить</Action>
  <ModifiesSavedData>true</ModifiesSavedData></Command></Commands>
<Parameters><Parameter name="Ключ"><Type><v8:Type>cfg:CatalogRef.Ящики</v8:Type></Type>
  <KeyParameter>true</KeyParameter></Parameter></Parameters>""")

both = pytest.mark.parametrize("text", [EDT, DESIGNER], ids=["edt", "designer"])


def test_the_formats_give_one_model():
    assert read_form(EDT) == read_form(DESIGNER)


@both
def test_items_form_a_tree_with_their_companions(text):
    assert [(item.kind, item.name, item.id) for item in read_form(text).walk()] == [
        ("AutoCommandBar", "Панель", -1),
        ("Button", "Взвесить", 6),
        ("UsualGroup", "Шапка", 1),
        ("InputField", "Вес", 2),
        ("ContextMenu", "ВесМеню", 3),
        ("ExtendedTooltip", "ВесПодсказка", 4),
        ("PictureDecoration", "Значок", 5),
    ]


@both
def test_an_item_states_only_what_differs_from_a_new_one(text):
    items = {item.name: item for item in read_form(text).walk()}
    assert items["Шапка"].properties == {"group": "Horizontal"}
    assert items["Шапка"].title == {"ru": "Главное"}
    assert items["Вес"].properties == {"visible": False, "width": 12}
    assert items["Вес"].data_path == "Объект.Вес"
    assert items["Взвесить"].command == "Form.Command.Взвесить"
    assert items["Значок"].properties == {}


@both
def test_handlers_come_from_every_place(text):
    form = read_form(text)
    assert form.handlers == (Handler("BeforeWrite", "ПередЗаписью"), Handler("OnOpen", "ПриОткрытии"))
    assert [handler.event for item in form.walk() for handler in item.handlers] == ["Clearing", "OnChange"]
    assert form.commands[0].handlers == (Handler("Action", "Взвесить"),)


@both
def test_attributes_and_parameters(text):
    form = read_form(text)
    main, table, dynamic, values = form.attributes
    assert (main.main, main.saved_data, main.types) == (True, True, ("CatalogObject.Ящики",))
    assert [(column.table, column.name) for column in main.columns] == [("Объект.Состав", "Остаток")]
    assert [(column.table, column.types) for column in table.columns] == [("", ("String",))]
    assert table.functional_options == ("FunctionalOption.Весы",)
    assert (dynamic.dynamic_list.main_table, dynamic.dynamic_list.query.text) == ("Catalog.Ящики", "ВЫБРАТЬ\n1")
    assert values.item_types == ("String",)
    assert [(parameter.name, parameter.key) for parameter in form.parameters] == [("Ключ", True)]


@both
@pytest.mark.parametrize("padding", [0, 70_000])
def test_everything_knows_its_line(text, padding):
    text = text.replace("\n", "\n" * (padding + 1), 1)
    lines, form = ["", *text.split("\n")], read_form(text)
    for named in (*form.walk(), *form.attributes, *form.commands, *form.parameters):
        assert named.name in lines[named.line]
    assert "ПриОткрытии" in lines[form.handlers[1].line]
    assert lines[form.attributes[2].dynamic_list.query.line].endswith("ВЫБРАТЬ")


def test_an_extension_intercepts_events_and_commands():
    from_edt = read_form(
        edt("""
        <handlers xsi:type="form:EventHandlerExtension"><event>OnOpen</event><name>До</name></handlers>
        <handlers xsi:type="form:EventHandlerExtension"><event>OnOpen</event><name>После</name>
          <callType>After</callType></handlers>
        <formCommands><name>К</name><id>1</id><action xsi:type="form:FormCommandHandlerExtensionContainer">
          <handlers><name>Вместо</name><callType>Override</callType></handlers></action></formCommands>""")
    )
    from_designer = read_form(
        designer("""
        <Events><Event name="OnOpen" callType="Before">До</Event><Event name="OnOpen" callType="After">После</Event>
        </Events>
        <Commands><Command name="К" id="1"><Action callType="Override">Вместо</Action></Command></Commands>
        <BaseForm><ChildItems><InputField name="Снимок" id="1"/></ChildItems></BaseForm>""")
    )
    assert from_edt == from_designer
    assert from_edt.handlers == (Handler("OnOpen", "После", "After"), Handler("OnOpen", "До", "Before"))
    assert from_edt.commands[0].handlers == (Handler("Action", "Вместо", "Override"),)
    assert from_edt.items == ()


def test_an_unnamed_command_bar_takes_the_name_that_edt_gives_it():
    assert read_form(designer('<AutoCommandBar name="" id="-1"/>')).items[0].name == "FormCommandBar"


def test_a_kind_from_a_newer_platform_is_kept():
    (item,) = read_form(designer('<ChildItems><HologramField name="Новинка" id="x"/></ChildItems>')).items
    assert (item.kind, family_of(item.kind), item.id) == ("HologramField", "Field", 0)


@pytest.mark.parametrize(("text", "said"), [("<Form><Events></Form>", "line 1"), ("<Rights/>", "<Rights>, not <Form>")])
def test_what_is_no_form_is_refused(text, said):
    with pytest.raises(XmlError, match=said):
        read_form(text)
