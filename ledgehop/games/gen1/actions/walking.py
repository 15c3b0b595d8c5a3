"""Steps, turns and talks on the map."""

from collections.abc import Sequence

from ledgehop.core.emulator import Buttons
from ledgehop.core.maps import Direction, Role
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.profile import Profile
from ledgehop.games.gen1.readings.field import FieldReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.text import COLUMNS
from ledgehop.games.gen1.waiting.watcher import Watcher
from ledgehop.games.guards import damage_to

_STEP_START_FRAMES = 12
"""Enough to turn round and set off."""
_LONGEST_STEP, _TURN_FRAMES = 48, 4
_GIVERS = (Role.PERSON, Role.LEADER, Role.ITEM, Role.HIDDEN_ITEM, Role.VENDING_MACHINE)
_ON_BICYCLE = 1
_UNDER_PLAYER = 9 * COLUMNS + 8
_OFF_SCREEN_SPRITE = 0xA0


class Walking:
    def __init__(
        self, memory: Memory, save_lists: SaveLists, field: FieldReader, watcher: Watcher, pad: Pad, profile: Profile
    ) -> None:
        self._make_way: Buttons = ("b",) if profile.follower else ()
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._lists, self._field, self._watcher, self._pad = save_lists, field, watcher, pad

    def walk(self, steps: Sequence[Direction]) -> int:
        self._lists.require_sound(SaveList.PARTY)  # every step goes through it, for poison
        byte, ram, area = self._byte, self._ram, self._field.area()
        mats = {exit.cell for exit in area.exits}
        cell = byte(ram.x), byte(ram.y)
        for taken, direction in enumerate(steps):
            if not byte(ram.walk_counter) and not self._set_off(direction):
                return taken
            cell = direction.of(cell)
            # The next direction goes down early, so that no frame is lost between steps.
            # On a doormat any direction would leave the map.
            follows = taken + 1 < len(steps) and (cell not in mats or steps[taken + 1] is direction)
            self._finish_step((steps[taken + 1].button,) if follows else self._watcher.idle_buttons())
            if (byte(ram.x), byte(ram.y)) != cell or byte(ram.map) != area.id or not self._undisturbed():
                return taken + 1
        return len(steps)

    def _undisturbed(self) -> bool:
        byte, ram = self._byte, self._ram
        return not (byte(ram.ignored_buttons) or byte(ram.status_flags_5) & 0xA1 or byte(ram.in_battle))

    def _set_off(self, direction: Direction) -> bool:
        for _ in range(0, _STEP_START_FRAMES, 2):
            self._watcher.clock.tick(2, (direction.button, *self._make_way))
            if self._byte(self._ram.walk_counter):
                return True
            if not self._undisturbed() or self._byte(self._ram.text_open) & 1:
                return False
        self._redraw_if_garbled()
        return False

    def _redraw_if_garbled(self) -> None:
        """With eleven sprites in view the game's sprite list overruns its tile map, and every step then collides."""
        if self._byte(self._ram.tile_map + _UNDER_PLAYER) == _OFF_SCREEN_SPRITE and self._pad.press("start"):
            self._watcher.next_site()
            self._pad.cancel()

    def _finish_step(self, held: Buttons) -> None:
        """Run until the step has ended, and the next has perhaps begun."""
        byte, ram = self._byte, self._ram
        x, y = byte(ram.x), byte(ram.y)
        frames_a_count = 1 if byte(ram.travel_mode) == _ON_BICYCLE else 2
        for _ in range(_LONGEST_STEP):
            counts = byte(ram.walk_counter)
            if not counts or byte(ram.x) != x or byte(ram.y) != y:
                return
            self._watcher.clock.tick(counts * frames_a_count + (3 if held else 0), held)

    def face(self, direction: Direction) -> None:
        for _ in range(4):
            if self._field.facing() is direction or not self._undisturbed():
                return
            self._watcher.clock.tick(2, (direction.button,))  # any longer, and the turn becomes a step
            for _ in range(_TURN_FRAMES):
                self._watcher.idle(1)
                if self._field.facing() is direction:
                    break

    def _faces_a_giver(self) -> bool:
        """Next to the player, or across a counter."""
        facing, actors = self._field.facing(), self._field.actors()
        ahead = facing.of(self._field.position().cell)
        roles = {
            actors.get(thing, thing.place.cell): thing.role
            for thing in self._field.area().things
            if self._field.present(thing)
        }
        return roles.get(ahead, roles.get(facing.of(ahead))) in _GIVERS

    def interact(self) -> None:
        if not self._lists.is_sound(SaveList.BAG) and self._faces_a_giver():
            raise damage_to(SaveList.BAG)
        to_the_box = self._byte(self._ram.party_count) >= LIMITS.party
        if (
            to_the_box
            and not lists.BOX.is_sound(self._read(self._ram.box_count, lists.BOX.size))
            and self._faces_a_giver()
        ):
            raise damage_to(SaveList.BOXES)
        self._pad.press("a")

    def push(self, direction: Direction) -> None:
        for _ in range(_STEP_START_FRAMES):
            self._watcher.clock.tick(2, (direction.button,))
            if not self._watcher.in_control():
                return
