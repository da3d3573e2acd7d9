import re

from tests.e2e.harness import table_rows

TEMPLATE = "Report.ОстаткиНаСкладах.Template.ОсновнаяСхемаКомпоновкиДанных"


def schema_file(sample):
    return next(file for file in (sample.sources / "Reports").rglob("Template.*"))


def test_finds_the_lines_that_a_scan_finds(sample):
    lines = schema_file(sample).read_text(encoding="utf-8-sig").split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if "остатки." in line.lower()]
    text = sample.text("search_in_dcs", query="ОСТАТКИ.", contextLines=0, offset=1, limit=1)
    assert f"**Total:** {len(numbers)} matches in 1 files" in text
    assert f"```xml\n{numbers[1]}: {lines[numbers[1] - 1]}\n```" in text
    assert text.count("**Line") == 1
    assert "Pass offset=2" in text
    assert "No matches found." in sample.text("search_in_dcs", query="ОСТАТКИ.", caseSensitive=True)


def test_close_hits_share_their_context(sample):
    lines = schema_file(sample).read_text(encoding="utf-8-sig").split("\n")
    hits = [number for number, line in enumerate(lines, 1) if "остатки." in line.lower()]
    text = sample.text("search_in_dcs", query="Остатки.", contextLines=2)
    numbers = [int(number) for number in re.findall(r"^(\d+): ", text, re.MULTILINE)]
    assert numbers == sorted({hit + step for hit in hits for step in range(-2, 3)})
    assert text.count("**Line") == len(hits)


def test_a_long_line_is_cut_around_the_match(edt):
    edt.replace(schema_file(edt), "</query>", f"{' ' * 2000}Далеко{' ' * 2000}</query>")
    assert re.search(r"^\d+: … +Далеко +…$", edt.text("search_in_dcs", query="Далеко"), re.MULTILINE)


def test_a_long_line_is_cut_around_a_match_that_is_escaped(edt):
    edt.replace(schema_file(edt), "</query>", f"{'&lt;' * 1000}&amp;Далеко{' ' * 2000}</query>")
    assert "&amp;Далеко" in edt.text("search_in_dcs", query="&Далеко").partition("```")[2]


def test_lists_files_by_a_mask(sample):
    text = sample.text("search_in_dcs", query=r"Сумма\(\w+\)", isRegex=True, outputMode="files", fileMask="Report.Ост*")
    assert [(row["Template"], row["Matches"]) for row in table_rows(text)] == [(TEMPLATE, "1")]
    assert "**Schemas searched:** 0" in sample.text("search_in_dcs", query="Сумма", fileMask="Documents/")
    assert "**Schemas searched:** 1" in sample.text("search_in_dcs", query="Сумма", projectName=sample.external)


def test_finds_escaped_text_in_either_spelling(edt):
    edt.replace(schema_file(edt), "</query>", " ГДЕ Склад &lt;&gt; &amp;Склад</query>")
    for query in ("<> &Склад", "&amp;Склад"):
        assert "1 matches" in edt.text("search_in_dcs", query=query, outputMode="count")
    assert "0 matches" in edt.text("search_in_dcs", query="&Склад", revision="HEAD")


def test_bad_input(edt):
    assert "Invalid regex pattern '('" in edt.error("search_in_dcs", query="(", isRegex=True)
    assert "query is required" in edt.error("search_in_dcs")
