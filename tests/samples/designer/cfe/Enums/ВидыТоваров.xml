<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.16">
	<Enum uuid="70dd910b-7c81-425d-8830-ecf8fbbb9cc3">
		<InternalInfo>
			<xr:GeneratedType name="EnumRef.ВидыТоваров" category="Ref">
				<xr:TypeId>f615c52c-6aab-48ff-806d-7dba1e6a90a1</xr:TypeId>
				<xr:ValueId>48f077fd-5f79-4e59-a3d1-2e4012ba6595</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="EnumManager.ВидыТоваров" category="Manager">
				<xr:TypeId>a359bc6d-41b9-4622-8c0a-4aca7a250df4</xr:TypeId>
				<xr:ValueId>3906b947-6789-459c-ac0f-182b3b8cceb2</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="EnumList.ВидыТоваров" category="List">
				<xr:TypeId>374da717-7a19-4b9b-a06f-0653763da7fb</xr:TypeId>
				<xr:ValueId>81bd102f-7cab-4e34-835a-0cf7713982ec</xr:ValueId>
			</xr:GeneratedType>
		</InternalInfo>
		<Properties>
			<ObjectBelonging>Adopted</ObjectBelonging>
			<Name>ВидыТоваров</Name>
			<Comment/>
			<ExtendedConfigurationObject>0ff02048-ba92-4d0d-a5a2-004162e52764</ExtendedConfigurationObject>
		</Properties>
		<ChildObjects>
			<EnumValue uuid="e028587c-08ca-4c50-8ff4-9826957d4365">
				<InternalInfo/>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Услуга</Name>
					<Comment/>
					<ExtendedConfigurationObject>9c5e1656-1e16-4eb5-b6a6-ccb0902b152d</ExtendedConfigurationObject>
				</Properties>
			</EnumValue>
		</ChildObjects>
	</Enum>
</MetaDataObject>