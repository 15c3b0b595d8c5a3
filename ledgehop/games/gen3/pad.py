"""Presses and steps, each confirmed by the game."""

from collections.abc import Sequence

from ledgehop.core.emulator import Button, Buttons
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Direction
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.prompts import Gen3Prompts
from ledgehop.games.gen3.sites import MID_FRAME
from ledgehop.games.guards import damage_to

_BITS: dict[Button, int] = {"a": 1, "b": 2, "select": 4, "start": 8, "right": 16, "left": 32, "up": 64, "down": 128}
_PRESS_FRAMES = 240
_RESET: Buttons = ("a", "b", "start", "select")
_FRAME_COUNTER = 0x24
_TRIES, _FRAMES_A_TRY = 80, 6
"""Some texts take no press until their fanfare has ended."""
_LONGEST_STEP, _SHORTEST_STEP = 44, 4
_PUSH_FRAMES = 24


class Gen3Pad(Gen3Prompts):
    def _press(self, button: Button) -> None:
        """Hold a button until the game has read it. It acts on edges, so it has to see the button up first."""
        bit = _BITS[button]
        for wanted in (0, bit):
            for _ in range(_PRESS_FRAMES):
                if self._held() & bit == wanted:
                    break
                rest: Buttons = () if button == "b" else self._rest()
                self.clock.tick(1, (*rest, button) if wanted else rest)
            else:
                raise Stuck(f"the game did not read the {button} button")

    def _answer(self, button: Button) -> None:
        """Press until the game moves on."""
        asked = self._await()
        for _ in range(_TRIES):
            self._press(button)
            waited = 0
            for _ in range(_PRESS_FRAMES):
                if (seen := self._look()) is not MID_FRAME:
                    if seen != asked:
                        return
                    if (waited := waited + 1) > _FRAMES_A_TRY:
                        break
                self.idle(1)
        raise Stuck(f"the game does not take {button.upper()} at {self.prompt()}")

    def soft_reset(self) -> None:
        for _ in range(_PRESS_FRAMES):
            frames = self._word(self._ram.main + _FRAME_COUNTER)
            self.clock.tick(1, _RESET)
            if self._word(self._ram.main + _FRAME_COUNTER) < frames:
                self._heard_up_to = 0
                return
        raise Stuck("the game did not restart")

    def _keep_off(self, *lists: SaveList) -> None:
        for which in lists:
            if not self._is_sound(which):
                raise damage_to(which)

    def advance(self) -> None:
        site = self._await().site
        if site is Site.TEXT:
            self._answer("a")
        else:
            self._press("b" if site is Site.RECAP else "a")

    def interact(self) -> None:
        self._press("a")

    def walk(self, steps: Sequence[Direction]) -> int:
        self._keep_off(SaveList.PARTY)  # every step goes through it, for poison and eggs
        area, place = self._area(), self._player() + 0x10
        runs = self._flag(self._flags.running_shoes) and not self._rest()
        cell = self.position().cell
        for taken, direction in enumerate(steps):
            # The next direction goes down as soon as a step has begun, so that no frame is lost between steps.
            held: Buttons = (direction.button, "b") if runs else (direction.button,)
            if not self._set_off(held, place, after_a_step=taken > 0):
                return taken
            leaps = (cell, direction) in area.leaps
            cell = direction.of(cell)
            if leaps or not area.contains(cell):
                return taken + 1
        return len(steps)

    def _set_off(self, held: Buttons, place: int, *, after_a_step: bool) -> bool:
        """The figure's place changes as a step begins."""
        start, frames = self._read(place, 4), _SHORTEST_STEP - 1 if after_a_step else 1
        for _ in range(_LONGEST_STEP):
            self.clock.tick(frames, held)
            if self._byte(self._ram.controls_locked):
                return False
            if self._read(place, 4) != start:
                return True
            frames = 1
        return False

    def face(self, direction: Direction) -> None:
        for _ in range(3):
            if self.facing() is direction or self._await().site is not Site.OVERWORLD:
                return
            self._press(direction.button)  # any longer, and the turn becomes a step
            self.idle(1)
            self._await()

    def push(self, direction: Direction) -> None:
        for _ in range(_PUSH_FRAMES):
            self.clock.tick(1, (direction.button,))
            if self._byte(self._ram.controls_locked):
                return
