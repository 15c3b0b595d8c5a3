"""How a policy does on episodes that training never saw, beside a random one."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import require_no_save
from ledgehop.goals.base import require_count
from ledgehop.rl.buttons import Mask
from ledgehop.rl.env import IDLE_FRAMES, AnyEnv, core_of
from ledgehop.rl.film import Film
from ledgehop.rl.folder import find_policy, revised
from ledgehop.rl.models import act, load_network, one_thread
from ledgehop.rl.senses import Observation

__all__ = ["Episode", "Evaluation", "Player", "evaluate", "play_episode", "play_randomly"]

Player = Callable[[Observation, Mask, np.random.Generator], int]

MOST_SEEDS = 10_000


class Episode(BaseModel):
    seed: int
    success: bool
    steps: int
    reward_parts: dict[str, float]
    maps: list[str]
    events: list[str]
    badges: list[str]
    level: int


class Evaluation(BaseModel):
    version: Literal[1] = 1
    goal: str | None
    policy: list[Episode]
    random: list[Episode]

    def milestones(self) -> dict[str, tuple[int, int]]:
        """Each map, event and badge, with how many episodes of the policy and of random play got to it."""
        policy, random = (
            Counter(name for each in episodes for name in (*each.maps, *each.events, *map(_badge, each.badges)))
            for episodes in (self.policy, self.random)
        )
        return {name: (policy[name], random[name]) for name in sorted(policy | random, key=lambda name: -policy[name])}


def _badge(name: str) -> str:
    return f"{name.lower()}_badge"


def play_randomly(_observation: Observation, mask: Mask, dice: np.random.Generator) -> int:
    """Evenly among the actions that the mask allows."""
    return int(dice.choice(np.flatnonzero(mask)))


def play_episode(env: AnyEnv, player: Player, seed: int, gif: Path | None = None, steps: int | None = None) -> Episode:
    """It idles for longer than any plain reset does, so no episode of training began as this one."""
    core, dice = core_of(env), np.random.default_rng(seed)
    observation, _ = env.reset(seed=seed, options={"idle_frames": IDLE_FRAMES + seed})
    film = Film()
    success = over = False
    played = 0
    while not over:
        observation, _, success, truncated, _ = env.step(player(observation, core.action_masks(), dice))
        played += 1
        over = success or truncated or played == steps
        if gif is not None:
            film.add(core.render(), last=over)
    if gif is not None:
        film.write(gif)
    return Episode(seed=seed, success=success, **core.summary())


def evaluate(
    path: str | os.PathLike[str],
    seeds: Sequence[int] = range(20),
    *,
    greedy: bool = False,
    gif: Path | None = None,
    device: str = "auto",
    on_episode: Callable[[str, Episode], object] = lambda _who, _episode: None,
    **changes: Any,
) -> Evaluation:
    """Play a training folder's policy, or a policy file in one. `changes` replace settings, such as `goal`."""
    trained = find_policy(path)
    if not seeds:
        raise BadInput("there are no seeds to play")
    for seed in (min(seeds), max(seeds)):
        require_count("a seed", seed, 0, MOST_SEEDS)
    if gif is not None:
        require_no_save(gif)
    settings = revised(trained.settings, changes)
    with closing(settings.environment()) as env, one_thread():
        network = load_network(trained, core_of(env).senses, core_of(env).layout, device)

        def learnt(observation: Observation, mask: Mask, dice: np.random.Generator) -> int:
            return act(network, observation, mask, None if greedy else dice)

        played: dict[str, list[Episode]] = {"policy": [], "random": []}
        for seed in seeds:
            for who, player in (("policy", learnt), ("random", play_randomly)):
                played[who].append(play_episode(env, player, seed, None if played["policy"] else gif))
                on_episode(who, played[who][-1])
    return Evaluation(goal=settings.goal, policy=played["policy"], random=played["random"])
