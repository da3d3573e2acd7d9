"""Nothing can rebuild the log, so a prune must leave every surviving answer as it was."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import text

from api.call import Service
from api.dispatch import run_tool
from indexer.errors import NotFoundError
from indexer.history.pruning import prune
from indexer.ingest.keeping import blob_of, keep, restore_bytes
from indexer.ingest.projector import Projector
from indexer.ingest.workers import Progress
from store import edits, facts, log, tables, trees
from store.database import Database
from store.errors import StoreError
from tests.e2e.harness import table_rows, wait_until
from tests.projects import ServedProject, commit_all, git, make_project, write_files

_KEPT = [name for name, table in tables.metadata.tables.items() if table not in tables.DERIVED]


def module(name):
    return f"CommonModules/{name}/Module.bsl"


def code(word):
    return f"Процедура Общая()\nКонецПроцедуры\n\nПроцедура {word}() Экспорт\n\tА = 1;\nКонецПроцедуры\n"


class Logged(ServedProject):
    def sql(self, statement, **values):
        with self.workspace.database.write() as connection:
            result = connection.execute(text(statement), {"project": self.project.live.id, **values})
            return result.all() if result.returns_rows else None

    def save(self, files):
        write_files(self.root / "src", files)
        with self.view() as view:
            return view.tree.position

    def edit(self, path, after, end="applied"):
        """Log an edit as the pipeline does. With no `end`, its writer is still at work."""
        database, live, file = self.workspace.database, self.project.live, self.root / "src" / path
        with database.writer_of(live.id) as writer:
            sides = keep(database, [blob_of(file.read_bytes(), "bsl"), blob_of(after.encode(), "bsl")]).blob_ids
            new = edits.NewEdit(self.sql("SELECT host FROM project")[0][0], "Анна", "", "tool", "Правка", None)
            edit_id = edits.add_edit(writer, new, [edits.EditFile(live.id, f"src/{path}", *sides)])
            edits.settle_edit(writer, edit_id, live.id, end or "accepted")
            row = self.workspace.past.subject(self.project).row
            projector = Projector(database, self.workspace.workers, row, Progress())
            detail = {"edit": edit_id, "tool": "tool", "summary": "Правка"}
            tree = projector.record(writer, projector.catch_up(writer), "accepted", "Анна", detail, {})
            if end == "applied":
                file.write_bytes(after.encode())
            files = {f"src/{path}": sides[1]} if end == "applied" else {}
            return projector.record(writer, tree, end, "Анна", detail, files).position if end else tree.position

    def age(self, until, days=100):
        query = "UPDATE event SET at = at - :days * interval '1 day' WHERE project_id = :project AND position <= :until"
        self.sql(query, until=until, days=days)

    def ask(self, tool, **arguments):
        service = Service(lambda: self.workspace, None)
        return run_tool(service, tool, {"projectName": self.project.name, **arguments}).text

    def files(self, revision=None):
        with self.view(revision=revision) as view:
            blobs = trees.tree_blobs(view.connection, view.tree.id, ["edt"], None)
            return {path: restore_bytes(view.connection, blob_id) for path, blob_id in blobs.items()}

    def answers(self, revision=None):
        found = self.ask("search_in_code", query="Процедура", revision=revision)
        assert not found.startswith("Error")
        return self.files(revision), found, self.ask("list_modules", revision=revision)

    def shown(self, position):
        return self.ask("list_events", position=position)

    def kinds(self):
        return dict(self.sql("SELECT position, kind FROM event WHERE project_id = :project ORDER BY 1"))

    def holds(self, word):
        return bool(self.sql("SELECT FROM piece WHERE strpos(body, :word) > 0", word=word))

    def dump(self):
        return {name: sorted(self.sql(f"SELECT t::text FROM {name} t")) for name in _KEPT}


@pytest.fixture
def logged(new_workspace, tmp_path):
    served = Logged(new_workspace(), make_project(tmp_path / "p", {module("А"): code("Исходная")}))
    served.save({})
    return served


@pytest.fixture
def aged(logged):
    """Events 1 to 3 are old, and 4 is recent."""
    logged.save({module("А"): code("Мимолетная"), module("Б"): code("Удаленная")})
    logged.age(logged.save({module("А"): code("Граничная"), module("Б"): None}))
    logged.save({module("А"): code("Свежая")})
    return logged


@pytest.mark.parametrize("seed", range(2))
def test_every_surviving_answer_stays_the_same(logged, seed):
    dice, aged = random.Random(seed), 0
    for drops_edits in (False, seed == 0, True):
        for _ in range(4):
            path, word = module(dice.choice("АБВ")), f"Метод{dice.randrange(12)}"
            action = dice.choice(["save", "crlf", "delete", "applied", "applied", "abandoned"])
            if action == "save" or not (logged.root / "src" / path).exists():
                logged.save({path: code(word)})
            elif action in ("crlf", "delete"):
                logged.save({path: None if action == "delete" else "\ufeff" + code(word).replace("\n", "\r\n")})
            else:
                logged.edit(path, code(word), action)
        kinds = logged.kinds()
        aged = dice.randint(aged + 2, max(kinds))
        logged.age(aged)
        first = max([1, *(position for position, kind in kinds.items() if kind == "checkpoint")])
        answers = {position: logged.answers(f"event:{position}") for position in kinds if position >= first}
        shown, working = {position: logged.shown(position) for position in kinds}, logged.answers()

        prune(logged.workspace, 90, edits=drops_edits)

        left = logged.kinds()
        checkpoint = max([1, *(position for position, kind in left.items() if kind == "checkpoint")])
        assert first <= checkpoint <= aged
        assert [*left][[*left].index(checkpoint) :] == list(range(checkpoint, max(kinds) + 1))
        assert not [position for position, kind in left.items() if kind == "files" and 1 < position <= aged]
        assert logged.answers() == working
        for position, kind in kinds.items():
            if position >= checkpoint:
                assert logged.answers(f"event:{position}") == answers[position]
            else:
                assert "were pruned" in logged.ask("list_modules", revision=f"event:{position}")
            if position > checkpoint or (not drops_edits and kind not in ("files", "checkpoint")):
                assert logged.shown(position) == shown[position]


def test_content_that_nothing_names_is_deleted(aged):
    pruned = prune(aged.workspace, 90)
    assert (pruned.logs, pruned.versions) == ([(str(aged.root), 2, 3)], 3)
    assert aged.kinds() == {3: "checkpoint", 4: "files"}
    words = ("Исходная", "Мимолетная", "Удаленная", "Граничная", "Свежая", "Общая")
    assert [word for word in words if aged.holds(word)] == ["Граничная", "Свежая", "Общая"]
    for cache in ("git_blob", "file_stamp"):
        assert not aged.sql(f"SELECT FROM {cache} WHERE blob_id NOT IN (SELECT id FROM blob)")
    assert aged.save({module("А"): code("Мимолетная")}) == 5
    assert "Мимолетная" in aged.ask("search_in_code", query="Мимолет")


def test_a_dry_run_counts_exactly_and_changes_nothing(aged):
    before = aged.dump()
    foreseen = prune(aged.workspace, 90, dry_run=True)
    assert aged.dump() == before
    assert prune(aged.workspace, 90) == foreseen


def test_with_nothing_to_prune_the_index_is_left_alone(aged):
    prune(aged.workspace, 90)
    before, tree = aged.dump(), aged.sql("SELECT id FROM tree")
    assert prune(aged.workspace, 90) == prune(aged.workspace, 1000, edits=True) == ([], 0, 0, 0)
    assert (aged.dump(), aged.sql("SELECT id FROM tree")) == (before, tree)


def test_a_prune_that_dies_before_its_commit_is_absent(aged, monkeypatch):
    before, answers, drop = aged.dump(), aged.answers("event:2"), facts.drop_derived

    def drop_and_die(connection, version):
        drop(connection, version)
        connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    monkeypatch.setattr(facts, "drop_derived", drop_and_die)
    with pytest.raises(StoreError):
        prune(aged.workspace, 90)
    assert (aged.dump(), aged.answers("event:2")) == (before, answers)


def test_a_prune_that_dies_after_its_commit_is_whole(aged, monkeypatch):
    answers = aged.answers(), aged.answers("event:3")
    monkeypatch.setattr(aged.workspace, "replay", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        prune(aged.workspace, 90)
    assert (aged.answers(), aged.answers("event:3")) == answers


def test_edits_are_kept_unless_asked_and_an_unfinished_one_always(logged):
    applied = logged.edit(module("А"), code("Правленая"))
    logged.edit(module("А"), code("Брошенная"), "abandoned")
    unfinished = logged.edit(module("А"), code("Незаконченная"), None)
    last = logged.save({module("А"): code("Последняя")})
    logged.age(last)
    prune(logged.workspace, 90)
    assert "-Процедура Исходная() Экспорт\n+Процедура Правленая() Экспорт" in logged.shown(applied)
    assert [row["Kind"] for row in table_rows(logged.ask("list_events", path="А/Module"))] == ["checkpoint", "applied"]
    assert logged.holds("Брошенная")

    assert prune(logged.workspace, 90, edits=True).edits == 2
    assert logged.kinds() == {unfinished: "accepted", last: "checkpoint"}
    assert [logged.holds(word) for word in ("Исходная", "Брошенная", "Незаконченная")] == [False, False, True]


def test_dropping_edits_behind_the_checkpoint_does_not_move_it_back(logged):
    logged.age(logged.edit(module("А"), code("Правленая")), days=500)
    last = logged.save({module("Б"): code("Последняя")})
    logged.age(last)
    answers = logged.answers(f"event:{last}")
    prune(logged.workspace, 90)
    prune(logged.workspace, 365, edits=True)
    assert logged.kinds() == {last: "checkpoint"}
    assert logged.answers(f"event:{last}") == answers


def test_a_clock_that_was_set_back_prunes_no_recent_event(aged):
    last = aged.save({module("А"): code("Поздняя")})
    aged.sql("UPDATE event SET at = at - interval '200 days' WHERE position = :last", last=last)
    prune(aged.workspace, 90)
    assert aged.kinds() == {3: "checkpoint", 4: "files", 5: "files"}


def test_a_date_or_a_revision_in_hand_cannot_reach_behind_the_checkpoint(logged):
    logged.age(logged.edit(module("А"), code("Правленая")), days=500)
    logged.age(logged.save({module("Б"): code("Последняя")}))
    [(day,)] = logged.sql("SELECT (current_date - 300)::text")
    revision = logged.workspace.past.resolve(logged.project, day)
    prune(logged.workspace, 90)
    assert "as it was pruned" in logged.ask("list_modules", revision=day)
    with pytest.raises(NotFoundError, match="has been pruned"), logged.workspace.view(logged.project, revision):
        pass


def test_another_hosts_log_and_content_are_untouched(aged):
    database = aged.workspace.database
    with database.write() as connection:
        other = log.register_project(connection, "another host", "/elsewhere", "edt").id
        for word in ("Мимолетная", "Чужая"):
            [blob_id] = keep(database, [blob_of(code(word).encode(), "bsl")]).blob_ids
            log.append_event(connection, other, "files", "watcher", {}, {module("Я"): blob_id})
    prune(aged.workspace, 0)
    with database.read() as connection:
        blob_ids = [log.files_changed(connection, other, 0, position)[module("Я")] for position in (1, 2)]
        assert [restore_bytes(connection, each).decode() for each in blob_ids] == [code("Мимолетная"), code("Чужая")]


@pytest.mark.parametrize("history_days", [None, 0])
def test_refs_survive_and_commits_are_read_again(new_workspace, tmp_path, history_days):
    root = make_project(tmp_path / "p", {module("А"): code("Давняя")})
    commit_all(root)
    served = Logged(new_workspace(history_days=history_days), root)
    for word in ("Средняя", "Нынешняя"):
        served.save({module("А"): code(word)})
        commit_all(root, word, GIT_COMMITTER_DATE="2090-01-01T00:00:00Z")
        git(root, "tag", word)
        served.workspace.past.log_refs(served.project)
    pending = "SELECT FROM revision WHERE missing IS NULL"
    wait_until(lambda: history_days == 0 or not served.sql(pending), "the history")
    of_git = served.ask("list_events", kind="head,refs,commits")
    answers = served.answers("HEAD~2"), served.answers("Средняя")

    prune(served.workspace, 0)

    assert served.holds("Давняя") == (history_days is None)
    assert table_rows(served.ask("list_events", kind="head,refs,commits")) == table_rows(of_git)
    assert (served.answers("HEAD~2"), served.answers("Средняя")) == answers
    wait_until(lambda: len(served.sql("SELECT FROM revision")) == 3, "the commits")
    wait_until(lambda: history_days == 0 or not served.sql(pending), "the history")


def test_beside_a_second_server_that_writes_and_reads(aged, new_workspace):
    other, is_over = new_workspace(aged.workspace.database.url), threading.Event()

    def keep_pruning():
        count = 0
        while not is_over.wait(0.3):
            count += len(prune(other, 0).logs)
            pruned.append(count)

    pruned = [0]
    with ThreadPoolExecutor(1) as threads, ExitStack() as stack:
        pruning = threads.submit(keep_pruning)
        stack.callback(is_over.set)
        step = 0
        while pruned[-1] < 5 and not pruning.done():
            step += 1
            aged.save({module("А"): code(f"Шаг{step % 3}")})  # content that a prune deletes keeps coming back
            assert aged.files()[f"src/{module('А')}"] == code(f"Шаг{step % 3}").encode()
            assert f"Шаг{step % 3}" in aged.ask("search_in_code", query="Экспорт")
    pruning.result()


def test_it_gives_way_to_a_reader_that_waits_for_a_writer(aged):
    waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'tree'::regclass"
    with ThreadPoolExecutor(1) as threads, closing(Database(aged.workspace.database.url)) as database:
        with aged.view():
            pruning = threads.submit(prune, aged.workspace, 90)
            wait_until(lambda: aged.sql(waiting), "the prune to wait for the reader")
            with database.writer_of(aged.project.live.id):
                assert not pruning.done()
        assert pruning.result().logs
