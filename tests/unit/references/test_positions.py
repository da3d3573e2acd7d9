"""What is indexed of XML: each name at its exact place, and the same names in both formats."""

from collections import Counter

import pytest

from indexer.decoding import decode
from indexer.metadata.layout import place_of
from indexer.metadata.xml import parse_xml
from indexer.references.full_names import full_name_steps
from indexer.references.in_xml import uses_in_help, uses_in_xml
from indexer.references.notation import NAMESPACE
from tests.projects import SAMPLES

DESIGNER_FORM = '<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:v8="http://v8.1c.ru/8.1/data/core">{}</Form>'
OBJECT = '<Attribute name="Объект" id="1"><Type><v8:Type>cfg:DocumentObject.Заказ</v8:Type></Type></Attribute>'


def checked(text, uses):
    lines = text.split("\n")
    for use in uses:
        assert not use.column or use.receiver == NAMESPACE or lines[use.line - 1][use.column - 1 :].startswith(use.name)
    return uses


def names(text, kind=None):
    uses = checked(text, uses_in_xml(text, parse_xml(text)))
    return [f"{use.receiver} {use.name}" for use in uses if kind is None or use.detail.startswith(kind)]


@pytest.mark.parametrize(("edt", "designer"), [("Склад", "cf"), ("Склад.Доставка", "cfe")])
def test_both_formats_name_the_same(edt, designer):
    found = {"edt": Counter(), "designer": Counter()}
    for layout, root in (("edt", SAMPLES / "edt" / edt), ("designer", SAMPLES / "designer" / designer)):
        for file in root.rglob("*.*"):
            place = file.is_file() and place_of(layout, file.relative_to(root).as_posix())
            if place and place.syntax == "xml" and "BaseForm" not in file.parts:
                text = decode(file.read_bytes()).text
                for use in checked(text, uses_in_xml(text, parse_xml(text))):
                    if use.kind != "list_field" and not use.detail.startswith(("declaration", "adoption")):
                        found[layout][place.owner, use.name, use.kind, use.receiver, use.detail] += 1
    assert len(found["edt"]) > 15
    assert found["edt"] == found["designer"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Catalog.Ящики.Form.Список", ["Catalog Ящики", "Catalog.ящики.Form Список"]),
        ("справочникССЫЛКА.Ящики", ["Catalog Ящики"]),
        ("CatalogTabularSectionRow.Ящики.Дно", ["Catalog Ящики", "Catalog.ящики.TabularSection Дно"]),
        ("Метаданные.Справочники.Ящики.Реквизиты.Вес", ["Catalog Ящики", "Catalog.ящики.Attribute Вес"]),
        ("Характеристика.Свойства", ["ChartOfCharacteristicTypes Свойства"]),
        ("Catalog.Ящики.EmptyRef", ["Catalog Ящики"]),
        ("Catalog.Ящики.StandardCommand.OpenList", ["Catalog Ящики"]),
        ("Subsystem.А.Subsystem.Б", ["Subsystem А", "Subsystem.а.Subsystem Б"]),
        ("Объект.Ящики", []),
    ],
)
def test_full_names(written, expected):
    steps = full_name_steps(written)
    assert [f"{step.receiver} {step.name}" for step in steps] == expected
    assert all(written[step.offset :].startswith(step.name) for step in steps)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("~Объект.Вес", ["Document.заказ Вес"]),
        ("Объект.Товары[0].Цена", ["Document.заказ Товары", "Document.заказ.товары Цена"]),
        ("Items.Строки.CurrentData.Цена", ["Document.заказ.товары Цена"]),
        ("Items.Петля.CurrentData.Цена", []),
        ("1/0:0a000000-0000-4000-8000-000000000001", []),
        ("Чужой.Вес", []),
    ],
)
def test_data_paths(path, expected):
    items = f"""<ChildItems><InputField name="Поле" id="1"><DataPath>{path}</DataPath></InputField>
        <Table name="Петля" id="3"><DataPath>Items.Петля.CurrentData.Цена</DataPath></Table>
        <Table name="Строки" id="2"><DataPath>Объект.Товары</DataPath></Table></ChildItems>"""
    form = DESIGNER_FORM.format(f"{items}<Attributes>{OBJECT}</Attributes>")
    assert names(form, "data-path:Items.Поле") == expected


def test_a_list_shows_a_field_under_its_own_name_only_without_an_alias():
    query = 'ВЫБРАТЬ "&lt;&amp;", Я.Вес,&#13;\n<!-- <a> -->Я.Цвет КАК Цвет <![CDATA[ИЗ Справочник.Ящики]]> КАК Я'
    form = DESIGNER_FORM.format(f"""<Attributes><Attribute name="Список" id="1">
        <UseAlways><Field>Список.Вес</Field><Field>Список.Цвет</Field><Field>Список.Цвет.Тон</Field></UseAlways>
        <Settings><ManualQuery>true</ManualQuery><QueryText>{query}</QueryText></Settings></Attribute></Attributes>""")
    assert names(form, "query") == ["Catalog.ящики Вес", "Catalog.ящики Цвет", "Catalog Ящики"]
    assert names(form, "data-path") == ["Catalog.ящики Вес", "Catalog.ящики.цвет Тон"]


def test_prose_and_the_snapshot_of_a_base_form_name_nothing():
    title = "<Title><v8:item><v8:lang>ru</v8:lang><v8:content>Справочник.Ящики</v8:content></v8:item></Title>"
    snapshot = (
        f'<BaseForm><Events><Event name="OnOpen">Открыть</Event></Events><Attributes>{OBJECT}</Attributes></BaseForm>'
    )
    assert names(DESIGNER_FORM.format(f"{title}{snapshot}<BackColor>style:Фон</BackColor>")) == ["StyleItem Фон"]


def test_positions_hold_past_the_lines_that_the_parser_counts():
    assert names(DESIGNER_FORM.format("\n" * 70_000 + "<Ref>CommonPicture.Знак</Ref>")) == ["CommonPicture Знак"]


def test_help_links_spreadsheets_and_packages():
    page = '<p>Catalog.Полки</p>\n<a href="Catalog.Ящики.Form.Список/Help"><img src="CommonPicture.Знак">'
    assert [use.name for use in checked(page, uses_in_help(page))] == ["Ящики", "Список", "Знак"]
    sheet = '<document><color>style:Фон</color><picture ref="v8ui:Знак"/><t>a style:Б</t></document>'
    assert names(sheet) == ["StyleItem Фон", "CommonPicture Знак"]
    assert names('<package><import namespace="urn:склад"/></package>') == [f"{NAMESPACE} urn:склад"]
