"""Code is cut at random places, as it is while someone types."""

import random
from contextlib import suppress

from indexer.assist.completion import complete
from indexer.assist.hover import hover
from indexer.errors import NotFoundError
from indexer.names import name_key
from tests.projects import SAMPLES, copy_sample

SOURCES = SAMPLES / "edt" / "Склад" / "src"


def test_any_position_of_cut_code_is_answered(serve, tmp_path):
    chance, files, answered = random.Random(4), sorted(SOURCES.rglob("*.bsl")), 0
    with serve(copy_sample("edt", tmp_path / "sample")).family() as family:
        for file in chance.choices(files, k=120):
            path, text = file.relative_to(SOURCES).as_posix(), file.read_text(encoding="utf-8-sig")
            offset = chance.randrange(len(text) + 1)
            text = text[:offset] + text[offset + chance.choice((0, 3, 40, len(text))) :]
            labels = [name_key(item.label) for item in complete(family, path, text, offset)]
            assert len(labels) == len(set(labels))
            assert not any("letopis" in label for label in labels)
            answered += bool(labels)
            with suppress(NotFoundError):
                assert hover(family, path, text, offset).word in text
        assert complete(family, "Configuration/SessionModule.bsl", "", 0)
    assert answered > 30


def test_an_extension_without_its_base_offers_its_own_names(serve, tmp_path):
    path, text = "CommonModules/Дост_Расчеты/Module.bsl", "СкладСервер.ЦенаТовара();\nА = Справочники."
    with serve(copy_sample("edt/Склад.Доставка", tmp_path / "alone")).family() as family:
        assert "Дост_Зоны" in [item.name for item in complete(family, path, text, len(text))]
        assert hover(family, path, text, text.index("Цена"))[:2] == ("ЦенаТовара", [])
