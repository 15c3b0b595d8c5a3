"""Typing a name."""

from ledgehop.core.errors import BadInput, Stuck
from ledgehop.games.gen1.actions.menus import MOST_PRESSES, Menus
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.text import COLUMNS, decode

_KEYBOARD_ROWS, _KEYBOARD_COLUMNS = range(1, 6), range(1, 18, 2)


class Keyboard:
    def __init__(self, memory: Memory, pad: Pad, menus: Menus) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._pad, self._menus = pad, menus

    def enter_name(self, name: str) -> None:
        self._menus.expect(Site.NAMING)
        while self._byte(self._ram.name_length) and self._pad.press("b"):
            self._menus.expect(Site.NAMING)
        for letter in name:
            self._type(letter)
        self._pad.press("start")

    def _type(self, letter: str) -> None:
        ram = self._ram
        length, switched = self._byte(ram.name_length), False
        for _ in range(MOST_PRESSES):
            if self._byte(ram.name_length) > length:
                return
            screen = self._read(ram.tile_map, 18 * COLUMNS)
            keys = {
                decode(screen[(3 + 2 * row) * COLUMNS + column + 1 :][:1]): (row, column)
                for row in _KEYBOARD_ROWS
                for column in _KEYBOARD_COLUMNS
            }
            if letter not in keys:
                if switched:
                    raise BadInput(f"the game's keyboard has no {letter!r}")
                switched = self._pad.press("select")
            elif (down := keys[letter][0] - self._byte(ram.drawn_menu_item)) != 0:  # the icon borrows MENU_ITEM
                self._pad.press("down" if down > 0 else "up")
            elif (right := keys[letter][1] - self._byte(ram.menu_top_x)) != 0:
                self._pad.press("right" if right > 0 else "left")
            else:
                self._pad.press("a")
            self._menus.expect(Site.NAMING)
        raise Stuck(f"could not type {letter!r}")
