"""`ledgehop rl train` and `evaluate`."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from owners import files_in, ledgehop
from PIL import Image, ImageSequence
from staging import Stage

pytest.importorskip("sb3_contrib", reason="the rl extra is not installed")

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from ledgehop.core.errors import GoalFailed
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import BadgeCondition, MoneyCondition
from ledgehop.rl import Lesson, PolicyGoal, RecentSteps, demos, film, teach
from ledgehop.rl.buttons import BUTTONS
from ledgehop.rl.cloning import Lessons, Pupil
from ledgehop.rl.folder import locked
from ledgehop.rl.rewards import PARTS
from ledgehop.rl.training import train
from ledgehop.tools.gamedata.catalog import Catalog

TASK = "--goal", "Fernby Store", "--max-steps", 60


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def finished():
    return []


@pytest.fixture
def trained(finished, tmp_path_factory):
    """A copy of a folder in which the policy was cloned and then trained a little."""
    if not finished:
        folder = tmp_path_factory.mktemp("trained")
        assert ledgehop("rl", "demos", *TASK, "--out", folder / "demos", "--episodes", 6)[0] == 0
        how = "--demos", folder / "demos", "--clone", 2, "--round-steps", 150, "--steps", 128, "--envs", 2
        how += "--explore", "--openings", 2
        code, _, err = ledgehop("rl", "train", *TASK, *how, "--out", folder / "run")
        assert code == 0, err
        finished.append(folder / "run")
    return shutil.copytree(finished[0], Path("run"))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("actions", ["buttons", "offers"])
def test_stable_baselines_checks_pass(make, cartridge, actions):
    env = make(cartridge=cartridge, actions=actions, render_mode="rgb_array")
    check_env(env, skip_render_check=False)
    assert env.action_masks().any()


def test_the_policy_learns_what_random_play_does_not_find(trained):
    code, out, _ = ledgehop("rl", "evaluate", trained, "--episodes", 5, "--json", "--gif", "best.gif")
    result = json.loads(out)
    assert code == 0
    assert sum(episode["success"] for episode in result["policy"]) >= 4
    assert sum(episode["success"] for episode in result["random"]) <= 1
    with Image.open("best.gif") as gif:
        assert gif.n_frames > 5


def test_evaluation_takes_another_goal_and_the_cloned_policy(trained):
    out = ledgehop("rl", "evaluate", trained / "cloned.zip", "--episodes", 2, "--goal", "Fernby Town", "--greedy")[1]
    assert "Success (Fernby Town) 2 of 2" in " ".join(out.split())


def test_training_leaves_curves_gifs_an_archive_and_a_standard_model(trained):
    curves = EventAccumulator(str(trained / "tensorboard")).Reload().Tags()["scalars"]
    assert {"clone/loss", "train/value_loss", *(f"reward_per_1000_steps/{part}" for part in PARTS)} <= set(curves)
    assert sorted(path.name for path in (trained / "gifs").iterdir()) == ["000000128.gif", "cloned.gif"]
    with Image.open(trained / "curves.png") as curves:
        assert (31, 119, 180, 255) in {colour for _, colour in curves.getcolors(1 << 16)}  # Matplotlib's first line
    assert list((trained / "archive").glob("*fernby_town*.zip"))
    layers = {type(layer) for layer in MaskablePPO.load(trained / "model.zip").policy.modules()}
    assert {torch.nn.Conv2d, torch.nn.GRU} <= layers


def test_a_run_resumes_with_its_own_settings_weights_and_optimiser(trained):
    before, lines = MaskablePPO.load(trained / "model.zip").policy, []
    same = train(trained, report=lines.append).policy
    assert all(torch.equal(*pair) for pair in zip(before.parameters(), same.parameters(), strict=True))
    assert len(same.optimizer.state) == len(before.optimizer.state) > 0
    assert train(trained, steps=192, report=lines.append).num_timesteps == 192
    assert [line.split()[0] for line in lines] == ["Resuming", "Resuming", "PPO"]


def test_an_interrupted_cloning_goes_on_at_its_next_round():
    def interrupt(line):
        if line.startswith("Round 1"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train("run", goal="Fernby Town", clone=2, round_steps=5, steps=0, envs=1, max_steps=9, report=interrupt)
    first = files_in("run/lessons")
    out = ledgehop("rl", "train", "--out", "run")[1]
    assert "Round 2/2" in out
    assert "Round 1/2" not in out
    assert files_in("run/lessons").items() > first.items()


def test_ppo_alone_trains_on_offers_from_the_storys_checkpoints():
    model = train("run", actions="offers", archive=["beat_wren"], steps=16, envs=2, max_steps=4, report=str)
    assert model.num_timesteps == 16
    assert list(Path("run/archive").glob("story-*.zip"))


def test_the_teacher_takes_over_from_a_pupil_that_gets_nowhere_until_the_next_reward(monkeypatch):
    monkeypatch.setattr("ledgehop.rl.cloning.act", lambda *_: 0)
    pupil, mask = Pupil("a network", np.random.default_rng(0)), np.ones(7, bool)

    def plays_after(*rewards):
        for reward in rewards:
            pupil.note(str, Lesson({}, mask, 0, 0, reward))
        return pupil.choose({}, mask) is not None

    assert [plays_after(*[0] * 300), plays_after(0), plays_after(0), plays_after(0.02)] == [True, False, False, True]


def test_stored_lessons_have_the_window_that_the_policy_saw_and_stay_bounded(make, monkeypatch):
    monkeypatch.setattr(demos, "PART_STEPS", 5)
    env, seen = RecentSteps(make(goal="Fernby Store")), []
    teach(env, seen.append, seed=0)
    demos.record_episode(env, Path(), 0)
    lessons = Lessons(env, np.random.default_rng(0), most=8)
    assert lessons.add(demos.read_parts(env, demos.demo_paths(Path()))) > lessons.count == 8
    windows = {lesson.observation["recent"].tobytes() for lesson in seen}
    windows.add(bytes(seen[0].observation["recent"].nbytes))  # some are shown without their past
    assert {window.numpy().tobytes() for window in lessons.batch(64, "cpu")["recent"]} <= windows


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--goal", "Nowhere"), "no mission or map 'Nowhere'"),
        (("--weight", "heal"), "PART=NUMBER"),
        (("--weight", "heel=1"), "did you mean 'heal'"),
        (("--openings", 0), "openings is not valid"),
        (("--envs", 0), "envs is not valid"),
        (("--demos", "none"), "no demonstrations"),
        (("--archive", "beat_wran"), "did you mean 'beat_wren'"),
        (("--device", "abacus"), "no device 'abacus'"),
        (("--device", "cuda:99"), "finds no cuda:99"),
        (("--out", Path(__file__).parent), "not an empty folder"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(arguments, message):
    code, _, err = ledgehop("rl", "train", *arguments)
    assert (code, list(Path().iterdir())) == (2, [])
    assert message in err


def test_a_folder_is_kept_from_other_tasks_other_processes_and_damage(trained):
    def refusal(*arguments):
        before = files_in(trained)
        code, _, err = ledgehop("rl", *arguments)
        assert (code, files_in(trained)) == (2, before)
        return err

    assert "another goal (Fernby Store)" in refusal("train", "--out", trained, "--goal", "Route 1")
    with locked(trained):
        assert "in use" in refusal("train", "--out", trained)
    (trained / "model.zip").write_bytes((trained / "model.zip").read_bytes()[:9999])
    assert "damaged" in refusal("evaluate", trained)
    assert "no training run" in refusal("evaluate", "elsewhere")


def test_a_folder_of_version_1_keeps_its_network():
    Path("run").mkdir()
    Path("run/training.json").write_text('{"version": 1, "goal": "Fernby Store", "steps": 0, "envs": 1}')
    shapes = [(name, tuple(tensor.shape)) for name, tensor in train("run", report=str).policy.state_dict().items()]
    assert hashlib.sha1(repr(shapes).encode()).hexdigest() == "a0b19aa26e0ecb6b124a0b7aca46b74cfec501d4"  # as released
    Path("run/legend.json").unlink()
    assert ledgehop("rl", "evaluate", "run", "--episodes", 1, "--max-steps", 3)[0] == 0
    _, out, err = played("'run', BadgeCondition(1), max_steps=3, max_retries=0")
    assert "the policy took 3 steps" in out + err


def test_a_long_film_still_shows_the_whole_episode(monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 4)
    episode = film.Film()
    for step in range(14):
        episode.add(np.full((2, 2, 3), step * 10, np.uint8), last=step == 13)
    episode.write(Path("all.gif"))
    with Image.open("all.gif") as gif:
        steps = [frame.convert("L").getpixel((0, 0)) // 10 for frame in ImageSequence.Iterator(gif)]
    assert steps == [0, 8, 13]


MISSION = """
from ledgehop.goals import BadgeCondition, Condition
from ledgehop.rl import PolicyGoal

class InTheStore(Condition):
    def holds(self, game):
        return game.position().map == "fernby_store"

MISSION_NAME = "learnt"
GOALS = [PolicyGoal({})]
"""


def played(arguments, *options):
    Path("learnt.py").write_text(MISSION.format(arguments))
    return ledgehop("play", "--mission", "learnt.py", "--run-dir", "played", *options)


def test_a_policy_plays_a_goal_of_a_mission_in_another_build_and_the_run_replays(trained):
    code, out, err = played("'run', until=InTheStore()")
    assert code == 0, out + err
    assert "Fernby Store" in ledgehop("status", "played").out
    assert ledgehop("replay", "played")[0] == 0


def test_a_policy_that_does_not_get_there_fails_its_goal(trained):
    code, out, err = played("'run/cloned.zip', BadgeCondition(1), max_steps=5, max_retries=0")
    assert code == 1
    assert "the policy took 5 steps" in out + err


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ("'nowhere', BadgeCondition(1)", (), "no training run in nowhere"),
        ("'run/legend.json', BadgeCondition(1)", (), "is not a policy"),
        ("'run', 'Boulder'", (), "until must be a condition"),
        ("'run', BadgeCondition(1), max_steps=0", (), "max_steps must be"),
        ("'run', BadgeCondition(1)", ("--challenge", "no-items"), "would not keep no-items"),
    ],
)
def test_a_policy_goal_is_checked_before_play(trained, arguments, options, message):
    code, _, err = played(arguments, *options)
    assert (code, Path("played").exists()) == (2, False)
    assert message in err


def test_a_policy_fits_only_the_world_that_it_was_trained_in(trained):
    goal = PolicyGoal(trained, MoneyCondition(1))
    assert goal.problems(Catalog.shipped("practice")) == []
    assert "trained on another game than Red" in goal.problems(Catalog.shipped("red"))[0]


def test_a_policy_is_kept_from_a_users_save_and_from_throwing_things_away(trained, play, practice, monkeypatch):
    ctx, goal = play(practice, "start_game"), PolicyGoal(trained, BadgeCondition(1), max_steps=60)
    Stage(ctx).bag({"Tonic": 1})
    prompts, presses = [], iter(["start", "down", "a", "a", "down", "a", "a", "a", "a", "a"])

    def tossing(_network, _observation, mask, _dice):
        return BUTTONS.index(next(presses, "b") if mask.sum() > 1 else "a")

    monkeypatch.setattr("ledgehop.rl.models.act", tossing)
    ctx.game.clock.press_listeners.append(lambda _: prompts.append(ctx.game.prompt()))
    with pytest.raises(GoalFailed, match="took 60 steps"):
        goal.run(ctx)
    assert "discard" in [getattr(prompt, "topic", None) for prompt in prompts]
    assert list(ctx.game.bag().values()) == [1]
    ctx.permissions = CAREFUL
    with pytest.raises(GoalFailed, match="--allow all"):
        goal.run(ctx)


def test_a_policys_blackout_is_counted(trained, play, practice, monkeypatch):
    ctx = play(practice, "start_game")
    Stage(ctx).party(("Pipwing", 2)).hp(0, 1).wild_battle("Nibbet", 20)
    monkeypatch.setattr("ledgehop.rl.models.act", lambda *_: BUTTONS.index("a"))
    with pytest.raises(GoalFailed):
        PolicyGoal(trained, BadgeCondition(1), max_steps=60).run(ctx)
    assert ctx.progress.counts["blackouts"] == 1
    assert "against Nibbet" in ctx.progress.forgone[0]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("ledgehop.core.extras.find_spec", lambda module: None if module == "torch" else module)
    code, _, err = ledgehop("rl", "train")
    assert code == 2
    assert '".[rl]"' in err
