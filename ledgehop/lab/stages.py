"""What the tuner searches: a mission file or a storyline, as stages that are settled one after another."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ledgehop.goals import NewGameGoal, StarterGoal
from ledgehop.goals.chains import unchained
from ledgehop.lab.search_space import SearchSpace, Setting
from ledgehop.missions import Mission
from ledgehop.missions.storylines import SourceFile
from ledgehop.runner.files import write_atomically, writing
from ledgehop.tools import Challenge, Policy

__all__ = ["Draft", "Leg", "Stage", "Subject", "lead_in", "passing_imports", "write_files"]


@dataclass(frozen=True)
class Leg:
    """A stretch of play, for any seed."""

    command: tuple[str, ...]
    group: str
    """Names the folder of its runs, so it differs wherever the play may."""
    start: "Leg | None" = None
    """It goes on from the last checkpoint of that one, and otherwise from power-on."""
    disposable: bool = False
    """Whether only the results of its runs are worth keeping."""


@dataclass(frozen=True)
class Stage:
    """Marks that are searched together."""

    name: str
    space: SearchSpace
    parameters: Sequence[str]
    leg: Callable[[Setting], Leg]
    """What is played to judge a setting of those parameters."""
    keep: Callable[[Setting], object]
    """Make a setting part of what is tuned."""


@dataclass(frozen=True)
class Draft:
    """A mission that may be given any other source."""

    file: SourceFile
    source: str
    """With the default in place of each mark."""
    leg: Callable[[str], Leg]
    keep: Callable[[str], object]


class Subject(Protocol):
    """`folder` is where it may write the files that it plays."""

    def stages(self, folder: Path) -> Iterator[Stage]:
        """In the order of play. Each builds on what was kept of those before it."""

    def drafts(self, folder: Path) -> Iterator[Draft]:
        """In place of the stages, one for each mission. The marks are not searched."""

    def whole(self, folder: Path, *, tuned: bool) -> Leg:
        """All of it from power-on: with what was kept, or as it was."""


def lead_in(missions: Sequence[Mission], before: int, policy: Policy | None, rules: Iterable[Challenge]) -> object:
    """All that decides how a run of these missions plays the first few. Runs that agree in it can share a checkpoint.

    A later mission can reach back to the start, with its policy, its challenges, or the starter that it asks for.
    """
    goals = [list(unchained(mission.goals)) for mission in missions]
    return (
        policy and policy.label,
        sorted({rule.label for rule in rules}),
        [goal.key() for each in goals for goal in each if isinstance(goal, NewGameGoal | StarterGoal)],
        [(mission.name, mission.policy and mission.policy.label) for mission in missions[:before]],
        [(goal.key(), goal.optional, goal.max_retries) for each in goals[:before] for goal in each],
    )


@contextmanager
def passing_imports() -> Iterator[None]:
    """Loading a file adds its folder to the path, and a search loads hundreds."""
    path = list(sys.path)
    try:
        yield
    finally:
        sys.path[:] = path


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """One that is there already is not touched, since that would make the runs which read it stale."""
    for name, data in files.items():
        if not (path := folder / name).is_file() or path.read_bytes() != data:
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
