<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:dcscor="http://v8.1c.ru/8.1/data-composition-system/core" xmlns:dcssch="http://v8.1c.ru/8.1/data-composition-system/schema" xmlns:dcsset="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.16">
	<WindowOpeningMode>LockOwnerWindow</WindowOpeningMode>
	<UseForFoldersAndItems>Items</UseForFoldersAndItems>
	<AutoCommandBar name="ФормаКоманднаяПанель" id="-1"/>
	<Events>
		<Event name="OnCreateAtServer" callType="After">Дост_ПриСозданииНаСервереПосле</Event>
	</Events>
	<ChildItems>
		<UsualGroup name="ГруппаШапка" id="1">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Шапка</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Header</v8:content>
				</v8:item>
			</Title>
			<Behavior>Usual</Behavior>
			<Representation>None</Representation>
			<ShowTitle>false</ShowTitle>
			<ExtendedTooltip name="ГруппаШапкаРасширеннаяПодсказка" id="2"/>
			<ChildItems>
				<InputField name="Наименование" id="3">
					<DataPath>Объект.Description</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="НаименованиеКонтекстноеМеню" id="4"/>
					<ExtendedTooltip name="НаименованиеРасширеннаяПодсказка" id="5"/>
				</InputField>
				<InputField name="Код" id="6">
					<DataPath>Объект.Code</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="КодКонтекстноеМеню" id="7"/>
					<ExtendedTooltip name="КодРасширеннаяПодсказка" id="8"/>
				</InputField>
			</ChildItems>
		</UsualGroup>
		<InputField name="Родитель" id="9">
			<DataPath>Объект.Parent</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="РодительКонтекстноеМеню" id="10"/>
			<ExtendedTooltip name="РодительРасширеннаяПодсказка" id="11"/>
		</InputField>
		<InputField name="Артикул" id="12">
			<DataPath>Объект.Артикул</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="АртикулКонтекстноеМеню" id="13"/>
			<ExtendedTooltip name="АртикулРасширеннаяПодсказка" id="14"/>
		</InputField>
		<InputField name="Вид" id="15">
			<DataPath>Объект.Вид</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ВидКонтекстноеМеню" id="16"/>
			<ExtendedTooltip name="ВидРасширеннаяПодсказка" id="17"/>
		</InputField>
		<InputField name="Поставщик" id="18">
			<DataPath>Объект.Поставщик</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ПоставщикКонтекстноеМеню" id="19"/>
			<ExtendedTooltip name="ПоставщикРасширеннаяПодсказка" id="20"/>
		</InputField>
		<InputField name="Дост_Вес" id="48">
			<DataPath>Объект.Дост_Вес</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="Дост_ВесКонтекстноеМеню" id="49"/>
			<ExtendedTooltip name="Дост_ВесРасширеннаяПодсказка" id="50"/>
			<Events>
				<Event name="OnChange" callType="After">Дост_ВесПриИзмененииПосле</Event>
			</Events>
		</InputField>
		<InputField name="Дост_Зона" id="51">
			<DataPath>Объект.Дост_Зона</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="Дост_ЗонаКонтекстноеМеню" id="52"/>
			<ExtendedTooltip name="Дост_ЗонаРасширеннаяПодсказка" id="53"/>
		</InputField>
		<LabelField name="Остаток" id="21">
			<DataPath>Остаток</DataPath>
			<ContextMenu name="ОстатокКонтекстноеМеню" id="22"/>
			<ExtendedTooltip name="ОстатокРасширеннаяПодсказка" id="23"/>
		</LabelField>
		<InputField name="Описание" id="24">
			<DataPath>Объект.Описание</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<MultiLine>true</MultiLine>
			<ContextMenu name="ОписаниеКонтекстноеМеню" id="25"/>
			<ExtendedTooltip name="ОписаниеРасширеннаяПодсказка" id="26"/>
		</InputField>
		<Table name="Штрихкоды" id="27">
			<Representation>List</Representation>
			<AutoInsertNewRow>true</AutoInsertNewRow>
			<EnableStartDrag>true</EnableStartDrag>
			<EnableDrag>true</EnableDrag>
			<DataPath>Объект.Штрихкоды</DataPath>
			<RowFilter xsi:nil="true"/>
			<ContextMenu name="ШтрихкодыКонтекстноеМеню" id="28"/>
			<AutoCommandBar name="ШтрихкодыКоманднаяПанель" id="29">
				<ChildItems>
					<Button name="ШтрихкодыДобавитьШтрихкод" id="46">
						<Type>CommandBarButton</Type>
						<CommandName>Form.Command.ДобавитьШтрихкод</CommandName>
						<ExtendedTooltip name="ШтрихкодыДобавитьШтрихкодРасширеннаяПодсказка" id="47"/>
					</Button>
				</ChildItems>
			</AutoCommandBar>
			<ExtendedTooltip name="ШтрихкодыРасширеннаяПодсказка" id="30"/>
			<SearchStringAddition name="ШтрихкодыСтрокаПоиска" id="31">
				<AdditionSource>
					<Item>Штрихкоды</Item>
					<Type>SearchStringRepresentation</Type>
				</AdditionSource>
				<ContextMenu name="ШтрихкодыСтрокаПоискаКонтекстноеМеню" id="32"/>
				<ExtendedTooltip name="ШтрихкодыСтрокаПоискаРасширеннаяПодсказка" id="33"/>
			</SearchStringAddition>
			<ViewStatusAddition name="ШтрихкодыСостояниеПросмотра" id="34">
				<AdditionSource>
					<Item>Штрихкоды</Item>
					<Type>ViewStatusRepresentation</Type>
				</AdditionSource>
				<ContextMenu name="ШтрихкодыСостояниеПросмотраКонтекстноеМеню" id="35"/>
				<ExtendedTooltip name="ШтрихкодыСостояниеПросмотраРасширеннаяПодсказка" id="36"/>
			</ViewStatusAddition>
			<SearchControlAddition name="ШтрихкодыУправлениеПоиском" id="37">
				<AdditionSource>
					<Item>Штрихкоды</Item>
					<Type>SearchControl</Type>
				</AdditionSource>
				<ContextMenu name="ШтрихкодыУправлениеПоискомКонтекстноеМеню" id="38"/>
				<ExtendedTooltip name="ШтрихкодыУправлениеПоискомРасширеннаяПодсказка" id="39"/>
			</SearchControlAddition>
			<ChildItems>
				<InputField name="ШтрихкодыШтрихкод" id="40">
					<DataPath>Объект.Штрихкоды.Штрихкод</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="ШтрихкодыШтрихкодКонтекстноеМеню" id="41"/>
					<ExtendedTooltip name="ШтрихкодыШтрихкодРасширеннаяПодсказка" id="42"/>
				</InputField>
				<CheckBoxField name="ШтрихкодыОсновной" id="43">
					<DataPath>Объект.Штрихкоды.Основной</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<CheckBoxType>Auto</CheckBoxType>
					<ContextMenu name="ШтрихкодыОсновнойКонтекстноеМеню" id="44"/>
					<ExtendedTooltip name="ШтрихкодыОсновнойРасширеннаяПодсказка" id="45"/>
				</CheckBoxField>
			</ChildItems>
		</Table>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1">
			<Type>
				<v8:Type>cfg:CatalogObject.Товары</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
			<SavedData>true</SavedData>
		</Attribute>
		<Attribute name="Остаток" id="2">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Остаток</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>In stock</v8:content>
				</v8:item>
			</Title>
			<Type>
				<v8:Type>xs:decimal</v8:Type>
				<v8:NumberQualifiers>
					<v8:Digits>15</v8:Digits>
					<v8:FractionDigits>3</v8:FractionDigits>
					<v8:AllowedSign>Any</v8:AllowedSign>
				</v8:NumberQualifiers>
			</Type>
		</Attribute>
	</Attributes>
	<Commands>
		<Command name="ДобавитьШтрихкод" id="1">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Добавить штрихкод</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Add a barcode</v8:content>
				</v8:item>
			</Title>
			<Action>ДобавитьШтрихкод</Action>
			<CurrentRowUse>DontUse</CurrentRowUse>
		</Command>
	</Commands>
	<BaseForm version="2.16">
		<WindowOpeningMode>LockOwnerWindow</WindowOpeningMode>
		<UseForFoldersAndItems>Items</UseForFoldersAndItems>
		<AutoCommandBar name="ФормаКоманднаяПанель" id="-1"/>
		<ChildItems>
			<UsualGroup name="ГруппаШапка" id="1">
				<Title>
					<v8:item>
						<v8:lang>ru</v8:lang>
						<v8:content>Шапка</v8:content>
					</v8:item>
					<v8:item>
						<v8:lang>en</v8:lang>
						<v8:content>Header</v8:content>
					</v8:item>
				</Title>
				<Behavior>Usual</Behavior>
				<Representation>None</Representation>
				<ShowTitle>false</ShowTitle>
				<ExtendedTooltip name="ГруппаШапкаРасширеннаяПодсказка" id="2"/>
				<ChildItems>
					<InputField name="Наименование" id="3">
						<DataPath>Объект.Description</DataPath>
						<EditMode>EnterOnInput</EditMode>
						<ContextMenu name="НаименованиеКонтекстноеМеню" id="4"/>
						<ExtendedTooltip name="НаименованиеРасширеннаяПодсказка" id="5"/>
					</InputField>
					<InputField name="Код" id="6">
						<DataPath>Объект.Code</DataPath>
						<EditMode>EnterOnInput</EditMode>
						<ContextMenu name="КодКонтекстноеМеню" id="7"/>
						<ExtendedTooltip name="КодРасширеннаяПодсказка" id="8"/>
					</InputField>
				</ChildItems>
			</UsualGroup>
			<InputField name="Родитель" id="9">
				<DataPath>Объект.Parent</DataPath>
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="РодительКонтекстноеМеню" id="10"/>
				<ExtendedTooltip name="РодительРасширеннаяПодсказка" id="11"/>
			</InputField>
			<InputField name="Артикул" id="12">
				<DataPath>Объект.Артикул</DataPath>
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="АртикулКонтекстноеМеню" id="13"/>
				<ExtendedTooltip name="АртикулРасширеннаяПодсказка" id="14"/>
			</InputField>
			<InputField name="Вид" id="15">
				<DataPath>Объект.Вид</DataPath>
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="ВидКонтекстноеМеню" id="16"/>
				<ExtendedTooltip name="ВидРасширеннаяПодсказка" id="17"/>
			</InputField>
			<InputField name="Поставщик" id="18">
				<DataPath>Объект.Поставщик</DataPath>
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="ПоставщикКонтекстноеМеню" id="19"/>
				<ExtendedTooltip name="ПоставщикРасширеннаяПодсказка" id="20"/>
			</InputField>
			<LabelField name="Остаток" id="21">
				<DataPath>Остаток</DataPath>
				<ContextMenu name="ОстатокКонтекстноеМеню" id="22"/>
				<ExtendedTooltip name="ОстатокРасширеннаяПодсказка" id="23"/>
			</LabelField>
			<InputField name="Описание" id="24">
				<DataPath>Объект.Описание</DataPath>
				<EditMode>EnterOnInput</EditMode>
				<MultiLine>true</MultiLine>
				<ContextMenu name="ОписаниеКонтекстноеМеню" id="25"/>
				<ExtendedTooltip name="ОписаниеРасширеннаяПодсказка" id="26"/>
			</InputField>
			<Table name="Штрихкоды" id="27">
				<Representation>List</Representation>
				<AutoInsertNewRow>true</AutoInsertNewRow>
				<EnableStartDrag>true</EnableStartDrag>
				<EnableDrag>true</EnableDrag>
				<DataPath>Объект.Штрихкоды</DataPath>
				<RowFilter xsi:nil="true"/>
				<ContextMenu name="ШтрихкодыКонтекстноеМеню" id="28"/>
				<AutoCommandBar name="ШтрихкодыКоманднаяПанель" id="29">
					<ChildItems>
						<Button name="ШтрихкодыДобавитьШтрихкод" id="46">
							<Type>CommandBarButton</Type>
							<CommandName>Form.Command.ДобавитьШтрихкод</CommandName>
							<ExtendedTooltip name="ШтрихкодыДобавитьШтрихкодРасширеннаяПодсказка" id="47"/>
						</Button>
					</ChildItems>
				</AutoCommandBar>
				<ExtendedTooltip name="ШтрихкодыРасширеннаяПодсказка" id="30"/>
				<SearchStringAddition name="ШтрихкодыСтрокаПоиска" id="31">
					<AdditionSource>
						<Item>Штрихкоды</Item>
						<Type>SearchStringRepresentation</Type>
					</AdditionSource>
					<ContextMenu name="ШтрихкодыСтрокаПоискаКонтекстноеМеню" id="32"/>
					<ExtendedTooltip name="ШтрихкодыСтрокаПоискаРасширеннаяПодсказка" id="33"/>
				</SearchStringAddition>
				<ViewStatusAddition name="ШтрихкодыСостояниеПросмотра" id="34">
					<AdditionSource>
						<Item>Штрихкоды</Item>
						<Type>ViewStatusRepresentation</Type>
					</AdditionSource>
					<ContextMenu name="ШтрихкодыСостояниеПросмотраКонтекстноеМеню" id="35"/>
					<ExtendedTooltip name="ШтрихкодыСостояниеПросмотраРасширеннаяПодсказка" id="36"/>
				</ViewStatusAddition>
				<SearchControlAddition name="ШтрихкодыУправлениеПоиском" id="37">
					<AdditionSource>
						<Item>Штрихкоды</Item>
						<Type>SearchControl</Type>
					</AdditionSource>
					<ContextMenu name="ШтрихкодыУправлениеПоискомКонтекстноеМеню" id="38"/>
					<ExtendedTooltip name="ШтрихкодыУправлениеПоискомРасширеннаяПодсказка" id="39"/>
				</SearchControlAddition>
				<ChildItems>
					<InputField name="ШтрихкодыШтрихкод" id="40">
						<DataPath>Объект.Штрихкоды.Штрихкод</DataPath>
						<EditMode>EnterOnInput</EditMode>
						<ContextMenu name="ШтрихкодыШтрихкодКонтекстноеМеню" id="41"/>
						<ExtendedTooltip name="ШтрихкодыШтрихкодРасширеннаяПодсказка" id="42"/>
					</InputField>
					<CheckBoxField name="ШтрихкодыОсновной" id="43">
						<DataPath>Объект.Штрихкоды.Основной</DataPath>
						<EditMode>EnterOnInput</EditMode>
						<CheckBoxType>Auto</CheckBoxType>
						<ContextMenu name="ШтрихкодыОсновнойКонтекстноеМеню" id="44"/>
						<ExtendedTooltip name="ШтрихкодыОсновнойРасширеннаяПодсказка" id="45"/>
					</CheckBoxField>
				</ChildItems>
			</Table>
		</ChildItems>
		<Attributes>
			<Attribute name="Объект" id="1">
				<Type>
					<v8:Type>cfg:CatalogObject.Товары</v8:Type>
				</Type>
				<MainAttribute>true</MainAttribute>
				<SavedData>true</SavedData>
			</Attribute>
			<Attribute name="Остаток" id="2">
				<Title>
					<v8:item>
						<v8:lang>ru</v8:lang>
						<v8:content>Остаток</v8:content>
					</v8:item>
					<v8:item>
						<v8:lang>en</v8:lang>
						<v8:content>In stock</v8:content>
					</v8:item>
				</Title>
				<Type>
					<v8:Type>xs:decimal</v8:Type>
					<v8:NumberQualifiers>
						<v8:Digits>15</v8:Digits>
						<v8:FractionDigits>3</v8:FractionDigits>
						<v8:AllowedSign>Any</v8:AllowedSign>
					</v8:NumberQualifiers>
				</Type>
			</Attribute>
		</Attributes>
		<Commands>
			<Command name="ДобавитьШтрихкод" id="1">
				<Title>
					<v8:item>
						<v8:lang>ru</v8:lang>
						<v8:content>Добавить штрихкод</v8:content>
					</v8:item>
					<v8:item>
						<v8:lang>en</v8:lang>
						<v8:content>Add a barcode</v8:content>
					</v8:item>
				</Title>
				<Action>ДобавитьШтрихкод</Action>
				<CurrentRowUse>DontUse</CurrentRowUse>
			</Command>
		</Commands>
	</BaseForm>
</Form>