"""The main menu, and the screen of options."""

from ledgehop.core.emulator import Button
from ledgehop.core.errors import Stuck
from ledgehop.games.gen1.actions.menus import MOST_PRESSES, OPTIONS, Menus
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.waiting.watcher import Watcher

_QUICKEST_OPTIONS, _SET_STYLE = 0xC1, 0x40
_OPTION_BITS, _TEXT_DELAY = 0xC7, 0x07
_OPTION_ROWS = ((3, _TEXT_DELAY), (8, 0x80), (13, _SET_STYLE))
"""Each row's line on the screen, and its bits. Values rise to the right."""


class Options:
    def __init__(self, memory: Memory, watcher: Watcher, pad: Pad, menus: Menus) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._watcher, self._pad, self._menus = watcher, pad, menus

    def options(self) -> int:
        return self._byte(self._ram.options) & _OPTION_BITS

    def hurry(self, *, shift: bool = False) -> None:
        self.set_options(_QUICKEST_OPTIONS - _SET_STYLE * shift)

    def set_options(self, options: int) -> None:
        if self.options() == options or options & _TEXT_DELAY not in (1, 3, 5):
            return
        if (origin := self._watcher.next_site()) is Site.MAIN_MENU:
            self._menus.choose(self._byte(self._ram.menu_last_item))
        else:
            self._menus.open_start_menu(OPTIONS)
        for _ in range(MOST_PRESSES):
            self._menus.expect(Site.OPTIONS)
            wrong = [(line, bits) for line, bits in _OPTION_ROWS if (self.options() ^ options) & bits]
            if not wrong:
                break
            line, bits = wrong[0]
            way: Button = "left" if options & bits < self.options() & bits else "right"
            self._pad.press(way if self._cursor_is_on(line) else "down")
        self._pad.cancel()
        if self._menus.expect(Site.MAIN_MENU, Site.START_MENU) is not origin:
            self._pad.cancel()

    def _cursor_is_on(self, line: int) -> bool:
        if self._ram.option_row is None:
            return self._byte(self._ram.menu_top_y) == line
        return self._byte(self._ram.option_row) == list(dict(_OPTION_ROWS)).index(line)

    def start(self, *, new: bool) -> None:
        self._menus.expect(Site.MAIN_MENU)
        has_save = self._byte(self._ram.menu_last_item) == 2
        if not new and not has_save:
            raise Stuck("there is no saved game to continue")
        self._menus.choose(int(new and has_save))
