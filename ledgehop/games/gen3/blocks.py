"""A map's cells as an array of blocks."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.maps import Cell, Direction

Blocks = NDArray[np.uint16]
TILE, SOLID, ELEVATION_SHIFT = 0x03FF, 0x0C00, 12
BEHAVIOUR = 0x1FF
"""Of a tile's attributes."""


def among(values: NDArray[np.integer], wanted: Collection[int]) -> NDArray[np.bool_]:
    return _table(tuple(wanted)).take(values)


@cache
def _table(wanted: tuple[int, ...]) -> NDArray[np.bool_]:
    table = np.zeros(BEHAVIOUR + 1, np.bool_)
    table[list(wanted)] = True
    return table


def cells_of(mask: NDArray[np.bool_]) -> list[Cell]:
    rows, columns = mask.nonzero()
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def patches(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The groups that hang together."""
    left = set(cells)
    while left:
        left.remove(first := min(left))
        patch = [first]
        for cell in patch:
            beside = [way.of(cell) for way in Direction if way.of(cell) in left]
            left.difference_update(beside)
            patch += beside
        yield patch
