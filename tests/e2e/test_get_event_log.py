import json
import shutil
from datetime import datetime

import pytest

from api.call import Service
from api.caller import Caller
from api.dispatch import run_tool
from api.settings import load_settings
from api.settings.infobase_book import InfobaseBook
from tests.event_logs import Record, uuid_of, write_sqlite_log, write_text_log
from tests.projects import commit_all, copy_sample

AT = datetime(2026, 4, 6, 9)
CLIENT = "CommonModules/СкладКлиент/Module.bsl"
CODE = "Процедура Первая()\n\tВторая();\nКонецПроцедуры\n\nПроцедура Вторая()\n\tИтог = 1 / 0;\nКонецПроцедуры\n"
STACK = """Деление на 0
{ОбщийМодуль.СкладКлиент.Модуль(6,7)}: Ожидается выражение
\tИтог = <<?>>1 / 0; (Проверка: Сервер)
{CommonModule.складклиент.Module(2)}:\tВторая();
"""


@pytest.fixture
def infobase(tmp_path):
    """Gives a sample's server an infobase whose log has these errors."""
    files = []

    def register(sample, *comments):
        records = [Record(AT, "E", 2, 3, comment, (2,), 42, '{"S","Накладная 7"}') for comment in comments]
        folder = write_text_log(tmp_path / "база" / "1Cv8Log", {"20260406000000": [Record(AT), *records]})
        files.append(sample.server.home / "letopis.toml")
        table = f'[infobases.main]\nproject = "{sample.name}"\nfile = {json.dumps(str(folder.parent))}\n'
        files[-1].write_text(table, encoding="utf-8")
        return folder

    yield register
    for file in files:
        file.unlink()


def frames(sample, **arguments):
    events = sample.json("get_event_log", severity="E", **arguments)["events"]
    return [frame for event in events for frame in event["frames"]]


def test_reads_the_log_of_the_projects_infobase(edt, infobase):
    folder = infobase(edt, "Первая", "Вторая")
    asked = {"severity": "ошибка, W", "user": ["Кладовщик"], "session": 42, "from": "2026-04-06", "to": "2026-04-06"}
    reply = edt.json("get_event_log", order="date_desc", limit=1, **asked)
    assert reply.pop("events") == [
        {"date": "2026-04-06T09:00:00", "severity": "E", "severityPresentation": "Error", "user": "Кладовщик"}
        | {"computer": "СКЛАД-1", "application": "1CV8C", "event": "_$PerformError$_", "comment": "Вторая"}
        | {"metadata": "Документ.ПоступлениеТоваров", "metadataUuid": uuid_of(2), "session": 42, "data": "Накладная 7"}
    ]
    counts = {"matched": 2, "scanned": 3, "returned": 1, "limit": 1, "offset": 0, "truncated": False}
    assert (
        reply == {"success": True, "resolvedLogDir": str(folder), "infobaseType": "FILE", "format": "text-2.0"} | counts
    )
    assert "Did you mean: Кладовщик" in edt.json("get_event_log", user="Кладовщиг")["notes"][0]


def test_an_error_is_traced_to_its_methods_and_their_last_changes(edt, infobase):
    folder = infobase(edt, STACK)
    edt.save(CLIENT, CODE)
    first = commit_all(edt.root, "Два метода", GIT_AUTHOR_DATE="2026-04-01T10:00:00")
    edt.save(CLIENT, CODE.replace("\tВторая();", "\tА = 1;\n\tБ = 2;\n\tВторая(А);"))
    second = commit_all(edt.root, "Параметр", GIT_AUTHOR_DATE="2026-04-07T10:00:00")
    inner, outer = frames(edt, projectName=None, logDir=str(folder))
    assert first.startswith(inner["lastChange"].pop("revision")) and second.startswith(outer["lastChange"]["revision"])
    assert inner == {
        "place": "ОбщийМодуль.СкладКлиент.Модуль(6)",
        "projectName": "Склад",
        "modulePath": CLIENT,
        "line": 8,
        "methodName": "Вторая",
        "match": "moved",
        "lastChange": {"date": "2026-04-01T10:00", "author": "Test", "message": "Два метода", "afterEvent": False},
    }
    assert (outer["methodName"], outer["match"], outer["lastChange"]["afterEvent"]) == ("Первая", "line", True)
    then = [(each["line"], each["match"], each["lastChange"]["message"]) for each in frames(edt, revision=first)]
    assert then == [(6, "text", "Два метода"), (2, "text", "Два метода")]
    edt.save(CLIENT, "Процедура Первая()\n\tВторая();\nКонецПроцедуры\n")
    inner, outer = frames(edt)
    assert "line" not in inner and outer["lastChange"] == {"uncommitted": True}


def test_frames_of_extensions_and_external_objects(sample, infobase):
    infobase(
        sample,
        "{Доставка ОбщийМодуль.СкладСервер.Модуль(2)}\n{ВнешняяОбработка.ЗагрузкаЦен.МодульОбъекта(1)}",
        "{Чужое ОбщийМодуль.СкладСервер.Модуль(2)}\n{Справочник.Товары.Форма.ФормаЭлемента.Форма(1)}",
    )
    found = frames(sample, projectName=sample.extension)
    assert [each.get("projectName") for each in found] == [sample.extension, sample.external, None, "Склад"]
    assert [each["lastChange"]["message"] for each in found if "modulePath" in each] == ["Первая версия"] * 3


def test_a_page_is_cut_for_its_size(edt, infobase):
    infobase(edt, *["x" * 19_000] * 40)
    reply = edt.json("get_event_log")
    assert 20 < reply["returned"] == len(reply["events"]) < 30 and f"offset={reply['returned']} " in reply["notes"][0]


def test_the_first_event_counts_towards_the_size_of_a_page(edt, infobase):
    infobase(edt, *["x" * 19_000] * 40)
    events = edt.json("get_event_log", severity="E")["events"]
    assert sum(len(str(event)) for event in events) <= 500_000


def test_bad_input_is_named(edt, infobase, tmp_path):
    assert "No infobase is set for Склад" in edt.error("get_event_log")
    folder = infobase(edt)
    elsewhere = write_text_log(tmp_path / "чужая", {})
    for arguments, advice in [
        ({"projectName": None}, "list_projects"),
        ({"applicationId": "other"}, "Склад has main"),
        ({"severity": "Fatal"}, "Invalid severity 'Fatal'"),
        ({"from": "вчера"}, "Invalid from 'вчера'"),
        ({"from": "2026-04-07", "to": "2026-04-06"}, "Swap them"),
        ({"session": "1,2"}, "Invalid session '1,2'"),
        ({"revision": "нет-такой"}, "нет-такой"),
        ({"logDir": "1Cv8Log"}, "not an absolute path"),
        ({"logDir": str(elsewhere)}, "add it to the setting event_log_folders"),
        ({"logDir": f"{folder}/../../чужая"}, "do not allow"),
    ]:
        assert advice in edt.error("get_event_log", **arguments)
    shutil.rmtree(folder)
    assert f"There is no event log at {folder}" in edt.error("get_event_log")


def test_log_dir_is_read_only_where_the_settings_and_the_token_allow(serve_sample, tmp_path, monkeypatch):
    served = serve_sample(copy_sample("edt/Склад", tmp_path / "Склад"))
    copy = write_sqlite_log(tmp_path / "копии" / "апрель", [Record(AT, comment=STACK)])
    own = write_text_log(tmp_path / "кластер", {})
    table = {"project": "Склад", "server": "host/stock", "log_folder": str(own)}
    monkeypatch.setenv("LETOPIS_EVENT_LOG_FOLDERS", str(copy.parent))
    book = InfobaseBook(load_settings(home=tmp_path, infobases={"main": table}))

    def read(folder, *projects):
        service, caller = (
            Service(lambda: served.workspace, None, infobases=book),
            Caller(projects=frozenset(projects) or None),
        )
        return run_tool(service, "get_event_log", {"logDir": str(folder)}, caller=caller).structured

    reply = read(copy)
    assert (reply["format"], reply["infobaseType"]) == ("sqlite", "OVERRIDE")
    assert reply["events"][0]["frames"][0]["modulePath"] == CLIENT
    assert read(own, "Склад")["success"]
    assert "no limit to projects" in read(copy, "Склад")["error"] and "do not allow" in read(own, "Другой")["error"]
    try:
        (copy.parent / "ссылка").symlink_to(write_text_log(tmp_path / "чужая", {}))
    except OSError:
        pytest.skip("links need a privilege on Windows")
    assert "do not allow" in read(copy.parent / "ссылка")["error"]
