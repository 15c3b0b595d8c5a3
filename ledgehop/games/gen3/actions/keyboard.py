"""Typing a name."""

from ledgehop.core.errors import BadInput
from ledgehop.games.gen3.actions.menus import Menus
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.text import END, decode
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_KEY_ROWS, _KEY_COLUMNS, _KEY_TABLES = 4, 8, (2, 1, 0)
_SPRITE_BYTES, _SPRITE_DATA = 0x44, 0x2E


class Keyboard:
    def __init__(self, memory: Memory, world: World, watcher: Watcher, pad: Pad, menus: Menus) -> None:
        self._byte, self._half, self._read = memory.byte, memory.half, memory.read
        self._world, self._profile, self._ram = world, world.profile, world.profile.ram
        self._offsets = world.profile.offsets
        self._memory, self._watcher, self._pad = memory, watcher, pad
        self._menus = menus

    def enter_name(self, name: str) -> None:
        self._menus.expect(Site.KEYBOARD)
        self._pad.press_until("b", lambda: not self._typed())
        for letter in name:
            self._type(letter)
        if self._watcher.until_waiting().site is Site.KEYBOARD:
            self._pad.press("start")
            self._pad.answer("a")

    def _typed(self) -> int:
        return self._read(self._memory.follow(self._ram.keyboard_pointer) + self._offsets.typed_name, 16).index(END)

    def keys(self) -> list[str]:
        codes = self._world.rom.read(self._profile.tables.keyboard, 3 * _KEY_ROWS * _KEY_COLUMNS)
        return [decode(bytes([code])) or " " for code in codes]

    def _type(self, letter: str) -> None:
        keyboard, length = self._memory.follow(self._ram.keyboard_pointer), self._typed()
        size, keys = _KEY_ROWS * _KEY_COLUMNS, self.keys()
        if letter not in keys:
            raise BadInput(f"the game's keyboard has no {letter!r}")
        table, key = divmod(keys.index(letter), size)
        self._pad.press_until(
            "select", lambda: _KEY_TABLES[self._byte(keyboard + self._offsets.keyboard_page)] == table
        )
        sprite = self._ram.sprites + _SPRITE_BYTES * self._byte(keyboard + self._offsets.keyboard_cursor) + _SPRITE_DATA
        self._menus.steer(
            Site.KEYBOARD, lambda _: (self._half(sprite), self._half(sprite + 2)), divmod(key, _KEY_COLUMNS)[::-1]
        )
        self._pad.press_until("a", lambda: self._typed() > length)
