"""A Pokémon that gives a single chance is caught, or left standing."""

from dataclasses import replace

import pytest
from staging import Stage, failure, held, logged, smoothly, team

from ledgehop.core.clock import MINUTE, TakenOver
from ledgehop.core.errors import Blackout, OutOfFrames
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import CatchStandingGoal
from ledgehop.tools import Destination, go, settle, talk_to
from ledgehop.tools.activities import standing_pokemon
from ledgehop.tools.activities.standing_pokemon import catch_standing, undo_lost_chance
from ledgehop.tools.activities.storage import store_items

RIMEWING = CatchStandingGoal("Rimewing")


@pytest.fixture
def hunter(late):
    late.permissions = CAREFUL
    Stage(late).party(("Lagoonel", 50, ["Undertow", "Surf"])).without_trainers().repel().money(0)
    return late


def rimewing(ctx):
    return ctx.game.atlas.thing("Route 3", "Rimewing")


def at_turns(ctx, count, action):
    """Step in at each of the first battle turns."""
    left = [count]

    def sink(event):
        if event["event"] == "turn" and left[0]:
            left[0] -= 1
            action()

    ctx.sinks.append(sink)


def lose_battles(ctx, count):
    """The bag is emptied as each of the first battles after the save begins."""
    left = [count]

    def sink(event):
        if event["event"] == "text" and left[0] and ctx.progress.remembered and ctx.game.in_battle() and ctx.game.bag():
            left[0] -= 1
            Stage(ctx).bag({})

    ctx.sinks.append(sink)


def test_a_lost_battle_is_undone_by_a_reset_and_tried_again(hunter):
    Stage(hunter).bag({"Snare": 3})
    lose_battles(hunter, 3)
    events = smoothly(hunter, RIMEWING)
    assert team(hunter) == ["Lagoonel", "Rimewing"]
    assert len(logged(events, "soft_reset")) >= 3
    assert (hunter.progress.counts["reloads"], hunter.progress.remembered) == (0, {})


def test_a_blackout_that_a_reset_undid_leaves_no_mark(hunter):
    Stage(hunter).bag({"Snare": 20}).money(100)
    hunter.progress.forgone.append("earlier")

    def fall():
        hunter.progress.forgone.append("later")
        hunter.progress.losses += 1
        hunter.progress.counts["blackouts"] += 1
        raise Blackout("blacked out")

    blackouts = hunter.progress.counts["blackouts"]
    at_turns(hunter, 1, fall)
    with pytest.raises(Blackout):
        catch_standing(hunter, rimewing(hunter))
    progress = hunter.progress
    assert (progress.forgone, progress.losses, progress.counts["blackouts"]) == (["earlier"], 0, blackouts)
    assert (hunter.game.present(rimewing(hunter)), hunter.game.in_battle(), hunter.game.money()) == (True, False, 100)


def test_giving_up_leaves_it_standing_and_the_balls_in_the_bag(hunter, monkeypatch):
    monkeypatch.setattr(standing_pokemon, "TRYING_FRAMES", 2 * MINUTE)
    Stage(hunter).bag({"Snare": 3})
    lose_battles(hunter, 1000)
    assert "still stands" in failure(hunter, CatchStandingGoal("Rimewing"))
    assert (hunter.game.present(rimewing(hunter)), held(hunter)) == (True, {"Snare": 3})


def test_a_chance_lost_while_the_budget_was_spent_comes_back(hunter):
    Stage(hunter).bag({"Snare": 20})
    go(hunter, Destination.thing(rimewing(hunter)))
    clock, turns = hunter.game.clock, []
    start = clock.emulator.save_state(), clock.frame
    at_turns(hunter, 1, lambda: turns.append(clock.frame))
    catch_standing(hunter, rimewing(hunter))
    clock.restore(*start)
    with pytest.raises(OutOfFrames), clock.budget(turns[0] - clock.frame, "the goal"):
        catch_standing(hunter, rimewing(hunter))
    settle(hunter)
    assert not hunter.game.present(rimewing(hunter))
    undo_lost_chance(hunter)
    assert (hunter.game.present(rimewing(hunter)), hunter.progress.remembered) == (True, {})


def test_a_person_who_flees_and_hands_the_pad_back_loses_nothing(hunter):
    Stage(hunter).bag({"Snare": 20})

    def flee():
        with hunter.intending(catch=()):
            settle(hunter)
        assert not hunter.game.present(rimewing(hunter))
        raise TakenOver("handed back")

    at_turns(hunter, 1, flee)
    events = smoothly(hunter, RIMEWING)
    assert logged(events, "soft_reset")
    assert team(hunter)[-1] == "Rimewing"


def test_hopeless_odds_are_refused_with_what_it_takes(hunter):
    Stage(hunter).bag({"Sure Snare": 1}).money(50)
    cause = failure(hunter, CatchStandingGoal("Rimewing"))
    assert "no balls and ¥50 give a chance of 0%" in cause
    assert "It takes at least 1 × Snare" in cause
    assert (hunter.game.present(rimewing(hunter)), held(hunter)) == (True, {"Sure Snare": 1})


def test_the_hunter_buys_by_the_odds_and_arrives_healthy(hunter):
    Stage(hunter).bag({}).money(9000).hp(0, 100)
    events = smoothly(hunter, RIMEWING)
    assert any("Snare" in name for items in logged(events, "buy", "items") for name in items)
    hp, max_hp = next(turn["me"] for turn in logged(events, "turn") if "Rimewing" in turn["foe"]).split()[-1].split("/")
    assert hp == max_hp
    assert hunter.game.money() > 0


@pytest.mark.parametrize("allowed", [True, False])
def test_the_master_ball_is_thrown_only_with_permission(hunter, allowed):
    Stage(hunter).bag({"Sure Snare": 1, "Snare": 20})
    hunter.permissions = replace(CAREFUL, master_ball=allowed)
    smoothly(hunter, RIMEWING)
    assert (held(hunter).get("Sure Snare", 0), held(hunter).get("Snare") == 20) == (not allowed, allowed)


def test_a_named_ball_comes_out_of_the_pc(hunter):
    Stage(hunter).bag({"Sure Snare": 1})
    store_items(hunter, [hunter.game.dex.items["Sure Snare"]])
    smoothly(hunter, CatchStandingGoal("Rimewing", ball="Sure Snare"))
    assert (team(hunter)[-1], "Sure Snare" in held(hunter)) == ("Rimewing", False)


def test_a_named_ball_is_bought_and_no_other_is_thrown(hunter):
    Stage(hunter).bag({"Snare": 30}).money(9000)
    smoothly(hunter, CatchStandingGoal("Rimewing", ball="Fine Snare"))
    assert (team(hunter)[-1], held(hunter)["Snare"]) == ("Rimewing", 30)


def test_a_named_ball_that_cannot_be_had_is_the_cause(hunter):
    Stage(hunter).bag({"Snare": 30}).money(9000)
    assert "no Sure Snare in the bag or the PC" in failure(hunter, CatchStandingGoal("Rimewing", ball="Sure Snare"))


def test_one_that_was_fled_from_earlier_is_said_to_be_gone(hunter):
    talk_to(hunter, rimewing(hunter))
    assert "is gone: it was beaten or fled from earlier" in failure(hunter, CatchStandingGoal("Rimewing"))


def test_no_ball_is_bought_for_a_sleeper_that_cannot_be_woken(hunter):
    Stage(hunter).bag({}).money(9000)
    assert "does not wake without the Reed Pipe" in failure(hunter, CatchStandingGoal("Dozelump"))
    assert hunter.game.money() == 9000


def test_snorlax_is_caught_through_the_consoles_own_reset(play, red):
    ctx = play(red, "rescue_mr_fuji")
    ctx.permissions = CAREFUL
    Stage(ctx).bag({"Poké Flute": 1, "Poké Ball": 10}).money(0)
    lose_battles(ctx, 1)
    events = smoothly(ctx, CatchStandingGoal("Snorlax", "Route 12"))
    assert logged(events, "soft_reset")
    assert team(ctx)[-1] == "Snorlax"
