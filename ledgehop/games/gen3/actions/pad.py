"""Presses, each confirmed by the game."""

from collections.abc import Callable

from ledgehop.core.emulator import Button, Buttons
from ledgehop.core.errors import Stuck
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.sites import MID_FRAME, SiteReader
from ledgehop.games.gen3.waiting.prompts import PromptReader
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_BITS: dict[Button, int] = {"a": 1, "b": 2, "select": 4, "start": 8, "right": 16, "left": 32, "up": 64, "down": 128}
_PRESS_FRAMES = 240
_RESET: Buttons = ("a", "b", "start", "select")
_FRAME_COUNTER = 0x24
_TRIES, _FRAMES_A_TRY = 80, 6
"""Some texts take no press until their fanfare has ended."""
MOST_PRESSES = 120


class Pad:
    def __init__(
        self, memory: Memory, world: World, sites: SiteReader, watcher: Watcher, prompts: PromptReader
    ) -> None:
        self._word = memory.word
        self._ram = world.profile.ram
        self._sites, self._watcher, self._prompts = sites, watcher, prompts

    def press(self, button: Button) -> None:
        """Hold a button until the game has read it. It acts on edges, so it has to see the button up first."""
        bit = _BITS[button]
        for wanted in (0, bit):
            for _ in range(_PRESS_FRAMES):
                if self._watcher.held_buttons() & bit == wanted:
                    break
                rest: Buttons = () if button == "b" else self._watcher.idle_buttons()
                self._watcher.clock.tick(1, (*rest, button) if wanted else rest)
            else:
                raise Stuck(f"the game did not read the {button} button")

    def answer(self, button: Button) -> None:
        """Press until the game moves on."""
        asked = self._watcher.until_waiting()
        for _ in range(_TRIES):
            self.press(button)
            waited = 0
            for _ in range(_PRESS_FRAMES):
                if (seen := self._sites.look()) is not MID_FRAME:
                    if seen != asked:
                        return
                    if (waited := waited + 1) > _FRAMES_A_TRY:
                        break
                self._watcher.idle(1)
        raise Stuck(f"the game does not take {button.upper()} at {self._prompts.prompt()}")

    def press_until(self, button: Button, done: Callable[[], bool]) -> None:
        for _ in range(MOST_PRESSES):
            self._watcher.until_waiting()
            if done():
                return
            self.press(button)
            self._watcher.idle(1)
        raise Stuck(f"pressing {button} did not have its effect in {self._prompts.prompt()}")

    def soft_reset(self) -> None:
        for _ in range(_PRESS_FRAMES):
            frames = self._word(self._ram.main + _FRAME_COUNTER)
            self._watcher.clock.tick(1, _RESET)
            if self._word(self._ram.main + _FRAME_COUNTER) < frames:
                self._watcher.forget_message()
                return
        raise Stuck("the game did not restart")

    def advance(self) -> None:
        site = self._watcher.until_waiting().site
        if site is Site.TEXT:
            self.answer("a")
        else:
            self.press("b" if site is Site.RECAP else "down" if site is Site.NEXT_ROW else "a")
