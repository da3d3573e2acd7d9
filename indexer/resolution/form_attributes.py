"""The attributes and tables that a form declares. They start most paths in its module, and attributes hide names."""

from indexer.metadata.bodies.source import line_of
from indexer.metadata.values import read_type
from indexer.metadata.xml import XSI_TYPE, Element, local_name
from indexer.names import name_key
from indexer.uses import MAIN, UNKNOWN, Use, either, of_type


def form_attributes(root: Element) -> list[Use]:
    """Empty for a document that is no form."""
    if local_name(root) != "Form":
        return []
    found = []
    for element in (*root.iterchildren("attributes"), *root.iterfind("{*}Attributes/{*}Attribute")):
        parts = {local_name(part): part for part in element}
        name = element.get("name") or (parts["name"].text if "name" in parts else None)
        types = read_type(parts.get("valueType", parts.get("Type")))
        receiver = either(of_type(each.partition("(")[0]) for each in types) if types else UNKNOWN
        is_main = any(parts[tag].text == "true" for tag in ("main", "MainAttribute") if tag in parts)
        if name:
            found.append(Use(name, line_of(element), 0, "form_attribute", receiver, None, MAIN if is_main else None))
    return found + _tables(root)


def _tables(root: Element) -> list[Use]:
    edt = [item for item in root.iter("items") if item.get(XSI_TYPE, "").endswith(":Table")]
    named = [(item, item.findtext("name"), item.findtext("dataPath/segments")) for item in edt]
    for items in root.iterchildren("{*}ChildItems"):
        named += [(item, item.get("name"), item.findtext("{*}DataPath")) for item in items.iter("{*}Table")]
    return [Use(name, line_of(item), 0, "form_table", name_key(path)) for item, name, path in named if name and path]
