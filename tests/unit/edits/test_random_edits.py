"""Random edits over every encoding and line end: each keeps the spelling, and undo gives back the bytes."""

import codecs
import itertools
import random
import re

import pytest

from indexer.view import Caches, View
from store import trees
from tests.projects import make_project
from tests.unit.edits.disk import assert_index_equals_disk, tree_of
from tests.unit.ingest.inspecting import snapshot

ENCODINGS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("cp1251", b""),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("utf-16-le", b""),
]
LINE_ENDS = [["\n"], ["\r\n"], ["\r"], ["\r\n", "\n"]]


def method(name, value):
    return f"// О товаре\nФункция {name}() Экспорт\n\tВозврат {value};\nКонецФункции\n"


class Module:
    """What a module must hold, kept apart from the product's own idea of it."""

    def __init__(self, chance, number, encoding, ends):
        self.path = f"CommonModules/Модуль{number}/Module.bsl"
        self.codec, self.bom, self.ends, self.is_ended = *encoding, ends, chance.random() < 0.5
        self.methods = [(f"Метка{at}", at) for at in range(3)]
        self.first = self.bom + re.sub("\n", lambda _: chance.choice(ends), self.text()).encode(self.codec)

    def text(self):
        text = "\n".join(method(*each) for each in self.methods)
        return text if self.is_ended else text[:-1]

    def change(self, chance, number):
        at = chance.randrange(len(self.methods))
        (name, value), new = self.methods[at], (f"Метка{number}", number)
        kind = chance.choice(["replace", "fragment", "before", "after", "end", "append", "whole", "delete"])
        tool, given = "write_method_source", {"source": method(*new)}
        if kind == "delete" and len(self.methods) > 1:
            del self.methods[at]
            given = {"mode": "delete", "methodName": name}
        elif kind in ("before", "after"):
            self.methods.insert(at + (kind == "after"), new)
            given[kind] = name
        elif kind == "end":
            self.methods.append(new)
            given["mode"] = "add"
        elif kind == "append":
            self.methods.append(new)
            tool, given = "write_module_source", {"mode": "append", "source": "\n" + method(*new)}
        else:
            self.methods[at] = name, number
            given = {"source": method(name, number).replace("\n", "\r\n")}
            if kind == "fragment":
                tool, given = "write_module_source", {"oldSource": f" {value};", "source": f" {number};"}
            elif kind == "whole":
                tool, given = "write_module_source", {"mode": "replace", "overwrite": True, "source": self.text()}
        return {"tool": tool, "arguments": {"modulePath": self.path, **given}}

    def check(self, data):
        assert data.startswith(self.bom)
        text = data.removeprefix(self.bom).decode(self.codec)
        assert set(re.findall("\r\n|\r|\n", text)) <= set(self.ends)
        assert re.sub("\r\n|\r", "\n", text) == self.text()


@pytest.mark.parametrize("seed", range(2))
def test_undo_gives_the_first_bytes_and_a_replay_gives_the_live_index(serve, caller, tmp_path, seed):
    chance, numbers = random.Random(seed), itertools.count(10)
    modules = [Module(chance, at, *each) for at, each in enumerate(itertools.product(ENCODINGS, LINE_ENDS))]
    root = make_project(tmp_path / "проект", {module.path: module.first for module in modules})
    served = serve(root)
    call, states = caller(served), [tree_of(root)]
    waiting = chance.sample(modules, len(modules))
    while waiting:
        batch = [waiting.pop() for _ in range(min(len(waiting), chance.randint(1, 3)))]
        steps = [module.change(chance, next(numbers)) for module in batch + batch[: chance.randint(0, 1)]]
        reply = call("apply_edits", steps=steps) if steps[1:] else call(steps[0]["tool"], **steps[0]["arguments"])
        assert not reply.is_error, reply.text
        if tree_of(root) != states[-1]:  # a method that is added and deleted leaves no edit
            states.append(tree_of(root))
        for module in modules:
            module.check(states[-1][f"src/{module.path}"])

    assert_index_equals_disk(served)
    with served.view() as view:
        live = snapshot(view)
    served.workspace.rebuild()
    with served.workspace.database.read() as connection:
        tree = trees.find_tree(connection, view.project_id, trees.WORKING)
        assert tree.id != view.tree.id
        assert snapshot(View(view.name, view.project_id, root, view.manifest, connection, tree, Caches())) == live

    for state in reversed(states[:-1]):
        assert not call("undo_edit").is_error
        assert tree_of(root) == state
    assert "no edit that can be undone" in call("undo_edit").text
    assert_index_equals_disk(served)
