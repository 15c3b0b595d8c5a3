"""The Nuzlocke's rules, and the play that keeps them."""

from dataclasses import replace

import pytest
from staging import Stage, achieve, boxed, failure, logged, smoothly, team

from ledgehop.core.dex import Status
from ledgehop.core.prompts import BattleTurn
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.goals import BeatTrainerGoal, CarrierGoal, CatchGoal, NavigateGoal
from ledgehop.goals.base import Origin
from ledgehop.tools import Destination, Fight, Policy, RuleBroken, UseItem, go, settle
from ledgehop.tools.activities.upkeep import keep_supplies
from ledgehop.tools.challenges.nuzlocke import Nuzlocke
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.navigation.safe_travel import _PartyCheck


class Reckless(Policy):
    def order(self, state):
        return Fight(0)


def begin(ctx, *party, bag=None):
    rules = Nuzlocke()
    ctx.rulebook = Rulebook(ctx.game, [rules])
    stage = Stage(ctx).party(*party).bag({"Snare": 20} if bag is None else bag)
    settle(ctx)
    return rules, stage


def meet(ctx, species, level, policy=None):
    Stage(ctx).wild_battle(species, level)
    ctx.game.idle(30)
    settle(ctx, policy)


def fates(rules):
    return [(row["species"], row["fate"]) for row in rules.record()["Encounters"]]


def use_up(rules, ctx, but=()):
    rules.encounters = {area.section: {} for area in ctx.game.atlas.areas if area.name not in but}


def test_nothing_counts_before_the_first_ball(early):
    rules, stage = begin(early, ("Nibbet", 2), ("Kilnhound", 30), bag={})
    meet(early, "Gnawlord", 20, Reckless())
    stage.bag({"Snare": 1})
    settle(early)
    assert rules.begun
    assert not early.game.party()[0].hp
    assert rules.record() == {"Encounters": [], "Deaths": []}


def test_the_first_new_family_is_the_encounter_and_is_caught_and_named(early):
    rules, _ = begin(early, ("Kilnhound", 30))
    starter = next(each for each in early.game.dex.species if early.game.owns(each) and each.evolutions)
    meet(early, starter.evolutions[0].into, 3)
    assert fates(rules) == []
    meet(early, "Pipwing", 3)
    with early.intending(catch=(early.game.dex.species["Nibbet"],)):
        meet(early, "Nibbet", 3)
    assert fates(rules) == [("Pipwing", "caught")]
    assert team(early) == ["Kilnhound", "Pipwing"]
    assert early.game.party()[1].nickname.lower() != "pipwing"


def test_one_that_is_knocked_out_uses_up_the_area_and_a_second_catch_loses(early):
    rules, stage = begin(early, ("Kilnhound", 30, ["Wallop"]), bag={"Sure Snare": 1})
    meet(early, "Pipwing", 3, Reckless())
    assert fates(rules) == [("Pipwing", "knocked out")]
    stage.wild_battle("Nibbet", 3)
    early.game.idle(30)
    settle(early, until=(BattleTurn,))
    early.game.order(UseItem(early.game.dex.items["Sure Snare"]))  # as a person who has taken over might
    with pytest.raises(RuleBroken, match=r"Nibbet was caught in .* not the first"):
        settle(early)


def test_the_dead_are_boxed_and_a_carrier_is_replaced(early):
    rules, stage = begin(early, ("Pipwing", 2), ("Kilnhound", 40), bag={"Snare": 1})
    stage.box(("Glimoth", 5))
    use_up(rules, early)
    meet(early, "Gnawlord", 20, Reckless())
    (death,) = rules.record()["Deaths"]
    assert (death["species"], death["foe"]) == ("Pipwing", "a wild Gnawlord L20")
    events = smoothly(early, NavigateGoal("Route 1"), CarrierGoal("Fly"))
    assert logged(events, "deposit", "species") == ["Pipwing"]
    assert team(early) == ["Kilnhound", "Glimoth"]
    assert "Pipwing" in str(boxed(early.game))


def test_another_family_with_the_same_identity_lives_on(early):
    rules, stage = begin(early, ("Gnawlord", 12), ("Pipwing", 5))
    stage.hp(0, 0)
    settle(early)
    game, (dead, other) = early.game, early.game.party()
    assert rules.allows_fighter(game, replace(other, identity=dead.identity))
    assert not rules.allows_fighter(game, replace(dead, species=game.dex.species["Nibbet"], hp=1))
    assert rules.record()["Deaths"][0]["foe"] == "poison"


def test_it_is_a_blackout_when_only_the_dead_could_fight(early):
    _, stage = begin(early, ("Kilnhound", 30), ("Nibbet", 5))
    stage.hp(1, 0)
    settle(early)
    stage.hp(1, 9).hp(0, 0)
    with pytest.raises(RuleBroken, match="nuzlocke is lost: blacked out"):
        settle(early)


@pytest.mark.parametrize("bag", [{"Bitterroot": 1}, {"Tonic": 3}])
def test_poison_kills_nobody_on_a_walk(early, bag):
    rules, stage = begin(early, ("Kilnhound", 30), ("Nibbet", 8), bag={"Snare": 1, **bag})
    stage.status(1, Status.POISONED).hp(1, 1)
    go(early, Destination.area(early.game.atlas.areas["Fernby Store"]))
    assert rules.deaths == {}
    assert early.game.party()[1].status is Status.OK


def test_a_carrier_is_sought_in_an_area_that_is_still_open(midway):
    rules, stage = begin(midway, ("Lagoonel", 40), bag={"Snare": 9})
    stage.without_trainers()
    use_up(rules, midway, but=["route_1"])
    stage.bit(RAM.pokedex_owned, midway.game.dex.species["Pipwing"].number - 1)
    smoothly(midway, CarrierGoal("Cut", target_map="Route 2"))
    assert rules.encounters["route_1"]["fate"] == "caught"


def test_with_every_area_used_up_the_goals_say_so(early):
    rules, _ = begin(early, ("Lagoonel", 40))
    use_up(rules, early)
    assert "allows no more catches" in failure(early, CarrierGoal("Fly"))
    assert "under nuzlocke, no Pipwing may be caught in Route 1" in failure(early, CatchGoal("Pipwing", "Route 1"))


def test_a_storyline_goes_on_without_a_catch_that_its_area_no_longer_allows(early):
    rules, _ = begin(early, ("Lagoonel", 40))
    use_up(rules, early)
    events = achieve(early, CatchGoal("Pipwing", "Route 1").but(origin=Origin.STORYLINE))
    assert len(logged(events, "goal_abandoned")) == 1


def test_a_fighter_takes_the_place_of_a_fallen_lead(early):
    _, stage = begin(early, ("Kilnhound", 40), ("Nibbet", 3), ("Lagoonel", 30))
    stage.hp(0, 0)
    smoothly(early, NavigateGoal("Fernby Store"))
    assert team(early) == ["Lagoonel", "Nibbet"]


def test_balls_and_antidotes_are_bought_in_passing(midway):
    _, stage = begin(midway, ("Lagoonel", 40), bag={})
    stage.money(9000)
    keep_supplies(midway)
    assert {item.name for item in midway.game.bag()} == {"Snare", "Bitterroot"}


def test_a_fight_that_would_do_in_another_run_is_trained_for(early):
    rules, stage = begin(early, ("Cinderpup", 5), bag={"Sure Snare": 1, "Bitterroot": 5})
    stage.money(0)
    events = smoothly(early, BeatTrainerGoal("Pupil", "Fernby Gym", chance=0.1))
    chances = logged(events, "readiness", "chance")
    assert chances[0] < 0.99 < chances[-1]
    assert rules.deaths == {}


def test_the_walk_through_the_league_does_not_turn_back_to_train(early):
    begin(early, ("Lagoonel", 8), bag={})
    first = early.game.atlas.thing(*early.game.atlas.league[0])
    with early.intending(trained_for=frozenset()):
        assert not _PartyCheck(early, Destination.thing(first), None, first)._is_too_strong(first)


@pytest.mark.parametrize("game", ["red", "firered"])
def test_areas_are_the_town_maps_and_the_last_ambush_is_known(game, request):
    booted = request.getfixturevalue(game).boot()
    atlas = booted.atlas
    booted.clock.emulator.close()
    wild = [area for area in atlas.areas if area.encounters]
    for place in ("mt_moon", "safari_zone", "pokemon_tower", "victory_road", "rock_tunnel"):
        assert {area.section for area in wild if area.name.startswith(place)} == {place}
    assert [atlas.areas[name].section for name in ("Route 2", "Viridian Forest")] == ["route_2", "viridian_forest"]
    assert atlas.thing("Route 22", "Rival 2").line_of_sight
