"""Findings follow the files, whichever way they are worked out."""

import random
import re
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from indexer.checks import background, checker, registry, scanning
from indexer.checks.listing import listing_of
from indexer.checks.running import WHOLE, Runner
from indexer.checks.states import States
from indexer.family import Family
from indexer.ingest.workers import Workers
from indexer.view import Caches
from tests.projects import git, write_files

MODULE = "CommonModules/Пример/Module.bsl"
PROJECTS = ("Склад", "Склад.Доставка", "Обработки")
BROKEN = "Процедура А() Экспорт\n\tСкладСервер.Нет();\nКонецПроцедуры\n"


def afresh(checked, name):
    """With no cache and no earlier state."""
    with checked.served.family(name) as family:
        caches = Caches()
        views = [replace(view, caches=caches) for view in family.views]
        own = next(view for view in views if view.name == name)
        found = Runner(checked.workspace.database, Family(own, views), registry.all_checks()).run(
            [*listing_of(own), WHOLE]
        )
    return sorted(each for findings in found.values() for each in findings)


def spoil(root, rng):
    """Misspell a name that something declares, take an Export or a flag away, or delete a file."""
    changes = [
        ("*.bsl", r"((?:Процедура|Функция) \w+)(?=\(.*Экспорт)", r"\1Х"),
        ("*.bsl", r"\) Экспорт", ")"),
        ("*.bsl", r"((?:Процедура|Функция) \w+\()\w.*(\) Экспорт)", r"\1\2"),
        ("*.bsl", r"&НаСервере\b", "&НаКлиенте"),
        ("*.mdo", r"(    <name>\w+)<", r"\1Х<"),
        ("*.mdo", r"(\n  <name>\w+)<", r"\1Х<"),
        ("*.mdo", r"<(server|serverCall|hierarchical|clientManagedApplication)>true</\1>", ""),
        ("*.mdo", r"<types>CatalogRef\.\w+", "<types>CatalogRef.Склады"),
        ("*.mdo", r"<registerRecords>.*</registerRecords>", ""),
        ("*.form", r"(<name>\w+)<", r"\1Х<"),
        ("*.*", None, None),
    ]
    glob, pattern, new = rng.choice(changes)
    texts = {file: file.read_text("utf-8") for file in sorted(root.glob(f"*/src/*s/**/{glob}"))}
    file = rng.choice([file for file, text in texts.items() if pattern is None or re.search(pattern, text)])
    found = pattern and rng.choice(list(re.finditer(pattern, texts[file])))
    write_files(root, {file: found and texts[file][: found.start()] + found.expand(new) + texts[file][found.end() :]})
    return f"{file.name}: {found and found[0]}"


@pytest.mark.parametrize("seed", range(4))
def test_checking_again_after_changes_equals_checking_afresh(checked, seed):
    rng, steps = random.Random(seed), []
    checked.findings()
    try:
        for _ in range(6):
            steps.append(spoil(checked.root, rng))
            for name in PROJECTS:
                assert sorted(checked.findings(project=name)) == afresh(checked, name), steps
    finally:
        git(checked.root, "checkout", "-q", "--", ".")
    assert sorted(checked.findings(project="Склад")) == afresh(checked, "Склад")


def test_a_change_of_a_body_checks_its_object_alone(checked, monkeypatch):
    checked.lay({MODULE: BROKEN})
    checked.findings()
    asked, scanned, run, scan = [], [], Runner.run, scanning.scan
    monkeypatch.setattr(Runner, "run", lambda self, keys: asked.extend(keys) or run(self, keys))
    monkeypatch.setattr(scanning, "scan", lambda text: scanned.append(text) or scan(text))
    checked.lay({MODULE: f"{BROKEN}Процедура Единственная()\nКонецПроцедуры"})
    checked.findings()
    assert asked == ["commonmodule.пример"]
    assert scanned == ["Процедура Единственная()\nКонецПроцедуры\n"]


@pytest.mark.parametrize("check", ["bsl-preprocessor-syntax", "empty-except-statement", "xml-syntax"])
def test_a_check_that_throws_costs_itself_on_that_file(checked, monkeypatch, check):
    known = registry.all_checks()

    def throw(subject):
        if "Особый" in getattr(subject, "text", "") if check != "xml-syntax" else subject.fqn.endswith("Пример"):
            raise KeyError
        return ()

    monkeypatch.setitem(known, check, replace(known[check], find=throw))
    monkeypatch.setattr(scanning, "_of_code", lambda: [each for each in known.values() if each.level == "Code"])
    checked.lay({MODULE: BROKEN.replace("А()", f"Особый{known[check].level}()")})
    reply = checked.call("get_project_errors", objects=["CommonModule"]).text
    assert reply.count(f"{check} failed here with KeyError") == 1
    assert "Нет" in reply


@pytest.fixture
def forgetful(checked, monkeypatch):
    """Nothing is checked yet, and any amount of work counts as much."""
    checked.lay({MODULE: BROKEN})
    expected = afresh(checked, "Склад")
    monkeypatch.setattr(checked.workspace.caches.get(States), "_kept", {})
    monkeypatch.setattr(checker, "_WORTH_WORKERS_BYTES", 0)
    return expected


def test_workers_find_the_same(checked, forgetful, monkeypatch):
    monkeypatch.setattr("indexer.ingest.workers._WORTH_WORKERS_BYTES", 0)
    assert sorted(checked.findings(project="Склад")) == forgetful


def test_workers_get_no_batch_once_the_time_is_up(checked, forgetful, monkeypatch):
    monkeypatch.setattr("indexer.ingest.workers._WORTH_WORKERS_BYTES", 0)
    clock = SimpleNamespace(monotonic=count().__next__)  # it passes the deadline as the slice is handed over
    monkeypatch.setattr(checker, "time", clock)
    monkeypatch.setattr("indexer.ingest.workers.time", clock)
    with checked.served.family("Склад") as family:
        checking = checker.Checker(checked.workspace)
        state = checking.states.of(family, frozenset(registry.all_checks()))
        assert checking.complete(family, state, list(state.own), deadline=1) == list(state.own)
    assert sorted(checked.findings(project="Склад")) == forgetful


def test_the_whole_of_a_large_project_is_checked_ahead_outside_the_server(checked, forgetful, monkeypatch):
    monkeypatch.setattr(checker, "_BYTES_PER_LISTED_OWNER", 1 << 20)
    monkeypatch.setattr(checker, "Runner", None)  # a worker imports its own
    workers = Workers(checked.workspace.database, in_background=True)
    with checked.served.family("Склад") as family:
        checking = checker.Checker(checked.workspace)
        state = checking.states.of(family, frozenset(registry.all_checks()))
        try:
            checking.check_some(family, state, [WHOLE], workers, 1)
        finally:
            workers.stop()
    assert list(state.findings) == [WHOLE]


def test_an_answer_says_when_checks_are_still_running(checked, forgetful, monkeypatch):
    monkeypatch.setattr(checked.workspace, "options", replace(checked.workspace.options, wait_seconds=0))
    monkeypatch.setattr(checked.served.project.live.__class__, "require", lambda *_: None)
    assert "Checks of Склад are still running" in checked.call("get_project_errors").text
    monkeypatch.setattr(background, "LEAST_FILES", 0)
    ahead = background.Ahead(checked.workspace, Workers(checked.workspace.database))
    assert not ahead.step()  # it first waits to see that nobody is writing
    while ahead.step():
        pass
    reply = checked.call("get_project_errors").text
    assert "still running" not in reply
    assert f"{len(forgetful)} problems" in reply
