"""Interrupts storyline goals, once each, and counts how they end.

    python benchmarks/mischief.py
    python benchmarks/mischief.py checkpoints/sweep/*/runs/*/ --trials 500 --jobs 2

A trial draws one of the goals that took the given runs at most five game minutes, starts it from the checkpoint before
it, and plays one trick at a random frame of that time: a dropped press, stray presses or a takeover. If the goal ends
before the trick is played, the trial is drawn again. An optional goal that is abandoned counts as a clear failure.
The target is 98% met, with no crash and no hang. Needs Linux or macOS.
"""

import argparse
import random
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from trials import LEDGEHOP, cartridge_of, main, parser, play_through, read_checkpoint, restored, tally

from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput, LedgehopError
from ledgehop.goals import Goal
from ledgehop.lab.mischief import TRICKS, Mischief
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.runner.folder import checkpoint_paths
from ledgehop.runner.steps import steps_of
from ledgehop.tools import MissionContext

_TARGET = 0.98
_LONGEST_GOAL = 5 * MINUTE
_HANG_CPU_SECONDS = 120


class Stretch(NamedTuple):
    """One goal of a finished run."""

    checkpoint: Path
    key: str
    frames: int


class Result(NamedTuple):
    outcome: str
    trick: str
    reloads: int
    retries: int
    story: str


class Hang(BaseException):
    """Not an `Exception`, which the runner would report as a fault of the goal."""


@cache
def goals_of(game: str) -> dict[str, Goal]:
    return {step.key: step.goal for mission in storyline(game) for step in steps_of(mission.goals, mission.name)}


def stretches(run: Path) -> Iterator[Stretch]:
    goals = goals_of(cartridge_of(run).game)
    for (path, before), (_, after) in pairwise((path, read_checkpoint(path)[0]) for path in checkpoint_paths(run)):
        for key in after.done.keys() - before.done.keys():
            if key in goals and 0 < after.frame - before.frame <= _LONGEST_GOAL:
                yield Stretch(path, key, after.frame - before.frame)


def _hang(*_: object) -> None:
    raise Hang


def pursue(ctx: MissionContext, key: str) -> tuple[str, str]:
    """The outcome, and its cause."""
    goal = goals_of(ctx.game.name)[key]
    signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, _HANG_CPU_SECONDS, 1)
    try:
        run_mission([goal], ctx, key.partition("/")[0])
    except Hang:
        return "hang", f"still playing after {_HANG_CPU_SECONDS} s of CPU"
    except (Exception, SystemExit) as error:
        # The runner wraps a fault of the code in a failure of its own.
        clear = isinstance(error, LedgehopError) and isinstance(error.__cause__, LedgehopError | None)
        return "clear failure" if clear else "crash", f"{type(error).__name__}: {error}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if abandoned := [event["cause"] for event in ctx.recent if event["event"] == "goal_abandoned"]:
        return "clear failure", f"abandoned: {abandoned[-1]}"
    met = goal.is_met(ctx)
    return ("met", "") if met or met is None else ("false success", "the goal's check does not hold")


def trial(choices: list[Stretch], seed: int, number: int) -> Result:
    dice, trick = random.Random(f"{seed}/{number}"), TRICKS[number % len(TRICKS)]
    while True:
        stretch = dice.choice(choices)
        with restored(stretch.checkpoint) as ctx:
            before, moment = ctx.progress.counts.copy(), dice.randrange(stretch.frames)
            mischief = Mischief(ctx.game.clock, dice)
            mischief.plan(ctx.game.clock.frame + moment, trick)
            outcome, cause = pursue(ctx, stretch.key)
        if mischief.played or outcome in ("crash", "hang"):
            spent = ctx.progress.counts - before
            story = f"{trick} {moment} frames into {stretch.key}, from {stretch.checkpoint}\n    {cause}"
            return Result(outcome, trick, spent["reloads"], spent["retries"], story)


def benchmark(options: argparse.Namespace, scratch: Path) -> bool:
    if not options.runs:
        play_through([*LEDGEHOP, "play", "--run-dir", str(scratch / "practice"), "--seed", str(options.seed)])
    choices = [stretch for run in options.runs or [scratch / "practice"] for stretch in stretches(run)]
    if not choices:
        raise BadInput("these runs hold no short goal of the storyline")
    results = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for number, result in enumerate(pool.map(partial(trial, choices, options.seed), range(options.trials))):
            results.append(result)
            if result.outcome != "met":
                print(f"trial {number}: {result.outcome}: {result.story}", flush=True)
    outcomes, met = Counter(each.outcome for each in results), [each for each in results if each.outcome == "met"]
    print(f"\nDrawn from {len({stretch.key for stretch in choices})} goals: {tally(Counter(r.trick for r in results))}")
    print(
        f"Met {len(met)} of {len(results)} ({len(met) / len(results):.1%}): "
        f"{sum(each.retries > 0 for each in met)} needed a retry, {sum(each.reloads > 0 for each in met)} a reload"
    )
    print(", ".join(f"{kind} {outcomes[kind]}" for kind in ("clear failure", "false success", "crash", "hang")))
    return len(met) >= _TARGET * len(results) and outcomes.keys() <= {"met", "clear failure"}


if __name__ == "__main__":
    arguments = parser(__doc__, "--trials", 500)
    arguments.add_argument("runs", nargs="*", type=Path, metavar="RUN", help="default: a run of the practice game")
    main(benchmark, arguments.parse_args())
