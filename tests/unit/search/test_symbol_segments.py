"""An index of symbols gives the same answers however its files are batched."""

from indexer.symbols import segment
from indexer.symbols.search import search_symbols
from tests.projects import make_project, write_files


def module(number):
    methods = (f"// Считает остаток {number}.\nПроцедура Остаток{number}_{at}()\nКонецПроцедуры\n" for at in range(9))
    return "".join(methods)


def test_batches_and_blocks_change_no_answer(serve, tmp_path, monkeypatch):
    files = {f"CommonModules/М{number}/Module.bsl": module(number) for number in range(11)}

    def answers(name):
        root = make_project(tmp_path / name, files)
        served, found = serve(root), []
        for change in ({}, {"src/CommonModules/М7/Module.bsl": module(70)}):
            write_files(root, change)
            with served.family() as family:
                for query in ("считает остатки", "Остаток7_3", "Остаток70_8"):
                    page, total = search_symbols(family, query, "all", 200, 0)
                    found.append(([each.entry[1:] for each in page], total))
        return found

    whole = answers("a")
    monkeypatch.setattr(segment, "_FILES_AT_A_TIME", 3)
    assert answers("b") == whole
    assert [page[0][1] for page, _ in whole[1::4]] == ["Остаток7_3", "Остаток70_8"]
    assert whole[0][1] == whole[3][1] == 99
