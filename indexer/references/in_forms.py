"""Uses of metadata in a managed form, and in the settings that EDT keeps beside it."""

import re
from collections.abc import Iterator

from indexer.metadata.xml import Element, child, local_name, xsi_type
from indexer.names import fold
from indexer.query.syntax import Name
from indexer.references.data_paths import DataPaths, chosen_by, data_path_of, name_of, names_in, written_only
from indexer.references.handlers import form_handlers
from indexer.references.notation import Detail, Step, path_steps, rows
from indexer.references.shapes import named_by_shape
from indexer.references.xml_text import Written, XmlText
from indexer.uses import Use

_ALTERNATIVE = re.compile(r"[^~]++")  # a path that the platform could not check is ~Path, or ~Path~Spelling
_DESIGNER_PATHS = "DataPath RowPictureDataPath TitleDataPath FooterDataPath HeaderDataPath MultipleValueDataPath"
_MORE_PATHS = "MultipleValuePresentDataPath MultipleValuePictureDataPath Field"
_PATH_TAGS = ["segments", *(f"{{*}}{tag}" for tag in f"{_DESIGNER_PATHS} {_MORE_PATHS}".split())]
_SETTING_TAGS = ("{*}field", "{*}left", "{*}right", "{*}dataPath", "keyField", "{*}KeyField")
_COLLECTIONS = {
    **dict.fromkeys(("attributes", "Attribute"), "Attributes"),
    **dict.fromkeys(("formCommands", "Command"), "Commands"),
    **dict.fromkeys(("parameters", "Parameter"), "Parameters"),
    **dict.fromkeys(("columns", "Column"), ""),
}
_NO_PLACE = -1


def form_uses(xml: XmlText) -> Iterator[Use]:
    snapshot = child(xml.root, "BaseForm")
    left_out = set() if snapshot is None else set(snapshot.iter())
    paths = DataPaths(xml.root)
    taken = set(xml.root.iter("name"))  # an item that the editor named after its command
    yield from form_handlers(xml)
    for element, uses in paths.queries:
        yield from rows(path_steps(uses), xml.content(element).position, "query", _place_of(element))
    for element, before, written, skipped in _paths(xml):
        taken.add(element)
        if element in left_out:
            continue
        for part in _ALTERNATIVE.finditer(written.text if written else element.text or ""):
            names = [Name(name.text, _NO_PLACE) for name in names_in(before)] + names_in(part[0], part.start())[
                skipped:
            ]
            if steps := path_steps(map(written_only, paths.origins(names))):
                yield from rows(steps, (written or xml.content(element)).position, "data-path", _place_of(element))

    def describe(element: Element, suggested: Detail) -> Detail | None:
        return None if element in left_out else suggested._replace(place=_place_of(element))

    yield from named_by_shape(xml, describe, taken)


def side_file_uses(xml: XmlText) -> Iterator[Use]:
    """Settings of a dynamic list, or the form's conditional appearance. Only the form tells what their paths mean."""
    is_list = local_name(xml.root) == "Settings"
    fields = [element for element in xml.root.iter(*_SETTING_TAGS) if _is_field(element, is_list)]
    for element in fields:
        names = names_in(element.text or "")
        keys = [fold(name.text) for name in names]
        steps = [Step(name.start, name.text, "list_field", ".".join(keys[:at])) for at, name in enumerate(names)]
        yield from rows(steps, xml.content(element).position, "data-path")
    yield from named_by_shape(xml, lambda _, suggested: suggested, set(fields))


def _paths(xml: XmlText) -> Iterator[tuple[Element, str, Written | None, int]]:
    """Each with the path that it goes on from, its text if that is no content, and how many names to skip."""
    for element in xml.root.iter(*_PATH_TAGS):
        if not len(element):
            is_later = element.tag == "segments" and element.getprevious() is not None
            before = [part.text or "" for part in element.itersiblings("segments", preceding=True)] if is_later else []
            yield element, ".".join(reversed(before)), None, 0
    for element in xml.root.iter("{*}AdditionalColumns"):
        yield element, "", xml.attribute(element, "table"), 0
    for element in xml.root.iter(*_SETTING_TAGS):
        if not len(element):
            attribute = next(element.iterancestors("attributes", "{*}Attribute"), None)
            if _is_field(element, attribute is not None):
                yield element, "" if attribute is None else name_of(attribute), None, 0
    for element, written in chosen_by(xml):
        item = next((above for above in element.iterancestors() if _is_member(above)), None)
        if item is not None and (chosen := data_path_of(item)):
            yield element, chosen, written, 1


def _is_field(element: Element, is_list: bool) -> bool:
    """In the form's own conditional appearance, <field> names an item."""
    return xsi_type(element) == "Field" if local_name(element) in ("left", "right") else is_list


def _is_member(element: Element) -> bool:
    if element.tag.startswith("{"):
        return element.get("name") is not None and (element.get("id") is not None or local_name(element) == "Parameter")
    is_parameter = element.tag == "parameters" and element.getparent() is element.getroottree().getroot()
    return is_parameter or element.find("id") is not None


def _place_of(element: Element) -> str:
    """Items.Price, Attributes.Goods.Price, Commands.Fill."""
    names: list[str] = []
    for above in element.iterancestors():
        if _is_member(above):
            names.insert(0, name_of(above))
            if collection := _COLLECTIONS.get(local_name(above), "Items"):
                return ".".join([collection, *names])
    return ""
