"""The pace of a watched game: pauses, steps, the speed, and a person at the pad."""

import math
import time

from ledgehop.core.clock import FRAMES_PER_SECOND, TakenOver
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Cancelled
from ledgehop.tools import MissionContext
from ledgehop.watch.live.broadcast import PICTURES_A_SECOND, Broadcast
from ledgehop.watch.live.controls import Controls

_LONGEST_RUN = 60
"""Frames between two looks at the controls, flat out."""
_LONGEST_STEP = 600
_SHOWING_SHARE = 0.25
"""On a slow machine there are fewer pictures, so that the game keeps most of the time."""
_NAP_SECONDS = 0.05
_MOST_LAG_SECONDS = 0.1
"""Time lost beyond this, to planning or a checkpoint, is not made up for."""


class Escort:
    """Plays the bot's ticks in pieces. The pieces join up in the input log, so watching leaves it as it was."""

    def __init__(self, ctx: MissionContext, controls: Controls, broadcast: Broadcast) -> None:
        self._ctx, self._clock, self._controls, self._broadcast = ctx, ctx.game.clock, controls, broadcast
        self._due = self._next_picture = 0.0
        self._step_ends = 0
        """While stepping to the next press, the frame at which to stop looking for one."""
        self._held: Buttons = ()

    def __call__(self, frames: int, buttons: Buttons) -> None:
        controls = self._controls
        if buttons and buttons != self._held:
            self._step_ends = min(self._step_ends, self._clock.frame + 1)
        while frames > 0:
            stepping = self._wait_while_paused(person=False)
            if controls.person_plays:
                self._let_the_person_play()
                continue
            speed = math.inf if stepping else controls.speed
            piece = 1 if stepping else min(frames, int(min(max(2 * speed, 1), _LONGEST_RUN)))
            self._play(piece, buttons, speed, draw=stepping)
            frames -= piece

    def _let_the_person_play(self) -> None:
        controls, began = self._controls, self._clock.frame
        self._ctx.note("takeover")
        while True:
            stepping = self._wait_while_paused(person=True)
            if not controls.person_plays:
                break
            self._play(1, controls.next_buttons(), 1.0, draw=stepping)
        self._ctx.progress.path = ()
        self._ctx.note("handback", frames=self._clock.frame - began)
        if self._clock.frame > began:
            raise TakenOver("a person took the pad")

    def _wait_while_paused(self, *, person: bool) -> bool:
        """Returns whether the next frame is a step. Also ends when the pad changes hands."""
        controls, clock = self._controls, self._clock
        while not clock.cancelled:
            controls.changed.clear()
            if not controls.paused or controls.person_plays != person:
                self._step_ends = 0
                return False
            if clock.frame < self._step_ends:
                return True
            if (step := controls.take_step()) is not None:
                self._step_ends = clock.frame + (_LONGEST_STEP if step == "press" and not person else 1)
                return True
            if controls.viewers:
                self._broadcast.show_still()
            controls.changed.wait(_NAP_SECONDS)
        raise Cancelled("interrupted")

    def _play(self, frames: int, buttons: Buttons, speed: float, *, draw: bool) -> None:
        now, emulator = time.monotonic(), self._clock.emulator
        draw = self._controls.viewers > 0 and (draw or now >= self._next_picture)
        drawing, emulator.drawing = emulator.drawing, emulator.drawing or draw
        self._clock.play(frames, buttons)
        emulator.drawing, self._held = drawing, buttons
        self._broadcast.buttons = buttons
        if draw:
            played = time.monotonic()
            self._broadcast.show_drawn()
            showing = time.monotonic() - played
            self._next_picture = max(now + 0.9 / PICTURES_A_SECOND, played + showing / _SHOWING_SHARE)
        if speed != math.inf:
            self._due = max(self._due, now - _MOST_LAG_SECONDS) + frames / FRAMES_PER_SECOND / speed
            time.sleep(max(self._due - time.monotonic(), 0))
