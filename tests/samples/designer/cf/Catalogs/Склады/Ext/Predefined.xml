<?xml version="1.0" encoding="UTF-8"?>
<PredefinedData xmlns="http://v8.1c.ru/8.3/xcf/predef" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CatalogPredefinedItems" version="2.16">
	<Item id="f7ccc38b-08f6-44cc-a5bc-9b7ef15739aa">
		<Name>ОсновнойСклад</Name>
		<Code>000000001</Code>
		<Description>Основной склад</Description>
		<IsFolder>false</IsFolder>
	</Item>
</PredefinedData>