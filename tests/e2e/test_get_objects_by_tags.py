from tests.e2e.harness import column
from tests.e2e.labels import TAGS, TAGS_FILE, put


def test_lists_objects_by_tag_and_marks_those_that_are_gone(sample):
    put(sample, TAGS_FILE, TAGS)
    text = sample.text("get_objects_by_tags", tags="важно,Долг,Важное")
    assert column(text, "Object FQN", "Tag: Важно") == ["Catalog.Товары"]
    assert column(text, "Object FQN", "Tag: Долг")[1:] == ["Справочник.склады", "Catalog.Удалённый (not found)"]
    assert "## Tags not found\n\n- Важное. Did you mean: Важно?" in text
    assert "Found 3 objects across 2 tags" in text
    assert "Showing 2-2 of 3." in sample.text("get_objects_by_tags", tags=["Долг"], limit=1, offset=1)


def test_lists_the_untagged(sample):
    put(sample, TAGS_FILE, TAGS)
    text = sample.text("get_objects_by_tags", untagged=True, metadataType="Справочники")
    assert column(text, "Object FQN") == ["Catalog.Контрагенты"]


def test_something_must_be_asked_for(edt):
    assert "Tags are required, or untagged=true" in edt.error("get_objects_by_tags", tags=[])
