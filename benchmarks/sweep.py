"""Plays cartridges × starters × seeds, each as its own `ledgehop play` process, and sums the runs up.

    python benchmarks/sweep.py --seeds 50
    python benchmarks/sweep.py red.gb --seeds 10 --until beat_misty --jobs 2 --referee replay.py

A referee is a script that takes a cartridge and an input log, replays the log on a stock emulator, and prints a JSON
object with `frames`, `badge_frames`, `hall_of_fame_frame` and `replay_cpu_seconds`. Needs Linux or macOS.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median

from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput

_SAMPLE_SECONDS = 0.5
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass
class Run:
    cartridge: str | None
    game: str
    starter: str
    seed: int
    outcome: str = "crashed"
    message: str | None = None
    frames: int = 0
    reloads: int = 0
    retries: int = 0
    blackouts: int = 0
    badges: int = 0
    cpu_seconds: float = 0.0
    peak_rss_mb: float = 0.0
    rss_mb: list[float] = field(default_factory=list)
    """One sample every half second."""
    failed_attempts: list[dict[str, str]] = field(default_factory=list)
    mission_frames: dict[str, int] = field(default_factory=dict)
    referee: dict | None = None

    @property
    def name(self) -> str:
        return f"{self.game}-{self.starter.lower()}-seed{self.seed}"

    @property
    def cpu_ratio(self) -> float | None:
        replay = self.referee and self.referee["replay_cpu_seconds"]
        return self.cpu_seconds / replay if replay else None

    def milestones(self) -> dict[str, int]:
        """Frames from power-on: to the badges that a referee saw, or else to the end of each mission."""
        if self.referee is None or not self.referee["badge_frames"]:
            return self.mission_frames
        frames = {f"badge {number}": frame for number, frame in enumerate(self.referee["badge_frames"], 1)}
        return frames | ({"Hall of Fame": fame} if (fame := self.referee["hall_of_fame_frame"]) else {})


def unpack(path: str | None, wanted: list[str] | None, scratch: Path) -> tuple[str, list[str]]:
    """The game and its starters. A referee reads a bare file, so one is left in `scratch`, named after the game."""
    from ledgehop import cartridge
    from ledgehop.goals.story import starters

    dump = cartridge.practice_cartridge() if path is None else cartridge.load_cartridge(path)
    (scratch / dump.game).write_bytes(dump.data)
    offered = starters(dump.boot())
    return dump.game, [thing.name for thing in ([offered[name] for name in wanted] if wanted else offered)]


def play(run: Run, options: argparse.Namespace, scratch: Path) -> Run:
    folder = options.out / run.name
    command = [sys.executable, "-m", "ledgehop", "play", *filter(None, [run.cartridge]), "--fresh"]
    command += ["--run-dir", str(folder), "--seed", str(run.seed), "--starter", run.starter]
    command += ["--until", options.until] if options.until else []
    log = options.out / f"{run.name}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
    measure(process, run)
    if process.returncode in (0, 1) and (folder / "summary.json").is_file():
        read_folder(folder, run)
        if options.referee:
            replay(options.referee, scratch / run.game, folder, run)
    else:
        run.message = "".join(log.read_text(errors="replace").splitlines()[-1:]) or f"exit {process.returncode}"
    return run


def measure(process: subprocess.Popen, run: Run) -> None:
    """Wait for the process. Its CPU time is the kernel's figure: start-up and checkpoints included."""
    while True:
        time.sleep(_SAMPLE_SECONDS)
        ended, status, usage = os.wait4(process.pid, os.WNOHANG)
        if ended:
            break
        if kilobytes := resident_kilobytes(process.pid):
            run.rss_mb.append(round(kilobytes * 1024 / 1e6, 1))
    process.returncode = os.waitstatus_to_exitcode(status)
    run.cpu_seconds = round(usage.ru_utime + usage.ru_stime, 2)
    run.peak_rss_mb = round(usage.ru_maxrss * _RSS_UNIT / 1e6, 1)


def resident_kilobytes(pid: int) -> int:
    if (pages := Path(f"/proc/{pid}/statm")).exists():
        return int(pages.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout or 0)


def read_folder(folder: Path, run: Run) -> None:
    summary = json.loads((folder / "summary.json").read_bytes())
    for key in ("outcome", "message", "frames", "reloads", "retries", "blackouts"):
        setattr(run, key, summary[key])
    run.badges = len(summary["badges"])
    run.mission_frames = {split["mission"]: split["frame"] for split in summary["splits"]}
    with (folder / "trace.jsonl").open("rb") as trace:
        events = [json.loads(line) for line in trace if b'"attempt_failed"' in line]
    run.failed_attempts = [{key: event[key] for key in ("kind", "goal", "cause")} for event in events]


def replay(referee: Path, cartridge: Path, folder: Path, run: Run) -> None:
    result = subprocess.run([sys.executable, referee, cartridge, folder / "inputs.jsonl"], capture_output=True)
    if result.returncode:
        run.outcome, run.message = "refused", result.stderr.decode(errors="replace").strip()[-300:]
        return
    run.referee = verdict = json.loads(result.stdout)
    claimed, seen = (run.frames, run.badges), (verdict["frames"], len(verdict["badge_frames"]))
    run.frames, run.badges = seen
    if claimed != seen:
        run.outcome, run.message = "disputed", f"frames and badges are {claimed} in the summary and {seen} on replay"


def row(run: Run) -> str:
    ratio = f" ({run.cpu_ratio:.2f}×)" if run.cpu_ratio else ""
    return (
        f"{run.name:28} {run.outcome:8} {game_time(run.frames):>8}  badges {run.badges}  reloads {run.reloads}  "
        f"retries {run.retries}  blackouts {run.blackouts}  "
        f"CPU {run.cpu_seconds:.1f} s{ratio}  {run.peak_rss_mb:.0f} MB"
        + (f"\n    {run.message}" if run.message else "")
    )


def summarise(runs: list[Run]) -> dict:
    done = [run for run in runs if run.outcome == "done"]
    ratios = [run.cpu_ratio for run in done if run.cpu_ratio]
    sampled = [run.rss_mb for run in done if len(run.rss_mb) >= 4]
    return {
        "runs": len(runs),
        "finished": len(done),
        "finished_without_reload": sum(not run.reloads for run in done),
        "hall_of_fame": sum(bool(run.referee and run.referee["hall_of_fame_frame"]) for run in runs),
        "median_game_times": {
            starter: median_times(run for run in done if run.starter == starter)
            for starter in dict.fromkeys(run.starter for run in done)
        },
        "median_cpu_seconds": median(run.cpu_seconds for run in done) if done else None,
        "cpu_ratio": {"median": round(median(ratios), 3), "worst": round(max(ratios), 3)} if ratios else None,
        "peak_rss_mb": max(run.peak_rss_mb for run in runs),
        "median_rss_mb_by_quarter": [
            round(median(samples[len(samples) * quarter // 4 - 1] for samples in sampled), 1)
            for quarter in ((1, 2, 3, 4) if sampled else ())
        ],
        "failed_attempts": dict(Counter(each["kind"] for run in runs for each in run.failed_attempts).most_common()),
    }


def median_times(runs: Iterable[Run]) -> dict[str, str]:
    frames: dict[str, list[int]] = {}
    for run in runs:
        for milestone, frame in run.milestones().items():
            frames.setdefault(milestone, []).append(frame)
    return {milestone: game_time(round(median(each))) for milestone, each in frames.items()}


def report(summary: dict) -> Iterator[str]:
    yield f"Finished {summary['finished']} of {summary['runs']}, {summary['finished_without_reload']} with no reload"
    if summary["hall_of_fame"]:
        yield f"In the Hall of Fame: {summary['hall_of_fame']}"
    for starter, times in summary["median_game_times"].items():
        yield f"Median with {starter}: {', '.join(f'{milestone} {at}' for milestone, at in times.items())}"
    if ratio := summary["cpu_ratio"]:
        yield f"CPU against the bare replay: median {ratio['median']:.2f}×, worst {ratio['worst']:.2f}×"
    quarters = ", ".join(f"{size:.0f}" for size in summary["median_rss_mb_by_quarter"])
    yield f"Peak memory {summary['peak_rss_mb']:.0f} MB" + (quarters and f"; after each quarter of a run {quarters}")
    kinds = ", ".join(f"{kind} {count}" for kind, count in summary["failed_attempts"].items())
    yield f"Failed attempts: {kinds or 'none'}"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridges", nargs="*", metavar="CARTRIDGE", help="default: the practice cartridge")
    parser.add_argument("--starters", type=lambda text: text.split(","), metavar="A,B", help="default: all")
    parser.add_argument("--seeds", type=positive, default=10, metavar="N", help="how many (default: 10)")
    parser.add_argument("--first-seed", type=int, default=0, metavar="N")
    parser.add_argument("--until", metavar="MISSION")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="runs at a time (default: 1)")
    parser.add_argument("--out", type=Path, default=Path("checkpoints/sweep"), metavar="DIR")
    parser.add_argument("--referee", type=Path, metavar="PATH", help="replay every log with this script")
    options = parser.parse_args()
    if options.referee and not options.referee.is_file():
        parser.error(f"there is no referee at {options.referee}")
    return options


def sweep(options: argparse.Namespace, scratch: Path) -> int:
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    # A child's peak memory starts from its parent's, so this process never loads a game.
    with ProcessPoolExecutor(1) as aside:
        games = {
            game: (path, starters)
            for path in options.cartridges or [None]
            for game, starters in [aside.submit(unpack, path, options.starters, scratch).result()]
        }
    runs = [
        Run(path, game, starter, seed)
        for seed in seeds
        for game, (path, starters) in games.items()
        for starter in dict.fromkeys(starters)
    ]
    options.out.mkdir(parents=True, exist_ok=True)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for ended in as_completed([pool.submit(play, run, options, scratch) for run in runs]):
            print(row(ended.result()), flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    summary = summarise(runs)
    machine = f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores"
    results = {"version": 1, "machine": machine, "jobs": options.jobs, "until": options.until, "summary": summary}
    (options.out / "sweep.json").write_text(json.dumps(results | {"runs": [asdict(run) for run in runs]}) + "\n")
    print("", *report(summary), f"Details: {options.out / 'sweep.json'}", sep="\n")
    return int(summary["finished"] < summary["runs"])


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(sweep(parse(), Path(folder)))
    except BadInput as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
