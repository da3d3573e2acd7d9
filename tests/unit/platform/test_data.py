"""Guards for whoever edits the data files."""

import re
from collections import Counter, defaultdict

import pytest

from indexer import platform
from indexer.names import name_key
from indexer.platform import notation, table


def scopes():
    yield "global", table.global_scope().members
    for each in platform.all_types():
        yield each.name, platform.members(each.name)


def test_every_type_that_is_mentioned_is_defined_under_its_english_name():
    mentioned = {name for each in platform.all_types() for name in (*each.elements, *each.named)}
    for _, members in scopes():
        for member in members:
            mentioned.update(
                member.types, *(each.types for variant in member.signatures for each in variant.parameters)
            )
    assert len(mentioned) > 200
    assert {name for name in mentioned if platform.canonical_type(name) != name} == set()


def test_no_name_belongs_to_two_types_or_two_parts():
    names = Counter(
        (block.kind == "part", key)
        for block in table.blocks()
        for key in {name_key(name) for name in (block.name, block.russian, *block.aliases) if name}
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_part_is_used():
    parts = {block.name for block in table.blocks() if block.kind == "part"}
    assert parts == {part for block in table.blocks() for part in block.parts}


def test_members_that_share_a_name_are_spellings_of_one_member():
    clashes = []
    for owner, members in scopes():
        meanings = defaultdict(set)
        for member in members:
            for name in (member.name, member.russian):
                meanings[member.kind, name_key(name)].add((member.signatures, member.types))
        clashes += [(owner, name) for name, found in meanings.items() if len(found) > 1]
    assert clashes == []


def test_names_are_on_their_own_side_of_the_slash():
    named = [*platform.all_types(), *(member for _, members in scopes() for member in members)]
    named += [each for member in named for variant in getattr(member, "signatures", ()) for each in variant.parameters]
    assert {each.name for each in named if not each.name.isascii()} == set()
    assert {
        each.russian for each in named if each.russian != each.name and not re.search("[А-я]", each.russian)
    } == set()


def test_types_methods_and_events_are_described():
    called = [member for _, members in scopes() for member in members if member.kind in ("method", "event")]
    assert [each.name for each in (*platform.all_types(), *called) if not each.description.endswith(".")] == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("type A/Б @nowhere", "@nowhere"),
        ("type A/Б\n  Add(Value/Значение)", "Add"),
        ("type A/Б\n  Add/Добавить(Unheard)", "Unheard"),
    ],
)
def test_a_malformed_line_is_named(text, named):
    with pytest.raises(ValueError, match=named):
        for block in notation.read_blocks(text):
            list(notation.read_members(block.body, block, {}))
