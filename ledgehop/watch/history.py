"""A run folder, read back. The run may have failed, been killed, or still be playing."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any

import orjson

from ledgehop.cartridge import Cartridge, cartridge_folder, load_cartridge, practice_cartridge
from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex, fold
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import Summary
from ledgehop.runner.folder import read_header
from ledgehop.runner.steps import SUB_GOAL
from ledgehop.tools.dialogue.context import Event

MAX_LOG_BYTES = 256 * 1024 * 1024

GOAL_ENDS = {"goal_done": "done", "goal_skipped": "met", "goal_abandoned": "left out", "goal_failed": "failed"}

_TIMELESS = ("trace", "checkpoint_damaged")
"""Logged before a resumed run is back at its frame."""


@dataclass(slots=True)
class Moment:
    """An event, with the goal that was being played and the map last heard of."""

    event: Event
    frame: int
    kind: str
    goal: str = ""
    """As "mission/key"."""
    map: str = ""
    undone: bool = False
    """A reload or a resume took it back, so it is not in the input log."""


@dataclass(frozen=True)
class Stretch:
    """The frames of one goal."""

    goal: str
    start: int
    end: int
    state: str


class History:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(os.path.expanduser(folder))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
        if not self.folder.is_dir():
            raise BadInput(f"{self.folder} is {'a file, not a run folder' if self.folder.exists() else 'missing'}")
        self.header = read_header(self.folder)
        self.notes: list[str] = []
        """What could not be read."""
        self.summary = self._read_summary()
        self.moments = _in_context(self._read_trace())

    @cached_property
    def kept(self) -> list[Moment]:
        """The line of play that the input log holds."""
        return [moment for moment in self.moments if not moment.undone]

    @property
    def frames(self) -> int:
        return self.summary.frames if self.summary else max((moment.frame for moment in self.kept), default=0)

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Each goal so far. The last may have failed, or be unfinished."""
        ended = [moment for moment in self.kept if moment.kind in GOAL_ENDS]
        states = {moment.goal: GOAL_ENDS[moment.kind] for moment in ended}
        ends = {moment.goal: moment.frame for moment in ended if states[moment.goal] != "failed"}
        if self.summary is not None:
            ends = {f"{split.mission}/{split.goal}": split.frame for split in self.summary.splits} or ends
        last = next((moment for moment in reversed(self.kept) if moment.kind in ("goal_started", "goal_failed")), None)
        if last is not None and last.goal not in ends:
            ends[last.goal] = last.frame if last.kind == "goal_failed" else self.frames
            states[last.goal] = "failed" if last.kind == "goal_failed" else "unfinished"
        starts = [0, *ends.values()]
        return [Stretch(goal, starts[n], end, states.get(goal, "done")) for n, (goal, end) in enumerate(ends.items())]

    def goals_named(self, words: str) -> list[str]:
        """By a whole key, a mission's name, or else any part of a key. A planner comes with its sub-goals."""
        played = [*(each.goal for each in self.stretches), *(moment.goal for moment in self.moments if moment.goal)]
        # A planner has no event of its own until its sub-goals are done.
        keys = list(dict.fromkeys(key for goal in dict.fromkeys(played) for key in (goal, *planners_of(goal))))
        found = (
            [key for key in keys if words in (key, *key.split("/", 1))]
            or [key for key in keys if fold(words) in map(fold, (key, *key.split("/", 1)))]
            or [key for key in keys if fold(words) and fold(words) in fold(key)]
            or [goal for step, goal in self._steps if fold(words) and fold(words) in fold(step)]
        )
        if not found:
            names = (name.partition("(")[0] for key in keys for name in re.split(rf"/|{SUB_GOAL}\d+\. ", key))
            return self.goals_named(NameIndex("goal or mission", {n: n for n in names}, where=" in this run")[words])
        named = set(found)
        return [key for key in keys if named.intersection([key, *planners_of(key)])]

    @cached_property
    def _steps(self) -> list[tuple[str, str]]:
        """Each `step_done`, with the goal that it was part of. Release 0.1.0 traced the goals of a chain only so."""
        return [(str(moment.event.get("step")), moment.goal) for moment in self.moments if moment.kind == "step_done"]

    def cartridge(self, given: str | os.PathLike[str] | None = None) -> Cartridge:
        """The given one, or else the one that the run was played from, or its twin in the cartridge folder."""
        wanted = self.header.cartridge_sha1
        if given is not None:
            if (cartridge := load_cartridge(given)).sha1 != wanted:
                raise BadInput(f"{given} is not the cartridge of this run, which was {self.header.game} ({wanted})")
            return cartridge
        if practice_cartridge().sha1 == wanted:
            return practice_cartridge()
        noted = [str(moment.event.get("path")) for moment in reversed(self.moments) if moment.kind == "cartridge"]
        for path in dict.fromkeys([*noted, *map(str, sorted(cartridge_folder().glob("*")))]):
            with suppress(BadInput, ValueError):
                if (cartridge := load_cartridge(path)).sha1 == wanted:
                    return cartridge
        raise BadInput(f"the run's cartridge ({self.header.game}, {wanted}) was not found; name it with --cartridge")

    def _read_summary(self) -> Summary | None:
        path = self.folder / "summary.json"
        try:
            return read_model(path, Summary) if path.exists() else None
        except BadInput:
            self.notes.append("summary.json cannot be read.")
            return None

    def _read_trace(self) -> Iterator[Moment]:
        path, damaged = self.folder / "trace.jsonl", 0
        if not path.is_file():
            self.notes.append("trace.jsonl is missing.")
            return
        for line in filter(bytes.strip, read_lines(path)):
            match parse_line(line):
                case {"event": "trace", "version": version} if version != 1:
                    raise BadInput(f"{path} has version {version}, and this ledgehop reads version 1")
                case {"frame": int(frame), "event": str(kind)} as event if frame >= 0:
                    yield Moment(event, frame, kind)
                case _:
                    damaged += 1
        if damaged:
            self.notes.append(f"{damaged} damaged or cut-off line{'s' * (damaged > 1)} of trace.jsonl left out.")


def planners_of(key: str) -> list[str]:
    """The keys of the planners that a goal is a sub-goal of, the outermost first."""
    parts = key.split(SUB_GOAL)
    return [SUB_GOAL.join(parts[:count]) for count in range(1, len(parts))]


def read_lines(path: Path) -> list[bytes]:
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise BadInput(f"{path} is too large (the limit is {MAX_LOG_BYTES >> 20} MiB)")
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror or error}") from None


def parse_line(line: bytes) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return None


def parse_frame(text: str) -> int:
    """A frame's number, or a game time such as 1:02:03."""
    if re.fullmatch(r"\d[\d,_]{0,17}", text := text.strip()):
        return int(re.sub("[,_]", "", text))
    if time := re.fullmatch(r"(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d)", text):
        hours, minutes, seconds = (int(part or 0) for part in time.groups())
        return ceil((3600 * hours + 60 * minutes + seconds) * FRAMES_PER_SECOND)
    raise BadInput(f"{text!r} is neither a frame, such as 52000, nor a game time, such as 1:02:03")


def _in_context(read: Iterator[Moment]) -> list[Moment]:
    moments: list[Moment] = []
    kept: list[Moment] = []
    goal = here = ""
    for moment in read:
        moments.append(moment)
        if moment.kind in _TIMELESS:
            continue
        while kept and kept[-1].frame > moment.frame:
            kept.pop().undone = True
            here = kept[-1].map if kept else ""
        match moment.event:
            case {"event": kind, "mission": mission, "goal": key} if kind == "goal_started" or kind in GOAL_ENDS:
                goal = f"{mission}/{key}"
            case {"event": "resumed"}:
                goal = ""
            case {"map": str(place)} | {"event": "route", "maps": [str(place), *_]}:
                here = place
        moment.goal, moment.map = goal, here
        kept.append(moment)
        if moment.kind in GOAL_ENDS:
            goal = ""
    return moments
