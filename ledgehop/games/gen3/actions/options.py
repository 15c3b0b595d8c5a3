"""The main menu, and the screen of options."""

from ledgehop.core.errors import Stuck
from ledgehop.games.gen3.actions.menus import Menus
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.sites import Waiting
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_OPTION_FIELDS = ((0, 7), (10, 1), (9, 1))
"""Text speed, animations off and set style, in the menu's order: each one's shift and mask in the saved options."""
_SET_STYLE = 1 << 9
_QUICKEST_OPTIONS = 2 | 1 << 10 | _SET_STYLE


class Options:
    def __init__(self, memory: Memory, world: World, watcher: Watcher, menus: Menus) -> None:
        self._half = memory.half
        self._blocks, self._cursors = world.profile.save, world.profile.cursors
        self._in_main_menu = world.profile.menus.options_in_main_menu
        self._memory, self._watcher, self._menus = memory, watcher, menus

    def options(self) -> int:
        saved = self._half(self._memory.in_profile(self._blocks.options))
        return saved & sum(mask << shift for shift, mask in _OPTION_FIELDS)

    def hurry(self, *, shift: bool = False) -> None:
        self.set_options(_QUICKEST_OPTIONS - _SET_STYLE * shift)

    def set_options(self, options: int) -> None:
        """At a main menu that has no options, this does nothing."""
        seen = self._watcher.until_waiting()
        if self.options() == options or options & 7 > 2:
            return
        if seen.site is not Site.MAIN_MENU:
            self._menus.open_from_start("OPTION")
            self._fill_in(options)
            self._menus.expect(Site.START_MENU)
            self._menus.cancel()
        elif self._in_main_menu:
            self._menus.choose(self._new_game_row(seen) + 1)
            self._fill_in(options)

    def _fill_in(self, options: int) -> None:
        task = self._menus.expect(Site.OPTIONS).at
        row_at, values = (
            self._memory.locate(at, task) for at in (self._cursors.option_row, self._cursors.option_values)
        )
        for row, (shift, mask) in enumerate(_OPTION_FIELDS):
            self._menus.steer(Site.OPTIONS, lambda _: (0, self._half(row_at)), (0, row))
            self._menus.steer(
                Site.OPTIONS, lambda _: (self._half(values + 2 * self._half(row_at)), 0), (options >> shift & mask, 0)
            )
        self._menus.cancel()

    def _new_game_row(self, main_menu: Waiting) -> int:
        """It follows Continue, if there is a saved game."""
        return min(self._half(main_menu.at), 1)

    def start(self, *, new: bool) -> None:
        """With nothing saved, a game may show no main menu and begin by itself."""
        seen = self._watcher.until_waiting()
        row = self._new_game_row(seen) if seen.site is Site.MAIN_MENU else 0
        if not new and not row:
            raise Stuck("there is no saved game to continue")
        if seen.site is Site.MAIN_MENU:
            self._menus.choose(row if new else 0)
