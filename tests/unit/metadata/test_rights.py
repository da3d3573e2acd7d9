import pytest

from indexer.metadata.bodies.rights import read_rights
from indexer.metadata.xml import XmlError

RIGHTS = """<Rights xmlns="http://v8.1c.ru/8.2/roles">
<setForNewObjects>false</setForNewObjects><setForAttributesByDefault>true</setForAttributesByDefault>
<object><name>Catalog.Ящики</name>
  <right><name>Read</name><value>true</value>
    <restrictionByCondition><field>Вес</field><field>Ref</field><condition>ГДЕ Вес &lt; 5</condition>
    </restrictionByCondition>
    <restrictionByCondition><condition/></restrictionByCondition></right>
  <right><name>Delete</name><value>false</value></right>
  <right><name>Update</name></right>
</object>
<restrictionTemplate><name>ПоСкладу(Поле)</name><condition>ГДЕ
#Поле = &amp;Склад</condition></restrictionTemplate>
</Rights>"""


def test_a_right_is_allowed_denied_or_left_alone():
    role = read_rights(RIGHTS)
    assert (role.set_for_new_objects, role.set_for_attributes_by_default) == (False, True)
    (boxes,) = role.objects
    assert (boxes.fqn, boxes.line) == ("Catalog.Ящики", 3)
    assert [(right.name, right.allowed, right.line) for right in boxes.rights] == [
        ("Read", True, 4),
        ("Delete", False, 8),
        ("Update", None, 9),
    ]


def test_restrictions_and_templates_keep_their_text():
    role = read_rights(RIGHTS)
    named, others = role.objects[0].rights[0].restrictions
    assert (named.fields, named.condition.text, named.condition.line) == (("Вес", "Ref"), "ГДЕ Вес < 5", 5)
    assert (others.fields, others.condition) == ((), None)
    (template,) = role.templates
    assert (template.name, template.condition.text) == ("ПоСкладу(Поле)", "ГДЕ\n#Поле = &Склад")


def test_a_long_condition_far_into_a_file_knows_its_line():
    text = RIGHTS.replace("\n", "\n" * 70_001, 1).replace("#Поле", "И Поле &lt; 1\n" * 2000)
    assert read_rights(text).templates[0].condition.line == 70_011


def test_lines_do_not_count_in_comparisons():
    assert read_rights(RIGHTS) == read_rights(RIGHTS.replace("<object>", "\n\n<object>"))
    assert read_rights(RIGHTS) != read_rights(RIGHTS.replace("Delete", "Insert"))


def test_a_merge_conflict_is_refused_with_its_line():
    with pytest.raises(XmlError, match="line 3"):
        read_rights(RIGHTS.replace("<object>", "<<<<<<< HEAD\n<object>"))
