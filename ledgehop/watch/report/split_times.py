"""When each mission and goal of a run ended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from ledgehop.core.user_files import read_model
from ledgehop.runner.files import RunHeader, Summary
from ledgehop.runner.folder import read_header
from ledgehop.runner.steps import SUB_GOAL
from ledgehop.watch.history import History

_CUT_SHORT = ("failed", "unfinished")


class Segment(NamedTuple):
    """From one split to the next, in frames."""

    start: int
    end: int
    after: str
    """The mission or the goal whose split it begins at."""


@dataclass(frozen=True)
class SplitTimes:
    """Along the line of play in the input log. A planner's sub-goals differ from seed to seed, so they count as it."""

    header: RunHeader
    missions: dict[str, Segment]
    goals: dict[str, Segment]
    """By "mission/key"."""
    stopped_in: str | None
    """The last mission of a run that is not done. It has no split, since nothing says that it had no more goals."""
    reloads: int

    @classmethod
    def of(cls, history: History) -> Self:
        summary, stretches = history.summary, history.stretches
        ends = [(each.goal, each.end) for each in stretches if each.state not in _CUT_SHORT]
        done = summary is not None and summary.outcome == "done" and len(ends) == len(stretches)
        stopped_in = None if done or not stretches else mission_of(max(reversed(stretches), key=lambda s: s.end).goal)
        reloads = summary.reloads if summary else history.trace.kinds["reload"]
        return cls._from_ends(history.header, ends, stopped_in, reloads)

    @classmethod
    def of_finished(cls, folder: Path) -> Self | None:
        """None unless the run is done. It reads no trace, so thousands of runs are read quickly."""
        summary = read_model(folder / "summary.json", Summary)
        ends = [(f"{split.mission}/{split.goal}", split.frame) for split in summary.splits]
        return cls._from_ends(read_header(folder), ends, None, summary.reloads) if summary.outcome == "done" else None

    @classmethod
    def _from_ends(cls, header: RunHeader, ends: list[tuple[str, int]], stopped_in: str | None, reloads: int) -> Self:
        goals = dict(_segments((key, end) for key, end in ends if SUB_GOAL not in key))
        last_ends = {mission_of(key): goal.end for key, goal in goals.items() if mission_of(key) != stopped_in}
        return cls(header, dict(_segments(last_ends.items())), goals, stopped_in, reloads)

    @property
    def begun(self) -> list[str]:
        """The missions, with one that has not ended."""
        return [*self.missions] if self.stopped_in is None else [*self.missions, self.stopped_in]


def mission_of(key: str) -> str:
    return key.partition("/")[0]


def _segments(ends: Iterable[tuple[str, int]]) -> Iterator[tuple[str, Segment]]:
    """They are sorted, since a run that is resumed with an edited mission comes back to that mission later."""
    after, start = "", 0
    for name, end in sorted(ends, key=lambda each: each[1]):
        yield name, Segment(start, end, after)
        after, start = name, end
