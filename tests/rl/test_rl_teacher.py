"""The teacher, and `ledgehop rl demos`."""

from pathlib import Path

import numpy as np
import pytest
from owners import files_in, ledgehop

pytest.importorskip("gymnasium", reason="the gym extra is not installed")

from ledgehop.core.errors import BadInput
from ledgehop.rl import demos, teach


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
