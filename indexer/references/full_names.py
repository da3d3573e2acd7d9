"""Full names and type names in text: Catalog.Items.Form.List, СправочникСсылка.Товары, Перечисление.Виды.Услуга."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.metadata.kinds import KINDS, MEMBER_KINDS
from indexer.names import fold
from indexer.query.vocabulary import EMPTY_REF
from indexer.references.notation import Step, value_word

DOTTED = re.compile(r"(?<![\w.])\w++(?:\.\w++)++")

_SUFFIXES = """
    Ref/Ссылка Object/Объект Manager/Менеджер Selection/Выборка List/Список Record/Запись RecordSet/НаборЗаписей
    RecordManager/МенеджерЗаписи RecordKey/КлючЗаписи ValueManager/МенеджерЗначения ValueKey/КлючЗначения
    ExtDimensions/Субконто ExtDimensionTypes/ВидыСубконто ExtDimensionTypesRow/ВидыСубконтоСтрока"""
_SECTION_SUFFIXES = "TabularSection/ТабличнаяЧасть TabularSectionRow/ТабличнаяЧастьСтрока"
_CALCULATION_LISTS = ("Displacing", "Base", "Leading")
# The start of a type's name that is no kind, and the kinds of the names that follow it.
_IRREGULAR = {
    "Recalculation/Перерасчет": "CalculationRegister Recalculation",
    "ExternalDataSourceTable/ВнешнийИсточникДанныхТаблица": "ExternalDataSource Table",
    "ExternalDataSourceCube/ВнешнийИсточникДанныхКуб": "ExternalDataSource Cube",
    "ExternalDataSourceCubeDimensionTable/ВнешнийИсточникДанныхКубТаблицаИзмерения": (
        "ExternalDataSource Cube DimensionTable"
    ),
}
_WHOLE_WORDS = {
    "Characteristic Характеристика": "ChartOfCharacteristicTypes",
    "BusinessProcessRoutePointRef ТочкаМаршрутаБизнесПроцессаСсылка": "BusinessProcess",
    "RecalculationsManager": "CalculationRegister",
    "ExternalDataSourceTablesManager ExternalDataSourceCubesManager": "ExternalDataSource",
    "ExternalDataSourceCubeDimensionsTablesManager": "ExternalDataSource Cube",
    " ".join(f"{word}CalculationTypes{row}" for word in _CALCULATION_LISTS for row in ("", "Row")): (
        "ChartOfCalculationTypes"
    ),
}
_METADATA = ("метаданные", "metadata")
_STANDARD = frozenset({"standardcommand", "стандартнаякоманда", "standardtabularsection", "routepoint"})


class Head(NamedTuple):
    """What the first word says."""

    kinds: tuple[str, ...]  # of the names that follow it with no word between them
    is_type: bool = False
    is_plural: bool = False


def _heads() -> dict[str, Head]:
    heads = {word: Head(tuple(kinds.split()), True) for words, kinds in _WHOLE_WORDS.items() for word in words.split()}
    stems = {f"{kind.name}/{kind.russian}": kind.name for kind in KINDS} | _IRREGULAR
    for stem, kinds in stems.items():
        for suffixes, further in ((_SUFFIXES, ()), (_SECTION_SUFFIXES, ("TabularSection",))):
            for suffix in suffixes.split():
                for start, end in zip(stem.split("/"), suffix.split("/"), strict=True):
                    heads[start + end] = Head((*kinds.split(), *further), True)
    for kind in KINDS:
        heads |= dict.fromkeys((kind.plural, kind.russian_plural), Head((kind.name,), is_plural=True))
        heads |= dict.fromkeys((kind.name, kind.russian), Head((kind.name,), kind.name == "DefinedType"))
    return {fold(word): head for word, head in heads.items()}


HEADS = _heads()
_MEMBERS = {fold(word): kind.name for kind in MEMBER_KINDS for word in (kind.name, kind.russian)}
_COLLECTIONS = {fold(word): kind.name for kind in MEMBER_KINDS for word in (kind.plural, kind.russian_plural)}


def full_name_steps(dotted: str, offset: int = 0, *, is_value: bool = False) -> list[Step]:
    """Nothing unless it starts with a kind or a type. In a value, a third word is a predefined item."""
    words = dotted.split(".")
    head = HEADS.get(fold(words[0]))
    if head is None:
        is_tree = fold(words[0]) in _METADATA and len(words) > 2
        return full_name_steps(dotted.partition(".")[2], offset + len(words[0]) + 1) if is_tree else []
    steps: list[Step] = []
    members = _COLLECTIONS if head.is_plural else _MEMBERS
    implied, owner, is_loose = list(head.kinds), "", False
    for at in range(1, len(words)):
        offset += len(words[at - 1]) + 1
        word, key = words[at], fold(words[at])
        if implied:
            receiver = f"{owner}.{implied.pop(0)}".removeprefix(".")
            steps.append(Step(offset, word, "text", receiver))
            owner = f"{receiver}.{key}"
        elif not is_loose and key in members and at + 1 < len(words):
            implied.append(members[key])
        elif key in _STANDARD or key in EMPTY_REF:
            break
        elif is_value and at == 2 == len(words) - 1:
            steps.append(Step(offset, word, "text", f"{owner}.{value_word(head.kinds[0])}"))
        elif owner.count(".") == 1 or is_loose:
            steps.append(Step(offset, word, "field", owner))
            owner, is_loose = f"{owner}.{key}", True
        else:
            break
    return steps


def steps_anywhere(text: str) -> Iterator[Step]:
    for found in DOTTED.finditer(text):
        yield from full_name_steps(found[0], found.start())
