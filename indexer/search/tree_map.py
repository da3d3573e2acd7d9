"""The map from addresses of the text index to the files and lines of one tree."""

from collections.abc import Sequence

import numpy as np

SPAN = np.dtype([("address", "<i8"), ("piece", "<i4"), ("lines", "<i4"), ("before", "<i4")])


def pack_spans(addresses: Sequence[int], piece_ids: Sequence[int], counts: Sequence[int], before: Sequence[int]) -> bytes:
    """A module's pieces, in the form that the map is made from."""
    return np.array(list(zip(addresses, piece_ids, counts, before, strict=True)), dtype=SPAN).tobytes()
