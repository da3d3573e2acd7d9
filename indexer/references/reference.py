"""One place where an object or a member is named."""

from typing import Literal, NamedTuple

from indexer.references.notation import MEMBERSHIP, ReferenceKind

Access = Literal["write", "may write", "read", ""]


class Reference(NamedTuple):
    project: str
    path: str  # of a module as EDT spells it under src/; of any other file, its path in the project
    line: int
    column: int  # from 1, in characters of the file's text
    # How many characters there are the name, and so what a rename replaces. 0 where the name itself is not written:
    # a namespace, or ListForm for the default form.
    length: int
    kind: ReferenceKind
    owner: str = ""  # the object that holds it; empty in a module
    place: str = ""  # within that object
    possible: bool = False  # the name fits, and nothing tells whose it is
    shared: bool = False  # it also names something else, as a field of a composite type may
    access: Access = ""
    repeats: int = 1  # how many equal uses in a restriction template it stands for
    piece: tuple[int, int] | None = None  # the id of the piece that holds it, and the lines before that

    @property
    def in_module(self) -> bool:
        return not self.owner

    @property
    def is_membership(self) -> bool:
        return self.kind in MEMBERSHIP
