"""How an agent is to play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ledgehop.agents.advisers import ADVISERS
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex

__all__ = ["AIDS", "DEFAULT_DECISIONS", "MAX_TASK_LENGTH", "ModeName", "Settings", "aids_named"]

ModeName = Literal["goals", "actions", "buttons"]

AIDS = ("objectives", "notebook", "healing", "repetition", "story", *ADVISERS)
DEFAULT_DECISIONS = 2000
MAX_TASK_LENGTH = 1000


@dataclass(frozen=True)
class Settings:
    mode: ModeName = "actions"
    task: str = ""
    open_ended: bool = False
    """The model says when the task is done. Otherwise the run ends with its missions."""
    without: frozenset[str] = frozenset()
    """Those of `AIDS` that are switched off."""
    screen: bool = False
    max_decisions: int = DEFAULT_DECISIONS
    max_frames: int | None = None
    """Like the decisions, these are counted over the whole run."""
    max_seconds: float | None = None
    """By the wall clock, from this start."""

    def __post_init__(self) -> None:
        if len(self.task) > MAX_TASK_LENGTH:
            raise BadInput(f"a task has at most {MAX_TASK_LENGTH} characters")
        if unknown := self.without.difference(AIDS):
            raise BadInput(f"there is no aid {min(unknown)!r}; choose from {', '.join(AIDS)}")


def aids_named(words: Iterable[str]) -> frozenset[str]:
    """From names as people type them, with commas too. "advisers" is all of those."""
    index = NameIndex("aid", {**{aid: (aid,) for aid in AIDS}, "advisers": tuple(ADVISERS)})
    return frozenset(aid for each in words for word in each.split(",") if word.strip() for aid in index[word])
