"""What tells an XML element from its siblings, so that it can be found on another side."""

from collections import Counter
from collections.abc import Sequence

from indexer.compare.parts import Part
from indexer.metadata.kinds import KINDS, MEMBER_KINDS, SHARING_NAMES
from indexer.metadata.writing.nodes import EDT
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.names import name_key

# The children that name an element, tried in this order.
_NAMING_CHILDREN = ("name", "Name", "key", "lang", "event", "mdObject", "Metadata", "role", "tablePath")
# These name only an entry of a list. Elsewhere they are properties: a form's `group` is its direction.
_TELLING_CHILDREN = ("command", "group", "subsystem", "dataPath", "parameter", "object", "Object")
# An item has one of each, whatever it is called.
_SINGLES = frozenset(
    {"extendedtooltip", "contextmenu", "autocommandbar"}
    | {"searchstringaddition", "viewstatusaddition", "searchcontroladdition"}
)
_NAMING_ATTRIBUTES = ("name", "table", "namespace")
# Lists even while they have one entry or none. Any other element is a list once some side repeats it.
_LISTS = frozenset(
    {kind.edt_tag for kind in KINDS} - {"languages"}
    | {"content", "registerRecords", "basedOn", "owners", "registeredDocuments", "defaultRoles", "functionalOptions"}
    | {"inputByString", "dataLockFields", "Item", "Subsystem"}
)
_HOLDERS_OF_TEXT = frozenset({"item"})  # there `content` is a translation
_TYPE = "xsi:type"
_FIELD_TAGS = frozenset(tag for kind in MEMBER_KINDS if kind.name in SHARING_NAMES for tag in (kind.name, kind.edt_tag))


def parse(text: str) -> XmlDocument:
    """Raises RequestError. The dialect is of no account, since elements are only ever copied as they are written."""
    return XmlDocument(text.encode("utf-8"), EDT)


def name_of(element: Span, *, in_list: bool = False) -> str:
    """Empty for an element that is known by its tag alone."""
    attributes = element.attributes if "=" in element.opening else {}
    if found := next((attributes[name] for name in _NAMING_ATTRIBUTES if name in attributes), None):
        return found
    if not element.children or element.name == "Properties":
        return ""
    if "uuid" in attributes and (name := element.text_of("Properties", "Name")):
        return name
    texts = {child.name: child for child in reversed(element.children) if not child.children}
    naming = _NAMING_CHILDREN + _TELLING_CHILDREN if in_list else _NAMING_CHILDREN
    return next((text for name in naming if name in texts and (text := texts[name].text)), "")


def is_listed(element: Span) -> bool:
    """Whether it is an entry of a list that is known by its text."""
    holder = element.parent.name if element.parent else ""
    is_list = holder == "ChildObjects" or (element.name in _LISTS and holder not in _HOLDERS_OF_TEXT)
    return is_list and not element.children


def name_space(kind: str) -> str:
    """Equal for the members that share their names. It takes a kind, or its tag in either format."""
    return SHARING_NAMES[0] if kind in _FIELD_TAGS else kind


def sort_of(element: Span) -> tuple[str, str]:
    return element.tag, element.attributes.get(_TYPE, "")


def likeness_of(element: Span) -> tuple[str, ...] | None:
    """What shows that a form's item with another name is the same one."""
    number = element.attributes.get("id") or element.text_of("id")
    bound = element.text_of("DataPath") or element.text_of("dataPath", "segments") if number else ""
    return (number, *sort_of(element), bound) if number else None


def entries_of(sides: Sequence[Span]) -> list[list[tuple[Part, list[Span]]]]:
    """Each side's children with their identities. Neighbours that nothing tells apart are one entry together."""
    counts = [Counter(child.tag for child in side.children) for side in sides]
    repeated = {tag for count in counts for tag, times in count.items() if times > 1}
    named = [[(child, _identity(child, child.tag in repeated)) for child in side.children] for side in sides]
    vague = {child.tag for side in named for child, name in side if not name and child.tag in repeated}
    found: list[list[tuple[Part, list[Span]]]] = []
    for side in named:
        entries: list[tuple[Part, list[Span]]] = []
        seen: Counter[tuple[str, str]] = Counter()
        for child, name in side:
            if child.tag not in vague:
                seen[child.tag, name_key(name)] += 1  # a careless merge leaves an entry twice
                times = seen[child.tag, name_key(name)]
                entries.append((_part(child, name if times == 1 else f"{name} #{times}"), [child]))
            elif entries and entries[-1][0].kind == child.tag:
                entries[-1][1].append(child)
            else:
                entries.append((Part(child.tag, ""), [child]))
        found.append(entries)
    return found


def _identity(element: Span, is_repeated: bool) -> str:
    if not is_repeated and element.name.lower() in _SINGLES:
        return ""
    name = name_of(element, in_list=is_repeated)
    return name or (element.text if is_listed(element) or is_repeated else "")


def _part(element: Span, name: str) -> Part:
    uuid = element.attributes.get("uuid") if "=" in element.opening else None
    return Part(element.tag, name, uuid=uuid, likeness=likeness_of(element) if name else None)
