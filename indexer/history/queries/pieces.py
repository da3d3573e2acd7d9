"""The pieces of modules that one call has looked at."""

from collections.abc import Iterable
from typing import NamedTuple

from indexer.decoding import split_lines
from store import contents, history
from store.database import Connection
from store.history import MethodRow


class Piece(NamedTuple):
    lines: list[str]
    methods: list[MethodRow]  # one or none, unless the code is broken

    def text_of(self, method: MethodRow) -> tuple[str, ...]:
        """With its comment and directives, and without what follows it."""
        return tuple(self.lines[method.first_line - 1 : method.last_line])


class Pieces:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._pieces: dict[int, Piece] = {}
        self._lists: dict[int, list[int]] = {}

    def __getitem__(self, piece_id: int) -> Piece:
        if piece_id not in self._pieces:
            self.fetch([piece_id])
        return self._pieces[piece_id]

    def fetch(self, piece_ids: Iterable[int]) -> None:
        if wanted := set(piece_ids).difference(self._pieces):
            for piece_id, body in contents.piece_bodies(self._connection, wanted).items():
                self._pieces[piece_id] = Piece(split_lines(body), [])
            for method in history.piece_methods(self._connection, wanted):
                self._pieces[method.piece_id].methods.append(method)

    def fetch_lists(self, content_ids: Iterable[int | None]) -> None:
        if wanted := {content_id for content_id in content_ids if content_id and content_id not in self._lists}:
            self._lists |= {content_id: [] for content_id in wanted} | history.piece_lists(self._connection, wanted)

    def of(self, content_id: int | None) -> list[int]:
        """A module that does not exist or is not text has none."""
        self.fetch_lists([content_id])
        return self._lists[content_id] if content_id else []

    def methods(self, piece_ids: Iterable[int]) -> dict[str, tuple[str, tuple[str, ...]]]:
        """The name and lines of each method, by its folded name. The branches of an #If may each declare one."""
        piece_ids = list(piece_ids)
        self.fetch(piece_ids)
        found: dict[str, tuple[str, tuple[str, ...]]] = {}
        for piece in map(self._pieces.__getitem__, piece_ids):
            for method in piece.methods:
                name, lines = found.get(method.name_key, (method.name, ()))
                found[method.name_key] = name, lines + piece.text_of(method)
        return found
