"""A role's rights through modify_metadata, judged by the file."""

import random
import re

import pytest

from indexer.metadata.bodies.rights import read_rights

ROLE = "Role.Кладовщик"


def file_of(shop, role="Кладовщик"):
    return shop.root / shop.either(f"Склад/src/Roles/{role}/Rights.rights", f"cf/Roles/{role}/Ext/Rights.xml")


def entry(obj, right, value="set", **more):
    return {"object": obj, "right": right, "value": value, **more}


def stated(shop, fqn, role="Кладовщик"):
    objects = read_rights(file_of(shop, role).read_text(encoding="utf-8-sig")).objects
    return [(right.name, right.allowed) for each in objects if each.fqn == fqn for right in each.rights]


def test_a_right_brings_those_that_it_needs_and_goes_with_them(shop):
    before = file_of(shop).read_bytes()
    reply = shop.modify(ROLE, rights=[entry("Справочник.склады", "Редактирование")])
    assert reply["notes"] == ["With Edit of Catalog.Склады, these are allowed too: Update."]
    names = [name for name, _ in stated(shop, "Catalog.Склады")]
    assert names == ["Read", "Update", "View", "Edit", "InputByString"]
    [lines] = shop.changes().values()
    right = ["+<right>", "+<value>true</value>", "+</right>"]
    assert sorted(lines) == sorted([*right, *right, "+<name>Update</name>", "+<name>Edit</name>"])
    shop.modify(ROLE, rights=[entry("Catalog.Склады", "Update", "unset")])
    assert file_of(shop).read_bytes() == before


def test_a_role_that_is_emptied_and_filled_in_any_order_has_its_old_bytes(shop):
    before = file_of(shop).read_bytes()
    rights = [(each.fqn, right) for each in read_rights(before.decode("utf-8-sig")).objects for right in each.rights]
    shop.modify(ROLE, rights=[entry(fqn, right.name, "provided") for fqn, right in rights])
    assert b"<object>" not in file_of(shop).read_bytes()
    random.Random(1).shuffle(rights)
    again = [
        entry(fqn, right.name, right.allowed, rls=next((each.condition.text for each in right.restrictions), None))
        for fqn, right in rights
    ]
    shop.modify(ROLE, rights=again)
    assert file_of(shop).read_bytes() == before


def test_a_standard_attribute_follows_its_owner(shop):
    shop.modify(ROLE, rights=[entry("Catalog.Товары.СтандартныйРеквизит.Код", "View", False)])
    names = re.findall(r"<name>(\w+\..*)</name>", file_of(shop).read_text(encoding="utf-8"))
    assert names[names.index("Catalog.Товары") + 1] == "Catalog.Товары.StandardAttribute.Code"
    assert stated(shop, "Catalog.Товары.StandardAttribute.Code") == [("View", False), ("Edit", False)]


def test_restrictions_and_templates_come_and_go(shop):
    before = file_of(shop).read_bytes()
    restricted = entry("Catalog.Контрагенты", "Read", rls='#Свои("А")', rlsFields=["инн"])
    template = {"name": "Свои(Поле)", "condition": "ГДЕ А < &Б\r\nИ ИСТИНА"}
    shop.modify(ROLE, rights=[restricted], templates=[template])
    assert list(shop.changes().values()) == [
        [
            *("+<restrictionByCondition>", "+<field>ИНН</field>", '+<condition>#Свои("А")</condition>'),
            *("+</restrictionByCondition>", "+<restrictionTemplate>", "+<name>Свои(Поле)</name>"),
            *("+<condition>ГДЕ А &lt; &amp;Б", "+И ИСТИНА</condition>", "+</restrictionTemplate>"),
        ]
    ]
    assert "already exists" in shop.refusal("modify", ROLE, templates=[template])
    shop.modify(ROLE, templates=[{"op": "edit", "name": "свои", "condition": "ГДЕ ЛОЖЬ"}])
    assert "<condition>ГДЕ ЛОЖЬ</condition>" in file_of(shop).read_text(encoding="utf-8")
    assert "still call" in shop.modify(ROLE, templates=[{"op": "delete", "name": "Свои"}])["notes"][0]
    shop.modify(ROLE, rights=[restricted | {"rls": ""}])
    assert file_of(shop).read_bytes() == before


def test_a_denial_is_measured_against_the_flags_of_the_same_call(shop):
    shop.create("Role.Новая")
    denial = entry("AccumulationRegister.ОстаткиТоваров", "Update", "unset")
    shop.modify("Role.Новая", rights=[denial], roleProperties={"setForNewObjects": True})
    assert stated(shop, denial["object"], "Новая") == [("Update", False), ("Edit", False)]
    new, sibling = (file_of(shop, role).read_bytes() for role in ("Новая", "Кладовщик"))
    assert new.partition(b"<setFor")[0] == sibling.partition(b"<setFor")[0]
    assert new[-12:] == sibling[-12:]


@pytest.mark.parametrize(
    ("bad", "expected"),
    [
        (entry("Catalog.Товары", "Posting"), "Valid rights: Read, Insert"),
        (entry("Catalog.Нет", "Read"), "Catalog.Нет"),
        (entry("CommonModule.СкладСервер", "Read"), "has no rights of its own"),
        (entry("Catalog.Товары", "Read", "maybe"), "set, unset, provided"),
        (entry("Catalog.Товары", "View", rls="ГДЕ ЛОЖЬ"), "takes no rls"),
        (entry("Catalog.Товары", "Read", "unset", rls="ГДЕ ЛОЖЬ"), "value='set'"),
        (entry("Catalog.Товары", "Read", rls="ГДЕ ЛОЖЬ", rlsFields=["Нет"]), "has no field Нет"),
        (entry("Catalog.Товары", "Read", rlsFields=["Код"]), "come without rls"),
        (entry("Catalog.Товары", "Read", condition="ГДЕ ЛОЖЬ"), "no key 'condition'"),
    ],
)
def test_one_bad_entry_refuses_all(edt_shop, bad, expected):
    assert expected in edt_shop.refusal("modify", ROLE, rights=[entry("Catalog.Склады", "Update"), bad])
