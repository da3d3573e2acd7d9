"""The preview and the refusals. tests/unit/edits/test_renaming.py has the bytes that a rename writes."""

from tests.e2e.harness import table_rows
from tests.projects import git

MODULE = "CommonModules/СкладСервер/Module.bsl"


def test_a_preview_lists_the_places_and_writes_nothing(sample):
    sample.save("CommonModules/СкладКлиент/Module.bsl", "Процедура П(Нечто)\nНечто.ЦенаТовара();\nКонецПроцедуры\n")
    before = git(sample.root, "diff")
    reply = sample.text("rename_method", modulePath=MODULE, methodName="ценатовара", newName="Стоимость")
    assert "confirm=true" in reply
    assert sorted((row["Kind"], row["Project"]) for row in table_rows(reply, "### Changes")) == [
        ("call", sample.name),
        ("definition", sample.name),
        ("interception", sample.extension),
    ]
    assert [row["Code"] for row in table_rows(reply, "### Possible")] == ["Нечто.ЦенаТовара();"]
    assert git(sample.root, "diff") == before


def test_bad_input_changes_nothing(sample):
    goods = {"modulePath": "Catalogs/Товары/ObjectModule.bsl", "methodName": "ПриКопировании"}
    for expected, arguments in [
        ("is taken", {"newName": "СУММАДОКУМЕНТА"}),
        ("is taken", {"newName": "Дост_ЦенаТовара"}),
        ("of the platform", {"newName": "СтрШаблон"}),
        ("cannot name a method", {"newName": "Если"}),
        ("cannot name a method", {"newName": 'А"Б'}),
        ("already named", {"newName": "ЦенаТовара"}),
        ("Did you mean: ЦенаТовара", {"methodName": "ЦенаТавара"}),
        ("The platform calls ПриКопировании", goods),
    ]:
        given = {"modulePath": MODULE, "methodName": "ЦенаТовара", "newName": "Иная", "confirm": True, **arguments}
        assert expected in sample.error("rename_method", **given)
    assert git(sample.root, "status", "--porcelain") == ""
