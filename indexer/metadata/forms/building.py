"""New members of a form, as the IDE makes them: with their ids, their companions and their defaults."""

from collections.abc import Iterable
from itertools import count

from indexer.metadata.bodies.form_model import Form
from indexer.metadata.forms.designer import ADDITION_SOURCES
from indexer.metadata.forms.kinds import COMPANION_KINDS, ITEM_KINDS
from indexer.metadata.forms.member import Member
from indexer.metadata.forms.tree import MEMBER_LISTS, FormTree
from indexer.metadata.forms.writing import edt_path
from indexer.metadata.writing.nodes import Node, node
from indexer.metadata.writing.splicing import Span
from indexer.metadata.writing.values import typed
from indexer.names import lower_first, name_key

# A companion is named after its owner: in English, and in Russian.
ENDINGS = {
    name: (name.removeprefix("Auto").removesuffix("Addition"), each.russian) for name, each in ITEM_KINDS.items()
}
# An extension numbers its own attributes and commands from here, clear of any that the base may add.
_FIRST_OF_EXTENSIONS = 1_000_001
_SHOWING = ("visible", "enabled", "userVisible")


class Builder:
    def __init__(self, tree: FormTree, is_russian: bool, base: Form | None = None, is_adopted: bool = False) -> None:
        """`base` is the configuration's form, which may have gained items since it was adopted."""
        self._tree, self._is_russian, self._is_adopted = tree, is_russian, is_adopted
        known = [(tree.name_of(item), tree.id_of(item)) for item in tree.items()]
        known += [(item.name, item.id) for item in base.walk()] if base else []
        self._names = {name_key(name) for name, _ in known}
        self._ids = count(max([0, *(number for _, number in known)]) + 1)
        # A newer EDT does not say that a companion is visible.
        bar = tree.xml.root.find("autoCommandBar")
        self._shows_companions = bar is None or bar.find("visible") is not None

    def free_name(self, wanted: str) -> str:
        """For an item: with a number after it, if need be."""
        names = (f"{wanted}{number or ''}" for number in count())
        return next(name for name in names if name_key(name) not in self._names)

    def item(self, parent: Member, kind: str, name: str, before: Span | None = None) -> Member:
        """Last in the parent, unless it goes before another."""
        if self._tree.is_edt:
            opening = node("items", None, typed(f"form:{ITEM_KINDS[kind].edt_class}"))
        else:
            opening = node(ITEM_KINDS[kind].designer_tag)
        return self._item(parent, place_item(parent, opening, before), kind, name)

    def member(self, owner: Member, word: str, name: str, table: str = "", number: int | None = None) -> Member:
        """An attribute, a command, a parameter or a column, which `table` adds to a nested table of the attribute."""
        tree, (part, _, tag) = self._tree, MEMBER_LISTS[word]
        holder = self._added_columns(owner, table) if table else owner.span
        siblings = tree.members(word, holder)
        if tree.is_edt and not table:
            [span] = owner.add(part, [node(part)])
        else:
            holder = holder if table else owner.wrapper(part)
            index = holder.children.index(siblings[-1]) + 1 if siblings else int(tree.is_edt)
            [span] = owner.insert(holder, index, [node(part if tree.is_edt else tag)])
        tables = (owner.span, *tree.added_columns(owner.span).values())
        others = [each for holder in tables for each in tree.members(word, holder)]
        new = Member(tree, owner.target, span, word)
        self._identify(new, name, None if word == "Parameter" else number or self._next_id(others, word))
        new.fill(False)
        return new

    def _next_id(self, others: Iterable[Span], word: str) -> int:
        least = _FIRST_OF_EXTENSIONS if self._is_adopted and word != "Column" else 1
        return max([least, *(self._tree.id_of(other) + 1 for other in others)])

    def _added_columns(self, attribute: Member, table: str) -> Span:
        held = {name_key(path): span for path, span in self._tree.added_columns(attribute.span).items()}
        if name_key(table) in held:
            return held[name_key(table)]
        if self._tree.is_edt:
            return attribute.add("additionalColumns", [node("additionalColumns", [edt_path("tablePath", table)])])[0]
        listed = attribute.wrapper("columns")
        return attribute.insert(listed, len(listed.children), [node("AdditionalColumns", None, {"table": table})])[0]

    def _item(self, owner: Member, span: Span, kind: str, name: str) -> Member:
        known = ITEM_KINDS[kind]
        new = Member(self._tree, owner.target, span, kind, known.ext_info)
        self._names.add(name_key(name))
        self._identify(new, name, next(self._ids))
        if self._tree.is_edt and known.edt_type:
            new.add("type", [node("type", known.edt_type)])
        new.fill(False)
        new.fill(True)
        if self._tree.is_companion(span) and not self._shows_companions:
            for stated in filter(None, map(span.find, _SHOWING)):
                self._tree.xml.remove(stated)
        for companion in known.companions:
            part = lower_first(companion)
            [held] = new.add(part, [node(part if self._tree.is_edt else companion)])
            made = self._item(new, held, companion, self.free_name(name + ENDINGS[companion][self._is_russian]))
            if companion not in COMPANION_KINDS:
                set_source(made, new)
        return new

    def _identify(self, new: Member, name: str, number: int | None) -> None:
        for part, text in {"name": name, "id": "" if number is None else str(number)}.items():
            if text and self._tree.is_edt:
                new.add(part, [node(part, text)])
            elif text:
                self._tree.xml.set_attribute(new.span, part, text)


def place_item(parent: Member, opening: Node, before: Span | None) -> Span:
    if before is not None and before.parent is not None:
        return parent.insert(before.parent, before.parent.children.index(before), [opening])[0]
    if parent.tree.is_edt:
        return parent.add("items", [opening])[0]
    listed = parent.wrapper("items")
    return parent.insert(listed, len(listed.children), [opening])[0]


def set_source(addition: Member, table: Member) -> None:
    """EDT names the table's own addition of the same kind, and Designer the table."""
    tree = addition.tree
    if old := addition.span.find("source") or addition.span.find("AdditionSource"):
        tree.xml.remove(old)
    if tree.is_edt:
        own = next((each for each in tree.companions(table.span) if tree.kind_of(each) == addition.kind), table.span)
        addition.add("source", [node("source", tree.name_of(own))])
    else:
        parts = [node("Item", table.name), node("Type", ADDITION_SOURCES[addition.kind])]
        addition.add("source", [node("AdditionSource", parts)])
