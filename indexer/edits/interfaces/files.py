"""A command interface's file, opened for splicing. EDT lists commands under their group, and Designer each with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from indexer.metadata.bodies.command_interface import Visibility
from indexer.metadata.writing.nodes import EDT, Node, node
from indexer.metadata.writing.patching import insert_in_order
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.names import name_key, upper_first


class InterfaceFile(ABC):
    """Sections are named as EDT spells them. One that is left empty is taken away."""

    SECTIONS: ClassVar[dict[str, str]]

    def __init__(self, xml: XmlDocument, groups: list[str]) -> None:
        self.xml = xml
        self._ranks = {name_key(group): at for at, group in enumerate(groups)}

    def set_visibility(self, name: str, visibility: Visibility | None) -> None:
        section = "subsystemsVisibility" if _is_subsystem(name) else "commandsVisibility"
        present = self._named(self._entries(section), name)
        new = visibility and self._visibility(name, visibility)
        if new is None:
            self._remove(present)
        elif not present:
            self.xml.append(self._section(section), [new])
        elif present[0].as_node() != new:
            self.xml.replace(present[0], [new])

    def place(self, name: str, group: str | None) -> None:
        """None takes it back to its own group."""
        present = self._named(self._members("commandsPlacement"), name)
        kept = self._in_group(present, group) if group else []
        if group and not kept:
            self._add_member("commandsPlacement", name, group)
        self._remove([each for each in present if each not in kept])

    def leave_order(self, name: str, kept_in: str | None = None) -> None:
        """In any group but one."""
        members = self._named(self._members("commandsOrder") + self._entries("subsystemsOrder"), name)
        kept = self._in_group(members, kept_in) if kept_in else []
        self._remove([each for each in members if each not in kept])

    def order(self, group: str, names: list[str]) -> None:
        """What else the group lists keeps its place."""
        if _is_subsystem(names[0]):
            self._arrange(self._entries("subsystemsOrder"), names, self._add_subsystem)
        else:
            members = self._in_group(self._members("commandsOrder"), group)
            self._arrange(members, names, lambda name: self._add_member("commandsOrder", name, group))

    def _arrange(self, members: list[Span], names: list[str], add: Callable[[str], Span]) -> None:
        present = {name_key(self._name_of(each)): each for each in reversed(members)}
        self.xml.reorder([present.get(name_key(name)) or add(name) for name in names])

    def _entries(self, section: str) -> list[Span]:
        return [entry for each in self.xml.root.find_all(self.SECTIONS[section]) for entry in each.children]

    def _section(self, section: str) -> Span:
        tag = self.SECTIONS[section]
        return self.xml.root.find(tag) or insert_in_order(self.xml, self.xml.root, node(tag), [*self.SECTIONS.values()])

    def _insert_by_group(self, section: str, group: str, new: Node, group_of: Callable[[Span], str]) -> Span:
        """After the last entry of its group, or else before the first one of a later group."""
        holder, rank = self._section(section), self._ranks.get(name_key(group), 0)
        keys = [name_key(group_of(entry)) for entry in holder.children]
        own = [at for at, key in enumerate(keys, 1) if key == name_key(group)]
        later = (at for at, key in enumerate(keys) if self._ranks.get(key, 0) > rank)
        return self.xml.insert(holder, own[-1] if own else next(later, len(keys)), [new])[0]

    def _named(self, entries: list[Span], name: str) -> list[Span]:
        return [each for each in entries if name_key(self._name_of(each)) == name_key(name)]

    def _in_group(self, members: list[Span], group: str) -> list[Span]:
        return [each for each in members if name_key(self._group_of(each)) == name_key(group)]

    def _remove(self, entries: list[Span]) -> None:
        for entry in entries:
            if (parent := entry.parent) is not None:
                self.xml.remove(entry, collapse=self.xml.dialect is EDT)
                if parent is not self.xml.root and all(each.tag == "group" for each in parent.children):
                    self._remove([parent])

    @abstractmethod
    def _name_of(self, entry: Span) -> str: ...

    @abstractmethod
    def _group_of(self, member: Span) -> str: ...

    @abstractmethod
    def _members(self, section: str) -> list[Span]:
        """The commands that a section of placement or of order lists."""

    @abstractmethod
    def _add_member(self, section: str, name: str, group: str) -> Span: ...

    @abstractmethod
    def _add_subsystem(self, name: str) -> Span: ...

    @abstractmethod
    def _visibility(self, name: str, visibility: Visibility) -> Node: ...


_SECTIONS = ("commandsVisibility", "commandsPlacement", "commandsOrder", "subsystemsVisibility", "subsystemsOrder")


class EdtFile(InterfaceFile):
    SECTIONS: ClassVar = {name: name for name in _SECTIONS}

    def _name_of(self, entry: Span) -> str:
        return (entry.text_of("command") or entry.text_of("subsystem") or entry.text).strip()

    def _group_of(self, member: Span) -> str:
        return member.parent.text_of("group").strip() if member.parent else ""

    def _members(self, section: str) -> list[Span]:
        return [member for fragment in self._entries(section) for member in fragment.find_all("commands")]

    def _add_member(self, section: str, name: str, group: str) -> Span:
        fragments = (each for each in self._entries(section) if name_key(each.text_of("group")) == name_key(group))
        new = node(f"{section.removeprefix('commands').lower()}Fragments", [node("group", group)])
        fragment = next(fragments, None) or self._insert_by_group(section, group, new, lambda e: e.text_of("group"))
        return self.xml.append(fragment, [node("commands", name)])[0]

    def _add_subsystem(self, name: str) -> Span:
        return self.xml.append(self._section("subsystemsOrder"), [node("subsystems", name)])[0]

    def _visibility(self, name: str, visibility: Visibility) -> Node:
        roles = [
            node("for", [node("value", "true") if value else None, node("role", role)])
            for role, value in visibility.roles.items()
        ]
        visible = node("visible", [node("common", "true") if visibility.common else None, *roles])
        return node("visibilityFragments", [node("subsystem" if _is_subsystem(name) else "command", name), visible])


class DesignerFile(InterfaceFile):
    SECTIONS: ClassVar = {name: upper_first(name) for name in (*_SECTIONS, "groupsOrder")}

    def __init__(self, xml: XmlDocument, groups: list[str], *, is_manual: bool) -> None:
        """It is manual where a command is there only because someone has put it there."""
        super().__init__(xml, groups)
        self._placement = "Manual" if is_manual else "Auto"

    def leave_order(self, name: str, kept_in: str | None = None) -> None:
        before = self._ordered_groups()
        super().leave_order(name, kept_in)
        emptied = before - self._ordered_groups()
        self._remove([each for each in self._entries("groupsOrder") if name_key(each.text.strip()) in emptied])

    def _ordered_groups(self) -> set[str]:
        return {name_key(self._group_of(each)) for each in self._members("commandsOrder")}

    def _name_of(self, entry: Span) -> str:
        return entry.attributes.get("name") or entry.text.strip()

    def _group_of(self, member: Span) -> str:
        return member.text_of("CommandGroup").strip()

    def _members(self, section: str) -> list[Span]:
        return self._entries(section)

    def _add_member(self, section: str, name: str, group: str) -> Span:
        is_order = section == "commandsOrder"
        if is_order and not self._named(self._entries("groupsOrder"), group):
            self._insert_by_group("groupsOrder", group, node("Group", group), self._name_of)
        parts = [node("CommandGroup", group), None if is_order else node("Placement", self._placement)]
        return self._insert_by_group(section, group, node("Command", parts, {"name": name}), self._group_of)

    def _add_subsystem(self, name: str) -> Span:
        return self.xml.append(self._section("subsystemsOrder"), [node("Subsystem", name)])[0]

    def _visibility(self, name: str, visibility: Visibility) -> Node:
        roles = [node("xr:Value", str(value).lower(), {"name": role}) for role, value in visibility.roles.items()]
        visible = node("Visibility", [node("xr:Common", str(visibility.common).lower()), *roles])
        return node("Subsystem" if _is_subsystem(name) else "Command", [visible], {"name": name})


def _is_subsystem(name: str) -> bool:
    return name.startswith("Subsystem.")
