"""Playing one job in a process of its own, which is restarted from its checkpoint if it crashes or wedges."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ledgehop.core.errors import BadInput, Cancelled
from ledgehop.core.safekeeping import discard, require_no_save
from ledgehop.lab.follower import Follower
from ledgehop.lab.jobs import LOG, SUMMARY, Job, Result, final_summary, read_result
from ledgehop.lab.referee import check_with_referee
from ledgehop.runner.folder import LOCK, checkpoint_paths

__all__ = ["play_job"]

_MOST_STARTS_WITHOUT_PROGRESS = 3
_EXIT_DONE, _EXIT_FAILED, _EXIT_BAD_INPUT = 0, 1, 2
_POLL_SECONDS, _LOOK_SECONDS = 0.05, 1.0
_LOG_TAIL_BYTES = 4000


@dataclass
class _Exit:
    code: int | None = None
    """None if it wedged."""
    cpu_seconds: float | None = None
    peak_memory_mb: float | None = None


def play_job(job: Job, stopped: Callable[[], bool] = lambda: False, follower: Follower | None = None) -> Result:
    """Raises `BadInput` if the command refuses its input, and `Cancelled` soon after `stopped` holds."""
    job.folder.mkdir(parents=True, exist_ok=True)
    for name in (LOCK, LOG):
        require_no_save(job.folder / name)
    with suppress(Timeout), FileLock(job.folder / LOCK, timeout=job.patience):
        pass  # the process of an interrupted batch may still be on its way out
    from_scratch = not checkpoint_paths(job.folder)
    starts, without_progress, ended = 0, 0, _Exit()
    while (summary := final_summary(job.folder)) is None:
        if without_progress == _MOST_STARTS_WITHOUT_PROGRESS:
            return _lost(job, ended, starts)
        if starts and follower is not None:
            follower.restarted(job, _cause(job, ended))
        newest = checkpoint_paths(job.folder)[-1:]
        ended, starts = _run(job, stopped), starts + 1
        if ended.code not in (_EXIT_DONE, _EXIT_FAILED):
            discard([job.folder / SUMMARY])  # what stopped it was not the game
        if ended.code == _EXIT_BAD_INPUT:
            raise BadInput(job.labelled(_error_message(job.folder)))
        without_progress = 1 if _is_further(checkpoint_paths(job.folder)[-1:], newest) else without_progress + 1
    result = read_result(job, summary)
    result.restarts, result.peak_memory_mb = max(starts - 1, 0), ended.peak_memory_mb
    result.cpu_seconds = ended.cpu_seconds if from_scratch and starts == 1 else None
    return result if job.referee is None else check_with_referee(job, job.referee, summary, result)


def _is_further(now: list[Path], before: list[Path]) -> bool:
    """By the number of the newest checkpoint, since a hunt deletes its older ones."""
    return [int(path.stem) for path in now] > [int(path.stem) for path in before]


def _run(job: Job, stopped: Callable[[], bool]) -> _Exit:
    command = [*job.command, f"--seed={job.seed}", f"--run-dir={job.folder}"]
    if job.glance is not None:
        command.append(f"--glance={job.glance}")
    with (
        (job.folder / LOG).open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-m", "ledgehop.lab.child_process", *command],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=subprocess.STDOUT,
            env=os.environ | {"TYPER_USE_RICH": "0", "PYTHONIOENCODING": "utf-8", "LEDGEHOP_NOTIFY": ""},
            # In the terminal's group, Ctrl-C would look like a crash. Each system heeds one of these two.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process,
    ):
        try:
            return _watch(process, job, stopped)
        finally:
            process.kill()


def _watch(process: subprocess.Popen[bytes], job: Job, stopped: Callable[[], bool]) -> _Exit:
    ended, seen = _Exit(), None
    looked_at, quiet_seconds = time.monotonic(), 0.0
    while not _reap(process, ended):
        if stopped():
            raise Cancelled("interrupted")
        time.sleep(_POLL_SECONDS)
        if time.monotonic() - looked_at >= _LOOK_SECONDS:
            looked_at, before, seen = time.monotonic(), seen, _last_change(job.folder)
            quiet_seconds = quiet_seconds + _LOOK_SECONDS if seen == before else 0.0  # a suspended machine is no wedge
            ended.peak_memory_mb = _peak_memory_mb(process.pid) or ended.peak_memory_mb
            if quiet_seconds >= job.patience:
                break
    return ended


def _reap(process: subprocess.Popen[bytes], ended: _Exit) -> bool:
    """Whether it has ended. Its CPU time is the kernel's figure, start-up included."""
    if hasattr(os, "wait4"):
        pid, status, usage = os.wait4(process.pid, os.WNOHANG)
        if pid:
            process.returncode = os.waitstatus_to_exitcode(status)
            ended.cpu_seconds = round(usage.ru_utime + usage.ru_stime, 2)
    else:
        process.poll()
    ended.code = process.returncode
    return ended.code is not None


def _last_change(folder: Path) -> int:
    times = [0]
    for path in folder.iterdir():
        with suppress(OSError):
            times.append(path.stat().st_mtime_ns)
    return max(times)


def _peak_memory_mb(pid: int) -> float | None:
    """On Linux. The figure that `wait4` gives would count the parent's memory too."""
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text(errors="replace")):
            return round(int(peak[1]) * 1024 / 1e6, 1)
    return None


def _output(folder: Path) -> str:
    with (folder / LOG).open("rb") as log:
        log.seek(max(log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES, 0))
        return log.read().decode(errors="replace").strip()


def _error_message(folder: Path) -> str:
    return re.split(r"(?im)^error: ", _output(folder), maxsplit=1)[-1]


def _cause(job: Job, ended: _Exit) -> str:
    if ended.code is None:
        return f"wedged: no sign of life for {job.patience:g} s"
    return f"crashed with {f'signal {-ended.code}' if ended.code < 0 else f'exit code {ended.code}'}"


def _lost(job: Job, ended: _Exit, starts: int) -> Result:
    cause, last_line = _cause(job, ended), _output(job.folder).rpartition("\n")[2]
    return Result(
        seed=job.seed,
        outcome="wedged" if ended.code is None else "crashed",
        cause=cause,
        message=f"{cause}; its last output: {last_line}" if last_line else cause,
        restarts=starts - 1,
    )
