"""Presses and steps, each confirmed by the game."""

from collections.abc import Sequence

from ledgehop.core.emulator import Button, Buttons
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Direction, Role
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists, ram
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.prompts import Gen1Prompts
from ledgehop.games.guards import damage_to

_BITS: dict[Button, int] = {"a": 1, "b": 2, "select": 4, "start": 8, "right": 16, "left": 32, "up": 64, "down": 128}
_PRESS_FRAMES = 120
_RESET: Buttons = ("a", "b", "start", "select")
_RESET_FRAMES = 1200
_AFTER_TEXT_FRAMES = 5
"""Whatever follows a text shows for a while before it reads the pad."""
_STEP_START_FRAMES = 12
"""Enough to turn round and set off."""
_LONGEST_STEP = 48
_GIVERS = (Role.PERSON, Role.LEADER, Role.ITEM, Role.HIDDEN_ITEM, Role.VENDING_MACHINE)
_ON_BICYCLE = 1
_UNDER_PLAYER = ram.TILE_MAP + 9 * 20 + 8
_OFF_SCREEN_SPRITE = 0xA0


class Gen1Pad(Gen1Prompts):
    def _press(self, button: Button, rest_frames: int = 2) -> bool:
        """Hold a button until the game has read it. False if the game stops asking first."""
        bit, tick, byte = _BITS[button], self.clock.tick, self._byte
        for wanted in (0, bit):  # the game acts on edges, so it has to see the button up, then down
            waited = 0
            while byte(ram.LAST_PAD) & bit != wanted:
                if waited >= _PRESS_FRAMES:
                    raise Stuck(f"the game did not read the {button} button")
                if waited >= 8 and self._poller() is None:
                    return False
                tick(2, (button,) if wanted else () if button == "b" else self._rest())
                waited += 2
        tick(rest_frames, self._rest())
        return True

    def soft_reset(self) -> None:
        for _ in range(0, _RESET_FRAMES, 5):
            self.clock.tick(5, _RESET)
            if not self.started() and self._poller() is Site.TITLE:
                self._transcript.flush()
                return
        raise Stuck("the game did not restart")

    def _keep_off(self, *lists: SaveList) -> None:
        for which in lists:
            if not self._is_sound(which):
                raise damage_to(which)

    def walk(self, steps: Sequence[Direction]) -> int:
        self._keep_off(SaveList.PARTY)  # every step goes through it, for poison
        byte, area = self._byte, self._area()
        mats = {exit.cell for exit in area.exits}
        cell = byte(ram.X), byte(ram.Y)
        for taken, direction in enumerate(steps):
            if not byte(ram.WALK_COUNTER) and not self._set_off(direction):
                return taken
            cell = direction.of(cell)
            # The next direction goes down early, so that no frame is lost between steps.
            # On a doormat any direction would leave the map.
            follows = taken + 1 < len(steps) and (cell not in mats or steps[taken + 1] is direction)
            self._finish_step((steps[taken + 1].button,) if follows else self._rest())
            if (byte(ram.X), byte(ram.Y)) != cell or byte(ram.MAP) != area.id or not self._undisturbed():
                return taken + 1
        return len(steps)

    def _undisturbed(self) -> bool:
        byte = self._byte
        return not (byte(ram.IGNORED_BUTTONS) or byte(ram.STATUS_FLAGS_5) & 0xA1 or byte(ram.IN_BATTLE))

    def _set_off(self, direction: Direction) -> bool:
        for _ in range(0, _STEP_START_FRAMES, 2):
            self.clock.tick(2, (direction.button,))
            if self._byte(ram.WALK_COUNTER):
                return True
            if not self._undisturbed() or self._byte(ram.TEXT_OPEN) & 1:
                return False
        self._redraw_if_garbled()
        return False

    def _redraw_if_garbled(self) -> None:
        """With eleven sprites in view the game's sprite list overruns its tile map, and every step then collides."""
        if self._byte(_UNDER_PLAYER) == _OFF_SCREEN_SPRITE and self._press("start"):
            self.wait()
            self.cancel()

    def _finish_step(self, held: Buttons) -> None:
        """Run until the step has ended, and the next has perhaps begun."""
        byte = self._byte
        x, y = byte(ram.X), byte(ram.Y)
        frames_a_count = 1 if byte(ram.TRAVEL_MODE) == _ON_BICYCLE else 2
        for _ in range(_LONGEST_STEP):
            counts = byte(ram.WALK_COUNTER)
            if not counts or byte(ram.X) != x or byte(ram.Y) != y:
                return
            self.clock.tick(counts * frames_a_count + (3 if held else 0), held)

    def face(self, direction: Direction) -> None:
        for _ in range(4):
            if self.facing() is direction or not self._undisturbed():
                return
            self.clock.tick(2, (direction.button,))  # any longer, and the turn becomes a step
            self.idle(4)

    def _faces_a_giver(self) -> bool:
        """Next to the player, or across a counter."""
        facing, actors = self.facing(), self.actors()
        ahead = facing.of(self.position().cell)
        roles = {
            actors.get(thing, thing.place.cell): thing.role for thing in self._area().things if self.present(thing)
        }
        return roles.get(ahead, roles.get(facing.of(ahead))) in _GIVERS

    def interact(self) -> None:
        if not self._is_sound(SaveList.BAG) and self._faces_a_giver():
            raise damage_to(SaveList.BAG)
        to_the_box = self._byte(ram.PARTY_COUNT) >= self.limits.party
        if to_the_box and not lists.BOX.is_sound(self._read(ram.BOX_COUNT, lists.BOX.size)) and self._faces_a_giver():
            raise damage_to(SaveList.BOXES)
        self._press("a")

    def push(self, direction: Direction) -> None:
        for _ in range(_STEP_START_FRAMES):
            self.clock.tick(2, (direction.button,))
            if not self._in_control():
                return

    def advance(self) -> None:
        # B where it works: a held A keeps the box open, and a late one talks again.
        if self._poller() is Site.TEXT:
            self._press("b", _AFTER_TEXT_FRAMES)
        else:
            self._press("a")

    def cancel(self) -> None:
        self._press("b")
