"""Cases that random projects rarely reach."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.errors import RequestError
from indexer.search import checking, code_search, tree_map
from indexer.search.code_search import Query, search_code
from indexer.search.matchers import candidate_lines
from indexer.search.postings import FAR_COLUMN
from indexer.search.query import path_test
from tests.projects import make_project, write_files

PRICES = "CommonModules/Цены/Module.bsl"
BOXES = "CommonModules/Ящики/Module.bsl"


@pytest.fixture
def project(serve, tmp_path):
    return lambda files: serve(make_project(tmp_path / "project", files))


def places(view, text, **options):
    found = search_code(view, Query(text, **options), want="hits", limit=1000)
    return [(hit.source_path, hit.line) for hit in found.hits]


def test_the_index_alone_counts_a_phrase(project, monkeypatch):
    served = project({PRICES: 'Цены.Вставить("Вес", 1);\nЦены.Вставить(Вес, 1);\nВставить("Вес");\n' * 50})
    monkeypatch.delattr(code_search, "scan")
    monkeypatch.delattr(code_search, "confirm")
    with served.view() as view:
        for text, lines in {'.вставить("': 50, 'ны.Вставить("Ве': 50, "тави": 150, "Вес, 1)": 50, "Нет": 0}.items():
            assert search_code(view, Query(text), want="count", limit=0).total_lines == lines


def test_a_regex_reads_only_the_lines_that_hold_its_texts(project, monkeypatch):
    served = project({PRICES: "Вес = 1;\n" * 50 + "ВзятьЦену(1);\nДатьЦену(А);\nДатьВес(2);\n"})
    monkeypatch.delattr(code_search, "scan")
    monkeypatch.delattr(checking, "piece_bodies")
    with served.view() as view:
        assert places(view, r"(Взять|Дать)Цену\(\d", is_regex=True) == [(PRICES, 51)]


def test_a_phrase_is_found_in_every_column_around_the_last_that_the_index_knows(project):
    indents = range(FAR_COLUMN - 30, FAR_COLUMN + 10)
    lines = [" " * indent + text for indent in indents for text in ("ОбщаяЦена.Вес(Тара", "ОбщаяЦена.А.Вес(Тара")]
    with project({PRICES: "\n".join(lines)}).view() as view:
        assert places(view, "Цена.Вес(Та") == [(PRICES, line) for line in range(1, len(lines), 2)]


def test_every_separator_counts_however_far_from_a_word(project):
    def written(odd_one):
        marks = "".join("+" if at == odd_one else "-" for at in range(18))
        return f"{marks[:5]}Вес{marks[5:13]}Тара{marks[13:]}"

    lines = [written(odd_one) for odd_one in range(19)] * 3
    texts = [lines[-1][start:end] for start in range(6) for end in (8, 11, 12, 20, 23, 24)]
    with project({PRICES: "\n".join(lines)}).view() as view:
        for text in texts:
            assert places(view, text) == [(PRICES, at) for at, line in enumerate(lines, 1) if text in line], text


def test_an_open_view_keeps_its_answers_while_later_ones_see_a_save(project):
    served = project({PRICES: "Старое = 1;", BOXES: "Старое = 2;"})
    with served.view() as old:
        for number in range(4):
            write_files(served.root / "src", {PRICES: f"Новое{number} = 1;"})
            with served.view() as new:
                assert (places(new, "старо"), places(new, f"вое{number}")) == ([(BOXES, 1)], [(PRICES, 1)])
            assert (places(old, "старо"), places(old, "ново")) == ([(PRICES, 1), (BOXES, 1)], [])


def test_a_save_reads_only_its_own_module_into_the_map(project, monkeypatch):
    served = project({PRICES: "Вес = 1;", BOXES: "Вес = 2;"})
    with served.view() as view:
        places(view, "Вес")
    read, mapped_modules = [], tree_map.mapped_modules
    monkeypatch.setattr(tree_map, "mapped_modules", lambda *given: read.append(mapped_modules(*given)) or read[-1])
    write_files(served.root / "src", {PRICES: "\nВес = 3;"})

    def search(_):
        with served.view() as view:
            return places(view, "Вес")

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(search, range(8))) == [[(PRICES, 2), (BOXES, 1)]] * 8
    assert [[module.source_path for module in modules] for modules in read] == [[PRICES]]


def test_search_follows_a_rebuild(project):
    served = project({PRICES: "Забытое = 1;"})
    with served.view() as view:
        assert places(view, "абыто") == [(PRICES, 1)]
    write_files(served.root / "src", {PRICES: "\nОставшееся = 1;"})
    with served.view():
        pass
    served.workspace.rebuild()
    with served.view() as view:
        assert (places(view, "абыто"), places(view, "ставше")) == ([], [(PRICES, 2)])


def test_candidates_include_lines_that_no_tree_holds_now(project):
    served = project({PRICES: "Забытое = 1;"})
    with served.view():
        write_files(served.root / "src", {PRICES: "Забытое = 2;\nДругое = 2;"})
    with served.view() as view:
        literal = candidate_lines(view.connection, view.caches, Query("забыт"))
        pattern = candidate_lines(view.connection, view.caches, Query(r"забыт\w+", is_regex=True))
        assert candidate_lines(view.connection, view.caches, Query("=")) is None
    assert (len(literal.sure), len(literal.unsure)) == (2, 0)
    assert (pattern.sure.tolist(), pattern.unsure.tolist()) == ([], literal.sure.tolist())


@pytest.mark.parametrize("files", [{}, {PRICES: "", BOXES: b"\xff\xff\xff\x7f\0\0a"}])
def test_a_project_without_lines_has_no_matches(project, files):
    with project(files).view() as view:
        for query in (Query("a"), Query("a b"), Query("+"), Query(".*", is_regex=True)):
            assert search_code(view, query, want="hits", limit=10) == (0, 0, [], [])


def test_odd_arguments_are_answered_or_named(project):
    with project({PRICES: "А = 1;\nБ = 2;"}).view() as view:
        for text in ("\0", "А\0", "\ud800", "'; --", "А " * 5000):
            assert places(view, text, case_sensitive=True) == []
        huge = 10**30
        assert search_code(view, Query("Б"), want="hits", limit=huge, context_lines=huge).hits[0].first_line == 1
        assert search_code(view, Query("="), want="hits", limit=1, offset=huge) == (2, 1, [], [])
        with pytest.raises(RequestError, match="offset is -1"):
            search_code(view, Query("А"), want="hits", limit=1, offset=-1)
        with pytest.raises(RequestError, match="query is empty"):
            places(view, "")
        with pytest.raises(RequestError, match=r"'1;\\nБ' has a line break, but the search is by line"):
            places(view, "1;\nБ")
        with pytest.raises(RequestError, match="needs a line break, but the search is by line"):
            places(view, r"1;\r?\nБ", is_regex=True)


@pytest.mark.parametrize(
    ("path_part", "fits"),
    [
        ("ЦЕН", True),
        ("CommonModules\\Цены", True),
        ("*.bsl", True),
        ("Це*", True),
        ("**/Цены/**/Module.bsl", True),
        ("/CommonModules/*", True),
        ("ены*", False),
        ("*/Цены", False),
        ("[Ц]ены*", False),
    ],
)
def test_paths_are_filtered_by_a_part_or_a_glob(path_part, fits):
    assert bool(path_test(path_part)(PRICES.lower())) is fits
