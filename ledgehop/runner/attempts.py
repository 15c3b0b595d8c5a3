"""Pursuing one goal: an attempt, and the retries that follow a failure."""

from collections.abc import Callable
from contextlib import suppress

from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import Blackout, Cornered, GoalFailed, Impossible, NavigationError, Stuck
from ledgehop.goals import Goal
from ledgehop.runner.single_chances import SingleChances
from ledgehop.runner.steps import Step
from ledgehop.tools import MissionContext, back_out
from ledgehop.tools.activities.errands import toughen, with_errands
from ledgehop.tools.activities.standing_pokemon import undo_lost_chance
from ledgehop.tools.menus.party import restore_order
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["Rescue", "attempt", "get_free", "pursue", "reload"]

Rescue = Callable[[Goal, GoalFailed], bool]
"""Plays for a goal whose retries are spent, and says whether it deserves one more attempt. It limits its own calls."""


def pursue(
    step: Step,
    ctx: MissionContext,
    prepare: Callable[[GoalFailed | None], object] = lambda _: None,
    rescue: Rescue | None = None,
) -> GoalFailed | None:
    """Attempt after attempt, each after a call of `prepare` with the failure before it.

    Returns the last failure if the goal stays unmet. After an optional step, the player is free to go on.
    """
    progress, goal = ctx.progress, step.goal
    progress.attempt, progress.losses, progress.causes, failure = 0, 0, [], None
    start, went_back = _situation(ctx), False
    while True:
        chances, before = SingleChances(ctx), _situation(ctx)
        try:
            prepare(failure)
            attempt(step.pinned_goal(ctx), ctx, first=toughen)
            if loss := chances.loss():
                raise GoalFailed(loss)
            return None
        except TakenOver:
            continue
        except GoalFailed as error:
            failure = error
        kind, cause = type(failure).__name__, str(failure)
        ctx.note("attempt_failed", goal=progress.goal, attempt=progress.attempt, kind=kind, cause=cause)
        progress.causes.append(cause)
        progress.losses += isinstance(failure, Cornered)
        moved = _situation(ctx) != before and not went_back
        futile = isinstance(failure, NoRoute) and _is_futile(step, ctx, failure, moved=moved)
        may_reload = _is_trap(failure) and goal.max_retries > 1 and ctx.permissions.reloads
        go_back = futile and may_reload and not went_back and _situation(ctx) != start
        spent = progress.attempt >= goal.max_retries or isinstance(failure, Impossible) or (futile and not go_back)
        if step.optional and (spent or not isinstance(failure, Blackout | Cornered)):
            _recover(ctx, chances)
            return failure
        if spent and not _rescued(goal, failure, rescue):
            if chances.loss():
                reload(ctx)
            return failure
        progress.attempt += 1
        progress.counts["retries"] += 1
        if spent:  # the rescue has chosen where the next attempt begins
            continue
        if go_back or (may_reload and progress.attempt == goal.max_retries):
            reload(ctx)
            went_back = True
        else:
            _recover(ctx, chances)


def attempt(goal: Goal, ctx: MissionContext, first: Callable[[MissionContext], object] = lambda _: None) -> None:
    """One try at a goal, with the errands that it turns out to need. `GoalFailed` says why it is not met."""
    with ctx.game.clock.budget(goal.frame_budget, "the goal"):
        get_free(ctx)
        if not goal.is_met(ctx):
            with_errands(ctx, lambda: first(ctx))
            with_errands(ctx, lambda: goal.run(ctx))
    if (met := goal.is_met(ctx)) is not None and not met:
        raise GoalFailed(f"the goal ran, but its check does not hold: {_shortfall(goal, ctx)}")


def _shortfall(goal: Goal, ctx: MissionContext) -> str:
    """The game may be in any state, and a fault in the wording must not hide the failure."""
    try:
        return f"it {goal.shortfall(ctx)}"
    except Exception as error:
        return f"what it found cannot be read ({error!r})"


def get_free(ctx: MissionContext) -> None:
    """Undo whatever an earlier attempt, or a person, has left open."""
    undo_lost_chance(ctx)
    if ctx.game.started():
        back_out(ctx)
        restore_order(ctx)


def reload(ctx: MissionContext) -> None:
    """Put the game back to the last checkpoint, and count that."""
    ctx.rulebook.require_reloads("a reload")
    if not ctx.permissions.reloads or ctx.checkpoints is None:
        raise Impossible("only a reload would get the game going again, and this run may not reload")
    ctx.checkpoints.reload(ctx)
    ctx.progress.foe = None
    ctx.progress.counts["reloads"] += 1
    ctx.note("reload", goal=ctx.progress.goal)


def _recover(ctx: MissionContext, chances: SingleChances) -> None:
    """Get back to a free player who has lost no single chance: by playing if the game allows, or by a reload."""
    try:
        get_free(ctx)
    except TakenOver:
        return
    except Blackout:
        pass
    except GoalFailed:
        reload(ctx)
    if chances.loss():
        reload(ctx)


def _rescued(goal: Goal, failure: GoalFailed, rescue: Rescue | None) -> bool:
    try:
        return rescue is not None and rescue(goal, failure)
    except TakenOver:
        return True


def _situation(ctx: MissionContext) -> object:
    """What a route depends on, or None in the middle of a scene, where memory can hold anything."""
    game = ctx.game
    with suppress(Stuck, LookupError, ValueError):
        return (game.position(), game.milestone()) if game.started() else None
    return None


def _is_futile(step: Step, ctx: MissionContext, refusal: NoRoute, *, moved: bool) -> bool:
    """Whether playing on would meet the same refusal. A chain's preparation gets a second try at what is lacking."""
    prepared = step.chain is not None and step.goal is not step.chain.steps[0]
    return not (prepared and ctx.progress.attempt == 0) and (bool(refusal.missing) or not moved)


def _is_trap(failure: GoalFailed) -> bool:
    """Whether the place may be to blame, and not something that the player lacks."""
    return isinstance(failure, Stuck | NavigationError) and not (isinstance(failure, NoRoute) and failure.missing)
