import zipfile

from mcp.types import ElicitResult

from api.call import Service
from api.caller import Caller
from api.consent import Limits
from api.dispatch import run_tool
from tests.e2e.changes import compare, diverge
from tests.e2e.harness import connect, table_rows
from tests.projects import git, make_project

SAVED = """<?xml version="1.0" encoding="UTF-8"?>\r
<Settings Format_version="2.0">\r
  <!-- наше -->\r
  <Correspondences><Pair a='1'/></Correspondences>\r
  <MergeSettings>\r
    <Node Key="$$Root$$">\r
      <Node Key="roles" MergeRule="CustomMerge" OrderSide="Main"/>\r
    </Node>\r
  </MergeSettings>\r
</Settings>"""
ROLES = [{"path": ["roles"], "rule": "DoNotMerge"}]


def decisions(reply):
    return [(row["Path"], row["Rule"]) for row in table_rows(reply)]


def test_a_new_archive_is_checked_against_a_comparison_and_steers_a_merge(edt):
    diverge(edt)
    given = {"mode": "write", "filePath": str(edt.root / "правила.zip"), "comparisonId": compare(edt)[0]}
    wrong = [{"path": ["catalogs", "Склады:Склады:Склады"], "rule": "DoNotMerge"}]
    assert "Склады:Места:Склады" in edt.session.error("merge_rules", **given, decisions=wrong)
    right = [{"path": ["Справочники", "склады:места:склады"], "rule": "donotmerge"}]
    edt.session.text("merge_rules", **given, decisions=right)
    read = edt.session.text("merge_rules", mode="read", filePath="правила.zip")
    assert decisions(read) == [('["catalogs", "Склады:Места:Склады"]', "DoNotMerge")]
    preview = edt.text("merge_revision", otherRevision="vendor", mergeRulesFile="правила.zip")
    assert [row["Object"] for row in table_rows(preview, "### Not merged")] == ["Catalog.Склады"]


def test_a_file_is_replaced_only_as_its_own_base_and_keeps_all_else(edt):
    file = edt.root / "правила.zip"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("Склад_а_б.xml", SAVED)
        archive.writestr("заметка.txt", "текст")
    before, given = file.read_bytes(), {"mode": "write", "filePath": str(file), "decisions": ROLES}
    assert "exists" in edt.session.error("merge_rules", **given)
    assert "consent" in edt.session.error("merge_rules", **given, basedOn=str(file))
    edt.session.text("merge_rules", **given | {"filePath": "копия.xml"}, basedOn=str(file))
    expected = SAVED.replace("CustomMerge", "DoNotMerge").encode()
    assert ((edt.root / "копия.xml").read_bytes(), file.read_bytes()) == (expected, before)

    async def agree(context, question):
        assert "cannot be undone" in question.message
        return ElicitResult(action="accept", content={})

    with connect(edt.server.url, elicitation_callback=agree) as session:
        session.text("merge_rules", **given, basedOn=str(file))
    with zipfile.ZipFile(file) as archive:
        assert [archive.read(name) for name in archive.namelist()] == [expected, "текст".encode()]


def test_a_read_only_connection_reads_and_does_not_write(serve, tmp_path):
    served = serve(make_project(tmp_path / "проба"))
    (served.root / "old.xml").write_text(SAVED, encoding="utf-8")
    service, caller = Service(lambda: served.workspace, None), Caller(limits=Limits(read_only=True))
    read = run_tool(service, "merge_rules", {"mode": "read", "filePath": "old.xml"}, caller=caller)
    assert decisions(read.text) == [('["roles"]', "CustomMerge")]
    given = {"mode": "write", "filePath": "new.xml", "decisions": ROLES}
    assert "read-only" in run_tool(service, "merge_rules", given, caller=caller).text
    assert not (served.root / "new.xml").exists()


def test_bad_input_writes_nothing(edt, tmp_path):
    def rule(*path, name="DoNotMerge"):
        return {"decisions": [{"path": path, "rule": name}]}

    refusals = [
        ({"filePath": str(tmp_path / "a.xml")}, "outside the served"),
        ({"filePath": ".git/a.xml"}, ".git"),
        ({"filePath": "a.XML"}, "lower case"),
        ({"filePath": "a.zip"}, "comparisonId"),
        ({"filePath": str(edt.sources / "Catalogs/Товары/a.xml")}, "source file"),
        ({"basedOn": "нет.xml"}, "basedOn not found"),
        ({"mode": "read"}, "mode=write"),
        ({"decisions": []}, "decisions is required"),
        ({"decisions": [*ROLES, {"path": ["Роли"], "rule": "GetFromOther"}]}, "two rules"),
        (rule("roles", name="Take"), "GetFromOther"),
        (rule("котлеты"), "no collection"),
        (rule("catalogs", "Товары"), "three names"),
        (rule("catalogs", "А:А:А", "0"), "parts of an object"),
    ]
    for change, reason in refusals:
        given = {"mode": "write", "filePath": "a.xml", "decisions": ROLES} | change
        assert reason in edt.session.error("merge_rules", **given)
    assert (git(edt.root, "status", "--porcelain"), list(tmp_path.iterdir())) == ("", [])
