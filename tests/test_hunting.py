"""Hunts in play, and the shiny that no goal may lose."""

import pytest
from staging import Stage, achieve, after_the_first, failure, held, logged, smoothly, team

from ledgehop.core.clock import TakenOver
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import BadInput, Cancelled, Halted
from ledgehop.core.permissions import CAREFUL
from ledgehop.games.gen1.variety import Gen1Variety
from ledgehop.goals import (
    CatchGoal,
    CatchStandingGoal,
    MinIVs,
    MinLevel,
    MinLevelCondition,
    NewGameGoal,
    ReceiveGoal,
    Shiny,
    StarterGoal,
    TrainGoal,
)
from ledgehop.missions import storyline
from ledgehop.missions.chores import forecast_chores
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.attempts import get_free
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.tools import Challenge, Fight, Policy, settle
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.challenges.solo import Solo

STRONG = MinIVs(attack=12)


class Shining(Gen1Variety):
    has_shinies = True


class Brute(Policy):
    def order(self, state):
        return Fight(0)


class Ironman(Challenge):
    allows_reloads = False


class Pacifist(Challenge):
    def allows_catch(self, game, species, area):
        return False


def never(pokemon):
    return False


@pytest.fixture
def hunter(late):
    late.permissions = CAREFUL
    Stage(late).party(("Lagoonel", 50, ["Undertow", "Surf"])).without_trainers().money(9000).bag({"Snare": 40})
    return late


@pytest.fixture
def shining(hunter, monkeypatch):
    """The practice game, as if its shiny Pokémon showed."""
    monkeypatch.setattr(hunter.game.rules, "variety", Shining())
    hunter.checkpoints = MemoryCheckpoints(hunter)
    return hunter


def make_foes_shiny(ctx):
    stage = Stage(ctx)
    ctx.game.listeners.append(lambda _: ctx.game.in_battle() and stage.write(stage.ram.foe + 12, b"\xaa\xaa"))


def meet_shiny(ctx):
    make_foes_shiny(ctx)
    Stage(ctx).wild_battle("Nibbet", 5)
    ctx.game.idle(8)


def test_a_wild_hunt_buys_balls_first_and_puts_the_party_back_in_order(hunter):
    Stage(hunter).bag({}).party(("Nibbet", 2), ("Lagoonel", 50, ["Undertow", "Surf"]))
    goal = CatchGoal("Pipwing", "Route 2", where=STRONG & MinLevel(9), nickname="Pip")
    events = smoothly(hunter, goal)
    *party, find = hunter.game.party()
    assert ([each.level for each in party], find.nickname) == ([2, 50], "Pip")
    assert find.ivs.attack >= 12
    [found], last = logged(events, "found"), logged(events, "hunt")[-1]
    assert (found["ivs"], found["encounters"]) == (list(find.ivs), last["encounters"])
    assert 4 < last["odds"] < 60
    assert logged(achieve(hunter, goal), "goal_skipped")


def test_a_hunt_stops_at_its_limit_and_carries_on_with_its_count(hunter):
    goal, events = CatchGoal("Nibbet", "Route 2", where=never), []
    hunter.max_encounters = 3
    assert "no Nibbet (never) was found in 3 encounters" in failure(hunter, goal)
    hunter.max_encounters = 5
    hunter.sinks.append(events.append)
    assert "in 5 encounters" in failure(hunter, goal)
    assert logged(events, "hunt", "encounters") == [3, 5]
    assert logged(events, "turn") == []


def test_a_starter_is_reset_for_and_never_comes_twice(play, practice):
    ctx, seen = play(practice, None), []

    def is_the_sixth(pokemon):
        seen.extend([pokemon.ivs] * (ctx.progress.encounters == len(seen) + 1))
        return pokemon.ivs in seen[5:]

    events = smoothly(ctx, NewGameGoal(), StarterGoal("Puddlet", where=is_the_sixth, nickname="Drip"))
    assert (len(set(seen)), logged(events, "found", "encounters")) == (6, [6])
    assert [(each.ivs, each.nickname) for each in ctx.game.party()] == [(seen[-1], "Drip")]
    assert "has been chosen already" in failure(ctx, StarterGoal("Puddlet", where=never))


def test_the_starter_of_a_solo_run_is_the_one_that_the_hunt_kept(play, practice):
    ctx = play(practice, None)
    ctx.rulebook = Rulebook(ctx.game, [Solo()])
    events = smoothly(ctx, NewGameGoal(), StarterGoal("Puddlet", where=after_the_first()))
    assert logged(events, "found", "encounters") == [2]
    assert ctx.rulebook.allows_fighter(ctx.game.party()[0])


def test_a_gift_that_is_not_found_is_still_to_be_had_and_not_paid_for(hunter):
    hunter.max_encounters = 2
    assert "in 2 encounters" in failure(hunter, ReceiveGoal("Guppet", where=never))
    assert (team(hunter), hunter.game.money()) == (["Lagoonel"], 9000)

    def take_over(_):
        if len(hunter.game.party()) > 1 and not interruptions:
            interruptions.append(hunter.game.clock.frame)
            raise TakenOver

    hunter.max_encounters, interruptions = None, []
    hunter.game.listeners.append(take_over)
    smoothly(hunter, ReceiveGoal("Guppet", where=STRONG))
    assert interruptions
    assert [each.ivs.attack >= 12 for each in hunter.game.party()[1:]] == [True]


def test_a_standing_pokemon_is_reset_for_until_it_passes(hunter):
    Stage(hunter).repel()
    assert "only at level" in failure(hunter, CatchStandingGoal("Rimewing", where=MinLevel(90)))
    smoothly(hunter, CatchStandingGoal("Rimewing", where=MinIVs(attack=8)))
    assert hunter.game.party()[1].ivs.attack >= 8


def test_no_reset_is_made_where_a_challenge_forbids_it(hunter):
    Stage(hunter).repel()
    hunter.rulebook = Rulebook(hunter.game, [Ironman()])
    assert "which Ironman forbids" in failure(hunter, ReceiveGoal("Tuftle", where=STRONG))
    with pytest.raises(BadInput, match="which Ironman forbids"):
        forecast_chores(["hunt shiny Tuftle"], hunter, CAREFUL)
    assert "takes --allow one-time" in failure(hunter, CatchStandingGoal("Rimewing"))
    hunter.permissions = CAREFUL.allowing(["one-time"])
    assert logged(achieve(hunter, CatchStandingGoal("Rimewing").but(optional=True)), "saved") == []


def test_a_chore_hunts_in_the_way_that_gives_the_species(hunter):
    phrases = [f"hunt shiny {name}" for name in ("Nibbet", "Rimewing", "Tuftle", "Whorlix", "Gildfly")]
    goals = [each.goal for each in forecast_chores(phrases, hunter, CAREFUL)]
    assert [each.ways[0] for each in goals] == ["steps", "standing", "gift", "fossil", "prize"]
    assert {each.where for each in goals} == {Shiny()}


def test_a_shiny_is_caught_unharmed_whatever_the_policy_orders(shining):
    shining.policy = Brute()
    meet_shiny(shining)
    with shining.intending(fight_wild=True):
        settle(shining)
    find = shining.game.party()[-1]
    assert (find.species.name, find.health) == ("Nibbet", 1)


@pytest.mark.parametrize("why", ["the game", "the policy", "a challenge"])
def test_a_shiny_is_left_where_it_does_not_count(shining, monkeypatch, why):
    if why == "the game":
        monkeypatch.setattr(shining.game.rules, "variety", Gen1Variety())
    shining.policy = type("Plain", (Policy,), {"catches_shinies": why != "the policy"})()
    shining.rulebook = Rulebook(shining.game, [Pacifist()] * (why == "a challenge"))
    meet_shiny(shining)
    settle(shining)
    assert team(shining) == ["Lagoonel"]


def test_with_no_ball_the_run_stops_in_the_battle_until_it_is_told_to_go_on(shining):
    Stage(shining).bag({})
    meet_shiny(shining)
    for _ in range(2):
        with pytest.raises(Halted, match=r"a shiny Nibbet has appeared in .*, and the bag has no ball"):
            get_free(shining)
        shining.checkpoints.reload(shining)
        assert shining.game.battle().shiny
    shining.stops_for_shinies = False
    get_free(shining)
    assert not shining.game.in_battle()


def test_a_run_that_resumes_at_a_standing_find_does_not_reset_it_away(shining):
    Stage(shining).repel().bag({"Snare": 99})
    make_foes_shiny(shining)
    shining.sinks.append(lambda event: event["event"] == "turn" and event["foe"].startswith("Rimewing") and stop())

    def stop():
        shining.sinks.clear()
        raise Cancelled

    with pytest.raises(Cancelled):
        CatchStandingGoal("Rimewing", where=never).run(shining)
    shining.checkpoints.reload(shining)
    get_free(shining)
    assert team(shining) == ["Lagoonel", "Rimewing"]
    assert shining.progress.counts["resets"] == 0


def test_a_shiny_that_fails_the_filter_is_kept_and_the_hunt_says_so(shining):
    Stage(shining).repel().bag({"Snare": 99})
    make_foes_shiny(shining)
    assert "is shiny, so it was kept" in failure(shining, CatchStandingGoal("Rimewing", where=never))
    assert team(shining) == ["Lagoonel", "Rimewing"]


def test_a_halted_run_folder_halts_again_and_then_plays_on_with_no_reload(practice, tmp_path, monkeypatch):
    [opening] = storyline("practice", "start_game")
    goals = [*opening.goals, TrainGoal(MinLevelCondition(slot=0, level=6))]

    def play(*, shining=False, **options):
        with open_run(practice, tmp_path, reloads=False, **options) as ctx:
            monkeypatch.setattr(ctx.game.rules, "variety", Shining())
            if shining:
                make_foes_shiny(ctx)
            run_mission(goals, ctx, "training")
            return ctx.progress.counts["reloads"]

    for shining in (True, False):
        with pytest.raises(Halted, match="the bag has no ball"):
            play(shining=shining)
    assert play(lose_shinies=True) == 0


@pytest.mark.parametrize(("kind", "species"), [(CatchGoal, "Nibbet"), (CatchStandingGoal, "Rimewing")])
def test_a_run_that_resumes_at_its_find_keeps_the_goals_ball_and_nickname(hunter, kind, species):
    sure = next(item for item in hunter.game.dex.items if item.kind is ItemKind.BALL and not item.price)
    Stage(hunter).bag({"Snare": 40, sure.name: 1}).repel(255 if kind is CatchStandingGoal else 0)
    hunter.checkpoints = MemoryCheckpoints(hunter)

    def stop(event):
        if event["event"] == "turn" and event["foe"].startswith(species):
            raise Cancelled

    hunter.sinks.append(stop)
    with pytest.raises(Cancelled):
        kind(species, ball=sure.name, where=MinLevel(1), nickname="Kept").run(hunter)
    hunter.sinks.clear()
    hunter.checkpoints.reload(hunter)
    get_free(hunter)
    assert (hunter.game.party()[-1].nickname, held(hunter)["Snare"]) == ("Kept", 40)


def test_a_starter_a_gift_and_a_boxed_catch_get_their_nicknames(play, practice, hunter):
    new = play(practice, None)
    smoothly(new, NewGameGoal(), StarterGoal("Puddlet", nickname="Drip"))
    Stage(hunter).party(*[("Lagoonel", 50, ["Undertow", "Surf"])] * 5)
    smoothly(hunter, ReceiveGoal("Guppet", nickname="Gift"), CatchGoal("Nibbet", another=True, nickname="Boxed"))
    named = (new.game.party()[0], hunter.game.party()[5], *(each for box in hunter.game.boxes() for each in box))
    assert [each.nickname for each in named] == ["Drip", "Gift", "Boxed"]


def test_a_goal_that_is_made_choosy_later_has_no_limit_on_game_time():
    assert CatchGoal("Nibbet").but(where=STRONG).frame_budget == CatchGoal("Nibbet", where=STRONG).frame_budget
