"""The pace of a watched game: pauses, steps, the speed, and a person at the pad."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ledgehop.core.clock import FRAMES_PER_SECOND, TakenOver
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Cancelled, RuleBroken
from ledgehop.runner.umpire import Umpire
from ledgehop.tools import MissionContext
from ledgehop.watch.live.broadcast import Broadcast
from ledgehop.watch.live.controls import Controls

_LONGEST_RUN = 60
"""Frames between two looks at the controls, flat out."""
_LONGEST_STEP = 600
_SHOWING_SHARE = 0.25
"""On a slow machine there are fewer pictures, so that the game keeps most of the time."""
_NAP_SECONDS = 0.05
_MOST_LAG_SECONDS = 0.1
"""Time lost beyond this, to planning or a checkpoint, is not made up for."""
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Pacer:
    """Plays the bot's ticks in pieces. The pieces join up in the input log, so watching leaves it as it was."""

    def __init__(self, ctx: MissionContext, controls: Controls, broadcast: Broadcast, pictures_a_second: int) -> None:
        self._ctx, self._clock, self._controls, self._broadcast = ctx, ctx.game.clock, controls, broadcast
        self._pictures_a_second = pictures_a_second
        self._due = self._next_picture = 0.0
        self._step_ends = 0
        """While stepping to the next press, the frame at which to stop looking for one."""
        self._held: Buttons = ()
        self._signalled: int | None = None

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
        with self._holding_back_signals():
            self._ctx.note("takeover")
            umpire, lost = Umpire(self._ctx), False
            try:
                while True:
                    stepping = self._wait_while_paused(person=True)
                    if not controls.person_plays:
                        break
                    self._play(1, controls.next_buttons(), 1.0, draw=stepping)
                    self._ctx.game.listen()
                    umpire.after_frame()
                umpire.look()
                if self._clock.frame > began:
                    umpire.see_turn_through()
            except RuleBroken:
                lost = True
                raise
            finally:
                if not lost:  # or its checkpoint would let the run resume as if the rule had been kept
                    self._hand_back(self._clock.frame - began)
        if self._clock.frame > began:
            raise TakenOver("a person took the pad")

    def _hand_back(self, frames: int) -> None:
        """What a person played cannot be played again, so it gets a checkpoint. Listeners may first amend progress."""
        ctx = self._ctx
        ctx.progress.path = ()
        try:
            ctx.note("handback", frames=frames)
        finally:  # a listener may fail because the terminal is gone
            if frames and ctx.checkpoints is not None:
                ctx.checkpoints.checkpoint(ctx)

    @contextmanager
    def _holding_back_signals(self) -> Iterator[None]:
        """A signal that the program does not handle would strike before the checkpoint, or in the middle of a frame."""

        def hold_back(number: int, _frame: object) -> None:
            self._signalled = number

        numbers = _ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else []
        unhandled = [each for each in numbers if signal.getsignal(each) in (signal.SIG_DFL, signal.default_int_handler)]
        previous = {number: signal.signal(number, hold_back) for number in unhandled}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
            signalled, self._signalled = self._signalled, None
            if signalled is not None:
                self._controls.hand_back(self._controls.holder)
                signal.raise_signal(signalled)

    def _wait_while_paused(self, *, person: bool) -> bool:
        """Returns whether the next frame is a step. Also ends when the pad changes hands."""
        controls, clock = self._controls, self._clock
        while not clock.cancelled and self._signalled is None:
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
            self._next_picture = max(now + 0.9 / self._pictures_a_second, played + showing / _SHOWING_SHARE)
        if speed != math.inf:
            self._due = max(self._due, now - _MOST_LAG_SECONDS) + frames / FRAMES_PER_SECOND / speed
            time.sleep(max(self._due - time.monotonic(), 0))
