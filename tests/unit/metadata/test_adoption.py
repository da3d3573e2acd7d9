"""An adopted object has only what its extension states."""

import pytest

from tests.unit.metadata.descriptors import designer, designer_member, edt, edt_member, items, read

EDT_ADOPTED = "<objectBelonging>Adopted</objectBelonging>"
DESIGNER_ADOPTED = "<ObjectBelonging>Adopted</ObjectBelonging>"

# The kind, EDT's <extension> block, EDT's other elements, Designer's elements, the properties.
CASES = {
    "settings of a new object are not stated": ("Catalog", "", "<codeLength>9</codeLength>", "", {}),
    "nor is a placeholder value": (
        "StyleItem",
        "<type>Checked</type>",
        '<value xsi:type="core:ColorValue"><value xsi:type="core:ColorDef"/></value>',
        "<Type>Color</Type>",
        {"type": "Color"},
    ),
    "a checked setting counts at its default too": (
        "CommonModule",
        "<server>Checked</server><global>Checked</global><module>Extended</module>",
        "<server>true</server>",
        "<Global>false</Global><Server>true</Server>",
        {"global": False, "server": True},
    ),
    "a state is not a value": (
        "Catalog",
        "<defaultListForm>Extended</defaultListForm>",
        "<defaultListForm>Catalog.Ящики.Form.Ф</defaultListForm>",
        "<DefaultListForm>Catalog.Ящики.Form.Ф</DefaultListForm>",
        {"defaultListForm": "Catalog.Ящики.Form.Ф"},
    ),
    "added content": (
        "Subsystem",
        "",
        "<content>Report.Тара</content>",
        f"<Content>{items('Report.Тара')}</Content>",
        {"content": ["Report.Тара"]},
    ),
    "a checked type": (
        "Attribute",
        "<typeExtension><types><state>Checked</state><type>String</type></types>"
        "<stringQualifiers><length>5</length></stringQualifiers></typeExtension>",
        "<type/>",
        "<Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>5</v8:Length></v8:StringQualifiers></Type>",
        {"type": ["String(5)"]},
    ),
    "a widened type": (
        "DefinedType",
        "<typeExtension><types><state>Checked</state><type>Boolean</type></types>"
        "<types><state>Extended</state><type>CatalogRef.Тара</type></types></typeExtension>",
        "<type/>",
        '<Type xsi:type="xr:ExtendedProperty"><xr:CheckValue><v8:Type>xs:boolean</v8:Type></xr:CheckValue>'
        "<xr:ExtendValue><v8:Type>cfg:CatalogRef.Тара</v8:Type></xr:ExtendValue></Type>",
        {"type": ["Boolean", "CatalogRef.Тара"], "extendedType": ["CatalogRef.Тара"]},
    ),
    "the extension's own settings": (
        "Configuration",
        "",
        "<namePrefix>Р_</namePrefix>",
        "<ConfigurationExtensionPurpose>Patch</ConfigurationExtensionPurpose><NamePrefix>Р_</NamePrefix>"
        "<KeepMappingToExtendedConfigurationObjectsByIDs>false</KeepMappingToExtendedConfigurationObjectsByIDs>"
        "<ScriptVariant>English</ScriptVariant>",
        {"configurationExtensionPurpose": "Patch", "namePrefix": "Р_", "scriptVariant": "English"},
    ),
    "the type of a form": ("Form", "<form>Extended</form>", "", "<FormType>Managed</FormType>", {}),
}


@pytest.mark.parametrize(("kind", "states", "in_edt", "in_designer", "expected"), CASES.values(), ids=CASES)
def test_both_formats_state_the_same(kind, states, in_edt, in_designer, expected):
    for text in (
        edt(kind, f"{EDT_ADOPTED}<extension>{states}</extension>{in_edt}"),
        designer(kind, DESIGNER_ADOPTED + in_designer),
    ):
        found = read(text)
        assert (found.adopted, found.properties) == (True, expected)


def test_an_adopted_object_keeps_its_link_and_may_hold_members_of_its_own():
    members = edt_member("attributes", "Вес", EDT_ADOPTED) + edt_member(
        "attributes", "Р_Цвет", "<indexing>Index</indexing>"
    )
    in_edt = read(edt("Catalog", EDT_ADOPTED + members, attributes='extendedConfigurationObject="base"'))
    in_designer = designer(
        "Catalog",
        f"{DESIGNER_ADOPTED}<ExtendedConfigurationObject>base</ExtendedConfigurationObject>",
        designer_member("Attribute", "Вес", DESIGNER_ADOPTED)
        + designer_member("Attribute", "Р_Цвет", "<Indexing>Index</Indexing><MultiLine>false</MultiLine>"),
    )
    assert read(in_designer) == in_edt
    assert (in_edt.uuid, in_edt.properties) == ("top", {"extendedConfigurationObject": "base"})
    assert [(one.adopted, one.properties) for one in in_edt.children] == [(True, {}), (False, {"indexing": "Index"})]
