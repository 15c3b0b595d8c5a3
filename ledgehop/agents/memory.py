"""What an agent remembers, kept beside the checkpoint that it belongs to."""

from collections.abc import Container, Sequence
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

_LESSONS_SHOWN = 4
_SERIAL = "agent_memories"
"""In the run's counts, so that each checkpoint says which memory goes with it."""


class Written(BaseModel):
    """A goal as Python, with the module of each name in it."""

    source: str
    imports: dict[str, str]


class Lesson(BaseModel):
    words: str
    goal: str
    """The storyline's goal that it is about, as "mission/key". Empty for any other goal."""
    map: str
    """Empty, unless it holds on one map only."""
    weight: int


class Lessons(BaseModel):
    """What earlier runs teach."""

    runs: list[str] = []
    ranked: list[Lesson] = []

    def shown(self, here: str, ahead: Sequence[str], done: Container[str]) -> list[str]:
        """The best few of those that bear on this map and on the story's next goals. The very next goal's are first."""
        missions = {"", *(key.partition("/")[0] for key in ahead)}
        apt = (each for each in self.ranked if each.map in ("", here) and each.goal.partition("/")[0] in missions)
        left = sorted((each for each in apt if each.goal not in done), key=lambda each: each.goal not in ahead[:1])
        return list(dict.fromkeys(each.words for each in left))[:_LESSONS_SHOWN]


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
    task: str = ""
    """The one that it has last given goals for."""
    asked_for: list[Json] = []
    """The first goals that it gave for it."""
    failure: str = ""
    """Why a goal for that task failed, if none has worked since."""
    lessons: Lessons = Lessons()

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
