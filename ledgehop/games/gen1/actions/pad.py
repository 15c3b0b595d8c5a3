"""Presses, each confirmed by the game."""

from ledgehop.core.emulator import Button, Buttons
from ledgehop.core.errors import Stuck
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.waiting.watcher import Watcher

_BITS: dict[Button, int] = {"a": 1, "b": 2, "select": 4, "start": 8, "right": 16, "left": 32, "up": 64, "down": 128}
_PRESS_FRAMES = 120
_RESET: Buttons = ("a", "b", "start", "select")
_RESET_FRAMES = 1200


class Pad:
    def __init__(self, memory: Memory, watcher: Watcher) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._memory, self._watcher = memory, watcher

    def press(self, button: Button) -> bool:
        """Hold a button until the game has read it. False if the game stops asking first."""
        bit, tick, byte = _BITS[button], self._watcher.clock.tick, self._byte
        for wanted in (0, bit):  # the game acts on edges, so it has to see the button up, then down
            waited = 0
            while byte(self._ram.last_pad) & bit != wanted:
                if waited >= _PRESS_FRAMES:
                    raise Stuck(f"the game did not read the {button} button")
                if waited >= 8 and self._watcher.polling_site() is None:
                    return False
                tick(1, (button,) if wanted else () if button == "b" else self._watcher.idle_buttons())
                waited += 1
        tick(1, self._watcher.idle_buttons())  # the frame may have ended between the reading and its effect
        return True

    def advance(self) -> None:
        # B where it works: a held A keeps the box open, and a late one talks again.
        self.press("b" if self._watcher.polling_site() is Site.TEXT else "a")

    def cancel(self) -> None:
        self.press("b")

    def soft_reset(self) -> None:
        for _ in range(0, _RESET_FRAMES, 5):
            self._watcher.clock.tick(5, _RESET)
            if not self._memory.started() and self._watcher.polling_site() is Site.TITLE:
                self._watcher.transcript.flush()
                return
        raise Stuck("the game did not restart")
