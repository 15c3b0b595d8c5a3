"""What a run's splits are compared with: another run, or the finished runs of a batch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Self

from ledgehop.core.errors import BadInput
from ledgehop.watch.history import History
from ledgehop.watch.report.split_times import Segment, SplitTimes


@dataclass(frozen=True)
class Rival:
    name: str
    runs: Sequence[SplitTimes]
    batch_size: int | None = None
    """With the runs that did not finish. None if the rival is one run."""

    @classmethod
    def run(cls, folder: Path) -> Self:
        return cls(_name(folder), [SplitTimes.of(History(folder))])

    @classmethod
    def batch(cls, folder: Path, finished: Iterable[Path], size: int) -> Self:
        runs = []
        for each in finished:
            with suppress(BadInput):  # one damaged run must not cost the others, and the comparison counts them
                if (times := SplitTimes.of_finished(each)) is not None:
                    runs.append(times)
        if not runs:
            raise BadInput(f"no run in {folder} has finished; name one of its run folders to compare with that")
        return cls(_name(folder), runs, size)

    @cached_property
    def missions(self) -> dict[str, list[Segment]]:
        """Each run's segment, by mission, in the order in which they ended."""
        gathered = _gather(run.missions for run in self.runs)
        return dict(sorted(gathered.items(), key=lambda each: median(segment.end for segment in each[1])))

    @cached_property
    def goals(self) -> dict[str, list[Segment]]:
        return _gather(run.goals for run in self.runs)

    def require_common_mission(self, run: SplitTimes) -> None:
        theirs = dict.fromkeys(name for each in self.runs for name in each.begun)
        if not theirs.keys() & run.begun:
            ours, others = (", ".join(names) or "none" for names in (run.begun, theirs))
            raise BadInput(f"the run and {self.name} have no mission in common: it has {ours}, against {others}")

    def out_of_order(self, run: SplitTimes) -> list[str]:
        """The missions that both ended, but at other places in their orders."""
        ours = [name for name in run.missions if name in self.missions]
        theirs = [name for name in self.missions if name in run.missions]
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        in_step = {name for start, _, size in blocks for name in ours[start : start + size]}
        return [name for name in ours if name not in in_step]


def _name(folder: Path) -> str:
    return (whole := folder.resolve()).name or str(whole)


def _gather(runs: Iterable[Mapping[str, Segment]]) -> dict[str, list[Segment]]:
    gathered = defaultdict(list)
    for segments in runs:
        for name, segment in segments.items():
            gathered[name].append(segment)
    return dict(gathered)
