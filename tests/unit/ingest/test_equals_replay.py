"""After random changes, the live index equals the disk, a fresh index, and a replay of the log."""

import hashlib
import os
import random
import shutil

import pytest

from indexer.ingest.keeping import restore_bytes
from indexer.metadata.layout import place_of
from indexer.view import Caches, View
from store import contents, trees
from tests.projects import commit_all, copy_sample, git
from tests.unit.ingest.inspecting import files_of, method, snapshot

ROUNDS = 12
MANIFESTS = {".project", "DT-INF", "PROJECT.PMF", "Configuration", "Configuration.mdo", "Configuration.xml", "src"}


class Changes:
    """What editors, file managers and git do to a project. Its manifests stay, so that it remains a project."""

    def __init__(self, root, outside, seed):
        self.root, self.outside, self.random = root, outside, random.Random(seed)
        self.commits = [commit_all(root)]
        self.done = []
        outside.mkdir()

    def make_one(self):
        change = self.random.choice([name for name in vars(Changes) if name.startswith("do_")])
        self.done.append(change)
        getattr(self, change)()

    def paths(self, pattern="*", folders=False):
        found = (path for path in self.root.rglob(pattern) if ".git" not in path.parts and path.name not in MANIFESTS)
        return sorted(path for path in found if path.is_dir() == folders and path.name != "ПрайсЛист.xml")

    def some(self, pattern="*", folders=False):
        """One path in a list, or none."""
        found = self.paths(pattern, folders)
        return self.random.sample(found, min(1, len(found)))

    def name(self):
        return f"Метка{self.random.randrange(10**6)}"

    def do_edit(self):
        for file in self.some("*.bsl"):
            with file.open("ab") as stream:
                stream.write(f"// TODO {self.name()}\n{method(self.name())}".encode())

    def do_edit_keeping_size_and_time(self):
        for file in self.some("*.bsl"):
            status = file.stat()
            file.write_bytes(f"// {self.name()}\n".encode().ljust(status.st_size)[: status.st_size])
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))

    def do_save_through_a_temporary_file(self):
        for file in self.some("*.bsl"):
            temporary = file.with_suffix(".tmp")
            text = method(self.name()).replace("\n", self.random.choice(["\n", "\r\n"]))
            temporary.write_bytes(text.encode(self.random.choice(["utf-8-sig", "utf-16", "cp1251"])))
            temporary.replace(file)

    def do_truncate(self):
        for file in self.some(self.random.choice(["*.xml", "*.mdo", "*.form", "*.bsl"])):
            os.truncate(file, self.random.randint(0, file.stat().st_size))

    def do_delete(self):
        for file in self.some():
            file.unlink()

    def do_delete_folder(self):
        for folder in self.some(folders=True):
            shutil.rmtree(folder)

    def do_move_over_another_file(self):
        for file, other in zip(self.some("*.bsl"), self.some("*.bsl"), strict=True):
            file.replace(other)

    def do_change_case(self):
        for path in self.some(folders=self.random.random() < 0.5):
            if path.with_name(path.name.swapcase()).name not in os.listdir(path.parent):
                path.rename(path.with_name(path.name.swapcase()))

    def do_rename_folder(self):
        for folder in self.some("[А-Я]*", folders=True):
            folder.rename(folder.with_name(self.name()))

    def do_copy_folder(self):
        for folder in self.some("[А-Я]*", folders=True):
            shutil.copytree(folder, folder.with_name(self.name()))

    def do_move_folder_out(self):
        for folder in self.some("[А-Я]*", folders=True):
            folder.rename(self.outside / self.name())

    def do_move_folder_in(self):
        for folder, beside in zip(sorted(self.outside.iterdir()), self.some("[А-Я]*", folders=True), strict=False):
            folder.rename(beside.with_name(folder.name))

    def do_commit(self):
        self.commits.append(commit_all(self.root, self.name()))

    def do_checkout(self):
        git(self.root, "checkout", "-q", "-f", "--detach", self.random.choice(self.commits))


def assert_equals_disk(view, done):
    files = {path.relative_to(view.root).as_posix(): path for path in view.root.rglob("*") if path.is_file()}
    on_disk = {path: file.read_bytes() for path, file in files.items() if place_of(view.manifest.layout, path)}
    indexed = files_of(view)
    assert indexed.keys() == on_disk.keys(), done
    for path, file in indexed.items():
        if file.nature == "binary":
            assert contents.load_blob(view.connection, file.blob_id).hash == hashlib.sha256(on_disk[path]).digest()
        else:
            assert restore_bytes(view.connection, file.blob_id) == on_disk[path], (path, done)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("sample", ["edt/Склад", "designer/cf", "designer/epf"])
def test_the_live_index_equals_a_fresh_one_and_a_replay(serve, tmp_path, sample, seed):
    root = copy_sample(sample, tmp_path / "мой проект")
    changes = Changes(root, tmp_path / "outside", f"{sample} {seed}")
    served = serve(root)
    for _ in range(ROUNDS):
        for _ in range(changes.random.randint(1, 6)):
            changes.make_one()
        with served.view() as view:
            assert_equals_disk(view, changes.done)
    with served.view() as view:
        live = snapshot(view)
    with serve(root).view() as fresh:
        assert snapshot(fresh) == live

    served.workspace.projects.stop()
    root.rename(tmp_path / "gone")
    served.workspace.rebuild()
    with served.workspace.database.read() as connection:
        tree = trees.find_tree(connection, view.project_id, trees.WORKING)
        assert tree.id != view.tree.id
        assert snapshot(View(view.name, view.project_id, root, view.manifest, connection, tree, Caches())) == live
