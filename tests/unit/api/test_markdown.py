import random

import pytest
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from api.markdown import fenced, front_matter, inline, table

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PARTS = [*"|`*_~\\<>[]()&#!:'\" -aЯ1", "__", "~~", "```", "&amp;", "<b>", "[a](b)", "<a:b>", "yes", "1.0"]


def texts():
    chance = random.Random(7)
    return ["".join(chance.choices(PARTS, k=chance.randint(1, 8))) for _ in range(1500)]


def test_a_cell_is_rendered_as_its_text():
    written = [text.strip() for text in texts()]
    cells = [token for token in READER.parse(table(["Text"], zip(written))) if token.type == "inline"][1:]
    assert ["".join(part.content for part in cell.children if part.type == "text") for cell in cells] == written


@pytest.mark.parametrize("text", ["_ДемоТовары", "Дост_", "Дост_Зоны_2", "А < Б & В", r"C:\Склад", "Список[0]"])
def test_names_that_are_copied_from_replies_are_not_escaped(text):
    assert inline(text) == text


def test_a_cell_is_one_line():
    assert inline("раз \r\n\n два\rтри") == "раз два три"


def test_a_fence_holds_any_code():
    for text in texts():
        assert [token.content for token in READER.parse(fenced(f"{text}\n```"))] == [f"{text}\n```\n"]


def test_a_header_reads_back_as_its_values():
    fields = {f"field{number}": text for number, text in enumerate(texts())}
    assert YAML(typ="safe").load(front_matter(fields).removesuffix("---")) == fields
