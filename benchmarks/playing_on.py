"""Plays on to the end of the game from each of some saves, with no --allow, and checks that nothing was lost.

    python benchmarks/playing_on.py aged/midgame --jobs 2

The saves come from `ageing.py --midgame`. Each gets one real `ledgehop play --save`. It passes if the exit code is 0,
the bytes of game.sav have a team in the Hall of Fame, `audit.py` finds every Pokémon, move, TM and Master Ball still
there and nothing else lost, and "What changed" names every difference. The folders of those that fail are kept.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from audit import NO_TERMS
from on_a_save import Trial, saves_in
from trials import AgedSave, main, parser, positive


def play_on(options: argparse.Namespace, number: int, save: Path) -> tuple[bool, str]:
    notes = AgedSave.beside(save)
    trial = Trial(
        "play", ["--seed", str(options.seed)], save, notes.game, options.out / f"{number:02}", options.timeout
    )
    faults = [f"exit code {trial.code}: {trial.cause}"] if trial.code else []
    if trial.after is not None and not trial.after.champion:
        faults.append("no team is in the Hall of Fame")
    faults += trial.faults(NO_TERMS)
    if not faults:
        trial.discard()
    heading = f"{'FAILED' if faults else 'done':7}{trial.seconds:4.0f} s  {trial.repeat}"
    return not faults, "\n        ".join([heading, f"save: {notes}", *faults])


def benchmark(options: argparse.Namespace, _scratch: Path) -> bool:
    saves, passed = saves_in(options.paths)[: options.saves], 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for sound, report in pool.map(partial(play_on, options), range(len(saves)), saves):
            passed += sound
            print(report, flush=True)
    print(f"\nIn the Hall of Fame with nothing lost: {passed} of {len(saves)} saves. Any others are in {options.out}")
    return passed == len(saves)


if __name__ == "__main__":
    arguments = parser(__doc__, "--saves", 5)
    arguments.add_argument("paths", nargs="+", type=Path, metavar="SAVE", help="saves from ageing.py, or their folder")
    arguments.add_argument("--timeout", type=positive, default=3600, metavar="SECONDS", help="for one (default: 3600)")
    arguments.add_argument("--out", type=Path, default=Path("checkpoints/playing_on"), metavar="DIR")
    main(benchmark, arguments.parse_args())
