"""The offers, the rules over them, objectives and advisers."""

import re
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from playing import cheapest, read_on
from staging import Stage, held, logged

from ledgehop import agents
from ledgehop.agents import Objectives, Offer, OfferKind, Pilot, scripted_choice
from ledgehop.agents.advisers import ADVISERS, Scene, advise
from ledgehop.agents.settings import AIDS
from ledgehop.agents.workbench import Workbench
from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import NavigationError
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.missions import storyline
from ledgehop.tools import Destination, travel


def keys(pilot):
    return [offer.key for offer in pilot.offers()]


def take(pilot, *wanted):
    for key in wanted:
        outcome = pilot.take({offer.key: offer for offer in pilot.offers()}[key])
        while keys(pilot) == ["advance the text"]:
            pilot.take(pilot.offers()[0])
    return outcome


def go_to(ctx, name):
    travel(ctx, Destination.area(ctx.game.atlas.areas[name]))


def test_the_offers_are_enough_for_the_boulder_badge(play, red):
    ctx = play(red)
    pilot, objectives = Pilot(ctx), Objectives(ctx, storyline(red.game, "beat_brock"))
    with ctx.game.clock.budget(60 * MINUTE, "the first badge"):
        while (objective := objectives.current()) is not None:
            offers = pilot.offers()
            assert not pilot.take(scripted_choice(ctx, pilot, offers, objective)).failed
    assert ctx.game.badges() == ("Boulder",)


def test_any_offer_can_be_taken_and_listing_them_lets_no_time_pass(midway):
    Stage(midway).give({"Tonic": 5, "Snare": 5})
    pilot, dice, kinds = Pilot(midway), Random(3), set()
    for _ in range(150):
        frame, offers = midway.game.clock.frame, pilot.offers()
        assert midway.game.clock.frame == frame
        assert len({offer.key for offer in offers}) == len(offers) > 0
        offer = dice.choice(offers)
        kinds.add(offer.kind)
        assert not pilot.take(offer).failed, offer
    assert kinds >= {OfferKind.EXIT, OfferKind.TALK, OfferKind.MOVE, OfferKind.SWITCH, OfferKind.ADVANCE}


def test_a_shop_and_a_healer_are_used_through_offers(early):
    pilot = Pilot(early)
    Stage(early).hp(0, 12).money(1000)
    take(pilot, "go to Fernby Town", "go to Fernby Store", "talk to Clerk", "buy 1 Snare", "leave the shop")
    assert held(early)["Snare"] == 1
    take(pilot, "go to Fernby Town", "go to Fernby Clinic", "talk to Healer", "choose YES")
    assert early.game.party()[0].rested


def test_a_way_that_the_story_blocks_is_not_offered(early):
    go_to(early, "Route 1")
    assert {"go to Post Office", "search the grass"} <= set(keys(Pilot(early)))
    assert not [key for key in keys(Pilot(early)) if "Echo Cave" in key]


def test_the_destination_is_kept_through_a_battle_that_counts_once(early):
    Stage(early).champion()
    go_to(early, "Route 1")
    pilot, battles = Pilot(early, repetition=False), early.progress.counts["battles"]
    for way in cycle(["go to Post Office", "go to Route 1", "go to Fernby Town", "go to Route 1"]):
        if take(pilot, way).text == "interrupted by a battle":
            break
    assert early.game.prompt() == BattleTurn()
    while not isinstance(early.game.prompt(), Free):
        pilot.take(pilot.offers()[0])
    assert keys(pilot) == [way]
    assert early.progress.counts["battles"] == battles + 1


def test_an_offer_that_fails_is_withdrawn_until_something_changes(early):
    def blocked():
        raise NavigationError("a guard")

    pilot = Pilot(early)
    outcome = pilot.take(Offer(OfferKind.EXIT, "go to Fernby Town", blocked))
    assert outcome.failed and "a guard" in outcome.text
    assert "go to Fernby Town" not in keys(pilot)
    Stage(early).give({"Tonic": 1})
    assert "go to Fernby Town" in keys(pilot)


def test_the_rule_on_healing_leaves_only_ways_to_heal(early):
    Stage(early).hp(0, 2).give({"Tonic": 1})
    assert keys(Pilot(early)) == ["heal", "use Tonic on Puddlet"]
    assert "go to Fernby Town" in keys(Pilot(early, healing=False))
    take(Pilot(early), "heal")
    assert early.game.party()[0].rested


@pytest.mark.parametrize("rule", [True, False])
def test_the_rule_on_repetition_drops_what_changes_nothing(early, rule):
    pilot = Pilot(early, repetition=rule)
    take(pilot, "go to Fernby Town", *["look at Sign"] * 3)
    assert ("look at Sign" in keys(pilot)) is not rule


def test_a_blackout_is_an_outcome_that_names_the_foe(early):
    go_to(early, "Route 1")
    Stage(early).hp(0, 1).wild_battle("Stingle", 30)
    pilot = Pilot(early, healing=False)
    while not (outcome := pilot.take(pilot.offers()[0])).notable:
        pass
    assert "blacked out" in outcome.text and "Stingle" in outcome.text and not outcome.failed


def test_preparations_for_a_fight_that_is_won_are_passed_over(midway):
    objective = Objectives(midway, storyline("practice")).current()
    assert objective.words in {goal.objective(midway).words for goal in storyline("practice")[2].goals}


def test_every_goal_of_a_storyline_can_be_put_in_words(play, cartridge):
    ctx = play(cartridge)
    words = [goal.objective(ctx).words for mission in storyline(cartridge.game) for goal in mission.goals]
    assert len(words) > 10 and all(words)


def test_advisers_inform_and_never_press(early):
    game = early.game
    scene = Scene(game, early.router, Destination.area(game.atlas.areas["Post Office"]), stepwise=True)
    frame, (route, cap) = game.clock.frame, advise(scene)
    assert "Fernby Town, then Route 1, then Post Office. Next: " in route
    assert f"Level cap: {max(each.level for each in game.team(game.atlas.trainer('Wren')))}, that of Wren" in cap
    assert advise(scene, without={"route"}) == [cap]
    assert game.clock.frame == frame

    go_to(early, "Route 1")
    ball = cheapest(game, ItemKind.BALL)
    Stage(early).give({ball.name: 1}).wild_battle("Pipwing", 3)
    read_on(game)
    matchups, odds = advise(scene)
    assert matchups.startswith("Against Pipwing") and game.party()[0].moves[0].move.name in matchups
    assert odds == f"Catch odds: {ball.name} {game.rules.catch_chance(game.battle().foe, ball):.0%}."
    assert logged(early.recent, "turn") == []


def test_the_shininess_adviser_speaks_only_of_a_shiny_foe(early):
    go_to(early, "Route 1")
    Stage(early).wild_battle("Pipwing", 3)
    read_on(early.game)
    for shiny in (False, True):
        game = SimpleNamespace(battle=partial(replace, early.game.battle(), shiny=shiny))
        assert (ADVISERS["shininess"](Scene(game, early.router, None)) is not None) is shiny


def test_the_guide_names_all_that_is_public_and_its_example_runs(capsys):
    guide = (Path(__file__).parent.parent / "docs" / "agents.md").read_text(encoding="utf-8")
    tools = [name for name in vars(Workbench) if not name.startswith("_")]
    assert [name for name in (*agents.__all__, *AIDS, *tools) if f"`{name}`" not in guide] == []
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], {})
    assert "take Puddlet -> done" in capsys.readouterr().out
