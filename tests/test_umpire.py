"""Whoever presses the buttons without asking the rulebook is held to it all the same."""

from contextlib import nullcontext

import pytest
from playing import meet, read_on
from staging import Stage, team
from watching import KeepingInputs

from ledgehop.agents import Baseline, Pilot, Settings, run_agent
from ledgehop.agents.by_buttons import press
from ledgehop.agents.offers import list_offers
from ledgehop.core.battle import BattleKind, Fight, Switch, UseItem
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import RuleBroken
from ledgehop.core.prompts import Choice, Free, Topic
from ledgehop.missions import storyline
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.runner.umpire import Umpire
from ledgehop.tools import Challenge, Destination, settle, travel
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.navigation.safe_travel import healers
from ledgehop.watch.live.broadcast import Broadcast
from ledgehop.watch.live.controls import Controls
from ledgehop.watch.live.pacer import Pacer


class Thrifty(Challenge):
    def allows_item(self, item, battle):
        return battle is not BattleKind.WILD or item.kind is ItemKind.BALL


class Pacifist(Challenge):
    def allows_catch(self, game, species, area):
        return False


class NoRodents(Challenge):
    def allows_fighter(self, game, pokemon):
        return pokemon.species.name != "Nibbet"


class Christener(Challenge):
    needs_nicknames = True


class NoLooking(Challenge):
    def watch(self, game):
        if isinstance(game.prompt(), Choice):
            raise RuleBroken("a menu was opened")


def under(ctx, *challenges):
    ctx.rulebook = Rulebook(ctx.game, fresh_challenges(challenges))
    return Umpire(ctx)


def in_a_battle(ctx, challenge):
    stage = Stage(ctx)
    stage.party(("Puddlet", 5), ("Nibbet", 5)).hp(0, 9)
    stage.bag({"Tonic": 1, "Sure Snare": 1})
    umpire = under(ctx, challenge)
    umpire.look()
    meet(ctx, stage, 20)
    umpire.look()
    return umpire


def order(ctx, umpire, given):
    ctx.game.order(given)
    while (prompt := read_on(ctx.game)) and isinstance(prompt, Choice) and prompt.topic is Topic.NICKNAME:
        ctx.game.choose(1)
    umpire.look()
    return prompt


def test_an_item_that_is_forbidden_is_not_offered_and_loses_if_it_is_used(early):
    umpire = in_a_battle(early, Thrifty())
    assert not any("Tonic" in offer.key for offer in list_offers(early))
    order(early, umpire, Fight(0))
    with pytest.raises(RuleBroken, match="Thrifty is lost: Tonic was used in a wild battle"):
        order(early, umpire, UseItem(early.game.dex.items["Tonic"], 0))


def test_one_who_may_not_fight_may_be_sent_out_but_not_use_a_move(early):
    umpire = in_a_battle(early, NoRodents())
    assert not any("switch" in offer.key for offer in list_offers(early))
    order(early, umpire, Switch(1))
    assert [offer.key for offer in list_offers(early)] == ["keep it out of the fight"]
    with pytest.raises(RuleBroken, match="NoRodents is lost: Nibbet fought"):
        order(early, umpire, Fight(0))


@pytest.mark.parametrize(("challenge", "cause"), [(Pacifist(), "was caught"), (Christener(), "given no nickname")])
def test_a_catch_is_judged(early, challenge, cause):
    umpire = in_a_battle(early, challenge)
    with pytest.raises(RuleBroken, match=cause):
        order(early, umpire, UseItem(early.game.dex.items["Sure Snare"]))


def test_a_catch_within_the_rules_passes(early):
    umpire = in_a_battle(early, "no-items")
    assert order(early, umpire, UseItem(early.game.dex.items["Sure Snare"])) == Free()


@pytest.mark.parametrize("rule", [Thrifty(), "no-items"])
def test_a_turn_that_is_handed_back_half_played_is_judged_as_the_bot_reads_on(early, rule):
    umpire = in_a_battle(early, rule)
    early.game.order(UseItem(early.game.dex.items["Tonic"], 0))
    umpire.see_turn_through()
    with nullcontext() if rule == "no-items" else pytest.raises(RuleBroken, match="Tonic was used"):
        settle(early)
        assert early.rulebook.follow_up is None


def with_a_death(ctx):
    Stage(ctx).party(("Nibbet", 5), ("Lagoonel", 30)).bag({"Snare": 1}).repel()
    umpire = under(ctx, "nuzlocke")
    umpire.look()
    Stage(ctx).hp(0, 0)
    umpire.look()
    return umpire


def test_after_a_death_the_walk_to_the_pc_is_the_only_offer(early):
    with_a_death(early)
    pilot = Pilot(early)
    [offer] = pilot.offers()
    assert (offer.key, pilot.take(offer).text) == ("take Nibbet to the PC", "done")
    assert (team(early), len(pilot.offers()) > 1) == (["Lagoonel"], True)


@pytest.mark.parametrize("healed", [False, True])
def test_the_dead_may_not_leave_a_pokemon_center_healed(early, healed):
    umpire, town = with_a_death(early), early.game.atlas.areas["Fernby Town"]
    with early.intending(boxing=True):  # or the walk itself would object
        travel(early, healers(early))
        Stage(early).hp(0, int(healed))
        umpire.look()
        travel(early, Destination.area(town))
    with pytest.raises(RuleBroken, match=r"Nibbet left .* in the party") if healed else nullcontext():
        umpire.look()


def test_the_dead_may_not_be_sent_out(early):
    umpire = with_a_death(early)
    meet(early, Stage(early).hp(0, 5), 3)
    with pytest.raises(RuleBroken, match="Nibbet was sent out"):
        umpire.look()


def test_a_model_that_resumes_in_a_battles_menu_is_judged_from_its_first_press(early):
    in_a_battle(early, NoRodents())
    early.game.order(Switch(1))
    read_on(early.game)
    press(early.game, "a")  # the moves
    with pytest.raises(RuleBroken, match=r"Nibbet fought, which it may not\. Seen: .* Report: "):
        run_agent(early, Baseline("scripted"), storyline("practice"), Settings("buttons", max_decisions=3))


def test_a_soft_reset_loses_a_nuzlocke(early):
    umpire = under(early, "nuzlocke")
    with pytest.raises(RuleBroken, match="nuzlocke is lost: the game was reset"):
        for frame in range(1200):
            early.game.clock.tick(1, ("a", "b", "select", "start") if frame < 60 else ())
            umpire.after_frame()


def test_a_person_who_breaks_a_rule_ends_the_run_and_gets_no_checkpoint(early):
    under(early, NoLooking())
    early.checkpoints = checkpoints = KeepingInputs(early)
    controls, kept = Controls(None, early.game.clock.emulator.buttons, lambda: None), list(checkpoints.holds)
    controls.take_pad("me")
    controls.press("me", "start", down=True)
    controls.press("me", "start", down=False)
    early.game.clock.set_pacer(Pacer(early, controls, Broadcast(early, {}), pictures_a_second=30))
    with pytest.raises(RuleBroken, match="NoLooking is lost: a menu was opened"):
        early.game.clock.tick(10)
    assert checkpoints.holds == kept
