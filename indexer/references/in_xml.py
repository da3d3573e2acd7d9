"""Uses of names in an XML file. What the file is, its root tells."""

from indexer.metadata.xml import Element, local_name
from indexer.references.handlers import descriptor_handlers, form_handlers
from indexer.references.xml_text import XmlText
from indexer.uses import Use


def uses_in_xml(text: str, root: Element) -> list[Use]:
    name = local_name(root)
    if name in ("Form", "GraphicalSchema"):
        return list(form_handlers(XmlText(text, root)))
    if name == "MetaDataObject" or "/mdclass}" in root.tag:
        return list(descriptor_handlers(XmlText(text, root)))
    return []
