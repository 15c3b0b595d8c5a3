"""Paths through a map that the player's steps change: floor switches, turning gates, floors that take a run-up."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count

from ledgehop.core.maps import Cell, Mechanism
from ledgehop.tools.pathfinding.grid import UNREACHED, Grid, Step

__all__ = ["allows", "path_through"]

_MOST_STATES = 300_000

_Node = tuple[int, Hashable]
"""A cell's index, and the mechanism's state."""
_Ways = dict[int, list[tuple[int, int, Step]]]
"""For each cell, its steps: where each ends, and its frames."""


def allows(mechanism: Mechanism, state: Hashable, path: Iterable[Step]) -> bool:
    return all((state := mechanism.after(state, step.direction, step.to)) is not None for step in path)


def path_through(
    grid: Grid, costs: list[int], mechanism: Mechanism, state: Hashable, start: int, ends: Collection[Cell]
) -> list[Step] | None:
    """The cheapest path, by an A* search over cells and states. Its estimate is the way with the mechanism left out."""
    ways, targets, order = _ways_on_from(grid, costs, start), {grid.index(cell) for cell in ends}, count()
    left = _frames_to(targets, ways)
    frames: dict[_Node, int] = {(start, state): 0}
    came_by: dict[_Node, tuple[_Node, Step]] = {}
    queue = [(0, next(order), 0, (start, state))]
    while queue and len(frames) < _MOST_STATES:
        _, _, spent, node = heappop(queue)
        here, state = node
        if here in targets:
            steps = []
            while node in came_by:
                node, step = came_by[node]
                steps.append(step)
            return steps[::-1]
        for there, cost, step in ways[here] if spent == frames[node] else ():
            after, total = (there, mechanism.after(state, step.direction, step.to)), spent + cost
            if after[1] is not None and there in left and total < frames.get(after, UNREACHED):
                frames[after], came_by[after] = total, (node, step)
                heappush(queue, (total + left[there], next(order), total, after))
    return None


def _ways_on_from(grid: Grid, costs: list[int], start: int) -> _Ways:
    ways: _Ways = {}
    queue, stairs_underfoot = [start], grid.traps & {start}
    for here in queue:
        if here not in ways:
            links = grid.links(here).items() if here == start or here not in grid.traps else ()
            ways[here] = [
                (to, costs[to] + extra, grid.step(way, to))
                for to, (extra, way) in links
                if costs[to] and to not in stairs_underfoot
            ]
            queue += [to for to, _, _ in ways[here]]
    return ways


def _frames_to(targets: Collection[int], ways: _Ways) -> dict[int, int]:
    """From each cell that leads to one of them."""
    back = defaultdict(list)
    for here, onward in ways.items():
        for there, cost, _ in onward:
            back[there].append((cost, here))
    frames: dict[int, int] = {}
    queue = sorted((0, target) for target in targets)
    while queue:
        spent, there = heappop(queue)
        if there not in frames:
            frames[there] = spent
            for cost, here in back[there]:
                heappush(queue, (spent + cost, here))
    return frames
