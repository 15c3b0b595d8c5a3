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


def count_of(game, species):
    return sum(each.species.name == species for each in game.party())


def holds(game, item):
    return game.bag().get(game.dex.items[item], 0)


TASKS = {
    "grab me a Caterpie": lambda game: level_of(game, "Caterpie") > 0,
    "stock up on 4 Parlyz Heals": lambda game: holds(game, "Parlyz Heal") >= 4,
    "earn the first gym badge": lambda game: "Boulder" in game.badges(),
    "level up my pokemon to 9": lambda game: level_of(game, "Squirtle") >= 9,
    "take me to Pewter City": lambda game: game.position().map == "pewter_city",
    "catch 2 Rattatas": lambda game: count_of(game, "Rattata") >= 2,
    "get a Pikachu and name it Sparky": lambda game: any(each.nickname.lower() == "sparky" for each in game.party()),
    "beat Brock and then buy two potions": lambda game: "Boulder" in game.badges() and holds(game, "Potion") >= 2,
    "rest at the Viridian Pokémon Center": lambda game: (
        game.position().map == "viridian_pokecenter" and game.party()[0].health == 1
    ),
    "evolve Squirtle": lambda game: level_of(game, "Wartortle") > 0,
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
