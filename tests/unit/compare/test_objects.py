from indexer.compare.objects import compare_objects
from indexer.metadata.objects import MetadataObject


def member(name, uuid, kind="Attribute", children=(), **properties):
    return MetadataObject(kind, name, uuid, properties=properties, children=list(children))


def catalog(*children, name="Ящики", **properties):
    return member(name, "top", "Catalog", children, **properties)


def said(old, new):
    return [difference.description for difference in compare_objects(old, new)]


def test_equal_objects_have_no_differences():
    assert said(catalog(member("Вес", "1")), catalog(member("Вес", "1"))) == []


def test_members_are_matched_by_uuid_before_name():
    old = catalog(member("Вес", "1", type=["Number(5,0)"]), member("Масса", "2", type=["String"]))
    new = catalog(member("Масса", "1", type=["Number(7,0)"]), member("Цвет", "3", type=["Boolean"]), name="Тара")
    assert said(old, new) == [
        "renamed from Ящики",
        "Attribute.Масса renamed from Вес",
        "Attribute.Масса: type: Number(5,0) → Number(7,0)",
        "Attribute.Масса removed: String",
        "Attribute.Цвет added: Boolean",
    ]
    assert compare_objects(old, new)[2].fqn == "Catalog.Тара.Attribute.Масса"


def test_a_member_made_anew_is_matched_by_name_and_shows_its_uuid():
    assert said(catalog(member("Вес", "1")), catalog(member("ВЕС", "2"))) == [
        "Attribute.ВЕС renamed from Вес",
        "Attribute.ВЕС: uuid: 1 → 2",
    ]


def test_a_copy_with_the_same_uuid_is_added():
    old = catalog(member("Вес", "1"))
    assert said(old, catalog(member("Копия", "1"), member("Вес", "1"))) == ["Attribute.Копия added"]


def test_a_default_is_shown_as_its_value():
    assert said(catalog(), catalog(hierarchical=True, codeLength=9)) == [
        "codeLength: 0 → 9",
        "hierarchical: false → true",
    ]
    assert said(catalog(fillValue=0), catalog(fillValue=False)) == ["fillValue: 0 → false"]


def test_order_counts_among_members_that_stay_but_not_in_a_set():
    a, b, c, d = (member(name, name) for name in "АБВГ")
    assert said(catalog(a, b, c), catalog(d, a, c)) == ["Attribute.Б removed", "Attribute.Г added"]
    assert said(catalog(a, b, c), catalog(c, a, b)) == ["order changed: В moved"]
    assert said(catalog(content=["А", "Б", "В"]), catalog(content=["Г", "Б", "А"])) == ["content: added Г; removed В"]


def test_nested_values_and_predefined_items_are_compared_one_by_one():
    box = {"id": "7", "name": "Короб"}
    old = catalog(predefined=[box, {"id": "8", "name": "Группа"}], toolTip={"ru": "Да", "en": "Yes"})
    new = catalog(predefined=[{"id": "8", "name": "Группа", "children": [box]}], toolTip={"ru": "Нет", "en": "Yes"})
    assert said(old, new) == ["toolTip.ru: Да → Нет", "Predefined.Короб: parent: (none) → Группа"]


def test_an_unread_member_is_not_taken_for_an_empty_one():
    old, new = catalog(member("Форма", "1", "Form", formType="Ordinary")), catalog(MetadataObject("Form", "Форма"))
    assert said(old, new) == ["Form.Форма not compared: its descriptor is missing or broken"]
    assert said(new, new) == []


def test_an_absent_side():
    assert (said(None, catalog()), said(catalog(), None), said(None, None)) == (["added"], ["removed"], [])
