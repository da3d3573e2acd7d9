import codecs
import json
import random

import pytest

from indexer.decoding import PROTECTED_MODULE_MAGIC, count_lines, decode, encode, split_lines

LINES = ["Процедура Ёлка() Экспорт", "\tЦена = 1; // «№ 5» — ещё", "", "  ", "Return Item;", "\x0c", "Я\u00a0= 2;"]
BOMS = {"utf-8": codecs.BOM_UTF8, "utf-16-le": codecs.BOM_UTF16_LE, "utf-16-be": codecs.BOM_UTF16_BE, "cp1251": b""}
TEXT = "Процедура Тест()\n\tЦена = 1;\nКонецПроцедуры\n"


@pytest.mark.parametrize("with_bom", [False, True])
@pytest.mark.parametrize("codec", BOMS)
def test_every_spelling_gives_one_text_and_its_own_bytes(codec, with_bom):
    chance = random.Random(f"{codec} {with_bom}")
    for _ in range(300):
        ends = chance.sample(["\n", "\r\n", "\r"], chance.randint(1, 3))
        written = "// Модуль" + "".join(chance.choice(ends) + chance.choice(LINES) for _ in range(chance.randrange(9)))
        data = (BOMS[codec] if with_bom else b"") + written.encode(codec)
        text, spelling = decode(data)
        assert text == written.replace("\r\n", "\n").replace("\r", "\n")
        assert encode(text, json.loads(json.dumps(spelling))) == data


@pytest.mark.parametrize("data", [b"", *BOMS.values()])
def test_an_empty_file(data):
    assert decode(data).text == ""
    assert encode(*decode(data)) == data


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (TEXT.encode() + b"\xd0", TEXT + "\ufffd"),
        (TEXT.encode("utf-16") + b"\x10", TEXT + "\ufffd"),
        (TEXT.encode("cp1251") + b"\x98", TEXT + "\ufffd"),
        (TEXT.encode() + b"\0\0", TEXT + "\ufffd\ufffd"),
        (codecs.BOM_UTF8 + TEXT.encode("cp1251"), TEXT),
    ],
    ids=["cut-utf8", "cut-utf16", "unassigned", "nul", "false-bom"],
)
def test_a_damaged_file_keeps_the_rest_of_its_text(data, text):
    assert decode(data) == (text, None)


@pytest.mark.parametrize("data", [PROTECTED_MODULE_MAGIC + b"text", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10"])
def test_a_binary_file_has_no_text(data):
    assert decode(data) is None


@pytest.mark.parametrize(
    ("text", "lines"),
    [("", []), ("\n", [""]), ("а", ["а"]), ("а\n\nб\n", ["а", "", "б"]), ("а\x0c\u2028", ["а\x0c\u2028"])],
)
def test_lines(text, lines):
    assert (split_lines(text), count_lines(text)) == (lines, len(lines))
