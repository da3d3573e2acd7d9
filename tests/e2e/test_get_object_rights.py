from tests.e2e.harness import column, table_rows

ARTICLE = "Catalog.Товары.Attribute.Артикул"


def rights(sample, fqn, **arguments):
    rows = table_rows(sample.text("get_object_rights", objectFqn=fqn, **arguments))
    return {row["Role"]: (row["Allowed"], row["Denied"]) for row in rows}


def rights_file(sample):
    return sample.sources / "Roles/Кладовщик" / ("Rights.rights" if sample.format == "edt" else "Ext/Rights.xml")


def test_lists_roles_with_their_restrictions(sample):
    text = sample.text("get_object_rights", objectFqn="Документ.ПоступлениеТоваров")
    keeper, full = table_rows(text)
    assert keeper["Role"] == "Кладовщик" and "Posting" in keeper["Allowed"].split(", ")
    assert full["Allowed"] == "all (set for new objects)"
    assert "## Кладовщик: Read\n\n```\nГДЕ Склад = &ТекущийСклад\n```" in text


def test_one_right_and_the_root(sample):
    assert list(rights(sample, "Catalog.Товары", right="удаление")) == ["ПолныеПрава"]
    assert list(rights(sample, "Конфигурация", right="ThinClient")) == ["Кладовщик", "ПолныеПрава"]
    assert column(sample.text("get_object_rights", objectFqn="Catalog.Дост_Зоны"), "Role") == ["ПолныеПрава"]


def test_an_attribute_follows_its_object_unless_the_role_says_otherwise(sample):
    assert rights(sample, ARTICLE)["Кладовщик"] == ("View, Edit", "")
    entry = f"<object><name>{ARTICLE}</name><right><name>Edit</name><value>false</value></right></object>"
    sample.replace(rights_file(sample), "<object>", f"{entry}<object>")
    assert rights(sample, ARTICLE)["Кладовщик"] == ("View", "Edit")
    sample.replace(rights_file(sample), "<setForAttributesByDefault>true", "<setForAttributesByDefault>false")
    assert rights(sample, ARTICLE)["Кладовщик"] == ("", "View, Edit")


def test_bad_input_is_named(edt):
    assert "Did you mean: Read" in edt.error("get_object_rights", objectFqn="Catalog.Товары", right="Reed")
    assert "has no rights of its own" in edt.error("get_object_rights", objectFqn="CommonModule.СкладСервер")
    assert "Did you mean: Товары" in edt.error("get_object_rights", objectFqn="Catalog.Товар")
