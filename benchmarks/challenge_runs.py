"""Plays a range of seeds under challenges with `ledgehop batch`, audits each run's input log, and prints a table.

    python benchmarks/challenge_runs.py red.gb --challenge nuzlocke --seeds 10 --first-seed 9601 --out nuzlocke
    python benchmarks/challenge_runs.py firered.gba --challenge solo --until beat_surge --seeds 3 --out solo

Other options go to `batch`, and the same command resumes. Each run's audit is kept as audit.json in its folder. The
exit code is 0 only if every run met its goals and kept its rules.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from auditor.judges import JUDGES

AUDITOR = Path(__file__).with_name("audit_rules.py")
COLUMNS = ("Seed", "Outcome", "Badges", "Last badge", "Hall of Fame", "Blackouts", "Deaths", "Reloads", "Verdict")
Json = dict[str, Any]


def audit(cartridge: str, folder: Path, challenges: list[str]) -> Json | str:
    """The auditor's report, or why there is none."""
    log, save, kept = folder / "inputs.jsonl", folder / "start.sav", folder / "audit.json"
    if not log.is_file():
        return "no input log"
    if not kept.is_file() or kept.stat().st_mtime < log.stat().st_mtime:
        arguments = [
            cartridge,
            log,
            *(f"--challenge={name}" for name in challenges),
            *["--save", save] * save.is_file(),
        ]
        ended = subprocess.run([sys.executable, AUDITOR, *arguments], capture_output=True, text=True)
        if not ended.stdout:
            return ended.stderr.strip().rpartition("\n")[2]
        kept.write_text(ended.stdout)
    return json.loads(kept.read_text())


def objection(run: Json, report: Json | str) -> str | None:
    if isinstance(report, str):
        return f"not audited: {report}"
    breaches = [(each, rule) for rule, verdict in report["rules"].items() for each in verdict["breaches"]]
    if breaches:
        first, rule = min(breaches, key=lambda breach: breach[0]["frame"])
        more = f" (and {len(breaches) - 1} more)" if breaches[1:] else ""
        return f"{rule} broken at {first['game_time']}: {first['cause']}{more}"
    if run["reloads"] and "nuzlocke" in report["rules"]:  # a reload rewinds the log, so only the run can own up to it
        return "nuzlocke broken: the run reloaded a checkpoint"
    if run["outcome"] == "done" and report["same_game"] is False:
        return "the replay leaves another save than the run did"
    return None


def row(run: Json, report: Json | str) -> list[object]:
    seen: list[object] = ["-"] * 5
    if not isinstance(report, str):
        badges, nuzlocke = report["badge_times"], report["rules"].get("nuzlocke")
        times = [badges[-1] if badges else "-", report["hall_of_fame_time"] or "-"]
        seen = [len(badges), *times, len(report["blackouts"]), len(nuzlocke["deaths"]) if nuzlocke else "-"]
    return [run["seed"], run["outcome"], *seen, run["reloads"], objection(run, report) or "kept"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", help="a bare dump, not a zip")
    parser.add_argument("--challenge", action="append", choices=JUDGES, required=True, help="repeatable")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--jobs", type=int, default=1, help="how many runs are played, or audited, at a time")
    options, others = parser.parse_known_args()
    named = [word for name in options.challenge for word in ("--challenge", name)]
    batch = ["batch", options.cartridge, *named, *others, "--jobs", str(options.jobs), "--out", options.out, "--json"]
    played = subprocess.run([sys.executable, "-m", "ledgehop", *batch], stdout=subprocess.PIPE)
    if played.returncode not in (0, 1) or not played.stdout:
        return played.returncode

    runs = json.loads(played.stdout)["runs"]
    folders = [options.out / "runs" / f"seed{run['seed']}" for run in runs]
    with ThreadPoolExecutor(options.jobs) as pool:
        reports = pool.map(lambda folder: audit(options.cartridge, folder, options.challenge), folders)
        audited = list(zip(runs, reports, strict=True))
    for cells in (COLUMNS, ["---"] * len(COLUMNS), *(row(*each) for each in audited)):
        print("|", " | ".join(map(str, cells)), "|")
    passed = [report for run, report in audited if run["outcome"] == "done" and not objection(run, report)]
    champions = sum(report["hall_of_fame_frame"] is not None for report in passed)
    print(f"\n{len(passed)} of {len(runs)} met their goals and kept the rules; {champions} entered the Hall of Fame.")
    return int(len(passed) < len(runs))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
