"""Names inside a query's text: what may be typed at a place, and what the name there is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.assist.caret import Caret
from indexer.assist.items import Item, bilingual, type_names
from indexer.assist.members import metadata_item, metadata_object
from indexer.bsl import syntax
from indexer.bsl.literals import string_value
from indexer.metadata.kinds import KINDS
from indexer.query.binding import Reference, bind
from indexer.query.fields import Table
from indexer.query.literals import classify
from indexer.query.parser import parse
from indexer.query.schema import Schema
from indexer.query.scopes import Relation
from indexer.query.syntax import Path, Query
from indexer.query.vocabulary import EMPTY_REF, FUNCTIONS, RUSSIAN, VIRTUAL_TABLES, word_key

_PREDEFINED_VALUE = re.compile(r"(?:ПредопределенноеЗначение|PredefinedValue)\s*\(\s*\Z", re.IGNORECASE)
_VALUE_OPENING = "SELECT VALUE("
_REACH = 80


class InQuery(NamedTuple):
    reference: Reference | None  # the dotted name that holds the caret
    number: int  # of the caret's word in it
    offset: int  # of that word in the query
    temporary_tables: list[str]
    russian: bool


def query_at(caret: Caret, literal: syntax.String) -> InQuery | None:
    """None where the literal is no query. The argument of PredefinedValue is read as that of a query's VALUE."""
    value = string_value(literal)
    in_text, in_module = max((run for run in value.runs if run[1] <= caret.start), default=(0, caret.start))
    text, offset, russian = value.text, in_text + caret.start - in_module, caret.russian
    if _PREDEFINED_VALUE.search(caret.piece, max(literal.start - _REACH, 0), literal.start):
        text, offset = f"{_VALUE_OPENING}{text})", offset + len(_VALUE_OPENING)
    elif sort := classify(text):
        russian = not text.lstrip()[:1].isascii() if sort == "query" and text.lstrip()[:1].isalpha() else russian
    else:
        return None
    found = bind(parse(text))
    made = [name.text for name in found.temporary_tables if name.start < offset]
    for reference in found.references:
        for number, name in enumerate(reference.names):
            if name.start == offset:
                return InQuery(reference, number, offset, made, russian)
    is_table = any(name.start == offset for name in found.outside_tables)
    return InQuery(None, 0, offset, made if is_table else [], russian)


def query_proposals(caret: Caret, place: InQuery) -> list[list[Item]]:
    """In groups, the nearest first."""
    reference, schema, russian = place.reference, caret.lookup.schema, place.russian
    if reference and (place.number or caret.line_head.endswith(".")):
        outputs = _outputs(reference.relation) if reference.relation and place.number == 1 else []
        paths = _paths_before(reference, place.offset)
        return [outputs + [item for path in paths for item in _after(caret, path, reference, place)]]
    if caret.line_head.endswith((".", "&")):
        return []
    near = [Item(name, "TemporaryTable") for name in place.temporary_tables]
    for scope in reference.scope.outwards() if reference and reference.scope else ():
        near += [Item(alias, "Alias") for alias, _ in scope.aliases.values()]
        for relation in scope.relations:
            tables = filter(None, (schema.table(origin.path) for origin in relation.tables))
            near += [*_outputs(relation), *(item for table in tables for item in _fields(table, russian))]
    kinds = [bilingual(kind.name, kind.russian, "TableKind", russian) for kind in KINDS if kind.query_table]
    if reference and reference.kind == "value":
        return [kinds]
    words = [bilingual(each.name, each.russian, "QueryFunction", russian) for each in FUNCTIONS.values()]
    words += [bilingual(english, other, "Keyword", russian) for english, other in RUSSIAN.items()]
    return [near, kinds + words]


def query_meanings(caret: Caret, place: InQuery) -> list[Item]:
    """The metadata that the word stands for, or that an alias does."""
    reference, schema = place.reference, caret.lookup.schema
    if reference is None:
        return []
    if reference.relation and not place.number:
        tables = filter(None, (schema.table(origin.path) for origin in reference.relation.tables))
        return [Item(caret.word, "Alias", None, tuple(table.name for table in tables))]
    items = []
    for origin in reference.meaning.origins:
        # A column of a nested query is not written where it is read, so count from the end.
        size = len(origin.path) - (len(reference.names) - 1 - place.number)
        found = schema.resolve(origin.path[:size], reference.kind)
        for name in found.steps[-1] if found.steps and len(found.steps) == size else ():
            obj, words = metadata_object(caret, name), name.split(".")
            item = metadata_item(caret, obj, name) if obj else Item(caret.word, words[-2], full_name=name)
            items.append(item._replace(types=type_names(found.types, place.russian) or item.types))
    return list(dict.fromkeys(items))


def columns_above(caret: Caret) -> list[Item]:
    """A guess at the fields of a selection: the columns of the method's last query above the caret."""
    nodes = syntax.walk(caret.method or caret.analysis.tree)
    texts = [string_value(node).text for node in nodes if isinstance(node, syntax.String) and node.end <= caret.start]
    text = next((text for text in reversed(texts) if classify(text) == "query"), "")
    selects = [each.selects[0] for each in parse(text).statements if isinstance(each, Query)]
    items = []
    for column in next((select.columns for select in reversed(selects) if not select.into), ()):
        path = column.expression
        name = column.alias or (path.names[-1] if isinstance(path, Path) and path.names and not path.star else None)
        if name and not name.is_placeholder:
            items.append(Item(name.text, "PossibleColumn", documentation="A column of the nearest query above."))
    return items


def _paths_before(reference: Reference, offset: int) -> list[tuple[str, ...]]:
    origins = (origin for origin in reference.meaning.origins if offset in origin.offsets)
    return list(dict.fromkeys(origin.path[: origin.offsets.index(offset)] for origin in origins))


def _after(caret: Caret, path: tuple[str, ...], reference: Reference, place: InQuery) -> Iterator[Item]:
    schema: Schema = caret.lookup.schema
    if len(path) == 1:
        yield from (Item(name, path[0], full_name=f"{path[0]}.{name}") for name in caret.lookup.names(path[0]))
    elif reference.kind == "field":
        own = schema.table(path)
        for table in [own] if own else schema.references(schema.resolve(path).types):
            yield from _fields(table, place.russian)
    elif (
        reference.kind != "type"
        and (miss := schema.resolve((*path, "?"), reference.kind).miss)
        and miss.at == len(path)
    ):
        built_in = EMPTY_REF | VIRTUAL_TABLES.get(path[0], {})
        for name in miss.known():
            if word_key(name) not in built_in or name.isascii() != place.russian:
                yield Item(name, miss.wanted.title())


def _outputs(relation: Relation) -> list[Item]:
    return [Item(output.name, "Field") for output in relation.outputs.values()]


def _fields(table: Table, russian: bool) -> Iterator[Item]:
    for field in table.fields.values():
        item = bilingual(field.name, field.russian, "TabularSection" if field.section else "Field", russian)
        yield item._replace(types=type_names(field.types, russian), full_name=field.member)
