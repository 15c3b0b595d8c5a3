"""Moving through menus: cursors, the bag's pockets, quantities, names and options."""

from collections.abc import Callable

from ledgehop.core.dex import Item
from ledgehop.core.emulator import Button
from ledgehop.core.errors import BadInput, Stuck
from ledgehop.core.maps import Cell
from ledgehop.games.gen3.pad import Gen3Pad
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.sites import Waiting
from ledgehop.games.gen3.text import END, decode

YES, NO = 0, 1

_MOST_PRESSES = 120
_BATTLE_QUESTIONS = (Site.BATTLE_YES_NO, Site.ASK_NICKNAME, Site.ASK_SHIFT, Site.ASK_FIGHT_ON)
_PICKING_A_SECOND = (8, 10)
_IGNORES_B = 8
_OPTION_FIELDS = ((0, 7), (10, 1), (9, 1))
"""Text speed, animations off and set style, in the menu's order: each one's shift and mask in the saved options."""
_QUICKEST_OPTIONS = 2 | 1 << 10 | 1 << 9
_KEY_ROWS, _KEY_COLUMNS, _KEY_TABLES = 4, 8, (2, 1, 0)
_SPRITE_BYTES, _SPRITE_DATA = 0x44, 0x2E


class Gen3Menus(Gen3Pad):
    def _expect(self, *sites: Site, agreeing: bool = False) -> Waiting:
        """Read on until one of these menus shows."""
        said = ""
        for _ in range(_MOST_PRESSES):
            seen = self._await()
            if seen.site in sites:
                return seen
            if seen.site is Site.TEXT:
                said = self._message(seen)
                self.advance()
            elif seen.site is Site.YES_NO and agreeing:
                self.choose(YES)
            else:
                break
        expected = " or ".join(site.name.lower() for site in sites)
        raise Stuck(f"expected the {expected} menu, but found {self.prompt()}" + (f" after {said!r}" if said else ""))

    def _pick(self, site: Site, option: int, *, agreeing: bool = False) -> None:
        self._expect(site, agreeing=agreeing)
        self.choose(option)

    def _steer(self, site: Site | None, cursor: Callable[[Waiting], Cell], to: Cell) -> None:
        """Move a cursor, given as its column and row."""
        for _ in range(_MOST_PRESSES):
            if (seen := self._await()).site is not site:
                break
            x, y = cursor(seen)
            if (x, y) == to:
                return
            self._press("left" if x > to[0] else "up" if y > to[1] else "down" if y < to[1] else "right")
        raise Stuck(f"could not move the cursor to {to} in {self.prompt()}")

    def _cursor(self, seen: Waiting) -> int:
        site = seen.site
        if site in _BATTLE_QUESTIONS or (site is Site.ASK_LEARN and self._profile.sites.get(seen.mark) is not site):
            return self._byte(self._ram.battle_dialogue + 1)
        match site:
            case Site.ACTIONS:
                return self._byte(self._ram.action_cursors + seen.at)
            case Site.MOVES:
                return self._byte(self._ram.move_cursors + seen.at)
            case Site.LIST | Site.BAG:
                return sum(self._unpack("2H", self._list() + 0x18))
            case Site.PARTY | Site.SEND_OUT:
                return self._byte(
                    self._ram.party_menu + 9 + (self._byte(self._ram.party_menu + 11) in _PICKING_A_SECOND)
                )
            case Site.FORGET_MOVE:
                return self._byte(self._ram.summary_cursor)
            case Site.MAIN_MENU:
                return self._half(seen.at + 2)
        return self._byte(self._ram.menu + 2)

    def choose(self, option: int) -> None:
        site = self._await().site
        if site in (Site.OVERWORLD, Site.TEXT):
            raise Stuck(f"there is no option {option} in {self.prompt()}")
        if site in (Site.PARTY, Site.SEND_OUT):
            option = self._menu_order().index(option)
        columns = 2 if site in (Site.ACTIONS, Site.MOVES) else 1
        self._steer(site, lambda seen: divmod(self._cursor(seen), columns)[::-1], divmod(option, columns)[::-1])
        self._answer("a")

    def cancel(self) -> None:
        seen = self._await()
        match seen.site:
            case Site.EVOLUTION | Site.OVERWORLD | Site.KEYBOARD:
                self._press("b")
            case Site.ASK_LEAVE:
                self.choose(YES)
            case Site.PAYOUTS:
                self._answer("left")
            case Site.SCRIPT_MENU if self._half(seen.at + _IGNORES_B):
                self.choose(self._byte(self._ram.menu + 4))
            case _:
                self._answer("b")

    def _open(self, label: str) -> None:
        """Choose an entry of the start menu."""
        entry = self._profile.menus.start_menu.index(label)
        if self._await().site is Site.OVERWORLD:
            self._answer("start")
        self._expect(Site.START_MENU)
        if entry not in self._start_menu():
            raise Stuck(f"the start menu lacks what is wanted here: {self.prompt()}")
        self.choose(self._start_menu().index(entry))

    def _pick_from_bag(self, item: Item) -> None:
        if item not in self.bag():
            raise Stuck(f"there is no {item.name} in the bag")
        if item.pocket in self._profile.menus.cases:
            self._pick_from_bag(self._by_id.items[self._profile.menus.cases[item.pocket]])
            if self._expect(Site.MENU, Site.LIST).site is Site.MENU:  # a shop opens the case unasked
                self.choose(0)
            self._expect(Site.LIST)
        else:
            self._expect(Site.BAG)
            self._steer(
                Site.BAG,
                lambda _: (self._half(self._ram.bag_menu + 6), 0),
                (self._profile.menus.pocket_order.index(item.pocket), 0),
            )
        self.choose(self._pocket(item.pocket).index(item.id))  # a case is sorted as it opens

    def set_quantity(self, quantity: int) -> None:
        for _ in range(_MOST_PRESSES):
            shown, most = self._quantities(self._expect(Site.PURCHASE, Site.QUANTITY))
            wanted = max(min(quantity, most), 1)
            if shown == wanted:
                self._answer("a")
                return
            wraps = shown == 1 and wanted > most - 5
            self._press("down" if shown > wanted or wraps else "right" if wanted - shown > 5 else "up")
        raise Stuck(f"could not set the quantity to {quantity}")

    def _typed(self) -> int:
        return self._read(self._follow(self._ram.keyboard_pointer) + self._offsets.typed_name, 16).index(END)

    def enter_name(self, name: str) -> None:
        self._expect(Site.KEYBOARD)
        self._press_until("b", lambda: not self._typed())
        for letter in name:
            self._type(letter)
        if self._await().site is Site.KEYBOARD:
            self._press("start")
            self._answer("a")

    def _press_until(self, button: Button, done: Callable[[], bool]) -> None:
        for _ in range(_MOST_PRESSES):
            self._await()
            if done():
                return
            self._press(button)
            self.idle(1)
        raise Stuck(f"pressing {button} did not have its effect in {self.prompt()}")

    def _type(self, letter: str) -> None:
        keyboard, rom, length = self._follow(self._ram.keyboard_pointer), self._world.rom, self._typed()
        size = _KEY_ROWS * _KEY_COLUMNS
        keys = [decode(bytes([code])) or " " for code in rom.read(self._profile.tables.keyboard, 3 * size)]
        if letter not in keys:
            raise BadInput(f"the game's keyboard has no {letter!r}")
        table, key = divmod(keys.index(letter), size)
        self._press_until("select", lambda: _KEY_TABLES[self._byte(keyboard + self._offsets.keyboard_page)] == table)
        sprite = self._ram.sprites + _SPRITE_BYTES * self._byte(keyboard + self._offsets.keyboard_cursor) + _SPRITE_DATA
        self._steer(
            Site.KEYBOARD, lambda _: (self._half(sprite), self._half(sprite + 2)), divmod(key, _KEY_COLUMNS)[::-1]
        )
        self._press_until("a", lambda: self._typed() > length)

    def options(self) -> int:
        saved = self._half(self._in_profile(self._blocks.options))
        return saved & sum(mask << shift for shift, mask in _OPTION_FIELDS)

    def hurry(self) -> None:
        self.set_options(_QUICKEST_OPTIONS)

    def set_options(self, options: int) -> None:
        """The main menu has no options, so there this does nothing."""
        if self._await().site is Site.MAIN_MENU or self.options() == options or options & 7 > 2:
            return
        self._open("OPTION")
        self._expect(Site.OPTIONS)
        menu = self._follow(self._ram.options_pointer)
        for row, (shift, mask) in enumerate(_OPTION_FIELDS):
            self._steer(Site.OPTIONS, lambda _: (0, self._half(menu + 14)), (0, row))
            self._steer(
                Site.OPTIONS, lambda _: (self._half(menu + 2 * self._half(menu + 14)), 0), (options >> shift & mask, 0)
            )
        self.cancel()
        self._expect(Site.START_MENU)
        self.cancel()

    def start(self, *, new: bool) -> None:
        """With nothing saved, the game shows no main menu and begins by itself."""
        if self._await().site is Site.MAIN_MENU:
            self.choose(int(new))
        elif not new:
            raise Stuck("there is no saved game to continue")
