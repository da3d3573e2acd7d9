"""Adding, changing and removing objects in a project's descriptors, in either format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from indexer.errors import RequestError
from indexer.metadata.objects import MetadataObject
from indexer.metadata.structure import EXTERNAL_KINDS, designer_tag, edt_order, has_own_file, member_kinds
from indexer.metadata.writing.designer import (
    STATES_SINCE,
    designer_entry,
    designer_file,
    designer_own,
    designer_tags,
    extended_state,
)
from indexer.metadata.writing.edt import edt_entry, edt_file, edt_own, extension_order
from indexer.metadata.writing.locating import Chain, Files, Found, Locator, kinds_of
from indexer.metadata.writing.namespaces import DESIGNER_NAMESPACES, EDT_NAMESPACES
from indexer.metadata.writing.nodes import DESIGNER, EDT, Node, node, render_file
from indexer.metadata.writing.patching import insert_in_order, patch
from indexer.metadata.writing.preparing import prepared_addition, prepared_change
from indexer.metadata.writing.reading import SIDE_FILES, read_found
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.metadata.writing.target import Subject, Target
from indexer.metadata.writing.types import number_prefixes
from indexer.names import name_key


class Descriptors:
    def __init__(self, files: Files, target: Target) -> None:
        self.locator = Locator(files, target.layout)
        self._files = files
        self._target = target

    def read(self, chain: Chain) -> MetadataObject:
        """With all its members, but the objects of a configuration as bare names."""
        found = self.locator.find(chain)
        obj = read_found(found, self._files, self.locator)
        for at, child in enumerate(obj.children if chain else ()):
            member = (*found.chain, (child.kind, child.name))
            if child.uuid is None and self.locator.descriptor(member):
                obj.children[at] = self.read(member)
        return obj

    def add(self, owners: Chain, obj: MetadataObject, position: int | None = None) -> None:
        """`position` counts among the owner's members of this kind, and is last by default."""
        if obj.kind == "Configuration" or obj.kind in EXTERNAL_KINDS:
            self.write_files(prepared_addition(Subject(self._target, obj, owners)))
            return
        owner = self.locator.find(owners)
        subject = prepared_addition(Subject(self._target_of(owner), obj, owner.chain))
        if self.locator.entries_named(owner, obj.kind, obj.name):
            raise RequestError(f"{subject.fqn} already exists. Choose another name, or change it with modify_metadata.")
        self.write_files(subject)
        with self._changing(owner.path, owner.document):
            self._insert(owner, subject, position)

    def write_files(self, subject: Subject) -> None:
        """The descriptors of a new object and of its members, and nothing in its owner."""
        if has_own_file(subject.path, self._target.is_edt):
            if taken := self.locator.descriptor(subject.chain):
                raise RequestError(f"{subject.fqn} already exists in {taken}. Choose another name, or remove the file.")
            # External reports and data processors share a folder.
            if self._files.read(path := self.locator.new_descriptor(subject.chain)) is not None:
                raise RequestError(f"{path} already exists. Remove it, or choose another name.")
            root = edt_file(subject, self._has_file) if self._target.is_edt else designer_file(subject)
            self._write_new(path, root)
            self._write_side_file(None, subject)
        for child in subject.obj.children:
            if child.uuid is not None:
                self.write_files(subject.member(child))

    def update(self, chain: Chain, obj: MetadataObject) -> None:
        found = self.locator.find(chain)
        old = Subject(self._target_of(found), read_found(found, self._files, self.locator), found.chain[:-1])
        new = prepared_change(old, obj)
        if new.obj == old.obj:
            return
        with self._changing(found.path, found.document) as document:
            if self._target.is_edt:
                checks_type = found.element.find("extension", "type") is not None
                before, after = (edt_own("", each, self._has_file, checks_type) for each in (old, new))
                patch(document, found.element, before, after, edt_order(old.path))
                # What an older EDT wrote unasked on an adopted object would now pass for the value that it states.
                for name in (
                    new.obj.properties.keys() - old.obj.properties.keys() - {part.tag for part in after.children}
                ):
                    for filler in found.element.find_all(name):
                        document.remove(filler)
            elif holder := found.element.find("Properties"):
                before, after = (number_prefixes(designer_own(each), _depth(holder)) for each in (old, new))
                patch(document, holder, before, after, designer_tags(old))
        self._write_side_file(old, new)

    def remove(self, chain: Chain) -> None:
        """With all its files. One that is only listed, or only on the disk, is removed too."""
        if not chain:
            raise RequestError("The configuration itself cannot be removed. Use delete_project.")
        paths = self.locator.files_under(chain)
        if len(chain) > 1 or chain[0][0] not in EXTERNAL_KINDS:
            owner = self.locator.find(chain[:-1])
            entries = self.locator.entries_named(owner, *chain[-1], required=not paths)
            with self._changing(owner.path, owner.document) as document:
                for entry in entries:
                    document.remove(entry)
        else:
            self.locator.find(chain)
        for path in paths:
            self._files.write(path, None)

    def mark_extended(self, chain: Chain, part: str) -> None:
        """Say that an extension changes a part of an adopted object that is no property: objectModule, rights."""
        found = self.locator.find(chain)
        with self._changing(found.path, found.document) as document:
            if (block := found.element.find("extension")) and not block.find(part):
                insert_in_order(document, block, node(part, "Extended"), [*extension_order(kinds_of(chain)), part])
            elif (info := found.element.find("InternalInfo")) and found.element.find("Properties", "ObjectBelonging"):
                stated = [state.text_of("Property") for state in info.find_all("PropertyState")]
                if self._target_of(found).version >= STATES_SINCE and designer_tag(part) not in stated:
                    document.append(info, [extended_state(part)])

    def _insert(self, owner: Found, subject: Subject, position: int | None) -> None:
        document, holder, path = owner.document, owner.element, kinds_of(owner.chain)
        if self._target.is_edt:
            entry, order = edt_entry(subject, self._has_file), edt_order(path)
        else:
            holder = holder.find("ChildObjects") or document.append(holder, [node("ChildObjects")])[0]
            entry, order = (
                number_prefixes(designer_entry(subject), _depth(holder) + 1),
                member_kinds(owner.element.name),
            )
        siblings = self.locator.entries(owner, subject.obj.kind)
        if position is not None and position < len(siblings):
            document.insert_before(siblings[max(position, 0)], [entry])
        else:
            insert_in_order(document, holder, entry, order)

    def _write_side_file(self, old: Subject | None, new: Subject) -> None:
        side = None if self._target.is_edt else SIDE_FILES.get(new.obj.kind)
        if side is None:
            return
        before, after = old.obj.properties.get(side.property) if old else None, new.obj.properties.get(side.property)
        if not before and not after:
            return
        path = f"{self.locator.folder(new.chain)}/{side.path}"
        data = self._files.read(path)
        if not after:
            self._files.write(path, None)
        elif old is None or not data:
            self._write_new(path, side.write(new, after))
        else:
            with self._changing(path, XmlDocument(data, DESIGNER, path)) as document:
                patch(document, document.root, side.write(old, before), side.write(new, after))

    def _write_new(self, path: str, root: Node) -> None:
        self._files.write(path, render_file(root, EDT if self._target.is_edt else DESIGNER, self._target.line_end))

    @contextmanager
    def _changing(self, path: str, document: XmlDocument) -> Iterator[XmlDocument]:
        """EDT declares only the namespaces in use, and a file made by hand may lack one in either format."""
        known = EDT_NAMESPACES if self._target.is_edt else DESIGNER_NAMESPACES
        before, text = document.used_prefixes(), document.text
        yield document
        if document.text == text:
            return
        after = document.used_prefixes()
        for prefix in sorted((after - before) & known.keys()):
            document.declare(prefix, known[prefix])
        for prefix in before - after if self._target.is_edt else ():
            document.undeclare(prefix)
        self._files.write(path, document.to_bytes())

    def _target_of(self, found: Found) -> Target:
        minor = found.document.root.attributes.get("version", "").partition(".")[2]
        return replace(self._target, version=int(minor)) if minor.isdecimal() else self._target

    def _has_file(self, subject: Subject, path: str) -> bool:
        if not subject.chain:
            return self._files.read(f"{self.locator.folder(())}/{path}") is not None
        wanted = name_key(f"{self.locator.folder(subject.chain)}/{path}")
        return any(name_key(each) == wanted for each in self._files.paths_of(*subject.chain[0]))


def _depth(element: Span) -> int:
    return _depth(element.parent) + 1 if element.parent else 0
