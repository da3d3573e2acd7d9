"""The members of a form as elements of its file, in either format."""

from collections.abc import Iterator

from indexer.metadata.bodies.form import item_kind
from indexer.metadata.bodies.source import integer
from indexer.metadata.writing.nodes import DESIGNER, EDT
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.names import name_key, upper_first

# By a member's word: EDT's repeated tag, and Designer's wrapper and tag.
MEMBER_LISTS = {
    "Attribute": ("attributes", "Attributes", "Attribute"),
    "Command": ("formCommands", "Commands", "Command"),
    "Parameter": ("parameters", "Parameters", "Parameter"),
    "Column": ("columns", "Columns", "Column"),
}
COMPANIONS = frozenset(
    {
        "autocommandbar",
        "contextmenu",
        "extendedtooltip",
        "searchstringaddition",
        "viewstatusaddition",
        "searchcontroladdition",
        "selecteditemsactionspanel",
    }
)


class FormTree:
    def __init__(self, xml: XmlDocument) -> None:
        self.xml = xml

    @staticmethod
    def of_text(text: str, path: str) -> "FormTree":
        """For reading."""
        return FormTree(XmlDocument(text.encode("utf-8"), EDT if path.lower().endswith(".form") else DESIGNER, path))

    @property
    def is_edt(self) -> bool:
        return self.xml.dialect is EDT

    def kind_of(self, item: Span) -> str:
        if not self.is_edt or item.name != "items":
            return item_kind(upper_first(item.name))
        return item_kind(item.attributes.get("xsi:type", "").rpartition(":")[2], item.text_of("type").strip())

    def id_of(self, member: Span) -> int:
        return integer(member.text_of("id") if self.is_edt else member.attributes.get("id"))

    def owner_of(self, item: Span) -> Span:
        """The item that it stands in or is a companion of, or the form."""
        holder = item.parent or self.xml.root
        return holder.parent or holder if holder.name == "ChildItems" else holder

    def is_companion(self, item: Span) -> bool:
        return item in self.companions(self.owner_of(item))

    def added_columns(self, attribute: Span) -> dict[str, Span]:
        """What holds the columns that the form adds to a nested table, by that table's path."""
        if self.is_edt:
            return {each.text_of("tablePath", "segments"): each for each in attribute.find_all("additionalColumns")}
        held = (each for listed in attribute.find_all("Columns") for each in listed.find_all("AdditionalColumns"))
        return {each.attributes.get("table", ""): each for each in held}

    def name_of(self, member: Span) -> str:
        """Designer may leave the form's own command bar unnamed, and EDT then names it."""
        name = member.text_of("name").strip() if self.is_edt else member.attributes.get("name", "")
        return name or ("FormCommandBar" if self.id_of(member) == -1 else "")

    def members(self, word: str, holder: Span | None = None) -> list[Span]:
        """The form's attributes, commands or parameters, or an attribute's own columns."""
        edt, wrapper, tag = MEMBER_LISTS[word]
        holder = holder or self.xml.root
        if self.is_edt:
            return holder.find_all(edt)
        return [member for listed in (holder, *holder.find_all(wrapper)) for member in listed.find_all(tag)]

    def children(self, holder: Span) -> list[Span]:
        """The items that stand in an item or in the form, without its companions."""
        if self.is_edt:
            return holder.find_all("items")
        return [item for listed in holder.find_all("ChildItems") for item in listed.children]

    def companions(self, holder: Span) -> list[Span]:
        return [part for part in holder.children if part.name.lower() in COMPANIONS]

    def items(self, holder: Span | None = None) -> Iterator[Span]:
        """At any depth, companions included, each before what it holds. The base form's snapshot is left out."""
        holder = holder or self.xml.root
        for item in self.companions(holder) + self.children(holder):
            yield item
            yield from self.items(item)

    def find(self, word: str, name: str, holder: Span | None = None) -> Span | None:
        """A member by its word, such as Attribute. Any other word finds an item: they all share their names."""
        known = self.members(word, holder) if word in MEMBER_LISTS else self.items(holder)
        return next((member for member in known if name_key(self.name_of(member)) == name_key(name)), None)
