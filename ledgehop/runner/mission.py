"""One mission: each goal in turn, skipped if met, retried if it fails, and followed by a checkpoint."""

import random
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import Blackout, GoalFailed, LedgehopError, NavigationError, Stuck
from ledgehop.goals import Goal
from ledgehop.runner.keepers import MemoryKeeper
from ledgehop.runner.report import describe, write_report
from ledgehop.tools import MissionContext, settle
from ledgehop.tools.context import Keeper
from ledgehop.tools.router import NoRoute
from ledgehop.tools.upkeep import persist

Rescue = Callable[[Goal, GoalFailed], bool]
"""Plays for a goal whose retries are spent, and says whether it deserves one more attempt. It limits its own calls."""

_MOST_IDLE_FRAMES = 32


def run_mission(
    goals: Iterable[Goal],
    ctx: MissionContext,
    name: str,
    checkpoint_fn: Callable[[str], object] | None = None,
    *,
    rescue: Rescue | None = None,
) -> None:
    """Make each goal true in turn. `checkpoint_fn` is called with "name/key" after each goal's checkpoint.

    A goal that gives up raises `GoalFailed`, whose message says what was wanted, what was seen and where the report is.
    """
    progress = ctx.progress
    if ctx.keeper is None:
        ctx.keeper = MemoryKeeper(ctx)
    progress.mission = name
    for key, goal in keyed(goals, name):
        if key in progress.done:
            continue
        progress.goal, progress.attempt, progress.losses = key.removeprefix(f"{name}/"), 0, 0
        with _reporting_crashes(ctx, ctx.keeper):
            if skipped := bool(goal.is_met(ctx)):
                failure = None
            else:
                ctx.note("goal_started", mission=name, goal=progress.goal)
                failure = _pursue(goal, ctx, ctx.keeper, rescue)
        progress.done[key] = ctx.game.clock.frame
        if failure is None:
            ctx.note("goal_skipped" if skipped else "goal_done", mission=name, goal=progress.goal)
        else:
            ctx.note("goal_abandoned", mission=name, goal=progress.goal, cause=str(failure))
        ctx.keeper.checkpoint(ctx)
        if checkpoint_fn is not None:
            checkpoint_fn(key)


def keyed(goals: Iterable[Goal], name: str) -> Iterator[tuple[str, Goal]]:
    """Each goal under a key of its own: a repeat gets "#2"."""
    seen: Counter[str] = Counter()
    for goal in goals:
        key = f"{name}/{goal.key()}"
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}#{seen[key]}", goal


@contextmanager
def _reporting_crashes(ctx: MissionContext, keeper: Keeper) -> Iterator[None]:
    """A fault in a goal's code is reported like any failure. It is not retried, since timing does not cause it."""
    try:
        yield
    except LedgehopError:
        raise
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"its code raised {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        raise _give_up(ctx, keeper, error, cause) from error


def _pursue(goal: Goal, ctx: MissionContext, keeper: Keeper, rescue: Rescue | None) -> GoalFailed | None:
    """Returns the failure for which an optional goal was abandoned."""
    progress = ctx.progress
    while True:
        try:
            _attempt(goal, ctx)
        except TakenOver:
            continue
        except GoalFailed as failure:
            ctx.note(
                "attempt_failed",
                goal=progress.goal,
                attempt=progress.attempt,
                kind=type(failure).__name__,
                cause=str(failure),
            )
            spent = progress.attempt >= goal.max_retries
            if goal.optional and (spent or not isinstance(failure, Blackout)):
                if not _recover(ctx):
                    _reload(ctx, keeper)
                return failure
            if spent and not _rescued(goal, failure, rescue):
                raise _give_up(ctx, keeper, failure, str(failure)) from failure
            progress.attempt += 1
            progress.counts["retries"] += 1
            if spent:  # the rescue has chosen where the next attempt begins
                continue
            trapped = isinstance(failure, Stuck | NavigationError) and not (
                isinstance(failure, NoRoute) and failure.missing
            )
            if (trapped and progress.attempt == goal.max_retries > 1) or not _recover(ctx):
                _reload(ctx, keeper)
        else:
            return None


def _rescued(goal: Goal, failure: GoalFailed, rescue: Rescue | None) -> bool:
    try:
        return rescue is not None and rescue(goal, failure)
    except TakenOver:
        return True


def _reload(ctx: MissionContext, keeper: Keeper) -> None:
    keeper.reload(ctx)
    ctx.progress.foe = None
    ctx.progress.counts["reloads"] += 1
    ctx.note("reload", goal=ctx.progress.goal)


def _attempt(goal: Goal, ctx: MissionContext) -> None:
    game, progress = ctx.game, ctx.progress
    # The emulator is deterministic, so a retry with the same timing would fail the same way.
    dice = random.Random(
        f"{ctx.seed}/{progress.mission}/{progress.goal}/{progress.attempt}/{progress.counts['reloads']}"
    )
    with game.clock.budget(goal.frame_budget, "the goal"):
        game.idle(dice.randrange(_MOST_IDLE_FRAMES))
        if game.started():
            settle(ctx)
        if not goal.is_met(ctx):
            persist(ctx, lambda: goal.run(ctx))
    met = goal.is_met(ctx)
    if met is not None and not met:
        raise GoalFailed("the goal ran, but its check does not hold")


def _recover(ctx: MissionContext) -> bool:
    """Get back to a free player, if the game allows."""
    try:
        if ctx.game.started():
            settle(ctx)
    except GoalFailed as failure:
        return isinstance(failure, Blackout | TakenOver)
    return True


def _give_up(ctx: MissionContext, keeper: Keeper, error: BaseException, cause: str) -> GoalFailed:
    progress = ctx.progress
    folder = keeper.report_folder(ctx)
    attempts = f"{progress.attempt + 1} attempt{'s' * (progress.attempt > 0)}"
    message = f"{progress.mission}: wanted {progress.goal}, and gave up after {attempts}: {cause.removesuffix('.')}. "
    message += f"Seen: {describe(ctx.game)}."
    ctx.note("goal_failed", mission=progress.mission, goal=progress.goal, cause=cause, report=folder.name)
    write_report(ctx, folder, message, error)
    return GoalFailed(f"{message} Report: {folder}")
