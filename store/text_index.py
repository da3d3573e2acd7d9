"""The packed text index: batches with their new words, and posting lists."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from sqlalchemy import Connection, text

from store import tables
from store.bulk import copy_rows, fetch_binary, id_array
from store.errors import StoreError

WordMatch = Literal["whole", "prefix", "suffix", "infix"]

_SPELLED = {
    "whole": "spelling = %(part)s",
    "prefix": "starts_with(spelling, %(part)s)",
    "suffix": "right(spelling, length(%(part)s)) = %(part)s",
    "infix": "strpos(spelling, %(part)s) > 0",
}


class BatchWords(NamedTuple):
    id: int
    words: str
    word_ids: bytes


def add_batch(connection: Connection, words: str, word_ids: bytes, postings: Iterable[tuple[int, str, bytes]]) -> int:
    """Add a batch and return its id. The caller holds Lock.FACTS, so ids commit in order and readers miss none."""
    query = "INSERT INTO text_batch (words, word_ids) VALUES (%(words)b, %(ids)b) RETURNING id"
    [(batch_id,)] = fetch_binary(connection, query, {"words": words, "ids": word_ids})
    rows = ((word_id, batch_id, spelling, entries) for word_id, spelling, entries in postings)
    copy_rows(connection, tables.posting, rows)
    return int(batch_id)


def batch_range(connection: Connection) -> tuple[int, int]:
    """The first and last batch, or zeros. A rebuild changes the first."""
    first, last = connection.execute(text("SELECT coalesce(min(id), 0), coalesce(max(id), 0) FROM text_batch")).one()
    return first, last


def batch_words(connection: Connection, after: int, *, with_text: bool) -> list[BatchWords]:
    query = """
        SELECT id, CASE WHEN %(text)s THEN words ELSE '' END, word_ids FROM text_batch
        WHERE id > %(after)s AND word_ids <> '' ORDER BY id"""
    return [BatchWords(*row) for row in fetch_binary(connection, query, {"after": after, "text": with_text})]


def posting_entries(
    connection: Connection,
    word_ids: Collection[int],
    batch_ids: Iterable[int] | None,
    match: WordMatch,
    spelled: str | None,
) -> list[tuple[int, int, bytes]]:
    """The entries of these words in these batches, or in all, as (batch, length of the word, entries).

    The length is 0 unless the match is a suffix, the one case that needs it. With `spelled`, case counts.
    """
    # The subquery hides the words from the planner, which would weigh each of thousands.
    query = f"""
        SELECT batch_id, {"length(spelling)" if match == "suffix" else "0::int"}, string_agg(entries, '')
        FROM posting
        WHERE word_id = ANY((SELECT %(words)s::bigint[])::bigint[])
          AND {"true" if batch_ids is None else "batch_id = ANY(%(batches)s::int[])"}
          AND {"true" if spelled is None else _SPELLED[match]}
        GROUP BY 1, 2"""
    values = {"words": id_array(word_ids), "batches": id_array(batch_ids or ()), "part": spelled}
    return fetch_binary(connection, query, values) if word_ids else []


def piece_lines(connection: Connection, piece_ids: list[int], numbers: list[int]) -> list[str]:
    """One line, counted from 1, of each piece. Cutting it out here spares sending and decoding the rest."""
    query = """
        SELECT (SELECT split_part(body, chr(10), wanted.number) FROM piece WHERE id = wanted.id)
        FROM unnest(%(ids)s::int[], %(numbers)s::int[]) WITH ORDINALITY wanted(id, number, ordinal) ORDER BY ordinal"""
    values = {"ids": id_array(piece_ids), "numbers": id_array(numbers)}
    lines = [line for (line,) in fetch_binary(connection, query, values)]
    if None in lines:
        lost = piece_ids[lines.index(None)]
        raise StoreError(f"Content is gone: the table piece has no row {lost}. Restore the database's backup.")
    return lines
