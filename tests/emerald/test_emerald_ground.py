"""Hoenn's ground and its gyms' puzzles, each in a staged scene."""

from random import Random

import pytest
from staging import Stage

from ledgehop.core.clock import MINUTE
from ledgehop.core.maps import Direction, Place
from ledgehop.core.state import TravelMode
from ledgehop.games.gen3.profile import scene
from ledgehop.tools import Destination, settle, travel
from ledgehop.tools.menus.party import use_item
from ledgehop.tools.pathfinding.router import NoRoute

SWIMMER = ("Swampert", 100, ["Strength", "Surf", "Dive", "Waterfall"])
FLIER = ("Rayquaza", 100, ["Dragon Claw", "Rock Smash", "Aerial Ace", "Flamethrower"])
GYMS = [
    ("mauville_gym", (4, 20), "Wattson"),
    ("lavaridge_gym_1f", (13, 18), "Flannery"),
    ("petalburg_gym", (4, 111), "Norman"),
    ("fortree_gym", (15, 24), "Winona"),
    ("mossdeep_gym", (6, 35), "Tate"),
    ("sootopolis_gym_1f", (8, 25), "Juan"),
]


@pytest.fixture
def ctx(play, emerald):
    ctx = play(emerald, "beat_roxanne")
    with ctx.game.clock.budget(10 * MINUTE, "the test"):
        yield ctx


@pytest.fixture
def stage(ctx):
    stage = Stage(ctx).party(SWIMMER, FLIER).badges(*ctx.game.dex.badges).without_trainers()
    return stage.bag({"Max Repel": 20}).event("got_bicycle").event("norman_accepts_challenge")


def put(ctx, *place):
    Stage(ctx).warp(*place)
    settle(ctx)


def go(ctx, name, *cell):
    """To a map or a cell of it. Returns the maps that the player walked on."""
    walk, maps = ctx.game.walk, []

    def noted(steps):
        maps.append(ctx.game.position().map)
        return walk(steps)

    ctx.game.walk = noted
    travel(ctx, Destination.place(Place(name, *cell)) if cell else Destination.area(ctx.game.atlas.areas[name]))
    ctx.game.walk = walk
    assert ctx.game.position()[: 1 + len(cell)] == (name, *cell)
    return set(maps)


def leader_of(ctx, gym, name):
    return next(thing for thing in ctx.game.atlas.areas[gym].things if thing.name.startswith(name))


@pytest.mark.parametrize(("gym", "mat", "name"), GYMS)
def test_a_leader_is_reached_and_the_gym_left_again(ctx, stage, gym, mat, name):
    put(ctx, gym, *mat)
    leader = leader_of(ctx, gym, name)
    assert travel(ctx, Destination.thing(leader)) is leader
    assert ctx.game.facing().of(ctx.game.position().cell) == leader.place.cell
    go(ctx, ctx.game.atlas.areas[gym].outside)


@pytest.mark.parametrize(("gym", "mat", "name"), [GYMS[0], *GYMS[3:]])
def test_a_puzzle_is_solved_from_where_somebody_left_it(ctx, stage, gym, mat, name):
    game, dice, area = ctx.game, Random(0), ctx.game.atlas.areas[gym]
    put(ctx, gym, *mat)
    leader = leader_of(ctx, gym, name)
    ends = [stance.place.cell for stance in area.stances(leader.place.cell)]
    path = ctx.router.path(area, ctx.router.obstacles().here(area), ends)
    for direction in [step.direction for step in path[: len(path) // 2]] + dice.choices(list(Direction), k=15):
        game.walk([direction])
        settle(ctx)
    assert travel(ctx, Destination.thing(leader)) is leader


def test_ice_that_is_partly_cracked_is_finished_or_begun_anew(ctx, stage):
    for blunder, falls in (([Direction.UP, Direction.LEFT], False), ([Direction.UP, Direction.UP], True)):
        put(ctx, "sootopolis_gym_1f", 8, 20)
        ctx.game.walk(blunder)
        settle(ctx)
        assert ("sootopolis_gym_b1f" in go(ctx, "sootopolis_gym_1f", 8, 15)) == falls


def test_route_110_is_passed_beneath_the_cycling_road_or_on_it(ctx, stage):
    stage.event("beat_route110_rival").event("delivered_devon_goods")
    for bag, gates in (({}, 0), ({"Mach Bike": 1}, 2)):
        stage.give(bag)
        put(ctx, "slateport_city", 19, 20)
        assert sum("cycling_road" in name for name in go(ctx, "mauville_city")) == gates


def test_a_walk_goes_on_from_beneath_a_bridge(ctx, stage):
    put(ctx, "victory_road_1f", 31, 20)
    ctx.game.walk([Direction.UP, Direction.UP])
    settle(ctx)
    area = ctx.game.atlas.areas["victory_road_1f"]
    assert ctx.router.obstacles().here(area).beneath is not None
    go(ctx, "victory_road_1f", 31, 14)


def test_from_the_sea_up_the_waterfall_and_through_victory_road(ctx, stage):
    stage.give({"Mach Bike": 1}).event(scene(0x40C3, 1)).event("beat_victory_road_wally")
    put(ctx, "route_128", 60, 20)
    assert "victory_road_b2f" in go(ctx, "ever_grande_city", 18, 6)


def test_dive_leads_into_sootopolis_and_the_seafloor_cavern(ctx, stage):
    put(ctx, "mossdeep_city", 28, 17)
    assert "underwater_route_126" in go(ctx, "sootopolis_city", 43, 32)
    assert "underwater_route_128" in go(ctx, "seafloor_cavern_entrance")


def test_the_seafloor_caverns_boulders_and_currents(ctx, stage):
    put(ctx, "seafloor_cavern_room_1", 5, 18)
    assert "seafloor_cavern_room_8" in go(ctx, "seafloor_cavern_room_9")
    put(ctx, "seafloor_cavern_room_6", 11, 21)
    assert go(ctx, "seafloor_cavern_room_6", 4, 2) == {"seafloor_cavern_room_6"}


def test_the_currents_lead_from_pacifidlog_to_the_sealed_chamber_and_on_to_slateport(ctx, stage):
    put(ctx, "pacifidlog_town", 8, 16)
    go(ctx, "sealed_chamber_outer_room")
    assert "pacifidlog_town" not in go(ctx, "slateport_city")


def test_the_sky_pillar_is_walked_while_whole_and_takes_the_mach_bike_once_cracked(ctx, stage):
    put(ctx, "sky_pillar_1f", 6, 13)
    go(ctx, "sky_pillar_5f")
    stage.event("rayquaza_calmed_titans")
    put(ctx, "sky_pillar_1f", 6, 13)
    with pytest.raises(NoRoute, match="needs the Mach Bike"):
        go(ctx, "sky_pillar_5f")
    stage.give({"Mach Bike": 1})
    go(ctx, "sky_pillar_5f")
    go(ctx, "sky_pillar_1f")


def test_a_muddy_slope_gets_a_run_up_and_a_cracked_floor_is_crossed(ctx, stage):
    stage.give({"Mach Bike": 1})
    put(ctx, "granite_cave_b1f", 9, 11)
    assert go(ctx, "granite_cave_b1f", 29, 3) == {"granite_cave_b1f"}


def test_the_acro_bike_hops_up_jagged_pass_and_along_rails(ctx, stage):
    stage.give({"Acro Bike": 1})
    put(ctx, "jagged_pass", 14, 39)
    assert go(ctx, "mt_chimney") == {"jagged_pass"}
    put(ctx, "route_119", 6, 33)
    go(ctx, "route_119", 16, 82)


def test_the_bicycle_is_left_in_the_bag_in_long_grass(ctx, stage):
    stage.give({"Mach Bike": 1})
    put(ctx, "route_118", 50, 10)
    use_item(ctx, ctx.game.dex.items["Mach Bike"])
    go(ctx, "route_119", 12, 120)
    assert ctx.game.travel_mode() is TravelMode.WALKING


def test_the_mach_bike_stops_where_it_should_after_a_ledge_among_ledges(ctx, stage):
    stage.give({"Mach Bike": 1})
    put(ctx, "lilycove_city", 23, 15)
    go(ctx, "lilycove_city", 48, 10)


def test_the_hideouts_pads_mt_pyres_holes_and_new_mauvilles_shutters(ctx, stage):
    stage.give({"Basement Key": 1})
    for start, end in (
        (("aqua_hideout_1f", 22, 2), ("aqua_hideout_b2f", 28, 17)),
        (("mt_pyre_6f", 2, 2), ("mt_pyre_1f",)),
        (("new_mauville_entrance", 4, 6), ("new_mauville_inside", 33, 7)),
    ):
        put(ctx, *start)
        go(ctx, *end)
