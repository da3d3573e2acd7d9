"""The samples say the same in both formats, and what they refer to exists."""

import codecs
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from indexer.bsl.parser import parse
from indexer.bsl.reader import read_module, read_piece
from indexer.decoding import decode
from indexer.metadata.assemble import assemble
from indexer.metadata.bodies.exchange import read_exchange_content
from indexer.metadata.bodies.form import read_form
from indexer.metadata.bodies.predefined import read_predefined
from indexer.metadata.bodies.rights import read_rights
from indexer.metadata.bodies.schedule import read_schedule
from indexer.metadata.bodies.xdto import read_xdto
from indexer.metadata.descriptor import read_xml
from indexer.metadata.kinds import KINDS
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
BODIES = {"form": read_form, "rights": read_rights, "schedule": read_schedule, "xdto": read_xdto, "template": str}
EDT_SAMPLES = [edt for edt, _ in PAIRS.values()]


class Sample(NamedTuple):
    manifest: Manifest
    files: dict[Place, str]
    objects: dict[str, MetadataObject]

    def modules(self):
        return {place.source_path: text for place, text in self.files.items() if place.role == "module"}

    def bodies(self, role):
        return {place.owner: BODIES[role](text) for place, text in self.files.items() if place.role == role}

    def methods(self, owner):
        texts = [text for place, text in self.files.items() if place.role == "module" and place.owner == owner]
        return {symbol.name: symbol for text in texts for symbol in read_piece(text).symbols}

    def members(self):
        return {name: member for top, found in self.objects.items() for name, member in walk(top, found)}


def walk(name, found):
    yield name, found
    for child in found.children if found.kind != "Configuration" else ():
        yield from walk(f"{name}.{child.kind}.{child.name}", child)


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


@pytest.mark.parametrize("role", BODIES)
def test_both_formats_give_equal_bodies(role):
    assert load("edt/Склад").bodies(role)
    for edt, designer in PAIRS.values():
        assert load(edt).bodies(role) == load(designer).bodies(role)


@pytest.mark.parametrize("name", EDT_SAMPLES)
def test_modules_have_no_syntax_errors(name):
    for path, text in load(name).modules().items():
        assert parse(text).errors == [], path
        assert read_module(text).markers == [], path


def test_uuids_are_unique():
    uuids = [member.uuid for name in EDT_SAMPLES for member in load(name).members().values()]
    assert None not in uuids
    assert len(set(uuids)) == len(uuids)


@pytest.mark.parametrize("name", EDT_SAMPLES[:2])
def test_the_configuration_lists_exactly_its_objects(name):
    objects = load(name).objects
    listed = {f"{child.kind}.{child.name}" for child in objects["Configuration"].children}
    assert listed == objects.keys() - {"Configuration"}


@pytest.mark.parametrize("name", EDT_SAMPLES)
def test_full_names_and_types_in_xml_exist(name):
    kinds = "|".join(kind.name for kind in KINDS)
    text = "".join(text for place, text in load(name).files.items() if place.syntax == "xml")
    # A predefined item or a standard attribute is checked as far as its object.
    pairs = r"(?:\.(?!StandardAttribute)[A-Za-z]+\.\w+)*"
    named = {kind + rest for kind, rest in re.findall(rf">({kinds})(?:Ref|Object)?(\.\w+{pairs})", text)}
    assert named
    assert named - load(name).members().keys() == set()


def test_handlers_in_metadata_exist():
    sample = load("edt/Склад")
    handlers = {
        name: handler
        for name, member in sample.members().items()
        if (handler := member.properties.get("handler") or member.properties.get("methodName"))
    }
    assert len(handlers) == 4
    for name, handler in handlers.items():
        module, _, method = handler.rpartition(".")
        assert method in sample.methods(module or ".".join(name.split(".")[:2]))


@pytest.mark.parametrize("name", EDT_SAMPLES)
def test_form_handlers_exist(name):
    sample = load(name)
    for owner, form in sample.bodies("form").items():
        named = {handler.procedure for part in (form, *form.walk(), *form.commands) for handler in part.handlers}
        assert named
        assert named <= sample.methods(owner).keys() | load("edt/Склад").methods(owner).keys()


@pytest.mark.parametrize("name", EDT_SAMPLES)
def test_calls_of_common_modules_reach_exported_methods(name):
    text = "".join(load(name).modules().values())
    called = set()
    for sample in (load("edt/Склад"), load(name)):
        for owner, module in sample.objects.items():
            if module.kind == "CommonModule" and not module.adopted:
                methods = set(re.findall(rf"\b{module.name}\.(\w+)\(", text))
                assert methods <= {method.name for method in sample.methods(owner).values() if method.exported}
                called |= methods
    assert called


def test_adopted_objects_match_their_base():
    base = load("edt/Склад").members()
    members = load("edt/Склад.Доставка").members()
    adopted = {name: member for name, member in members.items() if member.adopted and name != "Configuration"}
    assert adopted
    for name, member in adopted.items():
        assert member.properties.get("extendedConfigurationObject", base[name].uuid) == base[name].uuid
        assert member.properties.get("type") == base[name].properties.get("type")


def test_each_kind_of_interception_fits_a_base_method():
    base = load("edt/Склад").methods("CommonModule.СкладСервер")
    methods = load("edt/Склад.Доставка").methods("CommonModule.СкладСервер").values()
    assert {method.interception for method in methods} == {"Before", "After", "Around", "ChangeAndValidate"}
    for method in methods:
        original = base[method.intercepted]
        assert method.kind == original.kind
        assert [each.name for each in method.parameters] == [each.name for each in original.parameters]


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
