"""Challenges bind the built-in policy and a user's alike, and a lost one ends the run."""

import json
from pathlib import Path

import pytest
from examples import run_examples, save_files
from staging import Stage, achieve, failure, held, logged, smoothly

from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput, GoalFailed, RuleBroken, Stuck
from ledgehop.goals import CatchGoal, Goal, MinLevelCondition, NavigateGoal, SuppliesGoal, TrainGoal
from ledgehop.goals.base import Origin, PlannerGoal
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.tools import Challenge, Destination, Fight, ItemKind, Policy, Switch, UseItem, settle, travel
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.challenges.shipped import challenge_named
from ledgehop.tools.dialogue.nicknames import nickname_for, stock_nickname
from ledgehop.tools.navigation.chances import fighters_chance, wanted_chance

STARTER, CARRIER = ("Puddlet", 12, ["Bump"]), ("Pipwing", 30, ["Bump"])


def under(ctx, *challenges):
    ctx.rulebook = Rulebook(ctx.game, [challenge_named(each) if isinstance(each, str) else each for each in challenges])
    ctx.rulebook.watch()


def party(ctx, *members):
    """Staged Pokémon would all have the same identity."""
    stage = Stage(ctx).party(*members).without_trainers().repel()
    for slot in range(len(members)):
        stage.write(stage._at(slot) + 28, [slot])
    return stage


def turns(ctx, play):
    """Who was out in each turn, and its order."""
    events = []
    ctx.sinks.append(events.append)
    play()
    return [(each["me"].split()[0], each["order"]) for each in logged(events, "turn")]


@pytest.fixture
def before_wren(early):
    """The player faces the first leader."""
    party(early, STARTER)
    travel(early, Destination.thing(early.locations.leader("Fernby")))
    return early


class Battle(Goal):
    max_retries = 0

    def run(self, ctx):
        ctx.game.interact()
        settle(ctx)


def fight(ctx):
    return turns(ctx, lambda: Battle().run(ctx))


def test_no_items_overrules_a_policy_against_trainers_only(before_wren):
    ctx, tonic = before_wren, before_wren.game.dex.items["Tonic"]

    class Thirsty(Policy):
        def order(self, state):
            return UseItem(tonic, 0) if state.me.hp < state.me.max_hp else super().order(state)

    ctx.policy = Thirsty()
    under(ctx, "no-items")
    stage = party(ctx, ("Lagoonel", 40)).bag({"Tonic": 1}).hp(0, 60)
    assert fight(ctx) and held(ctx)["Tonic"] == 1
    stage.wild_battle("Pipwing", 2)
    assert ("Lagoonel", "use Tonic") in turns(ctx, lambda: settle(ctx))


def test_estimates_count_only_on_what_is_allowed(early):
    leader = early.locations.leader("Fernby")
    party(early, ("Puddlet", 6), CARRIER).bag({"Tonic": 12})
    chances = []
    for rules in ((), ("solo",), ("solo", "no-items")):
        under(early, *rules)
        chances.append(fighters_chance(early, leader))
    assert chances[0] > chances[1] > chances[2]
    assert (early.fighters(), early.chosen_fighters()) == ([0], [0])
    assert wanted_chance(early, [leader], 0.5) == 0.5
    with early.allowing(reloads=False):  # a defeat would then end the run
        assert wanted_chance(early, [leader], 0.5) > 0.9


def test_solo_overrules_a_policy_that_wants_another_to_fight(before_wren):
    class Fickle(Policy):
        def fighters(self, party):
            return [1]

        def order(self, state):
            return Switch(1)

    party(before_wren, ("Lagoonel", 30), CARRIER)
    before_wren.policy = Fickle()
    under(before_wren, "solo")
    assert {me for me, _ in fight(before_wren)} == {"Lagoonel"}


def test_a_carrier_that_is_forced_out_revives_the_starter_and_makes_way(before_wren):
    ctx = before_wren
    revive = next(item for item in ctx.game.dex.items if item.kind is ItemKind.REVIVE)
    party(ctx, ("Lagoonel", 40), CARRIER).bag({revive.id: 1}).hp(0, 0)
    ctx.policy = type("Eager", (Policy,), {"order": lambda _, state: Fight(0)})()
    under(ctx, "solo")
    assert [order for me, order in fight(ctx) if me == "Pipwing"] == [f"use {revive.name}", "switch to Lagoonel"]


@pytest.mark.parametrize(("item", "ending"), [("Reed Pipe", "Blackout"), ("Snare", "Cornered")])
def test_carriers_pass_their_turns_with_what_the_game_takes_as_one(before_wren, item, ending):
    ctx = before_wren
    party(ctx, STARTER, ("Pipwing", 2), ("Pipwing", 2)).bag({item: 1}).hp(0, 0)
    under(ctx, "solo")
    with ctx.game.clock.budget(3 * MINUTE, "the test"):
        events = achieve(ctx, Battle(optional=True))
    assert set(logged(events, "turn", "order")) == {"switch to Pipwing", f"use {item}"}
    assert logged(events, "attempt_failed", "kind") == [ending]


def test_a_carrier_runs_from_a_wild_pokemon(early):
    party(early, STARTER, CARRIER).hp(0, 0).wild_battle("Pipwing", 2)
    under(early, "solo")
    assert turns(early, lambda: settle(early)) == [("Pipwing", "run")]


def test_a_carrier_with_only_moves_left_costs_a_reload_or_else_the_run(before_wren):
    ctx = before_wren
    party(ctx, STARTER, CARRIER).bag({"Snare": 20}).hp(0, 0)
    under(ctx, "solo", "no-items")
    events = achieve(ctx, Battle(optional=True))
    assert logged(events, "reload") and "under solo, Pipwing may not" in logged(events, "goal_abandoned", "cause")[0]
    with ctx.allowing(reloads=False), pytest.raises(RuleBroken, match="solo is lost: Pipwing may not fight"):
        achieve(ctx, Battle(optional=True))


def test_a_goal_that_a_rule_forbids_names_the_rule(early):
    party(early, STARTER, ("Pipwing", 3))
    under(early, "solo", type("Pacifist", (Challenge,), {"allows_catch": lambda *_: False})())
    assert "since solo does not let it fight" in failure(early, TrainGoal(MinLevelCondition(1, 5)))
    assert "Pacifist" in failure(early, CatchGoal("Pipwing", another=True))


def test_entering_a_battle_above_the_cap_loses(before_wren):
    party(before_wren, STARTER, CARRIER)
    under(before_wren, "level-cap")
    with pytest.raises(RuleBroken, match=r"level-cap is lost: \w+ met Wren at level \d+, and the cap is \d+"):
        fight(before_wren)


def test_a_storyline_gets_nothing_that_may_not_be_used_and_a_user_does(early):
    dex = early.game.dex
    boost = next(item for item in dex.items if item.kind is ItemKind.BOOST)
    Stage(early).money(9000)
    under(early, "no-items")
    goal = SuppliesGoal({boost.name: 2})
    assert (goal.is_met(early), goal.but(origin=Origin.STORYLINE).is_met(early)) == (False, True)

    class SideTrip(Goal):
        def is_pointless(self, ctx):
            return True

        def run(self, ctx):
            pass

    events = achieve(early, SideTrip(optional=True).but(origin=Origin.STORYLINE), SideTrip(optional=True))
    assert logged(events, "goal_abandoned", "cause") == ["it is of no use under no-items"]
    assert len(logged(events, "goal_done")) == 1


def test_balls_are_kept_for_a_carrier_to_pass_its_turns_with(midway):
    party(midway, ("Lagoonel", 30), CARRIER).bag({}).money(5000)
    under(midway, "solo")
    smoothly(midway, SuppliesGoal({"Tonic": 1}, "Fernby"))
    assert held(midway) == {"Tonic": 1, "Snare": 5}


def test_everyone_is_nicknamed_where_a_challenge_needs_it(early):
    pipwing, puddlet = early.game.dex.species["Pipwing"], early.game.dex.species["Puddlet"]
    assert nickname_for(early, pipwing) is None
    under(early, type("Named", (Challenge,), {"needs_nicknames": True})())
    with early.intending(catch=(pipwing,), nickname="PIP"):
        assert [nickname_for(early, each) for each in (pipwing, puddlet, None)] == ["PIP", "ACE", "BEA"]
    early.policy = type("Literal", (Policy,), {"nickname": lambda _, species: species.name.upper()})()
    assert nickname_for(early, pipwing) == "CAL"
    assert len({stock_nickname(early) for _ in range(200)}) == 200


class Prompts(Challenge):
    def __init__(self, most=None):
        self.most, self.seen = most, 0

    def watch(self, game):
        self.seen += 1
        if self.most is not None and self.seen > self.most:
            raise RuleBroken("too much talk")

    def record(self):
        return {"Talk": [{"prompts": self.seen}]}


class NoSecondChance(Prompts):
    allows_reloads = False


def start_game(practice, folder, goals, challenge):
    with open_run(practice, folder, challenges=[challenge]) as ctx:
        run_mission(storyline("practice")[0].goals[:goals], ctx, "start_game")
        return ctx.rulebook.records()


def test_a_resumed_run_keeps_the_score(practice, tmp_path):
    start_game(practice, tmp_path, 1, Prompts())
    assert start_game(practice, tmp_path, 2, Prompts()) == start_game(practice, None, 2, Prompts())


def test_a_lost_run_has_a_report_and_is_not_resumed(practice, tmp_path):
    with pytest.raises(RuleBroken, match=r"NoSecondChance is lost: too much talk\. Seen: .* Report: "):
        start_game(practice, tmp_path, 2, NoSecondChance(3))
    assert json.loads((tmp_path / "summary.json").read_text())["outcome"] == "failed"
    assert (tmp_path / "failures/001/screenshot.png").exists()
    with pytest.raises(BadInput, match="would be a reload"):
        start_game(practice, tmp_path, 2, NoSecondChance(3))


class Wedged(Goal):
    def run(self, ctx):
        settle(ctx)
        ctx.game.idle(1)
        raise Stuck("wedged")


@pytest.mark.parametrize(("kind", "reloads"), [(Prompts, 1), (NoSecondChance, 0)])
def test_a_reload_takes_the_score_back_unless_it_is_forbidden(early, kind, reloads):
    under(early, challenge := kind())
    scores = []
    early.sinks.append(lambda event: event["event"] == "reload" and scores.append(challenge.seen))
    with pytest.raises(GoalFailed):
        achieve(early, Wedged())
    assert scores == [1] * reloads


def test_a_lost_challenge_passes_optional_goals_planners_and_rescues_with_one_report(early):
    class Planner(PlannerGoal):
        def next_goal(self, ctx):
            return NavigateGoal("Route 1", optional=True)

    under(early, Prompts(1))
    events = []
    early.sinks.append(events.append)
    with pytest.raises(RuleBroken) as lost:
        run_mission([Planner(optional=True)], early, "plan", rescue=lambda *_: True)
    assert len(logged(events, "goal_failed")) == str(lost.value).count("Report: ") == 1


@pytest.mark.parametrize(
    ("method", "answer", "ask", "complaint"),
    [
        ("watch", lambda *_: 1 / 0, lambda rules: rules.watch(), "watch raised ZeroDivisionError.*line"),
        ("allows_item", lambda *_: None, lambda rules: rules.allows_item(None), "returned None, and not True or"),
        ("allows_fighter", lambda _: True, lambda rules: rules.allows_fighter(None), "fighter raised TypeError"),
        ("level_cap", lambda *_: "20", lambda rules: rules.level_cap(None), "returned '20', and not a level"),
        ("record", lambda _: {"Deaths": 3}, lambda rules: rules.records(), "record returned .* not a dict of tables"),
    ],
)
def test_a_slip_in_a_challenge_names_the_method(early, method, answer, ask, complaint):
    with pytest.raises(BadInput, match=f"Mine.*{complaint}"):
        ask(Rulebook(early.game, [type("Mine", (Challenge,), {method: answer})()]))


def test_a_challenge_given_twice_counts_once_and_a_class_is_refused():
    assert Rulebook(None, [Prompts(3), Prompts(), Prompts(3)]).labels == ["Prompts", "Prompts(3)"]
    with pytest.raises(BadInput, match="has to be an instance"):
        Rulebook(None, [Prompts])


def test_the_guides_examples_print_what_it_shows(shell):
    save_files(guide := (Path(__file__).parent.parent / "docs/challenges.md").read_text(encoding="utf-8"))
    run_examples(shell, guide)
