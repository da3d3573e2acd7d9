"""Reading EDT's file of merge rules."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from indexer.compare.three_way import ANCESTOR, MAIN, OTHER
from indexer.compare.trees import Subject
from indexer.decoding import decode
from indexer.errors import NotFoundError, RequestError
from indexer.metadata.kinds import find_kind
from indexer.metadata.xml import Element, XmlError, child, children, local_name, parse_xml
from indexer.names import name_key

_ROOT = "$$Root$$"
_ABSENT = "NONE"
_LARGEST_BYTES = 32 << 20
_EXPECTED = "Pass the .xml or .zip that EDT saves from its comparison window."


@dataclass(frozen=True)
class MergeRules:
    decisions: dict[tuple[str, ...], str]  # by the folded keys below the root: a collection, an object, its parts

    def rule(self, subject: Subject) -> str | None:
        """The object's own rule, or else the nearest above it."""
        keys = _keys(subject)
        return next(filter(None, (self.decisions.get(keys[:length]) for length in range(len(keys), -1, -1))), None)

    def unused(self, subjects: Sequence[Subject]) -> int:
        """How many decisions name no object of these, or lie inside one."""
        known = {_keys(subject)[:length] for subject in subjects for length in range(3)}
        return len(self.decisions.keys() - known)


def load_rules(written: str, served: Sequence[Path], project_name: str) -> MergeRules:
    """A relative path counts from the served folders."""
    try:
        candidates = [(folder / written).resolve() for folder in served]
        inside = [path for path in candidates if any(path.is_relative_to(folder) for folder in served)]
        if not inside:
            folders = ", ".join(map(str, served))
            raise RequestError(f"mergeRulesFile '{written}' is outside the served folders. Copy it under {folders}.")
        path = next((path for path in inside if path.is_file()), None)
        if path is None:
            raise NotFoundError(f"mergeRulesFile not found: {written}. {_EXPECTED}")
        with path.open("rb") as file:
            data = _bounded(file.read(_LARGEST_BYTES + 1))
        return read_rules(_unpacked(data, project_name) if data.startswith(b"PK") else data)
    except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error, XmlError) as error:
        raise RequestError(f"mergeRulesFile '{written}' cannot be read: {error}. {_EXPECTED}") from None


def read_rules(data: bytes) -> MergeRules:
    """Raises ValueError or XmlError."""
    decoded = decode(data)
    if decoded is None:
        raise ValueError("it is not text")
    root = parse_xml(decoded.text)
    if local_name(root) != "Settings":
        raise ValueError(f"its root element is <{local_name(root)}>, not <Settings>")
    settings = child(root, "MergeSettings")
    tops = [] if settings is None else [node for node in children(settings, "Node") if node.get("Key") == _ROOT]
    return MergeRules(dict(decision for top in tops for decision in _decisions(top, ())))


def _decisions(node: Element, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if rule := node.get("MergeRule"):
        yield keys, rule
    for part in children(node, "Node"):
        yield from _decisions(part, (*keys, name_key(part.get("Key", ""))))


def _keys(subject: Subject) -> tuple[str, ...]:
    kind = find_kind(subject.kind)
    names = ":".join(subject.names[side] or _ABSENT for side in (MAIN, OTHER, ANCESTOR))
    return (name_key(kind.edt_tag), name_key(names)) if kind else ()


def _unpacked(data: bytes, project_name: str) -> bytes:
    """An archive has an entry for each comparison, named after its main, other and ancestor projects."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if name.lower().endswith(".xml")]
        own = [name for name in names if name_key(name).startswith(f"{name_key(project_name)}_")] or names
        if len(own) != 1:
            raise ValueError(f"it must hold the rules of one comparison, and holds {', '.join(own[:5]) or 'none'}")
        with archive.open(own[0]) as entry:
            return _bounded(entry.read(_LARGEST_BYTES + 1))


def _bounded(data: bytes) -> bytes:
    if len(data) > _LARGEST_BYTES:
        raise ValueError(f"it is larger than {_LARGEST_BYTES >> 20} MB")
    return data
