from tests.e2e.harness import column, table_rows

MODULE = "CommonModules/СкладСервер/Module.bsl"


def test_lists_the_tasks_of_all_projects(sample):
    extension = sample.module_file("CommonModules/Дост_Расчеты/Module.bsl", sample.extension_sources)
    extension.write_text("// HACK: а | *б*\n", encoding="utf-8")
    rows = table_rows(sample.session.text("get_markers"))
    assert [(row["Type"], row["Priority"], row["Path"], row["Line"]) for row in rows] == [
        ("FIXME", "high", "/Склад/CommonModules/СкладКлиентСервер/Module.bsl", "45"),
        ("TODO", "normal", f"/Склад/{MODULE}", "77"),
        ("HACK", "normal", f"/{sample.extension}/CommonModules/Дост_Расчеты/Module.bsl", "1"),
    ]
    assert rows[2]["Message"] == r"HACK: а \| \*б\*"


def test_filters_by_a_path_however_it_is_spelt(sample):
    file = sample.module_file(MODULE)
    for path in ("/складсервер/", f"/склад/{MODULE}", "src/CommonModules/СкладС", file, file.relative_to(sample.root)):
        assert column(sample.text("get_markers", filePath=str(path)), "Type") == ["TODO"]


def test_filters_by_priority_and_pages(sample):
    assert column(sample.text("get_markers", priority="High"), "Type") == ["FIXME"]
    page = sample.text("get_markers", limit=1, offset=1)
    assert column(page, "Type") == ["TODO"]
    assert "Showing 2-2 of 2." in page


def test_broken_and_protected_files_are_problems_until_they_are_repaired(sample):
    sample.replace(sample.module_file(MODULE), "Итог = 0;", "Итог = ;")
    sample.descriptor_file("Catalogs/Склады").write_bytes(b"<a>\n<b></a>")
    sample.protect("CommonModules/СкладКлиент/Module.bsl")
    rows = table_rows(sample.text("get_markers", markerKind="problem"))
    assert sorted((row["Type"], row["Line"]) for row in rows) == [
        ("bsl-syntax", "92"),
        ("module-unread", "1"),
        ("xml-syntax", "2"),
    ]
    assert "No markers found." in sample.reset().text("get_markers", markerKind="problem")


def test_bad_arguments_are_named(edt):
    assert "'bookmark', 'task' or 'problem'" in edt.error("get_markers", markerKind="todo")
    assert "priority applies to task markers" in edt.error("get_markers", markerKind="bookmark", priority="high")
    assert "Did you mean: Склад" in edt.error("get_markers", projectName="Скла")
