"""Several things in one visit to the start menu."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import GoalFailed
from ledgehop.core.prompts import Choice
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import back_out, settle
from ledgehop.tools.dialogue.policy import Policy

__all__ = ["finish_step", "one_visit"]


@contextmanager
def one_visit(ctx: MissionContext) -> Iterator[None]:
    """Inside, the steps of this package leave the menus open for the next. Nothing inside may walk or talk."""
    try:
        with ctx.intending(visiting_menu=True):
            yield
    except TakenOver:
        raise
    except GoalFailed:
        if _is_left_open(ctx):
            back_out(ctx)
        raise
    if _is_left_open(ctx):
        settle(ctx)


def _is_left_open(ctx: MissionContext) -> bool:
    return not ctx.intent.visiting_menu and isinstance(ctx.game.prompt(), Choice)


def finish_step(ctx: MissionContext, policy: Policy | None = None) -> None:
    """Answer what follows a step from the start menu, and close that unless the visit goes on."""
    settle(ctx, policy, until_menu=ctx.intent.visiting_menu)
