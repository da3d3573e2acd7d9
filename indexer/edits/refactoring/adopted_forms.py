"""What an extension writes for a form that it adopts: the items without their data, commands and handlers, twice."""

from indexer.edits.refactoring.documents import drop_unused
from indexer.metadata.writing.nodes import DESIGNER, EDT, Node
from indexer.metadata.writing.splicing import Span, XmlDocument

# Tags are in lower case, in which the two formats mostly agree.
_OF_THE_FORM = frozenset({"attributes", "formcommands", "commands", "parameters", "conditionalappearance"})
_OF_THE_MAIN_ATTRIBUTE = frozenset({"autotime", "usepostingmode", "repostonwrite", "useforfoldersanditems"})
_HANDLERS = frozenset({"handlers", "events"})
_EXCLUDED_COMMANDS = frozenset({"excludedcommands", "commandset"})  # a form and a table get theirs from their data
_LINKS = frozenset({"choiceparameterlinks", "link", "typelink"})
_NOTHING = "0"  # stands for a command or a path that the extension does not have


def edt_form_files(data: bytes, path: str) -> dict[str, bytes]:
    """By their paths. `data` is the base's form."""
    document = XmlDocument(data, EDT, path)
    prefixes = document.used_prefixes()
    _strip(document, document.root)
    drop_unused(document, prefixes)
    folder, _, name = path.rpartition("/")
    return dict.fromkeys((path, f"{folder}/BaseForm/{name}"), document.to_bytes())


def designer_form_files(data: bytes, path: str, version: str) -> dict[str, bytes]:
    document = XmlDocument(data, DESIGNER, path)
    root = document.root
    _strip(document, root)
    document.set_attribute(root, "version", version)
    document.append(root, [Node("Attributes")])
    document.append(root, [Node("BaseForm", None, root.as_node().children, {"version": version})])
    return {path: document.to_bytes()}


def _strip(document: XmlDocument, span: Span) -> None:
    is_root, is_link = span is document.root, span.name.lower() in _LINKS
    is_table = span.name == "Table" or span.attributes.get("xsi:type") == "form:Table"
    dropped = _HANDLERS | _EXCLUDED_COMMANDS if is_root or is_table else _HANDLERS
    dropped |= _OF_THE_FORM | _OF_THE_MAIN_ATTRIBUTE if is_root else frozenset()
    for child in list(span.children):
        tag = child.name.lower()
        if is_link and tag == "datapath":
            document.set_text(child.find("segments") or child, _NOTHING)
        elif tag in dropped or tag.endswith("datapath"):
            document.remove(child)
        elif tag == "commandname":
            document.set_text(child, _NOTHING)
        elif is_root and tag == "commandinterface" and document.dialect is EDT:
            for panel in child.children:
                document.set_text(panel, None)
        elif is_root and tag == "commandinterface":
            document.remove(child)
        else:
            _strip(document, child)
