"""What the text index calls a word, and how it notes the characters around one."""

import hashlib
import string
from functools import cache

import numpy as np
from numpy.typing import NDArray

from indexer.names import fold_case

# Each character belongs to one class. The ASCII separators have one each, so a class tells which it was.
LINE_END, WORD, OTHER = 0, 1, 2
_SEPARATORS = " \t" + string.punctuation.replace("_", "")
CLASSES = 40  # the most of which three fit into 16 bits
CONTEXT = 3

_BEYOND = 0xFFFF  # stands for every character past the basic plane


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def classes_of(points: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return _class_table().take(points, mode="clip")


def word_bounds(classes: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each word starts, and where the character after it stands."""
    edges = np.flatnonzero(np.diff(classes == WORD, prepend=False, append=False))
    return edges[::2], edges[1::2]


def word_id(folded: str) -> int:
    """A hash, so that parallel writers need not agree on numbers."""
    return int.from_bytes(hashlib.blake2b(folded.encode("utf-8"), digest_size=8).digest(), "little", signed=True)


@cache
def _class_table() -> NDArray[np.uint8]:
    table = np.full(_BEYOND + 1, OTHER, dtype=np.uint8)
    # By the folded character, so that a query and a text that differ only in case are cut alike.
    folded = fold_case("".join(map(chr, range(_BEYOND))))
    table[:_BEYOND][np.fromiter(map(str.isalnum, folded), dtype=bool, count=_BEYOND)] = WORD
    table[ord("_")] = WORD
    table[ord("\n")] = LINE_END
    table[[ord(separator) for separator in _SEPARATORS]] = np.arange(len(_SEPARATORS)) + OTHER + 1
    return table
