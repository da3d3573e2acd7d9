"""Judging an edit by the disk, and an edit of many files in two projects."""

from indexer.edits.pipeline import Author
from indexer.ingest.keeping import restore_bytes
from indexer.metadata.layout import place_of
from tests.unit.ingest.inspecting import files_of

AUTHOR = Author("test", "one")
SERVER = "src/CommonModules/СкладСервер/Module.bsl"
DELETED = "src/Catalogs/Товары/Commands/ПоказатьОстаток/CommandModule.bsl"
ADDED = "src/Catalogs/Склады/Help/ru.html"


def tree_of(root):
    """Each file's bytes, and None for each folder. A watcher's cookie comes and goes."""
    paths = (path for path in root.rglob("*") if "cookie" not in path.name)
    return {path.relative_to(root).as_posix(): None if path.is_dir() else path.read_bytes() for path in paths}


def assert_index_equals_disk(served):
    with served.family() as family:
        for view in family.views:
            indexed = {path: restore_bytes(view.connection, file.blob_id) for path, file in files_of(view).items()}
            on_disk = {path: data for path, data in tree_of(view.root).items() if data is not None}
            assert indexed == {path: data for path, data in on_disk.items() if place_of(view.manifest.layout, path)}


def plan_many_files(draft):
    """For the EDT sample: a file and its folders go, one comes with its folder, and one changes in each project."""
    for name in ("Склад", "Склад.Доставка"):
        view = draft.view(name)
        draft.write_text(view, SERVER, draft.read_text(view, SERVER) + "// Метка\n")
    draft.write(draft.view("Склад"), DELETED, None)
    draft.write(draft.view("Склад"), ADDED, b"<p>Help</p>")
    draft.summaries.append("Change many files")


def after_many_files(before):
    after = {path: data for path, data in before.items() if not path.startswith("Склад/src/Catalogs/Товары/Commands")}
    after |= {
        f"{name}/{SERVER}": before[f"{name}/{SERVER}"] + "// Метка\n".encode() for name in ("Склад", "Склад.Доставка")
    }
    return after | {f"Склад/{ADDED}": b"<p>Help</p>", "Склад/src/Catalogs/Склады/Help": None}
