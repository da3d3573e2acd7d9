"""Broken and hostile XML becomes one marker that says what is wrong."""

import copy
import dataclasses
import json
import random

import pytest
from lxml import etree

from indexer.metadata.descriptor import read_xml
from indexer.metadata.xml import MOST_LEVELS, parse_xml
from tests.unit.metadata.descriptors import designer, edt, read
from tests.unit.metadata.test_properties import CASES

in_both_formats = pytest.mark.parametrize("write", [edt, designer])


def marker_of(text):
    root, [marker] = read_xml(text)
    assert (root, marker.kind, marker.code) == (None, "problem", "xml-syntax")
    return marker


def nested(levels):
    return "<a>" * levels + "1" + "</a>" * levels


@in_both_formats
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("<a></b>", "mismatch"),
        ("<a>&nbsp;</a>", "nbsp"),
        ("<x:a/>", "prefix x"),
        ("<a>&#0;</a>", "xmlChar"),
        ('<a xmlns:d="наш склад"></b>', "mismatch"),
        ("<<<<<<< HEAD\n<a>1</a>\n=======\n<a>2</a>\n>>>>>>> ветка", "merge conflict"),
        pytest.param(nested(MOST_LEVELS), "nested more than", id="deep"),
        pytest.param(nested(20_000), "nested more than", id="deeper than the parser goes"),
    ],
)
def test_damage_is_marked_at_its_line(write, damage, words):
    marker = marker_of(write("Catalog", damage))
    assert marker.line == 3
    assert words in marker.message


@in_both_formats
def test_a_file_cut_at_any_point_is_marked(write):
    text = write("Catalog", "<a>раз &amp; два</a>")
    assert all(marker_of(text[:end]).message for end in range(1, len(text)))


def test_a_conflict_mark_is_only_text_in_a_sound_file():
    assert read(edt("Role", "<comment><![CDATA[\n<<<<<<< HEAD]]></comment>")).comment == "\n<<<<<<< HEAD"


def test_a_pointer_to_a_large_file_names_the_command_that_gets_it():
    assert "git lfs pull" in marker_of("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n").message


def test_the_deepest_file_that_is_read_can_be_stored():
    root = read(edt("Catalog", nested(MOST_LEVELS - 1)))
    assert json.dumps(dataclasses.asdict(root)).count('"a"') == MOST_LEVELS - 1


def test_a_text_of_over_ten_megabytes_is_read():
    assert len(parse_xml(f"<a>{'A' * 11_000_000}</a>").text) == 11_000_000


@in_both_formats
@pytest.mark.parametrize("name", ["&e9;", '<a b="&e9;"/>', "&e0;"])
def test_declared_entities_are_refused(write, name):
    growing = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 10))
    marker = marker_of(f'<!DOCTYPE a [<!ENTITY e0 "ха">{growing}]>' + write("Catalog", name=name))
    assert "entity" in marker.message.lower()


@in_both_formats
def test_an_external_entity_is_refused(write, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("private", encoding="utf-8")
    marker = marker_of(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{outside.as_uri()}">]>' + write("Catalog", name="&e;"))
    assert "Entity declarations are not read" in marker.message


@in_both_formats
def test_an_external_dtd_is_not_loaded(write, tmp_path):
    outside = tmp_path / "outside.dtd"
    outside.write_text('<!ENTITY e "private">', encoding="utf-8")
    assert read(f'<!DOCTYPE a SYSTEM "{outside.as_uri()}">' + write("Catalog", name="Ящ&e;ики")).name == "Ящики"


@in_both_formats
def test_comments_and_instructions_are_passed_over(write):
    assert read(write("Catalog", "<!-- а --><?б?>", name="Ящ<!-- в -->ики")) == read(write("Catalog"))


@pytest.mark.parametrize(("write", "column"), [(edt, 1), (designer, 2)])
def test_well_formed_nonsense_still_gives_plain_json(write, column):
    chance = random.Random(2)
    trees = [parse_xml(write(case[0], case[column])) for case in CASES.values()]
    spare = [element for tree in trees for element in tree.iterdescendants()]
    for _ in range(500):
        tree = copy.deepcopy(chance.choice(trees))
        for element in chance.choices(list(tree.iterdescendants()), k=4):
            other = copy.deepcopy(chance.choice(spare))
            match chance.randrange(4):
                case 0:
                    element.clear()
                case 1:
                    element.tag = other.tag
                case 2:
                    element.append(other)
                case 3:
                    element.text = chance.choice(["NaN", ".", ":", "Adopted", "true", " "])
        root, markers = read_xml(etree.tostring(tree, encoding="unicode"))
        fields = dataclasses.asdict(root)
        assert (markers, json.loads(json.dumps(fields, allow_nan=False))) == ([], fields)
