"""Objects and their members, from one descriptor or assembled from several."""

import copy

import pytest

from indexer.decoding import decode
from indexer.metadata.assemble import assemble
from indexer.metadata.descriptor import read_xml
from indexer.metadata.kinds import KINDS
from indexer.metadata.objects import MetadataObject
from tests.unit.metadata.descriptors import designer, designer_member, edt, edt_member, outline, read


def test_an_object_assembled_from_designer_files_equals_the_one_in_edt():
    in_edt = edt(
        "Catalog",
        "<synonym><key>ru</key><value>Ящики &amp; коробки</value></synonym><comment> У стены </comment>"
        + edt_member("forms", "Список", "<formType>Ordinary</formType>")
        + edt_member("tabularSections", "Тара", edt_member("attributes", "Объём"))
        + edt_member("attributes", "Цвет")
        + edt_member("attributes", "Вес", "<indexing>Index</indexing>"),
    )
    in_designer = designer(
        "Catalog",
        "<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Ящики &amp; коробки</v8:content></v8:item></Synonym>"
        "<Comment> У стены </Comment>",
        designer_member("Attribute", "Цвет")
        + designer_member("Attribute", "Вес", "<Indexing>Index</Indexing>")
        + designer_member("TabularSection", "Тара", children=designer_member("Attribute", "Объём"))
        + "<Form>Список</Form>",
    )
    form = designer("Form", "<FormType>Ordinary</FormType>", name="Список", uuid="id-Список")
    members = [
        MetadataObject("Attribute", "Цвет", "id-Цвет"),
        MetadataObject("Attribute", "Вес", "id-Вес", properties={"indexing": "Index"}),
        MetadataObject(
            "TabularSection", "Тара", "id-Тара", children=[MetadataObject("Attribute", "Объём", "id-Объём")]
        ),
        MetadataObject("Form", "Список", "id-Список", properties={"formType": "Ordinary"}),
    ]
    expected = MetadataObject("Catalog", "Ящики", "top", {"ru": "Ящики & коробки"}, " У стены ", children=members)
    assert assemble({"Catalog.Ящики": read(in_edt)}) == expected
    assert assemble({"Catalog.Ящики.Form.Список": read(form), "Catalog.Ящики": read(in_designer)}) == expected


@pytest.mark.parametrize(
    ("owner", "tag", "kind"),
    [
        ("InformationRegister", "dimensions", "Dimension"),
        ("InformationRegister", "resources", "Resource"),
        ("Enum", "enumValues", "EnumValue"),
        ("DocumentJournal", "columns", "Column"),
        ("Task", "addressingAttributes", "AddressingAttribute"),
        ("ChartOfAccounts", "extDimensionAccountingFlags", "ExtDimensionAccountingFlag"),
        ("HTTPService", "urlTemplates", "URLTemplate"),
        ("WebService", "operations", "Operation"),
        ("Table", "tableFields", "Field"),
        ("DimensionTable", "fields", "Field"),
        ("Report", "commands", "Command"),
        ("Catalog", "newerWidgets", "NewerWidget"),
    ],
)
def test_members_of_known_and_unknown_kinds(owner, tag, kind):
    expected = MetadataObject(owner, "Ящики", "top", children=[MetadataObject(kind, "Ч", "id-Ч")])
    assert read(edt(owner, edt_member(tag, "Ч"))) == expected
    assert read(designer(owner, children=designer_member(kind, "Ч"))) == expected


def test_a_configuration_lists_every_kind_in_one_order_and_unknown_kinds_last():
    listed = [(kind.name, kind.edt_tag) for kind in KINDS] + [("Gadget", "gadgets")]
    in_edt = edt("Configuration", "".join(f"<{tag}>{kind}.Я</{tag}>" for kind, tag in reversed(listed)))
    in_designer = designer("Configuration", children="".join(f"<{kind}>Я</{kind}>" for kind, _ in reversed(listed)))
    assert outline(read(in_edt)) == [f"{kind}.Я" for kind, _ in listed]
    assert read(in_edt) == read(in_designer)


def test_a_language_is_inline_in_edt_and_a_file_in_designer():
    in_edt = edt("Configuration", edt_member("languages", "Русский", "<languageCode>ru</languageCode>"))
    parts = {
        "Configuration": read(designer("Configuration", children="<Language>Русский</Language>")),
        "Language.Русский": read(designer("Language", "<LanguageCode>ru</LanguageCode>", "", "Русский", "id-Русский")),
    }
    assert assemble(parts) == read(in_edt)
    assert read(in_edt).children[0].properties == {"languageCode": "ru"}


@pytest.mark.parametrize(
    "text", [edt("Subsystem", "<subsystems> </subsystems>"), designer("Subsystem", children="<Subsystem> </Subsystem>")]
)
def test_a_blank_entry_is_no_child(text):
    assert read(text).children == []


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text", [edt("Role", "<comment>раз\nдва</comment>"), designer("Role", "<Comment>раз\nдва</Comment>")]
)
def test_encoding_and_line_ends_do_not_matter(text, codec):
    data = ('<?xml version="1.0" encoding="windows-1251"?>\n' + text).replace("\n", "\r\n").encode(codec)
    assert read(decode(data).text) == MetadataObject("Role", "Ящики", "top", comment="раз\nдва")


@pytest.mark.parametrize("text", ["", "\ufeff\n", "<Form><Name>Ф</Name></Form>", "<MetaDataObject/>"])
def test_other_xml_has_no_object_and_no_marker(text):
    assert read_xml(text) == (None, [])


def subsystem(name, *listed):
    return MetadataObject(
        "Subsystem", name, f"id-{name}", children=[MetadataObject("Subsystem", one) for one in listed]
    )


@pytest.mark.parametrize(
    ("listed", "described", "expected"),
    [
        (["Б", "А"], ["А", "Б"], [("Б", "id-Б"), ("А", "id-А")]),
        (["Ящики"], ["ЯЩИКИ"], [("ЯЩИКИ", "id-ЯЩИКИ")]),
        (["А"], [], [("А", None)]),
        ([], ["А"], []),
        (["А", "а"], ["А"], [("А", "id-А")]),
    ],
    ids=["the user's order", "another case", "no file", "not listed", "listed twice"],
)
def test_the_parent_decides_which_parts_belong(listed, described, expected):
    parts = {f"Subsystem.С.Subsystem.{name}": subsystem(name) for name in described}
    parts["Subsystem.С"] = subsystem("С", *listed)
    before = copy.deepcopy(parts)
    assert [(child.name, child.uuid) for child in assemble(parts).children] == expected
    assert parts == before


def test_parts_join_at_any_depth():
    parts = {
        "Subsystem.А": subsystem("А", "Б"),
        "Subsystem.А.Subsystem.Б": subsystem("Б", "А"),
        "Subsystem.А.Subsystem.Б.Subsystem.А": subsystem("А"),
    }
    assert outline(assemble(parts)) == ["Subsystem.Б", "Subsystem.Б.Subsystem.А"]


@pytest.mark.parametrize("parts", [{}, {"Subsystem.А.Subsystem.Б": subsystem("Б")}])
def test_nothing_is_assembled_without_the_top_descriptor(parts):
    assert assemble(parts) is None


def test_a_descriptor_without_a_name_is_called_by_its_path():
    assert assemble({"Role.Кладовщик": read(edt("Role", name=""))}).name == "Кладовщик"
