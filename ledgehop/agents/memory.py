"""What an agent remembers, kept beside the checkpoint that it belongs to."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from ledgehop.agents.pilot import Trail
from ledgehop.agents.schemas import Json
from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import write_atomically
from ledgehop.tools import MissionContext

_SERIAL = "agent_memories"
"""In the run's counts, so that each checkpoint says which memory goes with it."""


class Written(BaseModel):
    """A goal as Python, with the module of each name in it."""

    source: str
    imports: dict[str, str]


class Memory(BaseModel):
    version: Literal[1] = 1
    notes: list[str] = []
    history: list[str] = []
    heard: str = ""
    trail: Trail = Trail()
    plan: list[Json] = []
    """The goals that were picked and are still to be tried."""
    tried: int = 0
    """How many of that plan have been."""
    worked: list[Written] = []
    finished: str | None = None
    """The task that the model has called done."""

    @classmethod
    def recall(cls, ctx: MissionContext, folder: Path | None) -> Self:
        """The newest sound one that is not ahead of the game."""
        for serial in range(ctx.progress.counts[_SERIAL], 0, -1):
            if folder is None:
                break
            with suppress(BadInput):
                return read_model(_path(folder, serial), cls)
        return cls()

    def store(self, ctx: MissionContext, folder: Path) -> None:
        """Call this just before a checkpoint."""
        ctx.progress.counts[_SERIAL] += 1
        write_atomically(_path(folder, ctx.progress.counts[_SERIAL]), self.model_dump_json().encode())


def _path(folder: Path, serial: int) -> Path:
    return folder / "checkpoints" / f"agent-{serial:04}.json"
