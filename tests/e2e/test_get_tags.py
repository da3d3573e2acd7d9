from tests.e2e.harness import column, table_rows
from tests.e2e.labels import TAGS, TAGS_FILE, put
from tests.projects import commit_all, write_files


def test_lists_the_tags_as_they_are_now_and_as_they_were(sample):
    assert "No tags defined in project: Склад" in sample.text("get_tags")
    put(sample, TAGS_FILE, TAGS)
    commit_all(sample.root)
    assert [list(row.values()) for row in table_rows(sample.text("get_tags"))] == [
        ["1", "Важно", "#FF0000", r"а \| \*б\*", "1"],
        ["2", "Долг", "#00FF00", "", "3"],
    ]
    put(sample, TAGS_FILE, TAGS.replace("Долг", "Иное"))
    assert column(sample.text("get_tags", offset=1), "Name") == ["Иное"]
    assert column(sample.text("get_tags", revision="HEAD"), "Name") == ["Важно", "Долг"]
    assert "No tags defined" in sample.text("get_tags", revision="HEAD~1")


def test_a_folder_that_git_ignores_is_read(edt):
    write_files(edt.root, {".gitignore": ".settings/\n"})
    put(edt, TAGS_FILE, TAGS)
    assert "**Total tags:** 2" in edt.text("get_tags")


def test_tags_are_no_change_to_the_configuration(designer):
    put(designer, TAGS_FILE, TAGS)
    commit_all(designer.root, "Метки")
    assert "metadata-tags" not in designer.text("diff_revisions", fromRevision="HEAD~1")
    assert "Configuration" not in designer.text("list_revisions", limit=1)


def test_a_broken_file_is_named(edt):
    for content, reason in [("tags:\n- name: 'а\n", "not valid YAML at line"), ("tags: 3", "a list under 'tags'")]:
        put(edt, TAGS_FILE, content)
        error = edt.error("get_tags")
        assert error.startswith(f"{TAGS_FILE} of Склад")
        assert reason in error
