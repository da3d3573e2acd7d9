"""The places and the visibility that a form gives to the commands of other objects."""

from indexer.conversion.forms.access import ACCESS, EVERYONE
from indexer.conversion.forms.paths import PATH
from indexer.conversion.forms.records import Record, Row, plain, single
from indexer.conversion.forms.work import Parts, Work
from indexer.metadata.writing.nodes import Node, node
from indexer.metadata.xml import Element
from indexer.names import upper_first

_PANEL_ENTRY = Record(
    [
        Row(("Command", "command"), None, ("0", "0"), (True, True)),
        plain("Type", "type", "Auto", is_always=True),
        Row(("Attribute", "commandParameter"), PATH),
        plain("CommandGroup", "group"),
        plain("Index", "index"),
        Row(("Visible", "userVisible"), ACCESS),
    ]
)


def _designer_entry(work: Work, tag: str, element: Element) -> Node:
    """EDT states a place and a visibility where the user set them. Designer has a flag for the second."""
    made = _PANEL_ENTRY.convert(work, tag, element)
    parts = [part for part in made.children if (part.tag, part.text) != ("Index", "0")]
    if parts[-1].tag == "Visible":
        visible = parts.pop()
        is_plain = [part.text for part in visible.children] == ["true"]
        parts += [node("DefaultVisible", "false")] + [visible] * (not is_plain)
    return node(tag, parts)


def _edt_entry(work: Work, tag: str, element: Element) -> Node:
    with Parts(work, element) as parts:
        is_default = parts.text("DefaultVisible", "true") == "true"
        found = _PANEL_ENTRY.take(parts)
    if found.get("group"):
        found.setdefault("index", [node("index", "0")])
    if not is_default:
        found.setdefault("userVisible", [node("userVisible", EVERYONE)])
    elif found.pop("userVisible", None):
        work.lose(element, "EDT has no place for a visibility that DefaultVisible overrides")
    return node(tag, (part for name in _PANEL_ENTRY.ranks[1] for part in found.get(name, ())))


_PANEL = Record([Row(("Item", "cmiFragmentRecord"), single(_designer_entry, _edt_entry))]).codec()
_PANELS = Record(
    Row((upper_first(name), name), _PANEL, always=(False, True)) for name in ("navigationPanel", "commandBar")
)


def _designer_interface(work: Work, tag: str, element: Element) -> Node | None:
    panels = [panel for panel in _PANELS.convert(work, tag, element).children if panel.children]
    return node(tag, panels) if panels else None


_NO_PANELS = node("commandInterface", [node("navigationPanel"), node("commandBar")])
COMMAND_INTERFACE = Row(
    ("CommandInterface", "commandInterface"),
    single(_designer_interface, _PANELS.convert),
    unstated=((), [_NO_PANELS]),
)
