"""The samples say the same in both formats, and what they refer to exists."""

import codecs
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from indexer.decoding import decode
from indexer.metadata.assemble import assemble
from indexer.metadata.bodies.exchange import read_exchange_content
from indexer.metadata.bodies.predefined import read_predefined
from indexer.metadata.descriptor import read_xml
from indexer.metadata.layout import place_of
from indexer.metadata.manifest import Manifest, recognise
from indexer.metadata.objects import MetadataObject
from indexer.metadata.places import Place

SAMPLES = Path(__file__).parents[1] / "samples"
PAIRS = {
    "configuration": ("edt/Склад", "designer/cf"),
    "extension": ("edt/Склад.Доставка", "designer/cfe"),
    "external": ("edt/Обработки", "designer/epf"),
}
# Designer keeps these properties in files of their own.
SIDE_FILES = {"predefined": ("predefined", read_predefined), "exchange-content": ("content", read_exchange_content)}


class Sample(NamedTuple):
    manifest: Manifest
    files: dict[Place, str]
    objects: dict[str, MetadataObject]

    def modules(self):
        return {place.source_path: text for place, text in self.files.items() if place.role == "module"}


def text_of(path):
    return decode(path.read_bytes()).text if path.is_file() else None


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.parent.name != ".settings")


@cache
def load(name):
    folder = SAMPLES / name
    manifest = recognise([path.name for path in folder.iterdir()], lambda path: text_of(folder / path), folder.name)
    files = {}
    parts = defaultdict(dict)
    for path in files_in(folder):
        place = place_of(manifest.layout, path.relative_to(folder).as_posix(), manifest.external_reports)
        assert place is not None, path
        files[place] = text_of(path)
        if place.syntax == "xml":
            facts = read_xml(files[place])
            assert facts.markers == [], path
            if place.role == "descriptor":
                parts[".".join(place.owner.split(".")[:2])][place.owner] = facts.root
    objects = {top: assemble(described) for top, described in parts.items()}
    for place, text in files.items():
        if place.role in SIDE_FILES:
            key, read = SIDE_FILES[place.role]
            objects[place.owner].properties[key] = read(text)
    if "Configuration" in objects:
        # EDT describes languages inside the configuration, Designer in files of their own.
        listed = objects["Configuration"].children
        for position, child in enumerate(listed):
            if child.kind == "Language":
                objects.setdefault(f"Language.{child.name}", child)
                listed[position] = MetadataObject(child.kind, child.name)
    return Sample(manifest, files, objects)


@pytest.mark.parametrize("kind", PAIRS)
def test_both_formats_are_recognised_alike(kind):
    for name in PAIRS[kind]:
        manifest = load(name).manifest
        assert (manifest.kind, manifest.runtime_version) == (kind, "8.3.23")


@pytest.mark.parametrize(("kind", "count"), [("configuration", 31), ("extension", 9), ("external", 2)])
def test_both_formats_give_equal_objects(kind, count):
    edt, designer = map(load, PAIRS[kind])
    assert edt.objects.keys() == designer.objects.keys()
    assert len(edt.objects) == count
    for name, found in edt.objects.items():
        assert found == designer.objects[name]


@pytest.mark.parametrize(("kind", "count"), [("configuration", 19), ("extension", 3), ("external", 3)])
def test_both_formats_give_equal_modules(kind, count):
    edt, designer = map(load, PAIRS[kind])
    assert edt.modules() == designer.modules()
    assert len(edt.modules()) == count


def test_designer_files_keep_their_bom_and_crlf():
    paths = files_in(SAMPLES / "designer")
    assert paths
    for path in paths:
        data = path.read_bytes()
        assert data.startswith(codecs.BOM_UTF8), path
        assert b"\r\n" in data, path


def test_edt_files_have_neither_bom_nor_cr():
    paths = files_in(SAMPLES / "edt")
    assert paths
    for path in paths:
        data = path.read_bytes()
        assert not data.startswith(codecs.BOM_UTF8), path
        assert b"\r" not in data, path
