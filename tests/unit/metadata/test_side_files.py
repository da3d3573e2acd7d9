"""Predefined items and exchange content: inside the descriptor in EDT, in files of their own in Designer."""

import pytest

from indexer.metadata.bodies.exchange import read_exchange_content
from indexer.metadata.bodies.predefined import read_predefined
from indexer.metadata.xml import XmlError
from tests.unit.metadata.descriptors import DESIGNER_NAMESPACES, edt, read


@pytest.mark.parametrize(
    ("kind", "in_edt", "in_designer", "expected"),
    [
        (
            "Catalog",
            '<code xsi:type="core:StringValue"><value>007</value></code><isFolder>true</isFolder>'
            '<content id="2"><name>Б</name><description>true</description></content>',
            '<Code>007  </Code><Description/><IsFolder>true</IsFolder><ChildItems><Item id="2"><Name>Б</Name><Code/>'
            "<Description>true</Description><IsFolder>false</IsFolder></Item></ChildItems>",
            {"code": "007", "isFolder": True, "children": [{"id": "2", "name": "Б", "description": "true"}]},
        ),
        (
            "Catalog",
            '<code xsi:type="core:NumberValue"><value>7</value></code>',
            '<Code xsi:type="xs:decimal">7</Code>',
            {"code": 7},
        ),
        (
            "ChartOfCharacteristicTypes",
            "<type><types>Boolean</types></type>",
            "<Type><v8:Type>xs:boolean</v8:Type></Type>",
            {"type": ["Boolean"]},
        ),
        (
            "ChartOfAccounts",
            "<accountingFlags>Вес</accountingFlags><extDimensionTypes><characteristicType>Склады</characteristicType>"
            "<extDimensionAccountingFlags>Сумма</extDimensionAccountingFlags></extDimensionTypes>",
            '<AccountType>Active</AccountType><AccountingFlags><Flag ref="Вес">true</Flag><Flag ref="Цена">false</Flag>'
            '</AccountingFlags><ExtDimensionTypes><ExtDimensionType name="Склады"><Turnover>false</Turnover>'
            '<AccountingFlags><Flag ref="Сумма">true</Flag></AccountingFlags></ExtDimensionType></ExtDimensionTypes>',
            {
                "accountingFlags": ["Вес"],
                "extDimensionTypes": [{"characteristicType": "Склады", "extDimensionAccountingFlags": ["Сумма"]}],
            },
        ),
        (
            "ChartOfCalculationTypes",
            "<base>Оклад</base><base>Премия</base>",
            "<Base><CalculationType>Оклад</CalculationType><CalculationType>Премия</CalculationType></Base><Leading/>",
            {"base": ["Оклад", "Премия"]},
        ),
    ],
)
def test_predefined_items(kind, in_edt, in_designer, expected):
    descriptor = edt(kind, f'<predefined><items id="1"><name>А</name>{in_edt}</items></predefined>')
    side_file = (
        f'<PredefinedData {DESIGNER_NAMESPACES}><Item id="1"><Name>А</Name>{in_designer}</Item></PredefinedData>'
    )
    assert read(descriptor).properties["predefined"] == [{"id": "1", "name": "А", **expected}]
    assert read_predefined(side_file) == [{"id": "1", "name": "А", **expected}]


def test_exchange_content():
    descriptor = edt(
        "ExchangePlan",
        "<content><mdObject>Catalog.Ящики</mdObject><autoRecord>Allow</autoRecord></content>"
        "<content><mdObject>Constant.Вес</mdObject></content>",
    )
    side_file = (
        f"<ExchangePlanContent {DESIGNER_NAMESPACES}>"
        "<Item><Metadata>Catalog.Ящики</Metadata><AutoRecord>Allow</AutoRecord></Item>"
        "<Item><Metadata>Constant.Вес</Metadata><AutoRecord>Deny</AutoRecord></Item></ExchangePlanContent>"
    )
    expected = [
        {"mdObject": "Catalog.Ящики", "autoRecord": "Allow"},
        {"mdObject": "Constant.Вес", "autoRecord": "Deny"},
    ]
    assert read(descriptor).properties["content"] == expected
    assert read_exchange_content(side_file) == expected


@pytest.mark.parametrize("reader", [read_predefined, read_exchange_content])
@pytest.mark.parametrize(
    "text",
    ["<a><Item></a>", "<a>" + "<Item><ChildItems>" * 500 + "</ChildItems></Item>" * 500 + "</a>"],
    ids=["torn", "deep"],
)
def test_a_broken_side_file_raises_the_one_error_of_xml(reader, text):
    with pytest.raises(XmlError, match="line 1, column"):
        reader(text)
