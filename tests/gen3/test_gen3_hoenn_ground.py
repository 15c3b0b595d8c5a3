"""Bridges, bicycles, dives and mechanisms, on maps drawn in text with Emerald's tiles."""

from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_cartridge import toy_world

from ledgehop.core.conditions import EventCondition
from ledgehop.core.keys import UseMove
from ledgehop.core.maps import Area, Barrier, Direction, Place
from ledgehop.games.gen3.actions.walking import Walking
from ledgehop.games.gen3.emerald.mechanisms import Beams, Carousels, Gate, Shutters, TurningGates
from ledgehop.games.gen3.emerald.tiles import TILES
from ledgehop.games.gen3.exits import ExitReader
from ledgehop.games.gen3.ground import Ground
from ledgehop.games.gen3.layout import Edge, Warp
from ledgehop.games.gen3.profile import Script, Site
from ledgehop.tools.pathfinding.grid import SHUT, Grid
from ledgehop.tools.pathfinding.mechanisms import allows, path_through

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
WAYS = {way.name[0]: way for way in Direction}
_TILES = {
    # letter: behaviour, elevation
    ".": (0, 3), "#": (0, 0), "^": (0, 4), "/": (0, 0), "B": (0, 15), "~": (0x15, 1), "d": (0x12, 1), "w": (0x22, 3),
    "n": (0x19, 3), "<": (0x51, 1), "m": (0xD0, 3), "c": (0xD2, 3), "b": (0xD1, 3), "-": (0xD6, 3), "i": (0xD4, 3),
    '"': (0x03, 3), "v": (0x3B, 0), "p": (0x0E, 3),
}  # fmt: skip
WHOLE = EventCondition("whole")


def blocks(picture):
    numbers = {tile: number | 0x400 * (tile in "#v") | _TILES[tile][1] << 12 for number, tile in enumerate(_TILES)}
    return np.array([[numbers[tile] for tile in row] for row in picture.split()], "<u2")


def ground_of(picture, script=None, *, later=None, name="here", **layout):
    world, cells = toy_world(), blocks(picture)
    profile = replace(world.profile, tiles=TILES, scripts={name: script or Script()})
    attributes = np.array([behaviour for behaviour, _ in _TILES.values()], "<u4")
    plain = {"number": 0, "warps": (), "edges": (), "triggers": (), "on_load": 0}
    layout = replace(
        next(iter(world.layouts.values())), name=name, width=cells.shape[1], height=cells.shape[0], blocks=cells,
        last_blocks=blocks(later or picture), attributes=attributes, **plain | layout,
    )  # fmt: skip
    return Ground(world.rom, profile, layout, has_wild=False)


def exits_of(*grounds):
    world = toy_world()
    return ExitReader(world.rom, replace(world.profile, tiles=TILES), dict(enumerate(grounds))).read(grounds[0], ())


def area_of(ground):
    size = ground.layout.width, ground.layout.height
    return Area(0, "here", *size, ground.terrain, ground.cliffs(), ground.leaps(), underpasses=ground.underpasses())


def spelt(path):
    return None if path is None else "".join(step.direction.name[0] for step in path)


def way(ground, start, end, *, tolls=(), beneath=False):
    grid = Grid(area := area_of(ground))
    return spelt(grid.path(grid.costs(tolls, surf=True), start, [end], area.underpasses[0] if beneath else None))


def solved(ground, mechanism, state, start, end):
    grid = Grid(area_of(ground))
    path = path_through(grid, grid.costs(), mechanism, state, grid.index(start), [end])
    assert path is None or allows(mechanism, state, path)
    return spelt(path)


CROSSING = "#..# ^BB^ #..#"


@pytest.mark.parametrize(
    ("picture", "start", "end", "expected"),
    [
        pytest.param(CROSSING, (0, 1), (3, 1), "RRR", id="over"),
        pytest.param(CROSSING, (1, 0), (1, 2), "DD", id="beneath"),
        pytest.param(CROSSING, (1, 0), (3, 1), None, id="not up from beneath"),
        pytest.param(CROSSING, (1, 1), (1, 2), None, id="not down from the top"),
        pytest.param("#../ ^BB^ #..#", (1, 2), (0, 1), "RUURDLLL", id="beneath, up the ramp and over"),
        pytest.param("#~# .B. #~#", (1, 0), (1, 2), "DD", id="surfing beneath"),
        pytest.param("#~# .B. #~#", (1, 1), (1, 2), None, id="no Surf off a bridge"),
    ],
)
def test_bridges(picture, start, end, expected):
    assert way(ground_of(picture), start, end) == expected


def test_a_player_beneath_a_bridge_stays_down_there_and_keeps_clear_of_people_overhead():
    ground = ground_of(CROSSING)
    assert (way(ground, (1, 1), (1, 2), beneath=True), way(ground, (1, 1), (0, 1), beneath=True)) == ("D", None)
    assert way(ground, (1, 0), (1, 2), tolls=[((1, 1), SHUT)]) == "RDDL"
    [underpass] = ground.underpasses()
    assert [underpass.level.holds(SimpleNamespace(elevation=lambda at=at: at)) for at in (3, 4)] == [True, False]


def test_a_muddy_slope_is_a_slide_down_and_takes_a_run_up():
    ground = ground_of(". m m . .")
    momentum = ground.mechanism()
    assert ground.leaps()[(0, 0), DOWN] == (0, 3)
    assert solved(ground, momentum, momentum.state(None), (0, 3), (0, 0)) == "DUUUU"
    assert [(barrier.cells, barrier.wants) for barrier in ground.barriers()] == [(((0, 1), (0, 2)), "the Mach Bike")]


def test_long_grass_is_no_place_for_a_run_up():
    ground = ground_of('. m . " "')
    momentum = ground.mechanism()
    assert solved(ground, momentum, momentum.state(None), (0, 4), (0, 0)) is None
    assert ground.cycling.footpaths == {(0, 3), (0, 4)}


def test_a_floor_that_cracks_with_the_story_is_fallen_through_only_then():
    ground = ground_of(".c#", Script(relaid=Barrier((), WHOLE), falls_to="cellar"), later="...")
    [fall] = exits_of(ground, ground_of("...", name="cellar"))
    assert (fall.cell, fall.push, fall.to, fall.needs) == ((0, 0), RIGHT, Place("cellar", 1, 0), ~WHOLE)
    games = [SimpleNamespace(event=lambda _name, whole=whole: whole) for whole in (True, False)]
    assert [ground.cycling.fast_cells(game) for game in games] == [set(), {(1, 0)}]


def test_what_only_the_first_layout_has_is_shut_once_the_other_is_laid():
    ground = ground_of("...#", Script(relaid=Barrier((), WHOLE)), later=".#~.")
    assert {barrier.cells: barrier.open_when for barrier in ground.barriers()} == {
        ((3, 0),): WHOLE,
        ((1, 0), (2, 0)): ~WHOLE,
    }


def test_a_lone_rail_is_reached_only_crosswise():
    assert way(ground_of(".-i"), (0, 0), (2, 0)) is None
    assert way(ground_of(".-- ##i"), (0, 0), (2, 1)) == "RRD"


def test_dive_leads_down_from_deep_water_and_up_where_nothing_is_overhead():
    above, below = ground_of("~ddd", dives_to=1), ground_of("w.n#", name="below", underwater=True, surfaces_to=1)
    assert [(exit.to, exit.key) for exit in exits_of(above, below)] == [
        (Place("below", x, 0), UseMove("Dive")) for x in (1, 2)
    ]
    assert [exit.cell for exit in exits_of(below, above)] == [(0, 0), (1, 0)]
    assert below.shallows() == {(1, 0), (2, 0)}


def test_a_script_says_where_dive_leads():
    crater, vault = Place("crater", 9, 9), Place("vault", 1, 1)
    exits = exits_of(ground_of("ddd", Script(dives={None: crater, (1, 0): vault})))
    assert {exit.cell: exit.to for exit in exits} == {(0, 0): crater, (1, 0): vault, (2, 0): crater}


def test_a_current_runs_on_into_the_next_map_and_may_be_joined_from_a_shore():
    ground = ground_of("<<~ #.#", edges=(Edge(LEFT, 0, 1),))
    rides = {(exit.cell, exit.push, exit.key): exit.to for exit in exits_of(ground, ground_of(".<< ###", name="west"))}
    assert rides == dict.fromkeys([((2, 0), LEFT, None), ((1, 1), UP, UseMove("Surf"))], Place("west", 0, 0))


def test_a_current_ends_against_a_rock():
    assert way(ground_of("#<<~ #~##"), (3, 0), (1, 1)) == "LD"


def test_pads_that_keep_the_mechanism_are_leaps():
    ground = ground_of(".p#p.", Script(pads={}), warps=(Warp((1, 0), 0, 1), Warp((3, 0), 0, 0)))
    assert (way(ground, (0, 0), (4, 0)), exits_of(ground)) == ("RR", ())


def test_a_switch_swaps_the_beams_unless_it_was_pressed_last():
    beams = Beams(((0, 0), (0, 1)), (((2, 0),), ()), pressed=1, swapped=2, off=3)

    def state(pressed, *flags):
        return beams.state(SimpleNamespace(event=flags.__contains__, variable=lambda _number: pressed))

    ways = [solved(ground_of(".... .###"), beams, each, (1, 0), (3, 0)) for each in (state(0), state(1), state(1, 3))]
    assert ways == ["LRRR", None, "RR"]  # the way back from the second switch leads over the first


def test_shutters_follow_the_last_button():
    shutters = Shutters({(0, 0): 7}, {0: ((2, 0),), 7: ()})
    states = [shutters.state(SimpleNamespace(variable=lambda _number, on=on: on)) for on in (0, 1)]
    assert [solved(ground_of("...."), shutters, state, (1, 0), (3, 0)) for state in states] == ["LRRR", "RR"]


def test_a_gate_turns_with_a_push_unless_a_wall_jams_an_arm():
    free, jammed = (TurningGates([Gate((1, 1), (1, 1, 0, 0))], blocks(picture)) for picture in (".. ..", ".. .#"))
    start = free.state(SimpleNamespace(variable=lambda _number: 0x0200))
    assert (free.after(start, RIGHT, (1, 0)), free.after(start, LEFT, (0, 0))) == ((1,), (3,))
    assert (jammed.after(start, RIGHT, (1, 0)), jammed.after(start, DOWN, (0, 1))) == (None, start)


def test_a_switch_moves_a_statue_along_its_arrows():
    arrows = np.array([[0, 0, 0x251, 0], [0, 0, 0x253, 0]], "<u2")
    carousels = Carousels({(0, 0): 0x250}, [4], arrows)
    statue = type("Statue", (), {"actor": 4})()
    state = carousels.state(SimpleNamespace(actors=lambda: {statue: (2, 0)}))
    assert solved(ground_of(".... ##.#"), carousels, state, (1, 0), (3, 0)) == "LRRR"


class Cyclist:
    """A console and a field for `Walking`. Each frame is a whole step, by the rules of the game's bicycles."""

    def __init__(self, picture, cell, bicycle):
        self.ground, self.cell, self.bicycle, self.heading = ground_of(picture), cell, bicycle, DOWN
        self.pace = self.speed = self.trick = 0
        self.trail, self.leaps, self.clock = [], self.ground.leaps(), self
        ram = SimpleNamespace(avatar=0, controls_locked=1)
        world = SimpleNamespace(profile=SimpleNamespace(ram=ram, flags=None, tiles=TILES), grounds={0: self.ground})
        self.walk = Walking(self, world, self, self, self, self).walk

    def byte(self, address):
        return {0: self.bicycle, 8: self.trick}.get(address, 0)

    def read(self, address, _length):
        return (self.pace, self.speed) if address == 0x0A else self.cell

    def tick(self, _frames, held):
        heading = next((way for way in Direction if way.button in held), None)
        if self.bicycle == ACRO_BIKE:
            self.trick = 3 * ("b" in held and (self.trick == 3 or heading is None))
            if heading is not None:
                self._move(heading, "hop" if self.trick else "jump" if "b" in held else "ride")
        elif heading is not None:
            pace, self.speed, self.pace = self.pace, self.pace + self.pace // 2, min(self.pace + 1, 2)
            self._move(heading, pace)
        elif self.speed:
            self.pace = self.speed = self.speed - 1
            self._move(self.heading, self.pace)
        else:
            self.pace = 0

    def _move(self, heading, how):
        self.heading, to = heading, self.leaps.get((self.cell, heading), heading.of(self.cell))
        if self.ground.open(to):
            self.cell = to
            self.trail.append(how)
        else:
            self.pace = self.speed = 0

    def require_sound(self, _list): ...
    def area(self):
        return area_of(self.ground)

    def position(self):
        return Place("here", *self.cell)

    def facing(self):
        return self.heading

    def actors(self):
        return {}

    def player_figure(self):
        return 0x100

    def fast_cells(self):
        return self.ground.cycling.fast_cells(None)

    def until_waiting(self):
        return SimpleNamespace(site=Site.OVERWORLD)


MACH_BIKE, ACRO_BIKE = 2, 4


def ride(picture, start, steps, bicycle=MACH_BIKE):
    cyclist = Cyclist(picture, start, bicycle)
    assert cyclist.walk([WAYS[step] for step in steps]) == len(steps)
    assert cyclist.speed == 0
    return cyclist


@given(st.lists(st.sampled_from(["U", "D", "L", "R", "RRRR", "DDDD"]), max_size=6).map("".join))
def test_the_mach_bike_keeps_to_any_path_and_stops_at_its_end(steps):
    cyclist = ride(" ".join(["." * 32] * 32), (7, 7), steps)
    assert cyclist.cell == (7 + steps.count("R") - steps.count("L"), 7 + steps.count("D") - steps.count("U"))
    assert len(cyclist.trail) == len(steps)


def test_the_mach_bike_is_at_full_speed_for_most_of_a_long_way():
    assert ride("." * 12, (0, 0), "R" * 9).trail == [0, 1, 2, 2, 2, 2, 2, 1, 0]


def test_a_wall_stops_it_where_a_slope_leaves_no_room_to_brake():
    cyclist = ride("# . m m . . .", (0, 6), "UUUUU")
    assert (cyclist.cell, cyclist.trail) == ((0, 1), [0, 1, 2, 2, 2])


def test_the_wall_beside_a_ledge_does_not_stop_it_beyond_the_ledge():
    for run_up, side in product(range(1, 5), ("#v.", ".v#")):
        cyclist = ride(" ".join([*["..."] * 5, side, "...", "..."]), (0, 5 - run_up), "D" * (run_up - 1) + "RD")
        assert cyclist.cell == (1, 6)


def test_the_acro_bike_hops_up_bumps_and_jumps_between_rails():
    assert ride(". b b .", (0, 3), "UUU", ACRO_BIKE).trail == ["hop", "hop", "ride"]
    assert ride(".-- ##i", (0, 0), "RRD", ACRO_BIKE).trail == ["ride", "ride", "jump"]
