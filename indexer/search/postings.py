"""Turning pieces of code into posting lists.

Pieces are indexed in batches. A line's address is its batch's id and its number in the batch. Each use of a word is
one entry: its line and column, and the classes of the three characters on either side. That is enough to count a
phrase such as `.Вставить("` without its text.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.decoding import count_lines
from indexer.names import fold_case
from indexer.search.words import CLASSES, CONTEXT, LINE_END, WORD, classes_of, code_points, word_bounds, word_id

LINE_BITS = 20
COLUMN_BITS = 12
MOST_LINES = 1 << LINE_BITS
FAR_COLUMN = (1 << COLUMN_BITS) - 1  # stands for itself and all beyond, where only the text can tell

ENTRY = np.dtype([("position", "<u4"), ("before", "<u2"), ("after", "<u2")])


class Batch(NamedTuple):
    first_lines: list[int]  # of each piece, from 0
    postings: list[tuple[int, str, bytes]]  # word id, spelling, entries
    words: dict[int, str]  # folded, by id


def address(batch_id: int, line: int) -> int:
    return batch_id << LINE_BITS | line


def index_pieces(pieces: Sequence[str]) -> Batch:
    """Index pieces that have at most MOST_LINES lines in all."""
    first_lines = np.cumsum([0, *map(count_lines, pieces)])[:-1].tolist()
    margin = "\n" * CONTEXT
    points = code_points("".join([margin, *(piece if piece[-1] == "\n" else piece + "\n" for piece in pieces), margin]))
    classes = classes_of(points)
    starts, ends = word_bounds(classes)
    if not len(starts):
        return Batch(first_lines, [], {})
    uses = np.where(classes == WORD, points, np.uint32(ord(" "))).tobytes().decode("utf-32-le").split()
    numbers = {spelling: number for number, spelling in enumerate(dict.fromkeys(uses))}
    number_of_use = np.fromiter(map(numbers.__getitem__, uses), dtype=np.int32, count=len(uses))
    packed = _entries(classes, starts, ends)[np.argsort(number_of_use, kind="stable")].tobytes()
    cuts = np.cumsum(np.bincount(number_of_use) * ENTRY.itemsize).tolist()
    folded = fold_case(" ".join(numbers)).split(" ")
    ids = list(map(word_id, folded))
    postings = list(zip(ids, numbers, (packed[a:b] for a, b in zip([0, *cuts], cuts, strict=False)), strict=True))
    return Batch(first_lines, postings, dict(zip(ids, folded, strict=True)))


def _entries(classes: NDArray[np.uint8], starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.void]:
    line_ends = np.flatnonzero(classes == LINE_END)
    passed = np.searchsorted(line_ends, starts)
    columns = np.minimum(starts - line_ends[passed - 1] - 1, FAR_COLUMN)
    entries = np.zeros(len(starts), dtype=ENTRY)
    entries["position"] = (passed - CONTEXT) << COLUMN_BITS | columns
    for distance in range(CONTEXT):  # the nearest character is the lowest digit
        weight = np.uint16(CLASSES**distance)
        entries["before"] += classes[starts - 1 - distance] * weight
        entries["after"] += classes[ends + distance] * weight
    return entries
