"""Paths through a map that the player's steps change: floor switches, turning gates, floors that take a run-up."""

from collections.abc import Collection, Hashable, Iterable
from functools import cache
from heapq import heappop, heappush
from itertools import count

from ledgehop.core.maps import Cell, Mechanism
from ledgehop.tools.pathfinding.grid import UNREACHED, Grid, Step

__all__ = ["allows", "path_through"]

_MOST_STATES = 300_000

_Node = tuple[int, Hashable]
"""A cell's index, and the mechanism's state."""


def allows(mechanism: Mechanism, state: Hashable, path: Iterable[Step]) -> bool:
    return all((state := mechanism.after(state, step.direction, step.to)) is not None for step in path)


def path_through(
    grid: Grid, costs: list[int], mechanism: Mechanism, state: Hashable, start: int, ends: Collection[Cell]
) -> list[Step] | None:
    """The cheapest path, by Dijkstra's search over cells and states."""

    @cache
    def ways(here: int) -> list[tuple[int, int, Step]]:
        links = grid.links(here).items()
        return [(there, costs[there] + extra, grid.step(way, there)) for there, (extra, way) in links if costs[there]]

    targets, order = {grid.index(cell) for cell in ends}, count()
    frames: dict[_Node, int] = {(start, state): 0}
    came_by: dict[_Node, tuple[_Node, Step]] = {}
    queue = [(0, next(order), (start, state))]
    while queue and len(frames) < _MOST_STATES:
        spent, _, node = heappop(queue)
        here, state = node
        if here in targets:
            steps = []
            while node in came_by:
                node, step = came_by[node]
                steps.append(step)
            return steps[::-1]
        if spent > frames[node] or (spent and here in grid.traps):
            continue
        for there, cost, step in ways(here):
            after = there, mechanism.after(state, step.direction, step.to)
            if after[1] is not None and spent + cost < frames.get(after, UNREACHED):
                frames[after], came_by[after] = spent + cost, (node, step)
                heappush(queue, (spent + cost, next(order), after))
    return None
