"""Bookmarks on lines of code. Each names its method and its line's text, not a number, so it follows any edit."""

from contextlib import suppress
from typing import NamedTuple

from indexer.errors import NotFoundError, RequestError
from indexer.labels.documents import Fields, append, reading, records_in, text_in
from indexer.metadata.kinds import find_kind, find_member_kind
from indexer.metadata.layout import BOOKMARKS_FILE
from indexer.names import name_key
from indexer.navigation.modules import find_methods, find_module, module_symbols, read_lines, source_path
from indexer.view import View


class Bookmark(NamedTuple):
    module_path: str
    line: int
    message: str  # its note, or else its line
    lost: str | None  # what could not be found. The line is then the method's or the module's first


class _Code:
    """A module as it is in one tree."""

    def __init__(self, view: View, written: str) -> None:
        self.module = find_module(view, written)
        self.lines = [line.strip() for line in read_lines(view, self.module, 1, self.module.line_count)]
        self._methods = [symbol for symbol in module_symbols(view, self.module) if symbol.kind != "Variable"]

    def anchor(self, line: int) -> Fields:
        method = next((each.name for each in self._methods if each.first_line <= line <= each.last_line), None)
        text = self.lines[line - 1]
        return {"method": method, "text": text, "occurrence": self._alike(method or "", text).index(line) + 1}

    def locate(self, record: Fields) -> tuple[int, str | None]:
        method, text, nth = text_in(record, "method"), text_in(record, "text"), record.get("occurrence")
        if alike := self._alike(method, text):
            return alike[min(max(nth, 1), len(alike)) - 1 if isinstance(nth, int) else 0], None
        if heading := next((each.line for each in self._methods if name_key(each.name) == name_key(method)), None):
            return heading, "its line has changed"
        anywhere = [number for number, line in enumerate(self.lines, 1) if line == text]
        if len(anywhere) == 1:  # the method was renamed
            return anywhere[0], None
        return 1, f"its method {method} is gone" if method else "its line has changed"

    def _alike(self, method: str, text: str) -> list[int]:
        """The lines with this text in a method, or with no name outside all methods."""
        spans = [each for each in self._methods if not method or name_key(each.name) == name_key(method)]
        return [
            number
            for number, line in enumerate(self.lines, 1)
            if line == text and any(each.first_line <= number <= each.last_line for each in spans) == bool(method)
        ]


def list_bookmarks(view: View, containing: str = "") -> list[Bookmark]:
    """Those of the modules whose folded path holds a text."""
    with reading(view, BOOKMARKS_FILE) as document:
        return Bookmarks(document).located(view, containing)


class Bookmarks:
    """The file's value, which the methods change in place."""

    def __init__(self, document: Fields) -> None:
        self._document = document

    def located(self, view: View, containing: str) -> list[Bookmark]:
        paths = {name_key(path): path for record in self._records if containing in name_key(path := _module(record))}
        return [bookmark for path in paths.values() for _, bookmark in self._of_module(view, path)]

    def add(self, view: View, written: str, line: int | None, method: str | None, note: str | None) -> Bookmark:
        """A line has one bookmark, so a second one changes its note."""
        code = _Code(view, written)
        path = code.module.path
        if line is None:
            if method is None:
                raise RequestError("line or methodName is required: it says where the bookmark goes.")
            line = find_methods(view, code.module, method)[0].line
        if not 1 <= line <= len(code.lines):
            raise RequestError(f"Invalid line {line}: {path} has {len(code.lines)} lines. Pass one of them.")
        same = next((record for record, at in self._of_module(view, path) if at.line == line and not at.lost), None)
        if same is None:
            append(self._document, "bookmarks", {"module": path, **code.anchor(line), "note": note or ""})
        elif note is not None:
            same["note"] = note
        return Bookmark(path, line, note or code.lines[line - 1], None)

    def remove(self, view: View, written: str, line: int | None, method: str | None) -> int:
        """Those on a line, those of a method, or with neither all of the module's. Returns how many."""
        path = source_path(view, written)
        gone = [
            record
            for record, bookmark in self._of_module(view, path)
            if line in (None, bookmark.line) and (not method or name_key(method) == name_key(text_in(record, "method")))
        ]
        if not gone:
            where = f"{f' in {method}' if method else ''}{f' on line {line}' if line is not None else ''}"
            raise NotFoundError(f"{path} has no bookmark{where}. get_markers with markerKind=bookmark lists them.")
        self._records[:] = [record for record in self._records if not any(record is each for each in gone)]
        return len(gone)

    def follow_renaming(self, view: View, path: str, lines: list[str], name: str, new_name: str | None) -> None:
        """`lines` are the module's after a rename, which moves none. `new_name` is for the method's own module."""
        for record, bookmark in self._of_module(view, path):
            if not bookmark.lost:
                record["text"] = lines[bookmark.line - 1].strip()
            if new_name and name_key(text_in(record, "method")) == name_key(name):
                record["method"] = new_name

    def move_object(self, old: str, new: str | None) -> None:
        folder = [name_key(part) for part in _folder(old)]
        kept = []
        for record in self._records:
            parts = _module(record).split("/")
            if list(map(name_key, parts[: len(folder)])) == folder:
                if new is None:
                    continue
                record["module"] = "/".join([*_folder(new), *parts[len(folder) :]])
            kept.append(record)
        self._records[:] = kept

    @property
    def _records(self) -> list[Fields]:
        return records_in(self._document, "bookmarks", "module")

    def _of_module(self, view: View, path: str) -> list[tuple[Fields, Bookmark]]:
        records = [record for record in self._records if name_key(_module(record)) == name_key(path)]
        code, found = None, []
        with suppress(RequestError):
            code = _Code(view, path) if records and path.isprintable() else None
        for record in records:
            line, lost = code.locate(record) if code else (1, "its module is gone")
            message = text_in(record, "note") or text_in(record, "text")
            found.append((record, Bookmark(code.module.path if code else path, line, message, lost)))
        return found


def _module(record: Fields) -> str:
    return text_in(record, "module")


def _folder(fqn: str) -> list[str]:
    """Where an object's modules lie: Catalog.Products.Form.Item is Catalogs/Products/Forms/Item."""
    words = fqn.split(".")
    kinds = [None if at % 2 else (find_member_kind if at else find_kind)(word) for at, word in enumerate(words)]
    return [kind.plural if kind else word for kind, word in zip(kinds, words, strict=True)]
