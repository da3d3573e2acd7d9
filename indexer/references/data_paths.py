"""What the data paths of a form lead to. They start at an attribute, whose type or query tells the table."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from indexer.metadata.kinds import REGISTERS
from indexer.metadata.values import read_type
from indexer.metadata.xml import Element, child, child_text, local_name
from indexer.names import fold
from indexer.query.scopes import Origin, Relation, metadata_origin
from indexer.query.syntax import Name
from indexer.query.uses import Use as QueryUse
from indexer.query.uses import uses_and_result
from indexer.references.full_names import HEADS
from indexer.references.xml_text import Written, XmlText

_NAME = re.compile(r"(?<![\w\[])\w++")
_FILTER = re.compile(r"(?:Отбор|Filter)\.\w", re.IGNORECASE)
ITEMS = ("items", "элементы")
CURRENT_DATA = ("currentdata", "текущиеданные")
_RECORDS = ("registerrecords", "движения")
DEEPEST_TABLE = 8  # tables that show one another's current data; this also ends cycles


def names_in(path: str, offset: int = 0) -> list[Name]:
    """Without the index of Goods[0].Price."""
    return [Name(found[0], offset + found.start()) for found in _NAME.finditer(path)]


def tables_of(types: Iterable[str]) -> Iterator[Origin]:
    """The tables whose fields a value of these types has. A defined type stands for its own."""
    for written in types:
        word, *names = written.split(".")
        head = HEADS.get(fold(word))
        if word == "ConstantsSet":
            yield Origin(("Constant",), (None,))
        elif head and names and word != "Characteristic":
            pairs = [part for pair in zip(head.kinds, names, strict=False) for part in pair]
            path = tuple(pairs if pairs[0] == "ExternalDataSource" else [pairs[0], *names])
            yield Origin(path, (None,) * len(path))


def chosen_by(xml: XmlText) -> Iterator[tuple[Element, Written]]:
    """The names of those choice parameters and links that set a filter."""
    tags = ("choiceParameters", "choiceParameterLinks", "{*}ChoiceParameters", "{*}ChoiceParameterLinks")
    for holder in xml.root.iter(*tags):
        for entry in holder:
            named = entry if entry.tag == "name" else child(entry, "Name")
            if named is not None and _FILTER.match(named.text or ""):
                yield named, xml.content(named)
            elif _FILTER.match(entry.get("name", "")):
                yield entry, xml.attribute(entry, "name")


def name_of(element: Element) -> str:
    return element.get("name") or child_text(element, "name")


def path_in(element: Element | None) -> str:
    """Designer writes a path as text, and EDT as segments."""
    if element is None:
        return ""
    return ".".join(part.text or "" for part in element.iterchildren("segments")) or (element.text or "").strip()


def data_path_of(item: Element) -> str:
    return path_in(next(item.iterchildren("dataPath", "{*}DataPath"), None))


class DataPaths:
    def __init__(self, form: Element) -> None:
        self._form = form
        self._typed: dict[tuple[str, ...], Element] = {}  # attributes and columns, by their folded path
        self._lists: dict[str, Relation] = {}
        self.queries: list[tuple[Element, list[QueryUse]]] = []
        for attribute in (*form.iterchildren("attributes"), *form.iterfind("{*}Attributes/{*}Attribute")):
            key = fold(name_of(attribute))
            self._typed[key,] = attribute
            for column in attribute.iter("columns", "{*}Column"):
                self._typed[*(added_to(column) or [key]), fold(name_of(column))] = column
            for settings in attribute.iterchildren("extInfo", "{*}Settings"):
                self._read_list(key, {local_name(part).lower(): part for part in settings})

    def origins(self, names: list[Name], depth: int = 0) -> list[Origin]:
        keys = tuple(fold(name.text) for name in names)
        if len(keys) > 3 and keys[0] in ITEMS and keys[2] in CURRENT_DATA and depth < DEEPEST_TABLE:
            shown = [Name(name.text, -1) for name in names_in(self._shown.get(keys[1], ""))]
            return [written_only(origin) for origin in self.origins(shown + names[3:], depth + 1)] if shown else []
        if len(keys) < 2:
            return []
        if keys[0] in self._lists:
            return self._lists[keys[0]].read(names[1:]).origins
        if len(keys) > 2 and keys[1] in _RECORDS:
            return [Origin((kind,), (None,)).then(names[2:]) for kind in REGISTERS]
        size = next((size for size in range(len(keys), 0, -1) if keys[:size] in self._typed), None)
        if size is None:
            return []
        types = read_type(next(self._typed[keys[:size]].iterchildren("valueType", "{*}Type"), None))
        return [table.then(names[size:]) for table in tables_of(types)]

    @cached_property
    def _shown(self) -> dict[str, str]:
        """The data path of each table. The snapshot of a base form comes last, and so counts least."""
        tables = reversed(list(self._form.iter("items", "{*}Table")))
        return {fold(name_of(table)): data_path_of(table) for table in tables}

    def _read_list(self, key: str, parts: dict[str, Element]) -> None:
        words = {tag: (part.text or "").strip() for tag, part in parts.items()}
        if words.get("querytext"):
            uses, result = uses_and_result(parts["querytext"].text or "")
            self.queries.append((parts["querytext"], uses))
            if "true" in (words.get("customquery"), words.get("manualquery")):
                self._lists[key] = result
                return
        if table := metadata_origin(names_in(words.get("maintable", ""))):
            self._lists[key] = Relation([table.unwritten()])


def written_only(origin: Origin) -> Origin:
    """Names that were put before a path to resolve it have a negative offset."""
    return origin._replace(offsets=tuple(None if at is None or at < 0 else at for at in origin.offsets))


def added_to(column: Element) -> list[str]:
    holder = column.getparent()
    table = "" if holder is None else holder.get("table") or path_in(child(holder, "tablePath"))
    return [fold(name.text) for name in names_in(table)]
