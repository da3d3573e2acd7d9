import pytest

from tests.e2e.harness import source_of

SERVER = "CommonModules/СкладСервер/Module.bsl"


def test_finds_methods_however_they_are_named(sample):
    for symbol, module in {
        "складсервер.остатоктовара()": SERVER,
        "Справочники.Товары.НайтиПоАртикулу": "Catalogs/Товары/ManagerModule.bsl",
        "Catalog.Товары.ObjectModule.ПриКопировании": "Catalogs/Товары/ObjectModule.bsl",
        "Catalog.Товары.Form.ФормаЭлемента.ПослеЗаписи": "Catalogs/Товары/Forms/ФормаЭлемента/Module.bsl",
        "Дост_Расчеты.ЗаписатьВЖурнал": "CommonModules/Дост_Расчеты/Module.bsl",
    }.items():
        header, lines = source_of(sample.text("go_to_definition", symbol=symbol))
        assert header["module"] == module
        assert len(lines) == header["endLine"] - header["startLine"] + 1
        assert any(f" {header['method']}(" in line for line in lines)


def test_an_extension_finds_the_method_of_its_base(sample):
    text = sample.text(
        "go_to_definition", projectName=sample.extension, symbol="ЦенаТовара", modulePath=SERVER, includeSource=False
    )
    assert "projectName: Склад\n" in text
    assert "```" not in text
    assert f"Intercepted by extension {sample.extension} in Дост_ЦенаТовара (&Around, line 11)" in text


def test_finds_objects_and_members(sample):
    text = sample.text("go_to_definition", symbol="Справочник.Товары")
    assert "kind: MetadataObject\ntype: Catalog\nname: Товары" in text
    assert "- Catalogs/Товары/ManagerModule.bsl\n" in text
    assert f"ФормаЭлемента/Module.bsl (in {sample.extension})" in text
    for symbol, fqn in {
        "Catalog.Товары.Attribute.Дост_Вес": "Catalog.Товары.Attribute.Дост_Вес",
        "Перечисления.ВидыТоваров.Тара": "Enum.ВидыТоваров.EnumValue.Тара",
        "Справочники.Товары.Поддон": "Catalog.Товары.Predefined.Поддон",
        "СкладСервер": "CommonModule.СкладСервер",
    }.items():
        assert f"fqn: {fqn}\n" in sample.text("go_to_definition", symbol=symbol)


@pytest.mark.parametrize(
    ("symbol", "message"),
    [
        ("СкладСервер.ЦенаТавара", "Did you mean: ЦенаТовара"),
        ("СкладСервир.ЦенаТовара", "Did you mean: СкладСервер"),
        ("Справочники.Тавары.НайтиПоАртикулу", "Did you mean: Товары"),
        ("Catalog.Тавары", "Did you mean: Товары"),
        ("Справочники.Склады.СоздатьЭлемент", "get_platform_documentation"),
        ("ЦенаТовара", f"modulePath is required. It is declared in {SERVER}."),
        ("СкладСервер.", "a part of it is empty"),
    ],
)
def test_bad_input(edt, symbol, message):
    assert message in edt.error("go_to_definition", symbol=symbol)
