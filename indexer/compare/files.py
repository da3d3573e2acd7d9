"""Reading the versions that the sides have of one file into parts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from indexer.compare import bodies
from indexer.compare.form_details import differing_names, read_details
from indexer.compare.forms import form_part
from indexer.compare.modules import MODULE, module_part
from indexer.compare.parts import TEXT, Area, Part
from indexer.metadata.bodies.composition import read_composition
from indexer.metadata.bodies.form import read_form
from indexer.metadata.bodies.rights import read_rights
from indexer.metadata.bodies.schedule import read_schedule
from indexer.metadata.bodies.xdto import read_xdto
from indexer.metadata.support import SupportError, read_support
from indexer.metadata.xml import XmlError
from store.modules import SymbolRow
from store.trees import TreeFile

MISSING = "missing"  # the nature of a file whose content git could not give
FILE = "File"


class Version(NamedTuple):
    file: TreeFile
    hash: str
    text: str | None
    symbols: Sequence[SymbolRow] = ()


class _Body(NamedTuple):
    kind: str
    area: Area
    read: Callable[[str], Part | None] | None = None
    is_read_whole: bool = True  # or else its text is compared too


BODIES = {
    "form": _Body("Structure", "form"),
    "rights": _Body(bodies.RIGHTS, "rights", lambda text: bodies.rights_part(read_rights(text))),
    "xdto": _Body("Package", "file", lambda text: bodies.package_part(read_xdto(text)), is_read_whole=False),
    "schedule": _Body("Schedule", "file", lambda text: bodies.schedule_part(read_schedule(text))),
    "support": _Body("Support", "metadata", lambda text: bodies.support_part(read_support(text))),
    "template": _Body("Content", "file", is_read_whole=False),
}

_ROOT = re.compile(r"\A\s*(?:<\?xml[^>]*>\s*)?<(?![!?])[^>]*>")
_FORMAT_MARKS = re.compile(r'\s+(?:xmlns(?::\w+)?="[^"]*"|version="\d+\.\d+")')
_DUMP_VERSION = re.compile(r'\sversion="(2\.\d+)"')
_SCHEMA = re.compile(r"<(?:\w+:)?[Dd]ataCompositionSchema\b")
_OTHER_FORMAT = "the sides keep it in different formats"
# Each platform writes these for a role in its own way.
_START_MODES = ("MainWindowMode", "AnalyticsSystemClient")


def file_parts(role: str, name: str, versions: Sequence[Version | None], *, is_mixed: bool) -> list[Part | None]:
    """`is_mixed` says that some sides are EDT's and some Designer's."""
    distinct = list({each.file.content_id: each for each in versions if each}.values())
    parts = _forms(distinct, is_mixed) if role == "form" else None
    parts = parts or [_part(role, each, is_mixed) for each in distinct]
    if role == "rights" and (is_mixed or _spans_dump_versions(distinct)):
        _drop_start_modes(parts)
    read = {version.file.content_id: part for version, part in zip(distinct, parts, strict=True)}
    return [
        replace(part, name=name, path=each.file.source_path) if each and (part := read[each.file.content_id]) else None
        for each in versions
    ]


def differ_in_format_alone(versions: Sequence[Version | None]) -> bool:
    """Cheap beside parsing, and true of nearly every file when a dump is made by a newer platform."""
    texts = [_without_format(each.text) for each in versions if each and each.text and each.file.nature == "xml"]
    return len(texts) == len(versions) and len(set(texts)) == 1


def _part(role: str, version: Version, is_mixed: bool) -> Part | None:
    body = _Body(MODULE, "code") if role == "module" else BODIES.get(role, _Body(FILE, "file", is_read_whole=False))
    opaque = Part(body.kind, "", body.area, {"content": f"#{version.hash[:12]}"})
    text = version.text
    if version.file.nature == MISSING:
        opaque.unread = "git lacks its content"
    elif text is None and role in ("module", "form"):
        opaque.unread = "it differs, and is protected, an ordinary form or too large to read"
    if text is None:
        return opaque
    if role == "module":
        return module_part(text, version.symbols) if text.strip() else None
    try:
        if role == "form":
            read_form(text)
        part = body.read(text) if body.read else Part(body.kind, "", body.area)
        if role == "template" and _SCHEMA.search(text, 0, 200):
            part = bodies.schema_part(read_composition(text))
            part.kind = body.kind
    except (XmlError, SupportError) as error:
        opaque.unread = f"{version.file.path} cannot be read: {error}"
        return opaque
    if part and not body.is_read_whole:
        part.properties[TEXT] = _without_format(text) if version.file.nature == "xml" else text
        if is_mixed and version.file.nature == "xml" and not part.children:
            part.unread = _OTHER_FORMAT
    return part


def _forms(versions: Sequence[Version], is_mixed: bool) -> list[Part | None] | None:
    """None unless every version is a managed form that can be read."""
    texts = [each.text or "" for each in versions]
    try:
        forms = [read_form(text) for text in texts]
    except XmlError:
        return None
    details = [{} if is_mixed else read_details(text, form) for text, form in zip(texts, forms, strict=True)]
    caveat = f"properties of looks and behaviour, as {_OTHER_FORMAT}" if is_mixed else ""
    if _spans_dump_versions(versions) and (names := differing_names(details)):
        caveat = f"{', '.join(names[:8])}{'…' * (len(names) > 8)}, which the other dump format may explain"
        details = [{} for _ in texts]
    return [replace(form_part(form, detail), caveat=caveat) for form, detail in zip(forms, details, strict=True)]


def _without_format(text: str) -> str:
    """Without the dump's version and the namespaces of the root, of which each platform declares more."""
    root = _ROOT.match(text)
    if root is None:
        return text
    tag = root[0][root[0].rindex("<") :]
    return (_FORMAT_MARKS.sub("", tag) + text[root.end() :]).rstrip()


def _spans_dump_versions(versions: Sequence[Version]) -> bool:
    roots = (_ROOT.match(each.text) for each in versions if each.text)
    return len({found[1] for root in roots if root and (found := _DUMP_VERSION.search(root[0]))}) > 1


def _drop_start_modes(parts: Sequence[Part | None]) -> None:
    for role in filter(None, parts):
        for entry in role.children:
            entry.properties = {
                name: value for name, value in entry.properties.items() if not name.startswith(_START_MODES)
            }
        role.children = [entry for entry in role.children if entry.properties]
