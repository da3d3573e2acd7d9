import pytest

from tests.e2e.harness import column, table_rows


@pytest.mark.parametrize("kind", ["catalogs", "Catalog", "СПРАВОЧНИКИ", "Справочник"])
def test_lists_one_kind_however_it_is_spelt(sample, kind):
    rows = table_rows(sample.text("get_metadata_objects", metadataType=kind))
    assert [(row["Name"], row["Comment"], row["ObjectModule"], row["ManagerModule"]) for row in rows] == [
        ("Контрагенты", "", "-", "-"),
        ("Склады", "", "-", "-"),
        ("Товары", "Товары и услуги", "Yes", "Yes"),
    ]


def test_filters_by_a_part_of_the_name_and_takes_no_wildcards(sample):
    assert column(sample.text("get_metadata_objects", nameFilter="ЬЦЕН"), "Type") == ["FunctionalOption", "Constant"]
    assert "**Total:** 0 objects" in sample.text("get_metadata_objects", nameFilter="%")


def test_pages_add_up_to_the_whole(sample):
    first, second, past = (sample.text("get_metadata_objects", limit=20, offset=offset) for offset in (0, 20, 40))
    assert table_rows(first) + table_rows(second) == table_rows(sample.text("get_metadata_objects"))
    assert "Showing 1-20 of 30. Pass offset=20" in first
    assert "Showing 21-30 of 30.*" in second
    assert "Nothing at offset 40: there are 30 in all." in past


@pytest.mark.parametrize("language", ["en", "EN", "английский"])
def test_a_language_is_named_by_code_or_name_in_any_case(sample, language):
    assert column(sample.text("get_metadata_objects", nameFilter="Склады", language=language), "Synonym") == [
        "Warehouses"
    ]


def test_an_undeclared_language_is_named(sample):
    assert "declares no language de, so texts may be empty. It has: ru, en." in sample.text(
        "get_metadata_objects", language="de"
    )


def test_an_extension_tells_adopted_objects_from_its_own(sample):
    text = sample.text("get_metadata_objects", projectName=sample.extension, metadataType="commonModules")
    assert [(row["Name"], row["Origin"]) for row in table_rows(text)] == [
        ("Дост_Расчеты", "extension"),
        ("СкладСервер", "core (adopted)"),
    ]


def test_external_objects_have_their_own_kinds(sample):
    rows = table_rows(sample.text("get_metadata_objects", projectName=sample.external))
    assert [(row["Type"], row["Synonym"]) for row in rows] == [
        ("ExternalDataProcessor", "Загрузка цен"),
        ("ExternalReport", "Прайс-лист"),
    ]
    assert "holds no catalogs" in sample.error(
        "get_metadata_objects", projectName=sample.external, metadataType="catalogs"
    )


def test_markup_in_a_comment_stays_in_its_cell(sample):
    sample.replace(sample.descriptor_file("Catalogs/Товары"), ">Товары и услуги<", ">а | *б*\n# &lt;b>в<")
    assert column(sample.text("get_metadata_objects", metadataType="catalogs"), "Comment")[2] == r"а \| \*б\* # \<b>в"


def test_a_broken_file_costs_its_object_alone_and_is_named(sample):
    sample.descriptor_file("Catalogs/Склады").write_bytes(b"<broken")
    text = sample.text("get_metadata_objects", metadataType="catalogs")
    assert column(text, "Name") == ["Контрагенты", "Товары"]
    assert "Left out, as their files are broken: Catalog.Склады." in text


def test_an_unknown_kind_gets_near_names(edt):
    error = edt.error("get_metadata_objects", metadataType="Справочнеки")
    assert error.startswith("Unknown metadata type: Справочнеки. Did you mean: Справочники")
