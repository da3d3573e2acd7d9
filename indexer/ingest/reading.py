"""Running the readers over kept content, and storing what they find."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from indexer.bsl.facts import ModuleFacts, PieceFacts, Symbol
from indexer.bsl.parser import parse_piece
from indexer.bsl.reader import read_module, read_piece
from indexer.decoding import count_lines
from indexer.markers import Marker
from indexer.metadata.descriptor import XmlFacts, read_xml
from indexer.metadata.objects import MetadataObject
from indexer.metadata.xml import Element
from indexer.names import fold, name_key
from indexer.references.in_xml import uses_in_help, uses_in_xml
from indexer.resolution.code import CodeUses, read_uses
from indexer.resolution.form_attributes import form_attributes
from indexer.search.postings import MOST_LINES, address, index_pieces
from indexer.search.tree_map import pack_spans
from indexer.uses import Use
from store import facts as stored
from store import text_index
from store.contents import Content
from store.database import Connection, Database, Lock, lock_until_commit
from store.facts import FactRows
from store.keys import LONGEST_KEY, key_id

# Raise it whenever a reader, a place or the text index would give other rows: the next start then rebuilds them.
READER_VERSION = 3

READ_NATURES = ("module", "xml", "text")
_LONGEST_SUMMARY = 400

_Read = tuple[ModuleFacts | XmlFacts, list[Use]]


class Reader:
    """Remembers which words the database has, so that a batch lists only those that it adds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = (0, 0)
        self._word_ids = np.empty(0, dtype="<i8")

    def read(self, contents: Sequence[Content]) -> None:
        """Give facts to contents that may have none. Only pieces that are new to the database are parsed."""
        modules = [content for content in contents if content.nature == "module"]
        addresses = self._read_pieces(dict(piece for module in modules for piece in module.pieces))
        found = {content.id: _read_content(content) for content in contents if content.nature in READ_NATURES}
        if not found:
            return
        with self._database.write(durable=False) as connection:
            lock_until_commit(connection, Lock.FACTS)
            unread = found.keys() - stored.contents_read(connection, found)
            rows = FactRows()
            for content in contents:
                if content.id in unread:
                    add_content_rows(rows, content, addresses, found[content.id])
            stored.add_facts(connection, rows)

    def _read_pieces(self, bodies: dict[int, str]) -> dict[int, int]:
        if not bodies:
            return {}
        with self._database.read() as connection:
            addresses = stored.piece_addresses(connection, bodies)
        for batch in _addressable({key: body for key, body in bodies.items() if key not in addresses}):
            addresses |= self._read_batch(batch)
        return addresses

    def _read_batch(self, bodies: dict[int, str]) -> dict[int, int]:
        found = [read_code(body) for body in bodies.values()]
        batch = index_pieces(list(bodies.values()))
        ids = np.fromiter(batch.words, dtype="<i8", count=len(batch.words))
        # Durable, since servers remember a batch's words: one that a crash of PostgreSQL took back would stay unlisted.
        with self._database.write() as connection:
            lock_until_commit(connection, Lock.FACTS)
            new_ids = self._new_words(connection, ids)
            new_words = "\n".join(batch.words[key] for key in new_ids.tolist())
            batch_id = text_index.add_batch(connection, new_words, new_ids.tobytes(), batch.postings)
            # A piece that another writer has read meanwhile keeps that address; no tree will name its lines here.
            addresses = stored.piece_addresses(connection, bodies)
            rows = FactRows()
            for piece_id, first_line, (facts, uses) in zip(bodies, batch.first_lines, found, strict=True):
                if piece_id not in addresses:
                    addresses[piece_id] = address(batch_id, first_line)
                    add_piece_rows(rows, piece_id, addresses[piece_id], facts, uses)
            stored.add_facts(connection, rows)
        return addresses

    def _new_words(self, connection: Connection, ids: "np.ndarray[Any, Any]") -> "np.ndarray[Any, Any]":
        """Called under Lock.FACTS, which also keeps this process's threads apart."""
        first, last = text_index.batch_range(connection)
        if first != self._batches[0]:
            self._batches, self._word_ids = (first, 0), self._word_ids[:0]
        added = text_index.batch_words(connection, self._batches[1], with_text=False)
        if added:
            fresh = np.sort(np.frombuffer(b"".join(batch.word_ids for batch in added), dtype="<i8"))
            self._word_ids = np.insert(self._word_ids, np.searchsorted(self._word_ids, fresh), fresh)
        self._batches = (first, last)
        known = self._word_ids
        return ids[known.take(np.searchsorted(known, ids), mode="clip") != ids] if len(known) else ids


def read_code(body: str) -> tuple[PieceFacts, CodeUses]:
    tree = parse_piece(body)
    facts = read_piece(body, tree)
    return facts, read_uses(body, tree, facts.symbols)


def _read_content(content: Content) -> _Read:
    uses: list[Use] = []

    def visit(root: Element) -> None:
        uses.extend(form_attributes(root))
        uses.extend(uses_in_xml(text, root))

    text = content.text or ""
    if content.nature == "text":
        return XmlFacts(None, []), uses_in_help(text)
    return read_module(text) if content.nature == "module" else read_xml(text, visit), uses


def _addressable(bodies: dict[int, str]) -> Iterator[dict[int, str]]:
    """Groups of pieces whose lines fit one batch's addresses."""
    batch: dict[int, str] = {}
    lines = 0
    for piece_id, body in bodies.items():
        count = count_lines(body)
        if lines + count > MOST_LINES:
            yield batch
            batch, lines = {}, 0
        batch[piece_id] = body
        lines += count
    if batch:
        yield batch


def add_piece_rows(rows: FactRows, piece_id: int, piece_address: int, facts: PieceFacts, code: CodeUses) -> None:
    rows.read_piece.append((piece_id, piece_address))
    rows.symbol.extend(
        _symbol_row(piece_id, ordinal, symbol, code.results.get(symbol.name))
        for ordinal, symbol in enumerate(facts.symbols)
    )
    _add_use_rows(rows, None, piece_id, code.uses)
    rows.marker.extend(_marker_row(None, piece_id, marker) for marker in facts.markers)


def _add_use_rows(rows: FactRows, content_id: int | None, piece_id: int | None, uses: list[Use]) -> None:
    rows.use += [
        (key_id(fold(name)), content_id, piece_id, line, column, arguments, name, kind, receiver, detail)
        for name, line, column, kind, receiver, arguments, detail in uses
    ]


def add_content_rows(rows: FactRows, content: Content, addresses: dict[int, int], read: _Read | None = None) -> None:
    facts, uses = read or _read_content(content)
    _add_use_rows(rows, content.id, None, uses)
    rows.read_content.append((content.id,))
    rows.marker.extend(_marker_row(content.id, None, marker) for marker in facts.markers)
    if isinstance(facts, ModuleFacts):
        ids = [piece_id for piece_id, _ in content.pieces]
        counts = [count_lines(body) for _, body in content.pieces]
        *before, total = accumulate(counts, initial=0)
        spans = pack_spans([addresses[piece_id] for piece_id in ids], ids, counts, before)
        rows.module.append((content.id, total, ids, before, spans, facts.regions))
    elif facts.root is not None:
        _add_object_rows(rows, content.id, facts.root)


def _add_object_rows(rows: FactRows, content_id: int, root: MetadataObject) -> None:
    queue: list[tuple[int | None, MetadataObject]] = [(None, root)]
    for ordinal, (parent, item) in enumerate(queue):
        names = (item.kind, item.name, name_key(item.name)[:LONGEST_KEY], item.uuid, item.synonym)
        rows.object.append((content_id, ordinal, parent, *names, item.comment, item.adopted, item.properties))
        queue.extend((ordinal, child) for child in item.children)


def _symbol_row(piece_id: int, ordinal: int, symbol: Symbol, returns: str | None) -> tuple[Any, ...]:
    return (
        *(
            piece_id,
            ordinal,
            symbol.kind,
            symbol.name,
            name_key(symbol.name)[:LONGEST_KEY],
            symbol.exported,
            symbol.is_async,
        ),
        *(symbol.first_line, symbol.line, symbol.last_line),
        *(list(symbol.directives), symbol.interception, symbol.intercepted, symbol.parameters),
        _summary(symbol.comment),
        returns,
    )


def _marker_row(content_id: int | None, piece_id: int | None, marker: Marker) -> tuple[Any, ...]:
    return content_id, piece_id, *marker


def _summary(comment: str) -> str:
    """The first paragraph of a comment, on one line."""
    words: list[str] = []
    for line in comment.split("\n"):
        if any(map(str.isalnum, line)):
            words += line.split()
        elif words:
            break
    return " ".join(words)[:_LONGEST_SUMMARY]
