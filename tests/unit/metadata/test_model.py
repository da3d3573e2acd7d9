"""The tables of properties, and the defaults that they fill in."""

import pytest

from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS
from indexer.metadata.model import effective_properties, find_property, properties_of
from indexer.metadata.model_kinds import PROPERTIES_BY_KINDS
from indexer.metadata.model_properties import CHOICES, NAMES_BY_SHAPE
from indexer.metadata.objects import MetadataObject

KIND_NAMES = {kind.name for kind in (CONFIGURATION, *KINDS, *MEMBER_KINDS)}


def test_the_table_has_every_kind_and_no_other():
    named = {word for keys in PROPERTIES_BY_KINDS for key in keys.split() for word in key.split(".")}
    assert named == KIND_NAMES - {"StandardAttribute"}


def test_nothing_is_said_twice():
    described = [key.lower() for keys in (*NAMES_BY_SHAPE.values(), *CHOICES) for key in keys.split()]
    kinds = [key for keys in PROPERTIES_BY_KINDS for key in keys.split()]
    for words in (described, kinds, *(names.split() for names in PROPERTIES_BY_KINDS.values())):
        assert sorted(words) == sorted(set(words))


@pytest.mark.parametrize(
    ("kind", "tag", "name", "default"),
    [
        ("Catalog", "CodeLength", "codeLength", 0),
        ("Method", "HTTPMethod", "httpMethod", "GET"),
        ("Catalog", "quickChoice", "quickChoice", False),
        ("Attribute", "quickChoice", "quickChoice", "Auto"),
        ("Attribute", "Use", "use", "ForItem"),
        ("ScheduledJob", "Use", "use", False),
        ("FunctionalOptionsParameter", "Use", "use", []),
        ("Document", "posting", "posting", "Allow"),
    ],
)
def test_a_tag_means_what_its_kind_says(kind, tag, name, default):
    found = find_property(kind, tag)
    assert (found.name, repr(found.default)) == (name, repr(default))


@pytest.mark.parametrize(
    ("kind", "name", "owner_with", "owner_without"),
    [
        ("Attribute", "use", "Catalog", "Document"),
        ("Attribute", "indexing", None, "DataProcessor"),
        ("Attribute", "indexing", "Document.TabularSection", "Report.TabularSection"),
        ("Dimension", "master", "InformationRegister", "AccumulationRegister"),
    ],
)
def test_the_properties_of_a_member_depend_on_its_owner(kind, name, owner_with, owner_without):
    assert name in [known.name for known in properties_of(kind, owner_with)]
    assert name not in [known.name for known in properties_of(kind, owner_without)]


def test_defaults_are_filled_in_the_order_of_the_model():
    method = MetadataObject("Method", "Взять", properties={"glow": "Soft", "handler": "Взять"})
    assert [*effective_properties(method, "URLTemplate").items()] == [
        ("httpMethod", "GET"),
        ("handler", "Взять"),
        ("glow", "Soft"),
    ]


@pytest.mark.parametrize(("kind", "adopted"), [("Catalog", True), ("Gadget", False)])
def test_adopted_objects_and_unknown_kinds_get_no_defaults(kind, adopted):
    stated = MetadataObject(kind, "Ящики", adopted=adopted, properties={"codeLength": 0})
    assert effective_properties(stated, None) == {"codeLength": 0}


def test_objects_do_not_share_a_default():
    catalog = MetadataObject("Catalog", "Ящики")
    effective_properties(catalog, None)["owners"].append("Catalog.Склады")
    assert effective_properties(catalog, None)["owners"] == []
