"""A call sees what the disk holds, or says why it cannot."""

import errno
import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.errors import IndexingError, RequestError
from indexer.ingest import live_project, loading, watcher
from tests.e2e.harness import wait_until
from tests.projects import commit_all, git, make_project, write_files
from tests.unit.ingest.inspecting import MODULE, events, method, notes, texts

OTHER = "src/CommonModules/Тара/Module.bsl"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about inotify and byte names")


def deny(monkeypatch, owner, name, original, path):
    """File modes stop neither root nor Windows' administrators."""

    def guarded(target, *arguments, **options):
        if os.fsdecode(target if not isinstance(target, int) else "").rstrip(os.sep).endswith(str(path)):
            raise PermissionError(13, "Permission denied")
        return original(target, *arguments, **options)

    monkeypatch.setattr(owner, name, guarded, raising=False)


@pytest.mark.parametrize("poll", [False, True])
def test_a_write_is_in_the_very_next_answer(serve, root, monkeypatch, poll):
    monkeypatch.setattr(live_project, "_QUICK_SCAN_SECONDS", 1000)
    served = serve(root, poll=poll)
    for number in range(10):
        write_files(root, {MODULE: method(f"Метод{number}")})
        assert texts(served) == {MODULE: method(f"Метод{number}")}
    assert notes(served) == ""
    assert os.listdir(root) == ["src"]  # no cookie is left


def test_a_change_is_logged_with_no_call(serve, root):
    served = serve(root)
    texts(served)
    write_files(root, {OTHER: method("Вторая")})
    wait_until(lambda: events(served, "files")[1:] == [{OTHER: True}], "the event")


@pytest.mark.parametrize("poll", [False, True])
def test_new_times_and_litter_log_nothing(serve, root, poll):
    served = serve(root, poll=poll)
    texts(served)
    write_files(root, {MODULE: method("Первая"), MODULE + ".orig": "", "notes.txt": ""})
    for file in root.rglob("*"):
        os.utime(file, (1, 1))
    served.workspace.reread([served.project], None)
    assert len(events(served, "files")) == 1
    assert served.project.live.state == "ready"


def test_a_slow_polled_project_states_its_age_and_catches_up(serve, root, monkeypatch):
    monkeypatch.setattr(live_project, "_QUICK_SCAN_SECONDS", 0)
    served = serve(root, poll=True, poll_seconds=0.05)
    assert "It is polled: the setting poll is on" in wait_until(lambda: notes(served), "the note")
    write_files(root, {MODULE: method("Вторая")})
    wait_until(lambda: texts(served) == {MODULE: method("Вторая")}, "the next scan")


def test_a_checkout_does_not_wait_for_the_next_poll(serve, root, monkeypatch):
    monkeypatch.setattr(live_project, "_QUICK_SCAN_SECONDS", 0)
    first = commit_all(root)
    write_files(root, {MODULE: method("Вторая")})
    commit_all(root)
    served = serve(root, poll=True, poll_seconds=1000)
    texts(served)
    assert "last scanned" in notes(served)
    git(root, "checkout", "-q", first)
    assert texts(served) == {MODULE: method("Первая")}


def test_a_read_only_folder_is_polled(serve, root, monkeypatch):
    def refuse(*_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(watcher.Watcher, "_send_cookie", refuse)
    served = serve(root)
    assert texts(served) == {MODULE: method("Первая")}
    assert "Read-only file system" in served.project.live.watcher.why_polling


def test_a_full_disk_is_scanned_and_then_watched_again(serve, root, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    served = serve(root)
    assert texts(served)
    monkeypatch.setattr(watcher.Watcher, "_send_cookie", refuse)
    write_files(root, {MODULE: method("Вторая")})
    assert texts(served) == {MODULE: method("Вторая")}
    assert served.project.live.watcher.why_polling is None


def test_a_watch_that_begins_late_is_still_trusted(serve, root, monkeypatch):
    on_any_event, missed = watcher.Watcher.on_any_event, {}

    def miss_first_cookie(self, event):
        if missed.setdefault("cookie", event.src_path) != event.src_path:
            on_any_event(self, event)

    monkeypatch.setattr(watcher.Watcher, "on_any_event", miss_first_cookie)
    served = serve(root)
    assert texts(served) == {MODULE: method("Первая")}
    assert watcher.COOKIE_PREFIX in missed["cookie"]
    assert served.project.live.watcher.why_polling is None


def test_a_copy_over_a_file_that_keeps_an_old_time(serve, root, tmp_path):
    write_files(tmp_path, {"copy.bsl": method("Вторая")})
    os.utime(tmp_path / "copy.bsl", (1e9, 1e9))
    served = serve(root)
    texts(served)
    shutil.copy2(tmp_path / "copy.bsl", root / MODULE)
    assert texts(served) == {MODULE: method("Вторая")}


@pytest.mark.parametrize("in_repository", [False, True])
def test_a_folder_that_is_moved_away_and_back(serve, root, tmp_path, in_repository):
    if in_repository:
        commit_all(tmp_path)
    served = serve(root)
    texts(served)
    root.rename(tmp_path / "away")
    with pytest.raises(RequestError, match=r"no longer in .*мой проект. Restore"):
        texts(served)
    write_files(tmp_path / "away", {OTHER: method("Вторая")})
    (tmp_path / "away").rename(root)
    assert texts(served).keys() == {MODULE, OTHER}
    assert events(served, "files")[1:] == [{OTHER: True}]
    write_files(root, {OTHER: None})
    assert texts(served).keys() == {MODULE}


@pytest.mark.parametrize("call_between", [False, True])
def test_a_folder_that_is_deleted_and_made_again(serve, root, tmp_path, call_between):
    served = serve(root)
    before = texts(served)
    shutil.copytree(root, tmp_path / "copy", ignore=shutil.ignore_patterns(f"{watcher.COOKIE_PREFIX}*"))
    shutil.rmtree(root)
    if call_between:
        served.workspace.refresh([served.project], 100)
        assert served.project.live.state == "missing"
    shutil.copytree(tmp_path / "copy", root)
    assert texts(served) == before
    write_files(root, {MODULE: method("Вторая")})
    assert texts(served) == {MODULE: method("Вторая")}


@linux_only
@pytest.mark.parametrize("name_is_reused", [False, True])
def test_a_folder_renamed_before_its_watch_is_set(serve, root, monkeypatch, name_is_reused):
    from indexer.ingest.inotify import FolderWatches

    served, resume, hear = serve(root), threading.Event(), FolderWatches._hear
    texts(served)
    monkeypatch.setattr(FolderWatches, "_hear", lambda *arguments: resume.wait() and hear(*arguments))
    write_files(root, {"src/CommonModules/Цены/Forms/Ф/Module.bsl": "", OTHER: ""})
    modules = root / "src/CommonModules"
    (modules / "Цены").rename(modules / "Ящики")
    (modules / "Тара").rename(modules / "Коробки")
    if name_is_reused:
        write_files(root, {MODULE: "", OTHER: ""})
    resume.set()
    texts(served)
    moved = {"src/CommonModules/Ящики/Forms/Ф/Module.bsl": "А = 1;", "src/CommonModules/Коробки/Module.bsl": "Б = 1;"}
    write_files(root, moved)
    assert texts(served).items() >= moved.items()


@linux_only
@pytest.mark.parametrize("flag", ["Q_OVERFLOW", "UNMOUNT"])
def test_an_event_that_stands_for_many(serve, root, monkeypatch, flag):
    from inotify_simple import Event, flags

    served = serve(root)
    texts(served)
    watches = served.project.live.watcher._observer
    hear, [folder] = watches._hear, [key for key in range(1000) if watches._folders.get(key) == "src/CommonModules/"]
    monkeypatch.setattr(watches, "_hear", lambda event: event.name.startswith(watcher.COOKIE_PREFIX) and hear(event))
    write_files(root, {MODULE: None})
    assert texts(served).keys() == {MODULE}
    hear(Event(folder if flag == "UNMOUNT" else -1, flags[flag], 0, ""))
    assert texts(served) == {}


def test_a_folder_that_leaves_and_returns_under_another_name(serve, root, tmp_path):
    served = serve(root)
    texts(served)
    (root / MODULE).parent.rename(tmp_path / "outside")
    (tmp_path / "outside").rename((root / OTHER).parent)
    assert texts(served) == {OTHER: method("Первая")}
    write_files(root, {OTHER: method("Вторая")})
    assert texts(served) == {OTHER: method("Вторая")}


@linux_only
def test_a_project_is_polled_once_the_watches_run_out(serve, root, monkeypatch):
    from inotify_simple import INotify

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(live_project, "_QUICK_SCAN_SECONDS", 1000)
    served = serve(root)
    texts(served)
    monkeypatch.setattr(INotify, "add_watch", refuse)
    for name in ("Вторая", "Третья"):
        write_files(root, {OTHER: method(name)})
        assert texts(served)[OTHER] == method(name)
    assert served.project.live.watcher.why_polling == "too few inotify watches"


@linux_only
def test_a_write_through_a_hard_link_is_found_by_the_audit(serve, root, tmp_path, monkeypatch):
    monkeypatch.setattr(live_project, "_AUDIT_SECONDS", 0.05)
    os.link(root / MODULE, tmp_path / "link.bsl")
    served = serve(root)
    texts(served)
    write_files(tmp_path, {"link.bsl": method("Вторая")})
    wait_until(lambda: texts(served) == {MODULE: method("Вторая")}, "the audit")


def test_calls_and_writes_from_many_threads(serve, root):
    served = serve(root)

    def write_and_read(number):
        path = f"src/CommonModules/Модуль{number % 4}_{number}/Module.bsl"
        write_files(root, {path: method(f"Метод{number}")})
        return texts(served).get(path) == method(f"Метод{number}")

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, range(24)))
    assert served.project.live.watcher.why_polling is None


@pytest.mark.parametrize("denied", [MODULE, "src/CommonModules/Цены", "src/CommonModules"])
def test_an_unreadable_path_keeps_its_text_and_is_named(serve, root, monkeypatch, denied):
    served = serve(root)
    texts(served)
    with monkeypatch.context() as patch:
        deny(patch, loading, "open", open, root / denied)
        deny(patch, os, "scandir", os.scandir, root / denied)
        if denied == "src/CommonModules":  # a save lists only its own folder
            served.workspace.reread([served.project], None)
        write_files(root, {MODULE: method("Вторая"), "src/Configuration/SessionModule.bsl": "А = 1;"})
        assert texts(served) == {MODULE: method("Первая"), "src/Configuration/SessionModule.bsl": "А = 1;"}
        assert f"{denied} (Permission denied)" in notes(served)
    assert texts(served)[MODULE] == method("Вторая")
    assert notes(served) == ""


def test_a_folder_that_becomes_readable_is_watched(serve, root, monkeypatch):
    with monkeypatch.context() as patch:
        deny(patch, os, "scandir", os.scandir, root / "src/CommonModules")
        served = serve(root)
        assert texts(served) == {}
    assert texts(served) == {MODULE: method("Первая")}
    write_files(root, {MODULE: method("Вторая")})
    assert texts(served) == {MODULE: method("Вторая")}


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_links_are_named_and_not_followed(serve, root, tmp_path):
    write_files(tmp_path, {"outside/Module.bsl": method("Чужая")})
    (root / OTHER).parent.symlink_to(tmp_path / "outside")
    (root / "src/CommonModules/Петля").symlink_to(root / "src")
    (root / "README.md").symlink_to(tmp_path / "outside/Module.bsl")
    served = serve(root)
    assert texts(served).keys() == {MODULE}
    (root / MODULE).unlink()
    (root / MODULE).symlink_to(tmp_path / "outside/Module.bsl")
    assert texts(served) == {}
    assert notes(served).count("a link") == 3
    assert "README" not in notes(served)
    (root / OTHER).parent.unlink()
    assert "Тара" not in notes(served)


@linux_only
def test_a_pipe_or_an_undecodable_name_costs_itself_alone(serve, root):
    served = serve(root)
    texts(served)
    os.mkfifo(root / "src/Configuration/SessionModule.bsl")
    odd = root / os.fsdecode(b"src/Configuration/\xff.png")
    odd.touch()
    assert texts(served).keys() == {MODULE}
    assert b"not Unicode" in notes(served).encode()
    odd.unlink()
    assert notes(served) == ""


def test_a_failure_is_named_and_the_next_call_recovers(serve, root, monkeypatch):
    def fail(*_):
        raise IndexingError("No room.")

    served = serve(root)
    texts(served)
    with monkeypatch.context() as patch:
        patch.setattr(loading.Reader, "read", fail)
        write_files(root, {MODULE: method("Вторая")})
        with pytest.raises(RequestError, match="could not be indexed: No room"):
            texts(served)
        assert served.project.live.state == "failed"
        assert len(events(served, "files")) == 1
    assert texts(served) == {MODULE: method("Вторая")}


@linux_only
def test_a_rename_just_before_the_folders_are_watched_is_seen(serve, root, monkeypatch):
    cover_down_to = watcher.Watcher.cover_down_to

    def rename_first(self, folder):
        monkeypatch.setattr(watcher.Watcher, "cover_down_to", cover_down_to)
        make_project(root, name="Другая")
        cover_down_to(self, folder)

    monkeypatch.setattr(watcher.Watcher, "cover_down_to", rename_first)
    served = serve(root)
    texts(served)
    assert [project.name for project in served.workspace.projects.all()] == ["Другая"]


def test_a_configurations_folder_that_is_replaced_whole_renames_the_project(serve, root, tmp_path):
    served, own = serve(root), root / "src/Configuration"
    texts(served)
    other = make_project(tmp_path / "other", name="Другая")
    own.rename(tmp_path / "old")
    (other / "src/Configuration").rename(own)
    served.workspace.refresh(served.workspace.projects.all(), 600)
    assert [project.name for project in served.workspace.projects.all()] == ["Другая"]
