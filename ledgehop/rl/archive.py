"""Beginning episodes further along: at checkpoints of the story, or wherever exploring has led."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from filelock import FileLock

from ledgehop.core.errors import BadInput
from ledgehop.core.prompts import Free
from ledgehop.missions import storyline
from ledgehop.rl.env import AnyEnv, Info, Step, core_of
from ledgehop.rl.senses import Observation
from ledgehop.rl.starts import Start, find_starts
from ledgehop.runner.files import writing

MOST_STARTS = 2000
_CELL_TILES = 8


class Archive:
    """A folder of checkpoints, one a name. Several processes may share it."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self._drawn: Counter[str] = Counter()

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.zip"))

    def __contains__(self, name: str) -> bool:
        return (self.folder / f"{name}.zip").exists()

    def add(self, name: str, start: Start) -> None:
        """Does nothing if the name is taken, or the archive is full."""
        with FileLock(self.folder / "lock"):
            if name not in self and len(self.names()) < MOST_STARTS:
                start.write(self.folder / f"{name}.zip")

    def add_story(self, env: AnyEnv, source: str | os.PathLike[str]) -> None:
        """The checkpoints of a mission, of a run, or of the whole "story", but for those where `env`'s goal holds."""
        core = core_of(env)
        sources = [mission.name for mission in storyline(core.cartridge.game)] if source == "story" else [source]
        for start in (start for each in sources for start in find_starts(core.cartridge, each, core.starter)):
            core.reset(options={"start": start, "idle_frames": 0})
            if core.snapshot.party and isinstance(core.snapshot.prompt, Free) and not core.ending.reached():
                self.add(f"story-{start.frame:09}", start)

    def draw(self, dice: np.random.Generator) -> Start | None:
        """Those that were drawn less often are likelier, so a new find gets its turn soon."""
        if not (names := self.names()):
            return None
        odds = np.array([(1 + self._drawn[name]) ** -0.5 for name in names])
        name = names[dice.choice(len(names), p=odds / odds.sum())]
        self._drawn[name] += 1
        return Start.read(self.folder / f"{name}.zip")


class FromOpenings(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """Begins each episode at any of several starts, unless it is given one."""

    def __init__(self, env: AnyEnv, starts: Sequence[Start]) -> None:
        super().__init__(env)
        self._starts, self._dice = starts, np.random.default_rng()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        if seed is not None:
            self._dice = np.random.default_rng([seed, 2])
        start = self._starts[int(self._dice.integers(len(self._starts)))]
        return self.env.reset(seed=seed, options={"start": start} | (options or {}))


class FromArchive(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """Begins a `share` of the episodes in an archive.

    With `explore`, the first visit to each patch of 8×8 tiles, at each count of events and badges, is added to it.
    """

    def __init__(self, env: AnyEnv, archive: Archive, share: float = 0.5, *, explore: bool = False) -> None:
        super().__init__(env)
        if not 0 <= share <= 1:
            raise BadInput(f"the archive's share must be from 0 to 1, not {share}")
        self._core, self._archive, self._share, self._explore = core_of(env), archive, share, explore
        self._dice = np.random.default_rng()
        self._known: set[str] = set()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        if seed is not None:
            self._dice = np.random.default_rng([seed, 1])  # not the stream that picks the idle frames
        if self._dice.random() < self._share and (start := self._archive.draw(self._dice)) is not None:
            options = {"start": start} | (options or {})
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Step:
        observation, reward, terminated, truncated, info = self.env.step(action)
        if self._explore and not terminated and len(self._known) < MOST_STARTS:
            self._keep_if_new()
        return observation, float(reward), terminated, truncated, info

    def _keep_if_new(self) -> None:
        snapshot = self._core.snapshot
        if snapshot.place is None or not isinstance(snapshot.prompt, Free):
            return
        map, x, y = snapshot.place
        name = f"{len(snapshot.badges)}-{len(snapshot.story.events):03}-{map}-{x // _CELL_TILES}-{y // _CELL_TILES}"
        if name not in self._known:
            self._known.add(name)
            if name not in self._archive:
                self._archive.add(name, self._core.here())
