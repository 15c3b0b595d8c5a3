"""What a training run was asked for, and how far it has come."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from ledgehop.cartridge import Cartridge, load_cartridge
from ledgehop.rl.archive import Archive, FromArchive, FromOpenings
from ledgehop.rl.env import MOST_STEPS, AnyEnv, LedgehopEnv
from ledgehop.rl.senses import Actions
from ledgehop.rl.starts import default_cartridge, openings
from ledgehop.rl.window import RecentSteps


class Settings(BaseModel):
    """`training.json`. The first part describes the environment, and the rest how to train in it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    version: Literal[1, 2] = 2
    """It also tells the network: that of version 1 has no table of places, and one layer less."""
    cartridge: str | None = None
    cartridge_sha1: str | None = None
    start: str = "start_game"
    goal: str | None = None
    starter: str | None = None
    actions: Actions = "buttons"
    max_steps: Annotated[int, Field(ge=1, le=MOST_STEPS)] = 2048
    weights: dict[str, float] = {}

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    demos: str | None = None
    clone: Annotated[int, Field(ge=0, le=1000)] = 0
    """Rounds with the teacher."""
    round_steps: Annotated[int, Field(ge=1, le=MOST_STEPS)] = 4096
    steps: NonNegativeInt = 100_000
    """Of PPO."""
    envs: Annotated[int, Field(ge=1, le=256)] = 4
    archive: tuple[str, ...] = ()
    explore: bool = False
    openings: Annotated[int, Field(ge=1, le=100)] = 1
    """On how many seeds a start that is a mission is played."""

    def environment(self) -> AnyEnv:
        """As the policy sees it."""
        return RecentSteps(self._core())

    def training_environment(self, archive: Path) -> AnyEnv:
        """With the other starts that training has."""
        env: AnyEnv = (core := self._core())
        if self.openings > 1:
            env = FromOpenings(env, openings(core.cartridge, self.start, self.starter, self.openings))
        if self.archive or self.explore:
            env = FromArchive(env, Archive(archive), explore=self.explore)
        return RecentSteps(env)

    def dump(self) -> Cartridge:
        dump = default_cartridge(self.start) if self.cartridge is None else load_cartridge(self.cartridge)
        return dump.in_build(self.cartridge_sha1)

    def _core(self) -> LedgehopEnv:
        return LedgehopEnv(
            self.dump(),
            self.start,
            self.goal,
            actions=self.actions,
            weights=self.weights,
            max_steps=self.max_steps,
            starter=self.starter,
            render_mode="rgb_array",
        )


class Progress(BaseModel):
    """Stored in the model's zip, so that the two cannot part."""

    version: Literal[1] = 1
    cloned_demos: bool = False
    rounds: NonNegativeInt = 0
    taught_steps: NonNegativeInt = 0
    steps: NonNegativeInt = 0
