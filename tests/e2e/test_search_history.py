from tests.e2e.harness import table_rows
from tests.e2e.stories import MODULE, commit, entries, method


def test_a_text_appears_and_vanishes(sample):
    sample.save(MODULE, "Перем Ёлка;\n" + method("Один", "Ёлка = 1;", "Ёлка = 2;"))
    came = commit(sample, "Появилась")
    sample.save(MODULE, "Перем Ёлка;\n" + method("Один", "Ёлка = 1;", "Ёлка = 3;"))
    commit(sample, "Столько же")
    sample.save(MODULE, "Перем Ёлка;\n" + method("Один", "Ёлка = 1;"))
    went = commit(sample, "Меньше")
    sample.save(MODULE, "Перем Ёлка;\n" + method("Один", "Ёлка = 1;") + method("Два", "А = ёлка;"))

    def search(query, **arguments):
        found = entries(sample.text("search_history", query=query, **arguments))
        return [(key, row["Change"], row["Method"], row["Line"]) for key in found for row in table_rows(found[key])]

    everything = [
        ("Uncommitted work", "appeared +1", "Два", "А = ёлка;"),
        (went, "vanished -1", "Один", "Ёлка = 3;"),
        (came, "appeared +1", "-", "Перем Ёлка;"),
        (came, "appeared +2", "Один", "Ёлка = 1;"),
    ]
    assert search("ЁЛК") == search("[ё].к", isRegex=True) == search("ёлка", fileMask="*клиент/*") == everything
    assert search("Ёлка", caseSensitive=True) == search("Ёлка", revision=went) == everything[1:]
    assert search("ёлка", order="oldest", limit=1) == everything[2:]
    assert search("ёлка", fileMask="Catalogs/") == []
    text = sample.text("search_history", query="ёлка", maxMethods=1, offset=2)
    assert "2 revisions and uncommitted work; appeared in 3 places, vanished from 1" in text
    assert "Showing 1 of 2 places" in text


def test_bad_input(edt):
    assert "query is required" in edt.error("search_history")
    assert "Invalid regex pattern '('" in edt.error("search_history", query="(", isRegex=True)
    assert "has a line break" in edt.error("search_history", query="а\nб")
    assert "Invalid order 'up'" in edt.error("search_history", query="а", order="up")
