"""A module that is being changed: its guards, and the changes that take it as plain text."""

import hashlib
import re
from functools import cached_property

from indexer.decoding import count_lines
from indexer.edits.code.checking import require_no_new_faults
from indexer.edits.code.outline import Outline
from indexer.edits.code.target import Target
from indexer.edits.draft import Draft
from indexer.edits.objects import mark_extended
from indexer.errors import NotFoundError, RequestError
from indexer.metadata.layout import place_of
from indexer.names import lower_first
from indexer.view import View

_HASH_DIGITS = 16
_HASH = re.compile(f"[0-9a-f]{{{_HASH_DIGITS}}}")
_MOST_NAMED_MATCHES = 10
_LONGEST_QUOTE = 80


def normal(source: str) -> str:
    """A caller's code as the index would hold it."""
    return source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def as_lines(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


class OpenModule:
    """`text` is whole lines. The file keeps its last newline, or its lack of one, whatever is saved."""

    def __init__(self, draft: Draft, view: View, target: Target, expected_hash: str | None = None) -> None:
        self.path = target.module_path
        self._draft, self._view, self._file = draft, view, target.path
        stored = draft.read_text(view, target.path)
        self.exists = stored is not None
        self._stored = stored or ""
        self.text = as_lines(self._stored)
        expected = (expected_hash or "").strip(' "').lower()
        # For a new module any filler will do, but a real hash was read from a file that is gone.
        is_guarded = expected_hash is not None and (self.exists or _HASH.fullmatch(expected))
        if is_guarded and expected != self.content_hash:
            self.require_file("If you read it, it has been deleted since. To create it, pass no expectedHash.")
            raise RequestError(
                f"expectedHash '{expected_hash}' does not match: {self.path} has changed since it was read. "
                "Read it again with read_module_source, and redo the edit on what it holds now."
            )

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.text)

    @property
    def content_hash(self) -> str:
        return hashlib.sha256(self._stored.encode("utf-8")).hexdigest()[:_HASH_DIGITS]

    @property
    def line_count(self) -> int:
        return count_lines(self._stored)

    def require_file(self, way_out: str) -> None:
        if not self.exists:
            raise NotFoundError(f"File not found: {self.path} does not exist. {way_out}")

    def save(self, text: str, *, check: bool = True) -> None:
        text = as_lines(text)
        if check:
            require_no_new_faults(self.path, self.outline, Outline(text))
        self._stored = text if self._stored[-1:] in ("", "\n") else text.rstrip("\n")
        self._draft.write_text(self._view, self._file, self._stored)
        if not self.exists and self._view.manifest.kind == "extension":
            self._mark_extended()

    def _mark_extended(self) -> None:
        """As the IDE does when an adopted object gets a module. A form is extended as a whole."""
        place = place_of(self._view.manifest.layout, self._file)
        if place and (module := place.module_type):
            part = "form" if module == "FormModule" else lower_first(module)
            mark_extended(self._draft, self._view, place.owner, part)


def with_fragment_replaced(module: OpenModule, old: str, new: str) -> str:
    module.require_file("Create it with mode=replace.")
    text = searched = module.text
    starts = _starts(text, old)
    if not starts:  # spaces at the ends of lines cannot be seen, and so are seldom copied
        *whole_lines, last = old.split("\n")
        searched, old = _trimmed(text.split("\n")), _trimmed([*whole_lines, ""]) + last
        starts = _starts(searched, old)
    quote = old.strip().partition("\n")[0][:_LONGEST_QUOTE]
    if not starts:
        is_near = old.strip() and " ".join(old.split()) in " ".join(text.split())
        near = " It is there with other spaces, tabs or line breaks." if is_near else ""
        raise RequestError(
            f"oldSource (`{quote}`…) was not found in {module.path}.{near} "
            "Read the module again with read_module_source and copy the fragment exactly."
        )
    if starts[1:]:
        lines = ", ".join(str(searched.count("\n", 0, start) + 1) for start in starts[:_MOST_NAMED_MATCHES])
        raise RequestError(
            f"oldSource (`{quote}`…) was found multiple times in {module.path}, at lines {lines}"
            f"{' and more' if starts[_MOST_NAMED_MATCHES:] else ''}. Pass a longer, more specific fragment."
        )
    begin, end = (_same_place(text, searched, at) for at in (starts[0], starts[0] + len(old)))
    return text[:begin] + new + text[end:]


def _starts(text: str, fragment: str) -> list[int]:
    starts: list[int] = []
    at = text.find(fragment)
    while at >= 0 and len(starts) <= _MOST_NAMED_MATCHES:
        starts.append(at)
        at = text.find(fragment, at + 1)
    return starts


def _trimmed(lines: list[str]) -> str:
    return "\n".join(line.rstrip(" \t") for line in lines)


def _same_place(text: str, trimmed: str, at: int) -> int:
    """The offset in the text that has the same line and column."""
    line, column = trimmed.count("\n", 0, at), at - trimmed.rfind("\n", 0, at) - 1
    return len(text) - len(text.split("\n", line)[-1]) + column


def require_source(module: OpenModule, expected: str) -> None:
    """A read does not show whether the last line is ended, so that does not count."""
    if expected.rstrip("\n") != module.text.rstrip("\n"):
        module.require_file("If you read it, it has been deleted since. To create it, pass no expectedSource.")
        raise RequestError(
            f"expectedSource does not match {module.path}, which has changed since it was read. "
            "Read it again with read_module_source, and redo the edit on what it holds now."
        )
