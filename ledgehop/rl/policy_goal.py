"""A goal that a trained policy plays."""

import os
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ledgehop.core.errors import BadInput, GoalFailed, Impossible
from ledgehop.core.extras import require
from ledgehop.core.names import title
from ledgehop.core.permissions import ALLOWANCES
from ledgehop.goals import Condition, Goal
from ledgehop.goals.base import require_count
from ledgehop.rl.buttons import STEP_FRAMES, Buttons
from ledgehop.rl.env import MOST_STEPS
from ledgehop.rl.folder import find_policy
from ledgehop.rl.minder import Minder
from ledgehop.rl.senses import Observation, Senses
from ledgehop.rl.window import Window
from ledgehop.tools import Challenge, MissionContext, back_out
from ledgehop.tools.gamedata.catalog import Catalog

_Chooser = Callable[[Observation, int | None], int]

_SHARED_EVENTS = 0.9
"""Red, Blue and Yellow tell one story. FireRed has the names of their maps, but only half of their events."""


@dataclass
class PolicyGoal(Goal):
    """Let the policy of `ledgehop rl train` play until a condition holds."""

    path: str | os.PathLike[str]
    """A training folder, or a policy file in one."""
    until: Condition
    max_steps: int | None = None
    """For one attempt. By default, as many as an episode of its training."""
    greedy: bool = False

    frame_budget = MOST_STEPS * STEP_FRAMES

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.started() and self.until.holds(ctx.game)

    def validate(self, catalog: Catalog) -> None:
        require("rl", "torch", "sb3_contrib")
        if not isinstance(self.until, Condition):
            raise BadInput(f"until must be a condition such as BadgeCondition, not {self.until!r}")
        if self.max_steps is not None:
            require_count("max_steps", self.max_steps, 1, MOST_STEPS)
        events = find_policy(self.path).legend().parts["events"]
        if len(catalog.names["event"].keys() & events) < _SHARED_EVENTS * len(events):
            raise BadInput(f"the policy in {self.path} was trained on another game than {title(catalog.game)}")

    def conflict_with(self, challenge: Challenge) -> str:
        return f"a trained policy presses what it likes, and would not keep {challenge.name}"

    def run(self, ctx: MissionContext) -> None:
        from ledgehop.rl.models import act, load_network, one_thread  # torch loads slowly, so not for a check

        if not ctx.permissions.own_game and len(ctx.permissions.words) < len(ALLOWANCES):
            raise Impossible("a trained policy may use up or sell anything, so on your own save it needs --allow all")
        trained = find_policy(self.path)
        senses, legend = Senses(ctx, trained.settings.actions), trained.legend()
        network, window = load_network(trained, senses, legend.layout(), "cpu"), Window(senses)
        translate = legend.translator(senses.vector.legend())
        dice = None if self.greedy else np.random.default_rng([ctx.seed % 2**32, ctx.game.clock.frame])

        def choose(observation: Observation, last_action: int | None) -> int:
            vector = observation["vector"]
            seen = observation | {"vector": translate(vector), "recent": window.push(last_action, vector)}
            return act(network, seen, senses.mask, dice)

        with one_thread():
            self._play(ctx, senses, choose, self.max_steps or trained.settings.max_steps)
        back_out(ctx)

    def _play(self, ctx: MissionContext, senses: Senses, choose: _Chooser, steps: int) -> None:
        minder = Minder(ctx) if isinstance(senses.controls, Buttons) else None
        observation, action = senses.begin(), None
        for _ in range(steps):
            action = choose(observation, action)
            observation = senses.step(action)
            if senses.snapshot.place is not None and self.is_met(ctx):
                return
            while minder is not None and minder.steps_in(senses.snapshot):
                observation, action = senses.begin(), None
        raise GoalFailed(f"the policy took {steps:,} steps: it {self.shortfall(ctx)}")
