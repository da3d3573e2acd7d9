"""Reading a data composition schema: EDT's Template.dcs or Designer's Template.xml, which have one schema."""

from dataclasses import dataclass

from indexer.metadata.bodies.composition_settings import Settings, read_settings, title_in, values_in
from indexer.metadata.bodies.source import Code, Sourced, code_in, flag_in, line_of, root_of, word_in
from indexer.metadata.objects import Value
from indexer.metadata.values import read_type
from indexer.metadata.xml import Element, child, children, local_name, xsi_type


@dataclass(frozen=True, slots=True)
class DataSource(Sourced):
    name: str
    type: str


@dataclass(frozen=True, slots=True)
class DataField(Sourced):
    kind: str  # Field, Folder or NestedDataSet
    data_path: str
    field: str
    title: dict[str, str]
    types: tuple[str, ...]
    role: dict[str, str]  # {"dimension": "true"}, {"periodNumber": "1"}


@dataclass(frozen=True, slots=True)
class DataSet(Sourced):
    kind: str  # Query, Object or Union
    name: str
    source: str
    query: Code | None
    object_name: str
    fields: tuple[DataField, ...]
    members: tuple["DataSet", ...]  # of a union


@dataclass(frozen=True, slots=True)
class DataSetLink(Sourced):
    source: str
    destination: str
    source_expression: Code | None
    destination_expression: Code | None
    parameter: str


@dataclass(frozen=True, slots=True)
class CalculatedField(Sourced):
    data_path: str
    expression: Code | None
    title: dict[str, str]
    types: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TotalField(Sourced):
    data_path: str
    expression: Code | None
    groups: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SchemaParameter(Sourced):
    name: str
    title: dict[str, str]
    types: tuple[str, ...]
    values: tuple[Value, ...]
    expression: Code | None
    use: str  # Auto or Always
    restricted: bool  # hidden from the user


@dataclass(frozen=True, slots=True)
class Variant(Sourced):
    name: str
    title: dict[str, str]
    settings: Settings | None


@dataclass(frozen=True, slots=True)
class CompositionSchema(Sourced):
    name: str  # of a nested schema
    sources: tuple[DataSource, ...]
    data_sets: tuple[DataSet, ...]
    links: tuple[DataSetLink, ...]
    calculated_fields: tuple[CalculatedField, ...]
    total_fields: tuple[TotalField, ...]
    parameters: tuple[SchemaParameter, ...]
    variants: tuple[Variant, ...]  # the first is the default
    nested: tuple["CompositionSchema", ...]


def read_composition(text: str) -> CompositionSchema:
    """Raises XmlError for text that is no schema."""
    return _schema(root_of(text, "DataCompositionSchema", "dataCompositionSchema"), "")


def _schema(element: Element, name: str) -> CompositionSchema:
    return CompositionSchema(
        name=name,
        sources=tuple(map(_source, children(element, "dataSource"))),
        data_sets=tuple(map(_data_set, children(element, "dataSet"))),
        links=tuple(map(_link, children(element, "dataSetLink"))),
        calculated_fields=tuple(map(_calculated_field, children(element, "calculatedField"))),
        total_fields=tuple(map(_total_field, children(element, "totalField"))),
        parameters=tuple(map(_parameter, children(element, "parameter"))),
        variants=tuple(map(_variant, children(element, "settingsVariant"))),
        nested=tuple(
            _schema(schema, word_in(holder, "name"))
            for holder in children(element, "nestedSchema")
            for schema in children(holder, "schema")
        ),
        line=line_of(element),
    )


def _source(element: Element) -> DataSource:
    return DataSource(word_in(element, "name"), word_in(element, "dataSourceType"), line=line_of(element))


def _data_set(element: Element) -> DataSet:
    return DataSet(
        kind=xsi_type(element).removeprefix("DataSet"),
        name=word_in(element, "name"),
        source=word_in(element, "dataSource"),
        query=code_in(element, "query"),
        object_name=word_in(element, "objectName"),
        fields=tuple(map(_field, children(element, "field"))),
        members=tuple(map(_data_set, children(element, "item"))),
        line=line_of(element),
    )


def _field(element: Element) -> DataField:
    return DataField(
        kind=xsi_type(element).removeprefix("DataSetField") or "Field",
        data_path=word_in(element, "dataPath"),
        field=word_in(element, "field"),
        title=title_in(element, "title"),
        types=_types(element),
        role={local_name(part): part.text or "" for role in children(element, "role") for part in role},
        line=line_of(element),
    )


def _link(element: Element) -> DataSetLink:
    return DataSetLink(
        source=word_in(element, "sourceDataSet"),
        destination=word_in(element, "destinationDataSet"),
        source_expression=code_in(element, "sourceExpression"),
        destination_expression=code_in(element, "destinationExpression"),
        parameter=word_in(element, "parameter"),
        line=line_of(element),
    )


def _calculated_field(element: Element) -> CalculatedField:
    return CalculatedField(
        data_path=word_in(element, "dataPath"),
        expression=code_in(element, "expression"),
        title=title_in(element, "title"),
        types=_types(element),
        line=line_of(element),
    )


def _total_field(element: Element) -> TotalField:
    groups = tuple(group.text or "" for group in children(element, "group"))
    return TotalField(word_in(element, "dataPath"), code_in(element, "expression"), groups, line=line_of(element))


def _parameter(element: Element) -> SchemaParameter:
    return SchemaParameter(
        name=word_in(element, "name"),
        title=title_in(element, "title"),
        types=_types(element),
        values=values_in(element, "value"),
        expression=code_in(element, "expression"),
        use=word_in(element, "use") or "Auto",
        restricted=flag_in(element, "useRestriction"),
        line=line_of(element),
    )


def _variant(element: Element) -> Variant:
    settings = child(element, "settings")
    return Variant(
        name=word_in(element, "name"),
        title=title_in(element, "presentation"),
        settings=None if settings is None else read_settings(settings),
        line=line_of(element),
    )


def _types(element: Element) -> tuple[str, ...]:
    return tuple(read_type(child(element, "valueType")))
