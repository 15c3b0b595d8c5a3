"""How many plain tasks a model meets in `--mode goals` on Red, as judged from the memory at each run's end.

python benchmarks/tasks.py red.gb --model NAME --url ADDRESS

No prompt was tuned on these tasks. Once one has been, write new ones.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from ledgehop.cartridge import load_cartridge
from ledgehop.probes import open_probe


def level_of(game, *species):
    return max((each.level for each in game.party() if each.species.name in species), default=0)


def holds(game, item):
    return game.bag().get(game.dex.items[item], 0)


TASKS = {
    "catch a Rattata": lambda game: level_of(game, "Rattata") > 0,
    "buy 3 Antidotes": lambda game: holds(game, "Antidote") >= 3,
    "defeat the gym leader Brock": lambda game: "Boulder" in game.badges(),
    "get my Squirtle up to level 11": lambda game: level_of(game, "Squirtle") >= 11,
    "walk to Viridian Forest": lambda game: game.position().map == "viridian_forest",
    "I'd like a Spearow, please catch one": lambda game: level_of(game, "Spearow") > 0,
    "purchase ten Poke Balls": lambda game: holds(game, "Poké Ball") >= 10,
    "catch a Weedle and put it at the front of the party": lambda game: game.party()[0].species.name == "Weedle",
    "go to Route 22": lambda game: game.position().map == "route_22",
    "catch a Pidgey, then train it to level 7": lambda game: level_of(game, "Pidgey") >= 7,
}


def main(cartridge, *options):
    met = 0
    for task, judge in TASKS.items():
        with tempfile.TemporaryDirectory() as run:
            job = ["agent", cartridge, "--mode", "goals", "--task", task, "--run-dir", run, *options]
            ended = subprocess.run([sys.executable, "-m", "ledgehop", *job], capture_output=True, text=True)
            if ended.returncode not in (0, 1):
                sys.exit(ended.stderr)
            with open_probe(load_cartridge(cartridge), run=Path(run)) as ctx:
                met += (verdict := judge(ctx.game))
            events = map(json.loads, Path(run, "trace.jsonl").read_bytes().splitlines())
            answers = [event["answer"] for event in events if event["event"] == "decision"]
            cost = json.loads(Path(run, "metrics.json").read_bytes())["metrics"]
        print("met   " if verdict else "MISSED", task, answers, f"exit {ended.returncode}", cost, flush=True)
    print(f"{met} of {len(TASKS)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
