"""tests/unit/edits/test_renaming.py has each kind of use."""

from mcp.types import ElicitResult

from tests.e2e.harness import connect, table_rows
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


def test_a_confirmed_rename_is_written_only_with_consent(sample):
    given = {"modulePath": MODULE, "methodName": "ЦенаТовара", "newName": "Иная", "confirm": True}
    assert "consent" in sample.error("rename_method", **given)
    assert git(sample.root, "status", "--porcelain") == ""

    async def agree(context, question):
        assert "ЦенаТовара to Иная" in question.message
        return ElicitResult(action="accept", content={})

    with connect(sample.server.url, elicitation_callback=agree) as session:
        session.text("rename_method", projectName=sample.name, **given)
    assert [line[:4] for line in git(sample.root, "diff", "--numstat").splitlines()] == ["1\t1\t"] * 3
    assert '&Вместо("Иная")'.encode() in sample.module_file(MODULE, sample.extension_sources).read_bytes()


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
