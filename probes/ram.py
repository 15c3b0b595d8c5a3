"""Finds the addresses that change with an action."""

from collections.abc import Callable
from typing import NamedTuple

from ledgehop.core.errors import BadInput
from ledgehop.probes.session import rewinding
from ledgehop.tools import MissionContext

__all__ = ["MAX_TRIALS", "Change", "find_changes"]

MAX_TRIALS = 100

_STAGGER_FRAMES = 37


class Change(NamedTuple):
    address: int
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.address:04X}: {self.before:02X} -> {self.after:02X} ({self.after - self.before:+})"


def find_changes(ctx: MissionContext, action: Callable[[MissionContext], object], trials: int = 4) -> list[Change]:
    """The bytes of work RAM that an action changes alike at several timings, and that standing still leaves alone.

    That drops clocks, animations and dice. The game is left as it was.
    """
    if not 1 <= trials <= MAX_TRIALS:
        raise BadInput(f"trials must be from 1 to {MAX_TRIALS}, not {trials}")
    return sorted(set.intersection(*(_trial(ctx, action, trial * _STAGGER_FRAMES) for trial in range(trials))))


def _trial(ctx: MissionContext, action: Callable[[MissionContext], object], delay: int) -> set[Change]:
    game, span = ctx.game, ctx.game.work_ram
    clock = game.clock
    with rewinding(ctx):
        game.idle(delay)
        before, start = clock.emulator.read(span.start, len(span)), clock.frame
        action(ctx)
        after, frames = clock.emulator.read(span.start, len(span)), clock.frame - start
    with rewinding(ctx):
        game.idle(delay + frames)
        idle = clock.emulator.read(span.start, len(span))
    readings = zip(span, before, after, idle, strict=True)
    return {Change(address, old, new) for address, old, new, untouched in readings if new != old == untouched}
