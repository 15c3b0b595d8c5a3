"""A job is a ledgehop command line with a seed and a run folder. A result is what came of it."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import orjson
from pydantic import BaseModel, FiniteFloat

from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import Summary, traced_events

__all__ = ["PATIENCE_SECONDS", "Job", "RefereeReport", "Result"]

PATIENCE_SECONDS = 300
SUMMARY, METRICS, RESULT, LOG, STAMP = "summary.json", "metrics.json", "result.json", "output.log", "files.stamp"


@dataclass(frozen=True)
class Job:
    command: tuple[str, ...]
    """What follows `ledgehop`, without `--seed` and `--run-dir`."""
    seed: int
    folder: Path
    start: Path | None = None
    """A run of the same seed, whose last checkpoint this one goes on from."""
    referee: Path | None = None
    patience: float = PATIENCE_SECONDS
    """A run whose folder does not change for so many seconds is wedged."""
    group: str = ""
    """Its game, its side or its trial, if the bench has several."""
    label: str = ""
    """What messages call its group."""
    glance: Path | None = None
    """The file through which the batch's page sees it."""

    def labelled(self, message: str, separator: str = ": ") -> str:
        return f"{self.label}{separator}{message}" if self.label else message


class RefereeReport(BaseModel):
    """What a referee prints."""

    frames: int
    badge_frames: list[int]
    hall_of_fame_frame: int | None
    replay_cpu_seconds: float


class Result(BaseModel):
    version: Literal[1] = 1
    seed: int
    outcome: Literal["done", "failed", "crashed", "wedged", "disputed"]
    cause: str | None = None
    """The same for runs that failed alike."""
    message: str | None = None
    frames: int | None = None
    """To the end of the last goal. Only a run that is done has a time."""
    challenges: list[str] = []
    splits: dict[str, int] = {}
    """The frame at which each mission ended."""
    badges: int = 0
    reloads: int = 0
    retries: int = 0
    blackouts: int = 0
    failed_attempts: dict[str, int] = {}
    metrics: dict[str, float] = {}
    """From the run's `metrics.json`, if its command writes one."""
    referee: RefereeReport | None = None
    restarts: int = 0
    cpu_seconds: float | None = None
    """None unless one process played it all."""
    peak_memory_mb: float | None = None

    @property
    def done(self) -> bool:
        return self.outcome == "done"

    @property
    def cpu_ratio(self) -> float | None:
        """Against the referee's bare replay."""
        replay = self.referee.replay_cpu_seconds if self.referee else None
        return self.cpu_seconds / replay if self.cpu_seconds and replay else None

    def milestones(self) -> dict[str, int]:
        """The splits, and what a referee saw."""
        if self.referee is None:
            return self.splits
        badges = {f"badge {number}": frame for number, frame in enumerate(self.referee.badge_frames, 1)}
        fame = self.referee.hall_of_fame_frame
        return self.splits | badges | ({"Hall of Fame": fame} if fame else {})


class _Metrics(BaseModel):
    version: Literal[1] = 1
    metrics: dict[str, FiniteFloat]


def final_summary(folder: Path) -> Summary | None:
    """None while the run has more to play."""
    with suppress(BadInput):
        if (summary := read_model(folder / SUMMARY, Summary)).outcome != "interrupted":
            return summary
    return None


def read_result(job: Job, summary: Summary) -> Result:
    done, events = summary.outcome == "done", _failure_events(job.folder)
    metrics = job.folder / METRICS
    hunted = {"encounters": float(sum(hunt.encounters for hunt in summary.hunts))} if summary.hunts else {}
    return Result(
        seed=job.seed,
        outcome="done" if done else "failed",
        cause=None if done else _cause(summary, events),
        message=summary.message and summary.message.partition(" Report: ")[0],  # a path differs between machines
        frames=max((split.frame for split in summary.splits), default=summary.frames) if done else None,
        splits={split.mission: split.frame for split in summary.splits} if done else {},
        challenges=list(summary.challenges),
        badges=len(summary.badges),
        reloads=summary.reloads,
        retries=summary.retries,
        blackouts=summary.blackouts,
        failed_attempts=Counter(str(event.get("kind")) for event in events if event["event"] == "attempt_failed"),
        metrics=hunted | (read_model(metrics, _Metrics).metrics if metrics.is_file() else {}),
    )


def _failure_events(folder: Path) -> list[dict[str, Any]]:
    """Each once: a restarted run logs again what it plays again."""
    return list({orjson.dumps(event): event for event in traced_events(folder, b'_failed"')}.values())


def _cause(summary: Summary, events: list[dict[str, Any]]) -> str:
    if lost := re.search(r"the challenge .*? is lost", summary.message or ""):
        return lost[0]
    match events:
        case [*_, {"event": "attempt_failed", "kind": kind, "cause": why}, {"event": "goal_failed"} as last] if (
            last.get("cause") == why
        ):
            return f"{kind} in {last['mission']}: {last['goal']}"
        case [*_, {"event": "goal_failed", "mission": mission, "goal": goal}]:
            return f"an error in {mission}: {goal}"
    return re.sub(r"\d+", "N", (summary.message or "no message").partition(". ")[0])
