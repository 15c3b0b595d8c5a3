"""Doors, mats, stairs, map edges, holes, elevators and levers, all as exits."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ledgehop.core.keys import Talk
from ledgehop.core.maps import Cell, Direction, Exit, Place, Terrain, Thing
from ledgehop.games.gen1.ground import Ground
from ledgehop.games.gen1.layout import BACK_OUTSIDE, DIRECTIONS, OVERWORLD, PLATEAU, SHIP, SHIP_PORT, Layout, Warp
from ledgehop.games.gen1.profile import Tables
from ledgehop.games.gen1.rom import Rom
from ledgehop.games.gen1.things import ELEVATOR_PANEL, LEVER

_CARPET_TILESETS = (OVERWORLD, SHIP, SHIP_PORT, PLATEAU)
_WARP_FRAMES, _EDGE_FRAMES, _HOLE_FRAMES, _ELEVATOR_FRAMES, _LEVER_FRAMES = 70, 24, 200, 500, 200
_EDGE_SPACING = 5
"""Of a wide edge, the ends and every fifth cell are exits. More would slow the router and save few steps."""


class ExitReader:
    def __init__(self, rom: Rom, tables: Tables, grounds: Mapping[int, Ground]) -> None:
        self._rom, self._grounds = rom, grounds
        self._carpets = {
            direction: rom.until(rom.follow(tables.carpet_tiles + 2 * index))
            for index, direction in enumerate(DIRECTIONS)
        }
        self._doors_from_outside: dict[int, list[tuple[Layout, int]]] = {}
        for ground in grounds.values():
            for index, warp in enumerate(ground.layout.warps if ground.layout.outdoors else ()):
                self._doors_from_outside.setdefault(warp.to_map, []).append((ground.layout, index))

    def read(self, ground: Ground, things: Sequence[Thing]) -> tuple[Exit, ...]:
        holes = [Exit(cell, to, frames=_HOLE_FRAMES) for cell, to in ground.script.holes.items()]
        levers = [
            Exit(stand, Place(thing.place.map, *stand), frames=_LEVER_FRAMES, key=Talk(thing.name), pulls_lever=True)
            for thing in things
            if thing.name.startswith(LEVER) and ground.script.lever_doors
            for stand in [Direction.DOWN.of(thing.place.cell)]
        ]
        return (*self._warps(ground), *self._edges(ground), *holes, *levers)

    def _warps(self, ground: Ground) -> Iterator[Exit]:
        layout, elevator = ground.layout, ground.script.elevator
        for warp in layout.warps:
            if not ground.open(warp.cell) or (ground.script.one_way and warp.cell[1]):
                continue
            automatic = ground.tile(warp.cell) in layout.tileset.warps
            for push in [None] if automatic else self._pushes(ground, warp.cell):
                if elevator is not None:
                    for floor in range(elevator.floors):
                        to = self._arrival(layout, Warp(warp.cell, *self._rom.read(elevator.floors_at + 2 * floor, 2)))
                        if to is not None:
                            yield Exit(
                                warp.cell, to, push, _ELEVATOR_FRAMES, elevator.needs, Talk(ELEVATOR_PANEL, floor)
                            )
                elif (to := self._arrival(layout, warp)) is not None:
                    yield Exit(warp.cell, to, push, _WARP_FRAMES)

    def _pushes(self, ground: Ground, cell: Cell) -> list[Direction]:
        """The directions in which a doormat leads out."""
        carpets = ground.script.carpets
        if ground.layout.tileset.number in _CARPET_TILESETS if carpets is None else carpets:
            only = ground.script.carpet_tile
            tiles = self._carpets if only is None else dict.fromkeys(DIRECTIONS, bytes([only]))
            ways = [way for way in DIRECTIONS if ground.tile(way.of(cell)) in tiles[way]]
            return [way for way in ways if not ground.open(way.of(cell))]
        return [way for way in DIRECTIONS if not ground.layout.contains(way.of(cell))]

    def _arrival(self, layout: Layout, warp: Warp) -> Place | None:
        if warp.to_map == BACK_OUTSIDE:
            target = self._outside(layout, warp)
        else:
            target = self._grounds[warp.to_map].layout if warp.to_map in self._grounds else None
        if target is None or warp.to_warp >= len(target.warps):
            return None
        return Place(target.name, *target.warps[warp.to_warp].cell)

    def _outside(self, layout: Layout, warp: Warp) -> Layout | None:
        """The game remembers where the player came from. That is the outdoor map whose door lands nearest."""

        def mismatch(door: tuple[Layout, int]) -> tuple[bool, int]:
            outside, index = door
            x, y = layout.warps[min(outside.warps[index].to_warp, len(layout.warps) - 1)].cell
            return index != warp.to_warp, abs(x - warp.cell[0]) + abs(y - warp.cell[1])

        doors = self._doors_from_outside.get(layout.number)
        return min(doors, key=mismatch)[0] if doors else None

    def _edges(self, ground: Ground) -> Iterator[Exit]:
        layout = ground.layout
        for direction, to_map, y, x in layout.edges:
            beyond = self._grounds[to_map]
            if direction.dy:
                row = 0 if direction is Direction.UP else layout.height - 1
                steps = [((along, row), (along + x, y)) for along in range(layout.width)]
            else:
                column = 0 if direction is Direction.LEFT else layout.width - 1
                steps = [((column, along), (x, along + y)) for along in range(layout.height)]

            def crossing(step: tuple[Cell, Cell], beyond: Ground = beyond) -> tuple[bool, bool]:
                afloat = ground.at(step[0]) == Terrain.WATER
                launches = not afloat and beyond.at(step[1]) == Terrain.WATER
                return ground.open(step[0]) and beyond.open(step[1]) and not launches, afloat

            for (crossable, _), group in groupby(steps, crossing):
                run = list(group)
                for here, there in dict.fromkeys([*run[::_EDGE_SPACING], run[-1]]) if crossable else ():
                    yield Exit(here, Place(beyond.layout.name, *there), direction, _EDGE_FRAMES)
