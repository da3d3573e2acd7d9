import re

import pytest

from tests.e2e.harness import table_rows
from tests.projects import commit_all, git

MODULE = "CommonModules/Дневник/Module.bsl"


def save(sample, data):
    """Write the module, or delete it, and return the event."""
    file = sample.module_file(MODULE)
    file.parent.mkdir(parents=True, exist_ok=True)
    sample.text("list_events", limit=1)
    if data is None:
        file.unlink()
    else:
        (draft := sample.root / "draft").write_bytes(data.encode())
        draft.replace(file)
    return table_rows(sample.text("list_events", limit=1))[0]


def test_a_files_life_is_listed_newest_first_with_diffs(sample):
    path = sample.module_file(MODULE).relative_to(sample.sources.parent if sample.format == "edt" else sample.sources)
    events = [save(sample, data) for data in ("А = 1;\n", "А = 2; // ```\n", "А = 2; // ```\r\n", None)]
    assert [event["Summary"] for event in events] == [
        f"1 {verb}: {path.as_posix()}" for verb in ("added", "changed", "changed", "removed")
    ]
    file = sample.module_file(MODULE)
    for written in (
        MODULE,
        "дневник",
        str(file),
        str(file.parent),
        str(file.relative_to(sample.root)).replace("/", "\\"),
    ):
        assert table_rows(sample.text("list_events", path=written)) == events[::-1]
    page = sample.text("list_events", path=MODULE, limit=2, offset=1)
    assert table_rows(page) == [events[2], events[1]]
    assert "Showing 2-3 of 4. Pass offset=3" in page
    assert "````diff\n@@ line 1 @@\n-А = 1;\n+А = 2; // ```\n````" in sample.text(
        "list_events", position=events[1]["Position"]
    )
    assert "Only line ends" in sample.text("list_events", position=events[2]["Position"])


def test_a_commit_is_logged_before_the_call_and_outlives_a_reset(edt):
    edt.text("list_events", limit=1)
    commit = commit_all(edt.root, "Потерянная работа")
    rows = {row["Kind"]: row for row in table_rows(edt.text("list_events", limit=3))}
    assert rows["commits"]["Summary"] == f"1 commit: {commit[:10]}"
    assert rows["head"]["Summary"] == f"on main at {commit[:10]}"
    assert f"main {edt.first_commit[:10]} → {commit[:10]}" in rows["refs"]["Summary"]
    git(edt.root, "reset", "-q", "--hard", "HEAD~1")
    assert f"| {commit} | Test: Потерянная работа |" in edt.text("list_events", position=rows["commits"]["Position"])


def test_filters(edt):
    assert {row["Kind"] for row in table_rows(edt.text("list_events", actor="GIT"))} == {"refs", "commits"}
    assert {row["Kind"] for row in table_rows(edt.text("list_events", kind="Head"))} == {"head"}
    latest = table_rows(edt.text("list_events", limit=1))
    day = latest[0]["Time"][:10]
    assert table_rows(edt.text("list_events", since=day, until=day, limit=1)) == latest
    for nothing in ({"until": "01.01.2020"}, {"since": "2999-01-01"}, {"path": "%"}, {"actor": "никто"}):
        assert "**Total:** 0 events" in edt.text("list_events", **nothing)


def test_a_large_event_is_bounded(edt):
    text = edt.text("list_events", position=1, limit=2)
    assert text.count("(added)") == 2
    assert "Pass offset=2" in text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"kind": "file"}, "Did you mean: files"),
        ({"since": "вчера"}, "Invalid since 'вчера'"),
        ({"until": "2024-13-01"}, "'2024-13-01' is not a valid date"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, "Swap them"),
        ({"editId": 10**9}, "No edit 1000000000"),
        ({"position": 0}, "No event at position 0"),
        ({"position": 10**30}, "has events 1 to"),
    ],
)
def test_bad_input(edt, arguments, said):
    assert said in edt.error("list_events", **arguments)


def test_an_edit_is_shown_with_its_whole_diff(sample):
    lines = [f"// {number} {'длинно ' * 10}" for number in range(700)]
    module = {"modulePath": "CommonModules/СкладСервер/Module.bsl", "mode": "append"}
    steps = [
        {"tool": "write_module_source", "arguments": {**module, "projectName": name, "source": source}}
        for name, source in ((sample.name, "\n".join(lines)), (sample.extension, "// последняя"))
    ]
    edit_id = int(re.search(r"\*\*Edit (\d+)", sample.text("apply_edits", steps=steps))[1])
    first = sample.text("list_events", editId=edit_id)
    assert [(row["Tool"], row["State"]) for row in table_rows(first)] == [("apply_edits", "applied")]
    second = sample.text("list_events", editId=edit_id, offset=int(re.search(r"Pass offset=(\d+)", first)[1]))
    assert sorted(re.findall(r"^\+(// (?:\d|последняя).*)", first + second, re.M)) == sorted([*lines, "// последняя"])
