"""A trace, read as a stream: once for its outline, and again whenever its events are wanted."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from ledgehop.core.errors import BadInput
from ledgehop.tools.dialogue.context import Event

MAX_LOG_BYTES = 256 * 1024 * 1024
MAX_LINE_BYTES = 8 * 1024 * 1024

GOAL_ENDS = {
    "goal_done": "done",
    "goal_skipped": "met",
    "goal_unneeded": "skipped",
    "goal_abandoned": "left out",
    "goal_failed": "failed",
}

_GOAL_KINDS = frozenset({"goal_started", *GOAL_ENDS})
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


class GoalMark(NamedTuple):
    """A goal began or ended."""

    frame: int
    kind: str
    goal: str


class _Rewind(NamedTuple):
    """The event of this number went back to this frame."""

    number: int
    frame: int


class TraceReader:
    """Keeps the outline, and no event. What a playing run writes later is not seen, so every reading is the same."""

    def __init__(self, path: Path) -> None:
        self._path, self.exists = path, path.is_file()
        self._size = path.stat().st_size if self.exists else 0
        self._rewinds: list[_Rewind] = []
        """Those that no later one goes further back than."""
        self.damaged = self.last_frame = 0
        self.kinds = Counter[str]()
        self.maps: set[str] = set()
        self.goals: dict[str, None] = {}
        """In the order of play."""
        self.marks: list[GoalMark] = []
        """Without those that were taken back."""
        self.steps: dict[tuple[str, str], None] = {}
        """Each `step_done`, with the goal that it was part of. Release 0.1.0 traced the goals of a chain only so."""
        for number, moment in enumerate(self._read()):
            if moment is None:
                self.damaged += 1
            else:
                self._outline(number, moment)

    def __iter__(self) -> Iterator[Moment]:
        rewinds = self._rewinds[::-1]
        visits: list[tuple[int, str]] = []  # the frame at which each map was entered, while that may be taken back
        for number, moment in enumerate(self._read()):
            if moment is None:
                continue
            if moment.kind not in _TIMELESS:
                if rewinds and rewinds[-1].number == number:
                    rewinds.pop()
                moment.undone = bool(rewinds) and moment.frame > rewinds[-1].frame
                while visits and visits[-1][0] > moment.frame:
                    visits.pop()
                here = visits[-1][1] if visits else ""
                if moment.map and moment.map != here:
                    if not moment.undone:
                        visits.clear()
                    visits.append((moment.frame, moment.map))
                moment.map = moment.map or here
            yield moment

    def _outline(self, number: int, moment: Moment) -> None:
        frame, kind, goal = moment.frame, moment.kind, moment.goal
        self.kinds[kind] += 1
        if kind in _TIMELESS:
            return
        if frame < self.last_frame:
            while self._rewinds and self._rewinds[-1].frame >= frame:
                self._rewinds.pop()
            self._rewinds.append(_Rewind(number, frame))
            while self.marks and self.marks[-1].frame > frame:
                self.marks.pop()
        self.last_frame = frame
        if moment.map:
            self.maps.add(moment.map)
        if kind in _GOAL_KINDS and goal:
            self.goals[goal] = None
            self.marks.append(GoalMark(frame, sys.intern(kind), sys.intern(goal)))
        elif kind == "step_done":
            self.steps[str(moment.event.get("step")), goal] = None

    def _read(self) -> Iterator[Moment | None]:
        """Each event with its goal, and with a map only if it names one. None stands for a damaged line."""
        goal = ""
        for line in read_lines(self._path, self._size) if self.exists else ():
            event = parse_line(line)
            frame, kind = (event.get("frame"), event.get("event")) if isinstance(event, dict) else (None, None)
            if kind == "trace" and (version := event.get("version", 1)) != 1:
                raise BadInput(f"{self._path} has version {version}, and this ledgehop reads version 1")
            if not (isinstance(frame, int) and isinstance(kind, str) and frame >= 0):
                if line.strip():
                    yield None
            elif kind in _TIMELESS:
                yield Moment(event, frame, kind)
            else:
                if kind in _GOAL_KINDS and "mission" in event and "goal" in event:
                    goal = f"{event['mission']}/{event['goal']}"
                elif kind == "resumed":
                    goal = ""
                yield Moment(event, frame, kind, goal, _map_of(event))
                if kind in GOAL_ENDS:
                    goal = ""


def _map_of(event: Event) -> str:
    name = event.get("map")
    if name is None and event["event"] == "route" and isinstance(maps := event.get("maps"), list) and maps:
        name = maps[0]
    return name if isinstance(name, str) else ""


def read_lines(path: Path, size: int = MAX_LOG_BYTES) -> Iterator[bytes]:
    """Those in the first `size` bytes. A line that is too long is cut off, and so reads as damaged."""
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise BadInput(f"{path} is too large (the limit is {MAX_LOG_BYTES >> 20} MiB)")
        with path.open("rb") as file:
            at_a_start = True
            while line := file.readline(min(size, MAX_LINE_BYTES)):
                if at_a_start:
                    yield line.removeprefix(b"\xef\xbb\xbf")
                size, at_a_start = size - len(line), line.endswith(b"\n")
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror or error}") from None


def parse_line(line: bytes) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
