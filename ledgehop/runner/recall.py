"""What a run's trace remembers of how it was played, for the commands that come back to its folder."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import orjson
from pydantic import BaseModel, ValidationError

from ledgehop.cartridge import Cartridge, cartridge_folder, load_cartridge, practice_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.goals import Goal
from ledgehop.runner.files import traced_events
from ledgehop.runner.folder import read_header
from ledgehop.runner.steps import steps_of
from ledgehop.tools import MissionContext

__all__ = ["Outline", "build_for", "clock_of", "find_cartridge", "has_begun"]


class Outline(BaseModel):
    """Enough of a storyline to say what comes next. Its files are Python, which a run folder must never get run."""

    last_goals: dict[str, str] = {}
    """By mission, in order. It is empty for the game's own storyline."""

    @classmethod
    def of(cls, missions: Iterable[tuple[str, Iterable[Goal]]]) -> Self:
        return cls(last_goals={name: steps[-1].key for name, goals in missions if (steps := steps_of(goals, name))})

    @classmethod
    def recalled(cls, folder: Path) -> Self:
        outline = cls()
        for event in traced_events(folder, b'"event":"storyline"'):
            with suppress(ValidationError):
                outline = cls.model_validate(event)
        return outline

    def record(self, ctx: MissionContext, folder: Path) -> None:
        if self != self.recalled(folder):
            ctx.record("storyline", **self.model_dump())

    def next_mission(self, done: Collection[str]) -> str | None:
        return next((mission for mission, last in self.last_goals.items() if last not in done), None)


def find_cartridge(folder: Path) -> Cartridge | None:
    """The run's very dump: where it was played from, or else in the cartridge folder."""
    wanted = read_header(folder).cartridge_sha1
    if (shipped := practice_cartridge().in_build(wanted)).sha1 == wanted:
        return shipped
    noted = [Path(str(event.get("path"))) for event in traced_events(folder, b'"event":"cartridge"')]
    for path in dict.fromkeys([*reversed(noted), *sorted(cartridge_folder().glob("*"))]):
        with suppress(BadInput, ValueError):
            if (cartridge := load_cartridge(path)).sha1 == wanted:
                return cartridge
    return None


def build_for(cartridge: Cartridge, folder: Path) -> Cartridge:
    """A run goes on in the build of the practice game that it began in, since its states fit no other."""
    try:
        return cartridge.in_build(read_header(folder).cartridge_sha1)
    except BadInput:
        return cartridge


def clock_of(folder: Path) -> int | None:
    """What the cartridge's clock showed when the run began. None if it has no clock, or no run has begun."""
    try:
        return read_header(folder).clock
    except BadInput:
        return None


def has_begun(folder: Path, mission: str) -> bool:
    return any(traced_events(folder, b'"mission":' + orjson.dumps(mission)))
