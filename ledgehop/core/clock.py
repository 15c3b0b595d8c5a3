"""The one place where time passes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledgehop.core.emulator import Button, Buttons, Emulator
from ledgehop.core.errors import Cancelled, GoalFailed, OutOfFrames

__all__ = ["FRAMES_PER_SECOND", "MINUTE", "Clock", "Hold", "TakenOver", "game_time"]

FRAMES_PER_SECOND = 4194304 / 70224
MINUTE = round(60 * FRAMES_PER_SECOND)

Hold = tuple[int, Buttons]
"""So many frames with exactly these buttons down."""

_OBSERVER_PERIOD = 600


class TakenOver(GoalFailed):
    """A person has had the pad, so no plan holds. The runner begins the attempt again, and does not count it."""


def game_time(frames: int) -> str:
    minutes, seconds = divmod(int(frames / FRAMES_PER_SECOND), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class Clock:
    """Runs the emulator, and carries the input log, the frame budget, cancellation and the observers."""

    def __init__(self, emulator: Emulator) -> None:
        self.emulator = emulator
        self.frame = 0
        self.observers: list[Callable[[], None]] = []
        """Called every ten seconds of game time. They may read the game, and must not play it."""
        self.press_listeners: list[Callable[[Button], None]] = []
        """Called with each button as it goes down."""
        self._pacer: Callable[[int, Buttons], None] | None = None
        self._holds: list[Hold] = []
        self._held: Buttons = ()
        self._held_since = 0
        self._deadline = sys.maxsize
        self._waiting_for = ""
        self._cancelled = False
        self._next_look = self._next_observation = 0

    def can_press(self, button: Button) -> bool:
        """A clock that stands in for this one may lack a button. A shortcut that needs it is then not taken."""
        return True

    def tick(self, frames: int = 1, buttons: Buttons = ()) -> None:
        if self.frame >= self._next_look:
            self._look_up()
            if (pacer := self._pacer) is not None:
                self._next_look = 0
                pacer(frames, buttons)
                return
        self.play(frames, buttons)

    def play(self, frames: int, buttons: Buttons) -> None:
        """Run and log, with no budget and no observers. For a pacer."""
        if buttons != self._held:
            self._end_hold()
            for listener in self.press_listeners:
                for button in buttons:
                    if button not in self._held:
                        listener(button)
            self._held = buttons
        self.emulator.run(frames, buttons)
        self.frame += frames

    @contextmanager
    def budget(self, frames: int, waiting_for: str) -> Iterator[None]:
        """Raise `OutOfFrames` from `tick` once so many frames have passed. The tightest budget wins."""
        outer = self._deadline, self._waiting_for
        if self.frame + frames < self._deadline:
            self._deadline = self.frame + frames
            self._waiting_for = f"{waiting_for} took more than {game_time(frames)} of game time"
            self._next_look = min(self._next_look, self._deadline)
        try:
            yield
        finally:
            self._deadline, self._waiting_for = outer

    def cancel(self) -> None:
        """Make the next `tick` raise `Cancelled`. Safe in a signal handler or another thread."""
        self._cancelled = True
        self._next_look = 0

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    def set_pacer(self, pacer: Callable[[int, Buttons], None] | None) -> None:
        """Hand each tick to a function that calls `play` at a pace of its own; None ends that. Safe in any thread."""
        self._pacer = pacer
        self._next_look = 0

    def take_holds(self) -> list[Hold]:
        """Hand over the input since the last call."""
        self._end_hold()
        return self.take_ended_holds()

    def take_ended_holds(self, at_least: int = 0) -> list[Hold]:
        """Without the hold that goes on, so that the log is the same whenever this is called. None if they are few."""
        if len(self._holds) < at_least:
            return []
        holds, self._holds = self._holds, []
        return holds

    def restore(self, state: bytes, frame: int) -> None:
        """Go back to a saved state, and forget the input that was not taken."""
        self.emulator.load_state(state)
        self.frame = self._held_since = frame
        self._holds.clear()
        self._next_look = self._next_observation = 0

    def _end_hold(self) -> None:
        if self.frame > self._held_since:
            self._holds.append((self.frame - self._held_since, self._held))
            self._held_since = self.frame

    def _look_up(self) -> None:
        """Everything rare sits behind one comparison, since `tick` is the hottest call of a run."""
        if due := self.frame >= self._next_observation:
            self._next_observation = self.frame + _OBSERVER_PERIOD
        self._next_look = min(self._next_observation, self._deadline)
        if self._cancelled:
            self._next_look = 0
            raise Cancelled("interrupted")
        if self.frame >= self._deadline:
            raise OutOfFrames(self._waiting_for)
        if due:
            for observer in self.observers:
                observer()
