"""Moving through any menu: cursors, lists and quantities."""

from ledgehop.core.dex import Item
from ledgehop.core.errors import Stuck
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.bag import BagReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.waiting.prompts import PromptReader
from ledgehop.games.gen1.waiting.watcher import Watcher

PARTY, BAG, SAVE, OPTIONS = 6, 5, 3, 2
"""Start menu entries, counted from its end: the Pokédex comes later and goes on top."""
YES, NO = 0, 1
MOST_PRESSES = 140


class Menus:
    def __init__(
        self, memory: Memory, save_lists: SaveLists, bag: BagReader, watcher: Watcher, prompts: PromptReader, pad: Pad
    ) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._lists, self._bag, self._watcher, self._prompts = save_lists, bag, watcher, prompts
        self._pad = pad

    def expect(self, *sites: Site, agreeing: bool = False) -> Site:
        """Read on until one of these menus shows."""
        said = ""
        for _ in range(MOST_PRESSES):
            site = self._watcher.next_site()
            if site in sites:
                return site
            if site is Site.TEXT:
                said = self._prompts.message()
                self._pad.advance()
            elif site is Site.YES_NO and agreeing:
                self.choose(YES)
            else:
                break
        expected = " or ".join(site.name.lower() for site in sites)
        raise Stuck(
            f"expected the {expected} menu, but found {self._prompts.prompt()}" + (f" after {said!r}" if said else "")
        )

    def pick(self, site: Site, option: int, *, agreeing: bool = False) -> None:
        self.expect(site, agreeing=agreeing)
        self.choose(option)

    def _cursor(self, site: Site) -> int:
        scroll = self._byte(self._ram.list_scroll) if site is Site.LIST else 0
        return self._byte(self._ram.menu_item) + scroll - (site is Site.MOVES)

    def choose(self, option: int) -> None:
        for _ in range(MOST_PRESSES):
            site = self._watcher.next_site()
            cursor = self._cursor(site)
            if site in (Site.OVERWORLD, Site.TEXT):
                break
            if cursor == option:
                self._pad.press("a")
                return
            self._pad.press("down" if cursor < option else "up")
        raise Stuck(f"could not move the cursor to option {option} of {self._prompts.prompt()}")

    def open_start_menu(self, entry: int) -> None:
        for _ in range(3):
            if (site := self._watcher.next_site()) is not Site.OVERWORLD:
                break
            self._pad.press("start")
        if site is not Site.START_MENU:
            raise Stuck(f"the start menu did not open: {self._prompts.prompt()}")
        self.choose(self._byte(self._ram.menu_last_item) - entry)

    def pick_from_bag(self, item: Item) -> None:
        self.expect(Site.LIST)  # until then, the rows may still move
        row = self._lists.bag_rows()[::2].find(item.id)
        if row < 0:
            raise Stuck(f"there is no {item.name} in the bag")
        self.choose(row)

    def shares_of_bag(self, item: Item, quantity: int) -> list[int]:
        self._lists.require_sound(SaveList.BAG)
        if item not in self._bag.bag():
            raise Stuck(f"there is no {item.name} in the bag")
        return lists.shares(self._lists.bag_rows(), item.id, quantity)

    def pick_target(self, slot: int | None, move_slot: int | None) -> None:
        if slot is not None:
            self.pick(Site.PARTY, slot, agreeing=True)
        if move_slot is not None:
            self.pick(Site.MOVES, move_slot)

    def set_quantity(self, quantity: int) -> None:
        self.expect(Site.QUANTITY)
        most = self._byte(self._ram.most_quantity)
        for _ in range(MOST_PRESSES):
            ahead = (min(quantity, most) - self._byte(self._ram.quantity)) % most
            if not ahead:
                self._pad.press("a")
                return
            self._pad.press("up" if ahead <= most // 2 else "down")
        raise Stuck(f"could not set the quantity to {quantity}")
