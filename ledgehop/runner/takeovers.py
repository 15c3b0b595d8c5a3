"""Finding the goals that a person undid while they had the pad."""

from collections.abc import Iterator

from ledgehop.core.errors import Stuck
from ledgehop.runner.steps import Step
from ledgehop.tools import MissionContext
from ledgehop.tools.dialogue.context import Event

__all__ = ["note_takeover", "undone_steps", "was_taken_over"]

_HELD = "held at the takeover"
"""In `Progress.remembered`: the places, among the finished goals, of those that held when a person took the pad."""


def note_takeover(ctx: MissionContext, event: Event) -> None:
    if event["event"] == "takeover" and ctx.game.started():
        places = {key: at for at, key in enumerate(ctx.progress.done)}
        held = [places[step.key] for step in _finished(ctx) if _holds(ctx, step)]
        ctx.progress.remembered[_HELD] = sorted({*held, *ctx.progress.remembered.get(_HELD, ())})


def was_taken_over(ctx: MissionContext) -> bool:
    """Whether a person has had the pad since `undone_steps` was last asked."""
    return _HELD in ctx.progress.remembered


def undone_steps(ctx: MissionContext) -> Iterator[Step]:
    """They are forgotten once the caller has taken them all."""
    remembered, keys = ctx.progress.remembered, list(ctx.progress.done)
    held = {keys[at] for at in remembered.get(_HELD, ()) if at < len(keys)}
    yield from (step for step in (_finished(ctx) if held else ()) if step.key in held and not _holds(ctx, step))
    remembered.pop(_HELD, None)


def _finished(ctx: MissionContext) -> list[Step]:
    """Without the storyline's preparation for milestones that lie behind."""
    finished: list[Step] = []
    for step in (step for steps in ctx.missions.values() for step in steps if step.key in ctx.progress.done):
        if step.goal.is_milestone:
            finished = [each for each in finished if each.goal.is_milestone or not each.optional]
        finished.append(step)
    return finished


def _holds(ctx: MissionContext, step: Step) -> bool:
    try:
        return bool(step.pinned_goal(ctx).is_met(ctx))
    except (Stuck, LookupError, ValueError):  # in the middle of a scene, memory can hold anything
        return False
