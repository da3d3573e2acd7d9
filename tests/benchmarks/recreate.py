"""How many of a project's descriptors come out byte for byte, ids aside, when written anew from what we read."""

import os
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from pprint import pprint

from indexer.errors import RequestError
from indexer.metadata.descriptor import read_xml
from indexer.metadata.layout import place_of
from indexer.metadata.manifest import recognise
from indexer.metadata.writing.descriptors import Descriptors
from indexer.metadata.writing.target import Subject, Target, version_of_platform
from indexer.names import name_key

WRITTEN_ROLES = ("descriptor", "predefined", "exchange-content")

_ID = re.compile(rb"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TYPE_ID = re.compile(rb'<xr:GeneratedType name="([^"]+)"[^>]*>\s*<xr:TypeId>([^<]+)')


class MemoryFiles:
    def __init__(self, layout, files=()):
        self.layout = layout
        self.data = {}
        self._by_object = defaultdict(dict)
        for path, data in dict(files).items():
            self.write(path, data)

    def read(self, path):
        return self.data.get(path)

    def write(self, path, data):
        place = place_of(self.layout, path)
        for holder in (self.data, self._by_object[self._key(*place.owner.split(".")[:2])] if place else {}):
            holder[path] = data
            if data is None:
                del holder[path]

    def paths_of(self, kind, name):
        return list(self._by_object[self._key(kind, name)])

    def _key(self, kind, name=""):
        return kind if self.layout != "designer-external" else "", name_key(name)


def load(root):
    """The project's files, of which those that the writer never reads are empty, and its target."""
    root = Path(root)
    manifest = recognise(os.listdir(root), lambda path: _text(root / path), root.name)
    files = MemoryFiles(manifest.layout)
    for file in sorted(root.rglob("*")):
        place = place_of(manifest.layout, path := file.relative_to(root).as_posix())
        if place and file.is_file() and not path.startswith("unknown/"):
            files.write(path, file.read_bytes() if place.role in WRITTEN_ROLES else b"")
    first = next(data for data in files.data.values() if data)
    dump = re.search(rb'\sversion="2\.(\d+)"', first)
    ids = {name.decode(): found.decode() for data in files.data.values() for name, found in _TYPE_ID.findall(data)}
    version = int(dump[1]) if dump else version_of_platform(manifest.runtime_version)
    target = Target(manifest.layout, version, "\r\n" if b"\r\n" in first else "\n", (), ids.get)
    reader = Descriptors(files, target)
    names = (
        [each.name for each in reader.read(()).children if each.kind == "Language"]
        if manifest.kind != "external"
        else []
    )
    codes = tuple(reader.read((("Language", name),)).properties.get("languageCode", "") for name in names)
    return files, replace(target, languages=codes)


def top_chains(files):
    places = (place_of(files.layout, path) for path in files.data)
    owners = [place.owner.split(".") for place in places if place.role == "descriptor"]
    chains = [(tuple(words),) if len(words) == 2 else () for words in owners if len(words) <= 2]
    if files.layout == "designer-external":  # where only the file tells its kind
        return [((read_xml(files.read(f"{name}.xml").decode("utf-8-sig")).root.kind, name),) for ((_, name),) in chains]
    return chains


def measure(root):
    """The files that differ are counted by the first tag at which they do."""
    files, target = load(root)
    originals = {path: data for path, data in files.data.items() if place_of(files.layout, path).role in WRITTEN_ROLES}
    made = MemoryFiles(files.layout, {path: b"" for path in files.data if path not in originals})
    reader, writer, refused = Descriptors(files, target), Descriptors(made, target), []
    for chain in top_chains(files):
        try:
            writer.write_files(Subject(target, reader.read(chain)))
        except RequestError as error:
            refused.append(str(error))
    differing = defaultdict(list)
    for path, data in originals.items():
        if cause := cause_of(data, made.read(path)):
            differing[cause].append(path)
    equal = len(originals) - sum(map(len, differing.values()))
    counts = Counter({cause: len(paths) for cause, paths in differing.items()})
    return {
        "files": len(originals),
        "equal": equal,
        "percent": round(100 * equal / len(originals), 2),
        "differing": {cause: (count, differing[cause][0]) for cause, count in counts.most_common()},
        "refused": refused,
    }


def cause_of(original, made):
    if made is None:
        return "not written"
    for ours, theirs in zip_longest(*(without_ids(data).split(b"\n") for data in (made, original)), fillvalue=b""):
        if ours != theirs:
            if ours.strip() == theirs.strip():
                return "spacing or line ends"
            wanted, written = ((re.findall(r"</?[\w:]+", line.decode()) or ["text"])[0] for line in (theirs, ours))
            return f"{wanted}> written otherwise" if wanted == written else f"{written}> in place of {wanted}>"
    return None


def without_ids(data):
    return _ID.sub(b"", data)


def _text(file):
    return file.read_text(encoding="utf-8-sig") if file.is_file() else None


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        pprint({folder: measure(folder)}, width=200, sort_dicts=False)
