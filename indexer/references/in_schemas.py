"""Uses of metadata in a data composition schema: its queries, the paths through their columns, and its expressions."""

import re
from collections.abc import Iterator

from indexer.metadata.xml import Element, child, child_text, children, local_name, xsi_type
from indexer.names import upper_first
from indexer.query.scopes import Meaning, Output, Relation, merged
from indexer.query.uses import uses_and_result
from indexer.references.data_paths import names_in
from indexer.references.full_names import full_name_steps
from indexer.references.notation import Detail, Step, path_steps, rows
from indexer.references.shapes import named_by_shape
from indexer.references.xml_text import XmlText
from indexer.uses import Use, of_type

# A string or a comment, a parameter, or a dotted name that may be called.
_TERM = re.compile(r'"[^"]*+"|//.*+|&\w++|([^\W\d]\w*+(?:\.\w++)*+)(\s*+\()?')
_EXPRESSIONS = "expression sourceExpression destinationExpression presentationExpression linkConditionExpression"
_EXPRESSION_TAGS = [f"{{*}}{tag}" for tag in f"{_EXPRESSIONS} detailExpression totalExpression".split()]
_PLACES = {"dataSet": "name", "parameter": "name", "settingsVariant": "name", "calculatedField": "dataPath"}


def schema_uses(xml: XmlText) -> Iterator[Use]:
    taken = set(xml.root.iter("{*}dataPath", "{*}field", "{*}name", "{*}query", *_EXPRESSION_TAGS))
    taken |= {element for element in xml.root.iter("{*}parameter") if not len(element)}
    fields = Relation()
    for data_set in xml.root.iter("{*}dataSet", "{*}item"):
        if (query := child(data_set, "query")) is not None:
            yield from _data_set_uses(xml, data_set, query, fields)
    for element in xml.root.iter("{*}field", "{*}left", "{*}right"):
        if _is_setting(element) and (names := names_in(element.text or "")):
            steps = path_steps(fields.read(names).origins)
            yield from rows(steps, xml.content(element).position, "data-path", _place_of(element))
    for element in xml.root.iter(*_EXPRESSION_TAGS):
        yield from _expression_uses(xml, element, fields)
    yield from named_by_shape(xml, lambda element, found: Detail(found.kind, _place_of(element)), taken)


def _data_set_uses(xml: XmlText, data_set: Element, query: Element, fields: Relation) -> Iterator[Use]:
    """Also adds the set's fields to those of the schema."""
    uses, columns = uses_and_result(query.text or "")
    place = _place_of(query)
    yield from rows(path_steps(uses), xml.content(query).position, "query", place)
    shown = dict(columns.outputs)
    for field in children(data_set, "field"):
        source = child(field, "field")
        if source is not None and (names := names_in(source.text or "")):
            origins = columns.read(names).origins
            yield from rows(path_steps(origins), xml.content(source).position, "data-path", place)
            # The settings know the field by its data path, which is its own name.
            name = child_text(field, "dataPath")
            shown[name.lower()] = Output(name, Meaning([origin.unwritten() for origin in origins], False))
    for key, output in shown.items():
        known = fields.outputs.get(key)
        fields.outputs[key] = known._replace(meaning=merged([known.meaning, output.meaning])) if known else output


def _expression_uses(xml: XmlText, element: Element, fields: Relation) -> Iterator[Use]:
    position, place = xml.content(element).position, _place_of(element)
    for term in _TERM.finditer(element.text or ""):
        names = names_in(term[1] or "", term.start())
        if term[2] and len(names) == 2:
            module, method = names
            yield from rows([Step(module.start, module.text, "text", "CommonModule")], position, "code", place)
            receiver = of_type(f"CommonModule.{module.text}")
            yield Use(method.text, *position(method.start), "handler", receiver, None, "Expression")
        elif names and not term[2]:
            steps = path_steps(fields.read(names).origins)
            yield from rows(steps, position, "data-path", place)
            yield from rows(
                [] if steps else full_name_steps(term[1], term.start(), is_value=True), position, "value", place
            )


def _is_setting(element: Element) -> bool:
    if local_name(element) == "field":
        return "/settings}" in element.tag
    return xsi_type(element) == "Field"


def _place_of(element: Element) -> str:
    for above in element.iterancestors():
        tag = local_name(above)
        if tag in _PLACES and (name := child_text(above, _PLACES[tag])):
            return f"{upper_first(tag)}.{name}"
    return ""
