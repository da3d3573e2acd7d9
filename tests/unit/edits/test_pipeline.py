from indexer.edits.pipeline import Author, run_edit
from indexer.edits.undo import plan_undo
from indexer.navigation.modules import find_module, module_symbols
from tests.projects import make_project

AUTHOR = Author("test", "one")
PATH = "src/CommonModules/А/Module.bsl"


def test_a_later_step_sees_an_earlier_one_and_undo_restores_the_bytes(serve, tmp_path):
    first = "\ufeffПроцедура Раз()\r\nКонецПроцедуры\n".encode()
    root = make_project(tmp_path / "проект", {"CommonModules/А/Module.bsl": first})
    workspace = serve(root).workspace

    def planner(draft):
        view = draft.view("Проба")
        draft.write_text(view, PATH, draft.read_text(view, PATH).replace("Раз", "Два"))
        draft.move(view, PATH, "src/CommonModules/Б/Module.bsl")
        draft.end_step()
        view = draft.view("Проба")
        return [symbol.name for symbol in module_symbols(view, find_module(view, "CommonModules/Б/Module.bsl"))]

    assert run_edit(workspace, AUTHOR, "test", planner).result == ["Два"]
    assert (root / "src/CommonModules/Б/Module.bsl").read_bytes() == first.replace("Раз".encode(), "Два".encode())
    assert not (root / PATH).parent.exists()

    run_edit(workspace, AUTHOR, "undo_edit", lambda draft: plan_undo(draft, None, None))
    assert (root / PATH).read_bytes() == first
    assert sorted(path.name for path in root.rglob("*")) == sorted(
        ["src", "CommonModules", "А", "Module.bsl", "Configuration", "Configuration.mdo"]
    )
