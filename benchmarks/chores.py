"""Gives aged saves one random chore at a time, each as a real `ledgehop do`, and judges the files that come back.

    python benchmarks/chores.py aged/red --chores 200 --jobs 2
    python benchmarks/chores.py aged/firered --chores 30 --jobs 2

The saves come from `ageing.py`, and take turns. Every form of chore is as likely as the next, and none holds already.
Most are about something that the save has or can reach, and one draw in seven gives no thought to that. A chore that
needs an --allow gets it three times in five. On the Game Boy Advance they are near, and training is by one level.

  done      exit code 0, and the chore holds in the bytes of game.sav
  refused   exit code 1 or 2, with a cause that the bytes of the save bear out
  to read   exit code 1 or 2, with a cause that no code here can check, so a person has to
  FAILED    a traceback, a hang, a stall, no game.sav after exit code 0 or 1, a chore that does not hold, a cause
            that is false, any loss that `audit.py` finds, or a difference in Pokémon or items that
            "What changed" leaves out

Each line ends with the command that repeats it. The folders of those that failed or are to be read are kept.
"""

import argparse
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from chore_draws import Chore, Draw
from on_a_save import DONE, FAILED, REFUSED, Trial, read_save, saves_in, tables_of
from trials import AgedSave, main, parser, positive, tally

_STALL = re.compile("took more than|keeps showing|ledgehop does not know")


class Result(NamedTuple):
    number: int
    form: str
    verdict: str
    report: str


def cause_is_true(chore: Chore, trial: Trial) -> bool | None:
    """None if it cannot be told here."""
    save, cause = trial.after or trial.before, trial.cause.partition(" Seen: ")[0]
    checks = [check(save) for pattern, check in chore.causes.items() if re.search(pattern, cause)]
    if asked_for := {word for words in re.findall(r"--allow ([a-z,-]+)", cause) for word in words.split(",")}:
        lacking = asked_for - set(chore.allow)
        if not lacking or lacking <= set(chore.needs):
            checks.append(bool(lacking))
    return all(checks) if checks else None


def judge(chore: Chore, trial: Trial) -> tuple[str, list[str]]:
    faults, verdict = list(trial.faults(chore.terms)), "done"
    if trial.code == DONE and trial.after is not None and not chore.holds(trial.after):
        faults.append("exit code 0, but the chore does not hold")
    if trial.code in (FAILED, REFUSED):
        true = cause_is_true(chore, trial)
        verdict = "refused" if true else "to read"
        if _STALL.search(trial.cause):
            faults.append("it stalled")
        elif true is False:
            faults.append("the save does not bear out the cause")
    return "FAILED" if faults else verdict, faults


def run_chore(options: argparse.Namespace, saves: list[Path], number: int) -> Result:
    save = saves[number % len(saves)]
    notes, dice = AgedSave.beside(save), Random(f"{options.seed}/{number}")
    chore = Draw(read_save(save, notes.game), notes, tables_of(notes.game)[1], dice).chore()
    words = [chore.phrase, *(("--allow", ",".join(chore.allow)) if chore.allow else ()), "--seed", str(options.seed)]
    trial = Trial("do", words, save, notes.game, options.out / f"{notes.game}-{number:03}", options.timeout)
    verdict, faults = judge(chore, trial)
    lines = [f"{number:3} {verdict:8}{trial.seconds:4.0f} s  {trial.repeat}", *trial.cause.splitlines()[-3:], *faults]
    if verdict in ("done", "refused"):
        trial.discard()
    else:
        lines.append(f"save: {notes}")
    return Result(number, chore.phrase.partition(" ")[0], verdict, "\n        ".join(lines))


def benchmark(options: argparse.Namespace, _scratch: Path) -> bool:
    saves, results = saves_in(options.saves), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for result in pool.map(partial(run_chore, options, saves), options.only or range(options.chores)):
            results.append(result)
            print(result.report, flush=True)
    print(f"\nChores: {tally(Counter(result.form for result in results))}")
    print(f"Of {len(results)}: {tally(Counter(result.verdict for result in results))}")
    for verdict in ("to read", "FAILED"):
        if kept := [str(result.number) for result in results if result.verdict == verdict]:
            print(f"{verdict}, and kept in {options.out}: --only {','.join(kept)}")
    return all(result.verdict != "FAILED" for result in results)


def numbers(text: str) -> list[int]:
    return sorted({int(number) for number in text.split(",")})


if __name__ == "__main__":
    arguments = parser(__doc__, "--chores", 200)
    arguments.add_argument("saves", nargs="+", type=Path, metavar="FOLDER", help="folders that ageing.py made")
    arguments.add_argument("--only", type=numbers, metavar="NUMBERS", help="just these chores, such as 3,17,40")
    arguments.add_argument("--timeout", type=positive, default=600, metavar="SECONDS", help="for one (default: 600)")
    arguments.add_argument("--out", type=Path, default=Path("checkpoints/chores"), metavar="DIR")
    main(benchmark, arguments.parse_args())
