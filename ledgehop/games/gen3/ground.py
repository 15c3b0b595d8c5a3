"""What a map's tiles and elevations mean to someone on foot, and which of them the story changes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.conditions import AllOf, EventCondition
from ledgehop.core.maps import Barrier, Cell, Direction, Mechanism, Terrain, Underpass
from ledgehop.games.gen3.blocks import BEHAVIOUR, SOLID, TILE, Blocks, among, cells_of
from ledgehop.games.gen3.bytecode import Op, simulate
from ledgehop.games.gen3.cycling import CycleGround, Floor
from ledgehop.games.gen3.elevations import Elevations
from ledgehop.games.gen3.layout import Layout
from ledgehop.games.gen3.profile import FOR_GOOD, Profile
from ledgehop.games.gen3.rom import Rom


class Behaviour(IntEnum):
    CAVE_MOUTH = 0x60
    HOLE = 0x66
    DOOR = 0x69
    COUNTER = 0x80
    COMPUTER = 0x83


_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_ENCOUNTER_SHIFT, _LAND_ENCOUNTERS = 24, 1
_LEDGES = {0x38: _RIGHT, 0x39: _LEFT, 0x3A: _UP, 0x3B: _DOWN}
_FENCES = {_RIGHT: (0x30, 0x34, 0x36), _LEFT: (0x31, 0x35, 0x37), _UP: (0x32, 0x34, 0x35), _DOWN: (0x33, 0x36, 0x37)}
"""The behaviours that shut one side of a cell."""
_LAND = (Terrain.FLOOR, Terrain.WILD)
_CAVE_WALL, _LONGEST_SLIDE = 0x08, 200


class Ground:
    """With every door of the story open."""

    def __init__(self, rom: Rom, profile: Profile, layout: Layout, *, has_wild: bool) -> None:
        self.layout, self.script = layout, profile.script(layout.name)
        self._rom, self._events, self._tiles, self._flags = rom, profile.events, profile.tiles, profile.flags
        self._carrying = {**profile.tiles.currents, **profile.tiles.conveyors}
        self._all_open = {profile.events[event] for door in self.script.doors for event in door.events}
        self._laid = self._both_layouts()
        self._blocks = self._loaded(self._all_open)
        if self.script.lever is not None:
            pulled = self._loaded({profile.events[self.script.lever]})
            self._blocks = np.where(self._blocks & SOLID, pulled, self._blocks)
        self.behaviours = behaviours = self._behaviours(self._blocks)
        self._terrain = terrain = self._read_terrain(has_wild=has_wild)
        self._doors = [warp.cell for warp in layout.warps if self.behaviour(warp.cell) == Behaviour.DOOR]
        for x, y in (*self._doors, *self.script.beams):
            terrain[y, x] = Terrain.FLOOR
        landings = [warp.cell for warp in layout.warps if not self.behaviour(warp.cell)]
        self.elevations = Elevations(self._blocks, terrain, landings)
        self._unsettled = terrain.copy()
        """With currents and the like still open, though nobody comes to rest on them."""
        self._leaps = dict(self._read_leaps())
        terrain[among(behaviours, (*self._tiles.spinners, *self._carrying))] = Terrain.WALL
        for x, y in filter(self._is_eddy, self._open_sea()):
            terrain[y, x] = Terrain.WATER
        self.thin_ice = cells_of(behaviours == self._tiles.thin_ice) if self.script.thin_ice else []
        self.cycling = CycleGround(self._tiles, self.script, behaviours, terrain, self._floors())
        self.terrain = terrain.tobytes()

    def _behaviours(self, blocks: Blocks) -> NDArray[np.uint32]:
        return self.layout.attributes.take(blocks & TILE) & np.uint32(BEHAVIOUR)

    def _read_terrain(self, *, has_wild: bool) -> NDArray[np.uint8]:
        tiles, behaviours = self._tiles, self.behaviours
        terrain = np.full(behaviours.shape, Terrain.WATER if self.layout.underwater else Terrain.FLOOR, np.uint8)
        if has_wild:
            marked = self.layout.attributes[self._blocks & TILE] >> _ENCOUNTER_SHIFT & 7 == _LAND_ENCOUNTERS
            terrain[marked if tiles.wild is None else among(behaviours, tiles.wild)] = Terrain.WILD
        terrain[among(behaviours, (*tiles.waters, *tiles.currents))] = Terrain.WATER
        terrain[(self._blocks & SOLID > 0) | among(behaviours, (*tiles.rapids, *_LEDGES))] = Terrain.WALL
        terrain[behaviours == Behaviour.COUNTER] = Terrain.COUNTER
        return terrain

    def _both_layouts(self) -> Blocks:
        """The one that is swapped in, but with what only the first has: open cells, shores and cave mouths."""
        first, last = self.layout.blocks, self.layout.last_blocks
        if self.script.relaid in (None, FOR_GOOD):
            return last
        before, after = self._behaviours(first), self._behaviours(last)
        waters, rough = self._tiles.waters, among(before, (*self._tiles.currents, *self._tiles.rapids))
        lost = (last & SOLID > 0) | (among(before, waters) != among(after, waters)) | (before == Behaviour.CAVE_MOUTH)
        return np.where(lost & (first & SOLID == 0) & ~rough, first, last)

    def _floors(self) -> list[Floor]:
        if self.script.falls_to is None:
            return []
        relaid = self.script.relaid
        laid = (
            [(None, self._blocks)]
            if relaid is None
            else [(~relaid.open_when, self.layout.blocks), (relaid.open_when, self.layout.last_blocks)]
        )
        return [
            Floor(when, frozenset(cells_of(cracked)), frozenset(cells_of(~cracked & (blocks & SOLID == 0))))
            for when, blocks in laid
            for cracked in [self._behaviours(blocks) == self._tiles.cracked_floor]
        ]

    def _loaded(self, events: Collection[int]) -> Blocks:
        """The map once its loading script has run."""
        blocks = self._laid.copy()
        for command in simulate(self._rom, self._flags, self.layout.on_load, events):
            if command.op == Op.SET_TILE:
                x, y, tile, solid = command.arguments
                blocks[y, x] = int(blocks[y, x]) & ~(TILE | SOLID) | tile | (SOLID if solid else 0)
        return blocks

    def _shut(self, events: Collection[int]) -> list[Cell]:
        blocks = self._loaded(events)
        covered = [(x, y) for (x, y), *_ in self.layout.warps if blocks[y, x] != self._blocks[y, x]]
        return list(dict.fromkeys([*cells_of((blocks & SOLID > 0) & (self._blocks & SOLID == 0)), *covered]))

    def behaviour(self, cell: Cell) -> int:
        return int(self.behaviours[cell[1], cell[0]]) if self.layout.contains(cell) else 0

    def at(self, cell: Cell) -> int:
        return int(self._terrain[cell[1], cell[0]]) if self.layout.contains(cell) else Terrain.WALL

    def open(self, cell: Cell) -> bool:
        return self.at(cell) not in (Terrain.WALL, Terrain.COUNTER)

    def is_plain_wall(self, cell: Cell) -> bool:
        """Nothing comes of riding into it."""
        return self.layout.contains(cell) and not self.open(cell) and self.behaviour(cell) in (0, _CAVE_WALL)

    def is_warp(self, cell: Cell) -> bool:
        return any(warp.cell == cell for warp in self.layout.warps)

    def cliffs(self) -> frozenset[tuple[Cell, Cell]]:
        """The steps between open cells that an elevation or a fence forbids. A door opens only from below."""
        pairs = [*self.elevations.uneven_steps(), *self._fenced()]
        pairs = [(cell, to) for cell, to in pairs if self.open(cell) and self.open(to)]
        sides = [
            (way.of(door), door) for door in self._doors for way in (_UP, _LEFT, _RIGHT) if self.open(way.of(door))
        ]
        one_way = (*sides, *self._steep_banks(), *self.cycling.barred_steps())
        return frozenset([*pairs, *(pair[::-1] for pair in pairs), *one_way])

    def _fenced(self) -> Iterator[tuple[Cell, Cell]]:
        for way, shared in _FENCES.items():
            fences = (*shared, *(fence for fence, sides in self._tiles.fences.items() if way in sides))
            yield from ((cell, way.of(cell)) for cell in cells_of(among(self.behaviours, fences)))

    def underpasses(self) -> tuple[Underpass, ...]:
        return tuple(self.elevations.underpasses(self._fenced))

    def mechanism(self) -> Mechanism | None:
        return self.cycling.momentum() if self.script.mechanism is None else self.script.mechanism(self._blocks)

    def shallows(self) -> frozenset[Cell]:
        """Under water, Pokémon appear only in the seaweed."""
        bare = self.layout.underwater and ~among(self.behaviours, self._tiles.wild or ())
        return frozenset(cells_of((self._terrain == Terrain.WATER) & bare))

    def diving_spots(self) -> list[Cell]:
        """Where Dive may be used, to go down or to come up."""
        tiles, water = self._tiles, self._terrain == Terrain.WATER
        if self.layout.underwater:
            return cells_of(water & ~among(self.behaviours, (*tiles.no_surfacing, *tiles.warps)))
        return cells_of(water & among(self.behaviours, tiles.deep_waters))

    def _steep_banks(self) -> Iterator[tuple[Cell, Cell]]:
        """Surf does not get a player off a slope, who can only face downhill there, nor onto water by height alone."""
        for cell in self.elevations.flooded:
            yield from ((way.of(cell), cell) for way in Direction if self.at(way.of(cell)) in _LAND)
        for cell in cells_of(among(self.behaviours, self._tiles.slopes)):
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
        for ledge in cells_of(among(self.behaviours, _LEDGES)):
            way = _LEDGES[self.behaviour(ledge)]
            yield (way.of(ledge, -1), way), way.of(ledge)
        tiles = self._tiles
        for cell in cells_of(among(self.behaviours, (*tiles.spinners, *self._carrying, *tiles.ice))):
            for way in Direction:
                if self.open(cell) and self._flows(start := way.of(cell, -1), cell):
                    yield (start, way), self.slide(cell, way)
        for cell in cells_of(self.behaviours == tiles.muddy_slope):
            foot = cell
            while self.behaviour(foot) == tiles.muddy_slope:
                foot = _DOWN.of(foot)
            yield (_UP.of(cell), _DOWN), foot
        for (pad, to), way in product(self.pads().items(), Direction):
            yield (way.of(pad, -1), way), to

    def pads(self) -> dict[Cell, Cell]:
        """Warps that are leaps, since the map is not loaded anew."""
        if self.script.pads is None:
            return {}
        warps = self.layout.warps
        inner = {warp.cell: warps[warp.to_warp].cell for warp in warps if warp.to_map == self.layout.number}
        return {**inner, **self.script.pads}

    def _flows(self, cell: Cell, beside: Cell) -> bool:
        """Nothing carries the player into the water, or out of it."""
        if not self.layout.contains(cell) or not self.layout.contains(beside):
            return False
        here, there = (int(self._unsettled[y, x]) for x, y in (cell, beside))
        return there not in (Terrain.WALL, Terrain.COUNTER) and (here == Terrain.WATER) == (there == Terrain.WATER)

    def current(self, cell: Cell) -> Direction | None:
        return self._tiles.currents.get(self.behaviour(cell))

    def _open_sea(self) -> list[Cell]:
        """The currents that Surf may start on, and end on."""
        currents = among(self.behaviours, self._tiles.sea_currents)
        return cells_of(currents & (self._unsettled == Terrain.WATER))

    def _is_eddy(self, cell: Cell) -> bool:
        """Whether its current runs against a rock, where the player can steer again."""
        way = self._carrying[self.behaviour(cell)]
        return self.layout.contains(way.of(cell)) and self.slide(cell, way) == cell

    def launches(self) -> Iterator[tuple[Cell, Direction, Cell]]:
        """Where Surf leads from a shore onto a current, each with the last cell of the ride on this map."""
        for cell, way in product(self._open_sea(), Direction):
            if self.at(bank := way.of(cell, -1)) in _LAND and self.elevations.is_shore(bank) and not self.open(cell):
                yield bank, way, self.slide(cell, way)

    def slide(self, cell: Cell, way: Direction) -> Cell:
        """Where a step onto a spinner, a current or ice ends. Only a spin goes on over plain ground."""
        tiles, spinning = self._tiles, False
        for _ in range(_LONGEST_SLIDE):
            behaviour = self.behaviour(cell)
            way = tiles.spinners.get(behaviour, self._carrying.get(behaviour, way))
            spinning = behaviour in tiles.spinners or (spinning and behaviour != tiles.spinner_stop)
            if not (spinning or behaviour in self._carrying or behaviour in tiles.ice):
                break
            if not self._flows(cell, way.of(cell)):
                ashore = (
                    behaviour in tiles.currents and self.open(way.of(cell)) and self.elevations.is_shore(way.of(cell))
                )
                return way.of(cell) if ashore else cell
            cell = way.of(cell)
        return cell

    def drifts(self) -> Iterator[tuple[Cell, Direction, Cell]]:
        """The steps after which a current carries the player to the map's edge, each with its last cell."""
        for (start, way), end in self._leaps.items():
            if self.open(start) and (onward := self.current(end)) and not self.layout.contains(onward.of(end)):
                yield start, way, end

    def _shut_at_first(self) -> list[Cell]:
        """The cells that are open only in the layout that is swapped in."""
        blocks = self.layout.blocks
        shut = (blocks & SOLID > 0) | among(self._behaviours(blocks), (*self._tiles.rapids, *self._tiles.currents))
        return [cell for cell in cells_of(shut & (blocks != self._blocks)) if self.open(cell)]

    def barriers(self) -> Iterator[Barrier]:
        yield from self.script.barriers
        yield from self.cycling.barriers()
        if (relaid := self.script.relaid) is not None and relaid is not FOR_GOOD:
            yield replace(relaid, cells=(*relaid.cells, *self._shut_at_first()))
            if lost := cells_of(self._laid != self.layout.last_blocks):
                yield replace(relaid, cells=tuple(lost), open_when=~relaid.open_when)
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
