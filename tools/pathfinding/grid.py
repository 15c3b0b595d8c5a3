"""Shortest paths inside one map."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from ledgehop.core.maps import Area, Cell, Direction, Habitat, Terrain, Underpass

__all__ = ["RIDE_FRAMES", "SHUT", "UNREACHED", "WALK_FRAMES", "Flood", "Grid", "Step"]

SHUT = -1
"""As a toll: the cell cannot be entered."""
UNREACHED = 1 << 30

WALK_FRAMES, RIDE_FRAMES = 17, 9
_LAUNCH_FRAMES = 260
_FLEE_FRAMES = 690
"""From the step that meets a wild Pokémon to the next."""
_REPEL_FRAMES = 4
"""A step's share of buying and using a Repel."""
_OVERHEAD_FRAMES = 300
"""Whoever stands on a bridge may be in the way beneath it too."""
_LEAP_FRAMES_A_CELL = 20
_DIRECTIONS = tuple(Direction)


class Step(NamedTuple):
    direction: Direction
    to: Cell
    beneath: Underpass | None = None
    """Where it ends under a bridge."""


class Flood(NamedTuple):
    frames: list[int]
    came_from: dict[int, int]
    reached: int | None
    """The first target found."""


class Grid:
    """A map as a flat list with a wall all round, so that a search needs no bounds checks.

    The cells of its underpasses follow at the list's end.
    """

    def __init__(self, area: Area) -> None:
        self.area = area
        self._stride = stride = area.width + 2
        rows = (area.terrain[start : start + area.width] for start in range(0, len(area.terrain), area.width))
        self._terrain = bytes(stride + 1) + b"\0\0".join(rows) + bytes(stride + 1)
        lower = [(underpass, cell) for underpass in area.underpasses for cell in sorted(underpass.cells)]
        self._lower = dict(enumerate(lower, len(self._terrain)))
        self._lower_index = {spot: index for index, spot in self._lower.items()}
        self.traps = frozenset(self.index(exit.cell) for exit in area.exits if exit.automatic)
        """Stepping on one of these leaves the map."""
        odd = {cell for cell, _ in area.cliffs} | {cell for cell, _ in area.leaps if area.at(cell)} | self._shore()
        self._odd_links = {self.index(cell): self._links(cell) for cell in odd}
        self._terrain += bytes(underpass.terrain for underpass, _ in lower)
        for underpass in area.underpasses:
            self._link(underpass)
        self._special = self.traps.union(self._odd_links)

    def _link(self, underpass: Underpass) -> None:
        for cell, to in sorted(underpass.steps):
            here = self.index(cell, underpass)
            if here not in self._odd_links:
                self._odd_links[here] = {} if cell in underpass.cells else self._links(cell)
            direction = next(direction for direction in _DIRECTIONS if direction.of(cell) == to)
            self._odd_links[here][self.index(to, underpass)] = 0, direction

    def index(self, cell: Cell, beneath: Underpass | None = None) -> int:
        if beneath is not None and cell in beneath.cells:
            return self._lower_index[beneath, cell]
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def cell(self, index: int) -> Cell:
        if index in self._lower:
            return self._lower[index][1]
        return index % self._stride - 1, index // self._stride - 1

    def step(self, direction: Direction, index: int) -> Step:
        return Step(direction, self.cell(index), self._lower[index][0] if index in self._lower else None)

    def links(self, index: int) -> Mapping[int, tuple[int, Direction]]:
        """Where each step from a cell ends, with its extra frames and its direction."""
        return self._odd_links[index] if index in self._odd_links else self._links(self.cell(index))

    def costs(
        self, tolls: Iterable[tuple[Cell, int]] = (), *, surf: bool = False, ride: bool = False, repel: bool = False
    ) -> list[int]:
        """The frames that entering each cell takes; 0 where it cannot be entered."""
        risk = {habitat: int(_FLEE_FRAMES * rate) for habitat, rate in self.area.encounter_rates.items()}
        risk = {habitat: min(frames, _REPEL_FRAMES) for habitat, frames in risk.items()} if repel else risk
        step = RIDE_FRAMES if ride and self.area.bikeable else WALK_FRAMES
        by_terrain = bytearray(256)
        by_terrain[Terrain.FLOOR] = step
        by_terrain[Terrain.WILD] = min(step + risk.get(Habitat.LAND, 0), 255)
        if surf and self.area.surfable:
            by_terrain[Terrain.WATER] = min(WALK_FRAMES + risk.get(Habitat.WATER, 0), 255)
        costs = list(self._terrain.translate(by_terrain))
        for cell, toll in tolls:
            if 0 <= cell[0] < self.area.width and 0 <= cell[1] < self.area.height and costs[index := self.index(cell)]:
                costs[index] = 0 if toll == SHUT else costs[index] + toll
                for underpass in self.area.underpasses if toll == SHUT else ():
                    if cell in underpass.cells and costs[below := self.index(cell, underpass)]:
                        costs[below] += _OVERHEAD_FRAMES
        return costs

    def flood(
        self, costs: list[int], start: Cell, targets: Collection[int] = (), beneath: Underpass | None = None
    ) -> Flood:
        """Cheapest first from `start`, until a target is found or all is seen."""
        frames = [UNREACHED] * len(costs)
        came_from: dict[int, int] = {}
        origin, stride, odd_links, traps = self.index(start, beneath), self._stride, self._odd_links, self.traps
        frames[origin], special = 0, self._special.union(targets) if targets else self._special
        # Entering a cell costs the same from every side, so the first plain step into it is the best.
        unseen = costs.copy()
        # Few costs differ, so cells wait in one list for each total, and only the totals need a heap.
        totals, waiting = [0], {0: [origin]}
        while totals:
            spent = heappop(totals)
            for here in waiting.pop(spent):
                odd = None
                if here in special:
                    if here in targets:
                        return Flood(frames, came_from, here)
                    if spent and here in traps:
                        continue
                    odd = odd_links.get(here)
                for there in odd if odd is not None else (here + stride, here - stride, here - 1, here + 1):
                    if not unseen[there]:
                        continue
                    total = spent + unseen[there]
                    if odd and odd[there][0]:
                        total += odd[there][0]
                    else:
                        unseen[there] = 0
                    if total < frames[there]:
                        frames[there], came_from[there] = total, here
                        if total in waiting:
                            waiting[total].append(there)
                        else:
                            waiting[total] = [there]
                            heappush(totals, total)
        return Flood(frames, came_from, None)

    def path(
        self, costs: list[int], start: Cell, targets: Iterable[Cell], beneath: Underpass | None = None
    ) -> list[Step] | None:
        flood = self.flood(costs, start, {self.index(cell) for cell in targets}, beneath)
        if flood.reached is None:
            return None
        steps, there = [], flood.reached
        plain = dict(zip((self._stride, -self._stride, -1, 1), _DIRECTIONS, strict=True))
        while (here := flood.came_from.get(there)) is not None:
            direction = self._odd_links[here][there][1] if here in self._odd_links else plain[there - here]
            steps.append(self.step(direction, there))
            there = here
        return steps[::-1]

    def neighbours(self, costs: list[int], cell: Cell, beneath: Underpass | None = None) -> list[Step]:
        """The plain steps from a cell that stay on the map and can be taken back."""
        return [
            self.step(direction, there)
            for there, (extra, direction) in self.links(self.index(cell, beneath)).items()
            if costs[there] and not extra and there not in self.traps
        ]

    def _links(self, cell: Cell) -> dict[int, tuple[int, Direction]]:
        area, links = self.area, {}
        ashore = area.at(cell) is not Terrain.WATER
        for direction in _DIRECTIONS:
            beside = direction.of(cell)
            if (end := area.leaps.get((cell, direction))) is not None:
                links[self.index(end)] = (
                    _LEAP_FRAMES_A_CELL * (abs(end[0] - cell[0]) + abs(end[1] - cell[1]) + 1),
                    direction,
                )
            elif (cell, beside) not in area.cliffs:
                links[self.index(beside)] = _LAUNCH_FRAMES * (ashore and area.at(beside) is Terrain.WATER), direction
        return links

    def _shore(self) -> set[Cell]:
        terrain, stride, land = self._terrain, self._stride, (Terrain.FLOOR.value, Terrain.WILD.value)
        shore, index = set(), -1
        while (index := terrain.find(Terrain.WATER, index + 1)) >= 0:
            for beside in (index + stride, index - stride, index - 1, index + 1):
                if terrain[beside] in land:
                    shore.add(self.cell(beside))
        return shore
