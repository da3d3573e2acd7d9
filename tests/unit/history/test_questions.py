"""History, blame and search against a model, on histories with merges and moves, and on the log alone."""

import itertools
import random
import re
from collections import Counter

import pytest

from indexer.history.queries.blame import blame
from indexer.history.queries.text_search import find_changes
from indexer.history.queries.things import history_of_code, history_of_object
from indexer.history.queries.timeline import Timeline
from indexer.navigation.modules import find_module, read_lines
from indexer.search.query import Query
from tests.projects import commit_all, git, make_project, write_files

A, B, C = (f"CommonModules/{name}/Module.bsl" for name in "АБВ")


def module(methods):
    return "".join(
        f"Процедура {name}()\n" + "".join(f"\t{line}\n" for line in lines) + "КонецПроцедуры\n\n"
        for name, lines in methods.items()
    )


def lines_of(mark, count=6):
    return [f"Значение{number} = {mark};" for number in range(count)]


def catalog(**attributes):
    members = "".join(
        f'<attributes uuid="{uuid}"><name>{name}</name><comment>{comment}</comment></attributes>\n'
        for name, (uuid, comment) in attributes.items()
    )
    namespace = 'xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass"'
    text = f'<mdclass:Catalog {namespace} uuid="c">\n<name>К</name>\n{members}</mdclass:Catalog>\n'
    return {"Catalogs/К/К.mdo": text}


class Story:
    """A repository whose commits are known by their messages."""

    def __init__(self, root):
        self.root = make_project(root)
        self._clock = itertools.count(1_700_000_000, 60)

    def commit(self, message, files):
        write_files(self.root / "src", files)
        return commit_all(self.root, message, GIT_COMMITTER_DATE=f"{next(self._clock)} +0000")

    def merge(self, message, branch, files):
        """`files` are the result."""
        git(self.root, "merge", "-q", "-s", "ours", "--no-ff", "--no-commit", branch)
        return self.commit(message, files)


@pytest.fixture
def story(tmp_path):
    return Story(tmp_path / "project")


def label(timeline, revision_id):
    entry = timeline.entries([revision_id])[revision_id]
    return entry.name if entry.name.startswith("event:") else entry.message


def told(timeline, history):
    return [(label(timeline, step.revision_id), step.action) for step in history.steps]


def authors(timeline, path):
    found = find_module(timeline.view, path)
    texts = read_lines(timeline.view, found, 1, found.line_count)
    return {
        texts[number - 1].strip(): run.revision_id if run.revision_id is None else label(timeline, run.revision_id)
        for run in blame(timeline, found, range(1, found.line_count + 1))
        for number in range(run.first_line, run.last_line + 1)
    }


def findings(timeline, query):
    result = find_changes(timeline, query, oldest_first=False, limit=999, offset=0, most_findings=999)
    return {
        (label(timeline, found.revision_id), each.path, each.method): each.delta
        for found in result.page
        for each in found.findings
    }


@pytest.mark.parametrize("seed", range(2))
def test_answers_equal_a_model(story, serve, seed):
    """Every line is unique and names its commit, and every method has one name."""
    chance, numbers = random.Random(seed), itertools.count()
    states, parents, heads = {}, {}, {}

    def line(name):
        return f"{chance.choice(['Метка', 'Прочее'])}{next(numbers)} = {name};"

    def edit(state, name):
        methods = state[chance.choice([A, B])]
        key = chance.choice([*methods, f"Метод{next(numbers)}"])
        lines = methods[key] = [*methods.get(key, ())]
        if lines and chance.random() < 0.4:
            del lines[chance.randrange(len(lines))]
        else:
            lines.insert(chance.randint(0, len(lines)), line(name))

    for number in range(30):
        name, branch = f"к{number}", chance.choice(["main", "side"]) if 0 < number < 29 else "main"
        other = "side" if branch == "main" else "main"
        if number:
            git(story.root, "checkout", "-q", branch)
        parents[name] = [heads[branch]] if number else []
        base = states[heads[branch]] if number else {path: {f"Метод{next(numbers)}": [line(name)]} for path in (A, B)}
        state = states[name] = {path: dict(methods) for path, methods in base.items()}
        is_merge = number and (number == 29 or chance.random() < 0.3) and git(story.root, "rev-list", f"HEAD..{other}")
        if is_merge:
            parents[name].append(heads[other])
            for path, methods in states[heads[other]].items():
                state[path] |= {k: v for k, v in methods.items() if k not in state[path] or chance.random() < 0.5}
        if not is_merge or chance.random() < 0.3:
            edit(state, name)
        end = chance.choice(["\n", "\r\n"])
        files = {path: module(dict(sorted(methods.items()))).replace("\n", end) for path, methods in state.items()}
        story.merge(name, other, files) if is_merge else story.commit(name, files)
        heads[branch] = name
        if not number:
            git(story.root, "branch", "side")
            heads["side"] = name

    expected, changed = {}, {}
    for name, state in states.items():
        for path, methods in state.items():
            for key, lines in methods.items():
                older = [states[parent][path].get(key) for parent in parents[name]] or [None]
                if lines not in older:
                    changed.setdefault((path, key), set()).add(name)
                now, *then = (Counter(text[0] for text in each or ())["М"] for each in (lines, *older))
                if delta := max(now - max(then), 0) + min(now - min(then), 0):
                    expected[name, path, key] = delta

    with serve(story.root).chronicle() as chronicle:
        timeline = Timeline(chronicle)
        assert findings(timeline, Query("метк")) == findings(timeline, Query(r"^\s[М]\w+ =", True)) == expected
        for (path, key), names in changed.items():
            assert {name for name, _ in told(timeline, history_of_code(timeline, path, key))} == names
        for path in (A, B):
            written = {text: name for text, name in authors(timeline, path).items() if "=" in text}
            assert written
            assert written == {text: re.search(r"к\d+", text)[0] for text in written}


def test_methods_are_followed_to_other_modules_and_names(story, serve):
    kept = {"Остальное": lines_of("А", 20)}
    story.commit("start", {A: module({"Метод": lines_of(1), **kept}), B: module({"Чужой": lines_of("Б", 20)})})
    lines = [*lines_of(1), "Правка = 1;"]
    story.commit("edit", {A: module({"Метод": lines, **kept})})
    story.commit("move", {A: module(kept), B: module({"Чужой": lines_of("Б", 20), "Метод": lines})})
    story.commit("namesake", {A: module({"Метод": lines_of(9), **kept})})
    story.commit("rename", {B: module({"Новый": lines, "Чужой": lines_of("Б", 20)})})
    story.commit("module", {B: None, C: module({"Новый": lines, "Чужой": lines_of("Б", 20)})})

    with serve(story.root).chronicle() as chronicle:
        timeline = Timeline(chronicle)
        assert told(timeline, history_of_code(timeline, C, "Новый")) == [
            *((name, "arrived") for name in ("module", "rename", "move")),
            ("edit", "changed"),
            ("start", "added"),
        ]
        assert told(timeline, history_of_code(timeline, A, "Метод")) == [("namesake", "added")]
        assert told(timeline, history_of_code(timeline, B, None))[0] == ("module", "left")
        later = {text: name for text, name in authors(timeline, C).items() if text and name != "start"}
        assert later == {"Процедура Новый()": "rename", "Правка = 1;": "edit"}


def test_a_merge_joins_a_rename_and_an_edit(story, serve):
    story.commit("start", {A: module({"Метод": lines_of(1)}), **catalog(Вес=("1", "а"), Цена=("2", "а"))})
    git(story.root, "checkout", "-q", "-b", "side")
    edited = module({"Метод": [*lines_of(1), "Правка = 1;"]})
    story.commit("edit", {A: edited, **catalog(Вес=("1", "б"), Цена=("2", "а"))})
    git(story.root, "checkout", "-q", "main")
    story.commit("rename", {A: None, B: module({"Метод": lines_of(1)}), **catalog(Вес=("1", "а"), Цена=("2", "б"))})
    story.merge("merge", "side", {B: edited, **catalog(Вес=("1", "б"), Цена=("2", "б"))})

    with serve(story.root).chronicle() as chronicle:
        timeline = Timeline(chronicle)
        for name in ("Метод", None):
            steps = told(timeline, history_of_code(timeline, B, name))
            assert steps == [("rename", "arrived"), ("edit", "changed"), ("start", "added")]
        assert authors(timeline, B)["Правка = 1;"] == "edit"
        steps = told(timeline, history_of_object(timeline, "Catalog.К.Attribute.Вес"))
        assert steps == [("edit", "changed"), ("start", "added")]


def test_a_broken_descriptor_removes_no_member(story, serve):
    story.commit("start", catalog(Вес=("1", "а"), Цена=("2", "а")))
    story.commit("conflict", {"Catalogs/К/К.mdo": "<<<<<<< HEAD\n"})
    story.commit("repair", catalog(Вес=("1", "а"), Цена=("2", "б")))
    with serve(story.root).chronicle() as chronicle:
        timeline = Timeline(chronicle)
        assert told(timeline, history_of_object(timeline, "Catalog.К.Attribute.Вес")) == [("start", "added")]
        assert told(timeline, history_of_object(timeline, "Catalog.К.Attribute.Цена"))[0] == ("repair", "changed")


def test_lines_of_commits_that_are_not_indexed_have_no_author(story, serve):
    story.commit("old", {A: module({"Метод": ["Старое = 1;"]})})
    write_files(story.root / "src", {A: module({"Метод": ["Старое = 1;", "Новое = 1;"]})})
    commit_all(story.root, "new")
    with serve(story.root, history_days=1).chronicle() as chronicle:
        found = authors(Timeline(chronicle), A)
        assert (found["Старое = 1;"], found["Новое = 1;"]) == (None, "new")


def test_without_git_the_events_answer(story, serve):
    write_files(story.root / "src", {A: module({"Метод": lines_of(1)}), **catalog(Вес=("1", "а"))})
    served = serve(story.root)

    def last_event():
        with served.chronicle() as chronicle:
            return label(Timeline(chronicle), chronicle.ancestry.order[0])

    first = last_event()
    write_files(story.root / "src", {A: module({"Метод": [*lines_of(1), "Правка = 1;"]})})
    code = last_event()
    write_files(story.root / "src", catalog(Масса=("1", "а")))
    rename = last_event()
    with served.chronicle() as chronicle:
        timeline = Timeline(chronicle)
        assert told(timeline, history_of_code(timeline, A, "Метод")) == [(code, "changed"), (first, "added")]
        steps = told(timeline, history_of_object(timeline, "Catalog.К.Attribute.Масса"))
        assert steps == [(rename, "arrived"), (first, "added")]
        assert {text for text, name in authors(timeline, A).items() if name != first} == {"Правка = 1;"}
        assert findings(timeline, Query("правка")) == {(code, A, "Метод"): 1}
    served.workspace.rebuild()
    with served.chronicle() as chronicle:
        assert findings(Timeline(chronicle), Query("правка")) == {(code, A, "Метод"): 1}
