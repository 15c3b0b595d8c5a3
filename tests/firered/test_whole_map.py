"""Every map can be reached: Seafoam's currents, the ferries, and the caves of the Sevii Islands."""

import pytest
from staging import Stage, failure, held, logged, smoothly

from ledgehop.core.maps import Direction, Place, Role
from ledgehop.games.gen3.profile import scene
from ledgehop.goals import CatchGoal, NavigateGoal, PickUpGoal
from ledgehop.probes.sites import Door, sites
from ledgehop.tools import Destination, go, settle, talk_to
from ledgehop.tools.menus.party import use_field_move
from ledgehop.tools.navigation.puzzles import turn_to

PARTY = (
    ("Nidoking", 100, ["Earthquake", "Cut", "Rock Smash", "Strength"]),
    ("Lapras", 100, ["Surf", "Waterfall"]),
)
_SS_ANNE_GONE, _BILL_WAITS, _BACK_IN_KANTO = scene(0x407E, 3), scene(0x4071, 2), scene(0x4076, 3)


@pytest.fixture
def ctx(play, firered):
    return play(firered, "beat_brock")


@pytest.fixture
def stage(ctx):
    stage = Stage(ctx).party(*PARTY).badges(*ctx.game.dex.badges).without_trainers()
    return stage.money(50_000).bag({"Max Repel": 30}).event(_SS_ANNE_GONE)


@pytest.fixture
def tri_pass(stage):
    """Bill's trip is over."""
    for event in ("asked_to_find_lostelle", "beat_three_island_bikers", "rescued_lostelle"):
        stage.event(event)
    send_away(stage, "three_island", "Biker 2")
    return stage.event("returned_from_sevii_detour").event(_BACK_IN_KANTO)


@pytest.fixture
def rainbow_pass(tri_pass):
    send_away(tri_pass, "Mt Ember Exterior", "Rocket")
    return tri_pass.event("got_national_dex").event("got_rainbow_pass")


def send_away(stage, map_name, name, away=True):
    stage.event(stage.game.atlas.thing(map_name, name).flag, away)


def put(ctx, name, *cell):
    """Where that map is entered, unless a cell is given."""
    areas = ctx.game.atlas.areas
    entries = (exit.to.cell for area in areas for exit in area.exits if exit.to.map == areas[name].name != area.name)
    Stage(ctx).warp(name, *(cell or next(entries)))
    settle(ctx)


def moves_used(events):
    return logged(events, "field_move", "move")


SHUT_FOR_GOOD = (
    *("ss_anne", "vermilion_dock"),  # the ship has left
    *(f"trainer_tower_{floor}" for floor in (*range(1, 9), "roof", "elevator")),  # a timed challenge
    "seven_island_house_room_2",  # it opens for an e-Reader's card
    "hall_of_fame",  # Oak leads the way there
)


def finish_the_game(stage):
    """Whoever stands in a way has left. The doors that the player can open are still shut."""
    atlas = stage.game.atlas
    for number in sorted(set(stage.game.dex.events)):
        stage.event(number)
    for event in ("opened_dotted_hole", "opened_rocket_warehouse", "entered_trainer_tower", "in_safari_zone"):
        stage.event(event, False)
    for person in atlas.things(Role.PERSON, Role.TRAINER):
        if person.flag is not None:
            stage.event(person.flag)
    stage.give({"MysticTicket": 1, "AuroraTicket": 1, "Poké Flute": 1})


def test_after_the_story_a_route_leads_to_every_map(ctx, stage):
    finish_the_game(stage)
    frames_to = ctx.router.survey()
    unreached = {area.name for area in ctx.game.atlas.areas if frames_to(Destination.area(area)) is None}
    assert {name for name in unreached if not name.startswith(SHUT_FOR_GOOD)} == set()


def test_fly_lands_where_a_route_expects_it_to(ctx):
    towns = [area for area in ctx.game.atlas.areas if area.landing is not None]
    doors = {Place(town.name, *Direction.DOWN.of(exit.cell)) for town in towns for exit in town.exits}
    assert len(towns) == 20
    assert {Place(town.name, *town.landing) for town in towns} <= doors


def test_a_probe_does_not_take_the_ferry_for_a_door(ctx):
    doors = [site.exit.to.map for site in sites(ctx.game.atlas, "vermilion") if isinstance(site, Door)]
    assert "vermilion_gym" in doors and not any("harbor" in name for name in doors)


def test_both_of_seafoams_currents_are_dammed_and_nobody_digs_out_halfway(ctx, stage):
    stage.party(("Nidoking", 100, ["Dig", "Fly", "Surf", "Strength"]))
    put(ctx, "Fuchsia City")
    put(ctx, "Route 20", 72, 15)
    used = moves_used(smoothly(ctx, NavigateGoal("Seafoam Islands B3F", (24, 12))))
    assert "Dig" not in used[used.index("Strength") :]
    smoothly(ctx, NavigateGoal("Seafoam Islands B4F", (9, 3)))


@pytest.mark.parametrize(
    ("start", "end"),
    [(("seafoam_islands_b2f", 29, 8), (27, 17)), (("seafoam_islands_b3f", 5, 18), (12, 11))],
    ids=["upper", "lower"],
)
def test_a_current_that_runs_sweeps_the_player_on(ctx, stage, start, end):
    put(ctx, "Route 20", 60, 9)  # which puts the boulders in their places
    put(ctx, *start)
    events = smoothly(ctx, NavigateGoal("Seafoam Islands B4F", end))
    assert (moves_used(events), logged(events, "route", "maps")) == ([], [[start[0], "seafoam_islands_b4f"]])


def test_the_power_plant_and_cerulean_cave(ctx, stage):
    put(ctx, "Route 10", 13, 21)
    smoothly(ctx, NavigateGoal("Power Plant", (5, 12)))
    put(ctx, "Cerulean City", 22, 20)
    assert "the Sapphire delivered" in failure(ctx, NavigateGoal("Cerulean Cave 1F"))
    stage.event(next(thing.flag for thing in ctx.game.atlas.areas["Cerulean City"].things if thing.actor == 12))
    put(ctx, "Cerulean Cave 1F")
    smoothly(ctx, NavigateGoal("Cerulean Cave B1F", (7, 13)))


def test_bill_takes_the_player_to_the_islands_and_home_once_lostelle_is_found(ctx, stage):
    put(ctx, "Cinnabar Pokecenter")
    assert "once Blaine is beaten" in failure(ctx, NavigateGoal("One Island"))
    send_away(stage.event(_BILL_WAITS), "Cinnabar Pokecenter", "Bill", away=False)
    put(ctx, "Cinnabar Pokecenter")
    assert ctx.router.survey()(Destination.area(ctx.game.atlas.areas["One Island"])) is None
    smoothly(ctx, NavigateGoal("Two Island"))
    assert "Tri-Pass" in held(ctx)
    smoothly(ctx, NavigateGoal("Cinnabar Pokecenter"))
    assert ctx.game.event("beat_three_island_bikers") and "Meteorite" not in held(ctx)


def test_the_way_home_from_the_islands_is_no_excuse_for_surf(ctx, stage):
    stage.party(("Pidgey", 10))
    put(ctx, "Vermilion City", 23, 30)
    message = failure(ctx, NavigateGoal("Cinnabar Island"))
    assert "needs Surf" in message and "Tri-Pass" not in message


def test_the_tri_pass_reaches_three_islands(ctx, tri_pass):
    put(ctx, "Vermilion City", 23, 30)
    smoothly(ctx, *map(NavigateGoal, ("Three Island Harbor", "One Island Harbor", "Vermilion City")))
    assert "needs the Rainbow Pass" in failure(ctx, NavigateGoal("Four Island"))


def test_the_rainbow_pass_reaches_all_seven_on_either_page_of_the_menu(ctx, rainbow_pass):
    put(ctx, "Vermilion City", 23, 30)
    ports = [f"{number}_island_harbor" for number in ("seven", "four", "six", "five", "two", "four")]
    events = smoothly(ctx, *map(NavigateGoal, [*ports, "Vermilion City"]))
    assert logged(events, "puzzle", "map") == ["vermilion_city", *ports]


def test_the_event_islands_need_their_tickets(ctx, rainbow_pass):
    put(ctx, "Vermilion City", 23, 30)
    assert "MysticTicket" in failure(ctx, NavigateGoal("Navel Rock Exterior"))
    rainbow_pass.event("invited_to_birth_island").give({"AuroraTicket": 1})
    events = smoothly(ctx, NavigateGoal("Birth Island Exterior"), NavigateGoal("Five Island Harbor"))
    assert logged(events, "puzzle", "map") == ["vermilion_city", "birth_island_harbor", "vermilion_city"]


def test_fly_stays_on_its_page_of_the_town_map(ctx, rainbow_pass):
    rainbow_pass.party(("Pidgeot", 80, ["Fly"]))
    put(ctx, "Six Island")
    put(ctx, "Seven Island")
    events = smoothly(ctx, NavigateGoal("Six Island"))
    assert (moves_used(events), logged(events, "puzzle")) == (["Fly"], [])
    events = smoothly(ctx, NavigateGoal("Pallet Town"))
    assert logged(events, "field_move", "map") == ["vermilion_city"]


def test_the_boulders_of_mt_ember(ctx, tri_pass):
    put(ctx, "Mt Ember Exterior")
    smoothly(ctx, NavigateGoal("Mt Ember Summit", (9, 7)))
    assert "Celio's request" in failure(ctx, NavigateGoal("Mt Ember Ruby Path 1F"))


def test_the_way_to_the_ruby_and_out_again(ctx, tri_pass):
    tri_pass.event("asked_to_find_ruby")
    put(ctx, "Mt Ember Exterior", 40, 42)
    events = smoothly(ctx, NavigateGoal("Mt Ember Ruby Path B5F"), NavigateGoal("Mt Ember Exterior"))
    assert "Strength" in moves_used(events)


def test_rocks_are_smashed_and_what_hid_in_them_is_dealt_with(ctx, tri_pass):
    for _ in range(12):
        put(ctx, "Kindle Road", 15, 77)
        events = smoothly(ctx, NavigateGoal("Kindle Road", (15, 72)))
        assert moves_used(events) == ["Rock Smash"] * 3
        if ctx.progress.counts["battles"]:
            return
    pytest.fail("no rock hid a Pokémon")


def test_the_tanoby_key_is_solved_to_bring_out_the_unown(ctx, rainbow_pass):
    rainbow_pass.give({"Master Ball": 1, "Ultra Ball": 40})
    put(ctx, "Sevault Canyon Tanoby Key")
    smoothly(ctx, CatchGoal("Unown"))
    assert ctx.game.event("solved_tanoby_key")


def test_boulders_that_were_pushed_into_a_jam_are_put_back(ctx, tri_pass):
    put(ctx, "Mt Ember Ruby Path B2F", 8, 3)
    turn_to(ctx, Direction.RIGHT)
    use_field_move(ctx, "Strength")
    for _ in range(6):
        ctx.game.push(Direction.RIGHT)
        settle(ctx)
    events = smoothly(ctx, NavigateGoal("Mt Ember Ruby Path B3F"))
    assert ["mt_ember_ruby_path_b2f", "mt_ember_ruby_path_b1f"] in logged(events, "route", "maps")


def test_icefall_caves_ice_and_waterfall(ctx, rainbow_pass):
    rainbow_pass.party(("Lapras", 100, ["Surf"]))
    put(ctx, "Icefall Cave Entrance")
    assert "needs Waterfall" in failure(ctx, NavigateGoal("Icefall Cave Back"))
    events = smoothly(ctx, PickUpGoal("HM07", "Icefall Cave 1F"), NavigateGoal("Icefall Cave Back", (12, 17)))
    assert "Waterfall" in moves_used(events) and ctx.game.event("beat_icefall_cave_rocket")
    events = smoothly(
        ctx, NavigateGoal("Icefall Cave Entrance", (17, 13)), NavigateGoal("Icefall Cave Entrance", (17, 21))
    )
    assert "Waterfall" not in moves_used(events)


def test_the_items_beyond_icefall_caves_ice(ctx, rainbow_pass):
    put(ctx, "Icefall Cave 1F", 3, 16)
    smoothly(ctx, PickUpGoal("Ultra Ball", "Icefall Cave 1F"), PickUpGoal("NeverMeltIce", "Icefall Cave B1F"))


def test_dotted_hole_opens_to_cut_and_its_holes_lead_to_the_sapphire(ctx, rainbow_pass):
    put(ctx, "Ruin Valley", 24, 27)
    assert "driven out of Icefall Cave" in failure(ctx, NavigateGoal("Dotted Hole 1F"))
    send_away(rainbow_pass, "Ruin Valley", "Scientist")
    put(ctx, "Ruin Valley", 24, 27)
    events = smoothly(ctx, NavigateGoal("Dotted Hole Sapphire Room"), NavigateGoal("Ruin Valley"))
    assert moves_used(events) == ["Cut"]


def test_the_warehouse_opens_to_its_password(ctx, rainbow_pass):
    put(ctx, "Five Island Meadow", 12, 23)
    assert "the password" in failure(ctx, NavigateGoal("Rocket Warehouse"))
    rainbow_pass.event("learnt_warehouse_password")
    smoothly(ctx, NavigateGoal("Rocket Warehouse", (25, 5)), NavigateGoal("Five Island Meadow"))


def test_lost_cave_is_walked_to_its_last_room(ctx, rainbow_pass):
    put(ctx, "Lost Cave Entrance")
    smoothly(ctx, NavigateGoal("Lost Cave Room 10"))


@pytest.mark.parametrize("way", ["Dig", "Escape Rope"])
def test_dig_and_a_rope_lead_to_the_mouth_that_the_cave_was_entered_by(ctx, stage, way):
    stage.party(("Nidoking", 100, ["Earthquake", "Dig"] if way == "Dig" else ["Earthquake"])).give({"Escape Rope": 1})
    put(ctx, "Route 4", 19, 6)
    smoothly(ctx, NavigateGoal("Mt Moon 1F", (6, 8)))
    events = smoothly(ctx, NavigateGoal("Route 4"))
    assert ctx.game.position() == Place("route_4", 19, 6)
    assert way in moves_used(events) + logged(events, "use", "item")


def test_no_way_leads_from_the_slope_into_the_water(ctx, stage):
    stage.give({"Bicycle": 1}).event("got_bicycle").warp("Route 17", 12, 93)
    settle(ctx)
    biker = ctx.game.atlas.thing("Route 17", "Cue Ball 5")
    assert go(ctx, Destination.thing(biker)) is biker


def test_somebody_who_never_stops_walking_is_waited_for(ctx, stage):
    stage.give({"Bicycle": 1}).warp("Kindle Road", 10, 58)
    settle(ctx)
    ctx.game.listeners.append((heard := []).append)
    talk_to(ctx, ctx.game.atlas.thing("Kindle Road", "Crush Girl"))
    assert heard
