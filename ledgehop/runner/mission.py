"""The one executor: each goal in turn, skipped if met, retried if it fails, and followed by a checkpoint."""

import random
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from ledgehop.core.battle import Fighter, Purpose
from ledgehop.core.clock import TakenOver
from ledgehop.core.dex import Item, Species
from ledgehop.core.errors import BadInput, Blackout, GoalFailed, Impossible, LedgehopError, RuleBroken
from ledgehop.goals import Goal, PlannerGoal
from ledgehop.goals.base import Origin
from ledgehop.goals.chains import still_ahead, unchained
from ledgehop.runner.attempts import Rescue, attempt, get_free, pursue
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.runner.report import describe, write_report
from ledgehop.runner.steps import SUB_GOAL, Step, steps_left, steps_of
from ledgehop.runner.takeovers import note_takeover, undone_steps, was_taken_over
from ledgehop.tools import MissionContext

__all__ = ["run_mission"]

_MOST_IDLE_FRAMES, _FEW_IDLE_FRAMES = 32, 8
"""Before a mission's first goal or a retry, and before any other goal, by when the seeds have long parted ways."""
_MOST_IDLE_SUB_GOALS = 20
"""So many in a row that bring nothing new show a planner that goes round in circles."""


class _Reported(RuleBroken):
    """It has its report, and only passes through the planners and rescues that led to its goal."""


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
    A challenge that is lost raises `RuleBroken` with such a message, even in an optional goal.
    """
    steps = steps_of(goals, name)
    ctx.progress.mission, ctx.named = name, set(_named(ctx, steps))
    left = steps_left(ctx, name, steps)
    if left and ctx.awaited_policy is not None:
        raise BadInput(
            f"the run was played with another policy ({ctx.awaited_policy}); set that again, or begin afresh"
        )
    ctx.sinks.append(listener := partial(note_takeover, ctx))
    try:
        _Executor(ctx, steps, checkpoint_fn, rescue).play(left)
    finally:
        ctx.sinks.remove(listener)


def _named(ctx: MissionContext, steps: Iterable[Step]) -> Iterator[Item | Species]:
    dex = ctx.game.dex
    for kind, name in (lookup for step in steps for lookup in step.goal.lookups()):
        if name is not None and kind == "species" and name in dex.species:
            yield dex.species[name]
        elif name is not None and kind == "item" and name in dex.items:
            yield dex.items[name]
        elif name is not None and kind == "move":
            yield from (item for item in dex.items if item.move is not None and item.move is dex.moves.get(name))


def _is_pointless(step: Step, ctx: MissionContext) -> bool:
    return step.goal.origin is Origin.STORYLINE and bool(ctx.rulebook.challenges) and step.goal.is_pointless(ctx)


def _ruled_out(step: Step, ctx: MissionContext) -> GoalFailed | None:
    """Why a storyline's side trip is left out. A user's own goal is played even so."""
    pointless = step.optional and _is_pointless(step, ctx)
    return Impossible(f"it is of no use under {' and '.join(ctx.rulebook.labels)}") if pointless else None


class _Executor:
    def __init__(
        self,
        ctx: MissionContext,
        steps: Sequence[Step],
        checkpoint_fn: Callable[[str], object] | None,
        rescue: Rescue | None,
    ) -> None:
        self._ctx, self._progress, self._steps = ctx, ctx.progress, steps
        self._checkpoint_fn, self._rescue = checkpoint_fn, rescue
        self._checkpoints = ctx.checkpoints = ctx.checkpoints or MemoryCheckpoints(ctx)

    def play(self, steps: Sequence[Step]) -> None:
        closed: Goal | None = None  # a chain that is met, or that is optional and has failed
        for at, step in enumerate(steps):
            self._begin(step)
            chain = step.chain
            with self._reporting_crashes():
                if chain is not None and step.goal is chain.steps[0] and chain.is_met(self._ctx):
                    closed = chain
                served = (each.goal for each in steps[at:] if each.chain is chain)
                needless = chain is not None and (chain is closed or not still_ahead(served, self._ctx))
            if self._take(step, needless=needless) is not None and chain is not None and step.goal in chain.deciding:
                closed = chain

    def _begin(self, step: Step) -> None:
        progress = self._progress
        progress.goal = step.key.removeprefix(f"{progress.mission}/")
        progress.attempt, progress.losses, progress.causes = 0, 0, []

    def _take(self, step: Step, *, needless: bool = False) -> GoalFailed | None:
        """Play one step up to its checkpoint. Returns the failure for which it was left out."""
        ctx, progress = self._ctx, self._progress
        with self._reporting_crashes():
            goal = step.pinned_goal(ctx)
            # A planner that is resumed after its last goal ends as it would have in an unbroken run.
            met = needless or (bool(goal.is_met(ctx)) and not was_taken_over(ctx) and not self._planned(step))
            skipped = met or not step.is_called_for(ctx)
            failure = None if skipped else _ruled_out(step, ctx)
            if not skipped and failure is None and isinstance(goal, PlannerGoal):
                failure = self._follow_plan(step, goal)
            if not skipped and failure is None:
                ctx.note("goal_started", mission=progress.mission, goal=progress.goal)
                failure = self._pursue(step)
        ctx.game.idle(0)  # what follows has to play the same whether or not it is resumed from this checkpoint
        progress.done[step.key] = ctx.game.clock.frame
        step.forget_call(ctx)
        if failure is None:
            ending = "goal_skipped" if met else "goal_unneeded" if skipped else "goal_done"
            ctx.note(ending, mission=progress.mission, goal=progress.goal)
        else:
            ctx.note("goal_abandoned", mission=progress.mission, goal=progress.goal, **self._causes(str(failure)))
        self._checkpoints.checkpoint(ctx)
        if self._checkpoint_fn is not None:
            self._checkpoint_fn(step.key)
        return failure

    def _follow_plan(self, step: Step, planner: PlannerGoal) -> GoalFailed | None:
        """An optional planner is left out with the first goal of its plan that fails, unless that one is optional."""
        ctx, game, idle = self._ctx, self._ctx.game, 0
        seen: set[object] = set()
        if planner.pinned:  # or a reload would forget it, and it would be noted anew after the plan has moved on
            self._checkpoints.checkpoint(ctx)
        while not planner.is_met(ctx) and (planned := planner.next_goal(ctx)) is not None:
            if not isinstance(planned, Goal):
                raise BadInput(f"{type(planner).__name__}.next_goal returned {planned!r}, and not one goal or None")
            frame = game.clock.frame
            for goal in unchained([planned]):
                key = f"{step.key}{SUB_GOAL}{self._planned(step) + 1}. {goal.key()}"
                self._begin(sub_step := Step(key, goal.but(optional=True) if step.optional else goal))
                with planner.guiding(ctx):
                    failure = self._take(sub_step)
                if failure is not None and not Step(key, goal).optional:
                    self._begin(step)
                    return failure
            gains = game.money(), game.league_wins(), *game.bag().items(), *(pokemon.exp for pokemon in game.party())
            outcome = planned.key(), *gains
            idle = 0 if failure is None and game.clock.frame > frame and outcome not in seen else idle + 1
            seen.add(outcome)
            self._begin(step)
            if idle > _MOST_IDLE_SUB_GOALS:
                cause = f"it keeps asking for {planned.key()}" + ("" if failure is None else f", and {failure}")
                raise self._give_up(GoalFailed(cause), cause)
        return None

    def _planned(self, step: Step) -> int:
        """How many goals of its plan have been played."""
        return sum(key.rpartition(SUB_GOAL)[0] == step.key for key in self._progress.done)

    def _pursue(self, step: Step) -> GoalFailed | None:
        """Returns the failure for which an optional step was left out."""
        try:
            with self._ctx.intending(later_use=partial(self._use_after, step)):
                failure = pursue(step, self._ctx, partial(self._prepare, step), self._rescue)
        except Impossible as no_reload:
            raise self._give_up(no_reload, str(no_reload)) from no_reload
        if failure is not None and not step.optional and not _is_pointless(step, self._ctx):
            raise self._give_up(failure, str(failure)) from failure
        return failure

    def _use_after(self, step: Step, wild: Fighter) -> Purpose | None:
        """Only a storyline catches and fights unasked: not on somebody's save, nor where a challenge may count it."""
        ctx = self._ctx
        if not ctx.permissions.own_game or ctx.rulebook.challenges or step not in self._steps:
            return None
        later = (each.goal for each in self._steps[self._steps.index(step) + 1 :] if each.goal.applies(ctx))
        return next(
            (use for goal in later if goal.origin is Origin.STORYLINE and (use := goal.use_for(ctx, wild))), None
        )

    def _prepare(self, step: Step, failure: GoalFailed | None) -> None:
        ctx, progress = self._ctx, self._progress
        # The emulator is deterministic, so a retry with the same timing would fail the same way.
        dice = random.Random(
            f"{ctx.seed}/{progress.mission}/{progress.goal}/{progress.attempt}/{progress.counts['reloads']}"
        )
        follows_on = not progress.attempt and any(key.startswith(f"{progress.mission}/") for key in progress.done)
        ctx.game.idle(dice.randrange(_FEW_IDLE_FRAMES if follows_on else _MOST_IDLE_FRAMES))
        if was_taken_over(ctx):
            get_free(ctx)
            for undone in undone_steps(ctx):
                self._repeat(undone, optional=undone.optional)
        for preparation in self._preparation_for(step, failure):
            self._repeat(preparation, optional=True)

    def _preparation_for(self, step: Step, failure: GoalFailed | None) -> list[Step]:
        """What is checked again before a retry: since the last milestone, in a chain or after a blackout."""
        earlier = self._steps[: self._steps.index(step)] if failure is not None and step in self._steps else ()
        since_milestone = list(takewhile(lambda each: not each.goal.is_milestone, reversed(earlier)))[::-1]
        if step.chain is not None:
            return [each for each in since_milestone if each.chain is step.chain]
        if not isinstance(failure, Blackout):
            return []
        return [each for each in since_milestone if each.goal.preparatory and each.goal.is_at_hand(self._ctx)]

    def _repeat(self, step: Step, *, optional: bool) -> None:
        """Make a finished step true again, as part of the present attempt."""
        ctx, goal = self._ctx, step.pinned_goal(self._ctx)
        mission, _, label = step.key.partition("/")
        if goal.is_met(ctx) or not goal.applies(ctx):
            return
        try:
            attempt(goal, ctx)
        except (Blackout, TakenOver):
            raise
        except GoalFailed as failure:
            if not optional:
                raise GoalFailed(f"{label} no longer holds, and {failure}") from failure
            ctx.note("step_abandoned", mission=mission, step=label, cause=str(failure))
        else:
            ctx.note("step_done", mission=mission, step=label)

    @contextmanager
    def _reporting_crashes(self) -> Iterator[None]:
        """A fault in a goal's code is reported like any failure. It is not retried, since timing does not cause it."""
        try:
            yield
        except _Reported:
            raise
        except RuleBroken as lost:
            raise _Reported(self._report(lost, str(lost), "and stopped")) from lost
        except LedgehopError:
            raise
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"its code raised {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            raise self._give_up(error, cause) from error

    def _causes(self, last: str) -> dict[str, str]:
        """The first failure often explains the last, as a blackout explains an empty purse."""
        first = next(iter(self._progress.causes), last)
        return {"cause": last} if first == last else {"cause": last, "first_cause": first}

    def _give_up(self, error: BaseException, cause: str) -> GoalFailed:
        attempts = f"{self._progress.attempt + 1} attempt{'s' * (self._progress.attempt > 0)}"
        return GoalFailed(self._report(error, cause, f"and gave up after {attempts}"))

    def _report(self, error: BaseException, cause: str, ending: str) -> str:
        """Write the failure's report, and return its message."""
        ctx, progress = self._ctx, self._progress
        folder = self._checkpoints.report_folder(ctx)
        message = f"{progress.mission}: wanted {progress.goal}, {ending}: {cause.removesuffix('.')}. "
        causes = self._causes(cause)
        if "first_cause" in causes:
            message += f"First cause: {causes['first_cause'].removesuffix('.')}. "
        message += f"Seen: {describe(ctx.game)}."
        ctx.note("goal_failed", mission=progress.mission, goal=progress.goal, **causes, report=folder.name)
        write_report(ctx, folder, message, error)
        return f"{message} Report: {folder}"
