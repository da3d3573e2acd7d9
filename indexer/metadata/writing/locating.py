"""Where an object is described: its file, its element in that file, and its folder."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from indexer.errors import NotFoundError
from indexer.metadata.layout import place_of
from indexer.metadata.places import Layout
from indexer.metadata.structure import KIND_BY_NAME, edt_list_tag, has_own_file
from indexer.metadata.writing.nodes import DESIGNER, EDT
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.metadata.writing.target import full_name
from indexer.names import did_you_mean, name_key

Chain = tuple[tuple[str, str], ...]  # kinds and names from the top-level object; empty for the configuration


class Files(Protocol):
    """A project's files, with what was written to them so far. Paths count from its root."""

    def read(self, path: str) -> bytes | None: ...

    def write(self, path: str, data: bytes | None) -> None: ...

    def paths_of(self, kind: str, name: str) -> Iterable[str]:
        """All files of a top-level object, whose name may be in any case."""


class Found(NamedTuple):
    chain: Chain  # with the names as they are declared
    path: str
    document: XmlDocument
    element: Span


def kinds_of(chain: Chain) -> str:
    return ".".join(kind for kind, _ in chain) or "Configuration"


class Locator:
    def __init__(self, files: Files, layout: Layout) -> None:
        self._files = files
        self._layout = layout
        self._is_edt = layout == "edt"

    def folder(self, chain: Chain) -> str:
        """It holds the folders of the members, and in EDT the object's own files; Designer keeps those under Ext."""
        if not chain:
            return "src/Configuration" if self._is_edt else ""
        if path := self.descriptor(chain):
            return path.rpartition("/")[0] if self._is_edt else path[: -len(".xml")]
        (kind, name), owners = chain[-1], chain[:-1]
        if not owners and self._layout == "designer-external":
            return name
        return f"{self.folder(owners) + '/' if owners else 'src/' * self._is_edt}{KIND_BY_NAME[kind].plural}/{name}"

    def new_descriptor(self, chain: Chain) -> str:
        if not chain:
            return "src/Configuration/Configuration.mdo" if self._is_edt else "Configuration.xml"
        return f"{self.folder(chain)}/{chain[-1][1]}.mdo" if self._is_edt else f"{self.folder(chain)}.xml"

    def descriptor(self, chain: Chain) -> str | None:
        """The path of the object's own file as the disk spells it, if it has one."""
        if not chain:
            return None if self._files.read(path := self.new_descriptor(chain)) is None else path
        # An external object's file may have any name, so the top-level object's is left out.
        tail = name_key(".".join(word for pair in chain[1:] for word in pair))
        for path in self._files.paths_of(*chain[0]):
            place = place_of(self._layout, path) if path.lower().endswith(".mdo" if self._is_edt else ".xml") else None
            if place and place.role == "descriptor" and name_key(".".join(place.owner.split(".")[2:])) == tail:
                return path
        return None

    def files_under(self, chain: Chain) -> list[str]:
        """The object's own files and those of its members."""
        prefix, own = name_key(self.folder(chain)) + "/", self.descriptor(chain)
        return [path for path in self._files.paths_of(*chain[0]) if path == own or name_key(path).startswith(prefix)]

    def find(self, chain: Chain) -> Found:
        if chain and not has_own_file(kinds_of(chain), self._is_edt):
            owner = self.find(chain[:-1])
            element = self.entries_named(owner, *chain[-1], required=True)[0]
            return owner._replace(chain=(*owner.chain, (chain[-1][0], name_of(element))), element=element)
        path = self.descriptor(chain)
        data = None if path is None else self._files.read(path)
        if path is None or data is None:
            raise NotFoundError(f"Object not found: {full_name(chain)}. Use get_metadata_objects to list the objects.")
        document = XmlDocument(data, EDT if self._is_edt else DESIGNER, path)
        element = document.root if self._is_edt else next(iter(document.root.children), document.root)
        if element.name != (chain[-1][0] if chain else "Configuration") or not name_of(element):
            raise NotFoundError(f"{path} does not describe {full_name(chain)}. Repair the file.")
        is_named_freely = self._layout == "designer-external" and len(chain) == 1
        if is_named_freely and name_key(name_of(element)) != name_key(chain[0][1]):
            raise NotFoundError(
                f"Object not found: {full_name(chain)}. {path} describes {name_of(element)}: use that name."
            )
        owners = self.find(chain[:-1]).chain if len(chain) > 1 else ()
        return Found((*owners, (element.name, name_of(element))) if chain else (), path, document, element)

    def entries(self, owner: Found, kind: str) -> list[Span]:
        """The elements that describe or name its members of one kind."""
        if self._is_edt:
            return owner.element.find_all(edt_list_tag(owner.element.name, kind))
        holder = owner.element.find("ChildObjects")
        return holder.find_all(kind) if holder else []

    def entries_named(self, owner: Found, kind: str, name: str, required: bool = False) -> list[Span]:
        """A careless merge lists one twice."""
        entries = self.entries(owner, kind)
        named = [entry for entry in entries if name_key(name_of(entry)) == name_key(name)]
        if required and not named:
            whose, near = full_name(owner.chain), did_you_mean(name, map(name_of, entries))
            raise NotFoundError(
                f"Object not found: {whose} has no {kind} {name}.{near} get_metadata_details lists its members."
            )
        return named


def name_of(element: Span) -> str:
    written = element.text_of("name") or element.text_of("Properties", "Name") or element.text.rpartition(".")[2]
    return written.strip()
