"""Fitting a policy to what the teacher would do."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

from ledgehop.rl.buttons import Mask
from ledgehop.rl.demos import Part
from ledgehop.rl.env import AnyEnv, core_of
from ledgehop.rl.models import DISCOUNT, Network, act
from ledgehop.rl.senses import Observation
from ledgehop.rl.teacher import Lesson
from ledgehop.rl.window import Window

MOST_LESSONS = 50_000
"""About 1.3 GB. Past that, a new lesson takes the place of a random old one."""
_BATCH, _LEARNING_RATE, _VALUE_WEIGHT = 64, 1e-3, 0.1
_BLANK_SHARE = 0.3
"""How often a lesson is shown without its past. Otherwise a policy learns to do again what it did last."""
_STRAY_SHARE = 0.02
"""How often a random action is taken, so that the teacher shows the way back from it."""
_MOST_MISTAKES, _FORGIVENESS, _TAKEOVER_STEPS = 4, 0.95, 24
_MOST_FRUITLESS_STEPS = 300
"""Each mistake voids the teacher's plan, so a pupil that will not walk back to heal would go to and fro for ever."""


class Fit(NamedTuple):
    """Over the last quarter of the batches."""

    loss: float
    agreement: float


class Pupil:
    """Plays under the teacher's eye. So that the episode gets on, the teacher takes over now and then.

    It does so for a while after a run of mistakes, and until the next reward when there has long been none.
    """

    def __init__(self, network: Network | None, dice: np.random.Generator) -> None:
        self._network, self._dice = network, dice
        self._mistakes = 0.0
        self._rest = self._fruitless = 0
        self._guess: int | None = None
        self.guesses = self.right = 0
        """How often the network chose, and how often as the teacher would have."""

    def choose(self, observation: Observation, mask: Mask) -> int | None:
        if self._mistakes > _MOST_MISTAKES:
            self._mistakes, self._rest = 0, _TAKEOVER_STEPS
        if self._rest or self._fruitless > _MOST_FRUITLESS_STEPS:
            self._rest = max(self._rest - 1, 0)
            return None
        if self._dice.random() < _STRAY_SHARE:
            return int(self._dice.choice(np.flatnonzero(mask)))
        self._guess = None if self._network is None else act(self._network, observation, mask, self._dice)
        return self._guess

    def note(self, record: Callable[[Lesson], object], lesson: Lesson) -> None:
        self._mistakes = _FORGIVENESS * self._mistakes + (lesson.taken != lesson.action)
        self._fruitless = 0 if lesson.reward > 0 else self._fruitless + 1
        self.guesses += self._guess is not None
        self.right += self._guess == lesson.action
        self._guess = None
        record(lesson)


class Lessons:
    """The steps at which there was a choice, each with the discounted reward that followed."""

    def __init__(self, env: AnyEnv, dice: np.random.Generator, most: int = MOST_LESSONS) -> None:
        self._window, self._dice, self._most = Window(core_of(env).senses), dice, most
        self._columns: dict[str, NDArray[Any]] = {}
        self._last_taken: int | None = None
        self.count = 0

    def add(self, parts: Iterable[Part]) -> int:
        """Returns how many lessons they hold."""
        return sum(map(self._add, parts))

    def _add(self, part: Part) -> int:
        columns = dict(part.arrays)
        taken, rewards = columns.pop("taken").tolist(), columns.pop("reward")
        before = [None if part.first else self._last_taken, *taken[:-1]]
        self._last_taken = taken[-1]
        columns["recent"] = np.stack([self._window.push(*step) for step in zip(before, columns["vector"], strict=True)])
        has_choice = columns["mask"].sum(axis=1) > 1
        columns["value"] = _discounted(rewards, has_choice)

        choices = np.flatnonzero(has_choice)
        rows = np.arange(self.count, self.count + len(choices))
        rows = np.where(rows < self._most, rows, self._dice.integers(self._most, size=len(rows)))
        self.count = min(self.count + len(choices), self._most)
        for key, column in columns.items():
            if key not in self._columns:  # the system hands out the pages only as they are written
                self._columns[key] = np.empty((self._most, *column.shape[1:]), column.dtype)
            self._columns[key][rows] = column[choices]
        return len(choices)

    def batch(self, size: int, device: torch.device) -> dict[str, torch.Tensor]:
        rows = self._dice.integers(self.count, size=size)
        batch = {key: column[rows] for key, column in self._columns.items()}
        for key in ("visited", "recent"):
            batch[key][self._dice.random(size) < _BLANK_SHARE] = 0
        return {key: torch.as_tensor(column, device=device) for key, column in batch.items()}


def _discounted(rewards: NDArray[np.float32], has_choice: Mask) -> NDArray[np.float32]:
    """As PPO counts: by the choice, and not by the step."""
    values, value = np.empty_like(rewards), 0.0
    for step in reversed(range(len(rewards))):
        values[step] = rewards[step] + value
        value = values[step] * (DISCOUNT if has_choice[step] else 1)
    return values


def fit(model: MaskablePPO, lessons: Lessons, samples: int) -> Fit:
    """The critic is fitted too, so that PPO begins with sound advantages."""
    policy, batches = model.policy, max(samples // _BATCH, 1)
    optimizer = torch.optim.AdamW(policy.parameters(), _LEARNING_RATE, fused=True)
    losses, agreements = [], []
    policy.set_training_mode(True)
    for number in range(batches):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min((number + 1) / 10, 1 - number / batches)
        batch = lessons.batch(_BATCH, model.device)
        actions, masks, returns = batch.pop("action"), batch.pop("mask"), batch.pop("value")
        values, log_chances, _ = policy.evaluate_actions(batch, actions, masks)  # type: ignore[arg-type]
        loss = -log_chances.mean()
        optimizer.zero_grad()
        torch.autograd.backward(loss + _VALUE_WEIGHT * torch.nn.functional.smooth_l1_loss(values.flatten(), returns))
        torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
        optimizer.step()
        if number >= batches * 3 // 4:
            losses.append(loss.item())
            agreements.append(log_chances.exp().mean().item())
    policy.set_training_mode(False)
    return Fit(float(np.mean(losses)), float(np.mean(agreements)))
