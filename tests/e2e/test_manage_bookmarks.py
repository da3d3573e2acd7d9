from mcp.types import ElicitResult

from tests.e2e.harness import connect, table_rows
from tests.e2e.labels import put

MODULE = "CommonModules/СкладКлиент/Module.bsl"
CODE = "Перем А;\nПроцедура Раз()\n\tА = 1;\nКонецПроцедуры\nПроцедура Два()\n\tА = 1;\n\tА = 1;\nКонецПроцедуры\n"


def bookmarks(sample):
    text = sample.text("get_markers", markerKind="bookmark")
    return [] if "No markers" in text else [(row["Message"], int(row["Line"])) for row in table_rows(text)]


def test_bookmarks_follow_the_code(sample):
    sample.save(MODULE, CODE)
    for place in ({"line": 7, "note": "вторая"}, {"methodName": "раз"}, {"line": 1}, {"line": 7, "note": "тут"}):
        sample.text("manage_bookmarks", action="add", modulePath=MODULE, **place)
    assert sample.module_file(MODULE).read_bytes().decode() == CODE
    assert bookmarks(sample) == [("Перем А;", 1), ("Процедура Раз()", 2), ("тут", 7)]
    sample.save(MODULE, "// шапка\n" + CODE.replace("Два()\n", "Два()\n\tБ = 2;\n"))
    assert bookmarks(sample) == [("Перем А;", 2), ("Процедура Раз()", 3), ("тут", 9)]
    sample.text("manage_bookmarks", action="remove", modulePath=MODULE, line=2)
    sample.save(MODULE, "\nПроцедура Два()\nКонецПроцедуры\n")
    assert bookmarks(sample) == [("Процедура Раз() (its method Раз is gone)", 1), ("тут (its line has changed)", 2)]
    sample.module_file(MODULE).unlink()
    assert ("тут (its module is gone)", 1) in bookmarks(sample)
    sample.text("manage_bookmarks", action="remove", modulePath=MODULE)
    assert bookmarks(sample) == []


def test_bookmarks_follow_a_renamed_method(sample):
    sample.save(MODULE, CODE.replace("\tА = 1;\nК", "\tДва();\nК", 1))
    for line in (3, 5, 7):
        sample.text("manage_bookmarks", action="add", modulePath=MODULE, line=line)

    async def agree(context, question):
        return ElicitResult(action="accept", content={})

    with connect(sample.server.url, elicitation_callback=agree) as session:
        given = {"modulePath": MODULE, "methodName": "Два", "newName": "Три", "confirm": True}
        session.text("rename_method", projectName=sample.name, **given)
    assert bookmarks(sample) == [("Три();", 3), ("Процедура Три()", 5), ("А = 1;", 7)]


def test_bad_input_is_named(edt):
    edt.save(MODULE, CODE)
    assert "has 8 lines" in edt.error("manage_bookmarks", action="add", modulePath=MODULE, line=9)
    assert "line or methodName" in edt.error("manage_bookmarks", action="add", modulePath=MODULE)
    assert "File not found" in edt.error("manage_bookmarks", action="add", modulePath="../x.bsl", line=1)
    assert "no bookmark on line 3" in edt.error("manage_bookmarks", action="remove", modulePath=MODULE, line=3)


def test_a_broken_file_costs_the_bookmarks_alone(edt):
    put(edt, ".settings/letopis-bookmarks.yaml", "bookmarks: [")
    assert "not valid YAML" in edt.error("get_markers", markerKind="bookmark")
    text = edt.text("get_markers")
    assert "FIXME" in text
    assert "Bookmarks are left out" in text
