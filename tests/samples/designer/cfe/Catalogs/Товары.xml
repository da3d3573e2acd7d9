<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.16">
	<Catalog uuid="6bc66b92-754a-499c-bd8b-901b08c02022">
		<InternalInfo>
			<xr:GeneratedType name="CatalogObject.Товары" category="Object">
				<xr:TypeId>76c741f2-9cf0-4039-b760-e0b8e627a1eb</xr:TypeId>
				<xr:ValueId>bfc177d1-1af3-4a43-b36a-bdd2a3552d01</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogRef.Товары" category="Ref">
				<xr:TypeId>60935987-1e40-4550-bcfe-2f17c258796d</xr:TypeId>
				<xr:ValueId>09d30bf0-a3b9-437c-b80d-9c7c940eb709</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogSelection.Товары" category="Selection">
				<xr:TypeId>4f519922-d6bb-42b5-b6ba-b4b45ff7bf72</xr:TypeId>
				<xr:ValueId>177fe339-7b41-4138-bade-f1a95102df20</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogList.Товары" category="List">
				<xr:TypeId>f0353566-519d-4dbb-8818-c5231bb52fcc</xr:TypeId>
				<xr:ValueId>97f20976-34fc-49eb-b676-b6d693d8b60a</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogManager.Товары" category="Manager">
				<xr:TypeId>66298d9b-a2a4-4a1e-b5a5-e76e5df54174</xr:TypeId>
				<xr:ValueId>44bc728b-8fb6-44a4-836c-2f0bc10ab563</xr:ValueId>
			</xr:GeneratedType>
		</InternalInfo>
		<Properties>
			<ObjectBelonging>Adopted</ObjectBelonging>
			<Name>Товары</Name>
			<Comment/>
			<ExtendedConfigurationObject>ce3ebc14-ee4f-4094-a98c-e4b28c7b8059</ExtendedConfigurationObject>
			<Hierarchical>true</Hierarchical>
		</Properties>
		<ChildObjects>
			<Attribute uuid="07407d5e-a135-4b32-860f-73da663b9d12">
				<InternalInfo/>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Артикул</Name>
					<Comment/>
					<ExtendedConfigurationObject>93dd898f-bae3-4b0b-87ab-11abdaed29a6</ExtendedConfigurationObject>
					<Type>
						<v8:Type>xs:string</v8:Type>
						<v8:StringQualifiers>
							<v8:Length>25</v8:Length>
							<v8:AllowedLength>Variable</v8:AllowedLength>
						</v8:StringQualifiers>
					</Type>
				</Properties>
			</Attribute>
			<Attribute uuid="7aa88664-804c-4c10-89a9-44240688a467">
				<InternalInfo/>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Вид</Name>
					<Comment/>
					<ExtendedConfigurationObject>1e74bac2-3d7f-4295-9537-a0008bc7b853</ExtendedConfigurationObject>
					<Type>
						<v8:Type>cfg:EnumRef.ВидыТоваров</v8:Type>
					</Type>
				</Properties>
			</Attribute>
			<Attribute uuid="f1223c5c-cbeb-4373-933f-cc8cd1bca857">
				<InternalInfo/>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Поставщик</Name>
					<Comment/>
					<ExtendedConfigurationObject>0e384b3f-19a9-41e4-8fa2-4402821d7016</ExtendedConfigurationObject>
					<Type>
						<v8:Type>cfg:CatalogRef.Контрагенты</v8:Type>
					</Type>
				</Properties>
			</Attribute>
			<Attribute uuid="967cebf5-c96f-46ce-8246-995ddcc9afc4">
				<InternalInfo/>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Описание</Name>
					<Comment/>
					<ExtendedConfigurationObject>996708fb-6c71-43c7-ba5a-47cea9c42116</ExtendedConfigurationObject>
					<Type>
						<v8:Type>xs:string</v8:Type>
						<v8:StringQualifiers>
							<v8:Length>0</v8:Length>
							<v8:AllowedLength>Variable</v8:AllowedLength>
						</v8:StringQualifiers>
					</Type>
				</Properties>
			</Attribute>
			<Attribute uuid="305220a0-722a-46fa-8f23-35a2b616caf9">
				<Properties>
					<Name>Дост_Вес</Name>
					<Synonym>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Вес, кг</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Weight, kg</v8:content>
						</v8:item>
					</Synonym>
					<Comment/>
					<Type>
						<v8:Type>xs:decimal</v8:Type>
						<v8:NumberQualifiers>
							<v8:Digits>10</v8:Digits>
							<v8:FractionDigits>3</v8:FractionDigits>
							<v8:AllowedSign>Nonnegative</v8:AllowedSign>
						</v8:NumberQualifiers>
					</Type>
					<PasswordMode>false</PasswordMode>
					<Format/>
					<EditFormat/>
					<ToolTip/>
					<MarkNegatives>false</MarkNegatives>
					<Mask/>
					<MultiLine>false</MultiLine>
					<ExtendedEdit>false</ExtendedEdit>
					<MinValue xsi:nil="true"/>
					<MaxValue xsi:nil="true"/>
					<FillFromFillingValue>false</FillFromFillingValue>
					<FillValue xsi:nil="true"/>
					<FillChecking>DontCheck</FillChecking>
					<ChoiceFoldersAndItems>Items</ChoiceFoldersAndItems>
					<ChoiceParameterLinks/>
					<ChoiceParameters/>
					<QuickChoice>Auto</QuickChoice>
					<CreateOnInput>Auto</CreateOnInput>
					<ChoiceForm/>
					<LinkByType/>
					<ChoiceHistoryOnInput>Auto</ChoiceHistoryOnInput>
					<Use>ForItem</Use>
					<Indexing>DontIndex</Indexing>
					<FullTextSearch>Use</FullTextSearch>
					<DataHistory>Use</DataHistory>
				</Properties>
			</Attribute>
			<Attribute uuid="efab15a7-c687-4b56-b2f9-fd60120f435d">
				<Properties>
					<Name>Дост_Зона</Name>
					<Synonym>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Зона доставки</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Delivery zone</v8:content>
						</v8:item>
					</Synonym>
					<Comment/>
					<Type>
						<v8:Type>cfg:CatalogRef.Дост_Зоны</v8:Type>
					</Type>
					<PasswordMode>false</PasswordMode>
					<Format/>
					<EditFormat/>
					<ToolTip/>
					<MarkNegatives>false</MarkNegatives>
					<Mask/>
					<MultiLine>false</MultiLine>
					<ExtendedEdit>false</ExtendedEdit>
					<MinValue xsi:nil="true"/>
					<MaxValue xsi:nil="true"/>
					<FillFromFillingValue>false</FillFromFillingValue>
					<FillValue xsi:nil="true"/>
					<FillChecking>DontCheck</FillChecking>
					<ChoiceFoldersAndItems>Items</ChoiceFoldersAndItems>
					<ChoiceParameterLinks/>
					<ChoiceParameters/>
					<QuickChoice>Auto</QuickChoice>
					<CreateOnInput>Auto</CreateOnInput>
					<ChoiceForm/>
					<LinkByType/>
					<ChoiceHistoryOnInput>Auto</ChoiceHistoryOnInput>
					<Use>ForItem</Use>
					<Indexing>DontIndex</Indexing>
					<FullTextSearch>Use</FullTextSearch>
					<DataHistory>Use</DataHistory>
				</Properties>
			</Attribute>
			<TabularSection uuid="5872e642-a47b-44fd-8c10-2303f3bd0f42">
				<InternalInfo>
					<xr:GeneratedType name="CatalogTabularSection.Товары.Штрихкоды" category="TabularSection">
						<xr:TypeId>3a39f590-e78c-4039-ba51-e6ebb27e51cd</xr:TypeId>
						<xr:ValueId>8f42b2a0-a3c5-4abf-8056-8a722bc35f83</xr:ValueId>
					</xr:GeneratedType>
					<xr:GeneratedType name="CatalogTabularSectionRow.Товары.Штрихкоды" category="TabularSectionRow">
						<xr:TypeId>c5bf984e-a0ac-44d4-97ae-fa9c344aa262</xr:TypeId>
						<xr:ValueId>2504fdb5-705a-4291-a00d-5a85319cd063</xr:ValueId>
					</xr:GeneratedType>
				</InternalInfo>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Штрихкоды</Name>
					<Comment/>
					<ExtendedConfigurationObject>b12d2ff5-1022-4b3e-bf20-8645b1f06833</ExtendedConfigurationObject>
				</Properties>
				<ChildObjects>
					<Attribute uuid="4c25e372-d23c-429d-b56b-8cf2346dddf6">
						<InternalInfo/>
						<Properties>
							<ObjectBelonging>Adopted</ObjectBelonging>
							<Name>Штрихкод</Name>
							<Comment/>
							<ExtendedConfigurationObject>ad9bb86c-2182-4a12-84bd-a4a5fa857d03</ExtendedConfigurationObject>
							<Type>
								<v8:Type>xs:string</v8:Type>
								<v8:StringQualifiers>
									<v8:Length>13</v8:Length>
									<v8:AllowedLength>Variable</v8:AllowedLength>
								</v8:StringQualifiers>
							</Type>
						</Properties>
					</Attribute>
					<Attribute uuid="0e080028-a4be-4d30-960b-f1fc6ef558f9">
						<InternalInfo/>
						<Properties>
							<ObjectBelonging>Adopted</ObjectBelonging>
							<Name>Основной</Name>
							<Comment/>
							<ExtendedConfigurationObject>277d39b5-d2b5-4d50-a0be-0acac244c2ae</ExtendedConfigurationObject>
							<Type>
								<v8:Type>xs:boolean</v8:Type>
							</Type>
						</Properties>
					</Attribute>
				</ChildObjects>
			</TabularSection>
			<Form>ФормаЭлемента</Form>
		</ChildObjects>
	</Catalog>
</MetaDataObject>