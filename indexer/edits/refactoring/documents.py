"""The XML files that a refactoring splices, and the elements that references point at."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from indexer.edits.draft import Draft
from indexer.edits.refactoring.texts import File
from indexer.errors import NotFoundError
from indexer.family import Family
from indexer.metadata.writing.nodes import DESIGNER, EDT, EDT_TABBED, Dialect
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.references.reference import Reference

DECLARING = ("declaration", "listing", "adoption")

_LINE_END = re.compile("\r\n|\r|\n")
_EDT_MODELS = (".mdo", ".form", ".cmi", ".hpwa")


class Documents:
    """Each file is parsed once. A reference keeps pointing at its element, whatever is spliced meanwhile."""

    def __init__(self, draft: Draft, family: Family) -> None:
        self._draft = draft
        self._views = {view.name: view for view in family.views}
        self._open: dict[File, XmlDocument] = {}
        self._prefixes: dict[File, set[str]] = {}
        self._starts: dict[File, tuple[list[int], list[int], list[Span]]] = {}

    def open(self, file: File) -> XmlDocument:
        if file not in self._open:
            view = self._views[file.project]
            data = self._draft.read(view, file.path)
            if data is None:
                raise NotFoundError(f"File not found: {file.path}. Call clean_project and try again.")
            self._open[file] = document = XmlDocument(data, dialect_of(view.manifest.layout, file.path), file.path)
            self._prefixes[file] = document.used_prefixes() if document.dialect is EDT else set()
            text = document.text
            lines = [int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
            self._starts[file] = lines, _offsets(document.root), list(document.root.walk())
        return self._open[file]

    def span_at(self, reference: Reference) -> Span:
        """The element whose text or attribute holds the name."""
        file = File(reference.project, reference.path)
        self.open(file)
        lines, offsets, spans = self._starts[file]
        return spans[bisect_right(offsets, lines[reference.line - 1] + reference.column - 1) - 1]

    def save(self, file: File) -> None:
        document = self._open[file]
        drop_unused(document, self._prefixes[file])
        self._draft.write(self._views[file.project], file.path, document.to_bytes())


def dialect_of(layout: str, path: str) -> Dialect:
    if layout != "edt" or path.lower().endswith(".xml"):
        return DESIGNER
    return EDT if path.lower().endswith(_EDT_MODELS) else EDT_TABBED


def drop_unused(document: XmlDocument, prefixes: set[str]) -> None:
    """EDT declares only the namespaces in use. `prefixes` are those that were, before the change."""
    for prefix in prefixes and prefixes - document.used_prefixes():
        document.undeclare(prefix)


def declared_by(named: Span) -> Span | None:
    """What a declaration's name belongs to: a member's block, or a line that lists an object."""
    parent = named.parent
    if parent is not None and named.name in ("name", "Name"):
        return parent.parent if parent.name == "Properties" else parent
    return named if parent is not None and (parent.name == "ChildObjects" or not outwards_of(parent)) else None


def outwards_of(span: Span) -> list[Span]:
    """Its ancestors as far as the root, the nearest first."""
    return [span.parent, *outwards_of(span.parent)] if span.parent is not None and span.parent.tag else []


def _offsets(root: Span) -> list[int]:
    position = root.offset

    def visit(span: Span) -> Iterator[int]:
        nonlocal position
        yield position
        position += len(span.opening)
        for gap, child in zip(span.gaps, span.children, strict=False):
            position += len(gap)
            yield from visit(child)
        position += len(span.gaps[-1]) + len(span.closing)

    return list(visit(root))
