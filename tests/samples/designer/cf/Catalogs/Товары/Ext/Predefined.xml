<?xml version="1.0" encoding="UTF-8"?>
<PredefinedData xmlns="http://v8.1c.ru/8.3/xcf/predef" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CatalogPredefinedItems" version="2.16">
	<Item id="90914bca-f387-4ff3-a8d4-74dd0c7b76a6">
		<Name>Услуги</Name>
		<Code>000000001</Code>
		<Description>Услуги</Description>
		<IsFolder>true</IsFolder>
		<ChildItems>
			<Item id="0a02c352-662f-47aa-b684-9a67c9337987">
				<Name>Упаковка</Name>
				<Code>000000002</Code>
				<Description>Упаковка заказа</Description>
				<IsFolder>false</IsFolder>
			</Item>
		</ChildItems>
	</Item>
	<Item id="b7bf024a-7c8f-4f2d-8719-4b42629d6186">
		<Name>Поддон</Name>
		<Code>000000003</Code>
		<Description>Поддон деревянный</Description>
		<IsFolder>false</IsFolder>
	</Item>
</PredefinedData>