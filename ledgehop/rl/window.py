"""A short memory, for a policy that keeps no state between steps."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ledgehop.goals.base import require_count
from ledgehop.rl.env import AnyEnv, Info, Step, core_of
from ledgehop.rl.senses import Observation, Senses

WINDOW, _LONGEST_WINDOW = 8, 256


class Window:
    """A row a step, the oldest first: the action, then the quick parts of the vector that it led to."""

    def __init__(self, senses: Senses, steps: int = WINDOW) -> None:
        self._actions, self._quick = senses.controls.count, senses.vector.layout["stuck"].stop
        self.rows = np.zeros((steps, self._actions + self._quick), np.float32)
        self.box = spaces.Box(0, 1, self.rows.shape, np.float32)

    def push(self, action: int | None, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """With no action, an episode begins."""
        self.rows = np.roll(self.rows, -1, axis=0) if action is not None else np.zeros_like(self.rows)
        self.rows[-1, : self._actions] = np.arange(self._actions) == action
        self.rows[-1, self._actions :] = vector[: self._quick]
        return self.rows


class RecentSteps(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """Adds `recent`, a `Window`, to the observation."""

    def __init__(self, env: AnyEnv, steps: int = WINDOW) -> None:
        super().__init__(env)
        require_count("steps", steps, 1, _LONGEST_WINDOW)
        self._window = Window(core_of(env).senses, steps)
        assert isinstance(env.observation_space, spaces.Dict)
        self.observation_space = spaces.Dict({**env.observation_space.spaces, "recent": self._window.box})

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        return observation | {"recent": self._window.push(None, observation["vector"])}, info

    def step(self, action: Any) -> Step:
        observation, reward, terminated, truncated, info = self.env.step(action)
        recent = self._window.push(int(action), observation["vector"])
        return observation | {"recent": recent}, float(reward), terminated, truncated, info
