"""The teacher, and `ledgehop rl demos`."""

from pathlib import Path

import numpy as np
import pytest
from owners import files_in, ledgehop
from staging import Stage

pytest.importorskip("gymnasium", reason="the gym extra is not installed")

from ledgehop.core.errors import BadInput
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.goals import BadgeCondition, Goal, MinLevelCondition, NavigateGoal, TrainGoal
from ledgehop.missions import Mission
from ledgehop.rl import demos, teach
from ledgehop.rl.buttons import BUTTONS
from ledgehop.tools import use_item


def shown(env, *goals, **options):
    return teach(env, lambda _: None, seed=0, missions=[Mission(MISSION_NAME="mine", GOALS=list(goals))], **options)


@pytest.mark.parametrize("actions", ["buttons", "offers"])
def test_a_demonstrations_actions_alone_win_the_badge_again(make, monkeypatch, actions):
    monkeypatch.setattr(demos, "PART_STEPS", 100)
    task = "--goal", "beat_wren", "--actions", actions, "--max-steps", 1500
    assert "reached the goal" in ledgehop("rl", "demos", *task, "--episodes", 1, "--seed", 4).out
    env = make(goal="beat_wren", actions=actions)
    observation, _ = env.reset(seed=4)
    for part in demos.read_parts(env, demos.demo_paths(Path("checkpoints/demos"))):
        for step, action in enumerate(part.arrays["action"]):
            assert all((part.arrays[key][step] == observation[key]).all() for key in observation)
            assert env.action_masks()[action]
            observation, _, terminated, *_ = env.step(action)
    assert terminated
    assert env.game.badges()


def test_it_fetches_the_parcel_on_every_cartridge(make, cartridge):
    env = make(cartridge=cartridge)
    if env.game.atlas.parcel is None:
        pytest.skip("this game has no parcel")
    env = make(cartridge=cartridge, goal=env.game.atlas.parcel.fetched)
    assert teach(env, lambda _: None, seed=0)["is_success"]


@pytest.mark.parametrize("actions", ["buttons", "offers"])
def test_it_finds_the_way_back_from_wherever_a_pupil_strays(make, actions):
    dice, lessons = np.random.default_rng(0), []

    def pupil(_observation, mask):
        return int(dice.choice(np.flatnonzero(mask))) if dice.random() < 0.3 else None

    env = make(goal="Post Office", actions=actions)
    clock = env.game.clock
    assert teach(env, lessons.append, seed=0, pupil=pupil)["is_success"]
    assert any(lesson.action != lesson.taken for lesson in lessons)
    assert all(lesson.mask[lesson.action] for lesson in lessons)
    assert env.game.clock is clock


def test_it_plays_a_mission_of_ones_own_and_says_when_it_gives_up():
    source = "from ledgehop.goals import *\nMISSION_NAME = 'mine'\nGOALS = [NavigateGoal({!r})]\n"
    Path("near.py").write_text(source.format("Fernby Clinic"), encoding="utf-8")
    Path("far.py").write_text(source.format("Summit Roof"), encoding="utf-8")
    assert ledgehop("rl", "demos", "--mission", "near.py", "--episodes", 1)[0] == 0
    code, out, _ = ledgehop("rl", "demos", "--mission", "far.py", "--episodes", 1)
    assert code == 1
    assert "gave up: no way" in out


def test_recording_again_adds_only_the_missing_episodes():
    command = "rl", "demos", "--goal", "Fernby Town", "--out", "demos", "--episodes"
    ledgehop(*command, 1)
    first = files_in("demos")
    assert "Seed 0: recorded already" in ledgehop(*command, 2)[1]
    assert files_in("demos").items() > first.items()
    code, _, err = ledgehop(*command, 1, "--actions", "offers")
    assert code == 2
    assert "other actions" in err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "this version"),
        ({"cartridge_sha1": "0"}, "another cartridge"),
        ({"vector": np.zeros(3)}, "does not fit"),
        ({"action": np.array([9, 9])}, "damaged"),
        ({"reward": np.array([np.nan, 0])}, "damaged"),
        ({"mask": np.array([object()])}, "damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_named(make, change, message):
    env = make(max_steps=2)
    demos.record_episode(env, Path(), 0)
    [path] = demos.demo_paths(Path())
    with np.load(path) as stored:
        arrays = dict(stored)
    np.savez(path, **arrays | change)
    with pytest.raises(BadInput, match=f"{path.name}.*{message}"):
        list(demos.read_parts(env, [path]))


def test_it_leaves_out_a_goal_whose_only_if_does_not_hold(make):
    side_trip = NavigateGoal("Fernby Clinic", only_if=BadgeCondition(1))
    assert shown(make(), side_trip, NavigateGoal("Fernby Town"))["maps"] == ("wardens_lodge", "fernby_town")


def test_it_goes_on_fighting_a_foe_that_it_sought_after_a_pupils_mistake(make):
    env, orders, mistakes = make(), [], [BUTTONS.index("right")]
    env.ctx.sinks.append(lambda event: event["event"] == "turn" and orders.append(event["order"]))

    def pupil(_observation, _mask):
        return mistakes.pop() if mistakes and isinstance(env.snapshot.prompt, BattleTurn) else None

    shown(env, TrainGoal(MinLevelCondition(0, 6), "Route 1"), pupil=pupil)
    assert not mistakes
    assert orders[0] == orders[1] != "run"


def test_from_a_start_on_its_way_it_does_not_go_back_to_shop(make):
    env, starts = make(goal="beat_wren"), []

    def note(_lesson):
        if not starts and env.snapshot.place.map == "fernby_gym" and isinstance(env.snapshot.prompt, Free):
            starts.append(env.here())

    teach(env, note, seed=0)
    starts[0].write(Path("late.zip"))
    late = make(cartridge=env.cartridge, start="late.zip", goal="beat_wren")
    assert teach(late, lambda _: None, seed=0)["is_success"]
    assert 0 < late.game.bag()[late.game.dex.items["Snare"]] < 5


def test_a_fault_in_the_pupil_is_not_taken_for_the_teachers_failure(make):
    with pytest.raises(ZeroDivisionError):
        teach(make(goal="Post Office"), lambda _: None, seed=0, pupil=lambda *_: 1 // 0)


def test_it_uses_medicine_where_the_party_is_slow_to_show(make, blue):
    class Dose(Goal):
        def run(self, ctx):
            Stage(ctx).give({"Potion": 1}).hp(0, 1)
            use_item(ctx, ctx.game.dex.items["Potion"], 0)

    env = make(cartridge=blue)
    assert shown(env, Dose(max_retries=0))["failure"] is None
    assert env.game.party()[0].hp > 1
