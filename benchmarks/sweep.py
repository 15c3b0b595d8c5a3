"""Calls `ledgehop batch` for each cartridge and each of its starters.

    python benchmarks/sweep.py --seeds 50
    python benchmarks/sweep.py red.gb blue.gb --seeds 10 --until beat_misty --jobs 2 --referee benchmarks/replay.py

Other options go to `batch`. Each batch has a folder under --out, so the same command resumes.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ledgehop.cartridge import load_cartridge, practice_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.goals.story import starters


def batches(cartridges: list[str], wanted: list[str] | None, out: Path) -> Iterator[list[str]]:
    for path in cartridges or [None]:
        dump = practice_cartridge() if path is None else load_cartridge(path)
        game = dump.boot()
        with closing(game.clock.emulator):
            offered = starters(game)
        for starter in [offered[name] for name in wanted] if wanted else offered:
            folder = out / f"{dump.game}-{fold(starter.name)}"
            yield [*filter(None, [path]), "--starter", starter.name, "--out", str(folder)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridges", nargs="*", metavar="CARTRIDGE", help="default: the practice cartridge")
    parser.add_argument("--starters", type=lambda text: text.split(","), metavar="A,B", help="default: all")
    parser.add_argument("--out", type=Path, default=Path("checkpoints/sweep"), metavar="DIR")
    passed = ("seeds", "first-seed", "until", "jobs", "referee", "scheduler")
    for name in passed:
        parser.add_argument(f"--{name}", dest=name, help="as for `ledgehop batch`")
    options, others = parser.parse_known_args()
    others += [f"--{name}={value}" for name in passed if (value := vars(options)[name]) is not None]
    worst = 0
    for arguments in list(batches(options.cartridges, options.starters, options.out)):
        print(f"\nledgehop batch {' '.join(arguments + others)}", flush=True)
        code = subprocess.run([sys.executable, "-m", "ledgehop", "batch", *arguments, *others]).returncode
        if code not in (0, 1):
            return code
        worst = max(worst, code)
    return worst


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BadInput as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
