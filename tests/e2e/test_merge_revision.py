"""tests/unit/merging has each kind of change."""

from mcp.types import ElicitResult

from tests.e2e.changes import MODULE, compare, diverge, file_of
from tests.e2e.harness import connect, table_rows
from tests.projects import git


def state(sample):
    return git(sample.root, "status", "--porcelain"), git(sample.root, "diff")


async def agree(context, question):
    assert "1 conflict" in question.message
    return ElicitResult(action="accept", content={})


def test_a_preview_a_merge_with_consent_and_its_undo(sample):
    diverge(sample)
    before = state(sample)
    old = {name: file_of(sample, name).read_bytes() for name in (MODULE, "catalog", "form", "rights")}
    preview = sample.text("merge_revision", otherRevision="vendor")
    assert [(row["Object"], row["Where"]) for row in table_rows(preview, "### Conflicts")] == [
        ("CommonModule.СкладКлиентСервер", "ПересчитатьСумму")
    ]
    assert [(row["Object"], row["Action"]) for row in table_rows(preview, "### Merged")] == [
        ("CommonModule.СкладКлиентСервер", "changed"),
        ("Catalog.Места", "renamed from Склады"),
        ("Catalog.Товары", "changed"),
    ]
    assert "consent" in sample.error("merge_revision", otherRevision="vendor", confirm=True)
    assert state(sample) == before

    with connect(sample.server.url, elicitation_callback=agree) as session:
        reply = session.text("merge_revision", comparisonId=compare(sample)[0], confirm=True)
        taken = {MODULE: ("Отказ = Истина;", "Отказ = Да();"), "catalog": ("ength>25<", "ength>30<")}
        for name, change in (taken | {"form": (">Шапка<", ">Верх<"), "rights": ("", "")}).items():
            assert file_of(sample, name).read_bytes() == old[name].replace(*map(str.encode, change), 1)
        assert sample.descriptor_file("Catalogs/Места").exists()
        assert "Места</" in sample.descriptor_file("Configuration").read_text("utf-8")
        session.text("undo_edit", editId=int(reply.partition("**Edit ")[2].partition("*")[0]))
    assert state(sample) == before


def test_bad_input(edt):
    def error(**given):
        return edt.error("merge_revision", **given)

    assert "otherRevision are required" in error()
    assert "not both" in error(otherRevision="HEAD", comparisonId="1")
    assert "Unknown comparisonId '1'" in error(comparisonId="1")
    assert "Unknown revision 'нет'" in error(otherRevision="нет")
    assert "merged into" in error(otherRevision="working")
    assert "Pass Catalog.Товары." in error(otherRevision="HEAD", scope="Catalog.Товары.Form.ФормаЭлемента")
    assert "Did you mean: Товары" in error(otherRevision="HEAD", scope="Catalog.Тавары")
    unrelated = git(edt.root, "commit-tree", "HEAD^{tree}", "-m", "Выпуск")
    assert "Pass ancestorRevision" in error(otherRevision=unrelated)
    assert state(edt) == ("", "")
