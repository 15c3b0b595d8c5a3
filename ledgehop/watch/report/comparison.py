"""A run's splits beside a rival's, in words that the page and the terminal share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import median
from typing import Self

from ledgehop.core.clock import FRAMES_PER_SECOND, game_time
from ledgehop.core.names import title
from ledgehop.runner.files import RunHeader
from ledgehop.watch.report.rivals import Rival
from ledgehop.watch.report.split_times import Segment, SplitTimes, mission_of

_SETTINGS: dict[str, Callable[[RunHeader], str]] = {
    "game": lambda header: title(header.game),
    "cartridge": lambda header: header.cartridge_sha1[:8],
    "start": lambda header: f"the save {header.save_sha1[:8]}" if header.save_sha1 else "a new game",
    "starter": lambda header: header.starter or "the default",
    "set of challenges": lambda header: " and ".join(sorted(header.challenges)) or "none",
}


@dataclass(frozen=True)
class SplitRow:
    name: str
    cells: list[str]
    """One for each column. It is empty where there is no such time."""
    goals: list["SplitRow"] = field(default_factory=list)


@dataclass(frozen=True)
class SplitComparison:
    title: str
    columns: list[str]
    missions: list[SplitRow]
    notes: list[str]
    """What makes the two hard to compare."""

    @classmethod
    def of(cls, run: SplitTimes, rival: Rival) -> Self:
        batch = rival.batch_size is not None
        goals = defaultdict(list)
        for key, goal in run.goals.items():
            theirs = rival.goals.get(key, [])
            # After another goal it is another task, such as a longer walk, or all of a chain of release 0.1.0.
            alike = [each for each in theirs if each.after == goal.after]
            goals[mission_of(key)].append(SplitRow(key.partition("/")[2], _cells(goal, theirs, alike, batch)))
        missions = []
        for name in dict.fromkeys([*run.begun, *rival.missions]):
            theirs = rival.missions.get(name, [])
            missions.append(SplitRow(name, _cells(run.missions.get(name), theirs, theirs, batch), goals[name]))
        others = ["Median", "+/-", "Best"] if batch else ["Other", "+/-"]
        runs = f" ({len(rival.runs)} of {rival.batch_size} runs finished)" if batch else ""
        columns = ["Ended", *others, "Took", *others]
        return cls(f"Against {rival.name}{runs}", columns, missions, list(_notes(run, rival)))

    def table(self) -> list[list[str]]:
        """The missions, under their headings."""
        return [["Mission", *self.columns], *([row.name, *row.cells] for row in self.missions)]


def _cells(own: Segment | None, ended: Sequence[Segment], took: Sequence[Segment], batch: bool) -> list[str]:
    """Frames are rounded before they are subtracted, as in the report's splits, so that what is shown adds up."""
    own_end, own_length = (None, None) if own is None else (_seconds(own.end), _length(own))
    ends, lengths = [each.end for each in ended], [_length(each) for each in took]
    # A batch's own table rounds its median to a frame first.
    end, best_end = (_seconds(round(median(ends))), _seconds(min(ends))) if ends else (None, None)
    length, best_length = (int(median(lengths)), min(lengths)) if lengths else (None, None)
    cells = []
    for ours, theirs, best in ((own_end, end, best_end), (own_length, length, best_length)):
        cells += [_time(ours), _time(theirs), _difference(ours, theirs), *([_time(best)] if batch else [])]
    return cells


def _seconds(frames: int) -> int:
    return int(frames / FRAMES_PER_SECOND)


def _length(segment: Segment) -> int:
    return _seconds(segment.end) - _seconds(segment.start)


def _time(seconds: int | None) -> str:
    return "" if seconds is None else game_time(ceil(seconds * FRAMES_PER_SECOND))


def _difference(ours: int | None, theirs: int | None) -> str:
    """As a speedrunner reads it: minus is time gained."""
    if ours is None or theirs is None:
        return ""
    sign = "+" if ours > theirs else "-" if ours < theirs else ""
    return sign + _time(abs(ours - theirs)).removeprefix("0:").removeprefix("0")


def _notes(run: SplitTimes, rival: Rival) -> Iterator[str]:
    other = rival.runs[0]  # a batch's runs differ only in their seeds
    for setting, read in _SETTINGS.items():
        implied = setting == "cartridge" and run.header.game != other.header.game
        if (ours := read(run.header)) != (theirs := read(other.header)) and not implied:
            yield f"The {setting} differs: {ours} here, and {theirs} in {rival.name}."
    for who, times in (("This run", run), (rival.name, other)):
        if times.stopped_in is not None:
            yield f"{who} is not done, so its last mission, {times.stopped_in}, has no split."
    if moved := rival.out_of_order(run):
        yield f"The missions come in another order ({', '.join(moved)}), so go by what each took."
    reloaded = sum(each.reloads > 0 for each in rival.runs)
    theirs = rival.name if rival.batch_size is None else f"{reloaded} of the runs of {rival.name}"
    if who := " and ".join(name for name, count in (("this run", run.reloads), (theirs, reloaded)) if count):
        yield f"The time that reloads took back in {who} is not counted."
