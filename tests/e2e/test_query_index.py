import re
from pathlib import Path

import pytest

from tests.e2e.harness import column, table_rows
from tests.projects import commit_all

MANUAL = (Path(__file__).parents[2] / "docs" / "sql.md").read_text(encoding="utf-8")
SERVER = "CommonModules/СкладСервер/Module.bsl"
CLIENT_SERVER = "CommonModules/СкладКлиентСервер/Module.bsl"
PROBE = "CommonModules/СкладКлиент/Module.bsl"

# Cells that one row of each answer must have.
EXPECTED = {
    "The longest methods": [SERVER, "ОстатокТовара", "19"],
    "The methods that most modules call": [CLIENT_SERVER, "СообщитьПользователю"],
    "Exported methods whose name no call has": [SERVER, "ПолучитьОстаток"],
    "Deprecated methods, and how often they are still called": [SERVER, "ПолучитьОстаток", "0"],
    "What extensions intercept": [SERVER, "ЦенаТовара", "Around", "Дост_ЦенаТовара"],
    "Attributes that hold a reference to a catalog": ["AccumulationRegister.ОстаткиТоваров.Dimension.Склад"],
    "Common modules that the client can call on the server": ["СкладВызовСервера"],
    "Which methods query which registers": ["AccumulationRegister.ОстаткиТоваров", SERVER, "ОстатокТовара"],
    "The objects that change most often": ["Catalog.Товары", "1"],
    "Open tasks in the public interface": [CLIENT_SERVER, "ШтрихкодВерен", "FIXME"],
}


def rows(sample, sql, **arguments):
    return [
        tuple(row.values()) for row in table_rows(sample.text("query_index", sql=sql, **{"limit": 1000, **arguments}))
    ]


def test_each_query_of_the_manual_answers(sample):
    queries = dict(re.findall(r"^### ([^\n]+)\n[^#]*?```sql\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL))
    assert list(queries) == list(EXPECTED)
    for title, sql in queries.items():
        assert any(set(EXPECTED[title]) <= set(row) for row in rows(sample, sql)), title


def test_the_manual_and_the_guide_list_exactly_the_columns(edt):
    sql = """
        SELECT table_name, string_agg(column_name, ' ' ORDER BY ordinal_position) FROM information_schema.columns
        WHERE table_schema LIKE 'letopis%' GROUP BY 1"""
    actual = {view: names.split() for view, names in rows(edt, sql)}
    assert actual.pop("refs") == actual["references"]
    assert list(actual) == sorted(re.findall(r"^### ([a-z]+)$", MANUAL, re.MULTILINE))
    guide = edt.session.text("get_tool_guide", toolName="query_index").replace(",\n  ", ", ")
    for view, names in actual.items():
        assert ["project", *re.findall(r"\w+", " ".join(column(MANUAL, "Column", f"### {view}\n")))] == names
        assert f"`{view.replace('references', 'refs')}`: {', '.join(names[1:])}\n" in guide


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT full_name, kind, name, parent, synonym, uuid, is_adopted FROM objects",
        "SELECT full_name, parent, object, types, synonym, properties FROM attributes",
        "SELECT path, object, kind, line_count FROM modules",
        "SELECT path, name, line, regions, directives, parameters, is_public, is_deprecated FROM methods",
        "SELECT object, method, kind, name, target_path, target_method FROM calls",
        "SELECT DISTINCT object, method, kind, target FROM refs WHERE kind IN ('code', 'query', 'rights', 'subsystem')",
    ],
)
def test_both_formats_give_the_same_rows(edt, designer, sql):
    assert sorted(rows(edt, sql)) == sorted(rows(designer, sql)) != []


def test_a_name_longer_than_its_key_has_its_target(edt):
    name = "я" * 700
    edt.save(PROBE, f"Процедура Проба() {name}(); КонецПроцедуры\nПроцедура {name}() КонецПроцедуры")
    assert len(rows(edt, f"SELECT line FROM calls WHERE path = '{PROBE}' AND target_path = path")) == 1


def test_calls_and_references_have_their_targets(edt):
    edt.save(
        PROBE,
        """Процедура Проба(СкладКлиентСервер)
        своя(1, 2);
        складсервер.ценатовара(1);
        М = ОбщегоНазначения.ОбщийМодуль("СкладСервер"); М.СуммаДокумента();
        Catalogs.Товары.НайтиПоАртикулу(Перечисления.ВидыТоваров.Услуга);
        СкладСервер.ТекстЗапросаНехватки();
        СкладКлиентСервер.ШтрихкодВерен();
        КонецПроцедуры
        Процедура Своя() КонецПроцедуры""",
    )
    sql = f"SELECT line, target_path, target_method FROM calls WHERE path = '{PROBE}' ORDER BY 1, col"
    assert rows(edt, sql) == [
        ("2", PROBE, "Своя"),
        ("3", SERVER, "ЦенаТовара"),
        ("4", "", ""),
        ("4", SERVER, "СуммаДокумента"),
        ("5", "Catalogs/Товары/ManagerModule.bsl", "НайтиПоАртикулу"),
        ("6", "", ""),  # not exported
        ("7", "", ""),  # a parameter hides the module
    ]
    assert rows(edt, f"SELECT target FROM \"references\" WHERE path = '{PROBE}' AND line = 5 ORDER BY col") == [
        ("Catalog.Товары",),
        ("Enum.ВидыТоваров",),
        ("Enum.ВидыТоваров.EnumValue.Услуга",),
    ]
    sql = "SELECT project, target_project FROM calls WHERE kind = 'interception' AND target_method = 'ЦенаТовара'"
    assert rows(edt, sql) == [(edt.extension, edt.name)]
    assert rows(edt, "SELECT DISTINCT target_method = name FROM calls WHERE kind = 'handler'") == [("true",)]


def test_a_revision_has_its_own_rows_and_history(edt):
    edt.save(PROBE, "Процедура Новая() КонецПроцедуры")
    commit_all(edt.root, "Вторая версия")
    sql = "SELECT count(*) FROM methods WHERE fold(name) = 'новая'"
    assert (rows(edt, sql), rows(edt, sql, revision="HEAD~1")) == ([("1",)], [("0",)])
    assert rows(edt, "SELECT paths FROM commits WHERE message LIKE 'Вторая%'") == [(f"{{{PROBE}}}",)]
    assert rows(edt, "SELECT id FROM commits", revision="HEAD~1") == [(edt.first_commit,)]


def test_a_cut_answer_says_so_and_text_stays_text(edt):
    text = edt.text("query_index", sql="SELECT generate_series(1, 500) AS \"a|b\", 'x|`y`; --'; -- done", limit=2)
    assert "**Total:** 500 rows" in text
    assert "OFFSET 2" in text
    assert "| a\\|b |" in text
    assert "| 2 | x\\|\\`y\\`; -- |" in text
    assert "fold(name)" in edt.text("query_index", sql="SELECT name FROM methods WHERE name ILIKE 'цена%'")


def test_errors_name_the_place_and_a_next_step(edt):
    assert "line 2, column 3" in (error := edt.error("query_index", sql="SELECT\n  nme FROM methods"))
    assert "methods.name" in error
    assert "objects, attributes" in edt.error("query_index", sql="SELECT * FROM tables")
    assert "refs" in edt.error("query_index", sql="SELECT * FROM references")
    assert "Only one read-only query" in edt.error("query_index", sql="DELETE FROM methods")
    assert "longer than 1 s" in edt.error("query_index", sql="SELECT pg_sleep(600)", timeoutSeconds=1)
    assert "sql is required" in edt.error("query_index")
    assert rows(edt, "SELECT 1") == [("1",)]
