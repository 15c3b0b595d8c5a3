"""Getting about in the practice game: the places where bots break, shortcuts, puzzles and care on the way."""

import pytest
from staging import Stage, achieve, failure, held, logged, smoothly

from ledgehop.core.dex import Status
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Place
from ledgehop.goals import EventCondition, FetchParcelGoal, HealGoal, NavigateGoal, PickUpGoal
from ledgehop.tools import Destination, travel


def test_every_door_mat_ladder_and_edge_that_is_open(late):
    stage, game, tried = Stage(late).champion().bag({}), late.game, set()
    for area in game.atlas.areas:
        for exit in area.exits:
            start = Destination.place(Place(area.name, *exit.cell))
            if (area.name, exit.to.map) in tried or area.name.startswith("summit") or exit.pulls_lever:
                continue
            if late.router.plan(start) is not None or exit.automatic:
                tried.add((area.name, exit.to.map))
                for name in (area.name, exit.to.map):
                    stage.repel()
                    travel(late, Destination.area(game.atlas.areas[name]))
                    assert game.position().map == name
    assert len(tried) >= 28


def test_a_position_beside_the_door_just_left_and_one_on_a_mat(early):
    for name, cell in [("fernby_town", (5, 11)), ("fernby_clinic", (3, 5)), ("fernby_town", (8, 0))]:
        smoothly(early, NavigateGoal(name, cell))
        assert early.game.position() == Place(name, *cell)


def test_a_position_that_is_no_place_to_stand(early):
    assert "no way from" in failure(early, NavigateGoal("Fernby Town", (0, 0)))
    with pytest.raises(BadInput, match="outside"):
        achieve(early, NavigateGoal("Fernby Town", (99, 0)))


def test_a_cave_that_is_crossed_by_its_lower_floor_and_a_terrace_by_its_steps(midway):
    Stage(midway).champion().bag({})
    events = smoothly(midway, NavigateGoal("Route 2"), PickUpGoal("TM03", "Echo Cave 1F"))
    assert all(maps.count("echo_cave_b1f") == 1 for maps in logged(events, "route", "maps")[:1])
    assert "TM03" in held(midway)


@pytest.mark.parametrize("seed", range(4))
def test_someone_who_wanders_in_a_corridor_is_waited_for(early, seed):
    Stage(early).champion()
    smoothly(early, NavigateGoal("Post Office"))
    early.game.idle(70 * seed)
    smoothly(early, FetchParcelGoal(), NavigateGoal("Route 1"))
    assert "Parcel" in held(early)


def test_someone_who_never_leaves_the_corridor_is_named(early):
    stage = Stage(early).champion()
    smoothly(early, NavigateGoal("Post Office"))
    porter, emulator = early.game.atlas.thing("post_office", "Porter"), early.game.clock.emulator
    run = emulator.run

    def run_with_the_porter_pinned(frames, buttons):
        for _ in range(frames):
            run(1, buttons)
            stage.place("Porter", porter.place.cell)

    emulator.run = run_with_the_porter_pinned
    assert "Porter in Post Office has blocked the way" in failure(early, FetchParcelGoal())


def test_a_walk_ends_early_once_its_condition_holds(early):
    Stage(early).party(("Lagoonel", 50))
    beaten = early.game.atlas.thing("fernby_gym", "Pupil").beaten
    smoothly(early, NavigateGoal("Fernby Gym", (3, 2), until=beaten))
    assert beaten.holds(early.game)
    assert early.game.position().cell != (3, 2)


@pytest.mark.parametrize(
    ("goal", "lack"),
    [
        (PickUpGoal("Storm Gem", "Route 3"), "Route 3 needs Cut"),
        (PickUpGoal("Mill Key", "Route 3"), "Route 3 needs Surf"),
        (PickUpGoal("Sure Snare", "Route 3"), "Route 3 needs Reed Pipe"),
        (PickUpGoal("Amber", "Old Mill"), "Old Mill needs Strength"),
        (PickUpGoal("Rich Sap", "Old Mill"), "Old Mill needs Mill Key"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_blocked_way_names_what_is_missing_without_setting_off(late, goal, lack):
    Stage(late).champion().bag({})
    here = late.game.position()
    assert lack in failure(late, goal)
    assert late.game.position() == here


def test_a_gate_that_the_story_has_shut_is_named(early):
    assert "to Saltmere City: Route 1 needs the parcel delivered" in failure(early, NavigateGoal("Saltmere"))


def test_a_gate_that_only_the_game_knows_of_is_given_up_on(midway):
    """The flag says open, but the map was drawn while it said shut."""
    stage = Stage(midway).champion().event("delivered_parcel", on=False)
    smoothly(midway, NavigateGoal("Route 1", (8, 5)))
    stage.event("delivered_parcel")
    assert "no progress towards Echo Cave 1F" in failure(midway, NavigateGoal("Echo Cave 1F"))


@pytest.mark.parametrize(
    ("item", "where", "bag"),
    [
        pytest.param("Storm Gem", "Route 3", {"HM01": 1}, id="a bush"),
        pytest.param("Mill Key", "Route 3", {"HM03": 1}, id="water"),
        pytest.param("Sure Snare", "Route 3", {"Reed Pipe": 1}, id="a sleeper"),
        pytest.param("Amber", "Old Mill", {"HM04": 1}, id="a boulder and a plate"),
        pytest.param("Rich Sap", "Old Mill", {"Mill Key": 1}, id="a lock"),
        pytest.param("Honey", "Old Mill", {}, id="paired switches"),
        pytest.param("Grand Tonic", "Old Mill", {}, id="a lever"),
    ],
)
def test_past_a_puzzle_and_back(late, item, where, bag):
    Stage(late).champion(("Nibbet", 5)).bag(bag)
    smoothly(late, PickUpGoal(item, where), NavigateGoal("Saltmere"))
    assert item in held(late)


def test_a_lever_is_pulled_back(late):
    Stage(late).champion().bag({})
    smoothly(late, PickUpGoal("Grand Tonic", "Old Mill"), PickUpGoal("Cure All", "Old Mill"))
    assert held(late) == {"Grand Tonic": 1, "Cure All": 1}
    assert not late.game.event("mill_lever_on")


def test_a_boulder_that_was_pushed_into_a_corner_is_reset_by_leaving(late):
    stage = Stage(late).champion().bag({"HM04": 1})
    smoothly(late, NavigateGoal("Old Mill"))
    stage.place("Boulder", (1, 8))
    events = smoothly(late, PickUpGoal("Amber", "Old Mill"))
    assert "Amber" in held(late)
    assert ["old_mill", "route_3"] in logged(events, "route", "maps")


def test_a_boulder_in_a_doorway_is_shoved_aside(late):
    stage = Stage(late).champion().bag({"HM04": 1})
    smoothly(late, NavigateGoal("Old Mill", (8, 5)))
    stage.place("Boulder", (8, 8))
    events = smoothly(late, NavigateGoal("Route 3"))
    assert logged(events, "field_move", "move") == ["Strength"]


def test_an_hm_goes_to_the_weakest_who_can_learn_it(late):
    Stage(late).champion(("Gnawlord", 30), ("Stingle", 3)).bag({"HM01": 1})
    smoothly(late, PickUpGoal("Storm Gem", "Route 3"))
    assert [pokemon.knows(late.game.dex.moves["Cut"]) for pokemon in late.game.party()] == [False, False, True]


def test_flying_replaces_a_long_walk(late):
    Stage(late).champion(("Pipwing", 5)).bag({"HM02": 1})
    events = smoothly(late, NavigateGoal("Wardens Lodge"))
    assert logged(events, "field_move", "move") == ["Fly"]


@pytest.mark.parametrize(
    ("moves", "bag", "kind", "used"),
    [(["Dig"], {}, "field_move", "Dig"), (["Bump"], {"Guide Rope": 1}, "use", "Guide Rope")],
    ids=["dig", "rope"],
)
def test_the_quick_way_out_of_a_cave(late, moves, bag, kind, used):
    Stage(late).champion(("Nibbet", 5)).bag({})
    smoothly(late, HealGoal("Fernby"), NavigateGoal("Echo Cave B1F", (13, 1)))
    Stage(late).champion(("Nibbet", 5, moves)).bag(bag)
    events = smoothly(late, NavigateGoal("Fernby Store"))
    assert [event.get("move") or event["item"] for event in logged(events, kind)] == [used]


def test_a_scooter_and_a_repellent_are_used_on_a_long_way(late):
    Stage(late).champion().repel(0).bag({"Scooter": 1, "Stinkweed": 5})
    events = smoothly(late, NavigateGoal("Fernby"))
    assert set(logged(events, "use", "item")) == {"Scooter", "Stinkweed"}


def test_a_fainted_lead_and_no_pp_do_not_stop_a_journey(early):
    Stage(early).party(("Pipwing", 3), ("Lagoonel", 50, ["Bump"])).hp(0, 0).pp(1, 0).bag({})
    smoothly(early, FetchParcelGoal())
    assert "Parcel" in held(early)


def test_a_hurt_party_turns_back_to_rest_and_then_carries_on(midway):
    Stage(midway).champion().hp(0, 5).bag({})
    events = smoothly(midway, NavigateGoal("Route 2"))
    assert logged(events, "heal", "map") == ["fernby_clinic"]


@pytest.mark.parametrize("goal", [HealGoal(), HealGoal("Saltmere"), NavigateGoal("Saltmere")], ids=str)
def test_poison_far_from_a_healer_is_cured_from_the_bag(midway, goal):
    stage = Stage(midway).champion().bag({})
    smoothly(midway, NavigateGoal("Echo Cave B1F"))
    stage.hp(0, 6).status(0, Status.POISONED).bag({"Bitterroot": 1}).repel()
    assert "Bitterroot" in logged(smoothly(midway, goal), "use", "item")


def test_the_strong_are_revived_and_patched_up_far_from_a_healer(midway):
    stage = Stage(midway).champion(("Nibbet", 3)).bag({})
    smoothly(midway, NavigateGoal("Echo Cave B1F"))
    stage.hp(0, 0).hp(1, 1).bag({"Wake Salts": 1, "Big Tonic": 2}).repel()
    events = smoothly(midway, NavigateGoal("Route 2"))
    assert logged(events, "use", "item")[0] == "Wake Salts"
    assert set(logged(events, "use", "slot")) == {0}


def test_a_flute_is_not_played_to_a_sleeper_outside_battle(midway):
    stage = Stage(midway).champion().bag({})
    smoothly(midway, NavigateGoal("Echo Cave B1F"))
    stage.hp(0, 6).status(0, Status.ASLEEP).bag({"Reed Pipe": 1}).repel()
    assert logged(achieve(midway, HealGoal()), "use") == []


def test_after_a_blackout_the_journey_is_made_again_in_the_same_game(midway):
    stage = Stage(midway).champion().money(1000).bag({})
    smoothly(midway, NavigateGoal("Echo Cave B1F"))
    stage.hp(0, 1).status(0, Status.POISONED)
    events = achieve(midway, NavigateGoal("Saltmere"))
    [cause] = logged(events, "attempt_failed", "cause")
    assert "from poison" in cause
    assert (midway.game.position().map, midway.game.money()) == ("saltmere_city", 500)
    assert (midway.progress.counts["blackouts"], midway.progress.counts["reloads"]) == (1, 0)


def test_a_scene_that_never_comes_fails_the_check(early):
    assert "check does not hold" in failure(early, NavigateGoal("Fernby", until=EventCondition("got_rod")))
