"""Each cache that goes on from an earlier state of a tree answers as one that starts from nothing."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from indexer import memo
from indexer.checks.listing import listing_of
from indexer.checks.locks import locked_owners
from indexer.documents import overlay
from indexer.family import Family
from indexer.navigation.tops import tops_of
from indexer.references import lookup
from indexer.references.lookup import lookup_of
from indexer.resolution import declarations
from indexer.resolution.declarations import Declarations
from indexer.resolution.unreadable import unreadable_files
from indexer.tree_cache import TreeCache
from indexer.view import Caches
from store.trees import Tree
from tests.projects import make_project, write_files
from tests.unit.documents.test_documents import MODULE, Desk, Pad
from tests.unit.ingest.inspecting import method

PRICES, BOXES = "CommonModules/Цены/Module.bsl", "CommonModules/Тара/Module.bsl"
CATALOG, FORM = "Catalogs/Ящики/Ящики.mdo", "Catalogs/Ящики/Forms/Ф/Form.form"
RIGHTS, SUPPORT = "Roles/Гость/Rights.rights", "Configuration/ParentConfigurations.bin"
UUID, OTHER_UUID = (f"0b000000-0000-4000-8000-00000000000{last}" for last in (1, 2))


def catalog(attribute, uuid=UUID, synonym=""):
    return f"""<mdclass:Catalog xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass" uuid="{uuid}">
<name>Ящики</name><synonym><key>ru</key><value>{synonym}</value></synonym>
<attributes><name>{attribute}</name></attributes></mdclass:Catalog>"""


def form(attribute):
    inside = f"<attributes><name>{attribute}</name></attributes>"
    return f'<form:Form xmlns:form="http://g5.1c.ru/v8/dt/form">{inside}</form:Form>'


def support(rule):
    return f'{{6,0,1,{UUID},0,{UUID},"1.0","Поставщик","Основа",1,{rule},0,{UUID},{UUID},0,0}}'


FILES = {
    MODULE: "// файл\n",
    PRICES: method("Первая"),
    BOXES: method("Вторая"),
    CATALOG: catalog("Крышка"),
    FORM: form("Итог"),
    RIGHTS: "<Rights/>",
    SUPPORT: support(0),
}
# Each is saved after those above it, and must change the answer that it names.
SAVES = [
    ("symbols", {PRICES: method("Первая") + method("Третья")}),
    ("symbols", {PRICES: "\n" + method("Первая") + method("Третья")}),
    ("symbols", {PRICES: method("Третья")}),
    ("symbols", {PRICES: "", BOXES: method("Вторая") + method("Третья")}),
    ("unreadable", {BOXES: b"\0\1\2"}),
    ("unreadable", {BOXES: method("Вторая")}),
    ("parts", {CATALOG: catalog("Дно")}),
    ("parts", {FORM: form("Дно")}),
    ("unreadable", {FORM: "<form"}),
    ("unreadable", {FORM: form("Итог")}),
    ("tops", {CATALOG: catalog("Дно", synonym="Коробки")}),
    ("locked", {SUPPORT: support(1)}),
    ("locked", {SUPPORT: support(0)}),
    ("locked", {CATALOG: catalog("Дно", OTHER_UUID)}),
    ("listing", {RIGHTS: b"\0\1\2"}),
    ("listing", {RIGHTS: "<Rights/>"}),
    ("symbols", {BOXES: None}),
]


def answers(view):
    declared, boxes = Declarations(view), lookup_of(Family(view, [view])).find("Catalog", "Ящики")
    return {
        "symbols": [declared.symbols(key) for key in ("первая", "вторая", "третья")],
        "parts": [declared.parts(key) for key in ("крышка", "дно", "итог")],
        "members": [child.name for child in boxes.children],
        "unreadable": unreadable_files(view),
        "locked": locked_owners(view),
        "listing": listing_of(view),
        "tops": tops_of(view),
    }


def anew(view):
    return answers(replace(view, caches=Caches()))


@pytest.fixture
def desk(new_workspace, tmp_path):
    return Desk(new_workspace(), make_project(tmp_path.parent / f"{tmp_path.name}-project", FILES))


def test_after_each_save(desk):
    with desk.served.view() as view:
        before = answers(view)
    for changed, files in SAVES:
        write_files(desk.served.root / "src", files)
        with desk.served.view() as view:
            after = answers(view)
            assert after == anew(view), files
        assert after[changed] != before[changed], files
        before = after


def test_under_unsaved_text_that_a_save_overtakes(desk, monkeypatch):
    def overtake(_):
        write_files(desk.served.root / "src", {BOXES: method("Третья"), CATALOG: catalog("Дно")})
        with desk.served.view() as view:
            answers(view)

    Pad(desk, method("Первая"))
    monkeypatch.setattr(overlay, "_warm", overtake)
    with overlay.open_live_family(desk.workspace, desk.served.project) as family:
        assert answers(family.own) == anew(family.own)
        assert answers(family.own)["members"] == ["Крышка"]


def test_the_making_of_one_trees_value_holds_up_no_other():
    class Ids(TreeCache):
        def follow(self, view, earlier, after):
            return pool.submit(self.of, view.other).result(60) if view.other else view.tree.id

    with ThreadPoolExecutor() as pool:
        other = SimpleNamespace(tree=Tree(2, 1, 0), other=None)
        assert Ids().of(SimpleNamespace(tree=Tree(1, 1, 0), other=other)) == 2


def test_caches_that_have_grown_are_begun_anew_and_answer_the_same(desk, monkeypatch):
    with desk.served.view() as view:
        before, family = answers(view), Family(view, [view])
        kept = lookup_of(family), Declarations(view).symbols("первая")
        monkeypatch.setattr(lookup, "_MOST_REMEMBERED", 0)
        monkeypatch.setattr(declarations, "_MOST_REMEMBERED", 0)
        monkeypatch.setattr(memo, "_LEAST_LIFE_SECONDS", float("inf"))
        assert lookup_of(family) is kept[0]
        assert Declarations(view).symbols("первая") is kept[1]
        monkeypatch.setattr(memo, "_LEAST_LIFE_SECONDS", -1)
        assert lookup_of(family) is not kept[0]
        assert Declarations(view).symbols("первая") is not kept[1]
        assert answers(view) == before


def test_a_lookup_that_is_begun_anew_frees_its_objects_at_once(desk, monkeypatch):
    monkeypatch.setattr(lookup, "_MOST_REMEMBERED", 0)
    monkeypatch.setattr(memo, "_LEAST_LIFE_SECONDS", -1)
    with desk.served.view() as view:
        family = Family(view, [view])
        gc.disable()  # in a server, a full collection may be many minutes away
        try:
            old = lookup_of(family).schema
            assert old.table(("Catalog", "Ящики"))
            old = weakref.ref(old)
            lookup_of(family)
            assert old() is None
        finally:
            gc.enable()
