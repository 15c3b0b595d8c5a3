"""Doors, mats, stairs, holes, thin ice, waterfalls, dives, map edges, elevators and levers, all as exits."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product

from ledgehop.core.conditions import Cleared, FieldMoveCondition
from ledgehop.core.keys import Talk, UseMove
from ledgehop.core.maps import Cell, Direction, Exit, Place, Terrain, Thing
from ledgehop.core.names import pair_id
from ledgehop.games.gen3.blocks import patches
from ledgehop.games.gen3.bytecode import ANSWER, Op, simulate
from ledgehop.games.gen3.ground import Behaviour, Ground
from ledgehop.games.gen3.layout import WHERE_THE_SCRIPT_SAYS, Edge, Warp
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.things import ELEVATOR_PANEL

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_ESCALATORS = (0x6A, 0x6B)
_PUSHES: dict[int, Direction | None] = {
    **dict.fromkeys((Behaviour.CAVE_MOUTH, 0x61, Behaviour.HOLE, 0x67, 0x68, Behaviour.DOOR, *_ESCALATORS)),
    0x62: _RIGHT,
    0x63: _LEFT,
    0x64: _UP,
    0x65: _DOWN,
}
"""The behaviours on which a warp works, each with the way to push on, if it takes that."""
_STEPS_OFF: dict[int, Direction] = {Behaviour.CAVE_MOUTH: _DOWN, Behaviour.DOOR: _DOWN} | dict.fromkeys(
    _ESCALATORS, _RIGHT
)
_WARP_FRAMES, _EDGE_FRAMES, _ELEVATOR_FRAMES, _LEVER_FRAMES = 130, 20, 600, 200
_SWEEP_FRAMES, _THIN_ICE_FRAMES, _WATERFALL_FRAMES = 400, 220, 500
_DIVE_FRAMES, _DRIFT_FRAMES, _LAUNCH_FRAMES = 420, 200, 460
_WATERFALL, _DIVE, _SURF = "Waterfall", "Dive", "Surf"
_EDGE_SPACING = 5
"""Of a wide edge, the ends and every fifth cell are exits. More would slow the router and save few steps."""


class ExitReader:
    def __init__(self, rom: Rom, profile: Profile, grounds: Mapping[int, Ground]) -> None:
        self._rom, self._flags, self._grounds = rom, profile.flags, grounds
        self._pushes = {**_PUSHES, **profile.tiles.warps}
        self._steps_off = {**_STEPS_OFF, **profile.tiles.steps_off}
        self._lever_name = profile.lever_name
        self._every_flag = range(8 * profile.save.flag_bytes)

    def read(self, ground: Ground, things: Sequence[Thing]) -> tuple[Exit, ...]:
        edges = [exit for edge in ground.layout.edges for exit in self._crossings(ground, edge)]
        rarer = (*self._levers(ground, things), *self._thin_ice(ground), *self._waterfalls(ground))
        rarer += (*self._falls(ground), *self._dives(ground), *self._drifts(ground))
        return (*self._warps(ground), *edges, *rarer, *ground.script.exits)

    def _warps(self, ground: Ground) -> Iterator[Exit]:
        script, pads = ground.script, ground.pads()
        for warp in ground.layout.warps:
            behaviour = ground.behaviour(warp.cell)
            if behaviour not in self._pushes or not ground.open(warp.cell) or warp.cell in pads:
                continue
            push = self._pushes[behaviour]
            if warp.to_map == WHERE_THE_SCRIPT_SAYS:
                for floor, to in self._floors(ground):
                    yield Exit(warp.cell, to, push, _ELEVATOR_FRAMES, script.floors_need, Talk(ELEVATOR_PANEL, floor))
            elif (arrival := self._arrival(warp)) is not None and not (script.one_way and push is _DOWN):
                if behaviour == Behaviour.HOLE and (undertow := script.undertow) is not None:
                    yield Exit(warp.cell, arrival, push, _WARP_FRAMES, undertow.calm, wants="the current below dammed")
                    yield Exit(warp.cell, undertow.to, push, _SWEEP_FRAMES, ~undertow.calm, wants="the current below")
                else:
                    yield Exit(warp.cell, arrival, push, _WARP_FRAMES)

    @staticmethod
    def _thin_ice(ground: Ground) -> Iterator[Exit]:
        """The player pushes on from firm ground until it breaks. One who is out on the ice steps back onto a crack."""
        if (ice := ground.script.thin_ice) is not None:
            for cell, way in product(ground.thin_ice, Direction):
                if ground.open(beside := way.of(cell, -1)):
                    crack = Cleared(Place(ground.layout.name, *cell)) if beside in ground.thin_ice else None
                    yield Exit(beside, Place(ice.below, *cell), way, _THIN_ICE_FRAMES, crack, wants="a crack")

    def _falls(self, ground: Ground) -> Iterator[Exit]:
        """A cracked floor gives way under whoever steps on it slowly."""
        if (name := ground.script.falls_to) is None:
            return
        below = next(each for each in self._grounds.values() if each.layout.name == name)
        for floor in ground.cycling.floors:
            for cell, way in product(sorted(floor.cracked), Direction):
                if (firm := way.of(cell, -1)) in floor.firm and below.open(cell):
                    yield Exit(firm, Place(name, *cell), way, _THIN_ICE_FRAMES, floor.when)

    def _dives(self, ground: Ground) -> Iterator[Exit]:
        layout, scripted = ground.layout, ground.script.dives
        beyond = self._grounds.get((layout.surfaces_to if layout.underwater else layout.dives_to) or -1)
        if beyond is not None:
            spots = [cell for cell in ground.diving_spots() if beyond.at(cell) == Terrain.WATER]
            dives = {cell: Place(beyond.layout.name, *cell) for cell in _thinned(spots)}
        else:
            spots = [*_thinned(ground.diving_spots()), *filter(None, scripted)] if scripted else []
            dives = {cell: scripted.get(cell, scripted[None]) for cell in spots}
        for cell, to in dives.items():
            yield Exit(cell, to, None, _DIVE_FRAMES, FieldMoveCondition(_DIVE), UseMove(_DIVE))

    def _drifts(self, ground: Ground) -> Iterator[Exit]:
        """Currents that run on into the next map, or that start at a shore."""
        for start, way, last in ground.drifts():
            if to := self._at_rest(ground, last):
                yield Exit(start, to, way, _DRIFT_FRAMES)
        for bank, way, last in ground.launches():
            if (to := self._at_rest(ground, last)) and to != Place(ground.layout.name, *bank):
                yield Exit(bank, to, way, _LAUNCH_FRAMES, FieldMoveCondition(_SURF), UseMove(_SURF))

    def _at_rest(self, ground: Ground, last: Cell) -> Place | None:
        """Where a ride ends whose last cell on this map is that one."""
        if ground.open(last):
            return Place(ground.layout.name, *last)
        onward = ground.current(last)
        return None if onward is None else self._carried_over(ground, last, onward)

    def _carried_over(self, ground: Ground, cell: Cell, way: Direction) -> Place | None:
        """Where a surfer comes to rest who leaves the map from this cell."""
        for edge in ground.layout.edges:
            beyond = self._grounds.get(edge.to_map)
            if beyond is None or edge.direction is not way:
                continue
            first = dict(self._steps_over(ground, beyond, edge)).get(cell)
            if first is None or beyond.current(first) is way.opposite:
                continue
            if beyond.at(first) == Terrain.WATER or beyond.current(first) or beyond.elevations.is_shore(first):
                return self._at_rest(beyond, beyond.slide(first, way))
        return None

    @staticmethod
    def _waterfalls(ground: Ground) -> Iterator[Exit]:
        """Going down takes no move, and is a leap."""
        for foot, head in ground.waterfalls():
            to = Place(ground.layout.name, *head)
            yield Exit(foot, to, _UP, _WATERFALL_FRAMES, FieldMoveCondition(_WATERFALL), UseMove(_WATERFALL))

    def _floors(self, ground: Ground) -> Iterator[tuple[int, Place]]:
        for floor in range(ground.script.floors):
            commands = simulate(
                self._rom, self._flags, ground.layout.signs[0].script, self._every_flag, {ANSWER: floor}
            )
            group, number, *cell = next(command.arguments for command in commands if command.op == Op.SET_WAY_OUT)
            yield floor, self._place(self._grounds[pair_id(group, number)], (cell[0], cell[1]))

    def _arrival(self, warp: Warp) -> Place | None:
        beyond = self._grounds.get(warp.to_map)
        if beyond is None or warp.to_warp >= len(beyond.layout.warps):
            return None
        return self._place(beyond, beyond.layout.warps[warp.to_warp].cell)

    def _place(self, ground: Ground, cell: Cell) -> Place:
        """The game walks the player out of a doorway, and past a door that shuts behind them."""
        if ground.script.walks_in_to is not None:
            return Place(ground.layout.name, *ground.script.walks_in_to)
        way = self._steps_off.get(ground.behaviour(cell))
        return Place(ground.layout.name, *(way.of(cell) if way and ground.open(way.of(cell)) else cell))

    @staticmethod
    def _steps_over(ground: Ground, beyond: Ground, edge: Edge) -> list[tuple[Cell, Cell]]:
        near, far, way = ground.layout, beyond.layout, edge.direction
        if way.dy:
            row, other = (0, far.height - 1) if way is _UP else (near.height - 1, 0)
            return [((along, row), (along - edge.shift, other)) for along in range(near.width)]
        column, other = (0, far.width - 1) if way is _LEFT else (near.width - 1, 0)
        return [((column, along), (other, along - edge.shift)) for along in range(near.height)]

    def _crossings(self, ground: Ground, edge: Edge) -> Iterator[Exit]:
        if (beyond := self._grounds.get(edge.to_map)) is None:
            return
        way, steps = edge.direction, self._steps_over(ground, beyond, edge)

        def crossing(step: tuple[Cell, Cell]) -> tuple[bool, bool]:
            here, there = step
            afloat, stays_afloat = ground.at(here) == Terrain.WATER, beyond.at(there) == Terrain.WATER
            alike = ground.open(here) and beyond.open(there) and afloat == stays_afloat and not beyond.current(there)
            return alike and ground.elevations.meets(here, beyond.elevations, there), afloat

        for (crossable, _), group in groupby(steps, crossing):
            run = list(group)
            for here, there in dict.fromkeys([*run[::_EDGE_SPACING], run[-1]]) if crossable else ():
                yield Exit(here, Place(beyond.layout.name, *there), way, _EDGE_FRAMES)
        for here, there in steps:
            swept = ground.at(here) == Terrain.WATER and beyond.current(there)
            if swept and (to := self._carried_over(ground, here, way)):
                yield Exit(here, to, way, _DRIFT_FRAMES)

    def _levers(self, ground: Ground, things: Sequence[Thing]) -> Iterator[Exit]:
        for thing in things if ground.script.lever else ():
            if thing.name.startswith(self._lever_name):
                stand = Place(thing.place.map, *_DOWN.of(thing.place.cell))
                yield Exit(stand.cell, stand, frames=_LEVER_FRAMES, key=Talk(thing.name), pulls_lever=True)


def _thinned(cells: Sequence[Cell]) -> list[Cell]:
    """A few from each patch: its two ends, and those on a lattice."""
    ends = (cell for patch in patches(cells) for cell in (min(patch), max(patch)))
    return sorted({*ends, *((x, y) for x, y in cells if x % _EDGE_SPACING == y % _EDGE_SPACING == 0)})
