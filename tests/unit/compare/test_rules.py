import zipfile

import pytest

from indexer.compare.rules import load_rules
from indexer.compare.trees import Subject
from indexer.errors import RequestError

RULES = """<Settings Format_version="2.0"><MergeSettings><Node Key="$$Root$$" MergeRule="DoNotMerge">
<Node Key="catalogs" MergeRule="MergePrioritizingMain">
<Node Key="Ящики:Тара:Ящики" MergeRule="GetFromOther"><Node Key="comment" MergeRule="DoNotMerge"/></Node>
<Node Key="NONE:Мешки:NONE" MergeRule="MergePrioritizingOther"/>
</Node></Node></MergeSettings></Settings>"""


def subject(kind, *names):
    return Subject(kind, names, (None,) * 3, is_identical=False)


def archive(path, entries):
    with zipfile.ZipFile(path, "w") as file:
        for name, text in entries.items():
            file.writestr(name, text)


@pytest.mark.parametrize("name", ["rules.xml", "rules.zip"])
def test_the_nearest_rule_holds(tmp_path, name):
    (tmp_path / "rules.xml").write_text(RULES, encoding="utf-8-sig")
    archive(tmp_path / "rules.zip", {"Другой_а_б.xml": "<Settings/>", "Склад_а_б.xml": RULES})
    rules = load_rules(name, [tmp_path.resolve()], "Склад")
    subjects = [
        subject("Catalog", "Ящики", "Ящики", "Тара"),
        subject("Catalog", None, None, "Мешки"),
        subject("Catalog", "А", "А", "А"),
        subject("Role", "А", "А", "А"),
    ]
    expected = ["GetFromOther", "MergePrioritizingOther", "MergePrioritizingMain", "DoNotMerge"]
    assert [rules.rule(each) for each in subjects] == expected
    assert rules.unused(subjects) == 1


def test_bad_files_are_refused(tmp_path):
    served = tmp_path.resolve() / "served"
    served.mkdir()
    (tmp_path / "outer.xml").write_text(RULES, encoding="utf-8")
    (served / "form.xml").write_bytes(b"<Form/>")
    (served / "cut.zip").write_bytes(b"PK\x03\x04")
    archive(served / "two.zip", {"a.xml": RULES, "b.xml": RULES})
    reasons = {
        "../outer.xml": "outside the served folders",
        str(tmp_path / "outer.xml"): "outside the served folders",
        "none.xml": "not found: none.xml",
        "form.xml": "<Form>, not <Settings>",
        "cut.zip": "cannot be read",
        "two.zip": "holds a.xml, b.xml",
    }
    for name, reason in reasons.items():
        with pytest.raises(RequestError, match=reason):
            load_rules(name, [served], "Склад")
