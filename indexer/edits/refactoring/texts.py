"""The files that references point into, and replacing names in them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from indexer.decoding import Spelling, decode, encode
from indexer.edits.draft import Draft
from indexer.errors import RequestError
from indexer.family import Family
from indexer.names import name_key
from indexer.references.reference import Reference
from store import trees


class File(NamedTuple):
    project: str
    path: str  # on disk


class Texts:
    def __init__(self, draft: Draft, family: Family) -> None:
        self._draft = draft
        self.views = {view.name: view for view in family.views}
        self._modules: dict[str, dict[str, str]] = {}
        self._read: dict[File, tuple[list[str], Spelling | None]] = {}

    def file_of(self, reference: Reference) -> File:
        project, path = reference.project, reference.path
        if reference.in_module and project not in self._modules:
            view = self.views[project]
            files = trees.files_of_roles(view.connection, view.tree.id, ["module"])
            # Module.bsl comes last, and stands for a Module.bin left beside it.
            self._modules[project] = {file.source_path: file.path for file in files}
        return File(project, self._modules[project][path] if reference.in_module else path)

    def lines(self, file: File) -> list[str]:
        """As they were when first asked for."""
        if file not in self._read:
            decoded = decode(self._draft.read(self.views[file.project], file.path) or b"")
            self._read[file] = (decoded.text.split("\n"), decoded.spelling) if decoded else ([], None)
        return self._read[file][0]

    def line(self, reference: Reference) -> str:
        return "".join(self.lines(self.file_of(reference))[reference.line - 1 : reference.line])

    def spells(self, reference: Reference, name: str) -> bool:
        """XML may write a name with character references."""
        start = reference.column - 1
        return name_key(self.line(reference)[start : start + reference.length]) == name_key(name)

    def replaced(self, references: Iterable[Reference], old: str, new: str) -> dict[File, bytes]:
        """The lines stay as many, so each keeps its own end."""
        spots = defaultdict(set)
        for each in references:
            spots[self.file_of(each)].add((each.line, each.column, each.length, each.kind == "string"))
        changed = {}
        for file, found in spots.items():
            lines, spelling = list(self.lines(file)), self._read[file][1]
            for number, column, length, is_string in sorted(found, reverse=True):
                line, start = lines[number - 1], column - 1
                name = _in_case_of(line[start : start + length], old, new) if is_string else new
                lines[number - 1] = line[:start] + name + line[start + length :]
            changed[file] = _encoded(file.path, "\n".join(lines), spelling)
        return changed


def _in_case_of(written: str, old: str, new: str) -> str:
    """A string in one case is compared with the result of Upper or Lower."""
    return next((case(new) for case in (str.upper, str.lower) if old != written == case(old)), new)


def _encoded(path: str, text: str, spelling: Spelling | None) -> bytes:
    if spelling is None:
        raise RequestError(f"{path} has bytes that are not valid text, which an edit would lose. Save it as UTF-8.")
    try:
        return encode(text, spelling)
    except UnicodeEncodeError as error:
        lacking = error.object[error.start]
        raise RequestError(f"{path} is in {spelling['codec']}, which lacks {lacking!r}. Save it as UTF-8.") from None
