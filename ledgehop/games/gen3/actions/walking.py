"""Steps, turns and talks on the map."""

from collections.abc import Sequence

from ledgehop.core.emulator import Buttons
from ledgehop.core.maps import Direction
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.field import FieldReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_LONGEST_STEP, _SHORTEST_STEP = 44, 4
_PUSH_FRAMES = 24


class Walking:
    def __init__(
        self, memory: Memory, world: World, save_lists: SaveLists, field: FieldReader, watcher: Watcher, pad: Pad
    ) -> None:
        self._byte, self._read = memory.byte, memory.read
        self._ram, self._flags = world.profile.ram, world.profile.flags
        self._memory, self._lists, self._field = memory, save_lists, field
        self._watcher, self._pad = watcher, pad

    def interact(self) -> None:
        self._pad.press("a")

    def walk(self, steps: Sequence[Direction]) -> int:
        self._lists.require_sound(SaveList.PARTY)  # every step goes through it, for poison and eggs
        area, place = self._field.area(), self._field.player_figure() + 0x10
        runs = self._memory.flag(self._flags.running_shoes) and not self._watcher.idle_buttons()
        cell = self._field.position().cell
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
            self._watcher.clock.tick(frames, held)
            if self._byte(self._ram.controls_locked):
                return False
            if self._read(place, 4) != start:
                return True
            frames = 1
        return False

    def face(self, direction: Direction) -> None:
        for _ in range(3):
            if self._field.facing() is direction or self._watcher.until_waiting().site is not Site.OVERWORLD:
                return
            self._pad.press(direction.button)  # any longer, and the turn becomes a step
            self._watcher.idle(1)
            self._watcher.until_waiting()

    def push(self, direction: Direction) -> None:
        for _ in range(_PUSH_FRAMES):
            self._watcher.clock.tick(1, (direction.button,))
            if self._byte(self._ram.controls_locked):
                return
