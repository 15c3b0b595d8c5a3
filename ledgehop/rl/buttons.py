"""The seven buttons, each held for a step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledgehop.core import prompts
from ledgehop.core.clock import Clock
from ledgehop.core.emulator import Button
from ledgehop.rl.snapshot import Snapshot

Mask = NDArray[np.bool_]

BUTTONS: tuple[Button, ...] = ("up", "down", "left", "right", "a", "b", "start")
HELD_FRAMES = 8
"""Long enough to turn and set off, and too short for a second tile."""
STEP_FRAMES = 23
"""A prime, so that no loop of the game is caught at the same point in every step."""


def _only(*buttons: Button) -> Mask:
    return np.array([button in buttons for button in BUTTONS])


_ALL, _MENU = _only(*BUTTONS), _only("up", "down", "left", "right", "a", "b")
_MASKS: dict[type, Mask] = {
    prompts.Busy: _only("a"),
    prompts.Title: _only("a", "start"),
    prompts.Text: _only("a", "b"),
    prompts.Evolving: _only("a", "b"),
    prompts.BattleTurn: _only("up", "down", "left", "right", "a"),
    prompts.SendOut: _only("up", "down", "a"),
    **dict.fromkeys((prompts.Choice, prompts.Quantity, prompts.LearnMove, prompts.Shop), _MENU),
}


class Buttons:
    """While the game is busy nothing is pressed, since a press would answer a prompt that nobody has seen."""

    names, count = BUTTONS, len(BUTTONS)

    def __init__(self, clock: Clock) -> None:
        self.spaces: dict[str, Any] = {}
        self._clock = clock
        self._busy = self._holding = False

    def reset(self) -> None:
        self._holding = False

    def offer(self, snapshot: Snapshot) -> Mask:
        self._busy = isinstance(snapshot.prompt, prompts.Busy)
        return _MASKS.get(type(snapshot.prompt), _ALL)

    def observe(self) -> dict[str, NDArray[np.float32]]:
        return {}

    def hold(self, action: int) -> None:
        """The first part of `perform`. The teacher takes it early, for a mission checks that its press was read."""
        if not self._holding:
            self._holding = True
            self._clock.tick(HELD_FRAMES, () if self._busy else (BUTTONS[action],))

    def perform(self, action: int) -> None:
        self.hold(action)
        self._holding = False
        draw(self._clock, STEP_FRAMES - HELD_FRAMES)


def draw(clock: Clock, frames: int) -> None:
    """Let frames pass, and draw the last."""
    drawing, clock.emulator.drawing = clock.emulator.drawing, True
    try:
        clock.tick(frames)
    finally:
        clock.emulator.drawing = drawing
