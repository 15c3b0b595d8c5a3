"""A folder of runs that resumes: each job is played once, and its result is kept."""

import re
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import prune, require_no_save
from ledgehop.core.user_files import read_model
from ledgehop.lab.clearing import clear_job, kept_line
from ledgehop.lab.crews import Crew
from ledgehop.lab.follower import Follower
from ledgehop.lab.inputs import Inputs, code_digest, stamp
from ledgehop.lab.jobs import PATIENCE_SECONDS, RESULT, STAMP, Job, Result
from ledgehop.runner.files import write_atomically, writing
from ledgehop.runner.folder import START_SAVE, checkpoint_paths
from ledgehop.runner.ownership import OWN_SAVES

__all__ = ["Bench", "claim", "stored_results"]

_PLAN, _LOCK, _RUNS = "lab.json", "lab.lock", "runs"
_JOB_FOLDER = re.compile(r"seed-?\d+(\.tmp)?")
_LOOK_SECONDS = 2


class _Plan(BaseModel):
    """`lab.json`: what the folder's runs are runs of."""

    version: Literal[1] = 1
    fingerprint: str
    code: str


@contextmanager
def claim(
    folder: Path, fingerprint: str, inputs: Inputs, *, fresh: bool, warn: Callable[[str], object]
) -> Iterator[None]:
    """Have a folder to oneself, if it is empty or holds runs of the same commands."""
    inputs.require_outside(folder / _RUNS)
    try:
        require_no_save(folder / _LOCK)
        if folder.exists() and not (folder / _PLAN).exists() and any(p.stem != "lab" for p in folder.iterdir()):
            raise BadInput(f"{folder} holds other files; choose another --out")
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise BadInput(f"{folder} is in use by another process") from None
    except OSError as error:
        raise BadInput(f"cannot use {folder} for the runs: {error.strerror or error}") from None
    with lock:
        if not fresh and any(any((folder / _RUNS).glob(f"**/{name}")) for name in ("run.json", RESULT)):
            plan = read_model(folder / _PLAN, _Plan)
            if plan.fingerprint != fingerprint:
                raise BadInput(
                    f"the runs in {folder} were played with other arguments or files; "
                    "choose another --out, or pass --fresh to discard them"
                )
            if plan.code != code_digest():
                warn(f"ledgehop has changed since the runs in {folder} were played; --fresh plays them again")
        else:
            for job in [*(folder / _RUNS).glob("seed*"), *(folder / _RUNS).glob("*/seed*")]:
                if _JOB_FOLDER.fullmatch(job.name):
                    _clear(job, warn)
            prune(folder / _RUNS)
            plan = _Plan(fingerprint=fingerprint, code=code_digest())
            write_atomically(folder / _PLAN, plan.model_dump_json(indent=2).encode())
        yield


@dataclass(frozen=True)
class Bench:
    folder: Path
    crew: Crew
    referee: Path | None = None
    patience: float = PATIENCE_SECONDS
    tell: Callable[[Job, Result, int, int], object] = lambda *_: None
    """Called as each job ends, with how many have ended and how many there are."""
    inputs: Inputs = field(default_factory=Inputs)
    follower: Follower = field(default_factory=Follower)

    def job(
        self, command: Sequence[str], seed: int, group: str = "", start: Path | None = None, label: str = ""
    ) -> Job:
        folder = self.folder / _RUNS / group / f"seed{seed}"
        return Job(tuple(command), seed, folder, start, self.referee, self.patience, group, label)

    def play(self, jobs: Sequence[Job]) -> list[Result]:
        """In the order of the jobs, whichever order they end in. All are played with the same files."""
        for command in {_words(job) for job in jobs}:
            self.inputs.add(command)
        results = {job: result for job in jobs if (result := _stored(job.folder)) is not None}
        for job, result in results.items():
            self.follower.ended(job, result)
        waiting = deque(job for job in dict.fromkeys(jobs) if job not in results)
        total = len(results) + len(waiting)
        playing: dict[Future[Any], Job] = {}
        replayed: set[Job] = set()
        while waiting or playing:
            for _ in range(min(self.crew.room() - len(playing), len(waiting))):
                self._prepare(job := waiting.popleft())
                self.follower.began(job)
                playing[self.crew.submit(job)] = job
            wait(playing, _LOOK_SECONDS, FIRST_COMPLETED)
            for future in [each for each in playing if each.done()]:  # `wait` may overlook one that was cancelled
                job = playing.pop(future)
                if _is_stale(job):
                    self.inputs.require_unchanged()
                    if job in replayed:
                        raise BadInput(f"the files of seed {job.seed} keep being written to while it plays")
                    replayed.add(job)
                    waiting.appendleft(job)
                    continue
                results[job] = result = self.crew.collect(job, future)
                if result.outcome in ("done", "failed"):  # the rest may be the machine's fault, and gets another try
                    write_atomically(job.folder / RESULT, result.model_dump_json(indent=2).encode())
                self.follower.ended(job, result)
                self.tell(job, result, len(results), total)
        return [results[job] for job in jobs]

    def _prepare(self, job: Job) -> None:
        """The stamp is on disk, so that a run which may have read an edited file is not resumed after a kill either."""
        Inputs(job.command).require_outside(job.folder)
        now = stamp(_words(job))
        self.inputs.require_unchanged()
        if _is_stale(job):
            _clear(job.folder)
        _copy_start(job)
        with writing(job.folder):
            job.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(job.folder / STAMP, now.encode())


def _words(job: Job) -> tuple[str, ...]:
    return job.command if job.referee is None else (*job.command, str(job.referee))


def _is_stale(job: Job) -> bool:
    """Whether a file that the job reads was written to after it began."""
    return (path := job.folder / STAMP).is_file() and path.read_bytes() != stamp(_words(job)).encode()


def _clear(folder: Path, warn: Callable[[str], object] = lambda line: print(line, file=sys.stderr)) -> None:
    if (kept := clear_job(folder)) is not None:
        warn(kept_line(kept))


def stored_results(folder: Path) -> dict[Path, Result | None] | None:
    """By run folder, for a batch or for one group of `compare` or `tune`. None if the folder is no such thing."""
    is_bench = (folder / _PLAN).is_file()
    if not (is_bench or any(folder.glob(f"seed*/{RESULT}"))):
        return None
    home = folder / _RUNS if is_bench else folder
    runs = [run for run in sorted(home.glob("seed*")) if _JOB_FOLDER.fullmatch(run.name) and not run.suffix]
    if not runs and (inner := min(home.glob("*/seed*"), default=None)):
        raise BadInput(f"{folder} holds several groups of runs; name one, such as {inner.parent}")
    return {run: _stored(run) for run in runs}


def _stored(folder: Path) -> Result | None:
    try:
        return read_model(folder / RESULT, Result)
    except BadInput:
        return None


def _copy_start(job: Job) -> None:
    """Begin a job's folder as a copy of its start, with only the last checkpoint."""
    if job.start is None or job.folder.exists() or not (checkpoints := checkpoint_paths(job.start)):
        return
    _clear(draft := job.folder.with_suffix(".tmp"))
    with writing(job.folder):
        (draft / "checkpoints").mkdir(parents=True, exist_ok=True)
        shutil.copy(checkpoints[-1], draft / "checkpoints")
        for name in ("run.json", "inputs.jsonl", OWN_SAVES, START_SAVE):
            if (job.start / name).exists():
                shutil.copy(job.start / name, draft)
        draft.replace(job.folder)
