"""Finding the pushes that bring a boulder somewhere, or clear a way."""

from collections.abc import Collection
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ledgehop.core.maps import Cell, Direction, Terrain
from ledgehop.tools.grid import UNREACHED, Grid

__all__ = ["Push", "solve_pushes"]

_MOST_STATES = 1500


class Push(NamedTuple):
    stand: Cell
    direction: Direction


def solve_pushes(
    grid: Grid, costs: list[int], player: Cell, boulder: Cell, *, to: Cell | None = None, reach: Collection[Cell] = ()
) -> list[Push] | None:
    """Move one boulder until it is at `to`, or until the player can walk to a cell of `reach`.

    `costs` has everything else in place, and not this boulder.
    """
    area, order = grid.area, count()
    queue: list[tuple[int, int, Cell, Cell, list[Push]]] = [(0, next(order), boulder, player, [])]
    seen = {(boulder, player)}
    while queue and len(seen) < _MOST_STATES:
        _, _, boulder, player, pushes = heappop(queue)
        if boulder == to:
            return pushes
        blocked = costs.copy()
        blocked[grid.index(boulder)] = 0
        frames = grid.flood(blocked, player).frames
        if any(frames[grid.index(cell)] < UNREACHED for cell in reach):
            return pushes
        for direction in Direction:
            stand, end = direction.of(boulder, -1), direction.of(boulder)
            rolls = costs[grid.index(end)] and area.at(end) is not Terrain.WATER and end not in area.stairs
            level = (boulder, end) not in area.cliffs and (stand, boulder) not in area.cliffs
            standing = frames[grid.index(stand)] < UNREACHED and (
                stand == player or grid.index(stand) not in grid.traps
            )
            if (
                rolls
                and level
                and standing
                and (end == to or grid.index(end) not in grid.traps)
                and (end, stand) not in seen
            ):
                seen.add((end, stand))
                left = 0 if to is None else abs(end[0] - to[0]) + abs(end[1] - to[1])
                heappush(queue, (len(pushes) + 2 * left, next(order), end, stand, [*pushes, Push(stand, direction)]))
    return None
