"""Plots the speedrun's splits against those of two human runners. It needs `pip install matplotlib`.

    ledgehop batch red.gb --storyline speedrun --seeds 30 --referee benchmarks/replay.py --out BATCH
    python benchmarks/plot_splits.py docs/splits.svg BATCH/results.json

A file may also be what a referee printed for one run.
"""

import argparse
import json
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt

FRAMES_A_MINUTE = 60 * 4194304 / 70224
SPLITS = ("Brock", "Misty", "Surge", "Koga", "Blaine", "Sabrina", "Erika", "Giovanni", "Hall of\nFame")
HUMANS = {
    "Headbob, 1:59:38": ("11:25", "39:45", "49:00", "89:27", "95:37", "97:22", "99:19", "102:44", "119:38"),
    "pokeguy, 1:55:56": ("11:44", "39:22", "48:21", "86:42", "92:46", "94:29", "96:24", "99:45", "115:56"),
}
"""Personal bests in Any% Glitchless (Classic), from a public table of the runners' LiveSplit files."""


def minutes(time: str) -> float:
    whole, seconds = map(int, time.split(":"))
    return whole + seconds / 60


def finished_runs(path: Path) -> list[list[float]]:
    """The minutes to each split."""
    data = json.loads(path.read_text(encoding="utf-8"))
    verdicts = [run["referee"] for run in data["runs"]] if "runs" in data else [data]
    return [
        [frame / FRAMES_A_MINUTE for frame in (*verdict["badge_frames"], verdict["hall_of_fame_frame"])]
        for verdict in verdicts
        if verdict and verdict["hall_of_fame_frame"]
    ]


def plot(runs: list[list[float]], out: Path) -> None:
    humans = {name: [*map(minutes, times)] for name, times in HUMANS.items()}
    reference = next(iter(humans))

    def behind(times: list[float]) -> list[float]:
        return [time - mark for time, mark in zip(times, humans[reference], strict=True)]

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "splits"})
    figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    for number, run in enumerate(runs):
        axes.plot(SPLITS, behind(run), color="C0", alpha=0.2, lw=1, label=None if number else f"{len(runs)} seeds")
    medians = [median(times) for times in zip(*runs, strict=True)]
    axes.plot(SPLITS, behind(medians), "o-", color="C0", lw=2.5, label="ledgehop's median, no reset")
    for (name, times), colour in zip(humans.items(), ("C1", "C2"), strict=True):
        axes.plot(SPLITS, behind(times), "s--", color=colour, label=f"{name} (a best of many resets)")
    axes.set_ylabel(f"Minutes behind {reference}")
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, fontsize="small")
    figure.savefig(out, metadata={"Date": None})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("results", type=Path, nargs="+")
    arguments = parser.parse_args()
    plot([run for path in arguments.results for run in finished_runs(path)], arguments.out)
