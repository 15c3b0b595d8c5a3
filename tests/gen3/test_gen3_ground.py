"""Ice, currents, waterfalls and swapped layouts on maps drawn in text, and the menus of FireRed's ferries."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from toy_cartridge import toy_world

from ledgehop.core.conditions import Cleared, EventCondition, FieldMoveCondition
from ledgehop.core.keys import UseMove
from ledgehop.core.maps import Barrier, Direction, Place
from ledgehop.games.gen3.exits import ExitReader
from ledgehop.games.gen3.frlg.scripts import scripts
from ledgehop.games.gen3.ground import Ground
from ledgehop.games.gen3.layout import Warp
from ledgehop.games.gen3.profile import Script, ThinIce, Undertow

_BEHAVIOURS = {".": 0, "#": 0, "~": 0x20, "W": 0x22, "<": 0x23, "i": 0x24, "t": 0x25, "O": 0x66}
_SOLID = 0x400
CALM = EventCondition("gate_open")


def _blocks(picture):
    tiles = list(_BEHAVIOURS)
    return np.array([[tiles.index(tile) | _SOLID * (tile == "#") for tile in row] for row in picture.split()], "<u2")


def read(picture, script=None, *, later=None, warps=()):
    """A map's ground and its exits."""
    world, blocks = toy_world(), _blocks(picture)
    profile = replace(world.profile, scripts={"cave": script or Script()})
    layout = replace(
        next(iter(world.layouts.values())),
        name="cave", width=blocks.shape[1], height=blocks.shape[0], blocks=blocks, warps=warps, edges=(), triggers=(),
        last_blocks=_blocks(later or picture), attributes=np.array(list(_BEHAVIOURS.values()), "<u4"),
    )  # fmt: skip
    ground = Ground(world.rom, profile, layout, has_wild=False)
    return ground, ExitReader(world.rom, profile, {0: ground}).read(ground, ())


def test_ice_carries_the_player_to_firm_ground_or_a_wall():
    leaps = read(".iii.. .ii###")[0].leaps()
    assert (leaps[(0, 0), Direction.RIGHT], leaps[(0, 1), Direction.RIGHT]) == ((4, 0), (2, 1))
    assert leaps[(2, 1), Direction.LEFT] == (0, 1)


def test_a_current_carries_a_surfer_one_way_and_cannot_be_entered_from_land():
    ground, _ = read("~<<~ ....")
    assert ground.leaps() == {((3, 0), Direction.LEFT): (0, 0)}
    assert not ground.open((1, 0))


def test_a_waterfall_is_a_leap_down_and_a_move_up():
    ground, [climb] = read("~ W W ~")
    assert ground.leaps() == {((0, 0), Direction.DOWN): (0, 3)}
    assert (climb.cell, climb.to, climb.push) == ((0, 3), Place("cave", 0, 0), Direction.UP)
    assert (climb.key, climb.needs, climb.carries) == (UseMove("Waterfall"), FieldMoveCondition("Waterfall"), True)


def test_thin_ice_is_broken_from_firm_ground_or_where_it_has_a_crack():
    _, exits = read(".tt#", Script(thin_ice=ThinIce("cellar", 1)))
    assert {(exit.cell, exit.push): (exit.to, exit.needs) for exit in exits} == {
        ((0, 0), Direction.RIGHT): (Place("cellar", 1, 0), None),
        ((2, 0), Direction.LEFT): (Place("cellar", 1, 0), Cleared(Place("cave", 1, 0))),
        ((1, 0), Direction.RIGHT): (Place("cellar", 2, 0), Cleared(Place("cave", 2, 0))),
    }


def test_what_only_a_later_layout_opens_is_a_barrier():
    ground, _ = read(".#~<<~", Script(relaid=Barrier((), CALM)), later="..~~<~")
    assert [(barrier.cells, barrier.open_when) for barrier in ground.barriers()] == [(((1, 0), (3, 0)), CALM)]


def test_a_hole_ends_elsewhere_while_the_current_below_runs():
    script = Script(undertow=Undertow(CALM, Place("lake", 5, 5)))
    _, exits = read("O.", script, warps=(Warp((0, 0), 0, 1), Warp((1, 0), 0, 0)))
    assert [(exit.to, exit.needs) for exit in exits] == [(Place("cave", 1, 0), CALM), (Place("lake", 5, 5), ~CALM)]


class _Names(dict):
    def __missing__(self, name):
        return name


_TRI_PASS = ("got_tri_pass", "returned_from_sevii_detour")
_RAINBOW_PASS = (*_TRI_PASS, "got_rainbow_pass")
_INVITED = (*_RAINBOW_PASS, "invited_to_navel_rock", "invited_to_birth_island")


@pytest.mark.parametrize(
    ("events", "port", "to", "answers"),
    [
        ((), "vermilion_city", "one_island_harbor", None),
        (("got_tri_pass",), "two_island_harbor", "three_island_harbor", (1,)),
        (("got_tri_pass",), "two_island_harbor", "vermilion_city", None),
        (_TRI_PASS, "two_island_harbor", "three_island_harbor", (2,)),
        (_TRI_PASS, "vermilion_city", "four_island_harbor", None),
        (_RAINBOW_PASS, "vermilion_city", "four_island_harbor", (3,)),
        (_RAINBOW_PASS, "six_island_harbor", "four_island_harbor", (4, 0)),
        (_RAINBOW_PASS, "vermilion_city", "navel_rock_harbor", None),
        (_INVITED, "vermilion_city", "birth_island_harbor", (2,)),
        (_INVITED, "vermilion_city", "seven_island_harbor", (0, 4, 2)),
        (_INVITED, "navel_rock_harbor", "vermilion_city", (0,)),
    ],
)
def test_a_sailors_menus_follow_the_story(events, port, to, answers):
    tickets = {"MysticTicket": 1, "AuroraTicket": 1}
    game = SimpleNamespace(event=events.__contains__, bag=lambda: tickets, dex=SimpleNamespace(items=_Names()))
    [ferry] = [exit for exit in scripts()[port].exits if exit.to.map == to]
    sails = ferry.needs is None or ferry.needs.holds(game)
    assert (ferry.key.answers(game) if sails else None) == answers
