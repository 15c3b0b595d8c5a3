"""Moving through menus: cursors, lists, quantities, names and options."""

from ledgehop.core.dex import Item
from ledgehop.core.emulator import Button
from ledgehop.core.errors import BadInput, Stuck
from ledgehop.games.gen1 import ram
from ledgehop.games.gen1.pad import Gen1Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.text import COLUMNS, decode

PARTY, BAG, SAVE, OPTIONS = 6, 5, 3, 2
"""Start menu entries, counted from its end: the Pokédex comes later and goes on top."""
YES, NO = 0, 1

_MOST_PRESSES = 140
_QUICKEST_OPTIONS = 0xC1
_OPTION_BITS, _TEXT_DELAY = 0xC7, 0x07
_OPTION_ROWS = ((3, _TEXT_DELAY), (8, 0x80), (13, 0x40))
"""Each row's line on the screen, and its bits. Values rise to the right."""
_KEYBOARD_ROWS, _KEYBOARD_COLUMNS = range(1, 6), range(1, 18, 2)


class Gen1Menus(Gen1Pad):
    def _expect(self, *sites: Site, agreeing: bool = False) -> Site:
        """Read on until one of these menus shows."""
        said = ""
        for _ in range(_MOST_PRESSES):
            site = self._await()
            if site in sites:
                return site
            if site is Site.TEXT:
                said = self._message()
                self.advance()
            elif site is Site.YES_NO and agreeing:
                self.choose(YES)
            else:
                break
        expected = " or ".join(site.name.lower() for site in sites)
        raise Stuck(f"expected the {expected} menu, but found {self.prompt()}" + (f" after {said!r}" if said else ""))

    def _pick(self, site: Site, option: int, *, agreeing: bool = False) -> None:
        self._expect(site, agreeing=agreeing)
        self.choose(option)

    def _cursor(self, site: Site) -> int:
        scroll = self._byte(ram.LIST_SCROLL) if site is Site.LIST else 0
        return self._byte(ram.MENU_ITEM) + scroll - (site is Site.MOVES)

    def choose(self, option: int) -> None:
        for _ in range(_MOST_PRESSES):
            site = self._await()
            cursor = self._cursor(site)
            if site in (Site.OVERWORLD, Site.TEXT):
                break
            if cursor == option:
                self._press("a")
                return
            self._press("down" if cursor < option else "up")
        raise Stuck(f"could not move the cursor to option {option} of {self.prompt()}")

    def _open(self, entry: int) -> None:
        for _ in range(3):
            if (site := self._await()) is not Site.OVERWORLD:
                break
            self._press("start")
        if site is not Site.START_MENU:
            raise Stuck(f"the start menu did not open: {self.prompt()}")
        self.choose(self._byte(ram.MENU_LAST_ITEM) - entry)

    def _pick_from_bag(self, item: Item) -> None:
        self._expect(Site.LIST)  # until then, the rows may still move
        row = self._bag_rows()[::2].find(item.id)
        if row < 0:
            raise Stuck(f"there is no {item.name} in the bag")
        self.choose(row)

    def set_quantity(self, quantity: int) -> None:
        self._expect(Site.QUANTITY)
        most = self._byte(ram.MOST_QUANTITY)
        for _ in range(_MOST_PRESSES):
            ahead = (min(quantity, most) - self._byte(ram.QUANTITY)) % most
            if not ahead:
                self._press("a")
                return
            self._press("up" if ahead <= most // 2 else "down")
        raise Stuck(f"could not set the quantity to {quantity}")

    def enter_name(self, name: str) -> None:
        self._expect(Site.NAMING)
        while self._byte(ram.NAME_LENGTH) and self._press("b"):
            self._expect(Site.NAMING)
        for letter in name:
            self._type(letter)
        self._press("start")

    def _type(self, letter: str) -> None:
        length, switched = self._byte(ram.NAME_LENGTH), False
        for _ in range(_MOST_PRESSES):
            if self._byte(ram.NAME_LENGTH) > length:
                return
            screen = self._read(ram.TILE_MAP, 18 * COLUMNS)
            keys = {
                decode(screen[(3 + 2 * row) * COLUMNS + column + 1 :][:1]): (row, column)
                for row in _KEYBOARD_ROWS
                for column in _KEYBOARD_COLUMNS
            }
            if letter not in keys:
                if switched:
                    raise BadInput(f"the game's keyboard has no {letter!r}")
                switched = self._press("select")
            elif (down := keys[letter][0] - self._byte(ram.DRAWN_MENU_ITEM)) != 0:  # the icon borrows MENU_ITEM
                self._press("down" if down > 0 else "up")
            elif (right := keys[letter][1] - self._byte(ram.MENU_TOP_X)) != 0:
                self._press("right" if right > 0 else "left")
            else:
                self._press("a")
            self._expect(Site.NAMING)
        raise Stuck(f"could not type {letter!r}")

    def options(self) -> int:
        return self._byte(ram.OPTIONS) & _OPTION_BITS

    def hurry(self) -> None:
        self.set_options(_QUICKEST_OPTIONS)

    def set_options(self, options: int) -> None:
        if self.options() == options or options & _TEXT_DELAY not in (1, 3, 5):
            return
        if (origin := self._await()) is Site.MAIN_MENU:
            self.choose(self._byte(ram.MENU_LAST_ITEM))
        else:
            self._open(OPTIONS)
        for _ in range(_MOST_PRESSES):
            self._expect(Site.OPTIONS)
            wrong = [(line, bits) for line, bits in _OPTION_ROWS if (self.options() ^ options) & bits]
            if not wrong:
                break
            line, bits = wrong[0]
            way: Button = "left" if options & bits < self.options() & bits else "right"
            self._press(way if self._byte(ram.MENU_TOP_Y) == line else "down")
        self.cancel()
        if self._expect(Site.MAIN_MENU, Site.START_MENU) is not origin:
            self.cancel()

    def start(self, *, new: bool) -> None:
        self._expect(Site.MAIN_MENU)
        has_save = self._byte(ram.MENU_LAST_ITEM) == 2
        if not new and not has_save:
            raise Stuck("there is no saved game to continue")
        self.choose(int(new and has_save))
