<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.16">
	<Catalog uuid="b59564f9-d96b-48ce-a6b2-22e37637c6c4">
		<InternalInfo>
			<xr:GeneratedType name="CatalogObject.Контрагенты" category="Object">
				<xr:TypeId>3debeac8-cf4b-4eba-bc8f-a83b07f0127d</xr:TypeId>
				<xr:ValueId>eddd0b5e-1a4a-4d30-964d-e0e8472abaf4</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogRef.Контрагенты" category="Ref">
				<xr:TypeId>956ed428-37d0-4283-af4e-c14a412503d3</xr:TypeId>
				<xr:ValueId>e72e684f-591a-4f6f-ac01-6156f073bec6</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogSelection.Контрагенты" category="Selection">
				<xr:TypeId>a1b28f77-8b39-486d-a24a-4f644484053a</xr:TypeId>
				<xr:ValueId>64b4e681-a748-4d2d-a536-a5f1a260b613</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogList.Контрагенты" category="List">
				<xr:TypeId>6fa0b1ce-b34f-4b2e-b682-c9b6da888078</xr:TypeId>
				<xr:ValueId>d129560d-9e47-412f-afe5-40d07ad9beb2</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="CatalogManager.Контрагенты" category="Manager">
				<xr:TypeId>db374823-0dc6-4f5c-a018-f9440cba9e88</xr:TypeId>
				<xr:ValueId>13a0297f-5223-42aa-8b1e-c3e798ad28af</xr:ValueId>
			</xr:GeneratedType>
		</InternalInfo>
		<Properties>
			<ObjectBelonging>Adopted</ObjectBelonging>
			<Name>Контрагенты</Name>
			<Comment/>
		</Properties>
		<ChildObjects/>
	</Catalog>
</MetaDataObject>