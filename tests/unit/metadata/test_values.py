"""Types and typed values have one spelling, whichever format wrote them."""

import pytest

from indexer.metadata.values import read_number, read_translations, read_type, read_value
from tests.unit.metadata.descriptors import designer_element, edt_element


@pytest.mark.parametrize(
    ("in_edt", "in_designer", "expected"),
    [
        ("", "", []),
        (
            "<types>String</types><stringQualifiers/>",
            "<v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length>"
            "<v8:AllowedLength>Variable</v8:AllowedLength></v8:StringQualifiers>",
            ["String"],
        ),
        (
            "<types>String</types><stringQualifiers><length>9</length><fixed>true</fixed></stringQualifiers>",
            "<v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>9</v8:Length>"
            "<v8:AllowedLength>Fixed</v8:AllowedLength></v8:StringQualifiers>",
            ["String(9,Fixed)"],
        ),
        (
            "<types>Number</types><numberQualifiers><precision>5</precision></numberQualifiers>",
            "<v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>5</v8:Digits><v8:FractionDigits>0"
            "</v8:FractionDigits><v8:AllowedSign>Any</v8:AllowedSign></v8:NumberQualifiers>",
            ["Number(5,0)"],
        ),
        (
            "<types>String</types><types>Number</types><stringQualifiers><length>3</length></stringQualifiers>"
            "<numberQualifiers><precision>7</precision><scale>2</scale><nonNegative>true</nonNegative></numberQualifiers>",
            "<v8:Type>xs:decimal</v8:Type><v8:Type>xs:string</v8:Type><v8:NumberQualifiers><v8:Digits>7</v8:Digits>"
            "<v8:FractionDigits>2</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers>"
            "<v8:StringQualifiers><v8:Length>3</v8:Length></v8:StringQualifiers>",
            ["Number(7,2,NonNegative)", "String(3)"],
        ),
        (
            "<types>Date</types><dateQualifiers/>",
            "<v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>DateTime</v8:DateFractions>"
            "</v8:DateQualifiers>",
            ["Date(DateTime)"],
        ),
        (
            "<types>Date</types><dateQualifiers><dateFractions>Time</dateFractions></dateQualifiers>",
            "<v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>Time</v8:DateFractions>"
            "</v8:DateQualifiers>",
            ["Date(Time)"],
        ),
        (
            "<types>ValueList</types><types>CatalogRef.Ящики</types><types>AnyRef</types><types>DefinedType.Вес</types>",
            "<v8:Type>cfg:CatalogRef.Ящики</v8:Type><v8:Type>v8:ValueListType</v8:Type>"
            "<v8:TypeSet>cfg:DefinedType.Вес</v8:TypeSet><v8:TypeSet>cfg:AnyIBRef</v8:TypeSet>",
            ["AnyRef", "CatalogRef.Ящики", "DefinedType.Вес", "ValueList"],
        ),
        ("<types>0a-1b</types>", "<v8:TypeId>0a-1b</v8:TypeId>", ["0a-1b"]),
    ],
)
def test_types(in_edt, in_designer, expected):
    assert read_type(edt_element(f"<type>{in_edt}</type>")) == expected
    assert read_type(designer_element(f"<Type>{in_designer}</Type>")) == expected


@pytest.mark.parametrize(
    ("edt_type", "in_edt", "designer_attributes", "in_designer", "expected"),
    [
        ("Undefined", "", 'xsi:nil="true"', "", None),
        ("String", "<value> да </value>", 'xsi:type="xs:string"', " да ", " да "),
        ("String", "", 'xsi:type="xs:string"', "", ""),
        ("Boolean", "", 'xsi:type="xs:boolean"', "false", False),
        ("Boolean", "<value>true</value>", 'xsi:type="xs:boolean"', "true", True),
        ("Number", "<value>2.50</value>", 'xsi:type="xs:decimal"', "2.5", 2.5),
        ("Number", "", 'xsi:type="xs:decimal"', "0", 0),
        ("Date", "", 'xsi:type="xs:dateTime"', "0001-01-01T00:00:00", {"date": "0001-01-01T00:00:00"}),
        (
            "Reference",
            "<value>Enum.Т.EmptyRef</value>",
            'xsi:type="xr:DesignTimeRef"',
            "Enum.Т.EmptyRef",
            {"ref": "Enum.Т.EmptyRef"},
        ),
        (
            "IrresolvableReference",
            "<refTypeId>0a</refTypeId><instanceId>1b</instanceId>",
            'xsi:type="xr:DesignTimeRef"',
            "0a.1b",
            {"ref": "0a.1b"},
        ),
        (
            "FixedArray",
            '<values xsi:type="core:NumberValue"><value>1</value></values><values xsi:type="core:BooleanValue"/>',
            'xsi:type="v8:FixedArray"',
            '<v8:Value xsi:type="xs:decimal">1</v8:Value><v8:Value xsi:type="xs:boolean">false</v8:Value>',
            [1, False],
        ),
        (
            "Color",
            '<value xsi:type="core:ColorDef"><green>70</green><blue>255</blue></value>',
            'xsi:type="v8ui:Color"',
            "#0046FF",
            {"color": "#0046FF"},
        ),
        (
            "Color",
            '<value xsi:type="core:ColorRef"><color>Web.Gray</color></value>',
            'xsi:type="v8ui:Color"',
            "web:Gray",
            {"color": "Web.Gray"},
        ),
        (
            "Font",
            '<value xsi:type="core:FontDef"><faceName>Arial</faceName><height>9.0</height><bold>true</bold></value>',
            'xsi:type="v8ui:Font" faceName="Arial" height="9" bold="true" italic="false" scale="100"',
            "",
            {"font": {"faceName": "Arial", "height": 9, "bold": True}},
        ),
        (
            "Font",
            '<value xsi:type="core:FontRef"><font>Style.Крупный</font><bold>false</bold></value>',
            'xsi:type="v8ui:Font" ref="style:Крупный" bold="false"',
            "",
            {"font": {"font": "Style.Крупный", "bold": False}},
        ),
        (
            "Border",
            '<value xsi:type="core:BorderDef"><style>Single</style><width>2</width></value>',
            'xsi:type="v8ui:Border" width="2"',
            "<style>Single</style>",
            {"border": {"style": "Single", "width": 2}},
        ),
    ],
)
def test_values(edt_type, in_edt, designer_attributes, in_designer, expected):
    for element in (
        edt_element(f'<fillValue xsi:type="core:{edt_type}Value">{in_edt}</fillValue>'),
        designer_element(f"<FillValue {designer_attributes}>{in_designer}</FillValue>"),
    ):
        value = read_value(element)
        assert (value, type(value)) == (expected, type(expected))


def test_a_value_of_an_unknown_type_keeps_its_type_and_content():
    element = designer_element('<Value xsi:type="v8:Interval" unit="day"><v8:From>1</v8:From></Value>')
    assert read_value(element) == {"interval": {"unit": "day", "from": "1"}}


@pytest.mark.parametrize(("text", "number"), [("", 0), (" -7 ", -7), ("3.0", 3), ("0.1", 0.1), ("9" * 32, 10**32 - 1)])
def test_numbers(text, number):
    assert repr(read_number(text)) == repr(number)


@pytest.mark.parametrize("text", ["0.12345678901234567890123", "NaN", "Infinity", "1e999999999", "пять"])
def test_what_json_cannot_hold_as_a_number_stays_text(text):
    assert read_number(text) == {"number": text}


def test_translations_leave_out_empty_languages():
    texts = {"ru": "Ящик", "de": "", "en": "Box"}
    in_edt = "".join(f"<title><key>{code}</key><value>{text}</value></title>" for code, text in texts.items())
    in_designer = "".join(
        f"<v8:item><v8:lang>{code}</v8:lang><v8:content>{text}</v8:content></v8:item>" for code, text in texts.items()
    )
    expected = {"en": "Box", "ru": "Ящик"}
    assert read_translations(edt_element(f"<a>{in_edt}</a>"), "title") == expected
    assert read_translations(designer_element(f"<A><Title>{in_designer}</Title></A>"), "Title") == expected
