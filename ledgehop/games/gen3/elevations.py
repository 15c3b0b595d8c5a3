"""Heights: where they forbid a step, and where a bridge lets one way cross another."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.logic import AnyGame, Condition
from ledgehop.core.maps import Cell, Direction, Terrain, Underpass
from ledgehop.games.gen3.blocks import ELEVATION_SHIFT, Blocks, among, cells_of, patches

_RAMP, _SEA, _SHORE, _BRIDGE = 0, 1, 3, 15
"""A ramp is entered from any height. So is a bridge, but there the player stays at the height that they came from."""


@dataclass(frozen=True)
class _AtElevation(Condition):
    height: int

    def holds(self, game: AnyGame) -> bool:
        return bool(game.elevation() == self.height)


class Elevations:
    """In `terrain`, it turns the cells into water that only a surfer gets to, but for `landings`."""

    def __init__(self, blocks: Blocks, terrain: NDArray[np.uint8], landings: Collection[Cell]) -> None:
        self._terrain, self._heights = terrain, (heights := blocks >> ELEVATION_SHIFT)
        walkable = ~among(terrain, (Terrain.WALL, Terrain.COUNTER))
        sea, dry = walkable & (heights == _SEA), terrain != Terrain.WATER
        self.flooded = [cell for cell in cells_of(sea & dry) if cell not in landings] if (sea & ~dry).any() else []
        for x, y in self.flooded:
            terrain[y, x] = Terrain.WATER
        self._bridges = walkable & (heights == _BRIDGE)
        self._beneath: dict[int, set[Cell]] = defaultdict(set)
        for bridge in patches(cells_of(self._bridges)):
            levels = {self._height(way.of(cell)) for cell in bridge for way in Direction} - {_RAMP, _BRIDGE}
            *lower, top = sorted(levels) or [_RAMP]
            for level in lower:
                self._beneath[level].update(bridge)
            for x, y in bridge:
                heights[y, x] = top
                if (top == _SEA) != (terrain[y, x] == Terrain.WATER):
                    terrain[y, x] = Terrain.WATER if top == _SEA else Terrain.FLOOR

    def _height(self, cell: Cell) -> int:
        """Of an open cell. Any other counts as a ramp."""
        (x, y), (rows, columns) = cell, self._heights.shape
        is_open = 0 <= x < columns and 0 <= y < rows and int(self._terrain[y, x]) not in (Terrain.WALL, Terrain.COUNTER)
        return int(self._heights[y, x]) if is_open else _RAMP

    def heights(self) -> bytes:
        return self._heights.astype(np.uint8).tobytes()

    def is_shore(self, cell: Cell) -> bool:
        return self._height(cell) == _SHORE

    def meets(self, cell: Cell, other: "Elevations", beyond: Cell) -> bool:
        """Whether a cell of the next map is as high."""
        return len({self._height(cell), other._height(beyond)} - {_RAMP}) < 2

    def uneven_steps(self) -> Iterator[tuple[Cell, Cell]]:
        """Each one way only. Surf starts and ends at a shore."""
        walkable, height = ~among(self._terrain, (Terrain.WALL, Terrain.COUNTER)), self._heights
        water, fixed, shore = self._terrain == Terrain.WATER, height != _RAMP, (height == _SHORE) & ~self._bridges
        for way, near, far in ((Direction.RIGHT, np.s_[:, :-1], np.s_[:, 1:]), (Direction.DOWN, np.s_[:-1], np.s_[1:])):
            uneven = fixed[near] & fixed[far] & (height[near] != height[far])
            barred = np.where(water[near] != water[far], ~(shore[near] | shore[far]), uneven)
            yield from ((cell, way.of(cell)) for cell in cells_of(barred & walkable[near] & walkable[far]))

    def underpasses(self, fenced: Callable[[], Iterable[tuple[Cell, Cell]]]) -> Iterator[Underpass]:
        for level, cells in sorted(self._beneath.items()):
            shut = set(map(frozenset, fenced()))
            steps = [
                (cell, to)
                for cell in cells
                for way in Direction
                if ((to := way.of(cell)) in cells or self._height(to) == level) and {cell, to} not in shut
            ]
            both_ways = frozenset([*steps, *((to, cell) for cell, to in steps)])
            terrain = Terrain.WATER if level == _SEA else Terrain.FLOOR
            yield Underpass(frozenset(cells), terrain, both_ways, _AtElevation(level))
