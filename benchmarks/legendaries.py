"""Catches each of the four legendary Pokémon that stand in Red and Blue on many seeds, without the Master Ball.

    python benchmarks/legendaries.py checkpoints/sweep/*/runs/*/ --seeds 10

Each trial is `ledgehop do "catch X"` with no `--allow`, on a save made through the game's menu at the last checkpoint
of a finished run at which X still stands. The runs take turns. A trial counts if the command exits with 0 and needed no
reload, and if the bytes of game.sav hold X, all who were there before, and as many Master Balls.
"""

import argparse
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import orjson
from savefile import SaveFile
from trials import LEDGEHOP, cartridge_of, main, parser, restored

from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Role
from ledgehop.runner.folder import GAME_SAVE, checkpoint_paths
from ledgehop.runner.saves import save_game

_LEGENDARIES = {"Articuno": 144, "Zapdos": 145, "Moltres": 146, "Mewtwo": 150}
_MASTER_BALL = 1


class Outcome(NamedTuple):
    fault: str | None
    resets: int
    frames: int


def save_before(run: Path, name: str) -> bytes:
    for path in reversed(checkpoint_paths(run)):
        with restored(path) as ctx:
            game = ctx.game
            if any(thing.name == name and game.present(thing) for thing in game.atlas.things(Role.POKEMON)):
                return save_game(ctx, None)
    raise BadInput(f"no {name} stands at any checkpoint of {run}")


def trial(run: Path, name: str, seed: int, battery: bytes, out: Path) -> Outcome:
    folder, rom = out / f"{name.lower()}-{seed}", cartridge_of(run).data
    folder.mkdir(parents=True)
    (dump := folder / "game.gb").write_bytes(rom)
    (save := folder / "mine.sav").write_bytes(battery)
    command = ["do", str(dump), f"catch {name}", f"--save={save}", f"--seed={seed}", f"--run-dir={folder / 'run'}"]
    result = subprocess.run([*LEDGEHOP, *command], capture_output=True, text=True)
    dump.unlink()
    if result.returncode:
        return Outcome(result.stderr.strip(), 0, 0)
    events = [orjson.loads(line) for line in (folder / "run" / "trace.jsonl").read_bytes().splitlines()]
    kinds = [event["event"] for event in events]
    before, after = SaveFile(battery, rom), SaveFile((folder / "run" / GAME_SAVE).read_bytes(), rom)
    faults = {
        "it is not in the save": all(member.species != _LEGENDARIES[name] for member in after.everyone),
        "somebody is missing": not {each.identity for each in before.everyone}
        <= {each.identity for each in after.everyone},
        "a Master Ball was spent": after.items[_MASTER_BALL] != before.items[_MASTER_BALL],
        "a checkpoint was reloaded": "reload" in kinds,
    }
    fault = next((fault for fault, found in faults.items() if found), None)
    return Outcome(fault, kinds.count("soft_reset"), events[-1]["frame"])


def benchmark(options: argparse.Namespace, scratch: Path) -> bool:
    all_caught = True
    seeds = range(options.seed, options.seed + options.seeds)
    for name in _LEGENDARIES:
        saves = [(run, save_before(run, name)) for run in options.runs]
        with ThreadPoolExecutor(options.jobs) as pool:
            trials = [
                pool.submit(trial, run, name, seed, battery, options.out or scratch)
                for seed, (run, battery) in zip(seeds, cycle(saves), strict=False)
            ]
        outcomes = [each.result() for each in trials]
        for seed, outcome in zip(seeds, outcomes, strict=True):
            if outcome.fault is not None:
                print(f"{name}, seed {seed}: {outcome.fault}")
        caught = [outcome for outcome in outcomes if outcome.fault is None]
        resets, frames = [each.resets for each in caught] or [0], [each.frames for each in caught] or [0]
        print(
            f"{name}: {len(caught)} of {len(outcomes)}; "
            f"resets: median {statistics.median(resets):g}, most {max(resets)}; "
            f"game time: median {game_time(round(statistics.median(frames)))}, most {game_time(max(frames))}",
            flush=True,
        )
        all_caught &= len(caught) == len(outcomes)
    return all_caught


if __name__ == "__main__":
    arguments = parser(__doc__, "--seeds", 10)
    arguments.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="finished runs of Red or Blue")
    arguments.add_argument("--out", type=Path, metavar="FOLDER", help="a new folder in which to keep the trials")
    main(benchmark, arguments.parse_args())
