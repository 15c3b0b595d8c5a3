"""The Gymnasium environment."""

import gc
import shutil
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("gymnasium", reason="the gym extra is not installed")

import gymnasium
from gymnasium.utils.env_checker import check_env, data_equivalence

from ledgehop.cartridge import load_save
from ledgehop.core.errors import BadInput
from ledgehop.core.permissions import CAREFUL, Permissions
from ledgehop.core.prompts import BattleTurn, Busy, Choice, Free
from ledgehop.core.state import KnownMove
from ledgehop.goals import BadgeCondition, ItemCondition, NavigateGoal, SpeciesCondition
from ledgehop.missions import storyline
from ledgehop.rl import Archive, FromArchive, RecentSteps, starts, teach
from ledgehop.rl.archive import FromOpenings
from ledgehop.rl.choices import OnlyChoices
from ledgehop.rl.rewards import PARTS, Scorer
from ledgehop.runner import open_run, run_mission

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

UP, DOWN, LEFT, RIGHT, A, B, START = range(7)


def wander(env, steps):
    """Each step of random play within the mask."""
    env.action_space.seed(0)
    for _ in range(steps):
        yield env.step(env.action_space.sample(env.action_masks().astype("int8")))


@pytest.fixture(scope="module")
def run(practice, tmp_path_factory):
    """A run folder, after the first mission with another starter than the default."""
    folder = tmp_path_factory.mktemp("run")
    with open_run(practice, folder, starter="Cinderpup") as ctx:
        run_mission(storyline("practice")[0].goals, ctx, "start_game")
    return folder


@pytest.mark.parametrize("actions", ["buttons", "offers"])
def test_gymnasiums_checks_pass(make, cartridge, actions):
    env = make(cartridge=cartridge, actions=actions, render_mode="rgb_array")
    check_env(env)
    assert all(observation in env.observation_space for observation, *_ in wander(env, 30))


def test_a_seed_fixes_the_episode_whatever_came_before(make):
    used, new = make(start="beat_wren"), make(start="beat_wren")
    used.reset(seed=1)
    list(wander(used, 40))
    assert data_equivalence(used.reset(seed=2)[0], new.reset(seed=2)[0])
    for ours, theirs in zip(wander(used, 60), wander(new, 60), strict=True):
        assert data_equivalence(ours[0], theirs[0])
        assert ours[1] == theirs[1]
    assert len({new.reset(seed=seed) and new.game.clock.frame for seed in range(5)}) > 1


def test_a_step_is_one_tile_and_the_pictures_follow_it(make):
    env = make(render_mode="rgb_array")
    first, _ = env.reset(seed=0)
    before = env.game.position()
    second, reward, _, _, info = env.step(DOWN)
    assert env.game.position() == before._replace(y=before.y + 1)
    assert second["screens"].shape == (3, 72, 80)
    assert (second["screens"][:2] == first["screens"][1:]).all()
    assert (second["screens"][2] == env.render()[::2, ::2, 0]).all()
    assert np.argwhere(second["visited"][0]).tolist() == [[23, 24], [24, 24]]
    assert reward == info["reward_parts"]["new_tile"] == env.weights.new_tile
    assert env.step(UP)[1] == 0


def test_the_vector_holds_the_games_readings(make):
    env = make(start="beat_wren", goal="Echo Cave B1F")
    vector, game = env.reset(seed=0)[0]["vector"], env.game

    def chosen(part, values):
        return [value for value, number in zip(values, vector[env.layout[part]], strict=True) if number]

    assert chosen("map", game.atlas.areas) == [game.atlas.areas["Fernby Gym"]]
    assert chosen("badges", game.dex.badges) == list(game.badges()) != []
    assert set(chosen("bag", game.dex.items)) == set(game.bag())
    assert {species.name for species in chosen("pokedex", game.dex.species)} >= {"Puddlet", "Pipwing"}
    assert game.dex.events["delivered_parcel"] in chosen("events", game.dex.events)
    assert vector[env.layout["hp"]][0] == pytest.approx(game.party()[0].health)
    assert not vector[env.layout["battle"]].any()


def test_the_vector_knows_the_foe_and_the_neighbours(make):
    env, seen = make(goal="catch Nibbet"), []

    def note(_lesson):
        if isinstance(env.snapshot.prompt, BattleTurn) and env.snapshot.battle.foe.species.name == "Nibbet":
            seen.append(env.senses.vector.read(env.snapshot, 0))

    assert teach(env, note, seed=0)["is_success"]
    parts = {name: seen[0][where] for name, where in env.layout.items()}
    assert parts["battle"][:2].tolist() == [1, 0]
    assert parts["enemy_evolves"] == 1
    assert parts["type_advantage"][:4] == pytest.approx([0.6, 0.6, 0.6, 0])  # plain blows, and a move with no damage
    assert parts["lives_here"].sum() == len(env.knowledge.residents("Route 1"))


def test_standing_still_counts_as_stuck(make):
    env = make()
    env.reset(seed=0)
    stuck = [env.step(action)[0]["vector"][env.layout["stuck"]][0] for action in (B, B, DOWN)]
    assert stuck == [1 / 64, 2 / 64, 0]


def test_the_mask_follows_the_prompt(make):
    env, masks = make(goal="Post Office"), {}

    def note(_lesson):
        names = np.array(env.action_names())[env.action_masks()]
        masks[type(env.snapshot.prompt)] = " ".join(names)

    teach(env, note, seed=0)
    env.reset(seed=0)
    env.step(START)
    note(None)
    assert masks[Free] == "up down left right a b start"
    assert masks[Choice] == "up down left right a b"
    assert masks[Busy] == "a"


@pytest.mark.parametrize("goal", ["fernby town", "go to Fernby Town", NavigateGoal("Fernby Town")])
def test_the_goal_ends_the_episode(make, goal):
    env = make(goal=goal, weights={"Goal": 3})
    lessons = []
    teach(env, lessons.append, seed=0)
    env.reset(seed=0)
    *before, (_, _, terminated, truncated, info) = [env.step(lesson.action) for lesson in lessons]
    assert not any(step[2] for step in before)
    assert info["map"] == "fernby_town"
    assert (terminated, truncated, info["is_success"], info["reward_parts"]["goal"]) == (True, False, True, 3)


def test_a_condition_ends_it_and_so_does_the_limit(make):
    env = make(goal=BadgeCondition(1) | ItemCondition("Snare", 50), max_steps=2)
    env.reset(seed=0)
    assert [env.step(A)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    env.reset(options={"start": "beat_wren"})
    assert env.step(A)[2]


def test_every_part_of_the_reward_is_logged_and_weighted(make):
    env, rewards = make(goal="beat_wren", weights={"badge": 7}), []
    summary = teach(env, lambda lesson: rewards.append(lesson.reward), seed=0)
    parts = summary["reward_parts"]
    assert tuple(parts) == PARTS
    assert sum(parts.values()) == pytest.approx(sum(rewards))
    assert parts["badge"] == 7
    assert parts["new_map"] == len(summary["maps"]) - 1
    assert parts["event"] == len(summary["events"])
    assert parts["level"] == env.weights.level * (sum(pokemon.level for pokemon in env.game.party()) - 5)


def test_healing_fainting_and_moves_are_scored(make):
    env = make()
    env.reset(seed=0)
    dex, rules = env.game.dex, env.game.rules
    whole = replace(env.snapshot.party[0], moves=(KnownMove(dex.moves["Spritz"], 9),))
    spent = replace(whole, moves=(KnownMove(dex.moves["Spritz"], 8),))

    def score(before, after, foe=None):
        battle = foe and type("Battle", (), {"foe": rules.enter(rules.typical(dex.species[foe], 5))})
        scorer = Scorer(env.knowledge, env.snapshot._replace(party=(before,), battle=battle))
        return {part: count for part, count in scorer.count(env.snapshot._replace(party=(after,))).items() if count}

    assert score(replace(whole, hp=1), whole) == {"heal": pytest.approx(1 - 1 / whole.max_hp)}
    assert score(whole, replace(whole, hp=0)) == {"faint": 1}
    assert score(replace(whole, hp=0), whole) == {}  # a blackout
    assert score(whole, spent, "Cobblet") == {"effective_move": 1}
    assert score(whole, spent, "Sprigget") == {"effective_move": -1}
    assert score(whole, spent, "Nibbet") == {}


def test_it_starts_from_a_run_a_checkpoint_or_a_save(make, run, tmp_path):
    last = max((run / "checkpoints").iterdir())
    for start in (run, str(last), shutil.copy(last, tmp_path), run / "game.sav"):
        env = make(start=start)
        env.reset(seed=0)
        assert (env.snapshot.party[0].species.name, env.snapshot.prompt) == ("Cinderpup", Free())


def test_it_starts_at_power_on_and_the_teacher_names_the_player(make, run):
    env = make(start=run / "checkpoints" / "0000.zip", goal=SpeciesCondition("Puddlet"))
    assert env.reset(seed=0)[1]["map"] == ""
    assert teach(env, lambda _: None, seed=0)["is_success"]


def test_a_mission_is_played_once_and_again_if_its_cache_is_damaged(make, user_cache, monkeypatch):
    first = make(starter="Sprigget").start
    plays = []
    monkeypatch.setattr(starts, "run_mission", lambda *given: plays.append(run_mission(*given)))
    assert (make(start="Start Game", starter="sprigget").start, plays) == (first, [])
    max(user_cache.rglob("end.zip"), key=lambda path: path.stat().st_mtime_ns).write_bytes(b"PK")
    assert (make(starter="Sprigget").start.frame, len(plays)) == (first.frame, 1)


def test_another_cartridges_run_is_refused(make, run, blue, tmp_path):
    last = max((run / "checkpoints").iterdir())
    for start in (run, last, shutil.copy(last, tmp_path)):
        with pytest.raises(BadInput, match="another cartridge"):
            make(cartridge=blue, start=start)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "beat_wran"}, "did you mean 'beat_wren'"),
        ({"start": "lost.sav"}, "no such file"),
        ({"start": __file__}, "save"),
        ({"start": 3}, "a start is"),
        ({"goal": "Fernby Twon"}, "did you mean 'fernby_town'"),
        ({"goal": "catch Nibet"}, "did you mean 'Nibbet'"),
        ({"goal": ItemCondition("Snore")}, "did you mean 'Snare'"),
        ({"goal": 7}, "goal must be"),
        ({"actions": "keys"}, "choose from buttons, offers"),
        ({"weights": {"tiles": 1}}, "no reward part 'tiles'"),
        ({"weights": {"heal": float("nan")}}, "finite"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"starter": "Nibbet"}, "no starter"),
    ],
)
def test_bad_options_are_named(make, options, message):
    with pytest.raises(BadInput, match=message):
        make(**options)


def test_a_bad_step_is_named(make):
    env = make()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(A)
    env.reset()
    with pytest.raises(BadInput, match="no action -1"):
        env.step(-1)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_step_and_reset_themselves(mode):
    envs = gymnasium.make_vec("ledgehop.rl:Ledgehop-v0", 2, mode, goal=NavigateGoal("Route 1"), max_steps=3)
    try:
        envs.reset(seed=0)
        cut_off = [envs.step([DOWN, LEFT])[3].tolist() for _ in range(3)]
        observations, *_, infos = envs.step([DOWN, LEFT])
        assert cut_off == [[False] * 2, [False] * 2, [True] * 2]
        assert observations["screens"].shape == (2, 3, 72, 80)
        assert (infos["action_mask"] == np.array(envs.call("action_masks"))).all()
    finally:
        envs.close()


def test_an_endless_episode_holds_no_more_memory(make):
    env = make(max_steps=None)
    env.reset(seed=0)

    def held_after(steps):
        for step in range(steps):
            env.step((UP, DOWN)[step % 2])
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -held_after(100) + held_after(400) < 10_000
    finally:
        tracemalloc.stop()


def test_the_window_holds_the_last_actions_and_is_emptied_by_a_reset(make):
    env = RecentSteps(make(), 3)
    env.reset(seed=0)
    recent = [env.step(action)[0]["recent"] for action in (DOWN, LEFT)][-1]
    assert np.argwhere(recent[:, :7]).tolist() == [[1, DOWN], [2, LEFT]]
    assert not env.reset()[0]["recent"][:2].any()


def test_episodes_begin_where_exploring_has_led(make, tmp_path):
    explorer = FromArchive(make(goal="Route 1"), Archive(tmp_path), share=0, explore=True)
    teach(explorer, lambda _: None, seed=0)
    env = FromArchive(make(), Archive(tmp_path), share=1)
    assert {env.reset(seed=seed)[1]["map"] for seed in range(12)} == {"wardens_lodge", "fernby_town"}


def test_episodes_begin_along_the_story_but_not_past_the_goal(make, tmp_path):
    env, archive = make(goal=BadgeCondition(1)), Archive(tmp_path)
    archive.add_story(env, "beat_wren")
    later = FromArchive(env, archive, share=1)
    begun = {(later.reset(seed=seed)[1]["map"], env.game.badges()) for seed in range(12)}
    assert len(begun) > 2
    assert not any(badges for _, badges in begun)


def test_episodes_begin_at_openings_of_several_seeds(make):
    env = FromOpenings(core := make(), starts.openings(core.cartridge, "start_game", None, 3))
    assert len({env.reset(seed=seed) and core.snapshot.party[0].ivs for seed in range(9)}) > 1


def test_the_steps_with_no_choice_are_left_out_and_their_reward_is_not(make):
    core, lessons = make(goal="Post Office"), []
    teach(core, lessons.append, seed=0)
    (env := OnlyChoices(core)).reset(seed=0)
    steps = [env.step(lesson.action) for lesson in lessons if lesson.mask.sum() > 1]
    assert len(steps) < len(lessons)
    assert steps[-1][2]
    assert sum(step[1] for step in steps) == pytest.approx(sum(lesson.reward for lesson in lessons))


def test_a_vector_of_one_build_is_translated_into_that_of_another(make, practice):
    old, new = make(start="beat_wren"), make(cartridge=practice, start="beat_wren")
    translate = old.senses.vector.legend().translator(new.senses.vector.legend())
    ours, theirs = translate(new.reset(seed=0)[0]["vector"]), old.reset(seed=0)[0]["vector"]
    assert old.shapes != new.shapes
    assert all((ours[old.layout[part]] == theirs[old.layout[part]]).all() for part in ("map", "events", "badges"))


def test_neither_the_commands_nor_the_environment_import_torch():
    script = (
        "import sys; from ledgehop.cli.app import build_app; build_app(['rl']); assert 'gymnasium' not in sys.modules;"
        "import ledgehop.rl; assert 'torch' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_whatever_began_as_a_users_save_has_a_chores_permissions(make, practice, run, tmp_path):
    with open_run(practice, chores := tmp_path / "chores", save=load_save(run / "game.sav")):
        pass
    lone = shutil.copy(max((chores / "checkpoints").iterdir()), tmp_path / "lone.zip")
    env = make(start=run / "game.sav")
    assert env.unwrapped.ctx.permissions == CAREFUL
    (archive := Archive(tmp_path / "archive")).add_story(env, chores)
    for start in (chores, lone, archive.draw(np.random.default_rng(0))):
        env.reset(options={"start": run})
        assert env.unwrapped.ctx.permissions == Permissions()
        env.reset(options={"start": start})
        assert env.unwrapped.ctx.permissions == CAREFUL


def test_a_shiny_neither_overrules_a_learner_nor_stops_its_training(make):
    assert not make(actions="offers").unwrapped.ctx.policy.catches_shinies
