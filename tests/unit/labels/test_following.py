from indexer.edits.pipeline import Author, run_edit
from indexer.labels.following import drop_from_labels, rename_in_labels
from indexer.metadata.layout import BOOKMARKS_FILE, GROUPS_FILE, TAGS_FILE
from tests.projects import make_project, write_files

FILES = {
    TAGS_FILE: "assignments:\n  Catalog.Товар: [a] # x\n  справочник.товар.Attribute.Вес: [a]\n  Catalog.Товары: [a]\n",
    GROUPS_FILE: "groups:\n- name: Г\n  path: Catalog\n  children:\n  - Catalog.Товар\n  - Catalog.Товары\n",
    BOOKMARKS_FILE: "bookmarks:\n- module: Catalogs/Товар/Forms/Ф/Module.bsl\n  text: А\n",
}


def test_labels_follow_a_renamed_object_and_go_with_a_removed_one(serve, tmp_path):
    root = make_project(tmp_path / "проект")
    write_files(root, FILES)
    workspace = serve(root).workspace

    def edit(change, *names):
        done = run_edit(workspace, Author("a", "a"), "test", lambda draft: change(draft, draft.view("Проба"), *names))
        return [(root / path).read_bytes().decode() for path in FILES], done.notes

    assert edit(rename_in_labels, "Catalog.Товар", "Catalog.Вещь")[0] == [
        "assignments:\n  Catalog.Вещь: [a] # x\n  Catalog.Вещь.Attribute.Вес: [a]\n  Catalog.Товары: [a]\n",
        FILES[GROUPS_FILE].replace("Товар\n", "Вещь\n"),
        FILES[BOOKMARKS_FILE].replace("Товар", "Вещь"),
    ]
    write_files(root, {GROUPS_FILE: "groups: ["})
    texts, [note] = edit(drop_from_labels, "Catalog.Вещь")
    assert texts == ["assignments:\n  Catalog.Товары: [a]\n", "groups: [", "bookmarks: []\n"]
    assert "groups.yaml of Проба is not valid YAML" in note
