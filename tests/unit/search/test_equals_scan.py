"""Search gives what a plain scan of the files gives, on random projects and queries."""

import random
from collections import Counter

import pytest
import regex

from indexer.decoding import split_lines
from indexer.names import fold_case, name_key
from indexer.search import checking, lookup, vocabulary
from indexer.search.code_search import Query, search_code
from indexer.search.postings import FAR_COLUMN
from tests.projects import make_project, write_files

WORDS = [
    *("Товар", "товар", "ТОВАРЫ", "СписокТоваров", "Вставить", "Цена", "ЦенаЦена", "Ёлка", "ёж", "а", "аа", "Т"),
    *("Item", "items", "ITEM_1", "_", "1", "10", "k", "Straße", "STRASSE", "ẞ", "İı", "ΟΔΟΣ", "οδος", "ſK", "ﬁ", "x²"),
]
SEPARATORS = [
    *(" ", " ", " ", ".", ".", "(", '("', '");', ", ", " = ", "\t", "()", " <> ", "      ", "       ", " +-*/%<>=?! "),
    *("\u00a0", "№", "«", "—", "\u2028", "\x0c", "\u0301", "😀", "𐐀", "𐐨", "Ⓐ", "ⓐ", "\\", "'", "%", "[", "{"),
]
PATHS = {
    **{f"CommonModules/{name}/Module.bsl": "CommonModule" for name in ("Цены", "цех", "Ящики", "Items", "alpha")},
    **{f"Catalogs/{name}/{kind}Module.bsl": "Catalog" for name in ("Цены", "Тара") for kind in ("Object", "Manager")},
}
PATH_FILTERS = {
    "": PATHS,
    "ЦЕНЫ/": [path for path in PATHS if "Цены" in path],
    "catalogs/*/object*": [path for path in PATHS if "Object" in path],
    "це?/*.bsl": ["CommonModules/цех/Module.bsl"],
}
REGEX_SHAPES = [
    *("{0}", "{0}|{1}", "{0}.*{1}", r"\b{0}\b", "^{0}", "{0}$", r"{0}\s*{1}", "{0}(?:{1})?{2}", "({0}|{1}){2}"),
    *("(?:{0})+{1}", "(?:{0})*{1}", "(?:{0}){{0,2}}{1}", "(?:{0}){{2}}", "{0}(?!{1})", "(?<!{0}){1}", "(?<={0}){1}"),
    *("(?=.*{0})(?=.*{1})", "(?:{0}|){1}", "{0}[ы.(]", "{0}[^ы.(]", r"({0})\W+\1", "(?i:{0}){1}", "(?-i:{0})"),
    *("(?f){0}", "(?V1){0}", "(?>{0}|{1}){2}", r"(?x) {0} \w  # {1}", "({0})?(?(1){1}|{2})", r"{0}|\d", "(?a){0}"),
]


class Sources:
    """Random modules, with each line's method. Many methods stand in several modules, or twice in one."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.methods = []
        self.modules = {}

    def line(self):
        tokens = [self.random.choice(kind) for _ in range(self.random.randrange(6)) for kind in (WORDS, SEPARATORS)]
        text = "".join(tokens[self.random.randrange(2) : len(tokens) - self.random.randrange(2)])
        if self.random.random() < 0.02:
            return "я" * (FAR_COLUMN - self.random.randrange(25)) + self.random.choice(SEPARATORS) + text
        return text

    def method(self):
        if not self.methods or self.random.random() < 0.6:
            name = f"Шаг{len(self.methods)}"
            body = [self.line() for _ in range(self.random.randrange(16))]
            self.methods.append([(line, name) for line in (f"Процедура {name}()", *body, "КонецПроцедуры")])
        return self.methods[-1] if self.random.random() < 0.6 else self.random.choice(self.methods)

    def change(self, paths):
        """New texts for these paths, in the form that `write_files` takes."""
        files = {}
        for path in paths:
            if path in self.modules and self.random.random() < 0.25:
                del self.modules[path]
                files[path] = None
                continue
            lines = [line for _ in range(self.random.randrange(10)) for line in (*self.method(), ("", None))]
            text = "\n".join(line for line, _ in lines)[: self.random.choice([None, -1])]
            self.modules[path] = lines[: len(split_lines(text))]
            files[path] = text.replace("\n", self.random.choice(["\n", "\r\n"]))
        return files

    def fragment(self, longest):
        line = ""
        while not line:
            line = self.random.choice(self.random.choice(self.methods))[0][-60:]
        start = self.random.randrange(len(line))
        text = line[start : start + self.random.randint(1, longest)]
        roll = self.random.random()
        if roll < 0.2:  # a near miss
            at = self.random.randrange(len(text))
            return text[:at] + self.random.choice(SEPARATORS + WORDS) + text[at + self.random.randrange(2) :]
        return text.swapcase() if roll < 0.4 else text

    def query(self):
        is_regex = self.random.random() < 0.35
        if is_regex:
            text = self.random.choice(REGEX_SHAPES).format(*(regex.escape(self.fragment(6)) for _ in range(3)))
        else:
            text = self.fragment(self.random.choice([4, 12, 40]))
        path_part = self.random.choice([""] * 9 + list(PATH_FILTERS))
        top_kind = self.random.choice([None] * 9 + ["Catalog", "CommonModule", "Report"])
        return Query(text, is_regex, self.random.random() < 0.3, path_part, top_kind)

    def scan(self, query):
        if query.is_regex:
            matches = regex.compile(query.text, 0 if query.case_sensitive else regex.IGNORECASE).search
        else:
            fold = str if query.case_sensitive else fold_case
            matches = lambda line: fold(query.text) in fold(line)  # noqa: E731
        return [
            (path, number)
            for path in sorted(self.modules, key=name_key)
            if path in PATH_FILTERS[query.path_part] and query.top_kind in (None, PATHS[path])
            for number, (line, _) in enumerate(self.modules[path], 1)
            if matches(line)
        ]


def check(view, sources, query):
    expected = sources.scan(query)
    per_file = Counter(path for path, _ in expected)
    want = sources.random.choice(["hits", "hits", "hits", "files", "count"])
    offset, limit, context = (sources.random.choice(values) for values in ([0, 0, 1, 7], [0, 3, 999], [0, 2, 30]))
    found = search_code(view, query, want=want, limit=limit, offset=offset, context_lines=context)

    assert (found.total_lines, found.total_files) == (len(expected), len(per_file)), query
    assert found.files == (per_file.most_common()[offset : offset + limit] if want == "files" else []), query
    hits = []
    for path, number in expected[offset : offset + limit] if want == "hits" else []:
        lines, first = sources.modules[path], max(number - context, 1)
        around = [line for line, _ in lines[first - 1 : number + context]]
        hits.append((path, number, lines[number - 1][1], first, around))
    assert found.hits == hits, query
    return bool(expected)


@pytest.mark.parametrize(
    ("seed", "limits"),
    [
        (1, {}),
        (2, {"_FEW_LINES": 0, "_WORDS_PER_CANDIDATE": 1000, "_FEW_WORDS": 1000}),  # the index decides all that it can
        (3, {"_FEW_LINES": 0, "_WORDS_AT_A_TIME": 5, "_LARGEST_JOINED": 40, "_MOST_PARTS": 3}),
        (4, {"_FEW_WORDS": 2, "_SCANNED_LINES_PER_WORD": 1000, "_LINES_AT_A_TIME": 90}),  # most parts are too wide
    ],
)
def test_search_equals_a_plain_scan_as_files_change(serve, tmp_path, monkeypatch, seed, limits):
    for name, value in limits.items():
        [module] = [module for module in (checking, lookup, vocabulary) if hasattr(module, name)]
        monkeypatch.setattr(module, name, value)
    sources = Sources(seed)
    root = make_project(tmp_path / "project", sources.change(list(PATHS)[2:]))
    served = serve(root)
    had_hits = []
    for _ in range(6):
        with served.view() as view:
            had_hits += [check(view, sources, sources.query()) for _ in range(70)]
        write_files(root / "src", sources.change(sources.random.sample(list(PATHS), 2)))
    assert sum(had_hits) > len(had_hits) / 3
