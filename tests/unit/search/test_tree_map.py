import numpy as np
import pytest

from indexer.search.tree_map import _ZONE_ROWS, _Zones


@pytest.mark.parametrize("size", [0, 1, _ZONE_ROWS - 1, _ZONE_ROWS, _ZONE_ROWS + 1, 5 * _ZONE_ROWS + 7])
def test_zones_find_the_rows_that_a_scan_finds(size):
    chance = np.random.default_rng(size)
    column = (np.arange(size) + chance.integers(0, 40, size)).astype(np.int32)
    edges = [column[:1], column[-1:], column[_ZONE_ROWS - 1 : _ZONE_ROWS + 1], column[:0]]
    for values in [*edges, *(chance.integers(-5, size + 50, count) for count in (1, 3, 50))]:
        assert _Zones(column).rows_with(values).tolist() == np.flatnonzero(np.isin(column, values)).tolist()
