"""A property reads the same from EDT, which leaves defaults out, and from Designer, which writes them."""

import pytest

from tests.unit.metadata.descriptors import designer, edt, items, read

# The kind, EDT's elements, Designer's elements, the properties.
CASES = {
    "defaults": (
        "Catalog",
        '<producedTypes><refType typeId="1"/></producedTypes><help><pages><lang>ru</lang></pages></help>',
        "<Hierarchical>false</Hierarchical><CodeLength>0</CodeLength><CodeType>Number</CodeType><Owners/>"
        "<DataLockControlMode>Automatic</DataLockControlMode><DefaultObjectForm/><Explanation/>",
        {},
    ),
    "scalars": (
        "Catalog",
        "<hierarchical>true</hierarchical><codeLength>9</codeLength><dataLockControlMode>Managed</dataLockControlMode>",
        "<Hierarchical>true</Hierarchical><CodeLength>9</CodeLength><DataLockControlMode>Managed</DataLockControlMode>",
        {"hierarchical": True, "codeLength": 9, "dataLockControlMode": "Managed"},
    ),
    "a default that is not zero": ("TabularSection", "", "<LineNumberLength>5</LineNumberLength>", {}),
    "lists keep their order": (
        "Catalog",
        "<owners>Catalog.Я</owners><owners>Catalog.А</owners><inputByString>Catalog.Ящики.Attribute.Вес</inputByString>",
        f"<Owners>{items('Catalog.Я', 'Catalog.А')}</Owners>"
        "<InputByString><xr:Field>Catalog.Ящики.Attribute.Вес</xr:Field></InputByString>",
        {"owners": ["Catalog.Я", "Catalog.А"], "inputByString": ["Catalog.Ящики.Attribute.Вес"]},
    ),
    "a job names its method": (
        "ScheduledJob",
        "<methodName>CommonModule.Цены.Обновить</methodName><use>true</use><predefined>true</predefined>",
        "<MethodName>CommonModule.Цены.Обновить</MethodName><Use>true</Use><Predefined>true</Predefined>",
        {"methodName": "CommonModule.Цены.Обновить", "use": True, "predefined": True},
    ),
    "a subscription names its handler": (
        "EventSubscription",
        "<source><types>CatalogObject</types></source><handler>CommonModule.Цены.Учесть</handler>",
        "<Source><v8:TypeSet>cfg:CatalogObject</v8:TypeSet></Source><Handler>CommonModule.Цены.Учесть</Handler>",
        {"source": ["CatalogObject"], "handler": "CommonModule.Цены.Учесть"},
    ),
    "versions and purposes": (
        "Configuration",
        "<compatibilityMode>8.3.24</compatibilityMode><usePurposes>PersonalComputer</usePurposes>",
        "<CompatibilityMode>Version8_3_24</CompatibilityMode>"
        "<UsePurposes><v8:Value>PlatformApplication</v8:Value></UsePurposes>",
        {"compatibilityMode": "8.3.24", "usePurposes": ["PersonalComputer"]},
    ),
    "mobile functionalities": (
        "Configuration",
        "<usedMobileApplicationFunctionalities><functionality><use>true</use></functionality>"
        "<functionality><functionality>Camera</functionality></functionality></usedMobileApplicationFunctionalities>",
        "<UsedMobileApplicationFunctionalities><app:functionality><app:functionality>Biometrics</app:functionality>"
        "<app:use>true</app:use></app:functionality><app:functionality><app:functionality>Camera</app:functionality>"
        "<app:use>false</app:use></app:functionality></UsedMobileApplicationFunctionalities>",
        {"usedMobileApplicationFunctionalities": ["Biometrics"]},
    ),
    "picture": (
        "Subsystem",
        '<picture xsi:type="core:PictureRef"><picture>CommonPicture.Ящик</picture></picture>',
        "<Picture><xr:Ref>CommonPicture.Ящик</xr:Ref><xr:LoadTransparent>false</xr:LoadTransparent></Picture>",
        {"picture": "CommonPicture.Ящик"},
    ),
    "an XDTO type whose namespace is no URI": (
        "Parameter",
        "<xdtoValueType><name>Ящик</name><nsUri>наш склад</nsUri></xdtoValueType>",
        '<XDTOValueType xmlns:d6p1="наш склад">d6p1:Ящик</XDTOValueType>',
        {"xdtoValueType": {"name": "Ящик", "nsUri": "наш склад"}},
    ),
    "choice links and parameters": (
        "Attribute",
        "<choiceParameterLinks><name>Отбор.Склад</name><field>Task.З.Attribute.С</field></choiceParameterLinks>"
        '<choiceParameters><name>Отбор.Пуст</name><value xsi:type="core:BooleanValue"/></choiceParameters>'
        "<linkByType><field>Task.З.Attribute.В</field></linkByType>",
        "<ChoiceParameterLinks><xr:Link><xr:Name>Отбор.Склад</xr:Name><xr:DataPath>Task.З.Attribute.С</xr:DataPath>"
        "<xr:ValueChange>Clear</xr:ValueChange></xr:Link></ChoiceParameterLinks><ChoiceParameters>"
        '<app:item name="Отбор.Пуст"><app:value xsi:type="xs:boolean">false</app:value></app:item></ChoiceParameters>'
        "<LinkByType><xr:DataPath>Task.З.Attribute.В</xr:DataPath><xr:LinkItem>0</xr:LinkItem></LinkByType>",
        {
            "choiceParameterLinks": [{"name": "Отбор.Склад", "field": "Task.З.Attribute.С", "changeMode": "Clear"}],
            "choiceParameters": [{"name": "Отбор.Пуст", "value": False}],
            "linkByType": {"field": "Task.З.Attribute.В", "linkItem": 0},
        },
    ),
    "characteristics without the fields that are not chosen": (
        "Catalog",
        "<characteristics><characteristicTypes>Catalog.В</characteristicTypes><keyField>К</keyField>"
        "<multipleValuesUseField>-1</multipleValuesUseField></characteristics>",
        '<Characteristics><xr:Characteristic><xr:CharacteristicTypes from="Catalog.В"><xr:KeyField>К</xr:KeyField>'
        '<xr:TypesFilterValue xsi:nil="true"/><xr:DataPathField>0</xr:DataPathField><xr:MultipleValuesUseField>-1'
        "</xr:MultipleValuesUseField></xr:CharacteristicTypes></xr:Characteristic></Characteristics>",
        {"characteristics": [{"characteristicTypes": "Catalog.В", "keyField": "К"}]},
    ),
    "only what is set on standard attributes": (
        "Catalog",
        "<standardAttributes><name>Ref</name><dataHistory>Use</dataHistory><fullTextSearch>Use</fullTextSearch>"
        "</standardAttributes><standardAttributes><name>Code</name><dataHistory>Use</dataHistory>"
        "<fillChecking>ShowError</fillChecking></standardAttributes>",
        '<StandardAttributes><xr:StandardAttribute name="Ref"><xr:FullTextSearch>Use</xr:FullTextSearch>'
        '</xr:StandardAttribute><xr:StandardAttribute name="Code"><xr:FillChecking>ShowError</xr:FillChecking>'
        "<xr:FullTextSearch>DontUse</xr:FullTextSearch></xr:StandardAttribute></StandardAttributes>",
        {"standardAttributes": {"Code": {"fillChecking": "ShowError", "fullTextSearch": "DontUse"}}},
    ),
    "content of a common attribute": (
        "CommonAttribute",
        "<content><metadata>Catalog.Ящики</metadata><use>Use</use></content>",
        "<Content><xr:Item><xr:Metadata>Catalog.Ящики</xr:Metadata><xr:Use>Use</xr:Use><xr:ConditionalSeparation/>"
        "</xr:Item></Content>",
        {"content": [{"metadata": "Catalog.Ящики", "use": "Use"}]},
    ),
    "a channel in an old dump is always in a transaction": (
        "IntegrationServiceChannel",
        "<transactioned>true</transactioned>",
        "",
        {"transactioned": True},
    ),
    "a channel outside a transaction": ("IntegrationServiceChannel", "", "<Transactioned>false</Transactioned>", {}),
    "properties and values of a newer platform": (
        "Catalog",
        "<glow>Soft</glow><editType>ByVoice</editType>",
        "<Glow>Soft</Glow><Hum>false</Hum><EditType>ByVoice</EditType>",
        {"glow": "Soft", "editType": "ByVoice"},
    ),
}


@pytest.mark.parametrize(("kind", "in_edt", "in_designer", "expected"), CASES.values(), ids=CASES)
def test_both_formats_give_the_same_properties(kind, in_edt, in_designer, expected):
    assert read(edt(kind, in_edt)).properties == expected
    assert read(designer(kind, in_designer)).properties == expected
