"""Breaks runs of `ledgehop play`, resumes them, and compares them with a run that was left alone.

    python benchmarks/kills.py
    python benchmarks/kills.py --cartridge red.gb --until beat_brock --kills 100 --jobs 2

A run takes up to five `kill -9`s, each a random time after a random checkpoint or after its start; a kill that comes
too late is not counted. Further runs have the last line of a log cut off after a kill, or fill their disk: a small
tmpfs where mounting is allowed, and else a limit on the size of files. A goal is lost if its checkpoint is set aside or
written again. Every run has to end with the same inputs.jsonl and game.sav. The seed fixes the draws, but where a kill
lands depends on the machine too. Needs Linux or macOS.
"""

import argparse
import random
import resource
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from trials import LEDGEHOP, main, parser, play_through

from ledgehop.cli.exits import EXIT_BAD_INPUT
from ledgehop.runner.folder import GAME_SAVE, checkpoint_paths

_KILLS_A_RUN, _REPEATS = 5, 3
_POLL_SECONDS, _PATIENCE = 0.002, 30


@dataclass(frozen=True)
class Unbroken:
    command: list[str]
    """It lacks only the folder."""
    folder: Path
    seconds: float


@dataclass
class Run:
    """A run to be broken."""

    unbroken: Unbroken
    folder: Path
    dice: random.Random
    faults: list[str] = field(default_factory=list)
    kept: dict[Path, int] = field(default_factory=dict)
    """Each checkpoint seen so far, with the time at which it was written."""

    @property
    def command(self) -> list[str]:
        return [*self.unbroken.command, str(self.folder)]

    def kill(self, checkpoints: int) -> bool:
        """Play, and kill the process some time after it has so many checkpoints. False if it ended first."""
        a_goal = self.unbroken.seconds / len(checkpoint_paths(self.unbroken.folder))
        deadline = time.monotonic() + _PATIENCE * self.unbroken.seconds
        with subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
            try:
                while process.poll() is None and len(checkpoint_paths(self.folder)) < checkpoints:
                    if time.monotonic() > deadline:
                        self.faults.append("it hung")
                        break
                    time.sleep(_POLL_SECONDS)
                time.sleep(self.dice.uniform(0, 2 * a_goal))
            finally:
                process.kill()
            if process.wait() > 0:
                self.faults.append(f"exit {process.returncode}: {process.communicate()[1].strip()}")
        self.check_checkpoints()
        return process.returncode == -signal.SIGKILL

    def play(self, expected: int = 0, before: Callable[[], None] | None = None) -> None:
        patience = _PATIENCE * self.unbroken.seconds
        try:
            ended = subprocess.run(self.command, capture_output=True, text=True, timeout=patience, preexec_fn=before)
        except subprocess.TimeoutExpired:
            self.faults.append("it hung")
            return
        if ended.returncode != expected or "Traceback" in ended.stderr:
            self.faults.append(f"exit {ended.returncode}, not {expected}: {ended.stderr.strip()}")
        self.check_checkpoints()

    def check_checkpoints(self) -> None:
        now = {path: path.stat().st_mtime_ns for path in checkpoint_paths(self.folder)}
        self.faults += [f"lost the goal of {path.name}" for path in self.kept if now.get(path) != self.kept[path]]
        self.kept = now

    def finish(self) -> None:
        self.play()
        for name in ("inputs.jsonl", GAME_SAVE):
            ours = self.folder / name
            if not ours.is_file() or ours.read_bytes() != (self.unbroken.folder / name).read_bytes():
                self.faults.append(f"{name} is not that of the unbroken run")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.kept = {}


def kills(run: Run, count: int) -> str:
    landed, last = [], len(checkpoint_paths(run.unbroken.folder))
    while len(landed) < count:
        for checkpoints in sorted(run.dice.randint(0, last) for _ in range(count - len(landed))):
            if not run.kill(checkpoints):
                break
            landed.append(len(run.kept))
        run.finish()
        if run.faults:
            break
    return f"killed with {', '.join(map(str, landed))} checkpoints written"


def cut_line(run: Run, name: str) -> str:
    while not run.kill(run.dice.randrange(2, len(checkpoint_paths(run.unbroken.folder)))) and not run.faults:
        run.finish()
    log = run.folder / name
    data = log.read_bytes()
    cut = run.dice.randint(1, len(data.splitlines(keepends=True)[-1]))
    log.write_bytes(data[:-cut])
    run.finish()
    return f"the last {cut} bytes of {name} cut off"


@contextmanager
def small_disk(folder: Path, size: int) -> Iterator[bool]:
    """Whether it could be mounted."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", str(folder)]
    mounted = bool(shutil.which("mount")) and not subprocess.run(mount, capture_output=True).returncode
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", str(folder)], check=True)


def full_disk(run: Run) -> str:
    sizes = [path.stat().st_size for path in run.unbroken.folder.rglob("*") if path.is_file()]
    share, disk = run.dice.uniform(0.2, 0.9), run.folder
    run.folder = disk / "run"
    with small_disk(disk, int(share * sum(sizes))) as mounted:
        if mounted:
            run.play(EXIT_BAD_INPUT)
            subprocess.run(["mount", "-o", f"remount,size={4 * sum(sizes)}", str(disk)], check=True)
        else:
            run.play(EXIT_BAD_INPUT, partial(resource.setrlimit, resource.RLIMIT_FSIZE, (int(share * max(sizes)),) * 2))
        written = len(run.kept)
        run.finish()
    return f"{'a full tmpfs' if mounted else 'a limit on file size'} with {written} checkpoints written"


def trial(mishap: Callable[[Run], str], run: Run) -> tuple[str, list[str]]:
    return mishap(run), run.faults


def benchmark(options: argparse.Namespace, scratch: Path) -> bool:
    command = [*LEDGEHOP, "play", *filter(None, [options.cartridge]), "--seed", str(options.seed)]
    command += [*(["--until", options.until] if options.until else []), "--run-dir"]
    started = time.monotonic()
    play_through([*command, str(scratch / "unbroken")])
    unbroken = Unbroken(command, scratch / "unbroken", time.monotonic() - started)

    batches = [min(_KILLS_A_RUN, options.kills - first) for first in range(0, options.kills, _KILLS_A_RUN)]
    groups = {
        f"{options.kills} kills": [partial(kills, count=count) for count in batches],
        "A cut-off line of inputs.jsonl": [partial(cut_line, name="inputs.jsonl")] * _REPEATS,
        "A cut-off line of trace.jsonl": [partial(cut_line, name="trace.jsonl")] * _REPEATS,
        "A full disk": [full_disk] * _REPEATS,
    }
    failed = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for group, mishaps in groups.items():
            names = [f"{group} {number}" for number in range(len(mishaps))]
            runs = [Run(unbroken, scratch / name, random.Random(f"{options.seed}/{name}")) for name in names]
            results = list(pool.map(trial, mishaps, runs))
            for story, faults in results:
                if faults:
                    failed += 1
                    print(f"{story}: {'; '.join(faults)}")
            sound = sum(not faults for _, faults in results)
            print(f"{group}: {sound} of {len(results)} trials lost nothing and ended the same (one: {results[0][0]})")
    return not failed


if __name__ == "__main__":
    arguments = parser(__doc__, "--kills", 100)
    arguments.add_argument("--cartridge", metavar="FILE", help="default: the practice cartridge")
    arguments.add_argument("--until", metavar="MISSION")
    main(benchmark, arguments.parse_args())
