"""Leaving out the steps at which there is nothing to choose."""

from collections import Counter
from typing import Any

import gymnasium

from ledgehop.rl.env import Step, core_of
from ledgehop.rl.senses import Observation


class OnlyChoices(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """A step goes on until the mask allows more than one action, and has all the reward up to there.

    The game is busy in a third of all steps. They would cost PPO time, and put the end of a battle past its horizon.
    """

    def step(self, action: Any) -> Step:
        core, parts = core_of(self.env), Counter[str]()
        while True:
            observation, _, terminated, truncated, info = self.env.step(action)
            parts.update(info["reward_parts"])
            if terminated or truncated or (mask := core.action_masks()).sum() > 1:
                return observation, float(parts.total()), terminated, truncated, info | {"reward_parts": dict(parts)}
            action = mask.argmax()
