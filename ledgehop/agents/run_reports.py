"""The reports of a mission's slowest and failed runs, cut down to what a small model can read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from textwrap import shorten

from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.lab.goal_list import GoalList
from ledgehop.lab.revising import PlayedRun
from ledgehop.runner.steps import SUB_GOAL
from ledgehop.watch.history import History
from ledgehop.watch.report.sections import Incidents, Levels, Splits

__all__ = ["reports"]

_FAILED_RUNS, _SLOW_RUNS, _MOST_RUNS = 2, 2, 3
_GOALS, _INCIDENTS = 4, 2
_LONGEST_CAUSE = 160


def reports(listed: GoalList, runs: Sequence[PlayedRun]) -> Iterator[str]:
    """Of runs that failed alike, only one is shown."""
    finished = sorted((run for run in runs if run.result.done), key=lambda run: -(run.result.frames or 0))
    failed = {run.result.cause: run for run in reversed(runs) if not run.result.done}
    usual = f", in a median of {_seconds(median(run.result.frames or 0 for run in finished))}" if finished else ""
    yield f"{len(finished)} of {len(runs)} runs finished{usual}."
    places = {step.key: f"goal {listed.entries.index(entry) + 1}" for step, entry, _ in listed.steps()}
    for run in [*list(failed.values())[:_FAILED_RUNS], *finished[:_SLOW_RUNS]][:_MOST_RUNS]:
        yield from _report(run, places)


def _report(run: PlayedRun, places: dict[str, str]) -> Iterator[str]:
    history = History(run.folder)
    splits, incidents, levels = Splits(history), Incidents(run.folder), Levels()
    for moment in history.trace:
        for section in (splits, incidents, levels):
            section.add(moment)

    def place(row: dict[str, str]) -> str | None:
        return places.get(f"{row['mission']}/{row['goal']}".partition(SUB_GOAL)[0])

    frames, spent = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for row in splits.rows():
        if (name := place(row)) is not None:
            frames[name] += row["end"] - row["start"]
            spent[name].update(row["spent"])
    party = ", ".join(f"{line['name']} level {line['points'][-1][1]}" for line in levels.rows() if "until" not in line)
    ending = "A run failed" if run.result.frames is None else f"A slow run took {_seconds(run.result.frames)}"
    yield f"{ending}{f', and ended with {party}' * bool(party)}:"
    for name, total in (+frames).most_common(_GOALS):
        mostly = "".join(f", mostly {activity}" for activity, _ in spent[name].most_common(1))
        yield f"- {name} took {_seconds(total)}{mostly}"
    if idle := [name for name, total in frames.items() if not total]:
        yield f"- nothing was left to do in {', '.join(idle)}"
    rows = incidents.rows()[-_INCIDENTS:]
    for row in rows:
        where = place(row) or f"the mission {row['mission']}"
        yield f"- {where} {'gave up' if row.get('then') == 'gave up' else 'had trouble'}: {_cut(row['cause'])}"
    if not run.result.done and not any(row.get("then") == "gave up" for row in rows):
        yield f"- {_cut(run.result.cause or '')}"


def _cut(cause: str) -> str:
    return shorten(cause, _LONGEST_CAUSE, placeholder=" ...")


def _seconds(frames: float) -> str:
    return f"{frames / FRAMES_PER_SECOND:.0f} s"
