"""Training: cloning first, if asked, and then MaskablePPO. Every round and update is saved, so a run resumes."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecEnv, VecMonitor

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import discard
from ledgehop.core.user_files import expanded
from ledgehop.rl.archive import Archive
from ledgehop.rl.choices import OnlyChoices
from ledgehop.rl.cloning import Lessons, Pupil, fit
from ledgehop.rl.curves import plot_curves
from ledgehop.rl.demos import Recorder, demo_paths, read_parts
from ledgehop.rl.env import AnyEnv, Info, core_of
from ledgehop.rl.evaluation import play_episode
from ledgehop.rl.folder import (
    ARCHIVE,
    CLONED,
    CURVES,
    GIFS,
    LEGEND,
    LESSONS,
    MODEL,
    PLOT,
    SETTINGS,
    locked,
    settings_for,
)
from ledgehop.rl.models import act, load_model, new_model, pick_device, read_progress, save_model
from ledgehop.rl.rewards import PARTS
from ledgehop.rl.settings import Progress, Settings
from ledgehop.rl.starts import find_starts, openings
from ledgehop.rl.teacher import teach
from ledgehop.runner.files import write_atomically, writing

__all__ = ["train"]

Report = Callable[[str], object]

_EPOCHS, _FEWEST_SAMPLES = 8, 4096
"""A fit draws so many samples for each new lesson, from the old and the new alike."""
_GIF_EVERY, _GIF_STEPS = 50_000, 600
_RECENT_EPISODES, _PLOT_SECONDS = 20, 60


def train(
    folder: str | os.PathLike[str],
    *,
    device: str = "auto",
    parallel: bool = False,
    report: Report = print,
    **settings: Any,
) -> MaskablePPO:
    """Train in a folder, or go on there. `settings` are the fields of `Settings`; those left out are the folder's."""
    folder = expanded(folder)
    chosen = settings_for(folder, settings)
    pick_device(device)
    with ExitStack() as stack:
        plain = stack.enter_context(closing(chosen.environment()))
        run = _Run(folder, chosen, plain, report)  # all input is checked before anything is written
        stack.enter_context(locked(folder))
        write_atomically(folder / SETTINGS, chosen.model_dump_json(indent=2).encode())
        write_atomically(folder / LEGEND, core_of(plain).senses.vector.legend().model_dump_json().encode())
        for source in chosen.archive:
            Archive(folder / ARCHIVE).add_story(plain, source)
        makers: list[Callable[[], Any]] = [partial(_for_ppo, chosen, folder)] * chosen.envs
        envs = stack.enter_context(closing(VecMonitor(SubprocVecEnv(makers) if parallel else DummyVecEnv(makers))))
        run.begin(envs, device)
        stack.enter_context(closing(run.model.logger))
        run.clone()
        run.improve()
        run.plot(final=True)
    return run.model


def _for_ppo(settings: Settings, folder: Path) -> AnyEnv:
    return OnlyChoices(settings.training_environment(folder / ARCHIVE))


class _Run:
    def __init__(self, folder: Path, settings: Settings, plain: AnyEnv, report: Report) -> None:
        self.folder, self.settings, self.plain, self.report = folder, settings, plain, report
        self.progress, self._next_plot = Progress(), time.monotonic() + _PLOT_SECONDS
        self._demos = [] if settings.demos is None else demo_paths(Path(settings.demos))
        deque(read_parts(plain, self._demos), maxlen=0)
        for source in set(settings.archive) - {"story"}:
            find_starts(core_of(plain).cartridge, source, settings.starter, last_only=True)
        if settings.openings > 1:
            openings(core_of(plain).cartridge, settings.start, settings.starter, settings.openings)

    def begin(self, envs: VecEnv, device: str) -> None:
        settings = self.settings
        if resumed := (self.folder / MODEL).exists():
            self.progress = read_progress(self.folder / MODEL)
        seed = (settings.seed + self.progress.steps) % 2**31  # or a resumed run would meet its first episodes again
        left = settings.steps - self.progress.steps
        self.model = new_model(envs, settings, core_of(self.plain).layout, device, seed=seed, steps=left)
        if resumed:
            load_model(self.model, self.folder / MODEL)
        with writing(self.folder / CURVES):
            self.model.set_logger(configure(str(self.folder / CURVES), ["tensorboard"]))
        done = f" after {self.progress.rounds} rounds and {self.progress.steps:,} steps" if resumed else ""
        self.report(f"{'Resuming' if resumed else 'Training'} on {self.model.device}{done}, in {self.folder}")

    def save(self, name: str = MODEL) -> None:
        save_model(self.model, self.progress, self.folder / name)

    def plot(self, *, final: bool = False) -> None:
        """It takes a second, so not after every update."""
        if final or time.monotonic() > self._next_plot:
            plot_curves(self.folder / CURVES, self.folder / PLOT)
            self._next_plot = time.monotonic() + _PLOT_SECONDS

    def film(self, name: str) -> None:
        with writing(self.folder / GIFS):
            (self.folder / GIFS).mkdir(exist_ok=True)
        play_episode(self.plain, partial(act, self.model.policy), 0, self.folder / GIFS / f"{name}.gif", _GIF_STEPS)

    def clone(self) -> None:
        """DAgger: the policy plays, and the teacher labels wherever it gets to."""
        settings, progress = self.settings, self.progress
        wants_demos = bool(self._demos) and not progress.cloned_demos
        if not wants_demos and progress.rounds >= settings.clone:
            return
        lessons = Lessons(self.plain, np.random.default_rng([settings.seed, progress.rounds]))
        fresh = lessons.add(read_parts(self.plain, self._demos))
        if wants_demos:
            progress.cloned_demos = True
            self._fit(lessons, fresh, "Demonstrations")
        for number in range(progress.rounds):
            lessons.add(read_parts(self.plain, self._round_paths(number)))
        with closing(settings.training_environment(self.folder / ARCHIVE)) as env:
            while progress.rounds < settings.clone:
                episodes = self._play_round(env)
                fresh = lessons.add(read_parts(env, self._round_paths(progress.rounds)))
                progress.rounds += 1
                progress.taught_steps += sum(each["steps"] for each in episodes)
                reached = sum(each["is_success"] for each in episodes)
                self.model.logger.record("clone/success_with_teacher", reached / len(episodes))
                outcome = f"with the teacher, {reached} of {len(episodes)} episodes reached the goal"
                self._fit(lessons, fresh, f"Round {progress.rounds}/{settings.clone}, {outcome}")
        self.film("cloned")

    def _round_paths(self, number: int) -> list[Path]:
        return sorted((self.folder / LESSONS).glob(f"{number:04}-*.npz"))

    def _play_round(self, env: AnyEnv) -> list[Info]:
        number = self.progress.rounds
        dice = np.random.default_rng([self.settings.seed, number, 1])
        pupil = Pupil(self.model.policy if number or self.progress.cloned_demos else None, dice)
        discard(self._round_paths(number))  # of a round that was cut off
        episodes: list[Info] = []
        while sum(max(each["steps"], 1) for each in episodes) < self.settings.round_steps:
            recorder = Recorder(env, self.folder / LESSONS, f"{number:04}-{len(episodes):05}")
            episodes.append(
                teach(env, partial(pupil.note, recorder), seed=int(dice.integers(2**31)), pupil=pupil.choose)
            )
            recorder.flush()
            if len(episodes) >= _RECENT_EPISODES and not any(each["steps"] for each in episodes):
                raise BadInput(
                    f"the teacher has nothing to show from this start: {episodes[-1]['failure'] or 'all is done'}"
                )
        if pupil.guesses:
            self.model.logger.record("clone/agreement_at_play", pupil.right / pupil.guesses)
        return episodes

    def _fit(self, lessons: Lessons, fresh: int, heading: str) -> None:
        if not lessons.count:
            raise BadInput("there is nothing to clone: the teacher never had a choice")
        result = fit(self.model, lessons, max(_EPOCHS * fresh, _FEWEST_SAMPLES))
        self.model.logger.record("clone/loss", result.loss)
        self.model.logger.record("clone/agreement", result.agreement)
        self.model.logger.dump(self.progress.taught_steps)
        self.save(CLONED)
        self.save()
        self.plot()
        self.report(f"{heading}: {lessons.count:,} lessons, {result.agreement:.0%} agreement")

    def improve(self) -> None:
        if (left := self.settings.steps - self.progress.steps) > 0:
            self.model.learn(left, _Checkpoints(self), log_interval=None, reset_num_timesteps=False)  # type: ignore[arg-type]
            self.film(f"{self.progress.steps:09}")
        elif not (self.folder / MODEL).exists():
            self.save()


class _Checkpoints(BaseCallback):
    """After each update of PPO: logs the reward's parts, saves, reports, and now and then films."""

    def __init__(self, run: _Run) -> None:
        super().__init__()
        self._run = run
        self._parts: Counter[str] = Counter()
        self._successes: deque[bool] = deque(maxlen=_RECENT_EPISODES)
        self._since = time.monotonic()

    def _on_step(self) -> bool:
        for info in self.locals["infos"]:
            self._parts.update(info["reward_parts"])
            if "is_success" in info:
                self._successes.append(info["is_success"])
        return True

    def _on_rollout_start(self) -> None:
        self._keep()

    def _on_training_end(self) -> None:
        self._keep()

    def _keep(self) -> None:
        run, total = self._run, self.model.num_timesteps
        if not (steps := total - run.progress.steps):
            return
        for part in PARTS:
            self.logger.record(f"reward_per_1000_steps/{part}", 1000 * self._parts[part] / steps)
        reward = 1000 * self._parts.total() / steps
        self.logger.record("reward_per_1000_steps/all", reward)
        run.model.dump_logs()
        run.progress.steps = total
        run.save()
        run.plot()
        speed = steps / (time.monotonic() - self._since)
        outcome = f"{sum(self._successes)} of the last {len(self._successes)} episodes reached the goal"
        run.report(
            f"PPO {total:,}/{run.settings.steps:,} steps, {speed:.0f}/s: {reward:.1f} reward in 1,000; {outcome}"
        )
        if total < run.settings.steps and total // _GIF_EVERY > (total - steps) // _GIF_EVERY:
            run.film(f"{total:09}")
        self._parts.clear()
        self._since = time.monotonic()
