import re
import shutil

from tests.e2e.stories import MODULE, commit, entries, method, rename_catalog


def history(sample, **arguments):
    return entries(sample.text("get_history", **arguments))


def test_a_method_has_only_its_own_commits(sample):
    sample.save(MODULE, method("Один", "А = 1;") + method("Два", "Б = 1;"))
    added = commit(sample, "Два метода")
    sample.save(MODULE, method("Один", "А = 2;") + method("Два", "Б = 1;"))
    changed = commit(sample, "Первый метод")
    text = method("Один", "А = 2;") + "#Область Новая\n" + method("Два", "Б = 2;") + "#КонецОбласти\n"
    sample.save(MODULE, text)
    other = commit(sample, "Второй метод")
    sample.save(MODULE, text.replace("\n", "\r\n"))
    commit(sample, "Концы строк")
    sample.save(MODULE, method("Два", "Б = 2;"))

    found = history(sample, modulePath=MODULE, methodName="один()", includeDiff=True)
    assert list(found) == ["Uncommitted work", changed, added]
    assert "- Removed" in found["Uncommitted work"]
    assert "-\tА = 1;\n+\tА = 2;" in found[changed]
    whole = history(sample, modulePath=MODULE)
    assert list(whole) == ["Uncommitted work", other, changed, added, sample.first_commit[:10]]
    assert "- changed Два; code outside methods changed" in whole[other]
    assert list(history(sample, modulePath=MODULE, methodName="Один", revision=added)) == [added]


def test_renames_are_followed_by_uuid(sample):
    first, descriptor = sample.first_commit[:10], sample.descriptor_file("Catalogs/Товары")
    sample.replace(descriptor, "ame>Поставщик<", "ame>Продавец<")
    member = commit(sample, "Реквизит")
    content = descriptor.read_bytes()
    descriptor.write_bytes(content.replace(b"\r\n", b"\n") if b"\r" in content else content.replace(b"\n", b"\r\n"))
    commit(sample, "Концы строк")
    sample.save("Catalogs/Товары/Forms/ФормаСписка/Module.bsl", method("Один"))
    form = commit(sample, "Форма")
    rename_catalog(sample, "Товары", "Изделия")
    sample.save("Catalogs/Изделия/Forms/ФормаСписка/Module.bsl", method("Совсем", "Другой = 1;"))
    renamed = commit(sample, "Справочник")

    whole = history(sample, objectFqn="Справочник.изделия")
    assert list(whole) == [renamed, form, member, first]
    assert re.findall("^- .*", whole[renamed], re.MULTILINE) == [
        "- Renamed from Catalog.Товары",
        "- Form.ФормаСписка FormModule: added Совсем; removed Один",
    ]
    assert "Attribute.Продавец renamed from Поставщик" in whole[member]
    attribute = history(sample, objectFqn="Catalog.Изделия.Attribute.Продавец")
    assert list(attribute) == [renamed, member, first]
    assert "Added, as Catalog.Товары.Attribute.Поставщик" in attribute[first]
    assert list(history(sample, objectFqn="Catalog.Изделия.Form.ФормаСписка")) == [renamed, form, first]
    assert list(history(sample, objectFqn="Catalog.Изделия.Command.ПоказатьОстаток")) == [renamed, first]
    assert list(history(sample, modulePath="Catalogs/Изделия/Forms/ФормаСписка/Module.bsl")) == [renamed, form, first]
    assert "Renamed to Catalog.Изделия" in history(sample, objectFqn="Catalog.Товары")[renamed]
    assert list(history(sample, objectFqn="Language.Русский")) == [first]


def test_a_new_object_does_not_inherit_the_past_of_its_name(sample):
    descriptor = sample.descriptor_file("Catalogs/Товары")
    content = descriptor.read_bytes()
    rename_catalog(sample, "Товары", "УдалитьТовары")
    descriptor.parent.mkdir(exist_ok=True)
    descriptor.write_bytes(re.sub(rb'uuid="[0-9a-f]{8}', b'uuid="00000000', content))
    swapped = commit(sample, "Новый справочник")
    shutil.rmtree(sample.sources / "Catalogs/УдалитьТовары")
    sample.descriptor_file("Catalogs/УдалитьТовары").unlink(missing_ok=True)
    removed = commit(sample, "Удаление")

    assert list(history(sample, objectFqn="Catalog.Товары")) == [swapped]
    for fqn in ("Catalog.УдалитьТовары", "Catalog.УдалитьТовары.TabularSection.Штрихкоды"):
        found = history(sample, objectFqn=fqn)
        assert list(found) == [removed, swapped, sample.first_commit[:10]]
        assert "- Removed" in found[removed]


def test_a_new_version_of_the_dump_format_is_no_change(designer):
    descriptor = designer.descriptor_file("Catalogs/Товары")
    content, count = re.subn(rb'version="2\.\d+"', b'xmlns:new="urn:new" version="2.99"', descriptor.read_bytes())
    assert count == 1
    descriptor.write_bytes(content)
    assert list(history(designer, objectFqn="Catalog.Товары")) == [designer.first_commit[:10]]


def test_bad_input(edt):
    assert "Pass objectFqn" in edt.error("get_history")
    assert "methodName needs modulePath" in edt.error("get_history", objectFqn="Catalog.Товары", methodName="А")
    assert "Invalid FQN 'Товары'" in edt.error("get_history", objectFqn="Товары")
    assert "Did you mean: Артикул" in edt.error("get_history", objectFqn="Catalog.Товары.Attribute.Артикл")
    assert "File not found: Нет.bsl" in edt.error("get_history", modulePath="Нет.bsl")
    assert "Method 'Нет' not found" in edt.error("get_history", modulePath=MODULE, methodName="Нет")
    edt.module_file(MODULE).unlink()
    assert "which is gone" in edt.error("get_history", modulePath=MODULE, methodName="Нет")
