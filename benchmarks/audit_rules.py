"""Replay an input log on a stock emulator, and judge the challenges' rules from the game's memory alone.

    python benchmarks/audit_rules.py red.gb RUN/inputs.jsonl --challenge nuzlocke
    python benchmarks/audit_rules.py firered.gba RUN/inputs.jsonl --save RUN/start.sav --until 0:30:00

It prints JSON, and imports nothing from ledgehop. The exit code is 1 if a rule was broken, and 2 for bad input.
"""

import argparse
import json
import math
import re
import sys
from pathlib import Path

from auditor.judges import JUDGES
from auditor.report import audit_run
from replay import FRAMES_PER_SECOND, Refused


def frame_at(text: str) -> int:
    if not (time := re.fullmatch(r"(\d+):([0-5]\d):([0-5]\d)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a game time such as 0:30:00")
    hours, minutes, seconds = map(int, time.groups())
    return math.ceil((3600 * hours + 60 * minutes + seconds) * FRAMES_PER_SECOND)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", type=Path, help="a bare dump, not a zip")
    parser.add_argument("log", type=Path, help="a run's inputs.jsonl")
    parser.add_argument("--save", type=Path, help="the battery that the run began with")
    parser.add_argument(
        "--challenge",
        action="append",
        choices=JUDGES,
        default=[],
        help="repeatable; default: the log's own, or else all four",
    )
    parser.add_argument("--until", type=frame_at, metavar="H:MM:SS", help="stop at this game time")
    options = parser.parse_args()
    try:
        report = audit_run(options.cartridge, options.log, options.save, options.challenge, options.until)
    except (Refused, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(json.dumps(report, indent=2))
    return 0 if all(verdict["kept"] for verdict in report["rules"].values()) else 1


if __name__ == "__main__":
    sys.exit(main())
