from tests.e2e.harness import table_rows
from tests.e2e.stories import MODULE, commit, method, rename_catalog


def test_lines_keep_their_commits_through_a_rename_and_new_line_ends(sample):
    old, new = "Catalogs/Товары/ManagerModule.bsl", "Catalogs/Изделия/ManagerModule.bsl"
    sample.save(old, "")
    commit(sample, "Пусто")
    sample.save(old, method("Один", "А = 1;", "Б = 1;") + method("Два", "В = 1;"))
    first = commit(sample, "Начало", "Анна")
    sample.save(old, (method("Один", "А = 2;", "Б = 1;") + method("Два", "В = 1;")).replace("\n", "\r\n"))
    second = commit(sample, "Правка", "Борис")
    rename_catalog(sample, "Товары", "Изделия")
    commit(sample, "Имя")
    sample.save(new, method("Один", "А = 2;", "Б = 1;") + method("Два", "В = 2;"))

    text = sample.text("get_blame", modulePath=new)
    assert [tuple(row.values()) for row in table_rows(text, "### Lines")] == [
        ("1", first, "Анна"),
        ("2", second, "Борис"),
        ("3-6", first, "Анна"),
        ("7", "uncommitted", ""),
        ("8-9", first, "Анна"),
    ]
    assert [(row["Lines"], row["Then in"]) for row in table_rows(text)] == [("1", "-"), ("1", old), ("7", old)]
    assert f"@@ 2 {second} 2024-03-01 Борис\n2: \tА = 2;\n" in sample.text(
        "get_blame", modulePath=new, methodName="один"
    )
    assert "**Lines:** 8-9 of 9" in sample.text("get_blame", modulePath=new, startLine=8, endLine=99)
    assert "Pass startLine=4" in sample.text("get_blame", modulePath=new, limit=3)
    assert f"| 1-9 | {first} |" in sample.text("get_blame", modulePath=old, revision=first)


def test_bad_input(edt):
    assert "File not found: Нет.bsl" in edt.error("get_blame", modulePath="Нет.bsl")
    assert "Method 'Нет' not found" in edt.error("get_blame", modulePath=MODULE, methodName="Нет")
    assert "startLine 9999 is outside" in edt.error("get_blame", modulePath=MODULE, startLine=9999)
    assert "Invalid startLine '0'" in edt.error("get_blame", modulePath=MODULE, startLine=0)
    assert "Swap them" in edt.error("get_blame", modulePath=MODULE, startLine=3, endLine=2)
    edt.save(MODULE, "")
    assert "The module is empty" in edt.text("get_blame", modulePath=MODULE)
