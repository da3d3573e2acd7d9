"""References in the XML files and help pages of one tree."""

import re
from collections.abc import Iterator
from contextlib import suppress

from indexer.memo import Memo
from indexer.metadata.xml import XmlError, parse_xml
from indexer.names import fold
from indexer.query.syntax import Name
from indexer.references.data_paths import DataPaths, written_only
from indexer.references.in_rights import all_template_uses
from indexer.references.matching import Match, Matcher
from indexer.references.notation import path_steps, read_detail
from indexer.references.reference import Reference
from indexer.references.xml_text import XmlText
from indexer.view import View
from store import contents, references, trees
from store.references import XmlUse

_SNAPSHOT = re.compile(r"(?:Forms/[^/]++)/BaseForm/", re.IGNORECASE)
_LIST_SETTINGS = re.compile(r"/Attributes/([^/]++)/ExtInfo/[^/]++$", re.IGNORECASE)


class _SidePaths(Memo[tuple[int, str], list[str]]):
    """For a form's content and a path in a file beside it, the paths that the last name goes on from."""

    most_weight = 50_000


def in_files(view: View, matcher: Matcher, *, every_repeat: bool) -> Iterator[Reference]:
    kinds = ["text", *["field"] * matcher.has_paths, *["list_field"] * matcher.is_field]
    uses = references.xml_uses(view.connection, view.tree.id, matcher.keys, kinds)
    for use in _with_repeats(view, matcher, uses) if every_repeat else uses:
        kind, place, possible = read_detail(use.detail)
        if use.kind == "text":
            match = matcher.full_name(use.name, use.receiver, use.owner)
        elif use.kind == "field":
            match = matcher.field(use.name, use.receiver, kind)
        else:
            match = _in_side_file(view, matcher, use)
        if match is None or _SNAPSHOT.search(use.path):
            continue
        if not place and (settings := _LIST_SETTINGS.search(use.path)):
            place = f"Attributes.{settings[1]}"
        # The formats describe an adopted form in different files.
        owner = matcher.target.fqn if kind == "adoption" else use.owner
        yield Reference(
            *(view.name, use.path, use.line, use.column + match.shift, match.length, kind, owner, place),
            *(possible or match.possible, match.shared, "", use.repeats or 1),
        )


def _with_repeats(view: View, matcher: Matcher, uses: list[XmlUse]) -> Iterator[XmlUse]:
    repeating = {use.path: use for use in uses if (use.repeats or 1) > 1}
    yield from (use for use in uses if use.repeats is None or use.path not in repeating)
    for path, owner, content_id, *_ in repeating.values():
        text = _text(view, content_id)
        for name, line, column, kind, receiver, _, detail in all_template_uses(XmlText(text, parse_xml(text))):
            if fold(name) in matcher.keys and (kind == "text" or matcher.has_paths):
                yield XmlUse(path, owner, content_id, name, line, column, kind, receiver, None, detail or "")


def _in_side_file(view: View, matcher: Matcher, use: XmlUse) -> Match | None:
    kind, name, *_ = *use.owner.split("."), ""
    files = trees.files_of_object(view.connection, view.tree.id, kind, fold(name))
    form = next((file for file in files if file.role == "form" and file.owner == use.owner), None)
    if form is None:
        return None
    settings = _LIST_SETTINGS.search(use.path)
    before = ".".join(filter(None, (settings and settings[1], use.receiver)))
    known, asked = view.caches.get(_SidePaths), (form.content_id, f"{before}.{fold(use.name)}")
    receivers = known.get(asked)
    if receivers is None:
        receivers = []
        with suppress(XmlError):
            names = [*(Name(word, -1) for word in before.split(".") if word), Name(use.name, 0)]
            origins = DataPaths(parse_xml(_text(view, form.content_id))).origins(names)
            receivers = [step.receiver for step in path_steps(map(written_only, origins)) if step.use == "field"]
        known.keep(asked, receivers)
    return next(filter(None, (matcher.field(use.name, receiver, "data-path") for receiver in receivers)), None)


def _text(view: View, content_id: int) -> str:
    return contents.load_text(view.connection, content_id) or ""
