"""One policy governs a run. Goals and permissions narrow it, and checkpoints hold its state."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from examples import blocks
from staging import Stage, held, logged, smoothly, team
from toys import battle, fighter

from ledgehop.cartridge import load_save
from ledgehop.core.errors import BadInput, GoalFailed, Stuck
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import CatchGoal, Goal, GymGoal, HealGoal, MinLevelCondition, NavigateGoal, TrainGoal
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.tools import Fight, MissionContext, Policy, Run, UseItem, buy, catch, run_battle, sell, settle, train
from ledgehop.tools.menus.medicine import patch_up


class Counting(Policy):
    def __init__(self):
        self.turns, self.dice = Counter(), random.Random(1)

    def order(self, state):
        self.turns[str(state.purpose)] += 1
        if state.kind == "trainer" and self.dice.random() < 0.2:
            return Fight(self.dice.choice(state.me.usable or [0]))
        return super().order(state)


def play_missions(cartridge, folder, until, **options):
    events = []
    with open_run(cartridge, folder, seed=1, **options) as ctx:
        ctx.sinks.append(events.append)
        for mission in storyline("practice", until):
            run_mission(mission.goals, ctx, mission.name)
    return events


def test_every_turn_of_a_run_is_the_policys(practice):
    events = play_missions(practice, None, "beat_wren", policy=(policy := Counting()))
    assert policy.turns.total() == len(logged(events, "turn"))
    assert set(policy.turns) == {"passing_by", "training", "catching"}


def test_a_resumed_run_is_the_same_run(practice, tmp_path):
    whole, resumed = Counting(), Counting()
    play_missions(practice, tmp_path / "whole", "beat_corwin", policy=whole)
    play_missions(practice, tmp_path / "parts", "beat_wren", policy=Counting())
    play_missions(practice, tmp_path / "parts", "beat_corwin", policy=resumed)
    assert resumed.turns == whole.turns
    assert resumed.dice.getstate() == whole.dice.getstate()
    assert json.loads((tmp_path / "parts/run.json").read_text())["policy"] == "Counting()"
    with pytest.raises(BadInput, match=r"another policy \(Counting\(\)\)"):
        play_missions(practice, tmp_path / "parts", "beat_corwin", policy=Policy())


def test_policies_that_are_set_later_get_their_own_state_back(practice, tmp_path):
    def begin():
        policies = Counting(), Counting()
        with open_run(practice, tmp_path) as ctx:
            for at, policy in enumerate(policies):
                ctx.policy = policy
                policy.turns[f"run {at}"] += 1
            run_mission(storyline("practice")[0].goals[: 1 + policies[0].turns["run 0"] // 2], ctx, "start_game")
        return [dict(policy.turns) for policy in policies]

    begin()
    assert json.loads((tmp_path / "run.json").read_text())["policy"] == "Counting()"
    first, second = begin()
    assert (first["run 0"], second["run 1"], "run 1" in first) == (2, 2, False)


def test_state_that_no_checkpoint_can_hold_is_named_on_resuming(practice, tmp_path):
    class Hoarder(Policy):
        def nickname(self, species):
            self.last = species

    play_missions(practice, tmp_path, "start_game", policy=Hoarder())
    with pytest.raises(BadInput, match="attribute 'last' of Hoarder"):
        play_missions(practice, tmp_path, "beat_wren", policy=Hoarder())


@pytest.mark.parametrize("order", [Run(), Fight(0)])
def test_an_order_that_would_spoil_a_catch_is_overruled(early, order):
    class Stubborn(Policy):
        def order(self, state):
            return order

        def nickname(self, species):
            return species.name[:3].upper()

    Stage(early).champion().repel(0).bag({"Fine Snare": 30})
    early.policy = Stubborn()
    events = smoothly(early, CatchGoal("Pipwing", "Route 1"))
    assert repr(order) in [turn.get("overruled") for turn in logged(events, "turn")]
    assert early.game.party()[-1].nickname == "PIP"


def test_the_policys_fighter_is_trained_and_fights_for_the_badge(early):
    class Underdog(Policy):
        def fighters(self, party):
            return [1]

    stage = Stage(early).party(("Lagoonel", 50), ("Pipwing", 4))
    stage.write(stage._at(1) + 27, [0x77, 0x77])  # other DVs, or the two would be clones
    early.policy = Underdog()
    gym = [goal for goal in storyline("practice")[1].goals if not goal.preparatory and not isinstance(goal, CatchGoal)]
    smoothly(early, *gym[:-1])
    events = smoothly(early, GymGoal("Fernby", chance=0.95))
    last_battle = events[events.index(logged(events, "battle")[-1]) :]
    assert not logged(last_battle, "turn", "me")[0].startswith("Lagoonel")
    assert "switch to Lagoonel" not in logged(events, "turn", "order")
    lagoonel, underdog = early.game.party()
    assert (lagoonel.level, underdog.level > 6) == (50, True)


def test_the_policy_picks_the_lead_for_a_walk_and_a_hunt(early):
    class Last(Policy):
        def lead(self, game, trainer):
            return [pokemon.species.name for pokemon in game.party()].index("Pipwing")

    Stage(early).party(("Lagoonel", 50), ("Pipwing", 40))
    early.policy, leads = Last(), set()
    early.sinks.append(lambda event: event["event"] == "route" and leads.add(team(early)[0]))
    smoothly(early, NavigateGoal("Route 1"))
    assert (leads, team(early)) == ({"Pipwing"}, ["Lagoonel", "Pipwing"])
    Stage(early).bag({"Fine Snare": 30}).hp(0, 100)
    events = smoothly(early, CatchGoal("Nibbet", "Route 1"), HealGoal())
    assert (leads, logged(events, "turn", "me")[0].split()[0]) == ({"Pipwing"}, "Pipwing")


def test_the_policy_decides_on_moves_and_evolutions_in_training(early):
    class Unchanging(Policy):
        def lets_evolve(self, pokemon):
            return False

        def move_to_forget(self, rules, pokemon, new):
            return None

    before, early.policy = team(early), Unchanging()
    events = smoothly(early, TrainGoal(MinLevelCondition(0, early.game.party()[0].species.evolutions[0].level + 1)))
    assert team(early) == before
    assert set(logged(events, "learn", "forget")) <= {None}


def test_the_policy_decides_on_medicine(early):
    class Stoic(Policy):
        def medicine(self, pokemon, bag, health):
            return None

    Stage(early).champion().hp(0, 1).bag({"Tonic": 3})
    early.policy = Stoic()
    patch_up(early, 0.9)
    assert held(early) == {"Tonic": 3}
    early.policy = Policy()
    patch_up(early, 0.9)
    assert held(early) != {"Tonic": 3}


def test_a_policy_passed_to_a_call_decides_only_what_it_sets(early):
    early.policy = run_wide = Counting()
    with early.using(passed := Policy(evolve=False)):
        assert (early.policy_for("lets_evolve"), early.policy_for("order")) == (passed, run_wide)


@pytest.mark.parametrize("tool", ["buy", "sell", "catch", "train"])
def test_each_activity_takes_a_policy(early, tool):
    Stage(early).champion().repel(0).bag({"Fine Snare": 30})
    smoothly(early, NavigateGoal("Route 1"))
    policy, dex, in_force = Counting(), early.game.dex, set()
    early.sinks.append(lambda event: event["event"] == "route" and in_force.add(early.policy_for("order")))
    {
        "buy": lambda: buy(early, {dex.items["Tonic"]: 1}, policy=policy),
        "sell": lambda: sell(early, {dex.items["Fine Snare"]: 1}, policy=policy),
        "catch": lambda: catch(early, [dex.species["Pipwing"]], policy=policy),
        "train": lambda: train(early, lambda: policy.turns.total() > 0, policy=policy),
    }[tool]()
    assert in_force == {policy}


@pytest.mark.parametrize(
    ("decision", "method", "complaint"),
    [
        ("order", lambda self, state: 1 / 0, r"Faulty.order raised ZeroDivisionError.*test_policies.py, line"),
        ("order", lambda self, state: Fight("Bump"), "Faulty.order returned Fight"),
        ("order", lambda self, state: UseItem("Tonic", 0), "an item of state.bag"),
        ("nickname", lambda self: "X", "Faulty.nickname raised TypeError"),
        ("nickname", lambda self, species: species, "not text or None"),
        ("fighters", lambda self, party: 0, "returned 0, and not a list of slots"),
        ("lead", lambda self, game, trainer: game.party()[0], "not a slot"),
    ],
)
def test_a_slip_in_a_policy_is_named(practice, tmp_path, decision, method, complaint):
    with pytest.raises(BadInput, match=complaint):
        play_missions(practice, tmp_path, "beat_wren", policy=type("Faulty", (Policy,), {decision: method})())


def test_state_in_a_class_attribute_or_made_later_comes_back(early):
    def make():
        class Lazy(Policy):
            seen = []  # noqa: RUF012

        return Lazy()

    early.policy = first = make()
    at_first = early.notes()
    first.seen.append(1)
    first.counts, first.dice = Counter("aab"), random.Random(5)
    other = MissionContext(early.game)
    other.restore(early.notes(), resuming=True)
    other.policy = second = make()
    assert (second.seen, second.counts["z"], second.dice.getstate()) == ([1], 0, first.dice.getstate())
    early.restore(at_first)
    assert (first.seen, hasattr(first, "counts")) == ([], False)


def test_another_argument_or_a_policy_left_unset_is_another_policy(practice, tmp_path):
    class Namer(Policy):
        def __init__(self, name):
            self.names = [name]

    play_missions(practice, tmp_path, "start_game", policy=Namer("OLD"))
    for policy in (Namer("NEW"), None):
        with pytest.raises(BadInput, match=r"another policy \(Namer\('OLD'\)\)"):
            play_missions(practice, tmp_path, "beat_wren", policy=policy)


def test_the_guides_strategy_drinks_a_potion(early):
    source = blocks((Path(__file__).parent.parent / "docs/policies.md").read_text(encoding="utf-8"), "python")[0]
    exec(source, namespace := {})
    state = battle(fighter(hp=1), fighter(), bag={(potion := early.game.dex.items["Big Tonic"]): 1})
    assert namespace["POLICY"].order(state) == UseItem(potion, 0)


def test_a_misspelt_strategy_is_refused(early):
    with pytest.raises(BadInput, match="no strategy 'smrt'"):
        early.policy = Policy(wild="smrt")


def test_a_runs_policy_has_no_answers(early):
    with pytest.raises(BadInput, match="one conversation"):
        early.policy = Policy(answers=[True])


def test_run_battle_needs_a_battle(early):
    settle(early)
    with pytest.raises(GoalFailed, match="no battle"):
        run_battle(early)


@pytest.mark.parametrize("reloads", [True, False])
def test_a_run_that_may_not_reload_never_does(practice, tmp_path, reloads):
    class Trap(Goal):
        def run(self, ctx):
            raise Stuck("trapped")

    def play_into_trap():
        with open_run(practice, tmp_path, reloads=reloads) as ctx:
            run_mission([*storyline("practice")[0].goals, Trap()], ctx, "trap")

    with pytest.raises(GoalFailed):
        play_into_trap()
    assert json.loads((tmp_path / "summary.json").read_text())["reloads"] == reloads
    with pytest.raises(GoalFailed if reloads else BadInput):
        play_into_trap()


def test_a_context_on_a_save_is_careful_however_it_was_made(practice, tmp_path):
    play_missions(practice, tmp_path, "start_game")
    game = practice.boot(load_save(tmp_path / "game.sav"))
    assert MissionContext(game).permissions == CAREFUL
    game.clock.emulator.close()
