"""A batch summed up: as a model for JSON, as a table, and as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Literal, Self

from pydantic import BaseModel

from ledgehop.core.clock import game_time
from ledgehop.lab.jobs import Result
from ledgehop.lab.stats import wilson_interval

__all__ = ["Failure", "GameTallies", "Tally", "as_csv", "columns", "run_line"]

_SEEDS_SHOWN = 8


class Failure(BaseModel):
    cause: str
    seeds: list[int]
    example: str | None


class Tally(BaseModel):
    """Times are in frames from power-on, over the runs that finished."""

    version: Literal[1] = 1
    command: list[str]
    challenges: list[str] = []
    """Those of the command, and those of its missions."""
    total: int
    finished: int
    finished_without_reload: int
    finish_rate: float
    finish_rate_interval: tuple[float, float]
    median_frames: float | None
    median_splits: dict[str, float]
    median_metrics: dict[str, float]
    """Over all runs, since a failure has its costs too."""
    failures: list[Failure]
    failed_attempts: dict[str, int]
    median_cpu_seconds: float | None
    median_cpu_ratio: float | None
    runs: list[Result]

    @classmethod
    def of(cls, command: Sequence[str], runs: Sequence[Result]) -> Self:
        done = [run for run in runs if run.done]
        by_cause: dict[str, list[Result]] = {}
        for run in runs:
            if not run.done:
                by_cause.setdefault(run.cause or run.outcome, []).append(run)
        return cls(
            command=list(command),
            challenges=sorted({label for run in runs for label in run.challenges}),
            total=len(runs),
            finished=len(done),
            finished_without_reload=sum(not run.reloads for run in done),
            finish_rate=len(done) / len(runs),
            finish_rate_interval=wilson_interval(len(done), len(runs)),
            median_frames=_median(run.frames for run in done),
            median_splits=_medians(run.milestones() for run in done),
            median_metrics=_medians(run.metrics for run in runs),
            failures=[
                Failure(cause=cause, seeds=[run.seed for run in alike], example=alike[0].message)
                for cause, alike in sorted(by_cause.items(), key=lambda group: -len(group[1]))
            ],
            failed_attempts=sum((Counter(run.failed_attempts) for run in runs), Counter()),
            median_cpu_seconds=_median(run.cpu_seconds for run in done),
            median_cpu_ratio=_median(run.cpu_ratio for run in done),
            runs=list(runs),
        )

    @property
    def rate(self) -> str:
        low, high = self.finish_rate_interval
        return f"{self.finished} of {self.total} ({self.finish_rate:.0%}; 95% interval {low:.0%} to {high:.0%})"

    @property
    def restarts(self) -> int:
        return sum(run.restarts for run in self.runs)

    def table(self) -> Iterator[str]:
        yield f"Finished {self.rate}, {self.finished_without_reload} with no reload"
        if self.challenges:
            yield f"Challenges: {', '.join(self.challenges)}"
        if self.median_splits:
            yield ""
            yield from columns([("Split", "Median", "Best", "Worst"), *map(self._split_row, self.median_splits)])
        if self.failures:
            yield from ("", "Failures")
            yield from self.failure_lines()
        if notes := list(self._notes()):
            yield from ("", *notes)

    def failure_lines(self) -> Iterator[str]:
        for failure in self.failures:
            seeds = ", ".join(map(str, failure.seeds[:_SEEDS_SHOWN])) + ", …" * (len(failure.seeds) > _SEEDS_SHOWN)
            yield f"{len(failure.seeds):4} × {failure.cause} (seeds: {seeds})"

    def _split_row(self, name: str) -> list[str]:
        frames = [milestones[name] for run in self.runs if name in (milestones := run.milestones()) and run.done]
        return [name, *(game_time(round(each)) for each in (self.median_splits[name], min(frames), max(frames)))]

    def _notes(self) -> Iterator[str]:
        if self.failed_attempts:
            yield f"Failed attempts: {', '.join(f'{kind} {count}' for kind, count in self.failed_attempts.items())}"
        if self.restarts:
            yield f"Restarts after a crash or a wedge: {self.restarts}"
        yield from (f"Median {name}: {value:,.10g}" for name, value in self.median_metrics.items())
        if self.median_cpu_seconds is not None:
            ratio = f", {self.median_cpu_ratio:.2f} times the bare replay" if self.median_cpu_ratio else ""
            yield f"Median CPU time: {self.median_cpu_seconds:.1f} s{ratio}"
        if peak := max(run.peak_memory_mb or 0 for run in self.runs):
            yield f"Peak memory: {peak:.0f} MB"


class GameTallies(BaseModel):
    """A batch of several games. Nothing is summed over them, since their times and failures have nothing in common."""

    version: Literal[1] = 1
    games: dict[str, Tally]
    """By the name of the folder that holds the game's runs."""

    def table(self, labels: Mapping[str, str]) -> Iterator[str]:
        """Each game's own table, and then a row for each."""
        rows = [["Game", "Finished", "No reload", "Median", "Restarts"]]
        for name, tally in self.games.items():
            yield from (labels[name], "=" * len(labels[name]), *tally.table(), "")
            time = "-" if tally.median_frames is None else game_time(round(tally.median_frames))
            finished = f"{tally.finished} of {tally.total}"
            rows.append([labels[name], finished, str(tally.finished_without_reload), time, str(tally.restarts)])
        yield from columns(rows)


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def _medians(rows: Iterable[Mapping[str, float]]) -> dict[str, float]:
    values: dict[str, list[float]] = {}
    for row in rows:
        for name, value in row.items():
            values.setdefault(name, []).append(value)
    return {name: median(each) for name, each in values.items()}


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        yield "  ".join([label.ljust(first), *map(str.rjust, cells, widths)])


def run_line(run: Result) -> str:
    if run.frames is None:
        return f"seed {run.seed}: {run.outcome}: {run.cause}"
    counts = {"reloads": run.reloads, "blackouts": run.blackouts, "restarts": run.restarts}
    return f"seed {run.seed}: done in {game_time(run.frames)}" + "".join(f", {k} {n}" for k, n in counts.items() if n)


def as_csv(groups: Mapping[str, Sequence[Result]], heading: str = "side") -> str:
    """One row a run. With several groups, the first column names each run's."""
    rows = [
        ({heading: group} if len(groups) > 1 else {})
        | run.model_dump(exclude={"splits", "metrics", "referee", "failed_attempts", "challenges"})
        | ({"challenges": ", ".join(run.challenges)} if run.challenges else {})
        | {"game_time": None if run.frames is None else game_time(run.frames), "cpu_ratio": run.cpu_ratio}
        | {f"split:{name}": frame for name, frame in run.milestones().items()}
        | {f"metric:{name}": value for name, value in run.metrics.items()}
        for group, runs in groups.items()
        for run in runs
    ]
    text = io.StringIO()
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines: list[Sequence[object]] = [names, *([row.get(name) for name in names] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(map(_harmless, line) for line in lines)
    return text.getvalue()


def _harmless(cell: object) -> object:
    """A terminal would obey control characters, and a spreadsheet would run text that begins like a formula."""
    if not isinstance(cell, str):
        return cell
    line = " ".join("".join(each if each.isprintable() else " " for each in cell).split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line
