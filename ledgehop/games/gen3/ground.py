"""What a map's tiles and elevations mean to someone on foot, and which of them the story changes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.conditions import AllOf, EventCondition
from ledgehop.core.maps import Barrier, Cell, Direction, Terrain
from ledgehop.games.gen3.bytecode import Op, simulate
from ledgehop.games.gen3.layout import Layout
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom


class Behaviour(IntEnum):
    CAVE_MOUTH = 0x60
    HOLE = 0x66
    DOOR = 0x69
    COUNTER = 0x80
    COMPUTER = 0x83


_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_TILE, _SOLID, _ELEVATION_SHIFT = 0x03FF, 0x0C00, 12
_BEHAVIOUR, _ENCOUNTER_SHIFT, _LAND_ENCOUNTERS = 0x1FF, 24, 1
_ANY_ELEVATION, _SHORE_ELEVATION = (0, 15), 3
_LEDGES = {0x38: _RIGHT, 0x39: _LEFT, 0x3A: _UP, 0x3B: _DOWN}
_FENCES = {_RIGHT: (0x30, 0x34, 0x36), _LEFT: (0x31, 0x35, 0x37), _UP: (0x32, 0x34, 0x35), _DOWN: (0x33, 0x36, 0x37)}
"""The behaviours that shut one side of a cell."""
_LONGEST_SLIDE = 200


def _among(values: NDArray[np.integer], wanted: Collection[int]) -> NDArray[np.bool_]:
    table = np.zeros(_BEHAVIOUR + 1, np.bool_)
    table[list(wanted)] = True
    return table.take(values)


def cells_of(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


class Ground:
    """With every door of the story open."""

    def __init__(self, rom: Rom, profile: Profile, layout: Layout, *, has_wild: bool) -> None:
        self.layout, self.script = layout, profile.script(layout.name)
        self._rom, self._events, self._tiles, self._flags = rom, profile.events, profile.tiles, profile.flags
        self._all_open = {profile.events[event] for door in self.script.doors for event in door.events}
        self._blocks = self._loaded(self._all_open)
        if self.script.lever is not None:
            pulled = self._loaded({profile.events[self.script.lever]})
            self._blocks = np.where(self._blocks & _SOLID, pulled, self._blocks)
        attributes = layout.attributes[self._blocks & _TILE]
        self.behaviours = behaviours = attributes & _BEHAVIOUR
        self._terrain = terrain = np.full(behaviours.shape, Terrain.FLOOR, np.uint8)
        marked = attributes >> _ENCOUNTER_SHIFT & 7 == _LAND_ENCOUNTERS
        terrain[(marked if self._tiles.wild is None else _among(behaviours, self._tiles.wild)) & has_wild] = (
            Terrain.WILD
        )
        terrain[_among(behaviours, (*self._tiles.waters, *self._tiles.currents))] = Terrain.WATER
        terrain[(self._blocks & _SOLID > 0) | _among(behaviours, (*self._tiles.rapids, *_LEDGES))] = Terrain.WALL
        terrain[behaviours == Behaviour.COUNTER] = Terrain.COUNTER
        self._doors = [warp.cell for warp in layout.warps if self.behaviour(warp.cell) == Behaviour.DOOR]
        for x, y in self._doors:
            terrain[y, x] = Terrain.FLOOR
        self._leaps = dict(self._read_leaps())
        terrain[_among(behaviours, (*self._tiles.spinners, *self._tiles.currents))] = Terrain.WALL
        self.thin_ice = cells_of(behaviours == self._tiles.thin_ice) if self.script.thin_ice else []
        self.terrain = terrain.tobytes()

    def _loaded(self, events: Collection[int]) -> NDArray[np.uint16]:
        """The map once its loading script has run."""
        blocks = self.layout.last_blocks.copy()
        for command in simulate(self._rom, self._flags, self.layout.on_load, events):
            if command.op == Op.SET_TILE:
                x, y, tile, solid = command.arguments
                blocks[y, x] = int(blocks[y, x]) & ~(_TILE | _SOLID) | tile | (_SOLID if solid else 0)
        return blocks

    def _shut(self, events: Collection[int]) -> list[Cell]:
        blocks = self._loaded(events)
        covered = [(x, y) for (x, y), *_ in self.layout.warps if blocks[y, x] != self._blocks[y, x]]
        return list(dict.fromkeys([*cells_of((blocks & _SOLID > 0) & (self._blocks & _SOLID == 0)), *covered]))

    def behaviour(self, cell: Cell) -> int:
        return int(self.behaviours[cell[1], cell[0]]) if self.layout.contains(cell) else 0

    def at(self, cell: Cell) -> int:
        return int(self._terrain[cell[1], cell[0]]) if self.layout.contains(cell) else Terrain.WALL

    def open(self, cell: Cell) -> bool:
        return self.at(cell) not in (Terrain.WALL, Terrain.COUNTER)

    def cliffs(self) -> frozenset[tuple[Cell, Cell]]:
        """The steps between open cells that an elevation or a fence forbids. A door opens only from below."""
        walkable = ~_among(self._terrain, (Terrain.WALL, Terrain.COUNTER))
        water, height = self._terrain == Terrain.WATER, self._blocks >> _ELEVATION_SHIFT
        fixed, shore = ~_among(height, _ANY_ELEVATION), height == _SHORE_ELEVATION
        pairs = []
        for way, near, far in ((_RIGHT, np.s_[:, :-1], np.s_[:, 1:]), (_DOWN, np.s_[:-1], np.s_[1:])):
            uneven = fixed[near] & fixed[far] & (height[near] != height[far])
            barred = np.where(water[near] != water[far], ~(shore[near] | shore[far]), uneven)
            barred |= _among(self.behaviours[near], _FENCES[way]) | _among(self.behaviours[far], _FENCES[way.opposite])
            pairs += [(cell, way.of(cell)) for cell in cells_of(barred & walkable[near] & walkable[far])]
        sides = [
            (way.of(door), door) for door in self._doors for way in (_UP, _LEFT, _RIGHT) if self.open(way.of(door))
        ]
        return frozenset([*pairs, *(pair[::-1] for pair in pairs), *sides, *self._steep_banks()])

    def _steep_banks(self) -> Iterator[tuple[Cell, Cell]]:
        """Surf does not get a player off a slope, who can only face downhill there."""
        for cell in cells_of(_among(self.behaviours, self._tiles.slopes)):
            yield from ((cell, way.of(cell)) for way in Direction if self.at(way.of(cell)) == Terrain.WATER)

    def leaps(self) -> dict[tuple[Cell, Direction], Cell]:
        leaps = self._leaps.items()
        return {
            (start, way): end for (start, way), end in leaps if self.open(start) and self.open(end) and start != end
        }

    def waterfalls(self) -> Iterator[tuple[Cell, Cell]]:
        """Each as the water at its foot and the water at its head."""
        for (head, way), foot in self.leaps().items():
            if way is _DOWN and self.behaviour(way.of(head)) == self.behaviour(_UP.of(foot)) == self._tiles.waterfall:
                yield foot, head

    def _read_leaps(self) -> Iterator[tuple[tuple[Cell, Direction], Cell]]:
        for ledge in cells_of(_among(self.behaviours, _LEDGES)):
            way = _LEDGES[self.behaviour(ledge)]
            yield (way.of(ledge, -1), way), way.of(ledge)
        tiles = self._tiles
        for cell in cells_of(_among(self.behaviours, (*tiles.spinners, *tiles.currents, *tiles.ice))):
            for way in Direction:
                if self._flows(start := way.of(cell, -1), cell):
                    yield (start, way), self._slide(cell, way)

    def _flows(self, cell: Cell, beside: Cell) -> bool:
        """Nothing carries the player into the water, or out of it."""
        return self.open(beside) and (self.at(cell) == Terrain.WATER) == (self.at(beside) == Terrain.WATER)

    def _slide(self, cell: Cell, way: Direction) -> Cell:
        """Where a step onto a spinner, a current or ice ends. Only a spin goes on over plain ground."""
        tiles, spinning = self._tiles, False
        for _ in range(_LONGEST_SLIDE):
            behaviour = self.behaviour(cell)
            way = tiles.spinners.get(behaviour, tiles.currents.get(behaviour, way))
            spinning = behaviour in tiles.spinners or (spinning and behaviour != tiles.spinner_stop)
            if not (spinning or behaviour in tiles.currents or behaviour in tiles.ice):
                break
            if not self._flows(cell, way.of(cell)):
                break
            cell = way.of(cell)
        return cell

    def _shut_at_first(self) -> list[Cell]:
        """The cells that are open only in the layout that is swapped in."""
        blocks = self.layout.blocks
        behaviours = self.layout.attributes[blocks & _TILE] & _BEHAVIOUR
        shut = (blocks & _SOLID > 0) | _among(behaviours, (*self._tiles.rapids, *self._tiles.currents))
        return [cell for cell in cells_of(shut & (blocks != self._blocks)) if self.open(cell)]

    def barriers(self) -> Iterator[Barrier]:
        yield from self.script.barriers
        if (relaid := self.script.relaid) is not None:
            yield replace(relaid, cells=(*relaid.cells, *self._shut_at_first()))
        for door in self.script.doors:
            cells = [*self._shut(self._all_open - {self._events[event] for event in door.events}), *door.also]
            first, *others = map(EventCondition, door.events)
            yield Barrier(tuple(cells), AllOf((first, *others)) if others else first, door.keys, door.needs, door.wants)
        triggers = self.layout.triggers
        for guard in self.script.guards:
            watched = next((each.variable, each.step) for each in triggers if each.cell == guard.at)
            cells = [each.cell for each in triggers if (each.variable, each.step) == watched]
            yield Barrier(tuple(cells), guard.open_when, wants=guard.wants)

    def lever_gates(self) -> tuple[frozenset[Cell], frozenset[Cell]] | None:
        if self.script.lever is None:
            return None
        return frozenset(self._shut(())), frozenset(self._shut({self._events[self.script.lever]}))
