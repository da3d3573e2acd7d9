from tests.e2e.harness import table_rows
from tests.e2e.stories import MODULE, commit, method


def test_commits_are_chosen_and_name_their_objects(sample):
    sample.save(MODULE, method("Один"))
    code = commit(sample, "Задача 7 | код\n\nПодробности", "Анна", "2024-03-01T12:00:00")
    sample.replace(sample.descriptor_file("Catalogs/Товары"), "ame>Поставщик<", "ame>Продавец<")
    sample.descriptor_file("Catalogs/Контрагенты").unlink()
    data = commit(sample, "Справочники", "Борис", "2024-04-01T12:00:00")
    first = sample.first_commit[:10]

    def chosen(**arguments):
        return [row["Revision"] for row in table_rows(sample.text("list_revisions", **arguments))]

    rows = table_rows(sample.text("list_revisions"))
    assert [list(row.values()) for row in rows[:2]] == [
        [data, "2024-04-01 12:00", "Борис", "Справочники", "Catalog.Контрагенты (removed), Catalog.Товары"],
        [code, "2024-03-01 12:00", "Анна", r"Задача 7 \| код", "CommonModule.СкладКлиент"],
    ]
    everything = table_rows(sample.text("list_revisions", revision=first, maxObjects=500))[0]["Objects"].split(", ")
    assert rows[2]["Objects"] == f"{', '.join(everything[:8])} … {len(everything)} in all"
    assert chosen(author="бОРИС") == [data]
    assert chosen(message="подробности") == chosen(since="01.03.2024", until="2024-03-01") == [code]
    assert chosen(modulePath=MODULE) == chosen(revision="HEAD~1") == [code, first]
    assert chosen(objectFqn="Справочник.Товары.Реквизит.Продавец") == [data, first]
    assert chosen(objectFqn="Catalog.Товары.Attribute.Артикул") == [first]
    assert "Showing 2-2 of 3. Pass offset=2" in sample.text("list_revisions", limit=1, offset=1)
    assert "No revisions found" in sample.text("list_revisions", message="%")


def test_bad_input(edt):
    assert "since 'вчера'" in edt.error("list_revisions", since="вчера")
    assert "'2024-13-01' is not a valid date" in edt.error("list_revisions", until="2024-13-01")
    assert "Swap them" in edt.error("list_revisions", since="2024-02-01", until="2024-01-01")
    assert "not both" in edt.error("list_revisions", objectFqn="Catalog.Товары", modulePath=MODULE)
    assert "Did you mean: Товары" in edt.error("list_revisions", objectFqn="Catalog.Товар")
    assert "Unknown revision 'mian'" in edt.error("list_revisions", revision="mian")
