"""Puzzles in which several boulders have to move, in the right order."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, product
from typing import NamedTuple

from ledgehop.core.maps import Cell, Direction
from ledgehop.tools.pathfinding.boulders import Push, distance, rolls, solve_pushes
from ledgehop.tools.pathfinding.grid import Grid

__all__ = ["BoulderField"]

_MOST_STATES, _MOST_COVERS = 20_000, 2000
_BOULDER_TOLL = 1_000_000
"""More than any walk, so that one flood tells both where the player can go and how many boulders bar the rest."""
_PUSHES_A_BOULDER = 8
"""What it is worth to have one boulder fewer in the way."""
_NEIGHBOURS = 4


class _State(NamedTuple):
    boulders: frozenset[Cell]
    player: Cell
    rocks: frozenset[Cell]
    """Those that the player has not got to yet."""
    pushes: tuple[Push, ...]


class BoulderField:
    """`costs` has all but the boulders in place. `rocks` are open in it: the player can clear each on getting there."""

    def __init__(self, grid: Grid, costs: list[int], boulders: Collection[Cell], rocks: Collection[Cell] = ()) -> None:
        self._grid, self._costs = grid, costs
        self._boulders, self._rocks = frozenset(boulders), frozenset(rocks)

    def clear_way(self, player: Cell, reach: Collection[Cell]) -> list[Push] | None:
        """The pushes after which the player can walk to one of some cells. Boulders near the way are tried first."""
        way = {step.to for step in self._grid.path(self._tolled(self._boulders), player, reach) or ()}
        in_the_way = self._boulders & way
        far = {cell for cell in self._boulders if all(distance(cell, other) > _NEIGHBOURS for other in in_the_way)}
        pushes = self._search(player, reach, far)
        return self._search(player, reach, ()) if pushes is None and far else pushes

    def cover(self, player: Cell, plates: Collection[Cell]) -> list[Push] | None:
        """The pushes that leave a boulder on each plate, one boulder after another."""
        furthest_first = sorted(plates, key=lambda plate: -distance(plate, player))
        return self._cover(self._boulders, player, furthest_first, set())

    def _cover(
        self, boulders: frozenset[Cell], player: Cell, plates: Sequence[Cell], tried: set[frozenset[Cell]]
    ) -> list[Push] | None:
        if not (bare := [plate for plate in plates if plate not in boulders]):
            return []
        for plate, boulder in product(bare, sorted(boulders.difference(plates))):
            after = boulders - {boulder} | {plate}
            if after in tried or len(tried) > _MOST_COVERS:
                continue
            costs = self._tolled(boulders - {boulder} | self._rocks, 0)
            if pushes := solve_pushes(self._grid, costs, player, boulder, to=plate):
                tried.add(after)
                if (rest := self._cover(after, pushes[-1].stand, plates, tried)) is not None:
                    return [*pushes, *rest]
        return None

    def _search(self, player: Cell, reach: Collection[Cell], fixed: Collection[Cell]) -> list[Push] | None:
        index, order = self._grid.index, count()
        queue = [(0, next(order), _State(self._boulders, player, self._rocks, ()))]
        regions: dict[frozenset[Cell], list[list[int]]] = {}
        states = 0
        while queue and states < _MOST_STATES:
            state = heappop(queue)[-1]
            # Wherever the player stands in one region, the position is the same.
            if any(frames[index(state.player)] < _BOULDER_TOLL for frames in regions.setdefault(state.boulders, [])):
                continue
            frames, states = self._grid.flood(self._tolled(state.boulders), state.player).frames, states + 1
            regions[state.boulders].append(frames)
            in_the_way = min(frames[index(cell)] for cell in reach) // _BOULDER_TOLL
            if not in_the_way:
                return _with_the_rocks_that_matter(state.pushes)
            for after in self._pushed(state, frames, fixed):
                heappush(queue, (len(after.pushes) + _PUSHES_A_BOULDER * in_the_way, next(order), after))
        return None

    def _tolled(self, cells: Collection[Cell], toll: int = _BOULDER_TOLL) -> list[int]:
        costs = self._costs.copy()
        for cell in cells:
            costs[self._grid.index(cell)] = toll
        return costs

    def _pushed(self, state: _State, frames: list[int], fixed: Collection[Cell]) -> Iterator[_State]:
        index = self._grid.index
        reached = frozenset(rock for rock in state.rocks if frames[index(rock)] < _BOULDER_TOLL)
        rocks = state.rocks - reached
        for cell in sorted(state.boulders.difference(fixed)):
            for way in Direction:
                stand, end = way.of(cell, -1), way.of(cell)
                free = end not in state.boulders and end not in rocks
                if free and frames[index(stand)] < _BOULDER_TOLL and self._may_push(cell, way):
                    push = Push(stand, way, tuple(sorted(reached)))
                    yield _State(state.boulders - {cell} | {end}, stand, rocks, (*state.pushes, push))

    def _may_push(self, cell: Cell, way: Direction) -> bool:
        grid, stand, end = self._grid, way.of(cell, -1), way.of(cell)
        firm = all(self._costs[at] and at not in grid.traps for at in map(grid.index, (stand, end)))
        return firm and rolls(grid.area, stand, cell, end)


def _with_the_rocks_that_matter(pushes: Collection[Push]) -> list[Push]:
    """A rock is cleared beforehand only if a boulder is to go there. The walk deals with those in its own way."""
    ends = {push.direction.of(push.stand, 2) for push in pushes}
    return [push._replace(rocks=tuple(rock for rock in push.rocks if rock in ends)) for push in pushes]
