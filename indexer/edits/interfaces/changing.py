"""One request's changes to a command interface."""

from collections.abc import Sequence

from indexer.edits.draft import Draft
from indexer.edits.interfaces.files import DesignerFile, EdtFile, InterfaceFile
from indexer.edits.interfaces.names import as_group, as_roles, find_command, in_english
from indexer.edits.metadata.addresses import Address
from indexer.edits.metadata.modifying import open_object
from indexer.edits.metadata.values.plain import as_flag, as_text, invalid
from indexer.edits.metadata.values.scope import Scope, existing
from indexer.edits.metadata.values.settings import Entry, as_entry, is_removal
from indexer.edits.objects import mark_extended, object_folder, target_of
from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.bodies.command_interface import Visibility
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.objects import Value
from indexer.metadata.writing.namespaces import designer_namespaces
from indexer.metadata.writing.nodes import DESIGNER, EDT, node, render_file
from indexer.metadata.writing.splicing import XmlDocument
from indexer.metadata.writing.target import Target
from indexer.names import lower_first, name_key
from indexer.navigation.command_interface import MAIN_SECTION, SUBSYSTEMS, Interface, Shown, load_interface
from indexer.navigation.section_commands import Command, owner_of


def change_interface(draft: Draft, family: Family, address: Address, entries: Sequence[Value]) -> tuple[str, list[str]]:
    """The interface's full name, and those of the commands that were set."""
    scope, view, part = open_object(family, address), family.own, next(iter(address.words), "CommandInterface")
    interface, target = load_interface(family, scope.fqn, part), target_of(draft, view)
    folder = object_folder(draft, view, scope.fqn)
    path = (f"{folder}/{part}.cmi" if target.is_edt else f"{folder}/Ext/{part}.xml").lstrip("/")
    stored = draft.read(view, path) or b""
    data = stored if stored.removeprefix(b"\xef\xbb\xbf").strip() else _empty_file(target)
    xml, groups = XmlDocument(data, EDT if target.is_edt else DESIGNER, path), list(interface.groups)
    file = EdtFile(xml, groups) if target.is_edt else DesignerFile(xml, groups, is_manual=part == MAIN_SECTION)
    editor = _Editor(interface, scope, file)
    applied = []
    for at, entry in enumerate(entries):
        try:
            applied.append(editor.apply(entry))
        except RequestError as error:
            raise RequestError(f"commands[{at}]: {error}") from None
    if xml.to_bytes() != data:
        # Designer has no file for an interface that states nothing.
        draft.write(view, path, xml.to_bytes() if xml.root.children or target.is_edt else None)
        if scope.subject.adopted:
            mark_extended(draft, view, scope.fqn, lower_first(part))
    if scope.subject.kind == "Subsystem" and not interface.is_included:
        draft.notes.append(f"Users do not see {scope.fqn}, as its includeInCommandInterface is off.")
    draft.summaries.append(f"Change {interface.fqn}: {', '.join(dict.fromkeys(applied))}")
    return interface.fqn, list(dict.fromkeys(applied))


def _empty_file(target: Target) -> bytes:
    if target.is_edt:
        root = node("cmi:CommandInterface", None, {"xmlns:cmi": "http://g5.1c.ru/v8/dt/cmi"})
        return render_file(root, EDT, target.line_end)
    namespaces = {"xmlns": "http://v8.1c.ru/8.3/xcf/extrnprops", **designer_namespaces("xr xs xsi")}
    root = node("CommandInterface", None, namespaces | {"version": f"2.{target.version}"})
    return render_file(root, DESIGNER, target.line_end)


class _Editor:
    """It keeps the interface's groups in step with the file, so that each entry sees the earlier ones."""

    def __init__(self, interface: Interface, scope: Scope, file: InterfaceFile) -> None:
        self._interface, self._scope, self._file = interface, scope, file
        self._groups = interface.groups
        self._ordered = {name_key(group) for group, names in interface.stated.order.items() if names}

    def apply(self, given: Value) -> str:
        entry = as_entry("command", given, "command", "visible roles group after before")
        name = in_english(as_text("command", entry["command"]))
        if is_removal(entry):
            idle = next((each for each in self._interface.idle if name_key(each) == name_key(name)), None)
            return self._forget(idle) if idle else self._reset(self._find(name))
        command = self._find(name)
        if self._place_of(command) is None:
            self._add_to_main_section(command)
        elif not entry.keys() - {"command", "op"} and self._interface.part != MAIN_SECTION:
            raise invalid("command", given, "It sets nothing. Pass visible, roles, group, after or before.")
        if entry.keys() & {"visible", "roles"}:
            self._show(command, entry)
        if entry.keys() & {"group", "after", "before"}:
            self._move(command, entry)
        return command.name

    def _find(self, name: str) -> Command:
        present = [each.command for members in self._groups.values() for each in members]
        command = find_command(self._interface, name, present)
        if not self._can_name(command.name):
            self._scope.declared_name(parse_fqn(_declaration(command.name)))  # it says what to adopt
        return command

    def _can_name(self, name: str) -> bool:
        """An extension names only what it has."""
        if len(self._interface.views) == 1:
            return True
        return "." in name and existing(self._scope.family.own, _declaration(name)) is not None

    def _place_of(self, command: Command) -> tuple[str, int] | None:
        places = ((group, at, each) for group, members in self._groups.items() for at, each in enumerate(members))
        return next(((group, at) for group, at, each in places if each.command.name == command.name), None)

    def _take(self, command: Command) -> tuple[str, int, Shown]:
        group, at = self._place_of(command) or (command.group, 0)
        return group, at, self._groups[group].pop(at)

    def _add_to_main_section(self, command: Command) -> None:
        self._groups[command.group].append(Shown(command, Visibility(True, {})))
        self._file.set_visibility(command.name, Visibility(True, {}))
        self._file.place(command.name, command.group)

    def _forget(self, name: str) -> str:
        self._file.set_visibility(name, None)
        self._file.place(name, None)
        self._file.leave_order(name)
        return name

    def _reset(self, command: Command) -> str:
        if self._place_of(command) is None:
            raise RequestError(f"{command.name} is not in {self._interface.fqn}. get_metadata_details lists what is.")
        self._take(command)
        if self._interface.part != MAIN_SECTION:
            self._groups[command.group].append(Shown(command, Visibility(command.is_visible, {})))
        return self._forget(command.name)

    def _show(self, command: Command, entry: Entry) -> None:
        if command.group == SUBSYSTEMS and not self._interface.is_of_sections:
            raise RequestError(
                f"{command.name} has only a place here. To hide it, turn its includeInCommandInterface off."
            )
        group, at, (_, before) = self._take(command)
        common = entry.get("visible", before.common)
        roles: dict[str, bool | None] = {role: flag for role, flag in before.roles.items() if self._can_name(role)}
        if "roles" in entry:
            roles = {} if entry["roles"] is None else roles | as_roles(self._scope, entry["roles"], list(roles))
        visibility = Visibility(
            command.is_visible if common is None else as_flag("visible", common),
            {role: flag for role, flag in roles.items() if flag is not None},
        )
        self._groups[group].insert(at, Shown(command, visibility))
        is_usual = entry.get("visible") is None and visibility == (command.is_visible, {})
        self._file.set_visibility(
            command.name, None if is_usual and self._interface.part != MAIN_SECTION else visibility
        )

    def _move(self, command: Command, entry: Entry) -> None:
        sides = [side for side in ("after", "before") if entry.get(side) is not None]
        if len(sides) > 1:
            raise invalid("command", entry, "Pass after or before, not both.")
        anchor = self._find(in_english(as_text(sides[0], entry[sides[0]]))) if sides else None
        group, at, shown = self._take(command)
        target, index = self._destination(command, entry, anchor) or (group, at)
        if anchor is None and target == group:
            self._groups[group].insert(at, shown)
            return
        self._groups[target].insert(index + (sides == ["after"]), shown)
        if target != group:
            if target.startswith("CommandGroup.") and not self._can_name(target):
                self._scope.declared_name(parse_fqn(target))
            is_usual = target == command.group and self._interface.part != MAIN_SECTION
            self._file.place(command.name, None if is_usual else target)
            self._file.leave_order(command.name, kept_in=target)
        if anchor or name_key(target) in self._ordered:
            self._ordered.add(name_key(target))
            names = [each.command.name for each in self._groups[target]]
            self._file.order(target, [name for name in names if self._can_name(name)])

    def _destination(self, command: Command, entry: Entry, anchor: Command | None) -> tuple[str, int] | None:
        """The group, and the anchor's place in it or else its end."""
        group = None
        if "group" in entry:
            if command.group == SUBSYSTEMS:
                raise RequestError(f"{command.name} is a subsystem, which has no group. Use after or before.")
            group = command.group if entry["group"] is None else as_group(self._interface, entry["group"])
        if anchor is None:
            return (group, len(self._groups[group])) if group else None
        place = self._place_of(anchor)
        if place is None or (place[0] == SUBSYSTEMS) != (command.group == SUBSYSTEMS):
            raise RequestError(
                f"{command.name} cannot stand beside {anchor.name}. Name another one of {self._interface.fqn}."
            )
        if group and group != place[0]:
            raise RequestError(f"{anchor.name} is in {place[0]}, and not in {group}. Leave group out, or name another.")
        return place


def _declaration(name: str) -> str:
    return owner_of(name) if ".StandardCommand." in name else name
