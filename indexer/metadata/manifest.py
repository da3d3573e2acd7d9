"""Recognising a project in a folder, and what it says of itself.

The files are searched as text and not parsed, so that a project in the middle of a merge is still a project.
"""

import html
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, TypeAlias

from indexer.metadata.kinds import KINDS
from indexer.metadata.layout import EDT_MANIFESTS, place_of
from indexer.metadata.places import Layout

ProjectKind = Literal["configuration", "extension", "external"]
Read: TypeAlias = Callable[[str], str | None]

_EDT_CONFIGURATION = "src/Configuration/Configuration.mdo"
_NATURE_KINDS: dict[str, ProjectKind] = {
    "V8ConfigurationNature": "configuration",
    "V8ExtensionNature": "extension",
    "V8ExternalObjectsNature": "external",
}
_PLATFORM_BY_DUMP_VERSION = {f"2.{dump}": f"8.3.{dump + 7}" for dump in range(9, 21)} | {"2.21": "8.5.1"}
_KIND_FOLDERS = frozenset(kind.plural.lower() for kind in KINDS)
_DUMP_ROOT = re.compile(r"<MetaDataObject\b([^<>]*)>\s*<(\w+)")


@dataclass(frozen=True, slots=True)
class Manifest:
    layout: Layout
    kind: ProjectKind
    name: str
    base: str | None = None  # the name of the base project; Designer records none
    natures: tuple[str, ...] = ()
    runtime_version: str | None = None
    script_variant: str | None = None  # English or Russian; None where the project does not say
    languages: tuple[tuple[str, str], ...] = ()  # code and name, for external objects that have no base
    external_reports: tuple[str, ...] = ()  # of a designer-external project, for place_of


def recognise(names: Collection[str], read: Read, folder_name: str) -> Manifest | None:
    """The project whose root is a folder with these entries. `read` gives the text at a relative path, or None."""
    entries = {name.lower(): name for name in names}
    return (
        _edt(entries, read, folder_name)
        or _designer(entries, read, folder_name)
        or _designer_external(entries, read, folder_name)
    )


def affects_manifest(layout: Layout, path: str) -> bool:
    """Whether a change to this file or folder can change what `recognise` says of its project."""
    lower = path.lower()
    if layout == "edt":
        return any(f"{each}/".startswith(f"{lower}/") for each in (*EDT_MANIFESTS, _EDT_CONFIGURATION.lower()))
    if layout == "designer":
        return lower == "configuration.xml"
    return "/" not in path and place_of(layout, path) is not None


def _edt(entries: dict[str, str], read: Read, folder_name: str) -> Manifest | None:
    if not entries.keys() & {".project", "dt-inf", "src"}:
        return None

    def read_entry(path: str) -> str | None:
        first, slash, rest = path.partition("/")
        return read(entries[first.lower()] + slash + rest) if first.lower() in entries else None

    project = read_entry(".project") or ""
    pmf = read_entry("DT-INF/PROJECT.PMF")
    configuration = read_entry(_EDT_CONFIGURATION)
    natures = tuple(dict.fromkeys(nature.strip() for nature in re.findall(r"<nature>([^<]+)</nature>", project)))
    kind = next(filter(None, (_NATURE_KINDS.get(nature.rpartition(".")[2]) for nature in natures)), None)
    if kind is None and pmf is None and configuration is None:
        return None
    headers = _headers(pmf or "")
    base = headers.get("base-project") or None
    if kind is None and configuration is None:
        kind = "external"
    elif kind is None:
        kind = "extension" if base or _text_of("objectBelonging", configuration) == "Adopted" else "configuration"
    script_variant = headers.get("x-external-script-variant")
    if configuration is not None:
        script_variant = _text_of("scriptVariant", configuration) or "English"
    # Builders have names too, further down.
    own_name = _text_of("name", project.partition("<buildSpec")[0])
    return Manifest(
        layout="edt",
        kind=kind,
        name=own_name or _text_of("name", configuration) or folder_name,
        base=base,
        natures=natures,
        runtime_version=headers.get("runtime-version") or None,
        script_variant=script_variant,
        languages=tuple(re.findall(r'([\w-]+)(?:\s*;\s*name="([^"]*)")?', headers.get("x-external-languages", ""))),
    )


def _designer(entries: dict[str, str], read: Read, folder_name: str) -> Manifest | None:
    if "configuration.xml" not in entries:
        return None
    text = read(entries["configuration.xml"]) or ""
    root = _DUMP_ROOT.search(text)
    if root and root[2] != "Configuration":
        return None
    # Other software has a Configuration.xml too, so one that shows no root needs a dump's entries beside it.
    has_dump_entries = (
        "configdumpinfo.xml" in entries or "languages" in entries or len(_KIND_FOLDERS & set(entries)) > 2
    )
    if "<MetaDataObject" not in text and not has_dump_entries:
        return None
    is_extension = _text_of("ObjectBelonging", text) == "Adopted" or _text_of("ConfigurationExtensionPurpose", text)
    return Manifest(
        layout="designer",
        kind="extension" if is_extension else "configuration",
        name=_text_of("Name", text) or folder_name,
        runtime_version=_platform(root),
        script_variant=_text_of("ScriptVariant", text) or None,
    )


def _designer_external(entries: dict[str, str], read: Read, folder_name: str) -> Manifest | None:
    roots = {}
    for lower, name in sorted(entries.items()):
        root = _DUMP_ROOT.search((read(name) or "")[:8192]) if lower.endswith(".xml") else None
        if root and root[2] in ("ExternalDataProcessor", "ExternalReport"):
            roots[name[:-4]] = root
        elif root and not roots and folder_name.lower() in _KIND_FOLDERS:
            return None  # a configuration's own folder: its thousands of files need not be read
    if not roots:
        return None
    return Manifest(
        layout="designer-external",
        kind="external",
        name=folder_name,
        runtime_version=_platform(next(iter(roots.values()))),
        external_reports=tuple(stem for stem, root in roots.items() if root[2] == "ExternalReport"),
    )


def _platform(root: re.Match[str] | None) -> str | None:
    version = re.search(r'\bversion="([\d.]+)"', root[1]) if root else None
    return _PLATFORM_BY_DUMP_VERSION.get(version[1]) if version else None


def _text_of(tag: str, xml: str | None) -> str:
    """The text of the first element with this tag."""
    found = re.search(f"<{tag}>([^<]*)</{tag}>", xml or "")
    return html.unescape(found[1]).strip() if found else ""


def _headers(manifest: str) -> dict[str, str]:
    """The headers of a JAR-style manifest by lower-case name. A line that starts with a space continues the last."""
    lines = re.split(r"[\r\n]+", re.sub(r"(?:\r\n|\r|\n) ", "", manifest.lstrip("\ufeff")))
    return {name.strip().lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
